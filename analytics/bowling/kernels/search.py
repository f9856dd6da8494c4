"""The exact search of a rack: expectimax that tightens upper bounds, best move first.

A decision node chooses a move, and a chance node (a *draw*) turns up a card. Draws are cut off as in Star1:
B. W. Ballard, "The *-minimax search procedure for trees containing chance nodes", Artificial Intelligence 21
(1983). In place of one upper bound for all outcomes, each card has its own.
"""

from typing import NamedTuple

import numpy as np

from analytics.bowling.kernels.bounds import (
    Plans,
    add_bitset,
    first_bitset_of,
    first_bound,
    index_of,
    last_pin_of,
    plan_at,
    take_counts,
    worth_of,
)
from analytics.bowling.kernels.layout import HALF_WORD, MOST_HIDDEN, NARROW, WORDS, Workspace
from analytics.bowling.kernels.moves import (
    PLANLESS,
    known_bound,
    limit_in,
    move_in,
    plans_after,
    rank_moves,
    transition_of,
    without_first,
)
from analytics.bowling.kernels.state import (
    DEAD_CARD,
    UNKNOWN,
    assumed_of,
    at_most,
    ball_of,
    exactly,
    greater_of,
    hidden_of,
    is_draw,
    is_exact,
    is_open,
    orders_of,
    pile_to_turn,
    probe,
    shape_of,
    standing_of,
    store,
    unseen_of,
    value_of,
)
from analytics.support.intrinsics import (
    as_int,
    highest_bit,
    lowest_bit,
    no_unroll,
    noinline,
    popcount,
    unsigned,
)
from analytics.support.jit import inline, routine

# Each card of a draw gets its child's first bound, and all of them in one pass over the plans.
#
# Cards are numbered as in the bitsets, and a card's bound is `work.card_limits[hidden, card]`. Equal cards
# give the same child, as do all dead ones. Search the last of each group, weighted by its size. They are
# taken from the last, so dead cards and twins come first: large groups soonest bring a cut-off.


class Draw(NamedTuple):
    """A chance node, with what it takes to find its children."""

    state: int
    key: int
    pile: int
    depth: int
    pairs: int


class Child(NamedTuple):
    state: int
    key: int
    cards: int  # those that give it, up to the card that was asked for


# Here and below, `& 3` and `& 7` change no value. They spare numba's test for a negative index.
@inline
def draw_of(work: Workspace, state: int, key: int) -> Draw:
    """The state's key matters only to its children's."""
    pile = pile_to_turn(state)
    return Draw(state, key, pile, as_int(work.depths[shape_of(state), pile]), work.pairs & 3)


@inline
def child_of(work: Workspace, draw: Draw, card: int) -> Child:
    unseen = unseen_of(draw.state)
    slot = work.card_slots[draw.pairs, unseen, 0, card & 7]
    cards = as_int(work.card_slots[draw.pairs, unseen, 1, card & 7])
    state, key = work.draw_changes[draw.pile, slot], work.draw_key_changes[draw.depth, slot]
    return Child(draw.state + state, draw.key + key, cards)


@inline
def _bound_together(work: Workspace, draw: Draw, plans: Plans, card_count: int) -> tuple[int, int]:
    """Bound all the cards of a draw in one pass over the plans.

    `card_count` is the greater of `NARROW` and the number face down. Extra cards count for nothing.

    A player who keeps to one safe plan needs to see nothing. So a card's first bound is exact if such a plan
    has the whole union, and is sure to clear the rack while pins are worth as much as now. As a number, its
    bitset is then the greatest. With six cards down that is too rare to be worth looking for.
    """
    ball, hidden, width = ball_of(draw.state), hidden_of(work, draw.state), WORDS[card_count - 1]
    any_child = draw.state + work.draw_changes[draw.pile, DEAD_CARD]
    plan, first, unsafe = plans.first, first_bitset_of(work, any_child), work.unsafe[standing_of(draw.state)]
    while plan < plans.end:
        groups, cards = plan_at(work, plan)
        index = unsigned(index_of(work, draw.state, cards))
        for card in range(card_count):
            bitset = first + work.index_after[draw.pile, index, card] * width
            if width == 1 and groups & unsafe == 0:
                work.greatest[card] = max(work.greatest[card], work.order_bitsets[unsigned(bitset)])
            add_bitset(work, card, bitset, width)
        plan += 1
        no_unroll()

    last_pin, orders = last_pin_of(work, draw.state), orders_of(work, any_child)
    ever, next_is_as_good = orders * (plans.first < plans.end), work.per_pin[ball] == work.per_pin[ball + 1]
    unsettled = limit = 0
    for card in range(card_count):
        one_plan_will_do = False
        if width == 1:
            always_in_time = (1 << orders) - 1 << HALF_WORD * next_is_as_good
            one_plan_will_do = work.greatest[card] == work.unions[card] | always_in_time
            work.greatest[card] = 0
        worth = worth_of(last_pin, take_counts(work, card, width), ever)
        bound = exactly(worth) if one_plan_will_do else at_most(worth)
        bound = probe(work, child_of(work, draw, card).key, bound) * (card_count > NARROW or card < hidden)
        work.card_limits[hidden, card] = value_of(bound)
        limit += value_of(bound)
        unsettled |= (not is_exact(bound)) << card
    return unsettled, limit


