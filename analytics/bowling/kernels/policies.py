"""The compiled policies: optimal, fast, clairvoyant, greedy and random.

Each is a kernel `choose(work, view, plays) -> PolicyMove`, which is compiled and cached on its own, and which
other kernels call by its address. It picks among `work.moves[: plays + 1]`. In a game those are the legal
plays, at least one, in the order that breaks ties, and then `END_BALL`. It may use:

- `work.is_new_rack`, which is set for each rack. A policy that prepares something clears it;
- `work.reports_ties`: unless it is set, `PolicyMove.tied` need not be right;
- `work.reports_chances`: if it is set, `optimal` leaves its move's chances of clearing in `work.chances`;
- `work.rng`, the key of this decision's random stream;
- `work.strategy_rules`, from its `Policy`, so that several policies can share one kernel.

Only `clairvoyant` reads the piles in `work.cards`.
"""

from analytics.bowling.kernels.bounds import Plans, first_bound, last_play_value, list_plans
from analytics.bowling.kernels.chances import clear_chance_memo, clearances
from analytics.bowling.kernels.layout import (
    GROUP_COUNT,
    GROUP_PINS,
    MASKS,
    MOST_HIDDEN,
    ORDERINGS,
    WORDS,
    Workspace,
)
from analytics.bowling.kernels.moves import ENDING, Transition, plans_after, transition_of
from analytics.bowling.kernels.search import bound_of, child_of, draw_of
from analytics.bowling.kernels.state import (
    ANY,
    LIVE_CARDS,
    UNKNOWN,
    assumed_of,
    forget_bounds,
    hidden_of,
    is_draw,
    is_exact,
    orders_of,
    prepare,
    standing_of,
    state_of,
    top_bit,
    value_of,
)
from analytics.bowling.kernels.view import END_BALL, PILES, PolicyMove, View, felled_by, pile_bits, size_of
from analytics.sim.streams import below
from analytics.support.intrinsics import (
    as_int,
    highest_bit,
    keep_compact,
    lowest_bit,
    noinline,
    popcount,
    unsigned,
)
from analytics.support.jit import inline, kernel, routine

_TRIED = ANY - 1  # in `work.limits`
_STAMP_SHIFT = 20  # an entry of `work.clairvoyant_memo` is the rack's stamp, and under it a value


@inline
def _highest(work: Workspace, plays: int) -> tuple[int, bool]:
    """The first place in `work.limits` that no other beats, and whether another equals it."""
    best, tied = as_int(0), False
    for other in range(1, plays + 1):
        if work.limits[other] > work.limits[best]:
            best, tied = other, False
        elif work.limits[other] == work.limits[best]:
            tied = True
    return best, tied


