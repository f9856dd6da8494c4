"""Sweeps: solving every board of a family as a run, and the pattern that it shows."""

from __future__ import annotations

import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, product
from operator import itemgetter
from os import PathLike
from typing import TYPE_CHECKING, Any, NamedTuple

from analytics.boards.analysis.search import DEFAULT_BUDGET
from analytics.boards.analysis.solver import Solver
from analytics.boards.game import Game, value_text, winner_of
from analytics.boards.games import HoldThatLine, Springerle, make_game
from analytics.boards.games.cutting_corners import MAX_MOVES, CuttingCorners
from analytics.boards.games.grid import symmetries
from analytics.boards.games.hold_that_line import MAX_DOTS, MAX_SIDE
from analytics.errors import InputError, RunError
from analytics.report.document import Paragraph, Table, block_texts
from analytics.support.context import named
from analytics.support.options import changed_words, whole_number
from analytics.support.text import counted, listed

if TYPE_CHECKING:
    import numpy as np
    import pyarrow as pa

    from analytics.sim.progress import Progress
    from analytics.sim.store.run import Run

PLAY_VERSION = 1  # goes up when a search changes, since that changes `move` and `searched`

_RESULTS = ("first", "draw", "second", "unsolved")


@dataclass(frozen=True)
class Family:
    """The boards that a sweep goes through, which differ in one option."""

    option: str  # the one that varies
    members: Callable[[int], Sequence[Any]]  # its values, for a limit
    title: str  # with the limit in place of {0}
    limit: str  # what the limit is
    least: int
    most: int
    example: int


class SweepRow(NamedTuple):
    """Values are from the first player's side, and None where the budget ran out."""

    board: str  # the value of the option that varies
    winner: str
    value: int | None
    move: str | None  # a best opening, unless every one loses
    middle_line: int | None  # in Hold That Line, the value of that opening
    searched: int


class _SweptSpringerle(Springerle):
    """Uses the kernel from 3×3 up. Loading it does not pay for one such board, but does for all 84."""

    @property
    def _has_kernel(self) -> bool:
        return self._triangles.size >= 3


def sizes(most_dots: int) -> list[str]:
    """The sizes of Hold That Line with two rows or more and no fewer columns, the fewest dots first."""
    sides = range(2, MAX_SIDE + 1)
    ranked = sorted((columns * rows, rows, columns) for columns in sides for rows in sides if rows <= columns)
    return [f"{columns}x{rows}" for dots, rows, columns in ranked if dots <= most_dots]


def board_classes(size: int) -> list[str]:
    """One Springerle board with one diagonal a cell for each class under the square's eight symmetries."""
    cells = [(x, y) for y in range(size) for x in range(size)]
    transforms = []  # for each symmetry: where the cells come from, and what becomes of their cuts
    for image in symmetries(size - 1, size - 1):
        (x, y), (u, v) = image((0, 0)), image((1, 1))
        cuts = str.maketrans("bf", "bf" if u - x == v - y else "fb")
        transforms.append((itemgetter(*(cells.index(image(cell)) for cell in cells)), cuts))
    boards = map("".join, product("bf", repeat=len(cells)))
    least = (b for b in boards if all(b <= "".join(moved(b)).translate(cuts) for moved, cuts in transforms))
    return ["/".join(board[first : first + size] for first in range(0, len(board), size)) for board in least]


def lengths(most_moves: int) -> range:
    return range(1, most_moves + 1)


FAMILIES: dict[type[Game], Family] = {
    HoldThatLine: Family(
        "size", sizes, "every size of up to {0} dots", "the most dots", least=4, most=MAX_DOTS, example=36
    ),
    CuttingCorners: Family(
        "moves", lengths, "every length up to {0}", "the most moves", least=1, most=MAX_MOVES, example=8
    ),
    Springerle: Family(
        "board", board_classes, "every class of {0}×{0} boards", "the side", least=1, most=4, example=3
    ),
}


def family_of(game: Game) -> Family:
    if type(game) not in FAMILIES:
        raise InputError(f"{game.title} has no family of boards to sweep.")
    return FAMILIES[type(game)]


def switches_of(game: Game) -> dict[str, Any]:
    """The options that stay the same throughout a sweep."""
    varied = family_of(game).option
    return {option: value for option, value in game.options.items() if option != varied}


