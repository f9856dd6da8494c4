"""The exact value, chances and best play of each of many deals."""

from __future__ import annotations

import json
import re
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from analytics.bowling.engine.objectives import objective_named
from analytics.bowling.engine.policies import rack_objective
from analytics.bowling.engine.value_tables import value_table
from analytics.bowling.game.cards import DECK, PINS
from analytics.bowling.game.rules import Rules
from analytics.bowling.game.scoring import Stage
from analytics.bowling.notation.cards import overridden_stage
from analytics.bowling.simulation.deals import DealBatch, Deals, open_deals, row_cards, top_places
from analytics.errors import InputError
from analytics.report.document import wrapped
from analytics.sim.pool import in_order
from analytics.sim.progress import Listener, Pace
from analytics.sim.statistics import Estimate, Ratio, number, percent
from analytics.sim.tables import cells, renamed, table_format, write_tables
from analytics.support.context import note
from analytics.support.files import MAX_TEXT_BYTES
from analytics.support.outputs import Kind, check_output, writing
from analytics.support.text import counted

if TYPE_CHECKING:
    import pandas as pd

CHANCES = ("strike", "spare", "clear")
ADDED = ("value", *CHANCES, "best")
_WIDTH = len(DECK) + 2  # the bytes of a parsed row: its cards, its frame and its pending bonus


