"""The tables of the workspace that follow from the rules. layout.py and state.py explain their terms."""

import math
from functools import cache, lru_cache
from itertools import accumulate, count, permutations, product

import numpy as np

from analytics.bowling.game import cards
from analytics.bowling.game.rules import Rules
from analytics.bowling.kernels.layout import (
    GROUP_PINS,
    HALF_WORD,
    MASKS,
    MOST_HIDDEN,
    OPENINGS,
    STANDING,
    STANDS,
    WORDS,
    as_groups,
)
from analytics.bowling.kernels.state import (
    BALL,
    DEAD,
    DEAD_CARD,
    DOWN,
    FIELD,
    HIDDEN_SLOTS,
    KEY_MIX,
    KEY_PILES,
    PINS,
    SHAPE,
    TOPS,
    UNSEEN,
)
from analytics.bowling.kernels.view import PILES

_PILES = np.arange(PILES)
_SETS_OF_PILES = np.arange(OPENINGS)
_SETS_OF_SLOTS = np.arange(HIDDEN_SLOTS + 1, dtype=np.uint8)
_CARDS = np.arange(MOST_HIDDEN + 1)
_FACTORIAL = np.array([math.factorial(cards) for cards in _CARDS])


@cache
def legal_groups(rules: Rules) -> np.ndarray:
    """For each mask, the groups that the rules let fall. This is all that the kernels know of the rules."""
    legal = STANDS.copy()
    for mask, groups in enumerate(legal):
        standing = frozenset(cards.pins_of(mask))
        groups[groups] = [rules.objection(cards.GROUPS[i], standing) is None for i in groups.nonzero()[0]]
    return as_groups(legal)


@cache
def unsafe_groups(rules: Rules) -> np.ndarray:
    """For each mask, the standing groups that the rules forbid now, or may forbid once other pins fall."""
    unsafe, masks = STANDING & ~legal_groups(rules), np.arange(MASKS)
    for pin in cards.PINS:
        unsafe |= unsafe[masks & ~cards.mask_of([pin])]
    return unsafe


def shapes_of(piles: tuple[int, ...]) -> list[tuple[int, ...]]:
    """Every shape, in the order of their numbers."""
    return list(product(*map(range, piles)))


def has_bitsets(shape: tuple[int, ...]) -> bool:
    """Bitsets for all seven cards would crowd the processor's cache, so a draw does without them.

    A decision cannot, but it has seven cards only after a first play from a pile of one card.
    """
    return sum(shape) < MOST_HIDDEN or 0 in shape


@cache
def _places(cards: int) -> np.ndarray:
    """By set of cards and order: the places that the set lies in, numbered down each pile in turn."""
    members = np.arange(1 << cards)[:, None] >> np.arange(cards) & 1
    return members @ (1 << np.array(list(permutations(range(cards))), np.uint8).T)


def _balls_lost(shape: tuple[int, ...]) -> np.ndarray:
    """By the places that a set's cards lie in, and by open piles: how many balls must be ended on the way."""
    places, open_piles = np.arange(1 << sum(shape))[:, None], np.arange(OPENINGS)
    lost = np.zeros((len(places), OPENINGS), np.uint8)
    for pile, depth in enumerate(shape):
        wanted = places >> sum(shape[:pile]) & (1 << depth) - 1
        others_above = np.frexp(wanted)[1] - np.bitwise_count(wanted)
        shut = (wanted > 0) & (open_piles >> pile & 1 == 0)
        lost = np.maximum(lost, (others_above + shut).astype(np.uint8))
    return lost


def order_bitsets(shape: tuple[int, ...]) -> np.ndarray:
    """The words of a shape's bitsets, in the order of their indices."""
    cards = sum(shape)
    lost = _balls_lost(shape).take(_places(cards), axis=0).swapaxes(1, 2)
    in_time = np.zeros((1 << cards, OPENINGS, 2, HALF_WORD * WORDS[cards]), bool)
    for ended in range(2):
        in_time[:, :, ended, : _FACTORIAL[cards]] = lost <= ended
    return np.packbits(in_time, bitorder="little").view("<i8")


def _renumbered() -> np.ndarray:
    """By the unseen slots and a set of slots: those among them, as bitsets number cards: dead ones last."""
    unseen, slots = _SETS_OF_SLOTS[:, None], _SETS_OF_SLOTS
    cards = np.zeros((len(unseen), len(slots)), np.uint8)
    for slot in range(MOST_HIDDEN):
        cards |= ((unseen & slots) >> slot & 1) << np.bitwise_count(unseen & (1 << slot) - 1)
    return cards


def _index_after() -> np.ndarray:
    """By pile, a bitset's index and a card: the index once that card is turned up on that pile."""
    pile, index, card = np.ix_(_PILES, np.arange(OPENINGS << MOST_HIDDEN - 1), _CARDS)
    wanted, open_piles = divmod(index, OPENINGS)
    others = wanted & (1 << card) - 1 | wanted >> card + 1 << card
    return others * OPENINGS + (open_piles & ~(1 << pile) | (wanted >> card & 1) << pile)


