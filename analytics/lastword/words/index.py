"""The anagram index of a dictionary.

Its table maps some letters to the set of letters that would complete them to a word.
Each letter has a fixed 64-bit key, and a multiset has the sum of its letters' keys. A slot is

    bits 63–32  the same bits of the multiset's key      bits 31–0  the completing letters, the first lowest

or 0 if it is empty. The key's low 32 bits choose its home slot, and probing runs forwards from there.
"""

from __future__ import annotations

import hashlib
import importlib.metadata
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from analytics.lastword.game.languages import ENGLISH, MAX_LETTERS, Language
from analytics.lastword.words.frequencies import CERTAINTY, word_frequencies
from analytics.lastword.words.shipped import is_everyday, shipped_words
from analytics.support.caches import cached, fingerprint, sources_of
from analytics.support.context import note

LETTER_BITS = MAX_LETTERS
LETTER_MASK = (1 << LETTER_BITS) - 1
OBSCURE_BELOW = 2.0  # on the Zipf scale: rarer than once in ten million words
SPILL = 256  # slots after the last home, so that probing never wraps round
LETTER_KEYS = np.frombuffer(hashlib.shake_256(b"The Last Word").digest(8 * LETTER_BITS), "<i8").copy()

_SLOTS_PER_ENTRY = 3
_KEY_OF_BYTE = np.zeros(256, np.int64)  # the zeros that pad a short word add nothing
_KEY_OF_BYTE[ord("A") : ord("A") + LETTER_BITS] = LETTER_KEYS
_KEYS = _KEY_OF_BYTE.tolist()


class Index(NamedTuple):
    """All but `table` run side by side: by key, and among anagrams the most familiar first."""

    words: np.ndarray  # packed
    keys: np.ndarray
    zipf: np.ndarray  # in hundredths
    familiarity: np.ndarray  # as `zipf`, but moved below 0 for an obscure word
    table: np.ndarray  # of completions


def index_of(words: np.ndarray, language: Language, digest: str) -> Index:
    content = _recipe() + (language.code + digest).encode()
    index = cached("index", content, lambda: _build(words, language))
    return index._replace(table=index.table.copy())  # into numpy's own memory, which gets huge pages


def anagrams(index: Index, letters: bytes) -> Iterator[tuple[bytes, float, bool]]:
    """Each word that some packed letters spell, its Zipf frequency, and whether it is obscure."""
    key = (sum(map(_KEYS.__getitem__, letters)) + 2**63) % 2**64 - 2**63
    at = int(index.keys.searchsorted(key))
    while at < len(index.keys) and index.keys[at] == key:
        yield index.words[at], int(index.zipf[at]) / 100, bool(index.familiarity[at] < 0)
        at += 1


@cache
def _recipe() -> bytes:
    """All but the words that an index depends on."""
    versions = fingerprint(sources_of(Path(__file__))) + importlib.metadata.version("wordfreq")
    return versions.encode() + hashlib.sha256(shipped_words("common").tobytes()).digest()


def _build(words: np.ndarray, language: Language) -> Index:
    note(f"Indexing {len(words):,} words; this is done once for each dictionary.")
    letters = words.view(np.uint8).reshape(len(words), -1)
    keys = np.zeros(len(words), np.int64)
    for column in letters.T:
        keys += _KEY_OF_BYTE[column]
    frequencies = word_frequencies(language)
    zipf = np.array([frequencies.get(language.unpack(word), 0) for word in words.tolist()], np.int16)
    is_obscure = zipf < 100 * OBSCURE_BELOW
    if language == ENGLISH:
        is_obscure |= ~is_everyday(words)
    familiarity = np.where(is_obscure, zipf - CERTAINTY, zipf)
    order = np.lexsort((-familiarity, keys))
    return Index(words[order], keys[order], zipf[order], familiarity[order], _table(letters, keys))


def _table(letters: np.ndarray, keys: np.ndarray) -> np.ndarray:
    """Enter each word once for each of its letters, under the key of the rest."""
    holders = [keys[(letters == ord("A") + n).any(axis=1)] for n in range(len(LETTER_KEYS))]
    rests = [np.sort(held - key) for held, key in zip(holders, LETTER_KEYS, strict=True)]
    entries = np.sort(np.concatenate(rests))
    entries = entries[np.append(True, entries[1:] != entries[:-1])]
    completions = np.zeros(len(entries), np.int64)
    for letter, rest in enumerate(rests):
        completions[entries.searchsorted(rest)] |= 1 << letter

    slots = _SLOTS_PER_ENTRY * len(entries)
    homes = (entries & LETTER_MASK) * slots >> LETTER_BITS
    order = homes.argsort(kind="stable")
    # Taken in order of home, each entry lands at its home or just after the one before.
    steps = np.arange(len(entries))
    places = np.maximum.accumulate(homes[order] - steps) + steps
    table = np.zeros(slots + SPILL, np.int64)
    table[:-1][places] = (entries & ~LETTER_MASK | completions)[order]  # the last slot stays empty
    return table
