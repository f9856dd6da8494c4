"""The tables of a Last Word run. Players are 1 and 2, in the order that they were named. Nothing is null."""

from collections.abc import Mapping

import numpy as np
import pyarrow as pa

from analytics.lastword.grid import LINES

WORD_COLUMNS = tuple(f"{line}_word" for line in LINES)

MOVES = pa.schema(
    [
        ("game", pa.int64()),
        ("turn", pa.int8()),  # from 1
        ("player", pa.int8()),
        ("letter", pa.string()),
        ("cell", pa.string()),
        ("score", pa.int16()),
        *((name, pa.string()) for name in WORD_COLUMNS),  # the most familiar anagram, or "" for no word
        ("open_sides", pa.int8()),  # after the move
    ]
)

GAMES = pa.schema(
    [
        ("game", pa.int64()),  # from 0; games 2n and 2n + 1 share a start
        ("start", pa.string()),  # nine letters, or nine rows joined by "/"
        ("first", pa.int8()),  # the player who moved first
        ("score1", pa.int32()),
        ("score2", pa.int32()),
        ("winner", pa.int8()),  # 0 for a draw
        ("moves", pa.int8()),
    ]
)


def table(columns: Mapping[str, np.ndarray], schema: pa.Schema) -> pa.Table:
    """Built from buffers, because `pa.array` imports pandas and keeps the zeros that pad numpy's text."""
    return pa.Table.from_arrays([_array(columns[field.name], field.type) for field in schema], schema=schema)


def _array(values: np.ndarray, kind: pa.DataType) -> pa.Array:
    if kind == pa.string():
        offsets = np.append(0, np.strings.str_len(values).cumsum()).astype(np.int32)
        padded = np.ascontiguousarray(values).view(np.uint8)
        buffers = [offsets, padded[padded != 0]]
    else:
        buffers = [np.ascontiguousarray(values, str(kind))]
    return pa.Array.from_buffers(kind, len(values), [None, *map(pa.py_buffer, buffers)])
