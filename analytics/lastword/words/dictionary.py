"""Dictionaries: the shipped ones, users' own, and those narrowed from them."""

from __future__ import annotations

import hashlib
import json
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache, reduce
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np

from analytics.errors import InputError
from analytics.lastword.game.grid import Grid, Move, quoted
from analytics.lastword.game.languages import ENGLISH, Language, language_named
from analytics.lastword.game.rules import Anagrams, Play, Usage, play_of, rules_named
from analytics.lastword.notation.grids import parse_grid
from analytics.lastword.words import wordlist
from analytics.lastword.words.index import Index, anagrams, index_of
from analytics.lastword.words.shipped import (
    LONGEST,
    SHIPPED,
    SHORTEST,
    WORD,
    earlier_words,
    is_everyday,
    shipped_words,
)
from analytics.lastword.words.wordlist import read_words
from analytics.support.caches import cached, fingerprint, sources_of
from analytics.support.context import named, note
from analytics.support.files import read_bytes

WordList = Path | bytes | str | Iterable[str]

MAX_ZIPF = 8

_INDEXING = threading.Lock()
_offered: dict[str, Dictionary] = {}


@dataclass(frozen=True)
class Source:
    """A user's word list, from wherever it is given. Reading one is slow, so the result is cached."""

    name: str
    data: bytes
    column: str | None
    keep_capitalised: bool
    is_items: bool = False  # each line was given as one word, so none is a title
    language: str | None = None  # its code; None leaves it to be recognised
    is_exclusion: bool = False

    @classmethod
    def of(cls, words: WordList, name: str, column: str | int | None, keep_capitalised: bool) -> Source:
        column = None if column is None else str(column).strip().lower()
        if isinstance(words, Path):
            words = read_bytes(words, f"word list {words}", wordlist.MAX_BYTES)
        if isinstance(words, bytes):
            return cls(name, words, column, keep_capitalised)
        if isinstance(words, str):
            return cls(name, words.encode(errors="replace"), column, keep_capitalised)
        items = list(words)
        data = "\n".join(items).encode(errors="replace")
        return cls(
            name, data, column, keep_capitalised, all(item.replace(" ", "").isalpha() for item in items)
        )

    @property
    def options(self) -> dict[str, Any]:
        """Those that are not at their defaults."""
        options = {"column": self.column, "keep_capitalised": self.keep_capitalised}
        return {name: value for name, value in options.items() if value}

    def read(self) -> tuple[np.ndarray, Language, list[str]]:
        """Its words packed and in order, its language, and notes on it, of which the first is the tally."""

        def make() -> tuple[np.ndarray, Language, list[str]]:
            data = json.dumps(self.data.decode().split("\n")).encode() if self.is_items else self.data
            try:
                kept, language, notes = read_words(
                    data, self.column, self.keep_capitalised, self.language, self.is_exclusion
                )
            except InputError as error:
                raise type(error)(f"Cannot read the word list {self.name}. {error}") from error
            return np.sort(np.array(list(map(language.pack, kept)), WORD)), language, notes

        # A note may name an option, and callers spell them differently.
        reading = repr(
            (named("column"), self.options, self.is_items, self.language, self.is_exclusion)
        ).encode()
        source = fingerprint(sources_of(Path(__file__))).encode()
        return cached("lists", source + reading + hashlib.sha256(self.data).digest(), make)


