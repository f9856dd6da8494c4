"""Where results that can be made again are kept, and the hash of the source that made them."""

import ast
import functools
import hashlib
import os
import pickle
import re
import tempfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from platformdirs import user_cache_path

from analytics.support.files import atomic_write
from analytics.version import __version__

T = TypeVar("T")

PACKAGE = Path(__file__).parents[1]
_CHECKSUM_BYTES = 4
_writes: defaultdict[str, Iterator[int]] = defaultdict(count)  # by kind, in this process

# Only these statements are parsed: whole files would slow the start of every command.
_IMPORT = re.compile(r"^ *(from analytics\S* import (?:\([^)]*\)|.*)|import analytics.*)", re.MULTILINE)


def _root() -> Path:
    return Path(os.environ.get("ANALYTICS_CACHE") or user_cache_path("sackson-analytics"))


def cache_folder(*parts: str) -> Path | None:
    """A writable folder under the user's cache (or `ANALYTICS_CACHE`), or None if there can be none."""
    folder = _root().joinpath(*parts)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


def cached(kind: str, content: bytes, make: Callable[[], T], kept: int = 64) -> T:
    """What `make` gave for this content before, in this version. If that is missing or damaged, it is remade.

    It is pickled, as kernels are, so `content` must change whenever the fields of its classes do.
    Of each kind, about `kept` stay, and the oldest go first.
    """
    path = _root() / "results" / kind / hashlib.sha256(__version__.encode() + content).hexdigest()[:32]
    if data := read_checked(path):
        with suppress(Exception):  # another numpy's arrays may fail in any way
            return pickle.loads(data)
    result = make()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_checked(path, pickle.dumps(result))
        if next(_writes[kind]) % (kept // 16 + 1) == 0:  # a large cache is too slow to list at every write
            for old in sorted(path.parent.iterdir(), key=os.path.getmtime)[:-kept]:
                old.unlink()
    return result


def write_checked(path: Path, data: bytes) -> None:
    atomic_write(path, _checksum(path, data) + data)


def read_checked(path: Path) -> bytes | None:
    """What `write_checked` wrote, or None if the file is missing or damaged."""
    with suppress(OSError), path.open("rb") as file:
        checksum, data = file.read(_CHECKSUM_BYTES), file.read()
        if checksum == _checksum(path, data):
            return data
    return None


def _checksum(path: Path, data: bytes) -> bytes:
    return zlib.crc32(data, zlib.crc32(path.name.encode())).to_bytes(_CHECKSUM_BYTES)


def _file_of(module: str) -> Path | None:
    stem = PACKAGE.joinpath(*module.split(".")[1:])
    files = (stem / "__init__.py", stem.with_suffix(".py"))
    return next(filter(Path.is_file, files), None)


def _imported(source: str) -> Iterator[Path | None]:
    for statement in ast.parse("\n".join(_IMPORT.findall(source))).body:
        if isinstance(statement, ast.Import):
            yield from (_file_of(alias.name) for alias in statement.names)
        elif isinstance(statement, ast.ImportFrom):
            for alias in statement.names:
                yield _file_of(f"{statement.module}.{alias.name}") or _file_of(f"{statement.module}")


@cache
def _read(file: Path) -> tuple[str, frozenset[Path]]:
    source = file.read_text(encoding="utf-8")  # as text, so that Windows line ends make no difference
    return hashlib.sha256(source.encode()).hexdigest(), frozenset(filter(None, _imported(source)))


def sources_of(file: Path, leaf: Path | None = None) -> set[Path]:
    """A file and all that it imports, directly or not. `leaf` counts, but not its imports."""
    found, waiting = set(), [file]
    while waiting:
        source = waiting.pop()
        found.add(source)
        if source != leaf:
            waiting += _read(source)[1] - found
    return found


def fingerprint(files: set[Path]) -> str:
    """A hash of the files' content, whatever their paths and times."""
    return hashlib.sha256("".join(sorted(_read(file)[0] for file in files)).encode()).hexdigest()[:16]


class cached_property(functools.cached_property[T]):
    """Threads can compute it side by side. Before Python 3.12, the usual one has a lock that all share."""

    def __init__(self, function: Callable[[Any], T]) -> None:
        super().__init__(function)
        self.lock = nullcontext()
