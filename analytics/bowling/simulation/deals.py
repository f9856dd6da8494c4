"""Deals that a caller gives: read from a file, a run or a DataFrame, and laid out in games."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import accumulate, islice
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias
from urllib.parse import unquote

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from analytics.bowling.game.cards import DECK, PILES, PINS, card_names, rest_of_deck
from analytics.bowling.game.rules import FRAMES, Rules
from analytics.bowling.game.scoring import SECOND_FILL
from analytics.bowling.notation.cards import parse_cards, parse_deal, parse_dealt_pins
from analytics.bowling.simulation.settings import Setup
from analytics.bowling.simulation.summary import bowling_run
from analytics.errors import InputError, NotationError
from analytics.sim.store.run import Run, read_rows
from analytics.sim.tables import know_pandas_types
from analytics.support.context import note
from analytics.support.outputs import RUN_FILE, is_in_run
from analytics.support.spreadsheets import CsvFile
from analytics.support.text import counted, natural_order

if TYPE_CHECKING:
    import pandas as pd


_LETTERS = "A23456789T"
_CARD_OF_LETTER = bytes.maketrans(_LETTERS.encode(), bytes(range(1, 11)))
_SORTED_LETTERS = sorted(_LETTERS * 2)


def top_places(rules: Rules) -> list[int]:
    """Where the three top cards lie among the twenty."""
    return list(accumulate(rules.piles[:-1], initial=len(PINS)))


def letters(cards: tuple[int, ...]) -> str:
    """As a run stores cards."""
    return "".join(_LETTERS[card - 1] for card in cards)


def row_cards(pins: str, tops: str, piles: str, rules: Rules) -> bytes:
    """From the texts of a row's cells, of which `tops` or `piles` may be empty.

    >>> list(row_cards("68A4372T75", "5 4 9", "", Rules()))[10:]
    [5, 0, 0, 0, 0, 4, 0, 0, 9, 0]
    """
    if not tops and (stored := _stored_cards(pins, piles, rules)):
        return stored
    standing = parse_dealt_pins(pins)
    if not piles:
        shown = parse_cards(tops, "tops", len(PILES))
        rest_of_deck([*standing, *shown])
        cards = bytearray(standing).ljust(len(DECK), b"\0")
        for place, card in zip(top_places(rules), shown, strict=True):
            cards[place] = card
        return bytes(cards)
    deal = parse_deal(standing, piles, rules)
    if tops and parse_cards(tops, "tops", len(PILES)) != deal.tops:
        raise NotationError(
            f"The tops do not agree with the piles, which start with {card_names(deal.tops)}."
        )
    return bytes(deal.cards)


def _stored_cards(pins: str, piles: str, rules: Rules) -> bytes | None:
    """The quick way, for a sound deal that is written as a run stores it."""
    stacks = piles.split("/")
    text = pins + "".join(stacks)
    if tuple(map(len, stacks)) == rules.piles and sorted(text) == _SORTED_LETTERS:
        return text.encode().translate(_CARD_OF_LETTER)
    return None


Deals: TypeAlias = "pd.DataFrame | Run | str | PathLike[str]"

BATCH = 500  # rows; a fraction of a second's work
_MANY_ROWS = 200_000  # which take some seconds to check
_CARD_COLUMNS = ("pins", "tops", "piles")
_READ_COLUMNS = (*_CARD_COLUMNS, "fill", "frame", "pending")
_NO_DEAL = "It has no cards under pins, so it is not a deal. If it holds totals or a remark, delete it."
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how .xlsx, .ods and .xls files start


class DealBatch(NamedTuple):
    table: pa.Table
    lines: Sequence[int] = ()  # the numbers that a spreadsheet shows, if the rows are from one

    def texts(self, column: str) -> list[str]:
        """The cells of a column in any letter case, or empty ones if there is no such column."""
        keys = _keys(self.table.column_names)
        if column not in keys:
            return [""] * len(self.table)
        return [_text(cell) for cell in self.table.column(keys.index(column)).to_pylist()]


@dataclass(frozen=True)
class DealList:
    """It can be read many times, a batch at a time."""

    name: str
    columns: Sequence[str]
    batches: Callable[[], Iterator[DealBatch]]
    size: int  # counted without reading them: a CSV file's lines, or a run's deals less its fill racks
    rules: Rules | None = None  # a run's

    def __post_init__(self) -> None:
        if not _is_header(self.columns):
            raise NotationError(
                f"No columns named pins and tops (or piles) were found in {self.name}. "
                'Its header should be such as "pins,tops", over rows such as "6 8 A 4 3 7 2 10 7 5,5 4 9".'
            )
        for column in _READ_COLUMNS:
            if _keys(self.columns).count(column) > 1:
                raise NotationError(f"There are two columns named {column} in {self.name}; rename one.")

    def has(self, column: str) -> bool:
        return column in _keys(self.columns)

    def checked(self, rules: Rules, whole: bool = False) -> Iterator[tuple[DealBatch, np.ndarray]]:
        """Each batch with its cards, twenty to a row. A `whole` deal must have its piles."""

        def cards(pins: str, tops: str, piles: str) -> bytes:
            if whole and not piles:
                raise NotationError('To be played, a deal needs its piles, such as "53TA2/498/96".')
            return row_cards(pins, tops, piles, rules)

        return self.parsed(_CARD_COLUMNS, cards)

    def parsed(
        self, columns: Sequence[str], parse: Callable[..., bytes]
    ) -> Iterator[tuple[DealBatch, np.ndarray]]:
        """Each batch, with the bytes that `parse` makes of each row's cells. An error names its row."""
        if self.size >= _MANY_ROWS:
            note(f"Checking the {self.size:,} deals of {self.name}.")
        done = 0
        for rows in self.batches():
            found = bytearray()
            for at, cells in enumerate(zip(*map(rows.texts, columns), strict=True)):
                try:
                    found += parse(*cells)
                except InputError as error:
                    place = f"Row {done + at + 1:,} of {self.name}"
                    if rows.lines:
                        place = f"Row {rows.lines[at]:,} of {self.name} (deal {done + at + 1:,})"
                        if not any(map(str.isdigit, rows.texts("pins")[at])):
                            raise NotationError(f"{place}: {_NO_DEAL}") from None
                    raise type(error)(f"{place}: {error}") from None
            done += len(rows.table)
            yield rows, np.frombuffer(found, np.uint8).reshape(len(rows.table), -1)
        if not done:
            raise NotationError(f"There is no deal in {self.name}.")


