"""What a player sees of a rack: its legal plays, its picture, and whether play can reach it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import combinations
from typing import Any

from analytics.bowling.game.cards import (
    END,
    GROUPS,
    PILES,
    PINS,
    PLACES,
    Play,
    card_name,
    card_names,
    rest_of_deck,
)
from analytics.bowling.game.rules import Rules
from analytics.bowling.game.scoring import Pending, Stage, pin_weights
from analytics.errors import IllegalMoveError
from analytics.support.context import named
from analytics.support.text import counted, listed

_INK, _FAINT, _MARK = "#1f2933", "#5f6b77", "#ffe08a"
_WIDTH, _HEIGHT = 34, 44  # of a card

PlaySizes = tuple[int, ...]  # how many pins each play felled, in rising order


@dataclass(frozen=True)
class Position:
    """Exactly what a player sees: `pins`, `tops`, `sizes`, `unseen` and `ball`, under some rules.

    In a simulation or a match it also tells where its rack stands in the game. Elsewhere that is the start.

    >>> position = Position.dealt((6, 8, 1, 4, 3, 7, 2, 10, 7, 5), (5, 4, 9), Rules())
    >>> position.describe(position.plays()[0])
    'the 5 takes 6+8+A'
    """

    pins: tuple[int | None, ...]  # the cards of pins 1 to 10; None where a pin has fallen
    tops: tuple[int | None, ...]  # None for an empty pile
    sizes: tuple[int, ...]  # the cards in each pile, its top included
    unseen: tuple[int, ...]  # the face-down cards, in rising order
    ball: int  # from 1
    rules: Rules
    frame: int = field(default=1, compare=False)  # 11 and 12 are the fill racks
    pending: Pending = field(default=Pending.NONE, compare=False)  # as the rack was dealt
    score: int = field(default=0, compare=False)  # the points so far, from every pin that has fallen

    @classmethod
    def dealt(cls, pins: Sequence[int], tops: Sequence[int], rules: Rules) -> Position:
        """A fresh rack."""
        return cls(tuple(pins), tuple(tops), rules.piles, rest_of_deck([*pins, *tops]), 1, rules)

    def at(self, stage: Stage, score: int = 0) -> Position:
        """The same cards, at a place in a game."""
        return replace(self, frame=stage.frame, pending=stage.pending, score=score)

    @property
    def standing(self) -> tuple[int, ...]:
        """The numbers of the pins that stand."""
        return tuple(pin for pin in PINS if self.pins[pin - 1] is not None)

    @property
    def gone(self) -> tuple[int, ...]:
        """The cards that have been felled, spent or discarded, in rising order."""
        return rest_of_deck(card for card in (*self.pins, *self.tops, *self.unseen) if card is not None)

    @property
    def stage(self) -> Stage:
        return Stage(self.frame, self.pending)

    @property
    def balls(self) -> int:
        """How many balls this rack has. A fill rack has only those that are owed."""
        return self.stage.balls(self.rules)

    def plays(self) -> tuple[Play, ...]:
        """The legal plays in the order that breaks ties: most pins, lowest pile, lowest pins, `END`."""
        standing = frozenset(self.standing)
        digits = {group: self._total(group) % 10 for group in GROUPS if standing.issuperset(group)}
        plays = [
            Play(pile, group)
            for pile, top in zip(PILES, self.tops, strict=True)
            if top is not None
            for group, digit in digits.items()
            if digit == top % 10 and self.rules.objection(group, standing) is None
        ]
        return (*sorted(plays, key=lambda play: -len(play.pins)), END)

    def check(self, play: Play) -> None:
        """Refuse an illegal play, with the reason."""
        if play != END and (reason := self._objection(play)):
            raise IllegalMoveError(f"{play} is not legal: {reason}.")

    def describe(self, play: Play) -> str:
        """A legal play in words."""
        if play.pile is None:
            return "end the ball"
        cards = "+".join(card_name(self.pins[pin - 1]) for pin in play.pins)
        return f"the {card_name(self.tops[play.pile - 1])} takes {cards}"

    def turning(self, play: Play) -> tuple[int, ...]:
        """The piles that turn up a card after a legal play, if the rack goes on."""
        return tuple(pile for pile in self._spent(play) if self.sizes[pile - 1] > 1)

    def after(self, play: Play, turned: Sequence[int]) -> Position:
        """The position after a legal play, given the card turned on each pile of `turning(play)`."""
        tops, sizes, unseen = list(self.tops), list(self.sizes), list(self.unseen)
        for pile in self._spent(play):
            tops[pile - 1] = None
            sizes[pile - 1] -= 1
        for pile, card in zip(self.turning(play), turned, strict=True):
            if card not in unseen:
                raise IllegalMoveError(
                    f"Pile {pile} cannot turn up the {card_name(card)} after {play}: both have been seen."
                )
            unseen.remove(card)
            tops[pile - 1] = card
        ball = self.ball + (play == END)
        return replace(
            self.felled_by(play), tops=tuple(tops), sizes=tuple(sizes), unseen=tuple(unseen), ball=ball
        )

    def felled_by(self, play: Play) -> Position:
        """With a play's pins down and counted, and the piles as they were."""
        weights = pin_weights(self.rules, self.frame, self.pending)
        weight = weights[self.ball - 1] if self.ball <= len(weights) else 0
        pins = tuple(None if pin in play.pins else self.pins[pin - 1] for pin in PINS)
        return replace(self, pins=pins, score=self.score + weight * len(play.pins))

    def play_json(self, play: Play) -> dict[str, Any]:
        return play.to_json() | {"description": self.describe(play)}

    def to_json(self) -> dict[str, Any]:
        return {
            "pins": list(self.pins),
            "tops": list(self.tops),
            "sizes": list(self.sizes),
            "gone": list(self.gone),
            "unseen": list(self.unseen),
            "ball": self.ball,
        }

    def __str__(self) -> str:
        return position_text(self)

    def _repr_svg_(self) -> str:
        return position_svg(self)

    def _total(self, pins: Iterable[int]) -> int:
        return sum(self.pins[pin - 1] or 0 for pin in pins)

    def _spent(self, play: Play) -> tuple[int, ...]:
        return tuple(pile for pile in PILES if self.sizes[pile - 1] and play.pile in (pile, None))

    def _objection(self, play: Play) -> str | None:
        if play.pile is None or play.pile not in PILES:
            return "the piles are 1, 2 and 3"
        if (top := self.tops[play.pile - 1]) is None:
            return f"pile {play.pile} is empty"
        if any(pin not in PINS for pin in play.pins):
            return "the pins are numbered 1 to 10"
        if len(set(play.pins)) < len(play.pins):
            return "it names a pin twice"
        if reason := self.rules.objection(play.pins, self.standing):
            return reason
        if (total := self._total(play.pins)) % 10 != top % 10:
            cards = "+".join(card_name(self.pins[pin - 1]) for pin in play.pins)
            found = f"the pins make {cards} = {total}" if len(play.pins) > 1 else f"the pin shows {cards}"
            return f"{found}, but pile {play.pile}'s {card_name(top)} needs a sum that ends in {top % 10}"
        return None


