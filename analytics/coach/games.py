"""A player's games, gathered for progress and drills: read, reviewed, counted once and put in order."""

import math
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any, Self

from analytics.coach.grades import GRADES, ErrorTotal, by_kind
from analytics.coach.library import MAX_RECORDS, Saved, Skipped, read_saved, record_files
from analytics.coach.match import UNFINISHED, Duel
from analytics.coach.record import Header, parse_record
from analytics.coach.seats import player_seat, seat_of
from analytics.coach.summary import GameAdapter, Graded, summary_of
from analytics.errors import InputError
from analytics.support.context import named, note, raise_if_cancelled
from analytics.support.text import counted
from analytics.support.validation import restored

Records = str | Path | Iterable[str | Path | Saved] | Mapping[str, str]

_TALLY_FORMAT = 1
_LARGEST = 10**9  # of a count or a cost in a tally
_UNKNOWN_RULES = "rules not recorded"
_PATIENCE_SECONDS = 3
_COPY_SECONDS = 5  # files that were saved closer together than this were copied, not played


@dataclass(frozen=True)
class Reviewed:
    saved: Saved
    header: Header
    version: str
    variant: str
    result: str
    grades: dict[str, int]  # these two leave out the moves that were hinted
    kinds: tuple[ErrorTotal, ...]
    hinted: int = 0
    mistakes: tuple[Graded, ...] = ()  # every move that had a cost

    @property
    def name(self) -> str:
        return self.saved.name

    @property
    def complete(self) -> bool:
        return self.result != UNFINISHED

    @property
    def decisions(self) -> int:
        return sum(self.grades.values())

    @property
    def errors(self) -> float:
        return sum(total.cost for total in self.kinds)

    @property
    def time(self) -> float | None:
        return self.header.date.timestamp() if self.header.date else self.saved.time


@dataclass(frozen=True)
class Games:
    adapter: GameAdapter
    games: tuple[Reviewed, ...]  # oldest first
    skipped: tuple[Skipped, ...]

    def or_refuse(self) -> Self:
        """These games, unless not one could be read."""
        if not self.games:
            reasons = [f"There is no game of {self.adapter.title} to review.", *map(str, self.skipped)]
            raise InputError("\n".join(reasons))
        return self


def read_records(records: Records, is_wanted: Callable[[str], bool]) -> list[Saved | Skipped]:
    """Texts, files and folders. Of a folder's records, only those that are wanted."""
    if isinstance(records, Mapping):
        records = [Saved(str(name), text) for name, text in records.items()]
    items = _within_limit([records] if isinstance(records, str | Path) else list(records))
    found: list[Saved | Skipped] = []
    for number, item in enumerate(items, 1):
        if not isinstance(item, Path):
            found.append(item if isinstance(item, Saved) else Saved(f"record {number}", str(item)))
        elif (path := item.expanduser()).is_dir():
            listed = [read_saved(file, str(file)) for file in _within_limit(record_files(path))]
            own = [each for each in listed if isinstance(each, Skipped) or is_wanted(each.record or "")]
            if others := len(listed) - len(own):
                note(f"Leaving out {counted(others, 'record')} of other games in {path}.")
            found += own
        else:
            saved = read_saved(path, str(path))
            found.append(saved._replace(time=None) if isinstance(saved, Saved) else saved)
    return found


def _within_limit(items: list[Any]) -> list[Any]:
    if len(items) > MAX_RECORDS:
        raise InputError(f"There are {len(items):,} records, and the limit is {MAX_RECORDS:,} at a time.")
    return items


def gather(adapter: GameAdapter, given: Iterable[Saved | Skipped], player: str | None = None) -> Games:
    """A game that cannot be read is set aside with the reason. `player` is a seat in games of two people."""
    if player is not None and not isinstance(adapter.new(0), Duel):
        raise InputError(f"This game has one player; leave out {named('player')}.")
    player = None if player is None else player_seat(player)
    games, skipped = [], []
    slow_from = time.monotonic() + _PATIENCE_SECONDS
    for saved in given:
        raise_if_cancelled()
        if time.monotonic() > slow_from:
            slow_from = math.inf
            note("Reviewing your games. Each is reviewed once, so the next time is quick.")
        if isinstance(saved, Skipped):
            skipped.append(saved)
            continue
        try:
            is_tally = saved.record is None and saved.tally is not None
            games.append(_from_tally(adapter, saved) if is_tally else _reviewed(adapter, saved, player))
        except InputError as error:
            skipped.append(Skipped(saved.name, str(error)))
    games = _each_once(games)
    if all(game.time is not None for game in games):
        games.sort(key=lambda game: (int(game.time or 0), game.header.id or ""))
    return Games(adapter, tuple(games), tuple(skipped))


