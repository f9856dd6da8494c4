"""The chances that best play clears the rack with each ball, found by following it through every draw.

They share one word, `CHANCE_BITS` for each ball, and like values are times the number of orders. They depend
on how ties are broken, so the search, which takes moves in any order, cannot count them on its way.
"""

from analytics.bowling.kernels.bounds import Plans, last_pin_of, union_counts, worth_of
from analytics.bowling.kernels.layout import (
    CHANCE_BITS,
    CHANCE_MEMO_BITS,
    GROUPS_OF_SIZE,
    NARROW,
    WORDS,
    Workspace,
)
from analytics.bowling.kernels.moves import ENDING, Transition, plans_after, transition_of
from analytics.bowling.kernels.search import bound_of, child_of, draw_of
from analytics.bowling.kernels.state import (
    ANY,
    ball_of,
    hidden_of,
    is_draw,
    orders_of,
    standing_of,
    top_bit,
    value_of,
    wrapping_product,
)
from analytics.bowling.kernels.view import PILES
from analytics.support.intrinsics import as_int, down, highest_bit, keep_compact, lowest_bit, popcount
from analytics.support.jit import inline, routine

_STATES, _CHANCES = range(2)  # the rows of `work.chance_memo`
_MIX = 0x1E3779B97F4A7C15
_NOT_SETTLED = -1


@inline
def clear_chance_memo(work: Workspace) -> None:
    for place in range(1 << CHANCE_MEMO_BITS):
        work.chance_memo[_STATES, place] = 0


@inline
def _settled_by_value(work: Workspace, state: int, plans: Plans, value: int) -> int:
    """The chances, if they follow from the state's value.

    If that is its first bound, best play clears the rack as often as the union allows, by each ball with
    which clearing is worth more than with the next.
    """
    ball, orders, last_pin = ball_of(state), orders_of(work, state), last_pin_of(work, state)
    now, by_next = union_counts(work, state, plans, WORDS[NARROW])
    balls_left = work.balls - ball
    later_balls_differ = (last_pin.by_next > 0) + (last_pin.ever > 0) == balls_left - 1
    is_settled = last_pin.now > 0 and (now == orders or later_balls_differ)
    if not is_settled or value != worth_of(last_pin, (now, by_next), orders):
        return _NOT_SETTLED
    chances = now | by_next - now << CHANCE_BITS | orders - by_next << 2 * CHANCE_BITS
    return (chances & (1 << CHANCE_BITS * balls_left) - 1) << CHANCE_BITS * ball


@inline
def _first_best(work: Workspace, state: int, plans: Plans, value: int) -> Transition:
    """The first move, in the order that breaks ties, that earns the state's value."""
    for pins in range(3, 0, -1):
        for pile in range(PILES):
            top = top_bit(state, pile)
            groups = work.legal[standing_of(state)] & work.by_card[lowest_bit(top)] & GROUPS_OF_SIZE[pins]
            while groups:
                step = transition_of(work, state, lowest_bit(groups), top)
                groups &= groups - 1
                kept = plans_after(work, plans, step)
                may_earn_it = kept.first < kept.end or value <= 0
                if may_earn_it and value_of(bound_of(work, step.state, kept, value - 1)) == value:
                    return step
    return transition_of(work, state, as_int(ENDING), as_int(0))


@routine
def clearances(work: Workspace, state: int, plans: Plans) -> int:
    keep_compact()
    if plans.first == plans.end or ball_of(state) == work.balls:
        return 0
    if standing_of(state) == 0:
        return orders_of(work, state) << CHANCE_BITS * ball_of(state)
    place = down(wrapping_product(state, as_int(_MIX)), 64 - CHANCE_MEMO_BITS)
    if work.chance_memo[_STATES, place] == state:
        return work.chance_memo[_CHANCES, place]

    hidden = hidden_of(work, state)
    value = value_of(bound_of(work, state, plans, as_int(ANY)))
    chances = _settled_by_value(work, state, plans, value) if hidden <= NARROW else _NOT_SETTLED
    if chances != _NOT_SETTLED:
        return chances
    if is_draw(state):
        draw, chances, left = draw_of(work, state, as_int(0)), 0, (1 << hidden) - 1
        while left:
            child = child_of(work, draw, highest_bit(left))
            chances += popcount(child.cards) * clearances(work, child.state, plans)
            left ^= child.cards
    else:
        step = _first_best(work, state, plans, value)
        chances = clearances(work, step.state, plans_after(work, plans, step))
    work.chance_memo[_STATES, place] = state
    work.chance_memo[_CHANCES, place] = chances
    return chances