def open_deals(deals: Deals) -> DealList:
    if not isinstance(deals, Run | str | PathLike):
        return _of_frame(deals)
    if isinstance(deals, Run):
        return _of_run(bowling_run(deals))
    path = Path(deals).expanduser()
    with _reading(path):
        if path.is_dir():
            files = [] if (path / RUN_FILE).exists() or is_in_run(path) else _parquet_files(path)
            return _of_parquet(path, files) if files else _of_run(bowling_run(path))
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is not an ordinary file. Deals are read twice, so save them in one.")
        with path.open("rb") as file:
            start = file.read(4)
        if start in _WORKBOOKS:
            raise NotationError(f"{path} is a workbook or an archive. Save the deals as CSV or Parquet.")
        return _of_parquet(path, [path]) if start == b"PAR1" else _of_csv(path)


def _keys(names: Iterable[object]) -> list[str]:
    return [str(name).strip().casefold() for name in names]


def _is_header(names: Iterable[object]) -> bool:
    keys = _keys(names)
    return "pins" in keys and ("tops" in keys or "piles" in keys)


def _text(cell: Any) -> str:
    """A cell may also hold a list of cards, a list of piles, or digits that were taken for a number."""
    if isinstance(cell, str):
        return cell.strip()
    if isinstance(cell, list | tuple | np.ndarray):
        nested = any(isinstance(item, list | tuple | np.ndarray) for item in cell)
        return ("/" if nested else " ").join(map(_text, cell))
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if cell is None else str(cell)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, pa.ArrowException) as error:
        raise InputError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.") from None


def _cut(tables: Iterable[pa.Table]) -> Iterator[DealBatch]:
    for table in tables:
        for start in range(0, len(table), BATCH):
            yield DealBatch(table.slice(start, BATCH))


def _of_run(run: Run) -> DealList:
    rules = Setup.of(run.settings).rules
    columns = ["game", "pending", "pins", "piles", "fill"]
    return DealList(str(run.path), columns, lambda: _cut(read_rows(run, "frames")), run.count * FRAMES, rules)


def _parquet_files(folder: Path) -> list[Path]:
    """The parts of a table as pandas, Dask and Spark store it, with part 2 before part 10."""
    import pyarrow.dataset as ds

    if any(folder.glob(f"*/{RUN_FILE}")):
        return []
    found = [Path(file) for file in ds.dataset(folder, schema=pa.schema([])).files]
    return sorted(found, key=lambda file: natural_order(str(file)))


