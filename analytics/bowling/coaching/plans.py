"""What a play leaves: the pins that can no longer fall, and the plans that would clear the rest.

A plan splits the standing pins into groups, each felled by a different card that is still in the piles. It
is as many cards short as it needs from those face down. In the last ball it counts only if it can turn up
that many. Sets of cards are tuples in rising order.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from analytics.bowling.game.cards import FULL, GROUPS, PILES, Play, mask_of, pins_of
from analytics.bowling.game.position import Position

SortedCards = tuple[int, ...]

_MASKS = {group: mask_of(group) for group in GROUPS}


def without(cards: Iterable[int], others: Iterable[int]) -> SortedCards:
    """The cards, less one copy for each of the others that is among them.

    >>> without((3, 3, 7), (3, 9))
    (3, 7)
    """
    left = list(cards)
    for card in others:
        if card in left:
            left.remove(card)
    return tuple(left)


class Planner:
    """The plans of one position. Its plays share what is found, since they leave much the same pins."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.is_last_ball = position.ball == position.balls
        self._cards = [*filter(None, position.tops), *position.unseen]
        self._plans: dict[int, set[SortedCards]] = {0: {()}}
        self.takers: dict[int, int] = {}  # the card for each group, as a mask, that one in the piles can take
        standing = mask_of(position.standing)
        for group, mask in _MASKS.items():
            if mask & standing == mask:
                card = sum(position.pins[pin - 1] or 0 for pin in group) % 10 or 10
                if card in self._cards:
                    self.takers[mask] = card

    def plans(self, standing: int) -> set[SortedCards]:
        """The cards of each plan for a mask of pins."""
        if standing not in self._plans:
            self._plans[standing] = {
                tuple(sorted((*rest, card)))
                for group, card in self._first_groups(standing)
                for rest in self.plans(standing ^ group)
                if rest.count(card) < self._cards.count(card)
            }
        return self._plans[standing]

    def _first_groups(self, standing: int) -> list[tuple[int, int]]:
        """Only the opening and the strict touch rule limit the order in which a plan's groups fall."""
        rules = self.position.rules
        if standing == FULL or rules.touch_all:
            pins = pins_of(standing)
            return [
                (group, card)
                for group, card in self.takers.items()
                if not group & ~standing and not rules.objection(pins_of(group), pins)
            ]
        lowest = standing & -standing
        return [
            (group, card) for group, card in self.takers.items() if group & lowest and not group & ~standing
        ]


@dataclass(frozen=True)
class Leave:
    """What one play leaves, before any card is turned up."""

    planner: Planner
    play: Play

    @property
    def position(self) -> Position:
        return self.planner.position

    @cached_property
    def standing(self) -> int:
        return mask_of(self.position.standing) & ~mask_of(self.play.pins)

    @cached_property
    def showing(self) -> SortedCards:
        """The top cards that stay."""
        tops = enumerate(self.position.tops, 1)
        return tuple(sorted(top for pile, top in tops if top and self.play.pile not in (pile, None)))

    @cached_property
    def cards(self) -> SortedCards:
        return (*self.showing, *self.position.unseen)

    @property
    def under(self) -> int:
        """How many cards lie under the one that is played."""
        return self.position.sizes[self.play.pile - 1] - 1 if self.play.pile else 0

    @cached_property
    def _takers(self) -> dict[int, int]:
        groups = self.planner.takers.items()
        return {group: card for group, card in groups if not group & ~self.standing and card in self.cards}

    @cached_property
    def stranded(self) -> tuple[int, ...]:
        """The pins that no card left can take, alone or with others."""
        lost = self.standing
        for group in self._takers:
            lost &= ~group
        return pins_of(lost)

    @property
    def useful(self) -> SortedCards:
        """The face-down cards that match some group of the pins left."""
        return tuple(card for card in self.position.unseen if card in self._takers.values())

    @cached_property
    def plans(self) -> list[SortedCards]:
        """The least short first."""
        if self.stranded:
            return []
        plans = (plan for plan in self.planner.plans(self.standing) if not without(plan, self.cards))
        if self.planner.is_last_ball:
            plans = (plan for plan in plans if len(self.needs(plan)) <= self._turned_by(plan))
        return sorted(plans, key=lambda plan: (len(self.needs(plan)), len(plan), plan))

    def _turned_by(self, plan: SortedCards) -> int:
        """The most face-down cards that a plan can reach without ending the ball."""
        reached, unused = self.under, list(plan)
        piles = zip(self.position.sizes, self.position.tops, PILES, strict=True)
        for size, top, pile in sorted(piles, key=lambda pile: -pile[0]):
            if top in unused and self.play.pile not in (pile, None):
                unused.remove(top)
                reached += size - 1
        return reached

    def needs(self, plan: SortedCards) -> SortedCards:
        """The cards of a plan that are face down."""
        return without(plan, self.showing)

    @property
    def short(self) -> int | None:
        """The fewest face-down cards that a plan needs; None if there is no plan."""
        return len(self.needs(self.plans[0])) if self.plans else None

    @cached_property
    def outs(self) -> SortedCards:
        """The face-down cards of which any one, turned up by this play, would complete a plan."""
        needed = {self.needs(plan) for plan in self.plans} if self.under else set()
        return tuple(card for card in self.position.unseen if (card,) in needed)
