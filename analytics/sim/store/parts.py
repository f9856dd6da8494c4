"""The files of a run: its Parquet parts, and the journal of a part that is still being played.

A part is written as hidden drafts, one for each table. Their checksums go into run.json, and only then are
they renamed into the tables; between those two steps, readers use the drafts. A part is named by its first
game, so a longer part replaces a shorter in one step and no reader meets a row twice.

The journal is a write-ahead log: chunks are appended to it as they finish, until the part is published. A
record is a header and then one Arrow stream for each table, in the order of their names. A crash can tear
only the last record, which is then ignored.
"""

from __future__ import annotations

import hashlib
import os
import struct
import time
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from io import BufferedReader
from pathlib import Path
from typing import BinaryIO, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from analytics.sim.store.manifest import Checksum, Part
from analytics.sim.tables import Chunk, joined
from analytics.support.files import remove_file

DRAFTS = "*/.part-*.draft"
JOURNALS = ".journal-*"

# Giving up early on a dictionary for a column of unique text saves a third of the time.
_ENCODING = {"compression": "zstd", "dictionary_pagesize_limit": 2**17}

_HEADER = struct.Struct("<qqqI")  # first, stop, the length of the streams, a CRC-32 of range and streams
_IPC_OPTIONS = pa.ipc.IpcWriteOptions(compression="lz4", use_threads=False)
_SYNC_SECONDS = 2.0


def part_path(folder: Path, table: str, first: int) -> Path:
    return folder / table / f"part-{first:011d}.parquet"


def draft_path(folder: Path, table: str, first: int) -> Path:
    return folder / table / f".part-{first:011d}.draft"


def checksum_of(path: Path) -> Checksum:
    with path.open("rb") as file:
        return Checksum(path.stat().st_size, _digest(file))


def open_verified(folder: Path, table: str, part: Part) -> BufferedReader | None:
    """A part's file, if it matches its checksum. It stays open, so what was checked is what is read."""
    checksum = part.files[table]
    for path in (draft_path(folder, table, part.first), part_path(folder, table, part.first)):
        with suppress(FileNotFoundError, NotADirectoryError):
            file = path.open("rb")
            if os.fstat(file.fileno()).st_size == checksum.bytes and _digest(file) == checksum.sha256:
                return file
            file.close()
    return None


def faults(folder: Path, part: Part) -> list[str]:
    """What is wrong with each of a part's files that fails its checksum."""
    found = []
    for table, checksum in part.files.items():
        if file := open_verified(folder, table, part):
            file.close()
            continue
        path = part_path(folder, table, part.first)
        if not path.exists():
            state = "missing"
        elif (size := path.stat().st_size) < checksum.bytes:
            state = f"truncated ({size:,} of {checksum.bytes:,} bytes)"
        else:
            state = "altered"
        found.append(f"{table}/{path.name} is {state}")
    return found


def is_published(folder: Path, part: Part) -> bool:
    """Whether a part is intact and in its tables, with no draft standing in for it."""
    paths = {part_path(folder, table, part.first): checksum for table, checksum in part.files.items()}
    return all(path.is_file() and checksum_of(path) == checksum for path, checksum in paths.items())


def row_groups(file: BufferedReader, columns: Sequence[str] | None = None) -> Iterator[pa.Table]:
    parquet = pq.ParquetFile(file, pre_buffer=False)
    for group in range(parquet.num_row_groups):
        yield parquet.read_row_group(group, columns, use_threads=False)


def chunks(folder: Path, part: Part, group_games: int) -> Iterator[Chunk]:
    """A part, a row group at a time, or nothing if it is damaged."""
    with ExitStack() as stack:
        groups = {}
        for table in part.files:
            if not (file := open_verified(folder, table, part)):
                return
            groups[table] = row_groups(stack.enter_context(file))
        for first in range(part.first, part.stop, group_games):
            yield Chunk(first, min(first + group_games, part.stop), {n: next(g) for n, g in groups.items()})


def _digest(file: BufferedReader) -> str:
    return hashlib.file_digest(file, "sha256").hexdigest()


