"""A state of the search in one word, how a player's view becomes one, and the transposition table."""

from analytics.bowling.kernels.layout import (
    FULL,
    GROUP_COUNT,
    GROUP_PINS,
    MASKS,
    MEMO_BITS,
    MOST_HIDDEN,
    WEIGHTED_BALLS,
    Workspace,
)
from analytics.bowling.kernels.view import DIGITS, PILES, View, copies, size_of, top_of
from analytics.support.intrinsics import (
    as_int,
    down,
    highest_bit,
    keep_compact,
    lowest_bit,
    or_vector,
    popcount,
    unsigned,
)
from analytics.support.jit import inline, routine

# A state:
#
#     bits 0-11   12-23   24-35   36-42    43-52      53-54   55-60
#     a field for each pile       unseen   standing   ball    the shape's number
#
# Cards go by *slot*: 0 to 6 for those that lay face down when the search began, twins last, and 7 to 9 for
# the tops. `unseen` is the set of those that lie face down now. One bit of a pile's field is set: its top's
# slot, or `DOWN` if the top is yet to be turned (it then counts as face down), or `DEAD` if there is none or
# it can never be played again. Dead cards are left out of `unseen` too, so that they are all alike.
#
# A value is kept as a *surplus* over "all pins but one fall with this ball", so a play does not change it.
# It is multiplied by the number of orders of the face-down cards, so it is always a whole number.

FIELD, UNSEEN, PINS, BALL, SHAPE = 12, 36, 43, 53, 55
FIRST_TOP, DOWN, DEAD = MOST_HIDDEN, 10, 11
DEAD_CARD = MOST_HIDDEN  # the slot that a draw gives to any dead card

SLOTS, HIDDEN_SLOTS = (1 << DOWN) - 1, (1 << MOST_HIDDEN) - 1
TOPS = (1 << UNSEEN) - 1
_EACH_PILE = sum(1 << FIELD * pile for pile in range(PILES))
_EVERY_PLACE = _EACH_PILE | 1 << UNSEEN
DOWNS, _DEADS = _EACH_PILE << DOWN, _EACH_PILE << DEAD
LIVE_CARDS = SLOTS * _EACH_PILE | HIDDEN_SLOTS << UNSEEN

_GATHERING = sum(1 << 64 - PILES + pile - (FIELD * pile + DEAD) for pile in range(PILES))


@inline
def wrapping_product(a: int, b: int) -> int:
    """Numba lets a product overflow only if it has no sign."""
    return as_int(unsigned(a) * unsigned(b))


@inline
def standing_of(state: int) -> int:
    return state >> PINS & FULL


@inline
def ball_of(state: int) -> int:
    return state >> BALL & 3


@inline
def unseen_of(state: int) -> int:
    return state >> UNSEEN & HIDDEN_SLOTS


@inline
def shape_of(state: int) -> int:
    return down(state, SHAPE)


@inline
def hidden_of(work: Workspace, state: int) -> int:
    """How many cards lie face down, dead ones included."""
    return as_int(work.depths[shape_of(state), PILES])


@inline
def orders_of(work: Workspace, state: int) -> int:
    return as_int(work.orders[shape_of(state)])


@inline
def tops_of(state: int) -> tuple[int, int, int]:
    """The places of the three piles' bits."""
    others = state & state - 1
    return lowest_bit(state), lowest_bit(others), lowest_bit(others & others - 1)


@inline
def top_bit(state: int, pile: int) -> int:
    return state & (1 << FIELD) - 1 << FIELD * pile


@inline
def piles_among(bits: int) -> int:
    """The set of piles whose fields hold one of these bits. Each carries into `DEAD`; multiplying gathers."""
    return down(wrapping_product(bits + (_DEADS - _EACH_PILE) & _DEADS, as_int(_GATHERING)), 64 - PILES)


@inline
def is_draw(state: int) -> bool:
    return state & DOWNS != 0


@inline
def pile_to_turn(state: int) -> int:
    return highest_bit(state & DOWNS) >> 4  # the `DOWN` bits are 10, 22 and 34


@inline
def as_cards(slots: int) -> int:
    """A set of slots, in every place where a state may hold them."""
    return slots * _EVERY_PLACE & LIVE_CARDS


@inline
def without_dead(state: int, live: int) -> int:
    state &= live * _EVERY_PLACE | ~(LIVE_CARDS | _DEADS)
    return state | (_DEADS - state) & _DEADS  # only an empty field does not borrow its `DEAD` bit


@inline
def assumed_of(work: Workspace, state: int) -> int:
    """What a state's value is a surplus over."""
    return work.per_pin[ball_of(state)] * (popcount(standing_of(state)) - 1) * orders_of(work, state)


_VECTOR_MASKS = 16  # the entries of `work.live` in one vector


@inline
def _give_slot(work: Workspace, slot: int, digit: int) -> None:
    work.digit_slots[digit] |= 1 << slot
    for field in range(PILES + 1):
        work.by_card[unsigned(FIELD * field + slot)] = work.by_digit[digit]


@inline
def _find_live(work: Workspace) -> None:
    """Mark each group's slots at its own pins, and spread the marks to every larger set of pins."""
    for pins in range(MASKS):
        work.live[pins] = 0
    for group in range(GROUP_COUNT):
        slots = as_int(work.digit_slots[work.group_digit[group]])
        work.group_tops[group] = slots * _EACH_PILE
        pins = own = as_int(GROUP_PINS[group])
        for _ in range(_VECTOR_MASKS >> popcount(own % _VECTOR_MASKS) if slots else 0):
            work.live[pins & FULL] |= slots
            pins = own | pins + 1
    pin = _VECTOR_MASKS
    while pin < MASKS:
        for pins in range(0, MASKS, _VECTOR_MASKS):
            or_vector(work.live, pins, work.live, pins & ~pin)
        pin *= 2