@inline
def _bound_apart(work: Workspace, draw: Draw, plans: Plans) -> tuple[int, int]:
    """For a draw from all seven cards. Its bounds are dear, and are asked for twice, so they are stored."""
    unsettled, limit, left = 0, 0, (1 << MOST_HIDDEN) - 1
    while left:
        card = highest_bit(left)
        child = child_of(work, draw, card)
        bound = probe(work, child.key, as_int(UNKNOWN))
        if bound == UNKNOWN:
            bound = at_most(first_bound(work, child.state, plans, WORDS[MOST_HIDDEN - 1]))
            store(work, child.key, bound)
        work.card_limits[MOST_HIDDEN, card] = value_of(bound)
        limit += popcount(child.cards) * value_of(bound)
        unsettled |= child.cards * (not is_exact(bound))
        left ^= child.cards
    return unsettled, limit


@routine
def _bound_many_cards(work: Workspace, draw: Draw, plans: Plans) -> tuple[int, int]:
    noinline()
    if hidden_of(work, draw.state) == 6:
        return _bound_together(work, draw, plans, as_int(6))
    return _bound_apart(work, draw, plans)


@inline
def _bound_cards(work: Workspace, draw: Draw, plans: Plans) -> tuple[int, int]:
    """Bound each card. Return the set of those whose bounds may not be exact, and the sum of all bounds."""
    hidden = hidden_of(work, draw.state)
    if hidden <= NARROW:
        return _bound_together(work, draw, plans, as_int(NARROW))
    if hidden == 5:
        return _bound_together(work, draw, plans, as_int(5))
    return _bound_many_cards(work, draw, plans)


# Dividing is slow, so a share is found by multiplying. It need only be no less than the true quotient.
_SHARE_BITS = 16
_SHARES = np.array([(1 << _SHARE_BITS) // max(cards, 1) + 1 for cards in range(MOST_HIDDEN + 1)])


@routine
def refine(work: Workspace, state: int, plans: Plans, alpha: int, key: int) -> int:
    """A bound on a state that is exact, or no more than `alpha`. It is stored under the state's key.

    Both kinds of node share this function, because numba supports self-recursion but not mutual recursion.
    """
    noinline()
    if is_draw(state):
        # Star1: `limit` sums the cards' bounds, and the loop stops once it falls to alpha. A first pass tries
        # to lower each bound by an equal share of the excess; a second, each in turn by all that is left.
        draw, hidden = draw_of(work, state, key), hidden_of(work, state)
        unsettled, limit = _bound_cards(work, draw, plans)
        sharing = unsettled
        while min(unsettled, limit - alpha) > 0:  # two tests, but one branch
            card = highest_bit(sharing or unsettled)
            child, before = child_of(work, draw, card), work.card_limits[hidden, card & 7]
            share = (limit - alpha - 1) * _SHARES[popcount(sharing | child.cards)] >> _SHARE_BITS
            bound = refine(work, child.state, plans, before - 1 - share, child.key)
            work.card_limits[hidden, card & 7] = value_of(bound)
            limit -= popcount(child.cards) * (before - value_of(bound))
            sharing &= ~child.cards
            unsettled &= ~(child.cards * is_exact(bound))
        return store(work, key, at_most(limit) if unsettled else exactly(limit))

    ranks, planless = rank_moves(work, state, plans)
    best = exactly(-assumed_of(work, state))  # bounds the moves that have been tried, and felling nothing
    alpha = max(alpha, value_of(best))
    tried = 0  # the tops that have felled the first group
    while limit_in(ranks.first) > alpha:
        move = move_in(ranks.first)
        group = lowest_bit(planless) if move == PLANLESS else move
        tops = state & work.group_tops[group] & ~tried
        step = transition_of(work, state, group, tops & -tops)
        bound, child_key = known_bound(work, step.state)
        if is_open(bound, alpha + step.loss):
            bound = refine(work, step.state, plans_after(work, plans, step), alpha + step.loss, child_key)
        best = greater_of(best, bound - 2 * step.loss)  # a bound holds twice its value
        alpha = max(alpha, value_of(best))
        if alpha >= limit_in(ranks.first):
            break
        if tops != step.top:
            tried |= step.top
        elif move == PLANLESS and planless & planless - 1:
            tried, planless = 0, planless & planless - 1
        else:
            tried, ranks = 0, without_first(work, state, ranks)
    return store(work, key, greater_of(best, at_most(limit_in(ranks.first))))


@routine
def bound_of(work: Workspace, state: int, plans: Plans, alpha: int) -> int:
    """What `refine` gives, but without search if enough is known.

    With `UNKNOWN` for `alpha`, it gives a quick bound and searches no move.
    """
    noinline()
    if ball_of(state) == work.balls:
        return exactly(as_int(0))
    bound, key = known_bound(work, state)
    return refine(work, state, plans, alpha, key) if bound == UNKNOWN or is_open(bound, alpha) else bound
