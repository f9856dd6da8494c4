"""Exact expectimax over the hidden cards."""

import numpy as np

from analytics.bowling.kernels.bits import lowest_bit, popcount
from analytics.bowling.kernels.geometry import GROUP_PINS, STANDING
from analytics.bowling.kernels.layout import TABLE_BITS, Workspace
from analytics.bowling.kernels.state import ORDERINGS
from analytics.bowling.kernels.view import END_BALL, View, copies, felled_by, size_of, top_of
from analytics.jit import helper, inline

_DEAD, _DOWN = 10, 11


@inline
def _advanced(pile: int) -> int:
    return ((pile - 16) & ~15) | _DOWN if pile >> 4 else _DEAD


@inline
def _advance(piles: int, i: int) -> int:
    return piles & ~(255 << 8 * i) | _advanced(piles >> 8 * i & 255) << 8 * i


@helper
def _value(work: Workspace, standing: int, ball: int, piles: int, unseen: int, count: int) -> int:
    if standing == 0 or ball == work.balls:
        return work.bonus[ball] * ORDERINGS
    live = 0
    for digit in range(10):
        if STANDING[standing] & work.by_digit[digit]:
            live |= 3 << 2 * digit
    unseen &= live
    a, b, c = piles & 255, piles >> 8 & 255, piles >> 16
    a = a if a & 15 >= _DEAD or live >> 2 * (a & 15) & 1 else a & ~15 | _DEAD
    b = b if b & 15 >= _DEAD or live >> 2 * (b & 15) & 1 else b & ~15 | _DEAD
    c = c if c & 15 >= _DEAD or live >> 2 * (c & 15) & 1 else c & ~15 | _DEAD
    low, high = min(a, b, c), max(a, b, c)
    piles = high | (a + b + c - low - high) << 8 | low << 16
    key = standing | ball << 10 | piles << 12 | unseen << 36 | count << 56
    at = (key * 0x1E3779B97F4A7C15) >> (64 - TABLE_BITS) & (1 << TABLE_BITS) - 1
    if work.table[at, 0] == key and work.table[at, 1] >> 32 == work.stamp:
        return work.table[at, 1] & 0xFFFFFFFF
    best, down = 0, -1
    for i in range(3):
        if piles >> 8 * i & 15 == _DOWN:
            down = i
    if down >= 0:
        dead, rest = count, piles & ~(15 << 8 * down)
        for digit in range(10):
            n = copies(unseen, digit)
            if n:
                dead -= n
                shown = rest | digit << 8 * down
                best += n * _value(work, standing, ball, shown, unseen - (1 << 2 * digit), count - 1)
        if dead:
            best += dead * _value(work, standing, ball, rest | _DEAD << 8 * down, unseen, count - 1)
        best //= count
    else:
        most = (work.per_pin[ball] * popcount(standing) + work.bonus[ball]) * ORDERINGS
        for i in range(3):
            groups = work.legal[standing] & work.by_digit[piles >> 8 * i & 15]
            while groups and best < most:
                pins = np.int64(GROUP_PINS[lowest_bit(groups)])
                groups &= groups - 1
                rest = _value(work, standing ^ pins, ball, _advance(piles, i), unseen, count)
                best = max(best, work.per_pin[ball] * popcount(pins) * ORDERINGS + rest)
        if best < (work.per_pin[ball + 1] * popcount(standing) + work.bonus[ball + 1]) * ORDERINGS:
            ended = _advance(_advance(_advance(piles, 0), 1), 2)
            best = max(best, _value(work, standing, ball + 1, ended, unseen, count))
    work.table[at, 0], work.table[at, 1] = key, work.stamp << 32 | best
    return best


@inline
def begin(work: Workspace, view: View) -> None:
    work.stamp += 1


@helper
def move_value(work: Workspace, view: View, move: int) -> int:
    piles = count = 0
    for i in range(3):
        size = size_of(view.piles, i)
        pile = (size - 1) << 4 | top_of(view.piles, i) if size else _DEAD
        piles |= (_advanced(pile) if move == END_BALL or move >> 6 == i else pile) << 8 * i
        count += max(size - 1, 0)
    pins = felled_by(move)
    rest = _value(work, view.standing ^ pins, view.ball + (move == END_BALL), piles, view.unseen, count)
    return work.per_pin[view.ball] * popcount(pins) * ORDERINGS + rest


@helper
def choose(work: Workspace, view: View, plays: int, first: bool) -> tuple[int, bool]:
    best, choice, tied = -1, END_BALL, False
    for i in range(plays + 1):
        move = np.int64(work.moves[i])
        worth = move_value(work, view, move)
        if worth >= best:
            choice, tied, best = choice if worth == best else move, worth == best, worth
    return choice, tied