@dataclass(frozen=True, eq=False, repr=False)
class Dictionary:
    """A set of words. Get one from `Dictionary.of` or `Dictionary.read`; threads may share it."""

    name: str
    _words: np.ndarray  # packed, in order
    excluded: tuple[str, ...] = ()  # the names of the lists taken out of it
    min_zipf: float | None = None
    _reading: dict[str, Any] = field(default_factory=dict)  # the options that its lists were read with
    language: Language = ENGLISH
    _sources: tuple[Source, ...] = ()  # its list and then its exclusions, while they alone give it
    _built: list[Index] = field(default_factory=list, init=False)

    def __post_init__(self) -> None:
        if not len(self._words):
            raise InputError(f"No word is left in the dictionary {self.description}.")

    @classmethod
    def of(cls, dictionary: AnyDictionary = "standard") -> Dictionary:
        """A shipped dictionary by its name, or the word list at a `Path`. A string never names a file.

        >>> Dictionary.of("common")
        <Dictionary common: 44,264 words>
        """
        if isinstance(dictionary, Dictionary):
            return dictionary
        if isinstance(dictionary, Path):
            return cls.read(dictionary)
        if str(dictionary) in _offered:
            return _offered[dictionary]
        name = str(dictionary).strip().lower()
        if name not in SHIPPED:
            raise InputError(
                f"Unknown dictionary {quoted(str(dictionary))}; choose common, standard or large, "
                "or give a Path to a list of your own."
            )
        return _shipped(name)

    @classmethod
    def read(
        cls,
        words: WordList,
        *,
        name: str = "custom",
        column: str | int | None = None,
        keep_capitalised: bool = False,
        language: str | None = None,
    ) -> Dictionary:
        """A user's own list: a `Path`, the bytes or the text of a file, or the words themselves.

        `column` is the heading or the number of a table's column of words, or "all". Capitalised entries of
        a lower-case list are taken for names, unless `keep_capitalised` is set. `language`, such as "fr",
        is by default recognised from the words.

        >>> "cat" in Dictionary.read("cat,chat\\ndog,chien", column=1)
        True
        """
        if isinstance(words, Path) and name == "custom":
            name = words.name
        code = None if language is None else language_named(language).code
        return cls._read(replace(Source.of(words, name, column, keep_capitalised), language=code))

    @classmethod
    def _read(cls, source: Source) -> Dictionary:
        kept, language, (tally, *remarks) = source.read()
        if not len(kept):
            raise InputError(f"The word list {source.name} has no word of 2 to 9 letters: {tally}.")
        _tell(source.name, tally, *remarks)
        return cls(source.name, kept, _reading=source.options, language=language, _sources=(source,))

    def in_language(self, language: Language) -> Dictionary:
        """Its lists read again in another language, if its own was only recognised."""
        if language == self.language or not self._sources or self._sources[0].language:
            return self
        source, *exclusions = self._sources
        return reduce(Dictionary._without, exclusions, self._read(replace(source, language=language.code)))

    def without(
        self, words: WordList, *, name: str = "exclusions", column: str | int | None = None
    ) -> Dictionary:
        """This dictionary less the words of a list, given as for `read`. Capitalised entries count.

        >>> Dictionary.read(["cat", "dog", "hen", "pig"]).without("Cat, Hen")
        <Dictionary custom without exclusions: 2 words>
        """
        if isinstance(words, Path) and name == "exclusions":
            name = words.name
        return self._without(Source.of(words, name, column, keep_capitalised=True))

    def _without(self, source: Source) -> Dictionary:
        unwanted, _, (tally, *remarks) = replace(
            source, language=self.language.code, is_exclusion=True
        ).read()
        fewer = replace(
            self,
            _words=self._words[~np.isin(self._words, unwanted)],
            excluded=(*self.excluded, source.name),
            _reading=self._reading | ({"column": source.column} if source.column else {}),
            _sources=(*self._sources, source) if self._sources else (),
        )
        _tell(source.name, f"{tally}; that takes {len(self) - len(fewer):,} out of {self.name}", *remarks)
        return fewer

    def familiar(self, min_zipf: float) -> Dictionary:
        """Only the words that have at least this Zipf frequency; 3 is once in a million words.

        Above 0, English words must be in `common` too, since a rarer one's frequency may be that of a name.
        """
        check_zipf(min_zipf)
        kept = np.sort(self._index.words[self._index.zipf / 100 >= min_zipf])
        if min_zipf and self.language == ENGLISH:
            kept = kept[is_everyday(kept)]
        return replace(self, _words=kept, min_zipf=max(float(min_zipf), self.min_zipf or 0.0), _sources=())

    def edition(self, digits: str) -> Dictionary:
        """A shipped list as it was when its hash began with these digits; failing that, this dictionary."""
        words = earlier_words(self.name, digits) if self.shipped else None
        return self if words is None else replace(self, _words=words)

    def within(self, other: Dictionary) -> Dictionary:
        """Only the words that `other` has too."""
        if other.language != self.language:
            raise InputError(
                f"A player cannot have the {other.language.name} words of {other.description} in a game in "
                f"{self.language.name}."
            )
        shared = np.isin(self._words, other._words)
        return self if shared.all() else replace(self, _words=self._words[shared], _sources=())

    def anagrams(self, letters: str) -> Mapping[str, Usage]:
        """The words that the letters rearrange into, with how common each is, most familiar first.

        >>> list(Dictionary.of().anagrams("staf"))
        ['FAST', 'FATS']
        """
        return self._remembered_anagrams(letters)

    @cached_property
    def _remembered_anagrams(self) -> Anagrams:
        """The moves of a position ask for the same stretches again and again."""
        index, language = self._index, self.language

        @lru_cache(maxsize=4096)
        def found(letters: str) -> dict[str, Usage]:
            letters = language.capitals(letters)
            if not SHORTEST <= len(letters) <= LONGEST or not language.spells(letters):
                return {}
            words = anagrams(index, language.pack(letters))
            return {language.unpack(word): Usage(zipf, obscure) for word, zipf, obscure in words}

        return found

    @cached_property
    def sha256(self) -> str:
        """The hash of the words, in capitals and in order, each followed by a line feed."""
        return hashlib.sha256(
            self.language.unpack(b"\n".join(self._words.tolist()) + b"\n").encode()
        ).hexdigest()

    @property
    def shipped(self) -> bool:
        """Whether its name alone gives this dictionary."""
        return self.description in SHIPPED and self == _shipped(self.name)

    @property
    def description(self) -> str:
        return describe(self.name, self.excluded, self.min_zipf)

    @property
    def _index(self) -> Index:
        if not self._built:
            with _INDEXING:
                if not self._built:
                    self._built.append(index_of(self._words, self.language, self.sha256))
        return self._built[0]

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "excluded": list(self.excluded),
            "min_zipf": self.min_zipf,
            "language": self.language.code,
            "alphabet": self.language.alphabet,
            "words": len(self),
            "sha256": self.sha256,
            **self._reading,
        }

    def __len__(self) -> int:
        return len(self._words)

    def __contains__(self, word: str) -> bool:
        return self.language.capitals(word) in self.anagrams(word)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dictionary) and (self.sha256, self.language) == (
            other.sha256,
            other.language,
        )

    def __hash__(self) -> int:
        return hash(self.sha256)

    def __reduce__(self) -> tuple[Any, ...]:
        if self.shipped:
            return _shipped, (self.name,)
        # The index is ten times the size of the words, so a cluster's workers build their own.
        return Dictionary, (
            self.name,
            self._words,
            self.excluded,
            self.min_zipf,
            self._reading,
            self.language,
        )

    def __repr__(self) -> str:
        return f"<Dictionary {self.description}: {len(self):,} words>"