@routine
def prepare(work: Workspace, view: View) -> None:
    """Fill the tables that hold for this position and for all that can follow it in the rack."""
    keep_compact()
    for ball in range(WEIGHTED_BALLS):
        work.last_pin[ball] = work.per_pin[ball] + work.bonus[ball]
    for ball in range(WEIGHTED_BALLS - 1):
        work.earliness_bonus[ball] = work.last_pin[ball] - work.last_pin[ball + 1]

    singles = work.pairs = 0
    for digit in range(DIGITS):
        work.digit_slots[digit] = 0
        count = copies(view.unseen, digit)
        singles += count == 1
        work.pairs += count == 2
        first = singles - 1 if count == 1 else MOST_HIDDEN - 2 * work.pairs
        for slot in range(first, first + count):
            _give_slot(work, slot, digit)
    for pile in range(PILES):
        if size_of(view.piles, pile):
            _give_slot(work, FIRST_TOP + pile, top_of(view.piles, pile))
    _find_live(work)


@inline
def state_of(work: Workspace, view: View) -> int:
    """Of twins, the higher slot shows first."""
    unseen = 0
    for digit in range(DIGITS):
        slots, count = as_int(work.digit_slots[digit]), copies(view.unseen, digit)
        unseen |= (slots & -slots) * (count == 1) | slots * (count == 2)
    state, taken = view.ball << BALL | view.standing << PINS | unseen << UNSEEN, unseen
    for pile in range(PILES):
        size = size_of(view.piles, pile)
        if size:
            free = (HIDDEN_SLOTS | 1 << FIRST_TOP + pile) & ~taken
            top = highest_bit(work.digit_slots[top_of(view.piles, pile)] & free)
            taken |= 1 << top
            state += (1 << FIELD * pile + top) + ((size - 1) * work.shape_units[pile] << SHAPE)
    return without_dead(state, as_int(work.live[view.standing]))


# The transposition table, `work.memo`: for some states of a rack, a *bound*.
#
# A bound is an upper limit on a state's value, times 2, plus 1 unless it is the value itself. So the lesser
# of two bounds is the better. A new entry replaces whatever lay in its place. No result depends on what the
# table holds, only the time taken.

UNKNOWN = (1 << 31) - 1  # above any bound, and not exact
ANY = -(1 << 44)  # so far below any value that, as `alpha`, it asks for the value itself

# A state's *key* is its unseen slots, pins and ball, and above them a number for its piles in any order,
# which includes the rack's *stamp*. So the table need be emptied only when the stamps run out.
#
# Keys are kept multiplied by an odd number, which is one-to-one, and lets a draw change one by adding. The
# top bits are then a place in the table, and the entry there holds the others as a tag, above the bound.
KEY_PILES, _KEY_BITS = SHAPE - UNSEEN, MEMO_BITS + 32
KEY_MIX = 0xC3910C8D017 << 64 - _KEY_BITS
_BIAS = 1 << 31  # makes a bound positive
_EMPTY = -1


@inline
def exactly(value: int) -> int:
    return value << 1


@inline
def at_most(value: int) -> int:
    return value << 1 | 1


@inline
def is_exact(bound: int) -> bool:
    return bound & 1 == 0


@inline
def value_of(bound: int) -> int:
    return bound >> 1


@inline
def greater_of(bound: int, other: int) -> int:
    """A bound on the greater of two values. Of two that are level, an exact one wins."""
    return max(bound ^ 1, other ^ 1) ^ 1


@inline
def is_open(bound: int, alpha: int) -> bool:
    """Whether a bound needs more search: it is not exact, and is above `alpha`. One branch tests both."""
    return min(bound & 1, value_of(bound) - alpha) > 0


@inline
def key_of(work: Workspace, state: int) -> int:
    shape, (a, b, c) = shape_of(state), tops_of(state)
    piles = as_int(work.pile_keys[shape, a] + work.pile_keys[shape, b] + work.pile_keys[shape, c])
    key = piles + work.memo_stamp << KEY_PILES | state >> UNSEEN & (1 << KEY_PILES) - 1
    return wrapping_product(key, as_int(KEY_MIX))


@inline
def _place_and_tag(key: int) -> tuple[int, int]:
    return down(key, 64 - MEMO_BITS), key << MEMO_BITS


@inline
def forget_bounds(work: Workspace) -> None:
    work.memo_stamp -= work.stamp_step
    if work.memo_stamp < 0:
        work.memo_stamp = (1 << _KEY_BITS - KEY_PILES) - work.stamp_step
        for place in range(1 << MEMO_BITS):
            work.memo[place] = _EMPTY


@inline
def probe(work: Workspace, key: int, bound: int) -> int:
    """The better of `bound` and the table's. Another key's tag leaves high bits set, so `min` rejects it."""
    place, tag = _place_and_tag(key)
    return as_int(min(unsigned(work.memo[place] ^ tag), unsigned(bound + _BIAS))) - _BIAS


@inline
def store(work: Workspace, key: int, bound: int) -> int:
    place, tag = _place_and_tag(key)
    work.memo[place] = tag | bound + _BIAS
    return bound
