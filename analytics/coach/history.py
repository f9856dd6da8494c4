"""The history of a player's answers in drills, from which FSRS says when each position is due."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from analytics.coach.library import locked
from analytics.coach.record import key_of, now
from analytics.errors import InputError
from analytics.support.files import decode
from analytics.support.outputs import write_file
from analytics.support.validation import restored

if TYPE_CHECKING:
    from fsrs import Scheduler

FORMAT = 2

_YEARS = range(1970, 9000)  # which leaves room to add the longest interval


class Answer(NamedTuple):
    time: datetime
    passed: bool


@dataclass(frozen=True)
class Card:
    """A position that was answered. One that was ever missed keeps its record, and so needs no game."""

    answers: tuple[Answer, ...]  # oldest first
    record: str | None = None
    played: str = ""  # the latest wrong move
    kind: str = ""  # of that error
    variant: str | None = None  # format 1 did not say

    def __post_init__(self) -> None:
        if not self.answers or not all(time.tzinfo and time.year in _YEARS for time, _ in self.answers):
            raise ValueError("it needs answers, each with its time and time zone")

    @cached_property
    def due(self) -> datetime:
        import fsrs

        card = fsrs.Card(card_id=0)
        for time, passed in self.answers:
            rating = fsrs.Rating.Good if passed else fsrs.Rating.Again
            card, _ = _scheduler().review_card(card, rating, time.astimezone(UTC))
        return card.due

    def to_json(self) -> dict[str, Any]:
        answers = [[time.isoformat(), passed] for time, passed in self.answers]
        missed = {"record": self.record, "played": self.played, "kind": self.kind, "variant": self.variant}
        return {"answers": answers} | (missed if self.record else {})


@cache
def _scheduler() -> "Scheduler":
    """A missed position stays due until it is answered well. With no fuzz, answers alone decide the dates."""
    from fsrs import Scheduler

    at_once = (timedelta(0),)
    return Scheduler(learning_steps=at_once, relearning_steps=at_once, enable_fuzzing=False)


@dataclass(frozen=True)
class _Missed:
    record: str
    played: str
    kind: str


@dataclass(frozen=True)
class _FirstFormat:
    missed: tuple[_Missed, ...]
    solved: tuple[str, ...] = ()  # keys

    def cards(self, time: datetime) -> dict[str, Card]:
        """It has no times, so each position is taken to have been answered once, at `time`."""
        cards = {key: Card((Answer(time, True),)) for key in self.solved}
        for each in self.missed:
            cards[key_of(each.record)] = Card((Answer(time, False),), each.record, each.played, each.kind)
        return cards


@dataclass(frozen=True)
class _SecondFormat:
    cards: dict[str, Card]  # with no default, or any JSON of "format": 2 would pass for an empty history


@dataclass(frozen=True)
class DrillHistory:
    """It never changes: each answer gives a new one."""

    cards: dict[str, Card] = field(default_factory=dict)  # by the keys of their positions

    @classmethod
    def from_json(cls, data: Any, saved: datetime | None = None) -> Self:
        if isinstance(data, dict) and "games" in data:
            raise InputError("This is an export of games, not a drill history; the page imports it.")
        found = restored({1: _FirstFormat, FORMAT: _SecondFormat}, data, "a drill history")
        return cls(found.cards(saved or now()) if isinstance(found, _FirstFormat) else found.cards)

    def to_json(self) -> dict[str, Any]:
        return {"format": FORMAT, "cards": {key: card.to_json() for key, card in self.cards.items()}}

    @property
    def missed(self) -> tuple[Card, ...]:
        """The positions whose latest answer was wrong."""
        return tuple(card for card in self.cards.values() if not card.answers[-1].passed)

    def card(self, keys: Sequence[str]) -> Card | None:
        return next((self.cards[key] for key in keys if key in self.cards), None)

    def after(self, keys: Sequence[str], passed: bool, **mistake: Any) -> Self:
        """With an answer at this moment, kept under the first of the position's keys."""
        earlier, answer = self.card(keys), Answer(now(), passed)
        card = replace(earlier, answers=(*earlier.answers, answer)) if earlier else Card((answer,))
        others = {key: card for key, card in self.cards.items() if key not in keys}
        return replace(self, cards=others | {keys[0]: replace(card, **mistake)})

    def joined(self, data: Any) -> Self:
        """With the answers of a stored history. Those of format 1 count only for positions that are new."""
        cards = dict(self.cards)
        for key, card in self.from_json(data).cards.items():
            own = cards.setdefault(key, card)
            if data["format"] > 1:
                answers = sorted([*own.answers, *(each for each in card.answers if each not in own.answers)])
                cards[key] = replace(own if own.record else card, answers=tuple(answers))
        return replace(self, cards=cards)


def read_history(path: Path) -> DrillHistory:
    try:
        saved = datetime.fromtimestamp(int(path.stat().st_mtime), UTC)
        return DrillHistory.from_json(json.loads(decode(path.read_bytes())), min(saved, now()))
    except FileNotFoundError:
        return DrillHistory()
    except OSError as error:
        raise InputError(f"Cannot read the drill history {path}: {error.strerror}.") from error
    except (ValueError, RecursionError) as error:
        reason = error if isinstance(error, InputError) else "It is not JSON, or it is cut short."
        raise InputError(f"Cannot use {path}. {reason} Move it away to start afresh.") from None


def write_history(path: Path, history: DrillHistory) -> None:
    write_file(path, json.dumps(history.to_json()).encode())


def update_history(path: Path, change: Callable[[DrillHistory], DrillHistory]) -> DrillHistory:
    """The file is read again under a lock, so that no answer of another sitting is lost."""
    with locked(path.resolve().parent):
        history = change(read_history(path))
        write_history(path, history)
    return history