class Evaluation:
    """One pass over some deals, with the options of `evaluate`. Its means are of the deals valued so far."""

    def __init__(
        self,
        deals: Deals,
        *,
        objective: str = "score",
        rules: Rules | str | None = None,
        frame: int | None = None,
        pending: int | str | None = None,
        workers: int | None = None,
        progress: Listener | None = None,
        **switches: Any,
    ) -> None:
        self.objective = objective_named(objective)
        self.source = open_deals(deals)
        self.rules = Rules.of(rules or self.source.rules or Rules(), **switches)
        self.frame, self.pending = frame, pending  # these override the columns of the same names
        self.workers, self.progress = workers, progress
        self.deals = 0
        self._means = {name: Ratio() for name in ("value", *self.objective.chances)}
        self._last_game: dict[str, np.ndarray] = {}  # its rows so far, which the next batch may add to
        self._stages: set[Stage] = set()

    def _parsed(self, pins: str, tops: str, piles: str, frame: str, pending: str) -> bytes:
        stage = _row_stage(frame, pending, self.frame, self.pending)
        self._stages.add(stage)
        return row_cards(pins, tops, piles, self.rules) + bytes([stage.frame, stage.pending])

    def tables(self) -> Iterator[pa.Table]:
        """The rows with their new columns, in order. Every row is checked before any is valued."""
        with tempfile.TemporaryFile() as spool:  # for the cards: slow to parse, and too many to hold
            for _, parsed in self.source.parsed(("pins", "tops", "piles", "frame", "pending"), self._parsed):
                spool.write(parsed.data)
            pace = Pace(spool.tell() // _WIDTH, "mean value", self.progress)
            spool.seek(0)
            if not self.objective.rack:
                value_table(self.rules)  # once, before the threads ask for it
            batches = ((rows.table, spool.read(len(rows.table) * _WIDTH)) for rows in self.source.batches())
            names = None
            for table, added in in_order(self._rated, batches, self.workers):
                self._count(table, added)
                pace.report(self.deals, self.means["value"])
                names = names or _kept_names(table.column_names)
                rows = renamed(table, names)
                for name, column in added.items():
                    rows = rows.append_column(name, pa.array(column, from_pandas=True))  # NaN is null
                yield rows

    def _count(self, table: pa.Table, added: dict[str, Any]) -> None:
        """Pending bonuses link the deals of a game, so the game is the unit of the intervals."""
        games = np.arange(self.deals, self.deals + len(table)).astype(str)
        if self.source.has("game") and self.source.has("pending"):
            games = np.array(DealBatch(table).texts("game"))
        self.deals += len(table)
        rows = {"game": games} | {name: added[name] for name in self._means}
        rows = {name: np.append(self._last_game.get(name, each[:0]), each) for name, each in rows.items()}
        starts = np.flatnonzero(np.append(True, rows["game"][1:] != rows["game"][:-1]))
        for name, mean in self._means.items():
            mean.add(np.add.reduceat(rows[name], starts)[:-1], np.diff(starts))
        self._last_game = {name: each[starts[-1] :] for name, each in rows.items()}

    def json_rows(self) -> list[dict[str, Any]]:
        """Every row, in memory. NaN becomes null, and a cell of a kind that JSON lacks becomes text."""
        rows = [
            dict(zip(table.column_names, row, strict=True))
            for table in self.tables()
            for row in zip(*map(cells, table.columns), strict=True)
        ]
        return json.loads(json.dumps(rows, default=str), parse_constant=lambda _: None)

    def write(self, out: str | PathLike[str], force: bool = False) -> Path:
        """Write the rows as CSV or Parquet, by the file's extension: whole, or not at all."""
        extension = table_format(Path(out))
        path = check_output(out, Kind("a table of valued deals", _is_evaluation), force)
        with writing(path) as file:
            write_tables(file, extension, self.tables())
        return path

    @property
    def means(self) -> dict[str, Estimate]:
        means = {}
        for name, finished in self._means.items():
            mean, last = replace(finished), self._last_game[name]
            mean.add(last.sum(keepdims=True), np.array([len(last)]))
            means[name] = mean.mean_chance() if self._is_chance(name) else mean.mean()
        return means

    @property
    def stage(self) -> Stage | None:
        """The stage at which every deal was valued, if they share one."""
        return next(iter(self._stages)) if len(self._stages) == 1 else None

    def to_json(self) -> dict[str, Any]:
        return {
            "deals": self.deals,
            "objective": self.objective.name,
            "rules": self.rules.to_json(),
            **(self.stage.to_json() if self.stage else {"frame": None, "pending": None}),
            "means": {name: mean.to_json() for name, mean in self.means.items()},
        }

    def __repr__(self) -> str:
        where = "at its own frame and pending bonus"
        if stage := self.stage:
            pending = stage.pending.name.lower() if stage.pending else "nothing"
            where = f"as {stage.name} with {pending} pending"
        opening = (
            f"{counted(self.deals, 'deal')} under the {self.rules.name} rules, each valued {where}. A value "
            f"is {self.objective.meaning}, and the chances are those of best play for "
            f"{self.objective.description}."
        )
        means = self.means.items() if self.deals else ()
        lines = [
            f"  Mean {name:<8}{percent(mean) if self._is_chance(name) else number(mean, 2)}"
            for name, mean in means
        ]
        return "\n".join([wrapped(opening), *lines])

    def _is_chance(self, column: str) -> bool:
        return column in CHANCES or self.objective.is_chance

    def _rated(self, batch: tuple[pa.Table, bytes]) -> tuple[pa.Table, dict[str, Any]]:
        """The columns of `ADDED`, with the values that `advise` gives."""
        from analytics.bowling.engine.solver import rate_deals  # numba is slow to import

        table, parsed = batch
        cards, stages = np.hsplit(np.frombuffer(parsed, np.uint8).reshape(-1, _WIDTH), [len(DECK)])
        pins, tops = cards[:, : len(PINS)], cards[:, top_places(self.rules)]
        values = None if self.objective.rack else value_table(self.rules)
        added = {name: np.full(len(table), np.nan, object if name == "best" else float) for name in ADDED}
        for frame, pending in np.unique(stages, axis=0).tolist():
            rows = (stages == (frame, pending)).all(axis=1)
            weights = rack_objective(self.rules, self.objective.name, values, frame, pending)
            rated = rate_deals(self.rules, weights, pins[rows], tops[rows])
            added["value"][rows] = rated.value + (float(values.baseline(frame, pending)) if values else 0)
            added["best"][rows] = [str(play) for play in rated.best]
            for name in self.objective.chances:
                added[name][rows] = getattr(rated, name)
        return table, added


def _is_evaluation(path: Path) -> bool:
    if table_format(path) == "parquet":
        return tuple(pq.read_schema(path).names[-len(ADDED) :]) == ADDED
    with path.open("rb") as file:
        return file.readline(MAX_TEXT_BYTES).rstrip().endswith(",".join(ADDED).encode())


@lru_cache
def _row_stage(frame_cell: str, pending_cell: str, frame: int | None, pending: int | str | None) -> Stage:
    """An empty cell means frame 1, or nothing pending. In a column with gaps, pandas writes 3 as 3.0."""
    frame_cell, pending_cell = (cell.removesuffix(".0") for cell in (frame_cell, pending_cell))
    own_frame: Any = int(frame_cell) if re.fullmatch("[0-9]{1,9}", frame_cell) else frame_cell or 1
    return overridden_stage(own_frame, pending_cell or None, frame, pending)


def _kept_names(columns: list[Any]) -> list[Any]:
    """A column keeps its name, unless an added column or an earlier one has it."""
    names: list[Any] = []
    for column in columns:
        name = column
        while name in (*ADDED, *names) or (name != column and name in columns):
            name = f"{name}_given"
        if name != column:
            note(f"The column {column!r} is kept as {name!r}, since its name is taken.")
        names.append(name)
    return names


def evaluate(
    deals: Deals,
    *,
    objective: str = "score",
    rules: Rules | str | None = None,
    frame: int | None = None,
    pending: int | str | None = None,
    workers: int | None = None,
    progress: Listener | None = None,
    **switches: Any,
) -> pd.DataFrame:
    """The deals, each with its exact `value`, its `strike`, `spare` and `clear` chances, and its `best` play.

    `deals` is a DataFrame, a run, or the path of a run or of a CSV or Parquet file. It has the columns `pins`
    and `tops` (or `piles`), and its others are kept. The rules are by default a run's own, or else "henle".
    A deal is valued at its row's `frame` and `pending`, or else at frame 1. A keyword overrides its column.
    A chance that the objective does not weigh is left empty.

    >>> import pandas as pd
    >>> deals = pd.DataFrame({"pins": ["6 8 A 4 3 7 2 10 7 5"], "tops": ["5 4 9"]})
    >>> evaluate(deals, objective="strike")[["strike", "best"]].round(3)
       strike best
    0   0.515  2:4
    """
    options = {"objective": objective, "rules": rules, "frame": frame, "pending": pending, **switches}
    rated = pa.concat_tables(Evaluation(deals, workers=workers, progress=progress, **options).tables())
    if not hasattr(deals, "assign"):
        return rated.to_pandas()
    given: pd.DataFrame = deals
    kept = given.set_axis(_kept_names(list(given.columns)), axis="columns")
    return kept.assign(**{name: rated[name].to_numpy() for name in ADDED})


def write_evaluation(
    deals: Deals, out: str | PathLike[str], *, force: bool = False, **options: Any
) -> Evaluation:
    """Write what `evaluate` gives to a CSV or Parquet file, in bounded memory. It takes the same options.

    A file that holds anything else is replaced only with `force`.

    >>> from analytics.bowling import simulate
    >>> write_evaluation(simulate(10, policy="greedy"), "valued.parquet", objective="pins").deals >= 10
    True
    """
    if hasattr(deals, "assign"):
        raise InputError("A DataFrame is in memory already: call evaluate, and save what it gives.")
    evaluation = Evaluation(deals, **options)
    evaluation.write(out, force)
    return evaluation
