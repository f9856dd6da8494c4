"""What lists, progress and drills need of a record. It is cached under a hash of the record's content."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, TypeVar

from analytics.coach.grades import Decision, ErrorKind
from analytics.coach.match import Match
from analytics.coach.record import HEADER_KEYS, Header, Record
from analytics.errors import InputError
from analytics.support.caches import PACKAGE, cached

T = TypeVar("T")

_FILES_KEPT = 10_000  # enough for a full library


@dataclass(frozen=True)
class GameAdapter:
    """One game, as progress and drills need it."""

    game: str
    title: str  # as it stands within a sentence
    ladder: Callable[[float], str | None]
    open: Callable[[str], Match]  # from a record
    new: Callable[[int], Match]  # from a seed
    settings: str  # all besides a record that decides its review


class Graded(NamedTuple):
    at: int
    played: str
    cost: float
    grade: str
    causes: tuple[tuple[ErrorKind, float], ...]
    keys: tuple[str, ...]  # by which a drill history may know the position, if the move is an error


class ReviewSummary(NamedTuple):
    version: str
    variant: str
    result: str
    two_people: bool
    decisions: tuple[Graded, ...]  # of people, the costliest first


def standing_of(record: str, parsed: Record, open_match: Callable[[str], Match]) -> dict[str, Any]:
    return _cached("standing", parsed, lambda: open_match(record).standing())


def summary_of(record: str, parsed: Record, adapter: GameAdapter) -> ReviewSummary:
    purpose = f"review {adapter.game} {adapter.settings}"
    if summary := _cached(purpose, parsed, lambda: _summarise(adapter.open(record).with_header(Header()))):
        return summary
    raise InputError("It was played for a target, so its costs are chances and not points.")


def _summarise(match: Match) -> ReviewSummary | None:
    if not match.costs_are_points:
        return None
    decisions = tuple(_graded(decision, match) for decision in match.review().judgements)
    return ReviewSummary(match.version, match.variant, match.result, match.two_people, decisions)


def _graded(move: Decision[Any], match: Match) -> Graded:
    keys = match.rewound(move.at).keys if move.kind else ()
    causes = tuple((kind, float(cost)) for kind, cost in move.causes)
    return Graded(move.at, move.played, float(move.cost), move.grade, causes, keys)


def _cached(purpose: str, record: Record, make: Callable[[], T]) -> T:
    """The header is no part of the content."""
    content = [(each.key, each.value, each.uncut) for each in record.entries if each.key not in HEADER_KEYS]
    return cached("reviews", json.dumps([_build(), purpose, content]).encode(), make, _FILES_KEPT)


@cache
def _build() -> str:
    """A hash of all the source, since a change to any engine may change a review."""
    sources = sorted(file for file in PACKAGE.rglob("*") if file.suffix in (".py", ".json"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in sources)).hexdigest()
