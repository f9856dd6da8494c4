"""Which of a player's mistakes are due to be drilled, and which of them a sitting takes."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from analytics.coach.games import Games, Reviewed, by_variant
from analytics.coach.grades import GOOD
from analytics.coach.history import Card, DrillHistory
from analytics.coach.record import now
from analytics.coach.summary import GameAdapter
from analytics.errors import InputError
from analytics.support.context import note
from analytics.support.text import counted

_LATEST_SHARE = 3  # one in so many places of a sitting is kept for the latest game


class DrillItem(NamedTuple):
    record: str
    at: int | None  # the moves of the record that lead to it; None for all
    played: str
    source: str
    cost: float = 0
    is_latest: bool = False


@dataclass(frozen=True)
class Schedule:
    """The positions of one variant."""

    variant: str
    due: tuple[DrillItem, ...] = ()  # the longest overdue first
    unseen: tuple[DrillItem, ...] = ()  # the costliest first
    later: tuple[datetime, ...] = ()  # when each of the rest is due, the soonest first

    def sitting(self, count: int) -> list[DrillItem]:
        """Those that are due, then unseen ones; but always with room for some from the latest game."""
        room = max(count // _LATEST_SHARE, 1) if count > 1 else 0
        latest = [position for position in self.unseen if position.is_latest][:room]
        queue = [*self.due, *self.unseen]
        chosen = [*latest, *(position for position in queue if position not in latest)][:count]
        return sorted(chosen, key=queue.index)

    @property
    def next_count(self) -> int:
        return sum(time < self.later[0] + timedelta(days=1) for time in self.later)

    @property
    def summary(self) -> str:
        text = f"Due now: {counted(len(self.due), 'position') if self.due else 'none'}."
        if self.unseen:
            text += f" Not drilled yet: {counted(len(self.unseen), 'mistake')}."
        if self.later:
            text += f" Due next: {self.next_count:,}, from {self.later[0].astimezone():%a %d %b %Y, %H:%M}."
        return text

    def to_json(self) -> dict[str, Any]:
        return {
            "variant": self.variant,
            "due": len(self.due),
            "unseen": len(self.unseen),
            "next_due": self.later[0].isoformat() if self.later else None,
            "next_count": self.next_count,
            "summary": self.summary,
        }


def schedules(found: Games, history: DrillHistory, kind: str | None = None) -> list[Schedule]:
    """One for each variant that has any position, that of the latest game first."""
    positions: dict[str, list[tuple[DrillItem, Card | None]]] = defaultdict(list)
    taken: set[str] = set()
    for variant, games in by_variant(found.games).items():
        alike: dict[str, tuple[DrillItem, list[str]]] = {}
        for keys, position in _mistakes(games, kind):
            alike.setdefault(keys[0], (position, []))[1].extend(keys)
            taken.update(keys)
        for position, every_key in alike.values():
            positions[variant].append((position, history.card(every_key)))
    for key, card in history.cards.items():
        if card.record and key not in taken and kind in (None, card.kind):
            variant = card.variant or _variant_of(card.record, found.adapter)
            positions[variant].append((DrillItem(card.record, None, card.played, "missed before"), card))
    return [_schedule(variant, pairs) for variant, pairs in positions.items() if variant]


def _mistakes(games: list[Reviewed], kind: str | None) -> Iterator[tuple[tuple[str, ...], DrillItem]]:
    """Inaccuracies and worse; or of a kind, every error that progress counts. The latest game comes first."""
    games = [game for game in games if game.mistakes]
    for game in reversed(games):
        for move in game.mistakes:
            if any(cause.name == kind for cause, _ in move.causes) if kind else move.grade != GOOD:
                record, source = game.saved.record or "", f"from {game.name}"
                yield move.keys, DrillItem(record, move.at, move.played, source, move.cost, game is games[-1])


def _variant_of(record: str, adapter: GameAdapter) -> str:
    try:
        return adapter.open(record).variant
    except InputError as error:
        note(f"A position that was missed before is left out. {error}")
        return ""


def _schedule(variant: str, pairs: list[tuple[DrillItem, Card | None]]) -> Schedule:
    present = now()
    by_cost = sorted(pairs, key=lambda pair: -pair[0].cost)
    seen = sorted(((card.due, position) for position, card in by_cost if card), key=lambda pair: pair[0])
    return Schedule(
        variant,
        tuple(position for due, position in seen if due <= present),
        tuple(position for position, card in by_cost if not card),
        tuple(due for due, _ in seen if due > present),
    )