class PendingPart:
    """A part being written. Its row groups hold fixed ranges of games, however the chunks fell."""

    def __init__(self, folder: Path, schemas: Mapping[str, pa.Schema], first: int, group_games: int) -> None:
        self.first = self.stop = first
        self._group_games = group_games
        self._waiting: list[Chunk] = []
        self._paths = {name: draft_path(folder, name, first) for name in schemas}
        self._writers: dict[str, pq.ParquetWriter] = {}
        for name, path in self._paths.items():
            path.parent.mkdir(exist_ok=True)
            # The least and greatest text of a row group are dear to find, and let no reader skip one.
            numbers = [field.name for field in schemas[name] if field.type != pa.string()]
            self._writers[name] = pq.ParquetWriter(
                path.absolute(), schemas[name], write_statistics=numbers, **_ENCODING
            )

    def add(self, chunk: Chunk) -> None:
        while self.stop < chunk.stop:
            group_end = self.stop + self._group_games - (self.stop - self.first) % self._group_games
            self._waiting.append(chunk.between(self.stop, group_end))
            self.stop = self._waiting[-1].stop
            if self.stop == group_end:
                self._write_group()

    def is_in_place(self) -> bool:
        return all(path.exists() for path in self._paths.values())

    def finish(self) -> Part:
        if self._waiting:
            self._write_group()
        checksums = {}
        for name, path in self._paths.items():
            self._writers[name].close()
            with path.open("r+b") as file:
                os.fsync(file.fileno())
            checksums[name] = checksum_of(path)
        return Part(self.first, self.stop, checksums)

    def close(self) -> None:
        for writer in self._writers.values():
            with suppress(OSError):  # an unfinished draft is deleted anyway
                writer.close()
            writer.is_open = False  # or its finaliser would try again

    def _write_group(self) -> None:
        group, self._waiting = joined(self._waiting), []
        for name, rows in group.tables.items():
            self._writers[name].write_table(rows, row_group_size=max(len(rows), 1))


class _Record(NamedTuple):
    first: int
    stop: int
    length: int
    crc: int
    offset: int


def journal_path(folder: Path, part_first: int) -> Path:
    return folder / f".journal-{part_first:011d}"


def journal_end(path: Path, start: int) -> int:
    """The game after a journal's last, counting on from `start`. Only headers are read."""
    try:
        with path.open("rb") as file:
            return max((record.stop for record in _records(file, start)), default=start)
    except FileNotFoundError:
        return start


def read_journal(path: Path, start: int, tables: Iterable[str]) -> Iterator[Chunk]:
    """The chunks from game `start` on, for as long as they are intact."""
    try:
        with path.open("rb") as file:
            yield from (chunk for chunk, _ in _chunks(file, start, tables))
    except FileNotFoundError:
        return


def discard_journal(path: Path) -> None:
    """Remove a journal whose games are published. One that a reader holds open can go later."""
    with suppress(PermissionError):
        remove_file(path)


class Journal:
    """A journal open for writing."""

    def __init__(self, path: Path) -> None:
        path.touch()
        self._path = path
        self._file = path.open("r+b", buffering=0)
        self._synced = time.monotonic()

    def recover(self, start: int, tables: Iterable[str]) -> Iterator[Chunk]:
        """Yield the intact chunks from game `start` on, and cut off whatever follows them."""
        end = 0
        for chunk, record in _chunks(self._file, start, tables):
            end = record.offset + record.length
            yield chunk
        self._file.truncate(end)
        self._file.seek(end)

    def append(self, chunk: Chunk) -> None:
        sink = pa.BufferOutputStream()
        for _, rows in sorted(chunk.tables.items()):
            with pa.ipc.new_stream(sink, rows.schema, options=_IPC_OPTIONS) as stream:
                stream.write_table(rows)
        body = sink.getvalue()
        crc = _crc(chunk.first, chunk.stop, body)
        unwritten = memoryview(_HEADER.pack(chunk.first, chunk.stop, len(body), crc) + body)
        while unwritten:
            unwritten = unwritten[self._file.write(unwritten) :]
        if time.monotonic() - self._synced > _SYNC_SECONDS:  # against a power cut; a kill needs no sync
            os.fsync(self._file.fileno())
            self._synced = time.monotonic()

    def is_in_place(self) -> bool:
        """False once it has been deleted or moved, even if another file has taken its name."""
        return self._path.exists() and os.path.samestat(self._path.stat(), os.fstat(self._file.fileno()))

    def close(self) -> None:
        self._file.close()

    def remove(self) -> None:
        self.close()
        discard_journal(self._path)


def _records(file: BinaryIO, start: int) -> Iterator[_Record]:
    size, offset = os.fstat(file.fileno()).st_size, 0
    while True:
        file.seek(offset)
        if len(header := file.read(_HEADER.size)) < _HEADER.size:
            return
        first, stop, length, crc = _HEADER.unpack(header)
        offset += _HEADER.size
        if not 0 < length <= size - offset or first > start:
            return
        if first == start:  # earlier records were published just before a crash
            yield _Record(first, stop, length, crc, offset)
            start = stop
        offset += length


def _chunks(file: BinaryIO, start: int, tables: Iterable[str]) -> Iterator[tuple[Chunk, _Record]]:
    names = sorted(tables)
    for record in _records(file, start):
        body = file.read(record.length)
        if _crc(record.first, record.stop, body) != record.crc:
            return
        streams = pa.BufferReader(body)
        rows = {name: pa.ipc.open_stream(streams).read_all() for name in names}
        yield Chunk(record.first, record.stop, rows), record


def _crc(first: int, stop: int, body: bytes) -> int:
    return zlib.crc32(body, zlib.crc32(struct.pack("<qq", first, stop)))
