"""The one rule for every file that is written for a user, and the writing of it.

- A file that the user names is replaced only if it is of the `Kind` being written, or with `force`.
  Call `check_output` before the work starts.
- A default name is reused only for the same inputs: see `free_name`.
- Nothing is written inside a run.
- `writing` goes through links and devices, keeps a file's mode, and leaves it whole or as it was.
"""

import errno
import json
import os
import re
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path
from typing import BinaryIO, NamedTuple

from analytics.errors import AnalyticsError, InputError, StorageError
from analytics.support.context import named
from analytics.support.files import atomic_open

RUN_FILE, RUN_FORMAT = "run.json", "sackson-analytics run"

_DEVICE_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)
_MOST_SEARCHED = 50_000_000  # bytes


class Kind(NamedTuple):
    """A kind of output. A file on which `recognises` raises ValueError or OSError is not of the kind."""

    name: str  # such as "a strategy"
    recognises: Callable[[Path], bool]

    @classmethod
    def matching(cls, name: str, pattern: str) -> "Kind":
        """The files in which a regular expression is found."""

        def recognises(path: Path) -> bool:
            with path.open("rb") as file:
                return bool(re.search(pattern.encode(), file.read(_MOST_SEARCHED)))

        return cls(name, recognises)

    def admits(self, path: Path) -> bool:
        """Whether writing there loses nothing but an output of this kind."""
        with suppress(OSError, ValueError):
            return not path.is_dir() and (
                not path.is_file() or not path.stat().st_size or self.recognises(path)
            )
        return False


def check_output(path: str | os.PathLike[str], kind: Kind, force: bool = False) -> Path:
    """Refuse a file that may not be written, or cannot be. Its folder is made."""
    path = Path(path).expanduser()
    try:
        if path.is_dir():
            raise InputError(f"Cannot write to {path}: it is a folder.")
        if path.is_file() or not path.exists():
            make_folder(_behind_links(path).parent)
        if path.exists() and not os.access(path, os.W_OK):
            raise InputError(f"Cannot write to {path}: {os.strerror(errno.EACCES)}.")
    except OSError as error:
        raise _failure(path, error) from error
    if not force and not kind.admits(path):
        raise InputError(
            f"{path} is already there, and is not {kind.name} from sackson-analytics. "
            f"Choose another name, or replace it with {named('force')}."
        )
    return path


def free_name(
    path: Path,
    is_usable: Callable[[Path], bool] = lambda name: not os.path.lexists(name),
    *,
    is_folder: bool = False,
) -> Path:
    """The first of NAME, NAME-2, NAME-3… that is usable, which by default means that nothing is there.

    A file's number comes before its extension. A folder has none, whatever dots are in its name.
    """
    stem, suffix = (path.name, "") if is_folder else (path.stem, path.suffix)
    numbered = (path.with_name(f"{stem}-{number}{suffix}") for number in count(2))
    return next(filter(is_usable, chain([path], numbered)))


def make_folder(folder: str | os.PathLike[str]) -> Path:
    """Make a folder to write in. Call it before long work, so that a bad one is refused at once."""
    folder = Path(folder).expanduser()
    if is_in_run(folder):
        raise InputError(f"Cannot write to {folder}: a run's folder holds only the run. Choose another.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise _failure(folder, error) from error
    if not os.access(folder, os.W_OK | os.X_OK):
        raise InputError(f"Cannot write to {folder}: {os.strerror(errno.EACCES)}.")
    return folder


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """A file that appears whole at the end of the block, or not at all.

    Until then it has no name, so even a killed process leaves no draft.
    """
    try:
        is_device = path.exists() and not path.is_file()
        folder = None if is_device else make_folder(_behind_links(path).parent)
        with tempfile.TemporaryFile(dir=folder) as draft:
            yield draft
            draft.seek(0)
            in_place = is_device or (path.exists() and path.stat().st_nlink > 1)
            with path.open("wb") if in_place else atomic_open(_behind_links(path)) as file:
                shutil.copyfileobj(draft, file)
    except OSError as error:
        raise _failure(path, error) from error


def write_file(path: Path, data: bytes) -> None:
    with writing(path) as file:
        file.write(data)


def is_in_run(folder: Path) -> bool:
    real = Path(os.path.realpath(folder))
    return any(map(_is_run, (real, *real.parents)))


def _behind_links(path: Path) -> Path:
    return Path(os.path.realpath(path)) if path.is_symlink() else path


def _is_run(folder: Path) -> bool:
    manifest = folder / RUN_FILE
    with suppress(OSError, ValueError, RecursionError, AttributeError):
        return manifest.is_file() and json.loads(manifest.read_bytes()).get("format") == RUN_FORMAT
    return False


def _failure(path: Path, error: OSError) -> AnalyticsError:
    kind = StorageError if error.errno in _DEVICE_FAULTS else InputError
    cause = "it is a file, not a folder" if isinstance(error, FileExistsError) else error.strerror
    return kind(f"Cannot write to {path}: {cause}.")