def solve_member(rules: Any, member: Any, budget: int) -> SweepRow:
    """Who wins one member of a family. It gets a new solver, so its row depends on no other."""
    game = replace(rules, **{family_of(rules).option: member})
    if isinstance(game, Springerle):
        game = _SweptSpringerle(**game.options)
    solver = Solver(game)
    middle_line, searched = None, 0
    if isinstance(game, HoldThatLine):
        tried = solver.decide(game.after(game.middle_line), budget=budget)
        middle_line, searched = tried.value, tried.searched
        if middle_line == 1:
            return SweepRow(str(member), tried.winner, 1, game.middle_line, middle_line, searched)
        if searched == budget:
            return SweepRow(str(member), winner_of(None), None, None, middle_line, searched)
    verdict = solver.decide(game.after(), budget=budget - searched)
    searched += verdict.searched
    return SweepRow(str(member), verdict.winner, verdict.value, verdict.move, middle_line, searched)


@dataclass(frozen=True)
class SweepExperiment:
    """A sweep as an `Experiment`, whose game number n is the nth member of the family."""

    rules: Game  # the switches, on the default board
    limit: int
    budget: int

    unit = 1
    bytes_per_game = 32
    headline = ""  # the boards are no sample, so a running mean would mislead

    @cached_property
    def members(self) -> list[Any]:
        return list(family_of(self.rules).members(self.limit))

    @property
    def game(self) -> str:
        return self.rules.name

    @property
    def name(self) -> str:
        switches = [flag.removeprefix("--") for flag in changed_words(self.rules)]
        budget = [] if self.budget == DEFAULT_BUDGET else [f"budget{self.budget}"]
        return "-".join([self.game, f"sweep{self.limit}", *switches, *budget])

    @property
    def settings(self) -> dict[str, Any]:
        switches = switches_of(self.rules)
        return {"options": switches, "sweep": self.limit, "budget": self.budget, "play_version": PLAY_VERSION}

    @property
    def schemas(self) -> dict[str, pa.Schema]:
        import pyarrow as pa

        text, number = pa.string(), pa.int64()
        columns = {"game": number, "board": text, "winner": text, "value": number, "move": text}
        return {"games": pa.schema(columns | {"middle_line": number, "searched": number})}

    def prepare(self) -> None:
        """The last board is the largest, so it needs a kernel if any does."""
        solve_member(self.rules, self.members[-1], budget=1)

    def play(self, first: int, stop: int) -> dict[str, pa.Table]:
        import pyarrow as pa

        rows = [
            {"game": number, **solve_member(self.rules, self.members[number], self.budget)._asdict()}
            for number in range(first, stop)
        ]
        return {"games": pa.Table.from_pylist(rows, self.schemas["games"])}

    def samples(self, games: pa.Table) -> np.ndarray:
        return games["searched"].to_numpy()


def sweep(
    game: Game,
    limit: int,
    *,
    budget: int = DEFAULT_BUDGET,
    out: str | PathLike[str] | None = None,
    workers: int | None = None,
    progress: Callable[[Progress], None] | None = None,
    stop: threading.Event | None = None,
) -> Run:
    """Find who wins each of a family of boards, on all cores, into a run. A second call resumes the run.

    `game` gives the switches. `limit` is the most dots in Hold That Line, the most moves in Cutting Corners,
    or the cells to a side in Springerle. `budget` is for each board.

    >>> from analytics.boards import HoldThatLine
    >>> sweep(HoldThatLine(), 8)["games"][["board", "winner"]].values.tolist()
    [['2x2', 'second'], ['3x2', 'first'], ['4x2', 'first']]
    """
    from analytics.sim.runner import run_experiment

    family = family_of(game)
    if game.options[family.option] != type(game)().options[family.option]:
        raise InputError(f"A sweep goes through many boards, so leave out {named(family.option)}.")
    limit = whole_number(limit, f"The limit of this sweep, {family.limit},", family.least, family.most)
    experiment = SweepExperiment(game, limit, whole_number(budget, "The budget", 1))
    count = len(experiment.members)
    return run_experiment(experiment, count, out=out, workers=workers, progress=progress, stop=stop)