def _triangle(labels: Iterable[str]) -> list[str]:
    """Ten labels as they stand on the lane, the back row first."""
    rows = [[""] * 7 for _ in range(4)]
    for (row, across), label in zip(PLACES.values(), labels, strict=True):
        rows[row][across + 3] = label
    return ["".join(f"{label:>2}" for label in row) for row in reversed(rows)]


def _pile_text(top: int | None, size: int) -> str:
    if not size:
        return "empty"
    under = f"{size - 1} under it" if size > 1 else "the last"
    return f"{card_name(top):>2}, {under}"


def position_text(position: Position) -> str:
    cards = _triangle("." if card is None else card_name(card) for card in position.pins)
    numbers = _triangle(map(str, PINS))
    piles = [
        f"{n}: {_pile_text(*pile)}"
        for n, pile in enumerate(zip(position.tops, position.sizes, strict=True), 1)
    ]
    columns = zip([" Cards", *cards], ["Piles", *piles, ""], [" Pin numbers", *numbers], strict=True)
    lines = [f"{left:<20}{middle:<23}{right}".rstrip() for left, middle, right in columns]
    if any(position.sizes):
        lines.append(f"Gone:      {card_names(position.gone) or 'none'}")
        lines.append(f"Face down: {card_names(position.unseen) or 'none'}")
    return "\n".join(lines)


def _label(x: float, y: float, text: str, size: int, colour: str) -> str:
    return f'<text x="{x}" y="{y}" font-size="{size}" fill="{colour}" text-anchor="middle">{text}</text>'


def _card(x: int, y: int, card: int | None, marked: bool) -> Iterator[str]:
    box = f'<rect x="{x - _WIDTH // 2}" y="{y}" width="{_WIDTH}" height="{_HEIGHT}" rx="4"'
    if card is None:
        yield f'{box} fill="none" stroke="{_FAINT}" stroke-dasharray="3 3"/>'
    else:
        yield f'{box} fill="{_MARK if marked else "white"}" stroke="{_INK}" stroke-width="{1 + marked}"/>'
        yield _label(x, y + 26, card_name(card), 18, _INK)


def position_svg(position: Position, play: Play | None = None) -> str:
    """The rack beside the piles, with the cards of `play` marked."""
    parts = ['<rect width="420" height="216" fill="white"/>']
    for pin, (row, across) in PLACES.items():
        x, y = 100 + 22 * across, 158 - 50 * row
        parts += _card(x, y, position.pins[pin - 1], play is not None and pin in play.pins)
        parts.append(_label(x, y + 40, str(pin), 9, _FAINT))
    for pile, (top, size) in enumerate(zip(position.tops, position.sizes, strict=True), 1):
        x = 180 + 64 * pile
        parts.append(_label(x, 20, f"Pile {pile}", 11, _INK))
        parts += _card(x, 28, top, play is not None and pile == play.pile)
        parts.append(_label(x, 88, f"{size - 1} under" if size else "empty", 10, _FAINT))
    parts.append(_label(308, 132, f"Ball {position.ball}", 13, _INK))
    parts.append(_label(308, 156, f"Face down: {card_names(position.unseen) or 'none'}", 11, _INK))
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="420" height="216" viewBox="0 0 420 216" '
        f'font-family="DejaVu Sans, sans-serif" role="img">{"".join(parts)}</svg>'
    )


