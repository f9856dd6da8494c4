"""Best-first expectimax with Star1 cut-offs: only a bound that can still matter is tightened.

A node is a place on a stack, with a state, a bound, and a gain: what the move to it earns or, under a
draw, how many cards lead to it. A node's children lie from `free` on while it is being refined.
"""

import numpy as np

from analytics.bowling.kernels.bits import lowest_bit, popcount
from analytics.bowling.kernels.bounds import estimate, one_pin_value
from analytics.bowling.kernels.geometry import GROUP_PINS
from analytics.bowling.kernels.layout import Workspace
from analytics.bowling.kernels.state import (
    DEAD,
    FACTORIAL,
    after_draw,
    ball_of,
    hidden_of,
    is_draw,
    piles_of,
    pool_of,
    spent,
    standing_of,
    state_of,
    unseen_of,
)
from analytics.bowling.kernels.table import UNKNOWN, at_most, exactly, is_exact, recall, remember, value_of
from analytics.bowling.kernels.ways import words_with_ways
from analytics.jit import helper, inline

_NO_LANES = -1


@inline
def push(work: Workspace, node: int, state: int, gain: int, bound: int) -> None:
    work.states[node], work.gains[node], work.bounds[node] = state, gain, bound
    work.sure_lanes[node] = _NO_LANES


@inline
def limit_of(work: Workspace, node: int) -> int:
    """The most that the move to a node can be worth."""
    return work.gains[node] + value_of(work.bounds[node])


@helper
def open_node(work: Workspace, node: int, state: int, gain: int) -> None:
    """Push a state with the best bound that is known, or quickly found."""
    push(work, node, state, gain, 0)
    work.stats[1] += 1
    pins, ball, pool = standing_of(state), ball_of(state), pool_of(state)
    if pins == 0 or ball == work.balls:
        bound = exactly(work.bonus[ball] * FACTORIAL[hidden_of(state)])
    elif pool == 0:
        bound = exactly(0)
    elif pins & (pins - 1) == 0:
        bound = exactly(one_pin_value(work, state))
    elif words_with_ways(work, pins, pool) == 0:
        work.stats[4] += 1
        bound = at_most(work.per_pin[ball] * (popcount(pins) - 1) * FACTORIAL[hidden_of(state)])
    else:
        bound = recall(work, state)
        if bound == UNKNOWN:
            bound = estimate(work, node, state)
            remember(work, state, bound)
    work.bounds[node] = bound


@inline
def _push_draws(work: Workspace, node: int, free: int) -> tuple[int, int]:
    """Push each card that may be turned and is not settled; return their end, and the sum of all bounds."""
    state = work.states[node]
    if work.sure_lanes[node] == _NO_LANES:
        estimate(work, node, state)
    unseen, lanes = unseen_of(state), hidden_of(state)
    end, lane, limit = free, 0, 0
    while lane < lanes:
        top, cards = DEAD, lanes - lane
        if unseen:
            top = lowest_bit(unseen)
            twin = (unseen & work.twins) >> top + 1 & 1
            top, cards = top + twin, 1 + twin
            unseen &= -2 << top
        child, value = after_draw(state, top), np.int64(work.lane_bounds[node, lane])
        if not work.sure_lanes[node] >> lane & 1:
            known = recall(work, child)
            value = min(value, value_of(known))
            push(work, end, child, cards, at_most(value))
            end += not is_exact(known)
        limit += cards * value
        lane += cards
    return end, limit


@inline
def _push_plays(work: Workspace, state: int, free: int) -> int:
    """Push the plays, not yet opened, and return their end."""
    pins, ball, unseen = standing_of(state), ball_of(state), unseen_of(state)
    per_pin = work.per_pin[ball] * FACTORIAL[hidden_of(state)]
    a, b, c = piles_of(state)
    end = free
    for _ in range(3):
        groups = work.legal[pins] & work.by_slot[c >> 3]
        while groups:
            felled = np.int64(GROUP_PINS[lowest_bit(groups)])
            groups &= groups - 1
            work.states[end] = state_of(work, pins ^ felled, ball, unseen, a, b, spent(c))
            work.gains[end] = per_pin * popcount(felled)
            end += 1
        a, b, c = c, a, b
    return end


@inline
def _after_ending(work: Workspace, state: int) -> int:
    a, b, c = piles_of(state)
    return state_of(work, standing_of(state), ball_of(state) + 1, unseen_of(state), spent(a), spent(b), spent(c))


@inline
def most_promising(work: Workspace, first: int, end: int) -> tuple[int, int]:
    """The first of some nodes with the highest limit, and that limit; −1 if there are none."""
    pick = highest = -1
    for node in range(first, end):
        if limit_of(work, node) > highest:
            pick, highest = node, limit_of(work, node)
    return pick, highest


@helper
def refine(work: Workspace, node: int, alpha: int, free: int) -> None:
    """Tighten a node's bound until it is exact, or no more than `alpha`."""
    state, bound = work.states[node], work.bounds[node]
    if is_exact(bound) or value_of(bound) <= alpha:
        return
    known = recall(work, state)
    if is_exact(known) or value_of(known) <= alpha:
        work.bounds[node] = known
        return
    ceiling = min(value_of(bound), value_of(known))

    if is_draw(state):
        work.stats[2] += 1
        end, limit = _push_draws(work, node, free)
        while end > free and limit > alpha:
            child = end = end - 1
            cards = work.gains[child]
            others = limit - cards * value_of(work.bounds[child])
            refine(work, child, (alpha - others) // cards, child + 1)
            limit = others + cards * value_of(work.bounds[child])
            end += not is_exact(work.bounds[child])
        bound = exactly(limit) if end == free else at_most(limit)
    else:
        work.stats[3] += 1
        # `best` is a value that can be had; `beaten` bounds the moves that fell to `alpha` or to `best`.
        best = beaten = 0
        end = _push_plays(work, state, free)
        ball, pins = ball_of(state), popcount(standing_of(state))
        ending = (work.per_pin[ball + 1] * pins + work.bonus[ball + 1]) * FACTORIAL[hidden_of(state)]
        opened = free
        while best < ceiling:
            need = max(alpha, best)
            if opened < end:
                child, opened = opened, opened + 1
                open_node(work, child, work.states[child], work.gains[child])
                if limit_of(work, child) < ceiling:
                    continue
            else:
                child, highest = most_promising(work, free, end)
                if max(highest, ending) <= need:
                    beaten = max(beaten, highest, ending)
                    break
                if ending > highest:
                    open_node(work, end, _after_ending(work, state), np.int64(0))
                    opened = end = end + 1
                    ending = 0
                    continue
            refine(work, child, need - work.gains[child], end)
            if is_exact(work.bounds[child]):
                best = max(best, limit_of(work, child))
            else:
                beaten = max(beaten, limit_of(work, child))
            work.gains[child] = -UNKNOWN
        bound = exactly(best) if best >= min(beaten, ceiling) else at_most(beaten)
    work.bounds[node] = bound
    remember(work, state, bound)
