"""What a player sees, and the moves open to them. Policies get a `View`, which holds no hidden order.

A card is its units digit, so a 10 is 0. Piles and balls count from 0. A move is
`pile * GROUP_COUNT + group`, or `END_BALL`.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from analytics.bowling.kernels.layout import (
    GROUP_COUNT,
    GROUP_MEMBERS,
    GROUP_PINS,
    GROUPS_OF_SIZE,
    WEIGHTED_BALLS,
    Workspace,
)
from analytics.support.intrinsics import as_int, lowest_bit
from analytics.support.jit import inline, routine

PILES = 3
DIGITS = 10
END_BALL = PILES * GROUP_COUNT
_PILE_BITS, _SIZE = 8, 4


class View(NamedTuple):
    standing: int
    ball: int
    piles: int  # a byte for each: see `pile_bits`
    unseen: int  # two bits for each digit: how many such cards lie face down


class PolicyMove(NamedTuple):
    move: int
    tied: bool  # another move was as good, by the policy's own measure
    value: int  # times `ORDERINGS`: what an exact policy still earns, or `fast`'s bound; others give 0


CompiledPolicy = Callable[[Workspace, View, int], PolicyMove]  # see policies.py


@inline
def pile_bits(pile: int, size: int, top: int) -> int:
    """A pile's part of `View.piles`. Its size includes its top card."""
    return (size << _SIZE | top) << _PILE_BITS * pile


@inline
def size_of(piles: int, pile: int) -> int:
    return piles >> _PILE_BITS * pile + _SIZE & 15


@inline
def top_of(piles: int, pile: int) -> int:
    return piles >> _PILE_BITS * pile & 15


@inline
def one_card(digit: int) -> int:
    """A card's part of `View.unseen`."""
    return 1 << 2 * digit


@inline
def copies(cards: int, digit: int) -> int:
    return cards >> 2 * digit & 3


@inline
def felled_by(move: int) -> int:
    return 0 if move == END_BALL else as_int(GROUP_PINS[move & GROUP_COUNT - 1])


@inline
def before_turning(view: View, move: int) -> tuple[View, int]:
    """The pins and the ball after a move, and the set of piles whose tops it spends."""
    ends = move == END_BALL
    after = View(view.standing ^ felled_by(move), view.ball + ends, view.piles, view.unseen)
    return after, (1 << PILES) - 1 if ends else 1 << move // GROUP_COUNT


@inline
def turned(view: View, pile: int, digit: int) -> View:
    """After a pile's top card goes and `digit` is turned up under it, if there is a card there."""
    size = size_of(view.piles, pile)
    others = view.piles - pile_bits(pile, size, top_of(view.piles, pile))
    if size <= 1:
        return View(view.standing, view.ball, others, view.unseen)
    piles = others | pile_bits(pile, size - 1, digit)
    return View(view.standing, view.ball, piles, view.unseen - one_card(digit))


@routine
def begin_rack(work: Workspace, weights: Any) -> None:
    """Load the weights and the pins in `work.cards`, and index the groups by the card that fells them."""
    work.is_new_rack = True
    work.balls = weights.balls
    for ball in range(WEIGHTED_BALLS):
        work.per_pin[ball] = weights.per_pin[ball]
        work.bonus[ball] = weights.bonus[ball]
    for pin in range(10):
        work.pin_digits[pin] = work.cards[pin]
        work.by_digit[pin] = 0
    for group in range(GROUP_COUNT):
        a, b, c = GROUP_MEMBERS[group, 0], GROUP_MEMBERS[group, 1], GROUP_MEMBERS[group, 2]
        digit = np.uint8(work.pin_digits[a] + work.pin_digits[b] + work.pin_digits[c]) % np.uint8(DIGITS)
        work.group_digit[group] = digit
        work.by_digit[digit] |= 1 << group


@routine
def list_plays(work: Workspace, view: View) -> int:
    """Put the plays in `work.moves`, in the order that breaks ties, and `END_BALL` after them; count them."""
    count, legal = 0, work.legal[view.standing]
    for pins in range(3, 0, -1):
        for pile in range(PILES):
            groups = legal & work.by_digit[top_of(view.piles, pile)] & GROUPS_OF_SIZE[pins]
            while groups and size_of(view.piles, pile):
                work.moves[count] = pile * GROUP_COUNT + lowest_bit(groups)
                groups &= groups - 1
                count += 1
    work.moves[count] = END_BALL
    return count
