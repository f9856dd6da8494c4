"""The moves of a decision node: the states that they lead to, and their first bounds.

Here a move is a group and the bit of the top that fells it, or else `ENDING` and no top.
"""

from typing import NamedTuple

from analytics.bowling.kernels.bounds import (
    Plans,
    add_bitset,
    clear,
    first_bitset_of,
    index_of,
    last_pin_of,
    last_play_value,
    plan_at,
    put_plan,
    take_counts,
    worth_of,
)
from analytics.bowling.kernels.layout import GROUP_COUNT, NARROW, OPENINGS, WORDS, Workspace
from analytics.bowling.kernels.state import (
    ANY,
    LIVE_CARDS,
    UNKNOWN,
    ball_of,
    exactly,
    hidden_of,
    key_of,
    orders_of,
    probe,
    shape_of,
    standing_of,
    tops_of,
    without_dead,
)
from analytics.support.intrinsics import (
    VECTOR_WORDS,
    as_int,
    keep_compact,
    lowest_bit,
    no_unroll,
    noinline,
    popcount,
    unsigned,
)
from analytics.support.jit import inline, routine

ENDING = GROUP_COUNT
PLANLESS = GROUP_COUNT + 1  # stands for all the plays that keep no plan


class Transition(NamedTuple):
    """What a move does."""

    state: int
    loss: int  # the move is worth so much less than the state's value
    group: int  # as a set of one, or of none if the move ends the ball
    top: int  # the top that is played
    spent: int  # the tops that go


@inline
def _ending_loss(work: Workspace, state: int) -> int:
    ball, pins = ball_of(state), popcount(standing_of(state))
    return (work.per_pin[ball] - work.per_pin[ball + 1]) * (pins - 1) * orders_of(work, state)


@inline
def transition_of(work: Workspace, state: int, group: int, top: int) -> Transition:
    fields = work.pile_fields[lowest_bit(top)]
    after = state + work.move_changes[unsigned(group)]
    live = as_int(work.live[standing_of(after)])
    after = without_dead(after & ~fields | work.spent_tops[shape_of(state)] & fields, live)
    loss = _ending_loss(work, state) * (top == 0)
    felled = as_int(top != 0) << group % GROUP_COUNT
    return Transition(after, loss, felled, top, state & fields)


@inline
def known_bound(work: Workspace, state: int) -> tuple[int, int]:
    """The exact value if a formula gives it, or else what the transposition table holds; and its key."""
    if popcount(state & LIVE_CARDS) <= 1:
        return exactly(last_play_value(work, state)), 0
    key = key_of(work, state)
    return probe(work, key, as_int(UNKNOWN)), key


@inline
def plans_after(work: Workspace, plans: Plans, step: Transition) -> Plans:
    """The plans that survive a move, copied to just after `plans`.

    A play keeps those that hold its group and its top. Ending the ball keeps those that hold no top.
    """
    plan, end = plans.first, plans.end
    while plan < plans.end:
        groups, cards = plan_at(work, plan)
        put_plan(work, end, groups, cards)
        end += (~groups & step.group) | (cards & step.spent ^ step.top) == 0
        plan += 1
        no_unroll()
    return Plans(plans.end, end)


# Move ordering. Each group's plays are bounded by the plans that they keep, before any child is built.
#
# A group, `ENDING` or `PLANLESS` waits in `work.ranks` as a *rank*: its bound, less its number as a fraction.
# The greatest is tried first, so among equal bounds it is the group of the most pins.

_MOVE_BITS = 7
_MOVE = (1 << _MOVE_BITS) - 1
_NO_RANK = ANY << _MOVE_BITS

# The rows of `work.unions` after the groups'. What is written to the first is never read: it saves a branch.
_NO_GROUP, _ENDING_ROW = GROUP_COUNT, GROUP_COUNT + 1


class Ranks(NamedTuple):
    """A node's greatest two ranks that are not yet tried. If only one is known, it is both."""

    first: int
    second: int


@inline
def _rank(bound: int, move: int) -> int:
    return bound << _MOVE_BITS | move ^ _MOVE


@inline
def limit_in(rank: int) -> int:
    return rank >> _MOVE_BITS


@inline
def move_in(rank: int) -> int:
    return ~rank & _MOVE


@inline
def _level_of(state: int) -> int:
    return unsigned(popcount(standing_of(state)) + 2 - ball_of(state))


