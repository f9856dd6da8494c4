"""The library: a folder of records, which any number of terminals and services may use at once."""

import os
import re
import secrets
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

from analytics.coach.match import Match
from analytics.coach.record import Header, now, parse_record
from analytics.coach.summary import standing_of
from analytics.errors import ConflictError, InputError, StorageError
from analytics.support.context import note
from analytics.support.files import decode, read_text, replace_file
from analytics.support.outputs import free_name, make_folder, write_file
from analytics.support.text import natural_order

FOLDER = Path("records")
MAX_RECORDS = 2_000
FULL = f"A library holds at most {MAX_RECORDS:,} games; remove some first."
MOVED_ON = "The game has gone on elsewhere, so nothing was changed."

_REMOVED = ".removed"
_NOT_RECORDS = (".html", ".pdf", ".json")  # reports and drill histories
_EDITED_COPY = re.compile(r"(.+)-edited(-[0-9]+)?")
_LOCK_SECONDS, _POLL_SECONDS = 20, 0.02

Opener = Callable[..., Match]  # from a record, and perhaps its game and options


class Saved(NamedTuple):
    """A game as it is handed in: its record, or else the tally that release 0.2 gave of it."""

    name: str
    record: str | None = None
    tally: Any = None
    time: float | None = None  # of its file, if it was found in a folder and so was given no place


class Skipped(NamedTuple):
    name: str
    reason: str

    def __str__(self) -> str:
        return f"Skipped {self.name}: {self.reason}"


def read_saved(path: Path, name: str) -> Saved | Skipped:
    try:
        return Saved(name, read_text(path, "record"), time=path.stat().st_mtime)
    except (InputError, OSError) as error:
        return Skipped(name, str(error))


def record_files(folder: Path) -> list[Path]:
    """By name, with game-2 before game-10."""
    try:
        files = list(filter(_may_be_a_record, folder.iterdir()))
    except OSError as error:
        raise InputError(f"Cannot read the folder {folder}: {error.strerror}.") from error
    return sorted(files, key=lambda file: natural_order(file.name))


def _may_be_a_record(file: Path) -> bool:
    copy = _EDITED_COPY.fullmatch(file.stem)
    if copy and _is_taken(file.parent / (copy[1] + file.suffix)):
        return False
    return file.is_file() and not file.name.startswith(".") and file.suffix.lower() not in _NOT_RECORDS


def _is_taken(path: Path) -> bool:
    """A removed game keeps its name, so that whoever still has it open can change no other game."""
    return os.path.lexists(path) or os.path.lexists(path.parent / _REMOVED / path.name)


def edited_copy(path: Path) -> Path:
    return free_name(path.with_stem(f"{path.stem}-edited"))


def history_name(game: str) -> str:
    return f"drills-{game}.json"


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """One thread or process at a time may read a file of this folder in order to replace it."""
    with ExitStack() as held:
        try:
            held.enter_context(_lock(make_folder(folder)))
        except OSError as error:
            cause = "another program keeps it locked" if isinstance(error, TimeoutError) else error.strerror
            raise StorageError(f"Cannot write to {folder}: {cause}.") from error
        yield


@contextmanager
def _lock(folder: Path) -> Iterator[None]:
    """On the folder itself, which all who use it share, and which leaves no file among the user's."""
    if sys.platform == "win32":  # it locks no folder, but there the lock's file is removed
        from filelock import FileLock

        with FileLock(folder / ".lock", timeout=_LOCK_SECONDS):
            yield
    else:
        import fcntl

        descriptor, deadline = os.open(folder, os.O_RDONLY), time.monotonic() + _LOCK_SECONDS
        try:
            while time.monotonic() < deadline:
                with suppress(BlockingIOError):
                    fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    break
                time.sleep(_POLL_SECONDS)
            else:
                raise TimeoutError
            yield
        finally:
            os.close(descriptor)


def begun(match: Match) -> Match:
    """With an id and a date, where it has none. Ids sort by time, which orders the games of one second."""
    identity = f"{time.time_ns() // 1000:x}-{secrets.token_hex(3)}"
    return match.with_header(id=match.header.id or identity, date=match.header.date or now())


def is_typed(record: str) -> bool:
    """Whether writing it afresh might lose a person's remarks."""
    return not record.startswith("format: ") or bool(re.search("[#!?]", record))