@routine
def _after(work: Workspace, state: int, plans: Plans, move: int) -> tuple[Transition, Plans]:
    """What a player's move does, and the plans that it keeps."""
    keep_compact()
    if move == END_BALL:
        group, top = as_int(ENDING), as_int(0)
    else:
        group, top = move % GROUP_COUNT, top_bit(state, move // GROUP_COUNT)
    step = transition_of(work, state, group, top)
    return step, plans_after(work, plans, step)


@inline
def _in_full(work: Workspace, state: int, value: int) -> int:
    """One of the search's values, as `PolicyMove` has it."""
    return (assumed_of(work, state) + value) * (ORDERINGS // orders_of(work, state))


@inline
def _move_bound(work: Workspace, state: int, plans: Plans, place: int, alpha: int) -> int:
    """A bound on what `work.moves[place]` and best play earn, which is exact or no more than `alpha`."""
    step, kept = _after(work, state, plans, as_int(work.moves[place]))
    # A bound holds twice its value.
    return bound_of(work, step.state, kept, alpha + step.loss) - 2 * step.loss


@routine
def _best_move(work: Workspace, view: View, plays: int) -> PolicyMove:
    """The first of the best moves. They are tried in the order of their first bounds."""
    keep_compact()
    if work.is_new_rack:
        work.is_new_rack = False
        prepare(work, view)
        forget_bounds(work)
        if work.reports_chances:
            clear_chance_memo(work)
    state = state_of(work, view)
    plans = list_plans(work, state)
    for place in range(plays + 1):
        work.limits[place] = value_of(_move_bound(work, state, plans, place, as_int(UNKNOWN)))
    best, choice, tied = as_int(ANY), plays, False
    while True:
        place, _ = _highest(work, plays)
        if work.limits[place] < best:
            break
        # An equal value matters if this move comes first in the order of ties, or no tie is yet known.
        equal_will_do = place < choice or (work.reports_ties != 0 and not tied)
        bound = _move_bound(work, state, plans, place, best - equal_will_do)
        if is_exact(bound) and value_of(bound) > best:
            best, choice, tied = value_of(bound), place, False
        elif is_exact(bound) and value_of(bound) == best:
            choice, tied = min(place, choice), True
        work.limits[place] = _TRIED

    move = as_int(work.moves[choice])
    if work.reports_chances:
        step, kept = _after(work, state, plans, move)
        work.chances = clearances(work, step.state, kept) * (ORDERINGS // orders_of(work, state))
    return PolicyMove(move, tied, _in_full(work, state, best))


@kernel
def choose_optimal(work: Workspace, view: View, plays: int) -> PolicyMove:
    """The best move, by exact expectimax.

    It calls just one function, because each that a kernel calls brings its own copy of the search.
    """
    return _best_move(work, view, plays)


@routine
def _first_bound_of(work: Workspace, state: int, plans: Plans) -> int:
    noinline()
    if popcount(standing_of(state)) <= 1 or state & LIVE_CARDS == 0:
        return last_play_value(work, state)
    if hidden_of(work, state) < MOST_HIDDEN or not is_draw(state):
        return first_bound(work, state, plans, WORDS[hidden_of(work, state)])
    draw, total, left = draw_of(work, state, as_int(0)), 0, (1 << MOST_HIDDEN) - 1
    while left:
        child = child_of(work, draw, highest_bit(left))
        total += popcount(child.cards) * first_bound(work, child.state, plans, WORDS[MOST_HIDDEN - 1])
        left ^= child.cards
    return total


@kernel
def choose_fast(work: Workspace, view: View, plays: int) -> PolicyMove:
    """The move with the highest first bound, which it gives as the value."""
    keep_compact()
    if work.is_new_rack:
        work.is_new_rack = False
        prepare(work, view)
    state = state_of(work, view)
    plans = list_plans(work, state)
    for move in range(plays + 1):
        step, kept = _after(work, state, plans, as_int(work.moves[move]))
        work.limits[move] = _in_full(work, state, _first_bound_of(work, step.state, kept) - step.loss)
    best, tied = _highest(work, plays)
    return PolicyMove(as_int(work.moves[best]), tied, work.limits[best])


@inline
def _after_spending(piles: int, pile: int) -> int:
    """The piles after one loses its top. Only the sizes change: `work.cards` gives the tops."""
    return piles - pile_bits(pile, as_int(1), as_int(0)) if size_of(piles, pile) else piles


@inline
def _after_ending(piles: int) -> int:
    return _after_spending(_after_spending(_after_spending(piles, as_int(0)), as_int(1)), as_int(2))


@inline
def _ceiling(work: Workspace, standing: int, ball: int) -> int:
    return work.per_pin[ball] * popcount(standing) + work.bonus[ball]


@routine
def _value(work: Workspace, standing: int, ball: int, piles: int) -> int:
    """What a player who sees every card still earns, by memoised depth-first search."""
    if standing == 0 or ball == work.balls:
        return work.bonus[ball]
    row = ball
    for pile in range(PILES):
        row = row * (work.pile_starts[pile + 1] - work.pile_starts[pile] + 1) + size_of(piles, pile)
    place = unsigned(row * MASKS + standing)
    entry = work.clairvoyant_memo[place]
    if entry >> _STAMP_SHIFT == work.stamp:
        return entry & (1 << _STAMP_SHIFT) - 1
    best, ceiling = 0, _ceiling(work, standing, ball)
    for pile in range(PILES):
        size = size_of(piles, pile)
        top = work.cards[unsigned(work.pile_starts[pile + 1] - size)]
        groups = work.legal[unsigned(standing)] & work.by_digit[top] if size else 0
        while groups and best < ceiling:
            pins = as_int(GROUP_PINS[lowest_bit(groups)])
            groups &= groups - 1
            rest = _value(work, standing ^ pins, ball, _after_spending(piles, pile))
            best = max(best, work.per_pin[ball] * popcount(pins) + rest)
    if best < _ceiling(work, standing, ball + 1):
        best = max(best, _value(work, standing, ball + 1, _after_ending(piles)))
    work.clairvoyant_memo[place] = work.stamp << _STAMP_SHIFT | best
    return best


@kernel
def choose_clairvoyant(work: Workspace, view: View, plays: int) -> PolicyMove:
    if work.is_new_rack:
        work.is_new_rack = False
        work.stamp += 1
    for i in range(plays + 1):
        move = as_int(work.moves[i])
        pins, ends = felled_by(move), move == END_BALL
        piles = _after_ending(view.piles) if ends else _after_spending(view.piles, move // GROUP_COUNT)
        rest = _value(work, view.standing ^ pins, view.ball + ends, piles)
        work.limits[i] = (work.per_pin[view.ball] * popcount(pins) + rest) * ORDERINGS
    best, tied = _highest(work, plays)
    return PolicyMove(as_int(work.moves[best]), tied, work.limits[best])


@kernel
def choose_greedy(work: Workspace, view: View, plays: int) -> PolicyMove:
    first, second = as_int(work.moves[0]), as_int(work.moves[1])
    return PolicyMove(first, popcount(felled_by(first)) == popcount(felled_by(second)), 0)


@kernel
def choose_random(work: Workspace, view: View, plays: int) -> PolicyMove:
    return PolicyMove(as_int(work.moves[below(work.rng, 0, plays)]), plays > 1, 0)
