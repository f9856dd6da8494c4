"""The blocks of a document as text for a terminal."""

import textwrap
from collections.abc import Iterable, Iterator

from analytics.report.document import Block, Code, Notice, Paragraph, Table

_WIDTH = 80


def wrapped(text: str) -> str:
    return textwrap.fill(text, _WIDTH, break_on_hyphens=False, break_long_words=False)


def table_text(table: Table) -> str:
    lines = [table.header, *table.rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    sides = [{"l": "<", "r": ">"}[side] for side in table.align or "l" + "r" * (len(widths) - 1)]
    return "\n".join(
        "  ".join(
            f"{cell:{side}{width}}" for cell, side, width in zip(line, sides, widths, strict=True)
        ).rstrip()
        for line in lines
    )


def block_texts(blocks: Iterable[Block]) -> Iterator[str]:
    for block in blocks:
        if isinstance(block, Table):
            yield "\n".join([*textwrap.wrap(block.caption, _WIDTH), table_text(block)])
        elif isinstance(block, Code):
            yield block.text
        elif isinstance(block, Paragraph | Notice):
            yield wrapped(block.text)
