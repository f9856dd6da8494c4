"""What a long command does around its work: progress, Ctrl-C and the closing lines."""

from __future__ import annotations

import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import closing
from typing import TYPE_CHECKING, NoReturn, TypeVar

import typer

from analytics.cli.console import ProgressBar, remark, say, say_json
from analytics.support.signals import handling
from analytics.support.text import command_line

if TYPE_CHECKING:
    from analytics.coach.grades import SupportsJson
    from analytics.sim.progress import Progress
    from analytics.sim.store.run import Run


Answer = TypeVar("Answer", bound="SupportsJson")

_SETTLED_SECONDS = 2.0  # the time left is trusted after this
_MINUTES = 90.0  # a run with more seconds left than this takes "minutes"
_KILLED_BY = 128  # the shell's exit code for a signal is this plus its number
_LAST_CHUNK_SECONDS = 0.3
_ECHO_SECONDS = 1.0  # launchers pass a signal on, so one Ctrl-C can arrive twice
_SHOW_CURSOR = "\x1b[?25h"


class Display:
    """Shows the progress of a run, or of several in turn. Counts are of `noun`, `per_game` to a game."""

    def __init__(self, noun: str, per_game: int = 1, hint: str | None = None) -> None:
        self._unit, self._per_game, self._hint = f" {noun}" if noun else "", per_game, hint
        self._bar: ProgressBar | None = None
        self.started = False

    def show(self, progress: Progress) -> None:
        self.started = True
        if progress.done == progress.total:
            self.close()
            return
        if self._bar is None:
            if progress.done:
                remark(f"Resuming at {self._count(progress)}.")
            self._bar = ProgressBar()
        left = progress.seconds_left or 0
        if self._hint and self._bar.elapsed >= _SETTLED_SECONDS and left > _MINUTES:
            remark(f"This will take about {duration(left)}. {self._hint}")
            self._hint = None
        text = "; ".join(filter(None, [self._count(progress), self._pace(progress), _figure(progress)]))
        self._bar.show(text, progress.done, progress.total)

    def close(self) -> None:
        if self._bar:
            self._bar.close()
        self._bar = None

    def abandon(self, message: str) -> None:
        """Print from a signal handler, which may have interrupted a write and so must use no buffer."""
        os.write(2, f"{_SHOW_CURSOR if self._bar and self._bar.live else ''}\n{message}\n".encode())

    def _count(self, progress: Progress) -> str:
        return f"{progress.done * self._per_game:,} of {progress.total * self._per_game:,}{self._unit}"

    def _pace(self, progress: Progress) -> str:
        if not progress.rate:
            return ""
        rate = progress.rate * self._per_game
        return (
            f"{rate:,.{0 if rate >= 100 else 2}f}{self._unit}/s, {duration(progress.seconds_left or 0)} left"
        )


def duration(seconds: float) -> str:
    """In the largest unit of which there are about two or more."""
    for unit, size in (("days", 86_400), ("h", 3_600), ("min", 60)):
        if seconds >= 1.5 * size:
            return f"{seconds / size:,.{1 if unit != 'min' and seconds < 10 * size else 0}f} {unit}"
    return f"{seconds:.0f} s"


def _figure(progress: Progress) -> str:
    if not progress.headline or not (mean := progress.estimate) or mean.low is None:
        return ""
    return f"{progress.headline} {mean:{'.3f' if abs(mean.estimate) <= 1 else '.2f'}}"


def watched(
    simulate: Callable[..., Run],
    summarize: Callable[[Run], Answer],
    *,
    as_json: bool,
    noun: str = "games",
    per_game: int = 1,
    hint: str | None = None,
) -> Answer | None:
    """Call `simulate(progress=…, stop=…)` under a progress bar, then print and return its summary, if any.

    Counts are shown as `noun`, `per_game` to a game. `hint` is said once if the run will take minutes.
    Ctrl-C and SIGTERM stop the run, print the results so far, and exit as a signal does (130 or 143).
    """
    stop, display = threading.Event(), Display(noun, per_game, hint)
    signals: dict[int, float] = {}  # when each first came

    def interrupt(number: int) -> None:
        repeated = signals and time.monotonic() - min(signals.values()) > _ECHO_SECONDS
        if repeated or not display.started:
            # A compiler cannot be asked to stop, and a run survives being killed.
            display.abandon("Stopped. The same command resumes the run.")
            os._exit(_KILLED_BY + number)
        signals.setdefault(number, time.monotonic())
        stop.set()

    with handling(interrupt, signal.SIGINT, signal.SIGTERM):
        with closing(display):
            run = simulate(progress=display.show, stop=stop)
        if not run.complete:
            done, asked = run.count * per_game, run.requested * per_game
            remark(f"Stopped at {done:,} of {asked:,} {noun}. The same command resumes the run.")
        summary = summarize(run) if run.count else None
        if summary and as_json:
            say_json(summary.to_json())
        elif summary:
            say(f"{summary}\n\n{_closing_lines(run, noun, per_game)}")
        if signals and not run.complete:
            _leave(_KILLED_BY + next(iter(signals)))
    return summary


def _leave(code: int) -> NoReturn:
    from analytics.sim.pool import still_playing

    sys.stdout.flush()
    if still_playing(_LAST_CHUNK_SECONDS):
        os._exit(code)
    raise typer.Exit(code)


def _closing_lines(run: Run, noun: str, per_game: int) -> str:
    where, command = str(run.path), command_line("report", run.path)
    if run.stored > run.count:
        where += f" (the first {run.count * per_game:,} of its {run.stored * per_game:,} {noun})"
        command += f" --games {run.count}"
    return f"Run:     {where}\nReport:  {command}"
