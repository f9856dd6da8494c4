"""Reading text as people save it, and writing files that are whole or absent."""

import os
import shutil
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

from analytics.errors import InputError, NotationError

MAX_TEXT_BYTES = 1_000_000

T = TypeVar("T")

_PATIENCE_SECONDS = 3.0
_PAUSE_SECONDS = 0.02


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows Latin-1, with its lines ended by "\\n"."""
    from bs4.dammit import UnicodeDammit  # slow to import, and most commands read no file

    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def check_text(text: str, name: str) -> str:
    if "\0" in text.rstrip("\0"):
        raise NotationError(
            f"The {name} holds null bytes, so it is not text, or is UTF-16 without a byte-order mark. "
            "Save it as text in UTF-8."
        )
    return text


def read_bytes(source: Path | BinaryIO, name: str, most: int) -> bytes:
    """A user's file or stream, which a refusal calls "the `name`"."""
    try:
        with source.expanduser().open("rb") if isinstance(source, Path) else nullcontext(source) as file:
            data = file.read(most + 1)
    except OSError as error:
        raise InputError(f"Cannot read the {name}: {error.strerror}.") from error
    if len(data) > most:
        raise InputError(f"The {name} is over the limit of {most // 10**6} MB.")
    return data


def read_text(source: Path | BinaryIO, what: str, most: int = MAX_TEXT_BYTES) -> str:
    """The text of a small file or stream, such as a grid or a record."""
    name = f"{what} {source}" if isinstance(source, Path) else what
    return check_text(decode(read_bytes(source, name, most)), name)


def retry_if_locked(action: Callable[..., T], *arguments: object) -> T:
    """Try again for a while: Windows refuses to replace or delete a file that any program has open."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            return action(*arguments)
        except PermissionError:
            if time.monotonic() > deadline:
                raise
        time.sleep(_PAUSE_SECONDS)


def replace_file(source: Path, target: Path) -> None:
    retry_if_locked(source.replace, target)


def remove_file(path: Path) -> None:
    with suppress(FileNotFoundError):
        retry_if_locked(path.unlink)


def atomic_write(path: Path, data: bytes | memoryview) -> None:
    with atomic_open(path) as file:
        file.write(data)


@contextmanager
def atomic_open(path: Path) -> Iterator[BinaryIO]:
    """A file that replaces `path` in one step, so that a crash leaves the old content or the new."""
    temporary = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.tmp")
    try:
        with temporary.open("wb") as file:
            with suppress(OSError):  # there is no old file, or its disk has no modes
                shutil.copymode(path, temporary)
            yield file
            file.flush()
            os.fsync(file.fileno())
        replace_file(temporary, path)
    except BaseException:
        with suppress(OSError):  # which would hide why the write failed
            remove_file(temporary)
        raise
