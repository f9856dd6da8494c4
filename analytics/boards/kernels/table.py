"""The provers' transposition table. It holds whole keys, so it may forget an answer but never errs.

A key is three words. Its hash picks a bucket of eight slots, each with a short mark: some more bits of the
hash, and the logarithm of the work that the answer took. Most look-ups fail, and read only the marks.
A new entry replaces the one that took the least work, as in the BIG replacement scheme of Breuker,
Uiterwijk and van den Herik (1994). The table uses a part of its memory at first, and doubles that part
as it fills.
"""

from typing import Any

import numpy as np

from analytics.support.intrinsics import down, highest_bit, prefetch
from analytics.support.jit import inline, routine

UNKNOWN, NO, YES = -1, 0, 1
SLOT_BITS = 22

Key = tuple[int, int, int]
TranspositionTable = Any  # a record of `table_type`

_BUCKET = 8
_FIRST_SLOTS = 2**12
_MARK_BYTES, _WORK_BITS, _TAG_SHIFT = 2, 5, 53
_WORK = (1 << _WORK_BITS) - 1
_ANSWER = 3  # the word of an entry that follows its key
_MULTIPLIER = 0x2545F4914F6CDD1D


def table_type(slot_bits: int = SLOT_BITS) -> np.dtype:
    """A slot takes 34 bytes. A record of zeros is an empty table."""
    slots = 1 << slot_bits
    return np.dtype(
        [("entries", "i8", (slots, 4)), ("marks", "u2", slots), ("doublings", "i8"), ("filled", "i8")]
    )


@inline
def _mix(word: int) -> int:
    word *= _MULTIPLIER
    return word ^ down(word, 32)


@inline
def hash_of(key: Key) -> int:
    return _mix(_mix(_mix(_mix(key[0]) + key[1]) + key[2]))


@inline
def _slots(table: TranspositionTable) -> int:
    return min(_FIRST_SLOTS << table.doublings, len(table.marks))


@inline
def _bucket(table: TranspositionTable, code: int) -> int:
    return code & (_slots(table) - _BUCKET)


@inline
def prefetch_bucket(table: TranspositionTable, code: int) -> None:
    """Start to load the marks for a hash that will soon be looked up."""
    prefetch(table.marks.ctypes.data + _MARK_BYTES * _bucket(table, code))


@inline
def look_up(table: TranspositionTable, key: Key, code: int) -> int:
    """The answer for a key with this hash, or UNKNOWN."""
    first, tag = _bucket(table, code), down(code, _TAG_SHIFT)
    for slot in range(first, first + _BUCKET):
        if table.marks[slot] >> _WORK_BITS == tag and table.marks[slot]:
            entry = table.entries[slot]
            if entry[0] == key[0] and entry[1] == key[1] and entry[2] == key[2]:
                return entry[_ANSWER]
    return UNKNOWN


@routine
def store(table: TranspositionTable, key: Key, answer: int, work: int) -> None:
    """Keep an answer in place of the one in its bucket that took the least work."""
    if 2 * table.filled > _slots(table) and _slots(table) < len(table.marks):
        _double(table)
    code = hash_of(key)
    slot = first = _bucket(table, code)
    for other in range(first + 1, first + _BUCKET):
        if table.marks[other] & _WORK < table.marks[slot] & _WORK:
            slot = other
    table.filled += table.marks[slot] == 0
    table.marks[slot] = down(code, _TAG_SHIFT) << _WORK_BITS | min(1 + highest_bit(work | 1), _WORK)
    entry = table.entries[slot]
    entry[0], entry[1], entry[2] = key
    entry[_ANSWER] = answer


@routine
def _double(table: TranspositionTable) -> None:
    """One more bit of the hash now counts, and the entries that have it move to the new half."""
    half = _slots(table)
    for slot in range(half):
        entry = table.entries[slot]
        if table.marks[slot] and hash_of((entry[0], entry[1], entry[2])) & half:
            for word in range(len(entry)):
                table.entries[slot + half, word] = entry[word]
            table.marks[slot + half] = table.marks[slot]
            table.marks[slot] = 0
    table.doublings += 1
