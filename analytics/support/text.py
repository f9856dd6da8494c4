"""Text for people: made safe to show, numbers put into words, and commands quoted for a shell."""

import os
import re
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import PurePath

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def visible(text: str) -> str:
    """Spell out characters that terminals obey, XML or UTF-8 forbids, or that reorder a line."""
    return _UNPRINTABLE.sub(lambda match: ascii(match.group())[1:-1], text)


def in_columns(lines: Sequence[Sequence[str]], align: str) -> str:
    """A table as plain text, each column aligned by its letter in `align`: "l" or "r".

    >>> print(in_columns([["Move", "Score"], ["[b]", "7"]], "lr"))
    Move  Score
    [b]       7
    """
    from rich.cells import cell_len  # rich's own tables take 2 ms a row

    rows: list[tuple[str, ...]] = []
    for line in lines:  # a cell may itself have several lines
        rows += zip_longest(*(visible(cell).expandtabs().split("\n") for cell in line), fillvalue="")
    columns = []
    for texts, side in zip(zip_longest(*rows, fillvalue=""), align, strict=False):
        width = max(map(cell_len, texts))
        pad = str.ljust if side == "l" else str.rjust
        columns.append([pad(text, width + len(text) - cell_len(text)) for text in texts])
    return "\n".join("  ".join(row).rstrip() for row in zip(*columns, strict=True))


def counted(number: int, noun: str) -> str:
    """Such as "1 game" or "1,000 games"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Sequence[str], link: str = "and") -> str:
    """Such as "a, b and c"."""
    return f" {link} ".join([", ".join(items[:-1]), items[-1]] if len(items) > 1 else items)


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, this leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


def slug(text: str) -> str:
    """A name in lower case, with hyphens between its words."""
    return "-".join(re.findall(r"[^\s_-]+", text.lower()))


def natural_order(name: str) -> str:
    """A key that sorts game-2 before game-10."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(20), name)


def command_line(*words: object) -> str:
    """`analytics` with these arguments, as sh reads it, or on Windows cmd.exe. Give files as paths.

    >>> command_line("simulate", "bowling", "--deals", 1000)
    'analytics simulate bowling --deals 1000'
    """
    import oslex

    return oslex.join(["analytics", *map(_argument, words)])


def _argument(word: object) -> str:
    looks_like_a_flag = isinstance(word, PurePath) and str(word).startswith("-")
    return f".{os.sep}{word}" if looks_like_a_flag else str(word)