def check_piles(tops: Sequence[int | None], sizes: Sequence[int], rules: Rules) -> None:
    for pile, top, size, dealt in zip(PILES, tops, sizes, rules.piles, strict=True):
        if not 0 <= size <= dealt:
            raise IllegalMoveError(f"Pile {pile} is dealt {dealt} cards, so it cannot hold {size}.")
        if size and top is None:
            raise IllegalMoveError(f"Pile {pile} has no top card, so its size is 0, not {size}.")
        if not size and top is not None:
            raise IllegalMoveError(f"Pile {pile} shows the {card_name(top)}, which counts in its size.")


def check_reachable(position: Position) -> None:
    """Refuse a position that no deal and no legal play lead to."""
    _check_cards(position)
    if not (reason := _obstacle(position)):
        return
    balls = range(1, position.rules.balls + 1)
    fits = [str(ball) for ball in balls if not _obstacle(replace(position, ball=ball))]
    hint = f" It can arise in ball {' or '.join(fits)} ({named('ball')})." if fits else ""
    raise IllegalMoveError(f"This position cannot arise in ball {position.ball}: {reason}.{hint}")


def _check_cards(position: Position) -> None:
    if (len(position.pins), len(position.tops), len(position.sizes)) != (len(PINS), len(PILES), len(PILES)):
        raise IllegalMoveError("A position has ten places for pins and three piles.")
    check_piles(position.tops, position.sizes, position.rules)
    if len(position.unseen) != sum(size - 1 for size in position.sizes if size):
        raise IllegalMoveError("The unseen cards should be as many as lie under the tops.")
    rest_of_deck(card for card in (*position.pins, *position.tops, *position.unseen) if card is not None)
    if not position.standing:
        raise IllegalMoveError("No pin is standing, so the rack is over.")


def _obstacle(position: Position) -> str | None:
    """Why play cannot reach a position; None if it can.

    The pile sizes tell how many cards were played, and the gaps how many pins each can have felled.
    The cards gone must then make those sums.
    """
    ended = position.ball - 1
    fewest = most = 0
    for pile, size, dealt in zip(PILES, position.sizes, position.rules.piles, strict=True):
        if size > (limit := max(dealt - ended, 0)):
            return (
                f"each ended ball discards a card from pile {pile}, which leaves at most {limit}, not {size}"
            )
        fewest += limit - size
        most += limit - size if size else dealt
    fallen = tuple(pin for pin in PINS if pin not in position.standing)
    if len(fallen) < fewest or len(fallen) > 3 * most:
        played = fewest if len(fallen) < fewest else most
        return (
            f"the pile sizes mean {counted(played, 'card')} played, each for one to three pins, "
            f"but there {'is' if len(fallen) == 1 else 'are'} {counted(len(fallen), 'pin')} down"
        )
    shapes = [shape for shape in _shapes(fallen, position.rules) if fewest <= len(shape) <= most]
    if not shapes:
        down = f"{'pins' if fallen[1:] else 'pin'} {listed([str(pin) for pin in fallen])}"
        if most == 1:
            return f"one play must have felled {down}, but {position.rules.objection(fallen, PINS)}"
        plays = most if fewest == most else f"{fewest} to {most}"
        return f"the pile sizes mean {plays} cards played, and no such run of legal plays fells just {down}"
    if not _can_supply(position.gone, shapes):
        return (
            f"the cards gone ({card_names(position.gone)}) do not make the sums that felling those pins needs"
        )
    return None


@cache
def _shapes(fallen: tuple[int, ...], rules: Rules) -> frozenset[PlaySizes]:
    """The ways in which legal plays can fell just these pins."""
    if not fallen:
        return frozenset({()})
    shapes = set()
    for last in filter(set(fallen).issuperset, GROUPS):
        before = tuple(pin for pin in fallen if pin not in last)
        if rules.objection(last, set(PINS).difference(before)) is None:
            shapes |= {tuple(sorted((*shape, len(last)))) for shape in _shapes(before, rules)}
    return frozenset(shapes)


def _can_supply(gone: tuple[int, ...], shapes: list[PlaySizes]) -> bool:
    """Whether the cards hold, for one of the shapes, the pins of each play and a card that matches them."""

    @cache
    def supplies(cards: tuple[int, ...], shape: PlaySizes) -> bool:
        return not shape or any(supplies(rest, shape[1:]) for rest in _after_one_play(cards, shape[0]))

    return any(supplies(gone, shape) for shape in sorted(shapes, key=len))


def _after_one_play(cards: tuple[int, ...], pins: int) -> Iterator[tuple[int, ...]]:
    for felled in set(combinations(cards, pins)):
        rest = list(cards)
        for card in felled:
            rest.remove(card)
        if (spent := sum(felled) % 10 or 10) in rest:
            rest.remove(spent)
            yield tuple(rest)
