"""A quick heuristic: keep as many ways to clear the rack as possible.

A way is a division of the standing pins into groups. It counts as the product of its groups' weights,
and a group weighs more the sooner a card for it is likely to be at hand. One pass counts the ways for
all four lanes at once: after spending each of the three piles, and after ending the ball.
The sums are float32 in a fixed order, so every machine plays alike.
"""

import numpy as np

from analytics.bowling.kernels.bits import lowest_bit, popcount
from analytics.bowling.kernels.geometry import GROUP_PINS, MASKS, STANDING
from analytics.bowling.kernels.layout import Workspace
from analytics.bowling.kernels.view import END_BALL, GROUP_COUNT, PILES, View, copies, felled_by, size_of, top_of
from analytics.jit import helper, inline

_LANES = PILES + 1

# The weights were tuned by coordinate search for the mean score under `henle`.
_FACE_UP = 1.0
_FACE_DOWN = 0.17
_DEPTH = 0.0
_AFTER_END = 0.17
_END_COST = 0.01
_LAST = 1.0

# For each mask, the groups in it that hold its lowest pin. Every way uses exactly one of them.
_masks = np.arange(MASKS)
_LOWEST = STANDING & ~STANDING[_masks & (_masks - 1)]


@inline
def _weigh_cards(work: Workspace, view: View) -> None:
    for digit in range(10):
        hidden = copies(view.unseen, digit)
        for pile in range(PILES):
            work.weights[digit, pile] = hidden * (work.tune[1] if size_of(view.piles, pile) > 1 else work.tune[5])
        work.weights[digit, PILES] = hidden * work.tune[3]
    for pile in range(PILES):
        size = size_of(view.piles, pile)
        for lane in range(PILES):
            if size and lane != pile:
                work.weights[top_of(view.piles, pile), lane] += work.tune[0] + work.tune[2] * size


@inline
def _count_ways(work: Workspace, standing: int) -> None:
    """Fill `work.ways` for every subset of the standing pins, smaller ones first."""
    for lane in range(_LANES):
        work.ways[0, lane] = 1
    mask = standing & -standing
    while mask:
        a = b = c = d = np.float32(0)
        groups = _LOWEST[mask & 1023]
        while groups:
            group = lowest_bit(groups)
            groups &= groups - 1
            rest, digit = (mask ^ GROUP_PINS[group]) & 1023, work.group_digit[group]
            a += work.weights[digit, 0] * work.ways[rest, 0]
            b += work.weights[digit, 1] * work.ways[rest, 1]
            c += work.weights[digit, 2] * work.ways[rest, 2]
            d += work.weights[digit, 3] * work.ways[rest, 3]
        work.ways[mask, 0], work.ways[mask, 1], work.ways[mask, 2], work.ways[mask, 3] = a, b, c, d
        mask = (mask - standing) & standing


@helper
def choose(work: Workspace, view: View, plays: int) -> tuple[int, bool]:
    """The move that leaves the most ways; among equals, the first in the order of ties."""
    _weigh_cards(work, view)
    _count_ways(work, view.standing)
    later = work.tune[4] if view.ball + 1 < work.balls else np.float32(0)
    best, choice, tied = np.float32(-1), END_BALL, False
    for i in range(plays + 1):
        move = np.int64(work.moves[i])
        left = view.standing ^ felled_by(move)
        if left == 0:
            return move, False
        ways = later * work.ways[left, PILES]
        if move != END_BALL:
            ways = ways * work.tune[6] + work.ways[left, move // GROUP_COUNT] * (1 + work.tune[7] * size_of(view.piles, move // GROUP_COUNT))
        if ways >= best:
            choice, tied, best = choice if ways == best else move, ways == best, ways
    return choice, tied
