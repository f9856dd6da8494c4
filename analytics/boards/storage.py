"""Solutions as runs, and strategies as files."""

from __future__ import annotations

import json
from contextlib import suppress
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from analytics.boards.analysis.solution import MoveValue, Solution
from analytics.boards.analysis.strategy import FORMAT, FORMAT_VERSION, OUTLINE_KEY, Strategy
from analytics.boards.game import Game, Position
from analytics.boards.games import make_game
from analytics.coach.seats import SEATS
from analytics.errors import InputError, NotationError, RunError
from analytics.support.outputs import Kind, check_output, write_file
from analytics.support.validation import FieldError, validated

if TYPE_CHECKING:
    from analytics.sim.store.run import Run

STRATEGY = Kind.matching("a strategy", rf'\A\s*{{\s*"format": ?"{FORMAT}"|\A(.*\n){{1,6}}{OUTLINE_KEY}')


def check_run_folder(position: Position, out: str | PathLike[str]) -> None:
    """Refuse, before a long search, a folder in which its solution could not be stored."""
    from analytics.sim.store.manifest import Manifest
    from analytics.sim.store.writer import inspect

    wanted = Manifest(position.game.name, _settings(position), 1, {"moves": [], "result": []})
    inspect(Path(out).expanduser(), wanted)


def _settings(position: Position) -> dict[str, Any]:
    return {"options": position.game.options, "after": list(position.history)}


def store_solution(solution: Solution, out: str | PathLike[str]) -> Run:
    """Store a solution as a run. It replaces an earlier one of the same position, unless that solved more.

    >>> from analytics.boards import HoldThatLine, solve
    >>> store_solution(solve(HoldThatLine(size="2x2")), "runs/smallest").tables
    ('moves', 'result')
    """
    import pyarrow as pa

    from analytics.sim.store.run import open_run
    from analytics.sim.store.writer import store_tables

    with suppress(RunError):
        held = stored_solution(run := open_run(out))
        if held.position == solution.position and _moves_solved(held) > _moves_solved(solution):
            return run
    game, value = ("game", pa.int64()), ("value", pa.int64())
    moves = pa.schema([game, ("move", pa.string()), value, ("best", pa.bool_())])
    result = pa.schema(
        [game, ("winner", pa.string()), value, ("line", pa.string()), ("searched", pa.int64())]
    )
    answer, best = solution.to_json(), solution.best_moves
    tables = {
        "moves": pa.Table.from_pylist(
            [row | {"game": 0, "best": row["move"] in best} for row in answer["moves"]], moves
        ),
        "result": pa.Table.from_pylist([answer | {"game": 0, "line": " ".join(solution.line)}], result),
    }
    return store_tables(out, answer["game"], _settings(solution.position), tables)


def _moves_solved(solution: Solution) -> int:
    return sum(move.value is not None for move in solution.moves)


def stored_solution(run: Run) -> Solution:
    from analytics.sim.store.run import read_rows

    try:
        position = make_game(run.game, run.settings["options"]).after(run.settings["after"])
        moves, (result,) = (
            [row for rows in read_rows(run, name) for row in rows.to_pylist()] for name in ("moves", "result")
        )
    except RunError:
        raise
    except (InputError, KeyError, TypeError, ValueError) as error:
        raise RunError(f"{run.path} does not hold a solved board that can be read ({error}).") from None
    values = tuple(MoveValue(row["move"], row["value"]) for row in moves)
    return Solution(position, result["value"], result["searched"], values, tuple(result["line"].split()))


def write_strategy(strategy: Strategy, path: str | PathLike[str], *, force: bool = False) -> Path:
    """Write a strategy as JSON, or as an outline for people if the name ends in .txt.

    A file that is not a strategy is replaced only with `force`.

    >>> from analytics.boards import HoldThatLine, Solver
    >>> game = HoldThatLine(size="3x1")
    >>> write_strategy(Solver(game).strategy(game.after()), "win.txt").read_text("utf-8").splitlines()[-2:]
    ['Play: a1-b1', '  b1-c1']
    """
    path = check_output(path, STRATEGY, force)
    as_outline = path.suffix.lower() == ".txt"
    text = str(strategy) if as_outline else json.dumps(strategy.to_json(), separators=(",", ":"))
    write_file(path, f"{text}\n".encode())
    return path


@dataclass(frozen=True)
class _StrategyFile:
    """All but the tree. That may be huge, and is left to the checker, which can say where a flaw lies."""

    game: str
    options: dict[str, Any]
    after: list[Any]
    player: Literal["first", "second"]
    value: int


def _strategy_file(fields: Any) -> _StrategyFile:
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise NotationError(f'This JSON is not a strategy: its "format" should be "{FORMAT}".')
    if fields.get("format_version") != FORMAT_VERSION:
        raise NotationError(
            f"This version reads only strategies of format {FORMAT_VERSION}; "
            "upgrade sackson-analytics to read a later one."
        )
    if not isinstance(fields.get("tree"), dict):
        raise NotationError("The strategy is damaged: tree: it should be an object of moves.")
    try:
        return validated(_StrategyFile, fields | {"tree": None}, strict_json=True)
    except FieldError as error:
        raise NotationError(f"The strategy is damaged: {error}.") from None


def parse_strategy(text: str, *, game: Game | None = None) -> Strategy:
    """A strategy from its JSON, as yet unchecked. Give the `game` if it is one of your own.

    >>> from analytics.boards import HoldThatLine, Solver
    >>> game = HoldThatLine(size="2x2")
    >>> parse_strategy(json.dumps(Solver(game).strategy(game.after()).to_json())).claim
    'With this strategy the second player wins.'
    """
    try:
        fields = json.loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise NotationError(f"A strategy to check must be JSON, and this is not: {error}.") from None
    file = _strategy_file(fields)
    position = (game or make_game(file.game, file.options)).after(file.after)
    return Strategy(position, SEATS.index(file.player), file.value, fields["tree"])