@dataclass(frozen=True, repr=False)
class Sweep:
    """Who wins each board of a family. `rows` has the boards that the run holds so far."""

    game: Game  # the switches, on the default board
    limit: int
    budget: int
    rows: tuple[SweepRow, ...]

    @property
    def tally(self) -> dict[str, int]:
        """How many boards the first player wins, are drawn, the second wins, and are unsolved."""
        return _tally(self.rows)

    @property
    def scope(self) -> str:
        """The family and the switches, in a few words."""
        _, *switches = self.game.reading.split("; ")
        return "; ".join([family_of(self.game).title.format(self.limit), *switches])

    @property
    def finding(self) -> str:
        first, draws, second, unsolved = self.tally.values()
        boards = {HoldThatLine.name: "sizes", Springerle.name: "classes"}.get(self.game.name, "lengths")
        text = (
            f"The first player wins {first:,} of the {len(self.rows):,} {boards}, "
            f"and the second player {f'{second:,}' if second else 'none'}."
        )
        if draws:
            text += f" Best play draws {draws:,}."
        if unsolved:
            text += f" The budget of {counted(self.budget, 'position')} a board leaves {unsolved:,} unsolved."
        return f"{text} {_conjecture(self.rows)}" if isinstance(self.game, HoldThatLine) else text

    @property
    def pattern(self) -> Table:
        if isinstance(self.game, HoldThatLine):
            return _by_rows(self.rows)
        return _by_cuts(self.rows) if isinstance(self.game, Springerle) else _by_length(self.rows)

    def to_json(self) -> dict[str, Any]:
        return {
            "game": self.game.name,
            "options": switches_of(self.game),
            "sweep": self.limit,
            "budget": self.budget,
            **self.tally,
            "finding": self.finding,
            "boards": [row._asdict() for row in self.rows],
        }

    def __repr__(self) -> str:
        title = Paragraph(f"{self.game.title} ({self.scope})")
        return "\n\n".join(block_texts([title, Paragraph(self.finding), self.pattern]))


def summarize(run: Run | str | PathLike[str]) -> Sweep:
    """What a sweep found, from its run or its folder.

    >>> from analytics.boards import Springerle, sweep
    >>> summarize(sweep(Springerle(), 2)).tally
    {'first': 0, 'draw': 6, 'second': 0, 'unsolved': 0}
    """
    from analytics.sim.store.run import Run, open_run, read_rows

    run = run if isinstance(run, Run) else open_run(run)
    if "sweep" not in run.settings:
        raise RunError(f"{run.path} is not a sweep of boards.")
    try:
        game = make_game(run.game, run.settings["options"])
        rows = [
            SweepRow(**row) for part in read_rows(run, "games", SweepRow._fields) for row in part.to_pylist()
        ]
        return Sweep(game, int(run.settings["sweep"]), int(run.settings["budget"]), tuple(rows))
    except RunError:
        raise
    except (InputError, KeyError, TypeError, ValueError) as error:
        raise RunError(f"{run.path} does not hold a sweep that can be read ({error}).") from None


def _tally(rows: Iterable[SweepRow]) -> dict[str, int]:
    winners = Counter(row.winner for row in rows)
    return {result: winners[result] for result in _RESULTS}


def _conjecture(rows: Sequence[SweepRow]) -> str:
    settled = [row for row in rows if row.middle_line is not None]
    failures = [row.board for row in settled if row.middle_line != 1]
    exceptions = f", and loses on {listed(failures)}" if failures else ""
    text = (
        "The middle line is the whole of a middle row, drawn the long way. As an opening it wins on "
        f"{len(settled) - len(failures)} of the {counted(len(settled), 'size')} where its search ended"
        f"{exceptions}."
    )
    if failures in ([], ["2x2"]) and settled[1:]:
        text += " That it wins on every larger board is a conjecture, not a theorem."
    return text


def _spans(numbers: Sequence[int]) -> str:
    """Such as "3–7, 9"."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs) or "none"


def _by_rows(boards: Sequence[SweepRow]) -> Table:
    columns: dict[int, dict[int | None, list[int]]] = defaultdict(lambda: {1: [], -1: [], None: []})
    for board in boards:
        width, height = map(int, board.board.split("x"))
        columns[height][board.middle_line].append(width)
    rows = [[str(height), *map(_spans, columns[height].values())] for height in sorted(columns)]
    caption = "For each number of rows, the numbers of columns on which the middle line:"
    return Table(["Rows", "Wins", "Loses", "Is unsolved"], rows, "rlll", caption)


def _by_cuts(boards: Sequence[SweepRow]) -> Table:
    groups = defaultdict(list)
    for board in boards:
        groups[min(map(board.board.count, "bf"))].append(board)
    rows = [
        [f"{number:,}" for number in (odd, len(groups[odd]), *_tally(groups[odd]).values())]
        for odd in sorted(groups)
    ]
    caption = "Who wins, by the number of cells that are cut the other way from the rest:"
    return Table(["Cells", "Classes", "First", "Draw", "Second", "Unsolved"], rows, "rrrrrr", caption)


def _by_length(boards: Sequence[SweepRow]) -> Table:
    rows = [[board.board, board.winner, value_text(board.value)] for board in boards]
    return Table(["Moves", "Winner", "Value"], rows, "rlr", "Blue's regions less red's, under best play:")
