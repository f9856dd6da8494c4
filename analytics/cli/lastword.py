"""The commands of the Last Word."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from analytics.cli.console import remark, say
from analytics.cli.options import (
    DrillOptions,
    Force,
    Json,
    Resume,
    RunFolder,
    Save,
    Scheduler,
    Workers,
    count_option,
    drill_flags,
    read_text,
    request_flags,
    say_answer,
)
from analytics.cli.words import Words, word_flags
from analytics.errors import InputError, NotationError
from analytics.lastword.requests import LastWordAdvice, LastWordDrill, LastWordPlay, LastWordSimulation
from analytics.report.output import check_plot

if TYPE_CHECKING:
    from analytics.lastword import Grid


_FAMILIAR_ZIPF = 3  # of a worksheet's words, since its reader has no dictionary at hand
_SLASHES_IN_GRID = 8
_FILE_NAME = re.compile(r"[^.]\.[A-Za-z]\w{0,4}$|^~|^\.{0,2}/[^./]|\\")


def open_position(argument: str, options: dict[str, Any]) -> Grid | str:
    """The text of a file, or of standard input for "-"; or else the grid in the argument itself."""
    from analytics.lastword import parse_grid

    if argument == "-" or _names_file(argument):
        return read_text(argument, "grid file")
    try:
        return parse_grid(argument, options["dictionary"].language if "dictionary" in options else "en")
    except NotationError as error:
        if re.fullmatch(r"[\w/-]+", argument) and argument.count("/") < _SLASHES_IN_GRID:
            raise NotationError(f"{error} There is no file {argument} either.") from error
        raise


def _names_file(argument: str) -> bool:
    """Whether a file is meant, even one that is not there: its name must not be taken for a phrase."""
    path = Path(argument)
    with suppress(OSError, ValueError):  # a grid can be too long for a name
        if path.name and (path.exists() or (path.parent.name and path.parent.is_dir())):
            return True
    return (
        "\n" not in argument and argument.count("/") < _SLASHES_IN_GRID and bool(_FILE_NAME.search(argument))
    )


def _with_start(request: LastWordSimulation | LastWordPlay, words: Words) -> dict[str, Any]:
    """The keywords of both, with the start read: that may name a file."""
    options = asdict(request) | words.options()
    return options | {"start": None if request.start is None else open_position(request.start, options)}


@word_flags
@request_flags(LastWordSimulation)
def simulate_command(
    request: LastWordSimulation,
    words: Words,
    depth: Annotated[int | None, count_option("How many moves ahead lookahead looks. By default 2.")] = None,
    out: RunFolder = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    json: Json = False,
) -> None:
    """Play the Last Word many times, and store every move.

    A player's details follow colons: a depth (lookahead:3), a budget of positions (strong:5000),
    or a smaller vocabulary, given as a shipped dictionary (greedy:common) or as a least
    frequency (greedy:zipf4).

    \b
    Examples:
      analytics simulate lastword --games 1e4
      analytics simulate lastword --games 1000 --players lookahead,greedy
      analytics simulate lastword --games 1000 --players lookahead:common,greedy --dictionary large
      analytics simulate lastword --games 100 --players strong,lookahead:4
      analytics simulate lastword --start "Fasten seat belts" --rules sackson
    """
    from analytics.cli.running import watched
    from analytics.lastword import simulate, summarize

    options = _with_start(request, words)
    make_run = partial(simulate, **options, depth=depth, out=out, workers=workers, scheduler=scheduler)
    watched(make_run, summarize, as_json=json)


# A grid whose empty cells are dashes begins like a flag, so unknown flags, and -h, are taken for the grid.
ADVISE_SETTINGS = {"context_settings": {"ignore_unknown_options": True, "help_option_names": ["--help"]}}


def _unless_flag(context: typer.Context, grid: str) -> str:
    if grid == "-h":
        say(context.get_help())
        raise typer.Exit
    if re.fullmatch(r"--?[a-zA-Z][\w-]{0,20}(=.*)?", grid):
        context.fail(f"No such option: {grid}")
    return grid


@word_flags
@request_flags(LastWordAdvice, grid={"callback": _unless_flag})
def advise_command(
    request: LastWordAdvice,
    words: Words,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the cells as a heat map, in PNG, SVG or PDF.")
    ] = None,
    force: Force = False,
    json: Json = False,
) -> None:
    """Find the strongest move on a Last Word grid, and rank the others.

    \b
    Examples:
      analytics advise lastword "Fasten seat belts"
      analytics advise lastword FAS/TEN/SEA --after I@c5 --move F@c6
      analytics advise lastword grid.csv --scores 3120,3045
      analytics advise lastword records/lastword-7.txt --at 12
      analytics advise lastword grid.txt --dictionary collins.txt --plot heat.png
    """
    from analytics.lastword import advise

    if plot is not None:
        check_plot(plot, force)
    options = asdict(request) | words.options()
    options["grid"] = open_position(request.grid, options)
    options["after"] = " ".join(request.after)
    options["scores"] = None if request.scores is None else _totals(request.scores)
    advice = advise(**{name: value for name, value in options.items() if value is not None})
    if plot is not None:
        from analytics.report.plots import save_figure

        save_figure(advice.plot(), plot, force=force)
        remark(f"Wrote {plot}")
    say_answer(advice.completed() if json else advice, json)


def _totals(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,9})(?: *[,:-] *| +)(\d{1,9})", text.strip())
    if match is None:
        raise InputError(
            f"Cannot read the scores {text!r}; write yours, then the opponent's, as in 3120,3045."
        )
    return int(match[1]), int(match[2])


@word_flags
@request_flags(LastWordPlay)
def play_command(
    context: typer.Context,
    request: LastWordPlay,
    words: Words,
    save: Save = None,
    resume: Resume = None,
    force: Force = False,
) -> None:
    """Play the Last Word against the engine or another person.

    \b
    Examples:
      analytics play lastword
      analytics play lastword --level strong --min-zipf 3
      analytics play lastword --level greedy:common:zipf5
      analytics play lastword --engine none --start "Fasten seat belts"
    """
    from analytics.cli.play import play

    play(context, save, resume, force, words.dictionary_flags(), **_with_start(request, words))


@drill_flags
@word_flags
@request_flags(LastWordDrill)
def drill_command(
    context: typer.Context,
    drill_options: DrillOptions,
    words: Words,
    request: LastWordDrill,
) -> None:
    """Find the strongest move: in your own mistakes, or where the top score is wrong.

    \b
    Examples:
      analytics drill lastword
      analytics drill lastword records --min-zipf 3
      analytics drill lastword --seed 1 --format html,pdf
    """
    from analytics.cli.drill import drill

    options = words.options()
    on_paper = drill_options.formats or drill_options.out
    if on_paper and not drill_options.records and words.dictionary is None:
        options.setdefault("min_zipf", _FAMILIAR_ZIPF)
    drill(context, drill_options, **asdict(request), **options)