def _card_slots() -> np.ndarray:
    """By `work.pairs` and the unseen slots: each card's slot, and the set of like cards up to it."""
    pairs, unseen = np.arange(4)[:, None, None], _SETS_OF_SLOTS[:, None]
    slots = np.sort(np.where(unseen >> _CARDS & 1, _CARDS, DEAD_CARD))
    is_lower_twin = (slots >= MOST_HIDDEN - 2 * pairs) & (slots % 2 == 1)
    slots = slots + (is_lower_twin & unseen >> slots + 1)  # of twins, the higher shows first
    alike = np.tril(slots[..., None] == slots[..., None, :]) @ (1 << _CARDS)
    return np.stack([slots, alike], axis=2)


def _pile_keys(most: int) -> np.ndarray:
    """By depth and top, for piles of at most so many cards. A sum of three tells all but their order.

    Its digits are the sums of the first three powers of the piles' numbers, modulo a prime above any of
    those. By Newton's identities, such sums determine three numbers.
    """
    number = np.arange(most * FIELD).reshape(most, FIELD)
    prime = next(n for n in count(number.size) if all(n % divisor for divisor in range(2, n)))
    base = PILES * prime
    return number + number**2 % prime * base + number**3 % prime * base**2


def _shown(depths: np.ndarray) -> np.ndarray:
    """By shape, piles yet to be turned and balls ended: the orders in which a hidden card shows just then.

    The row after the sets of piles is for a card that shows already.
    """
    hidden, to_turn = depths.sum(axis=1), _SETS_OF_PILES[:, None, None] >> _PILES & 1
    turned = np.minimum(depths[:, None, None], to_turn + np.arange(3)[:, None]).sum(axis=-1)
    later = np.diff(turned, prepend=0) * _FACTORIAL[hidden - 1, None, None]
    return np.concatenate([later, _FACTORIAL[hidden, None, None] * [1, 0, 0]], axis=1)


@lru_cache(maxsize=4)
def _tables_of(piles: tuple[int, ...]) -> dict[str, np.ndarray]:
    shapes = shapes_of(piles)
    depths, units = np.array(shapes), np.array([piles[1] * piles[2], piles[2], 1])
    hidden = depths.sum(axis=1)
    bitsets = [order_bitsets(shape) if has_bitsets(shape) else np.zeros(0, np.int64) for shape in shapes]
    pile_of, top_of = divmod(np.arange(PILES * FIELD), FIELD)
    is_live = _CARDS != DEAD_CARD
    top, slot = np.where(is_live, _CARDS, DEAD), is_live << _CARDS
    turning = (1 << top) - (1 << DOWN) << FIELD * _PILES[:, None]
    keys = _pile_keys(max(piles))
    key_change = np.roll(keys, 1, axis=0)[:, top] - keys[:, [DOWN]]
    return {
        "pile_starts": np.array(list(accumulate(piles, initial=len(cards.PINS)))),  # in `work.cards`
        "order_bitsets": np.concatenate(bitsets),
        "renumbered": _renumbered(),
        "index_after": _index_after(),
        "card_slots": _card_slots(),
        "shape_units": units,  # what a card in each pile adds to a shape's number
        # By shape.
        "depths": np.column_stack([depths, hidden]),  # the cards face down in each pile, and in all
        "orders": _FACTORIAL[hidden],
        "first_bitset": np.cumsum([0, *map(len, bitsets[:-1])]),
        "spent_tops": (1 << FIELD * _PILES + np.where(depths, DOWN, DEAD)).sum(axis=1),  # once all have gone
        "covering": (depths > 0) @ (1 << _PILES),  # the piles that have any
        "pile_keys": keys[depths[:, pile_of], top_of],  # by the bit of a top
        "shown": _shown(depths),
        # What turning up a slot adds to a state, by pile, and to its key, by the pile's depth.
        "draw_changes": turning - (slot << UNSEEN) - (units[:, None] << SHAPE),
        "draw_key_changes": ((key_change << KEY_PILES) - slot) * KEY_MIX,
        # What felling a group adds to a state, and the field of a top's bit. The last are for ending a ball.
        "move_changes": np.append(-(GROUP_PINS.astype(np.int64) << PINS), 1 << BALL),
        "pile_fields": np.append((1 << FIELD) - 1 << FIELD * pile_of, [TOPS] * (65 - len(pile_of))),
    }


def load_rules(work: np.void, rules: Rules) -> None:
    tables = {**_tables_of(rules.piles), "legal": legal_groups(rules), "unsafe": unsafe_groups(rules)}
    for name, table in tables.items():
        work[name][: len(table)] = table
    work["stamp_step"] = PILES * tables["pile_keys"].max() + 1  # above any three piles' keys
    work["memo_stamp"] = 0  # so the next rack empties the table
