"""The plans that clear a rack, and the upper bounds that they give on a state's value without search.

The bounds come from a perfect-information relaxation: nobody does better than a player who sees every card.
docs/solver.md says why each is sound.
"""

from typing import NamedTuple

from analytics.bowling.kernels.layout import FULL, GROUP_PINS, HALF_WORD, LOWEST, MASKS, OPENINGS, Workspace
from analytics.bowling.kernels.state import (
    DOWNS,
    FIELD,
    LIVE_CARDS,
    PINS,
    SLOTS,
    UNSEEN,
    as_cards,
    assumed_of,
    ball_of,
    orders_of,
    piles_among,
    shape_of,
    standing_of,
    unseen_of,
)
from analytics.bowling.kernels.view import DIGITS, PILES
from analytics.support.intrinsics import (
    HAS_FAST_PEXT,
    VECTOR_WORDS,
    as_int,
    down,
    extract_bits,
    lowest_bit,
    no_unroll,
    noinline,
    or_vector,
    popcount,
    unsigned,
)
from analytics.support.jit import inline, routine

# A *plan* divides the standing pins into groups, and names a set of cards that fell them, one to a group,
# whatever the rules say of their order. A state's plans are among its parent's, so they are listed once for
# a decision and filtered on the way down. A plan keeps the groups and cards that have been played.
#
# Its cards are in every place where a state may hold them. It also holds `DOWNS`, which keep a pile open
# while its top is yet to be turned.


class Plans(NamedTuple):
    """A run of `work.plan_groups` and `work.plan_cards`."""

    first: int
    end: int


@inline
def plan_at(work: Workspace, plan: int) -> tuple[int, int]:
    """A plan's groups and cards."""
    return work.plan_groups[unsigned(plan)], work.plan_cards[unsigned(plan)]


@inline
def put_plan(work: Workspace, plan: int, groups: int, cards: int) -> None:
    work.plan_groups[unsigned(plan)] = groups
    work.plan_cards[unsigned(plan)] = cards


@inline
def _listed(work: Workspace, pins: int) -> Plans:
    """The plans of a set of pins. Their `end` is 0 until they are listed."""
    return Plans(as_int(work.listed[pins & FULL, 0]), as_int(work.listed[pins & FULL, 1]))


@routine
def _divide(work: Workspace, pins: int, pool: int, usable: int) -> None:
    """List the plans of some pins: a group with the lowest pin, its first free slot, a plan of the rest."""
    groups, promising = LOWEST[pins & FULL] & usable, 0
    while groups:
        group = lowest_bit(groups)
        groups &= groups - 1
        rest = pins ^ GROUP_PINS[group]
        if _listed(work, rest).end == 0:
            _divide(work, rest, pool, usable)
        promising |= as_int(_listed(work, rest).first < _listed(work, rest).end) << group

    end = work.listed[pins & FULL, 0] = work.plans_used
    while promising:
        group = lowest_bit(promising)
        promising &= promising - 1
        plans, slots = _listed(work, pins ^ GROUP_PINS[group]), work.group_tops[group] & pool
        for plan in range(plans.first, plans.end):
            its_groups, its_cards = plan_at(work, plan)
            free = slots & ~its_cards
            put_plan(work, end, its_groups | 1 << group, its_cards | as_cards(free & -free))
            end += free != 0
            no_unroll()
    work.listed[pins & FULL, 1] = work.plans_used = end


@inline
def _copy_for_twin(work: Workspace, first: int, twins: int) -> None:
    """Each plan from `first` on that holds just one of two equal cards is listed again with the other."""
    end = work.plans_used
    for plan in range(first, end):
        groups, cards = plan_at(work, plan)
        put_plan(work, end, groups, cards ^ twins)
        end += (cards & twins != 0) & (cards & twins != twins)
        no_unroll()
    work.plans_used = end


@routine
def list_plans(work: Workspace, state: int) -> Plans:
    """A state's plans. Those that were listed before are lost."""
    noinline()
    for mask in range(MASKS):
        work.listed[mask, 0] = work.listed[mask, 1] = 0
    put_plan(work, as_int(0), as_int(0), as_int(DOWNS))
    work.listed[0, 1] = work.plans_used = 1
    pool = (state | state >> FIELD | state >> 2 * FIELD) & SLOTS | unseen_of(state)
    usable = as_int(0)
    for digit in range(DIGITS):
        usable |= work.by_digit[digit] * (work.digit_slots[digit] & pool != 0)
    _divide(work, standing_of(state), pool, usable)
    first = _listed(work, standing_of(state)).first
    for digit in range(DIGITS):
        slots = work.digit_slots[digit] & pool
        if popcount(slots) == 2:
            _copy_for_twin(work, first, as_cards(slots))
    return Plans(first, work.plans_used)


