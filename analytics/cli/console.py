"""Printing: answers to standard output, remarks to standard error, and users' text always as text."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Mapping, Sequence
from typing import Any

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Spell out the characters that a terminal would obey."""
    return _CONTROL.sub(lambda match: ascii(match.group())[1:-1], text)


def say(text: str = "") -> None:
    print(printable(text))


def remark(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def say_json(answer: Mapping[str, Any]) -> None:
    print(json.dumps(answer, allow_nan=False))


def say_table(header: Sequence[str], rows: Sequence[Sequence[str]], align: str) -> None:
    """Print columns, each aligned by its letter in `align`: "l" or "r"."""
    lines = [[printable(cell) for cell in line] for line in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = zip(line, widths, align, strict=True)
        say("  ".join(cell.rjust(n) if side == "r" else cell.ljust(n) for cell, n, side in cells).rstrip())