def by_variant(games: Sequence[Reviewed]) -> dict[str, list[Reviewed]]:
    """That of the latest game comes first. Tallies name none, so they join the records' if there is one."""
    recorded = {game.variant for game in games} - {_UNKNOWN_RULES}
    sole = recorded.pop() if len(recorded) == 1 else None
    groups = defaultdict(list)
    for game in reversed(games):
        groups[sole or game.variant].append(game)
    return {variant: group[::-1] for variant, group in groups.items()}


def order_is_known(games: Sequence[Reviewed]) -> bool:
    if any(game.time is None for game in games):
        return all(game.saved.time is None for game in games)  # each was named, oldest first
    return all(_came_before(earlier, later) for earlier, later in pairwise(games))


def _came_before(earlier: Reviewed, later: Reviewed) -> bool:
    """A file's time counts only for a record that is older than the dated ones and was not imported."""
    gap = (later.time or 0) - (earlier.time or 0)
    if earlier.header.date and later.header.date:
        is_tie_broken = later.saved.time is None or bool(earlier.header.id and later.header.id)
        return gap > 0 or (gap == 0 and is_tie_broken)
    imported = any(game.header.id and not game.header.date for game in (earlier, later))
    return gap >= _COPY_SECONDS and not earlier.header.date and not imported


def _reviewed(adapter: GameAdapter, saved: Saved, player: str | None) -> Reviewed:
    record = saved.record or ""
    parsed = parse_record(record)
    summary, header = summary_of(record, parsed, adapter), Header.read(parsed)
    seat = (player or header.player) if summary.two_people else None
    own = [move for move in summary.decisions if seat in (None, seat_of(move.at))]
    unaided = [move for move in own if move.at + 1 not in header.hinted]
    return Reviewed(
        saved,
        header,
        summary.version,
        summary.variant,
        summary.result,
        {grade: sum(move.grade == grade for move in unaided) for grade in GRADES},
        by_kind(ErrorTotal(kind, 1, cost) for move in unaided for kind, cost in move.causes),
        len(own) - len(unaided),
        tuple(move for move in own if move.causes),
    )


@dataclass(frozen=True)
class _Tally:
    result: str
    grades: dict[str, int]
    kinds: dict[str, tuple[int, float]]  # the count and the cost of each

    def __post_init__(self) -> None:
        numbers = [*self.grades.values(), *(number for total in self.kinds.values() for number in total)]
        if set(self.grades) != set(GRADES) or not all(0 <= number <= _LARGEST for number in numbers):
            raise ValueError("it needs a count for each grade, and numbers that a game can have")


def _from_tally(adapter: GameAdapter, saved: Saved) -> Reviewed:
    tally = restored({_TALLY_FORMAT: _Tally}, saved.tally, "a review's tally")
    kinds = {kind.name: kind for kind in adapter.new(0).kinds}
    if strange := tally.kinds.keys() - kinds.keys():
        raise InputError(f"Its tally is not of this game, which has no kind of error {min(strange)!r}.")
    totals = by_kind(ErrorTotal(kinds[name], *total) for name, total in tally.kinds.items())
    return Reviewed(saved, Header(), "", _UNKNOWN_RULES, tally.result, tally.grades, totals)


def _extent(game: Reviewed) -> tuple[bool, int]:
    return game.complete, game.decisions + game.hinted


def _each_once(games: Sequence[Reviewed]) -> list[Reviewed]:
    """Of the copies of a game, the one that went furthest. Without an id, a copy has the same moves."""
    identified = {game.version for game in games if game.header.id}
    copies: dict[Any, list[Reviewed]] = defaultdict(list)
    for place, game in enumerate(games):
        if game.header.id:
            copies[game.header.id].append(game)
        elif game.version not in identified:
            copies[game.version or place, game.header.date].append(game)
    once = [max(each, key=_extent) for each in copies.values()]
    if repeats := len(games) - len(once):
        note(f"Leaving out {counted(repeats, 'record')} of games that are counted already.")
    return once
