"""The file in which a game is kept as it is played."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from analytics.cli.console import remark
from analytics.errors import InputError
from analytics.files import decode
from analytics.report.output import write_file

FOLDER = Path("records")


@dataclass
class RecordFile:
    path: Path
    saved: str = ""  # what the file is known to hold, all of which a later record replaces

    @classmethod
    def new(cls, path: Path | None, name: str) -> "RecordFile":
        """The file at `path`, which must not be there yet; or by default a free one named after `name`."""
        if path is None:
            return cls(_free(FOLDER / f"{name}.txt"))
        if path.expanduser().exists():
            raise InputError(f"{path} is already there; go on with it (--resume) or choose another name.")
        return cls(path.expanduser())

    def save(self, record: str) -> None:
        """Remarks and changes that a person made in the file are first set aside in a copy."""
        if record == self.saved:
            return
        if self.path.is_file() and decode(found := self.path.read_bytes()) != self.saved:
            copy = _free(self.path.with_stem(f"{self.path.stem}-edited"))
            write_file(copy, found)
            remark(f"{self.path} was typed or edited, so it is kept as it was in {copy}.")
        write_file(self.path.resolve() if self.path.is_symlink() else self.path, record.encode())
        self.saved = record


def _free(path: Path) -> Path:
    def names() -> Iterator[Path]:
        yield path
        yield from (path.with_stem(f"{path.stem}-{number}") for number in count(2))

    return next(name for name in names() if not name.exists())
