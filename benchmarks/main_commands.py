"""The main commands as a user runs them.

If ANALYTICS_BASELINE is the path of another version's `analytics` command, the two take turns.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.command import OWN, Cost, analytics

Program = Sequence[str]
Row = tuple[str, str, str]

_ADVISE_BOWLING = ("advise", "bowling", "--pins", "6 8 A 4 3 7 2 10 7 5", "--tops", "5 4 9")
_ADVISE_LASTWORD = ("advise", "lastword", "FASTENSEA")
_FEW, _PLAYED, _VALUED = 10, 25_000, 10_000  # deals. A command on the few shows what start-up takes


def _simulate(program: Program, deals: int, **environment: str) -> Cost:
    with TemporaryDirectory() as folder:
        flags = ("--deals", deals, "--workers", 1, "--out", folder)
        return analytics("simulate", "bowling", *flags, program=program, **environment)


def _evaluate(program: Program, deals: int) -> Cost:
    with TemporaryDirectory() as folder:
        run, valued = Path(folder, "run"), Path(folder, "valued.parquet")
        analytics(
            "simulate", "bowling", "--deals", deals, "--policy", "greedy", "--out", run, program=program
        )
        flags = ("--frame", 1, "--workers", 1, "--out", valued)
        return analytics("evaluate", "bowling", run, *flags, program=program)


def _microseconds_a_deal(command: Callable[[Program, int], Cost], deals: int, program: Program) -> float:
    start_up = command(program, _FEW).processor_seconds
    return (command(program, _FEW + deals).processor_seconds - start_up) / deals * 1e6


def _warm_seconds(args: Sequence[str], program: Program) -> float:
    return analytics(*args, program=program).seconds


def _first_lastword_seconds(program: Program) -> float:
    with TemporaryDirectory() as cache:
        return analytics(*_ADVISE_LASTWORD, program=program, ANALYTICS_CACHE=cache).seconds


def _first_bowling_seconds(program: Program) -> float:
    with TemporaryDirectory() as cache:
        simulating = _simulate(program, _FEW, ANALYTICS_CACHE=cache).seconds
        return simulating + analytics(*_ADVISE_BOWLING, program=program, ANALYTICS_CACHE=cache).seconds


def _in_turns(programs: list[Program], timed: Callable[[Program], float], unit: str, turns: int) -> str:
    """Our median, and the median and range of each turn's speed over the baseline's."""
    times: dict[Program, list[float]] = {program: [] for program in programs}
    for turn in range(turns):
        for program in reversed(programs) if turn % 2 else programs:
            times[program].append(timed(program))
    ours, *others = times.values()
    text = f"{median(ours):.3g} {unit}"
    for theirs in others:
        speeds = [slow / quick for slow, quick in zip(theirs, ours, strict=True)]
        text += f"; {median(speeds):.2f}× the baseline's speed ({min(speeds):.2f} to {max(speeds):.2f})"
    return text


def measure() -> Iterator[Row]:
    baseline = os.environ.get("ANALYTICS_BASELINE")
    programs: list[Program] = [OWN, (baseline,)] if baseline else [OWN]
    for program in programs:  # to compile
        _simulate(program, _FEW)
        _evaluate(program, _FEW)
        _warm_seconds(_ADVISE_BOWLING, program)
        _warm_seconds(_ADVISE_LASTWORD, program)
    for what, timed, unit, turns in (
        ("`simulate bowling`, an optimal deal", partial(_microseconds_a_deal, _simulate, _PLAYED), "µs", 7),
        ("`evaluate bowling`, a deal", partial(_microseconds_a_deal, _evaluate, _VALUED), "µs", 3),
        ("`advise bowling`, warm", partial(_warm_seconds, _ADVISE_BOWLING), "s", 7),
        ("`advise lastword`, warm", partial(_warm_seconds, _ADVISE_LASTWORD), "s", 7),
        ("`--help`", partial(_warm_seconds, ["--help"]), "s", 7),
        ("`advise lastword`, with an empty cache", _first_lastword_seconds, "s", 2),
        ("`simulate bowling` and then `advise bowling`, with an empty cache", _first_bowling_seconds, "s", 2),
    ):
        yield what, _in_turns(programs, timed, unit, turns), ""