# Unions of plans' bitsets: the orders of the face-down cards in which some plan clears the rack in time.
#
# `work.unions` has a row for each move or card, all empty between uses. A bitset's `width` is its number of
# words. Callers pass it as a constant, and the compiler makes a version of these loops for each.


@inline
def index_of(work: Workspace, state: int, cards: int) -> int:
    """The index of a plan's bitset, among those of the state's shape."""
    if HAS_FAST_PEXT:
        return extract_bits(cards, state)
    wanted = as_int(work.renumbered[unseen_of(state), down(cards, UNSEEN)])
    return wanted << PILES | piles_among(cards & state)


@inline
def first_bitset_of(work: Workspace, state: int) -> int:
    return as_int(work.first_bitset[shape_of(state)])


@inline
def add_bitset(work: Workspace, row: int, bitset: int, width: int) -> None:
    if width == 1:
        work.unions[unsigned(row)] |= work.order_bitsets[unsigned(bitset)]
    else:
        for word in range(0, width, VECTOR_WORDS):
            or_vector(work.unions, row * width + word, work.order_bitsets, bitset + word)


@inline
def clear(work: Workspace, row: int, width: int) -> None:
    for word in range(width):
        work.unions[unsigned(row * width + word)] = 0


@inline
def take_counts(work: Workspace, row: int, width: int) -> tuple[int, int]:
    """In how many orders a row clears the rack with this ball, and by the next. It is left empty."""
    now = by_next = 0
    if width == 1:
        orders = work.unions[unsigned(row)]
        now, by_next = popcount(orders & (1 << HALF_WORD) - 1), popcount(down(orders, HALF_WORD))
    for word in range(row * width, row * width + width // 2):
        now += popcount(work.unions[unsigned(word)])
        by_next += popcount(work.unions[unsigned(word + width // 2)])
    clear(work, row, width)
    return now, by_next


@inline
def union_counts(work: Workspace, state: int, plans: Plans, width: int) -> tuple[int, int]:
    """The counts of the union of all the plans' bitsets."""
    row, plan, first = as_int(0), plans.first, first_bitset_of(work, state)
    while plan < plans.end:
        add_bitset(work, row, first + index_of(work, state, plan_at(work, plan)[1]) * width, width)
        plan += 1
        no_unroll()
    return take_counts(work, row, width)


# Bounds that need no search.
#
# Nobody clears the rack more often than a player who sees every card, and that player clears it in just those
# orders that suit some plan. So the union of the plans' bitsets bounds the chance of clearing with this ball
# and by the next, and all pins but the last are counted as falling now. That is the *first bound*.


class LastPin(NamedTuple):
    """What the last pin adds by falling with this ball, by the next, and at all."""

    now: int
    by_next: int
    ever: int


@inline
def last_pin_of(work: Workspace, state: int) -> LastPin:
    ball = ball_of(state)
    return LastPin(work.earliness_bonus[ball], work.earliness_bonus[ball + 1], work.last_pin[ball + 2])


@inline
def worth_of(last_pin: LastPin, counts: tuple[int, int], ever: int) -> int:
    """The first bound, from a union's counts and the number of orders in which the rack may be cleared."""
    return counts[0] * last_pin.now + counts[1] * last_pin.by_next + ever * last_pin.ever


@inline
def first_bound(work: Workspace, state: int, plans: Plans, width: int) -> int:
    ever = orders_of(work, state) * (plans.first < plans.end)
    return worth_of(last_pin_of(work, state), union_counts(work, state, plans, width), ever)


@inline
def last_play_value(work: Workspace, state: int) -> int:
    """The value of a state with at most one live card, which is always so with one pin left.

    There is nothing to choose: end balls until the card shows, and fell the most that it can.
    """
    pins, ball = standing_of(state), ball_of(state)
    group = lowest_bit(work.legal[pins] & work.by_card[lowest_bit(state & LIVE_CARDS)])
    felled = -work.move_changes[group] >> PINS & FULL
    row = max(piles_among(state & DOWNS), OPENINGS * (unseen_of(state) == 0))
    value = -assumed_of(work, state)
    for ended in range(3):
        earned = work.per_pin[ball + ended] * popcount(felled) + work.bonus[ball + ended] * (felled == pins)
        value += work.shown[shape_of(state), row, ended] * earned
    return value
