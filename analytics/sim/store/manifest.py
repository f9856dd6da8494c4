"""run.json: what a run is, and which ranges of games its tables hold."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from analytics.errors import RunError
from analytics.support.files import atomic_write, retry_if_locked
from analytics.support.outputs import RUN_FILE, RUN_FORMAT
from analytics.support.validation import validated
from analytics.version import __version__

FORMAT_VERSION = 2  # format 1 had integers narrower than int64

_FIRST_PART_UNITS = 1024
_MAX_PART_BYTES = 2**30
_GROUPS_IN_A_PART = 256


@dataclass(frozen=True)
class Checksum:
    """What a file was when it was written."""

    bytes: int
    sha256: str


@dataclass(frozen=True)
class Part:
    """Games `first` to `stop` − 1: one file in each table."""

    first: int
    stop: int
    files: Mapping[str, Checksum]


@dataclass(frozen=True)
class Manifest:
    game: str
    settings: Mapping[str, Any]
    requested: int
    tables: Mapping[str, list[str]]  # the columns of each
    unit: int = 1
    part_games: int = 1  # in the largest part
    product_version: str = __version__
    parts: tuple[Part, ...] = ()
    format_version: int = FORMAT_VERSION

    def __post_init__(self) -> None:
        object.__setattr__(self, "settings", json.loads(json.dumps(self.settings)))  # as run.json has them
        if min(self.requested, self.unit, self.part_games) < 1:
            raise ValueError("requested, unit and part_games must each be 1 or more")
        if not all(name.isidentifier() for name in self.tables):
            raise ValueError("a table's name is not a plain word")
        first = 0
        for part in self.parts:
            if part.first != first or part.stop <= first or part.files.keys() != self.tables.keys():
                raise ValueError(f"no whole part starts at game {first}")
            first = part.stop

    @property
    def published(self) -> int:
        return self.parts[-1].stop if self.parts else 0

    @property
    def group_games(self) -> int:
        """The games in a row group, which is as much as a reader or a writer holds at once."""
        return max(self.part_games // _GROUPS_IN_A_PART, self.unit)

    def bounds(self, game: int) -> tuple[int, int]:
        """The range of the part that a game belongs to.

        Parts double up to `part_games`, so a short run soon has some and a long one never has many.
        """
        size = min(_FIRST_PART_UNITS * self.unit, self.part_games)
        while size * 2 <= min(game, self.part_games):
            size *= 2
        first = game - game % size
        return first, first + size

    def spans(self, first: int, stop: int) -> Iterator[range]:
        """A range of games, cut where parts end."""
        while first < stop:
            end = min(self.bounds(first)[1], stop)
            yield range(first, end)
            first = end

    def part_of(self, game: int) -> Part | None:
        return next((part for part in self.parts if game < part.stop), None)

    def with_part(self, part: Part) -> Manifest:
        """With a part added, or in place of the one that starts at the same game."""
        parts = {old.first: old for old in self.parts} | {part.first: part}
        return replace(self, parts=tuple(parts.values()))

    def save(self, folder: Path) -> None:
        head = {"format": RUN_FORMAT, "format_version": self.format_version}
        state = {"games": self.published, "complete": self.published >= self.requested}
        atomic_write(folder / RUN_FILE, f"{json.dumps(head | state | asdict(self), indent=1)}\n".encode())


def largest_part(unit: int, bytes_per_game: int) -> int:
    """The games in the largest part: a power of two of units, and at most about a gigabyte."""
    units = max(_MAX_PART_BYTES // (unit * bytes_per_game), 1)
    return unit << (units.bit_length() - 1)


def load(folder: Path) -> Manifest:
    path = folder / RUN_FILE
    try:
        fields = json.loads(retry_if_locked(path.read_bytes))
    except (FileNotFoundError, NotADirectoryError):
        raise RunError(_why_no_run(folder)) from None
    except OSError as error:
        raise RunError(f"Cannot read {path}: {error.strerror}.") from None
    except (ValueError, RecursionError) as error:
        raise RunError(f"{path} is damaged, or is not a run's: it is not JSON ({error}).") from None
    if not isinstance(fields, dict) or fields.get("format") != RUN_FORMAT:
        raise RunError(f"{folder} is not a run: its {RUN_FILE} was not written by sackson-analytics.")
    version = fields.get("format_version")
    if type(version) is not int:
        raise RunError(f"{path} is damaged: format_version is not a whole number.")
    if version > FORMAT_VERSION:
        raise RunError(
            f"{folder} is in run format {version}, and sackson-analytics {__version__} reads up "
            f"to format {FORMAT_VERSION}. Upgrade sackson-analytics to open it."
        )
    if missing := [name for name in Manifest.__annotations__ if name not in fields]:
        raise RunError(f"{path} is damaged: {missing[0]!r} is missing.")
    try:
        return validated(Manifest, fields, strict_json=True)
    except ValueError as error:
        raise RunError(f"{path} is damaged: {error}.") from None


def _why_no_run(folder: Path) -> str:
    if not folder.exists():
        return f"There is no run at {folder}: the folder does not exist."
    reason = f"it has no {RUN_FILE}" if folder.is_dir() else "it is a file, and a run is a folder"
    around = [parent for parent in folder.parents[:2] if (parent / RUN_FILE).is_file()]
    nearby = around or sorted(path.parent for path in folder.glob(f"*/{RUN_FILE}"))
    return f"{folder} is not a run: {reason}." + (f" Did you mean {nearby[0]}?" if nearby else "")
