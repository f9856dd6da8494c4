"""The data that the kernels read: tables of the rack, and the workspace."""

import math
from typing import Any

import numpy as np

from analytics.bowling.game import cards

# The rack as tables. A set of pins is a 10-bit mask, and a set of the 64 groups is one word.

FULL = cards.FULL
MASKS = FULL + 1
GROUP_COUNT = len(cards.GROUPS)
GROUP_PINS = np.array([cards.mask_of(group) for group in cards.GROUPS], np.uint16)

_MASK = np.arange(MASKS)[:, None]


def as_groups(chosen: np.ndarray) -> np.ndarray:
    """Rows of 64 booleans, each as a set of groups."""
    return np.packbits(chosen, axis=-1, bitorder="little").view("<i8")[..., 0]


# The groups that stand whole in each mask.
STANDS = (_MASK & GROUP_PINS) == GROUP_PINS
STANDING = as_groups(STANDS)

# Those that hold the mask's lowest pin. Any division of the mask into groups has exactly one of them.
LOWEST = STANDING & ~STANDING[(_MASK & (_MASK - 1))[:, 0]]

# Indexed by 3, 2 or 1 pins.
GROUPS_OF_SIZE = as_groups(np.arange(4)[:, None] == np.bitwise_count(GROUP_PINS))

# Each group's pins from 0, padded with 10: the place of a card that is worth nothing.
GROUP_MEMBERS = np.array([[pin - 1 for pin in (*group, 11, 11)[:3]] for group in cards.GROUPS], np.uint8)

# Which orders of the face-down cards let a given set of cards be played within one ball, or two.
#
# None of this depends on the deal. The face-down cards are numbered from 0, and a *shape* is how many of them
# each pile holds. A pile is *open* if its face-up card, when it has one, belongs to the set. The set can be
# played in one ball if it lies at the top of the open piles; each other card above it costs a ball.
#
# An *order bitset* is a run of words with two bits for each order of the cards: one in its first half if one
# ball is enough, and the same in its second half if two are. Its *index* among those of its shape is
# `set * OPENINGS + open piles`.

MOST_HIDDEN = 7
NARROW = 4  # the most cards whose bitsets take one word
HALF_WORD = 32
WORDS = np.array([1, 1, 1, 1, 1, 4, 24, 160])  # in a bitset, by the number of cards: one, or whole vectors

ORDERINGS = math.factorial(MOST_HIDDEN)
OPENINGS = 8  # the sets of open piles
MOST_SHAPES = 36  # piles of 4, 3 and 3 have them
MOST_BITSET_WORDS = 7 << 15  # for any piles; a test checks it

# The workspace: every table that a kernel reads or writes, as one record.
#
# Numba passes a record as one pointer and counts no references to it, and each field lies at a fixed offset,
# so a table costs no more to reach than a global array in C. The large tables are sized for the worst case;
# the system gives memory only to the parts that are used.

Workspace = Any  # a record of the type WORKSPACE

MEMO_BITS = 13
CHANCE_MEMO_BITS = 10

# The chances that best play clears the rack with each of the three balls share one word, so many bits each.
CHANCE_BITS = 20

# No deal needs more: docs/solver.md has the count, and a test repeats it.
MOST_PLANS = 1 << 17

# `RackWeights` as a record. The entries past the last ball are 0, so a bound can look two balls past the end.
WEIGHTED_BALLS = 6
WEIGHTS = np.dtype([("balls", "i8"), ("per_pin", "i8", WEIGHTED_BALLS), ("bonus", "i8", WEIGHTED_BALLS)])

_PLACES = 65  # what `lowest_bit` can give: a group or a bit of a state, and 64 for none
_LEVELS = 13  # of decisions in a search: each has fewer pins or a later ball than the one before

WORKSPACE = np.dtype(
    [
        # Tables that are read as vectors come first, where they lie within cache lines.
        ("order_bitsets", "i8", MOST_BITSET_WORDS),
        ("unions", "i8", (GROUP_COUNT + 2) * int(WORDS[-1])),  # see bounds.py
        ("live", "u2", MASKS),  # for each set of pins, the slots that match a group in it
        ("plan_groups", "i8", MOST_PLANS + 256),  # padded, or the two arrays would share the cache's sets
        ("plan_cards", "i8", MOST_PLANS),
        ("memo", "i8", 1 << MEMO_BITS),  # the transposition table: see state.py
        # What follows from the rules: tables.py says what each holds.
        ("card_slots", "u1", (4, 128, 2, 8)),
        ("renumbered", "u1", (128, 128)),
        ("index_after", "u1", (3, 64 * OPENINGS, 8)),
        ("legal", "i8", MASKS),
        ("unsafe", "i8", MASKS),
        ("pile_starts", "i8", 4),
        ("shape_units", "i8", 3),
        ("depths", "u1", (MOST_SHAPES, 4)),
        ("orders", "u2", MOST_SHAPES),
        ("first_bitset", "u4", MOST_SHAPES),
        ("spent_tops", "i8", MOST_SHAPES),
        ("covering", "u1", MOST_SHAPES),
        ("pile_keys", "u4", (MOST_SHAPES, 36)),
        ("shown", "u2", (MOST_SHAPES, OPENINGS + 1, 3)),
        ("draw_changes", "i8", (3, 8)),
        ("draw_key_changes", "i8", (8, 8)),
        ("move_changes", "i8", _PLACES),
        ("pile_fields", "i8", _PLACES),
        ("stamp_step", "i8"),
        # The rack.
        *WEIGHTS.descr,
        ("cards", "u1", 24),
        ("pin_digits", "u1", 16),
        ("group_digit", "u1", GROUP_COUNT),
        ("by_digit", "i8", 16),  # the groups that a card fells
        # What a policy is told, and what `optimal` tells besides its move: see policies.py.
        ("moves", "u1", 200),
        ("is_new_rack", "i8"),
        ("reports_ties", "i8"),
        ("reports_chances", "i8"),
        ("rng", "i8"),
        ("strategy_rules", "i8"),
        ("chances", "i8"),
        # The cards as the search has them: see state.py.
        ("by_card", "i8", _PLACES),  # the groups that a card fells, by its bit in a state
        ("group_tops", "i8", _PLACES),  # and the tops that fell a group
        ("digit_slots", "u2", 16),
        ("pairs", "i8"),  # of equal cards among the hidden slots
        ("last_pin", "i8", WEIGHTED_BALLS),  # what the rack's last pin earns with each ball
        ("earliness_bonus", "i8", WEIGHTED_BALLS),  # and how much more that is than with the next
        # The search.
        ("memo_stamp", "i8"),
        ("limits", "i8", 200),  # for each of `moves`, its value or an upper bound
        ("by_piles", "i8", OPENINGS),  # see moves.py
        ("ranks", "i8", (_LEVELS, GROUP_COUNT + 2)),
        ("rank_counts", "i8", _LEVELS),
        ("card_limits", "i8", (MOST_HIDDEN + 1, 8)),  # see search.py
        ("greatest", "i8", 8),  # for each card of a draw, of the safe plans' bitsets; 0 between uses
        ("listed", "u2", (MASKS, 2)),  # see bounds.py
        ("plans_used", "i8"),
        # Other kernels' memory.
        ("chance_memo", "i8", (2, 1 << CHANCE_MEMO_BITS)),  # see chances.py
        ("clairvoyant_memo", "i8", 3 * 80 * MASKS),  # see policies.py
        ("stamp", "i8"),  # counts racks, so that `clairvoyant_memo` need not be cleared
    ],
    align=True,
)
