"""The commands of the board games."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from analytics import boards
from analytics.boards import Game, Position, Solution, Solver, UnsolvedError
from analytics.boards.requests import BoardPlay, BoardSearch
from analytics.boards.storage import STRATEGY, check_run_folder
from analytics.boards.sweeps import FAMILIES
from analytics.cli.console import remark, say, say_json, status_line
from analytics.cli.options import (
    Command,
    DrillOptions,
    Force,
    Formats,
    Json,
    Out,
    Resume,
    Save,
    count_option,
    drill_flags,
    flag_for,
    read_text,
    report_target,
    request_flags,
    say_answer,
    with_flags,
)
from analytics.cli.running import watched
from analytics.errors import InputError
from analytics.registry import BoardEntry
from analytics.report.output import check_plot
from analytics.support.context import as_flag
from analytics.support.options import flag_words, options_of
from analytics.support.outputs import check_output
from analytics.support.text import counted

UNSOLVED = 3  # the exit code
_MAX_STRATEGY_BYTES = 50_000_000

_SWEEP_HELP = (
    "Find who wins many boards, and store a run. Hold That Line: every size of up to N dots. "
    "Cutting Corners: every length of up to N moves. Springerle: the NxN boards with one diagonal a cell."
)

Extra = tuple[str, Any, str]  # a key and a value for the JSON, and the same as text


def board_command(command: Command, entry: BoardEntry, verb: str, examples: list[str]) -> Command:
    """`command` is given the `game`. Its `examples` are flags, shown after those that the game suggests."""
    options = options_of(entry.board)
    made = with_flags(command, "game", [flag_for(option) for option in options], entry.board)
    own = [" ".join(flag_words({each.name: each.example})) for each in options if each.example is not None]
    lines = [f"  analytics {verb} {entry.name} {flags}".rstrip() for flags in ["", *own, *examples]]
    notation = [f"Notation: {entry.board.example}.", ""] if entry.board.example else []
    made.__doc__ = "\n".join([entry.summary or entry.title, "", *notation, "\b", "Examples:", *lines])
    return made


def solve_command(entry: BoardEntry) -> Command:
    examples = ["--census --plot moves.png", "--winner-only --strategy win.txt"]
    if entry.board in FAMILIES:
        examples.append(f"--sweep {FAMILIES[entry.board].example}")
    return board_command(_analyse, entry, "solve", examples)


def _searching(work: Callable[..., Any], *args: Any, budget: int, **options: Any) -> Any:
    with status_line() as show:
        return work(
            *args,
            budget=budget,
            progress=lambda n: show(f"Searched {n:,} of at most {budget:,} positions"),
            **options,
        )


@request_flags(BoardSearch)
def _analyse(
    game: Game,
    request: BoardSearch,
    census: Annotated[
        bool,
        typer.Option("--census", help="Also count every possible game, and how many each player wins."),
    ] = False,
    depth: Annotated[int | None, count_option("Stop --census after this many moves.")] = None,
    example: Annotated[
        int | None,
        count_option(
            "Also find a game with this result: 1 if the first player wins, 0 for a draw, -1 if the "
            "second wins. In Cutting Corners, give the first player's lead in regions.",
            "VALUE",
        ),
    ] = None,
    plot: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Draw a perfect game, and who wins after each move, as PNG, SVG or PDF."
        ),
    ] = None,
    strategy: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Write the winner's answer to every move. A .txt file is for reading; any other is JSON, "
            "for `analytics solve check`.",
        ),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="RUN", help="Store the answer in this folder, for `analytics report`."),
    ] = None,
    sweep: Annotated[int | None, count_option(_SWEEP_HELP)] = None,
    workers: Annotated[
        int | None, count_option("How many threads --sweep uses. By default one for each core.")
    ] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    after, budget, winner_only = request.after or None, request.budget, request.winner_only
    if sweep is not None:
        _refuse(
            "sweep", after=after, census=census, depth=depth, example=example, plot=plot, strategy=strategy
        )
        make_run = partial(boards.sweep, game, sweep, budget=budget, out=out, workers=workers)
        found = watched(make_run, boards.summarize, as_json=as_json, noun="boards")
        if unsolved := found and found.tally["unsolved"]:
            _fall_short([f"The budget leaves {counted(unsolved, 'board')} unsolved. Raise --budget."])
        return
    if workers is not None:
        raise InputError("One board is solved on one core, so --workers needs --sweep.")
    if winner_only:
        _refuse("winner_only", plot=plot, out=out)
    position, solver = game.after(" ".join(request.after)), Solver(game)
    if out:
        check_run_folder(position, out)
    if plot:
        check_plot(plot, force)
    if strategy:
        check_output(strategy, STRATEGY, force)
    extras: list[Extra] = []
    shortfalls: list[str] = []
    if census or depth is not None:
        with _within_budget("census", shortfalls):
            extras.append(_census(position, depth, budget))
    if example is not None:
        with _within_budget("example", shortfalls):
            extras.append(_example(position, example, budget))
    solution = _searching(solver.decide if winner_only else solver.solve, position, budget=budget)
    if winner_only and solution.value is None:
        shortfalls.append(f"The winner is not found within the budget of {budget:,}. Raise --budget.")
    elif not winner_only and not solution.complete:
        shortfalls.append(f"Not every move is solved within the budget of {budget:,}. Raise --budget.")
        if solution.value is None:
            shortfalls.append("With --winner-only, all of it goes to finding who wins.")
    if as_json:
        say_json(solution.to_json() | {key: value for key, value, _ in extras})
    else:
        say("\n\n".join([str(solution), *(text for _, _, text in extras)]))
    _save(solution, plot, out, force)
    if strategy:
        with _within_budget("strategy", shortfalls):
            _save_strategy(solver, solution, strategy, budget, force)
    if shortfalls:
        _fall_short(shortfalls)


def _fall_short(shortfalls: list[str]) -> None:
    remark("\n".join(shortfalls))
    raise typer.Exit(UNSOLVED)


def _refuse(flag: str, **others: object) -> None:
    for other, value in others.items():
        if value is not None and value is not False:
            raise InputError(f"{as_flag(flag)} and {as_flag(other)} cannot be given together.")


def _census(position: Position, depth: int | None, budget: int) -> Extra:
    counts = _searching(boards.census, position.game, after=position.history, depth=depth, budget=budget)
    return "census", counts.to_json(), str(counts)


def _example(position: Position, value: int, budget: int) -> Extra:
    found = _searching(boards.find_game, position.game, value, after=position.history, budget=budget)
    if found is None:
        return "example", None, f"No game ends with the value {value}."
    return "example", list(found.history), f"An example: {' '.join(found.history)}\n\n{found}"


@contextmanager
def _within_budget(what: str, shortfalls: list[str]) -> Iterator[None]:
    """One part that runs out of budget costs the user none of the others."""
    try:
        yield
    except UnsolvedError as error:
        shortfalls.append(f"No {what}. {error}")


def _save(solution: Solution, plot: Path | None, out: Path | None, force: bool) -> None:
    if plot:
        from analytics.report.plots import save_figure

        remark(f"Wrote {save_figure(solution.plot(), plot, force=force)}")
    if out:
        remark(f"Wrote the run {boards.store_solution(solution, out).path}, for `analytics report`")


def _save_strategy(solver: Solver, solution: Solution, path: Path, budget: int, force: bool) -> None:
    if solution.value is None:
        raise UnsolvedError("The winner is not known.")
    strategy = _searching(solver.strategy, solution.position, budget=budget)
    games = counted(strategy.check().games, "game")
    written = boards.write_strategy(strategy, path, force=force)
    remark(f"Wrote {written}, checked against every reply ({games}). {strategy.claim}")


def check_command(
    file: Annotated[str, typer.Argument(metavar="FILE", help="JSON from --strategy.")],
    as_json: Json = False,
) -> None:
    """Replay a strategy against every reply, by the rules alone.

    \b
    Examples:
      analytics solve hold-that-line --strategy win.json
      analytics solve check win.json
    """
    strategy = boards.parse_strategy(read_text(file, "strategy", _MAX_STRATEGY_BYTES))
    checked = strategy.check()
    if as_json:
        claim = {key: value for key, value in strategy.to_json().items() if key != "tree"}
        say_json(claim | checked._asdict())
    else:
        say(
            f"{strategy.position.heading}\n{strategy.claim} That holds in all {checked.games:,} of its games."
        )


def article_command(
    quick: Annotated[
        bool, typer.Option("--quick", help="Leave the largest boards out of the report.")
    ] = False,
    out: Out = None,
    formats: Formats = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Check each claim and open question in Henle's article.

    \b
    Examples:
      analytics solve article
      analytics solve article --out reports
    """
    target = report_target(
        "check of the article", "article-quick" if quick else "article", formats, out, force
    )
    with status_line() as show:
        checked = boards.check_article(quick=quick or not target, progress=show)  # the verdicts are the same
    say_answer(checked, as_json)
    if target:
        for file in target.write(checked.document(), inputs={"quick": quick}):
            remark(f"Wrote {file}")


def play_command(entry: BoardEntry) -> Command:
    return board_command(_play, entry, "play", ["--engine first", "--engine none --save monday.txt"])


@request_flags(BoardPlay)
def _play(
    context: typer.Context,
    game: Game,
    request: BoardPlay,
    budget: Annotated[
        int | None,
        count_option("The most positions to search for a move or a hint. Past that, the engine guesses."),
    ] = None,
    save: Save = None,
    resume: Resume = None,
    force: Force = False,
) -> None:
    from analytics.cli.play import play

    play(context, save, resume, force, **game.options, **asdict(request), budget=budget)


def drill_command(entry: BoardEntry) -> Command:
    return board_command(_drill, entry, "drill", ["records", "--count 20 --seed 1 --format html,pdf"])


@drill_flags
def _drill(
    context: typer.Context,
    drill_options: DrillOptions,
    game: Game,
    budget: Annotated[int | None, count_option("The most positions to search for one move.")] = None,
) -> None:
    from analytics.cli.drill import drill

    drill(context, drill_options, **game.options, budget=budget)