def _of_parquet(path: Path, files: list[Path]) -> DealList:
    """A folder such as year=2024 gives its files a column, and a column that a file lacks is empty there."""
    if pq.read_schema(files[0]).pandas_metadata:
        know_pandas_types()
    keys = {file: _partition_keys(file.relative_to(path).parent) for file in files}
    schemas = [*map(pq.read_schema, files), *(pa.Table.from_pylist([each]).schema for each in keys.values())]
    empty = (pa.unify_schemas(schemas, promote_options="permissive")).empty_table()

    def tables() -> Iterator[pa.Table]:
        for file in files:
            with _reading(file), pq.ParquetFile(file, pre_buffer=False, buffer_size=2**16) as reader:
                for rows in map(pa.table, reader.iter_batches(BATCH, use_threads=False)):
                    for name, value in keys[file].items():
                        rows = rows.append_column(name, pa.repeat(value, len(rows)))
                    yield pa.concat_tables([empty, rows], promote_options="permissive")

    count = sum(pq.read_metadata(file).num_rows for file in files)
    return DealList(str(path), empty.column_names, lambda: _cut(tables()), count)


def _partition_keys(folder: Path) -> dict[str, str]:
    return {
        name: unquote(value) for name, _, value in (part.partition("=") for part in folder.parts) if value
    }


def _of_csv(path: Path) -> DealList:
    sheet = CsvFile(path, _is_header)

    def batches() -> Iterator[DealBatch]:
        rows = sheet.rows()
        with _reading(path):
            while batch := list(islice(rows, BATCH)):
                lines, cells = zip(*batch, strict=True)
                columns = [pa.array(column, pa.string()) for column in zip(*cells, strict=True)]
                yield DealBatch(pa.table(columns, names=[name.strip() for name in sheet.header]), lines)

    count = sheet.count_rows()
    return DealList(str(path), sheet.header, batches, count)


def _of_frame(frame: pd.DataFrame) -> DealList:
    """Only the columns that tell of the deals are read, since the others may hold anything."""
    import pandas as pd

    if not isinstance(frame, pd.DataFrame):
        raise InputError(
            f"The deals should be a DataFrame, a run or a file's path, not {type(frame).__name__}."
        )
    told = frame.loc[:, [key in _READ_COLUMNS for key in _keys(frame.columns)]]
    told = told.astype(object).where(told.notna(), None)
    columns = [pa.array(map(_text, cells), pa.string()) for _, cells in told.items()]
    table = pa.table(columns, names=_keys(told.columns))
    return DealList("the table", table.column_names, lambda: _cut([table]), len(table))


MAX_GAMES = 1_000_000  # they are held in memory, at 240 bytes each
_YES = ("true", "yes", "1")


def given_games(source: DealList, rules: Rules) -> np.ndarray:
    """Cards by game, frame and place. Ten rows make a game.

    A row marked as `fill`, as in a run, is a fill rack of the game before it. Other fill racks are left
    as zeros, for the seed to deal.
    """
    if not source.has("piles"):
        raise NotationError(
            f'To be played, the deals in {source.name} need a column of piles, such as "53TA2/498/96".'
        )
    too_many = InputError(f"{source.name} is over the limit of {MAX_GAMES * FRAMES:,} deals to play.")
    has_fill_rows = source.has("fill") and source.rules is None
    if source.size > MAX_GAMES * (SECOND_FILL if has_fill_rows else FRAMES):
        raise too_many
    laid = bytearray()
    racks = SECOND_FILL  # so far in the last game
    for rows, cards in source.checked(rules, whole=True):
        for fill, deal in zip(rows.texts("fill"), cards, strict=True):
            if fill.lower() not in _YES and racks >= FRAMES:
                laid += bytes((SECOND_FILL - racks) * len(DECK))
                racks = 0
            elif fill.lower() in _YES and not FRAMES <= racks < SECOND_FILL:
                raise NotationError(
                    f"In {source.name} a row is marked as fill, but does not follow a game's ten frames. "
                    "Delete the fill rows, or that column."
                )
            laid += deal.tobytes()
            racks += 1
        if len(laid) > MAX_GAMES * SECOND_FILL * len(DECK):
            raise too_many
    laid += bytes((SECOND_FILL - racks) * len(DECK))
    games = np.frombuffer(laid, np.uint8).reshape(-1, SECOND_FILL, len(DECK))
    if racks >= FRAMES:
        return games
    if len(games) == 1:
        raise InputError(f"A game takes ten deals, and {source.name} has only {racks}.")
    note(f"A game takes ten deals, which leaves the last {counted(racks, 'deal')} of {source.name} unplayed.")
    return games[:-1]


def digest(games: np.ndarray) -> str:
    return hashlib.sha256(games.data).hexdigest()[:16]