AnyDictionary = Dictionary | str | Path


def offered() -> dict[str, Dictionary]:
    """The users' lists that are known by name at present."""
    return dict(_offered)


@contextmanager
def offering(dictionaries: Iterable[Dictionary]) -> Iterator[None]:
    """Within the block, every thread knows these by their names, as it does the shipped ones."""
    try:
        for each in dictionaries:
            if each.name in _offered or (each.name.lower() in SHIPPED and not each.shipped):
                raise InputError(f"Two word lists are named {each.name}; rename one.")
            _offered[each.name] = each
        yield
    finally:
        _offered.clear()


def describe(name: str, excluded: Iterable[str], min_zipf: float | None) -> str:
    """Such as "standard without banned.txt at Zipf 3 and up"."""
    without = f" without {' or '.join(excluded)}" if excluded else ""
    return name + without + ("" if min_zipf is None else f" at Zipf {min_zipf:g} and up")


def check_zipf(zipf: float) -> None:
    if not isinstance(zipf, Real) or not 0 <= zipf <= MAX_ZIPF:
        raise InputError(f"A Zipf frequency is from 0 to {MAX_ZIPF}, not {zipf!r}; 3 is a usual limit.")


def _tell(name: str, *remarks: str) -> None:
    for remark in remarks:
        note(f"{name}: {remark}.")


@cache
def _shipped(name: str) -> Dictionary:
    return Dictionary(name, shipped_words(name))


def score_move(
    grid: Grid | str, move: Move | str, *, dictionary: AnyDictionary = "standard", rules: str = "henle"
) -> Play:
    """The words and the score of a move. An illegal one raises `IllegalMoveError`, with the reason.

    >>> print(score_move("FAS/TEN/SEA", "T@g4"))
    T@g4 scores 12: FAST × TEN
    """
    words = Dictionary.of(dictionary)
    grid, move = parse_grid(grid, words.language), Move.of(move, words.language)
    return play_of(grid, move, words.anagrams, rules_named(rules))