@inline
def _unite_by_move(work: Workspace, state: int, plans: Plans, width: int) -> tuple[int, bool]:
    """Add each plan's bitset to the rows of the moves that keep it.

    Return the groups whose plays keep a plan, and whether ending the ball does. A pile's last card turns
    nothing up, so playing it can wait unless a rule limits the order of plays. A plan that uses a top with
    cards under it then counts only for the plays of such tops.
    """
    urgent = work.covering[shape_of(state)] * (work.unsafe[standing_of(state)] == 0)
    planned, can_end, plan, first = 0, False, plans.first, first_bitset_of(work, state)
    while plan < plans.end:
        groups, cards = plan_at(work, plan)
        index = index_of(work, state, cards)
        bitset, open_piles = first + index * width, index & OPENINGS - 1
        groups &= work.by_piles[unsigned(open_piles & urgent or open_piles)]
        planned |= groups
        can_end |= open_piles == 0
        add_bitset(work, lowest_bit(groups) + (open_piles == 0), bitset, width)
        groups &= groups - 1
        if width <= VECTOR_WORDS:  # a needless write to `_NO_GROUP` costs less than a branch
            add_bitset(work, lowest_bit(groups), bitset, width)
            groups &= groups - 1
        while groups:
            add_bitset(work, lowest_bit(groups), bitset, width)
            groups &= groups - 1
        plan += 1
        no_unroll()
    clear(work, as_int(_NO_GROUP), width)
    return planned, can_end


@inline
def _playable(work: Workspace, state: int) -> int:
    """The groups that can be felled. Those that each set of piles fells are left in `work.by_piles`."""
    legal, (a, b, c) = work.legal[standing_of(state)], tops_of(state)
    a, b, c = work.by_card[a] & legal, work.by_card[b] & legal, work.by_card[c] & legal
    for piles in range(1, OPENINGS):
        work.by_piles[piles] = a * (piles & 1) | b * (piles >> 1 & 1) | c * (piles >> 2)
    return a | b | c


@inline
def _rank_moves(work: Workspace, state: int, plans: Plans, width: int) -> tuple[Ranks, int]:
    playable = _playable(work, state)
    planned, can_end = _unite_by_move(work, state, plans, width)
    last_pin, orders, level = last_pin_of(work, state), orders_of(work, state), _level_of(state)

    _, by_next = take_counts(work, as_int(_ENDING_ROW), width)  # these plans clear nothing with this ball
    bound = worth_of(last_pin, (as_int(0), by_next), orders * can_end) - _ending_loss(work, state)
    ending = work.ranks[level, 0] = _rank(bound, as_int(ENDING))
    planless = work.ranks[level, 1] = _NO_RANK if playable == planned else _rank(as_int(0), as_int(PLANLESS))

    size, first, second, groups = 2, max(ending, planless), min(ending, planless), planned
    while groups:
        group = lowest_bit(groups)
        groups &= groups - 1
        rank = _rank(worth_of(last_pin, take_counts(work, group, width), orders), group)
        work.ranks[level, size] = rank
        size, first, second = size + 1, max(first, rank), max(second, min(first, rank))
    work.rank_counts[level] = size
    return Ranks(first, second), playable ^ planned


@routine
def _rank_widest_moves(work: Workspace, state: int, plans: Plans) -> tuple[Ranks, int]:
    keep_compact()  # only a pile of one card leads here
    return _rank_moves(work, state, plans, WORDS[hidden_of(work, state)])


@routine
def _rank_wide_moves(work: Workspace, state: int, plans: Plans) -> tuple[Ranks, int]:
    noinline()
    hidden = hidden_of(work, state)
    if hidden == 5:
        return _rank_moves(work, state, plans, WORDS[5])
    if hidden == 6:
        return _rank_moves(work, state, plans, WORDS[6])
    return _rank_widest_moves(work, state, plans)


@inline
def rank_moves(work: Workspace, state: int, plans: Plans) -> tuple[Ranks, int]:
    """A node's ranks, and the groups for which `PLANLESS` stands."""
    if hidden_of(work, state) <= NARROW:
        return _rank_moves(work, state, plans, WORDS[NARROW])
    return _rank_wide_moves(work, state, plans)


@inline
def without_first(work: Workspace, state: int, ranks: Ranks) -> Ranks:
    following = ranks.second
    if following == ranks.first:
        following, level, place = _NO_RANK, _level_of(state), 0
        while place < work.rank_counts[level]:
            rank = work.ranks[level, unsigned(place)]
            following = max(following, rank if rank < ranks.first else _NO_RANK)
            place += 1
            no_unroll()
    return Ranks(following, following)
