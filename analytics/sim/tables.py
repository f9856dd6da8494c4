"""Tables of rows: in memory, and written batch by batch as CSV or Parquet."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from analytics.errors import InputError
from analytics.support.spreadsheets import csv_text


@dataclass(frozen=True)
class Chunk:
    """The rows of games `first` to `stop` − 1, by table."""

    first: int
    stop: int
    tables: Mapping[str, pa.Table]

    def between(self, first: int, stop: int) -> Chunk:
        """Those of its games that lie in a range."""
        first, stop = max(first, self.first), min(stop, self.stop)
        if (first, stop) == (self.first, self.stop):
            return self
        return Chunk(first, stop, {name: between(rows, first, stop) for name, rows in self.tables.items()})

    def first_unlike(self, other: Chunk) -> int | None:
        """The first of its games, if any, that has other rows in a chunk that covers them all."""

        def text(chunk: Chunk, first: int, stop: int) -> dict[str, str]:  # in which a NaN equals itself
            return {name: repr(rows.to_pydict()) for name, rows in chunk.between(first, stop).tables.items()}

        if text(self, self.first, self.stop) == text(other, self.first, self.stop):
            return None
        games = range(self.first, self.stop)
        return next(game for game in games if text(self, game, game + 1) != text(other, game, game + 1))


def joined(chunks: Sequence[Chunk]) -> Chunk:
    """Consecutive chunks as one."""
    tables = {name: pa.concat_tables(chunk.tables[name] for chunk in chunks) for name in chunks[0].tables}
    return Chunk(chunks[0].first, chunks[-1].stop, {name: t.combine_chunks() for name, t in tables.items()})


def between(rows: pa.Table, first: int, stop: int) -> pa.Table:
    start, end = np.searchsorted(to_numpy(rows["game"]), [first, stop])
    return rows.slice(start, end - start)


def widened(rows: pa.Table) -> pa.Table:
    """With narrower integers as int64, since pandas and NumPy overflow in silence."""
    for place, field in enumerate(rows.schema):
        if pa.types.is_integer(field.type) and field.type.bit_width < 64:
            rows = rows.set_column(place, field.with_type(pa.int64()), rows.column(place).cast(pa.int64()))
    return rows


def to_table(columns: Mapping[str, np.ndarray | pa.Array], schema: pa.Schema) -> pa.Table:
    """From numbers, flags, and ASCII bytes padded with zeros, or from arrays that are ready."""
    arrays = [columns[field.name] for field in schema]
    pairs = zip(arrays, schema.types, strict=True)
    return pa.Table.from_arrays(
        [a if isinstance(a, pa.Array) else _array(a, t) for a, t in pairs], schema=schema
    )


def text_array(letters: np.ndarray, starts: np.ndarray) -> pa.Array:
    """Strings that lie end to end, from where each starts and the last ends."""
    buffers = [starts.astype(np.int32), letters.ravel()[: starts[-1]].copy()]
    return pa.Array.from_buffers(pa.string(), len(starts) - 1, [None, *map(pa.py_buffer, buffers)])


def _array(values: np.ndarray, kind: pa.DataType) -> pa.Array:
    if kind == pa.string():
        padded = np.ascontiguousarray(values).view(np.uint8)
        return text_array(padded[padded != 0], np.append(0, np.strings.str_len(values).cumsum()))
    data = (
        np.packbits(values, bitorder="little")
        if kind == pa.bool_()
        else np.ascontiguousarray(values, str(kind))
    )
    return pa.Array.from_buffers(kind, len(values), [None, pa.py_buffer(data)])


def to_numpy(column: pa.ChunkedArray) -> np.ndarray:
    """Numbers and flags keep their type. Text, lists and columns with nulls become Python objects."""
    kind = column.type
    plain = pa.types.is_integer(kind) or pa.types.is_floating(kind) or pa.types.is_boolean(kind)
    if column.null_count or not plain or not column.num_chunks:
        return np.fromiter(column.to_pylist(), object, len(column))
    read = _flags if pa.types.is_boolean(kind) else np.from_dlpack
    return np.concatenate([read(chunk) for chunk in column.chunks])


def _flags(array: pa.Array) -> np.ndarray:
    bits = np.unpackbits(np.frombuffer(array.buffers()[1] or b"", np.uint8), bitorder="little")
    return bits[array.offset : array.offset + len(array)].view(bool)


_GROUP_ROWS = 32_768


def table_format(path: Path) -> str:
    extension = path.suffix.lower().removeprefix(".")
    if extension not in ("csv", "parquet") or path.is_dir():
        raise InputError(
            f"Cannot tell what kind of table {path} is; name a file that ends in .csv or .parquet."
        )
    return extension


def know_pandas_types() -> None:
    """Arrow reads a period or an interval as bare numbers until pandas has registered its types."""
    import pandas as pd

    pa.array(pd.array([], dtype="period[D]"))


def cells(column: pa.ChunkedArray) -> list[Any]:
    """As Python objects, which print as their owner knows them: a period as 2020-02."""
    if not getattr(column.type, "extension_name", "").startswith("pandas."):
        return column.to_pylist()
    values = column.to_pandas()
    return values.astype(object).where(values.notna(), None).tolist()


def renamed(rows: pa.Table, names: Sequence[str]) -> pa.Table:
    """With all that is known of the columns' types, including what pandas keeps beside them."""
    metadata = dict(rows.schema.metadata or {})
    if known := rows.schema.pandas_metadata:
        new = dict(zip(rows.column_names, names, strict=True))
        for column in known["columns"]:
            if (name := column["field_name"]) != new.get(name, name):
                column["name"] = column["field_name"] = new[name]
        known["index_columns"] = [new.get(str(index), index) for index in known["index_columns"]]
        metadata[b"pandas"] = json.dumps(known)
    fields = [field.with_name(name) for field, name in zip(rows.schema, names, strict=True)]
    return pa.Table.from_arrays(rows.columns, schema=pa.schema(fields, metadata))


def csv_pieces(tables: Iterable[pa.Table]) -> Iterator[str]:
    for number, rows in enumerate(tables):
        header = [] if number else [rows.column_names]
        yield csv_text(chain(header, zip(*map(cells, rows.columns), strict=True)))


def write_tables(file: BinaryIO, extension: str, tables: Iterator[pa.Table]) -> None:
    """There is at least one table, and all have the same columns."""
    if extension == "csv":
        file.writelines(piece.encode() for piece in csv_pieces(tables))
        return
    group = [next(tables)]
    with pq.ParquetWriter(file, group[0].schema, compression="zstd") as writer:
        for rows in tables:
            if sum(map(len, group)) >= _GROUP_ROWS:
                writer.write_table(pa.concat_tables(group))
                group = []
            group.append(rows)
        writer.write_table(pa.concat_tables(group))