@dataclass
class RecordFile:
    """The file of one game, with the text and the match that it held when it was last read or written."""

    path: Path
    open: Opener
    text: str
    match: Match

    @classmethod
    def load(cls, path: Path, open_match: Opener) -> Self:
        text = read_text(path, "record")
        return cls(path, open_match, text, open_match(text))

    @classmethod
    def create(cls, path: Path, open_match: Opener, match: Match) -> Self:
        """In a new file: `path`, or the next free name. In a folder it is named after the game."""
        if path.is_dir():
            path /= match.game + ("" if match.seed is None else f"-{match.seed}") + ".txt"
        with locked(path.parent):
            file = cls(free_name(path, lambda name: not _is_taken(name)), open_match, match.record(), match)
            write_file(file.path, file.text.encode())
        return file

    def catch_up(self) -> bool:
        """Take in what others have saved since, and say whether the game has gone on there."""
        with suppress(InputError):  # a file that is gone, or spoilt by an edit, holds no move to lose
            if (text := read_text(self.path, "record")) != self.text:
                version = self.match.version
                self.text, self.match = text, self.open(text)
                return self.match.version != version
        return False

    def save(self, match: Match) -> None:
        """Refuse to write over moves that were made elsewhere. Typed text is first set aside in a copy."""
        if match.record() == self.match.record():
            return
        with locked(self.path.resolve().parent):
            header = self.match.header
            if self.catch_up():
                raise ConflictError(MOVED_ON)
            if (theirs := self.match.header) != header:
                match = match.with_header(theirs).with_hints(match.header.hinted)
            if not (self.match.over or match.header.id):
                match = begun(match)
            self._set_aside()
            write_file(self.path, match.record().encode())
            self.text, self.match = match.record(), match

    def _set_aside(self) -> None:
        found = self.path.read_bytes() if self.path.is_file() else None
        if found and (is_typed(self.text) or decode(found) != self.text):
            copy = edited_copy(self.path)
            write_file(copy, found)
            note(f"{self.path.name} was typed or edited, so it is kept as it was in {copy.name}.")


@dataclass(frozen=True)
class Library:
    """A game is reached by its name in the listing, never by a path, and no link is followed."""

    folder: Path
    open: Opener

    @property
    def removed(self) -> "Library":
        return Library(self._inside(_REMOVED), self.open)

    def files(self) -> dict[str, Path]:
        found = record_files(self.folder) if self.folder.is_dir() else []
        return {file.name: file for file in found if file.name.isprintable() and not file.is_symlink()}

    def saved(self) -> list[Saved | Skipped]:
        return [read_saved(file, name) for name, file in self.files().items()]

    def entries(self) -> list[dict[str, Any]]:
        """How each game stands, the latest first."""
        timed = [self._entry(saved) for saved in self.saved()]
        return [entry for _, entry in sorted(timed, key=lambda pair: pair[0], reverse=True)]

    def _entry(self, saved: Saved | Skipped) -> tuple[tuple[float, str], dict[str, Any]]:
        if isinstance(saved, Skipped):
            return (0, ""), {"name": saved.name, "game": None, "fault": saved.reason}
        record, game = saved.record or "", None
        try:
            parsed = parse_record(record)
            game = parsed.read("game", str)
            header, standing = Header.read(parsed), standing_of(record, parsed, self.open)
        except InputError as error:
            return (saved.time or 0, ""), {"name": saved.name, "game": game, "fault": str(error)}
        when = header.date.timestamp() if header.date else saved.time or 0
        return (when, header.id or ""), {"name": saved.name, **standing, **header.to_json()}

    def check_room(self) -> None:
        if len(self.files()) >= MAX_RECORDS:
            raise InputError(FULL)

    def add(self, match: Match) -> RecordFile:
        return RecordFile.create(make_folder(self.folder), self.open, match)

    def remove(self, path: Path) -> str:
        """Give its name among the removed games."""
        return self._move(path, self.removed.folder)

    def restore(self, path: Path) -> str:
        self.check_room()
        return self._move(path, self.folder)

    def _move(self, path: Path, folder: Path) -> str:
        with locked(self.folder):
            target = free_name(make_folder(folder) / path.name)
            try:
                replace_file(path, target)
            except OSError as error:
                raise StorageError(f"Cannot move {path.name}: {error.strerror}.") from error
        return target.name

    def history_path(self, game: str) -> Path:
        return self._inside(history_name(game))

    def _inside(self, name: str) -> Path:
        if (self.folder / name).is_symlink():
            raise InputError(f"{name} in the library is a link, and none is followed.")
        return self.folder / name
