"""The flags that choose the Last Word's words, and `analytics word`."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from analytics.cli.options import Json, request_flags, say_answer
from analytics.errors import InputError
from analytics.support.options import flag_words

if TYPE_CHECKING:
    from analytics.lastword import Dictionary

Column = Annotated[
    str | None,
    typer.Option("--column", metavar="NAME|N|all", help="The column of your word list that holds the words."),
]
KeepCapitalised = Annotated[
    bool,
    typer.Option(
        "--keep-capitalised",
        "--keep-capitalized",
        help="Keep your list's capitalised words, which are otherwise skipped as names.",
    ),
]
LanguageCode = Annotated[
    str | None,
    typer.Option(
        "--language",
        metavar="CODE",
        help="The language of your word list, such as fr. By default it is recognised.",
    ),
]


@dataclass(frozen=True)
class Words:
    """The flags that choose the words, in every command that has any."""

    dictionary: Annotated[
        str | None,
        typer.Option(metavar="NAME|FILE", help="common, standard (the default), large, or your own list."),
    ] = None
    language: LanguageCode = None
    column: Column = None
    keep_capitalised: KeepCapitalised = False
    exclude: Annotated[
        list[str] | None,
        typer.Option("--exclude", metavar="FILE", help="Drop the words of this list. May be given again."),
    ] = None
    min_zipf: Annotated[
        float | None,
        typer.Option(
            metavar="Z",
            help="Suggest and play only words that are at least this common: 3 is once in a million words, "
            "and 4 is ten times as often. A rarer word that you find still scores.",
        ),
    ] = None

    def options(self) -> dict[str, Any]:
        """`dictionary` and `min_zipf` as the Python calls take them; only those that were given."""
        options: dict[str, Any] = {} if self.min_zipf is None else {"min_zipf": self.min_zipf}
        if self.dictionary_flags():
            options["dictionary"] = self.open()
        return options

    def dictionary_flags(self) -> list[str]:
        """What gives this dictionary again on a command line."""
        switch = self.keep_capitalised or None  # it has no --no- form
        return flag_words(asdict(self) | {"keep_capitalised": switch, "min_zipf": None})

    def flags(self) -> list[str]:
        zipf = [] if self.min_zipf is None else ["--min-zipf", f"{self.min_zipf:g}"]
        return self.dictionary_flags() + zipf

    def open(self) -> Dictionary:
        from analytics.lastword.game.languages import ENGLISH, language_named
        from analytics.lastword.words.dictionary import Dictionary
        from analytics.lastword.words.shipped import SHIPPED
        from analytics.lastword.words.wordlist import DoubtError

        name, column = "standard" if self.dictionary is None else self.dictionary, self.column
        is_shipped = name.strip().lower() in SHIPPED
        if is_shipped and (self.keep_capitalised or (column and not self.exclude)):
            flag = "--keep-capitalised" if self.keep_capitalised else "--column"
            raise InputError(f"{flag} is for a word list of your own, given as --dictionary FILE.")
        if is_shipped and language_named(self.language or ENGLISH) != ENGLISH:
            raise InputError(
                "The shipped lists are English; give a list in that language as --dictionary FILE."
            )
        if is_shipped:
            dictionary = Dictionary.of(name)
        elif Path(name).expanduser().exists():
            dictionary = Dictionary.read(
                Path(name), language=self.language, column=column, keep_capitalised=self.keep_capitalised
            )
        else:
            raise InputError(
                f"There is no word list {name}. The shipped ones are common, standard and large."
            )
        for unwanted in map(Path, self.exclude or ()):
            try:
                dictionary = dictionary.without(unwanted, column=column if is_shipped else None)
            except DoubtError:  # the column is the dictionary's, but serves an exclusion that needs one too
                dictionary = dictionary.without(unwanted, column=column)
        return dictionary


word_flags = request_flags(Words, "words")


@word_flags
def word_command(
    asked: Annotated[list[str], typer.Argument(metavar="WORD", help="The words in dispute.")],
    words: Words,
    json: Json = False,
) -> None:
    """Say whether a word counts in the Last Word.

    \b
    Examples:
      analytics word colour tyre kos
      analytics word niño --dictionary spanish.txt
    """
    from analytics.lastword import look_up

    say_answer(look_up(asked, **words.options()), json)
