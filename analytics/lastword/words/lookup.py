"""`look_up`, behind `analytics word`: whether a word counts, how common it is, and its anagrams."""

import re
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

from analytics.errors import InputError
from analytics.lastword.words.dictionary import AnyDictionary, Dictionary
from analytics.lastword.words.frequencies import word_frequencies
from analytics.lastword.words.index import OBSCURE_BELOW
from analytics.lastword.words.shipped import LONGEST, SHORTEST
from analytics.support.text import counted

# By the whole part of the Zipf frequency.
_HOW_COMMON = ("too rare to measure", "very rare", "rare", "fairly common", "common", "very common")


@dataclass(frozen=True)
class Ruling:
    word: str
    counts: bool
    zipf: float
    obscure: bool
    familiar: bool  # it counts, and the players know it
    anagrams: tuple[str, ...]  # the other words that they know, most familiar first

    def __str__(self) -> str:
        usage = f"{_HOW_COMMON[min(int(self.zipf), len(_HOW_COMMON) - 1)]} (Zipf {self.zipf:.1f})"
        if not SHORTEST <= len(self.word) <= LONGEST:
            ruling = f"does not count: a word has {SHORTEST} to {LONGEST} letters."
        elif not self.counts:
            ruling = f"does not count: it is not in the list. In print it is {usage}."
        elif self.obscure and self.zipf >= OBSCURE_BELOW:
            ruling = f"counts. It is obscure, though in print, perhaps as a name, it is {usage}."
        else:
            ruling = f"counts. It is {usage}."
        unknown = " The players do not know it." if self.counts and not self.familiar else ""
        return f"{self.word} {ruling}{unknown} Anagrams: {', '.join(self.anagrams) or 'none'}."


@dataclass(frozen=True)
class Lookup:
    dictionary: Dictionary
    words: tuple[Ruling, ...]

    def to_json(self) -> dict[str, Any]:
        words = [asdict(each) | {"anagrams": list(each.anagrams)} for each in self.words]
        return {"dictionary": self.dictionary.to_json(), "words": words}

    def __str__(self) -> str:
        size = counted(len(self.dictionary), "word")
        return "\n".join([*map(str, self.words), f"Dictionary: {self.dictionary.description} ({size})."])


def look_up(
    words: str | Iterable[str], *, dictionary: AnyDictionary = "standard", min_zipf: float | None = None
) -> Lookup:
    """Settle a dispute. A word rarer than `min_zipf` still counts, but is not listed as an anagram.

    >>> [(each.word, each.counts, each.anagrams) for each in look_up("fast staf").words]
    [('FAST', True, ('FATS',)), ('STAF', False, ('FAST', 'FATS'))]
    """
    asked = re.findall(r"[^\s,;]+", words if isinstance(words, str) else " ".join(words))
    if not asked:
        raise InputError("Give a word to look up.")
    whole = Dictionary.of(dictionary)
    known = whole.familiar(min_zipf) if min_zipf else whole
    return Lookup(whole, tuple(_ruling(whole.language.capitals(word), whole, known) for word in asked))


def _ruling(word: str, whole: Dictionary, known: Dictionary) -> Ruling:
    counts = word in whole
    if counts:
        zipf, obscure = whole.anagrams(word)[word]
    else:
        zipf, obscure = word_frequencies(whole.language).get(word, 0) / 100, False
    others = tuple(other for other in known.anagrams(word) if other != word)
    return Ruling(word, counts, zipf, obscure, word in known, others)
