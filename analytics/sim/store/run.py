"""Reading a run, whether it is finished, interrupted or still being played."""

from __future__ import annotations

import os
from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from analytics.errors import InputError, RunError
from analytics.sim.store import parts
from analytics.sim.store.manifest import FORMAT_VERSION, Manifest, Part, load
from analytics.sim.store.parts import journal_end, journal_path, read_journal
from analytics.sim.tables import between, to_numpy, widened
from analytics.support.options import whole_number

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd

_FAULTS_NAMED = 5
_Pieces = Generator[pa.Table, None, int]  # returns the game that it reached


@dataclass(frozen=True, repr=False, eq=False)
class Run:
    """The first `count` games of a run's folder. They stay the same while the folder grows."""

    path: Path
    count: int
    requested: int
    _folder: Path  # absolute, to outlast a change of directory
    _manifest: Manifest

    @property
    def game(self) -> str:
        return self._manifest.game

    @property
    def settings(self) -> Mapping[str, Any]:
        return self._manifest.settings

    @property
    def product_version(self) -> str:
        """The version that started the run."""
        return self._manifest.product_version

    @property
    def tables(self) -> tuple[str, ...]:
        return tuple(self._manifest.tables)

    @property
    def complete(self) -> bool:
        return self.count >= self.requested

    @property
    def stored(self) -> int:
        """The games in the folder, which after `first` may be more than `count`."""
        return journal_end(_last_journal(self._folder, self._manifest), self._manifest.published)

    def first(self, games: int) -> Run:
        """The run as if only so many games had been asked for."""
        games = whole_number(games, "The number of games", 1)
        games += -games % self._manifest.unit
        return replace(self, count=min(games, self.count), requested=min(games, self.requested))

    def table(self, name: str, columns: Sequence[str] | None = None) -> pd.DataFrame:
        """A whole table, in memory."""
        columns = self._columns(name, columns)
        pieces = list(read_rows(self, name, columns))
        return (pa.concat_tables(pieces) if pieces else pa.table({c: [] for c in columns})).to_pandas()

    def __getitem__(self, name: str) -> pd.DataFrame:
        return self.table(name)

    def batches(self, name: str, columns: Sequence[str] | None = None) -> Iterator[dict[str, np.ndarray]]:
        """A table in bounded memory: arrays by column, in game order, each batch of whole units."""
        for rows in read_rows(self, name, columns):
            yield {column: to_numpy(rows[column]) for column in rows.column_names}

    def verify(self) -> None:
        """Raise a RunError that names the files that are missing, truncated or altered, if any are."""
        manifest = load(self._folder)
        in_view = (part for part in manifest.parts if part.first < self.count)
        faults = [fault for part in in_view for fault in parts.faults(self._folder, part)]
        if faults and load(self._folder) != manifest:  # a part was replaced while it was checked
            self.verify()
        elif faults:
            raise _damage(self, faults)
        for _ in read_rows(self, self.tables[0], first=manifest.published):
            pass  # the journal is checked as it is read

    def __repr__(self) -> str:
        games = f"{self.count:,}" if self.complete else f"{self.count:,} of {self.requested:,}"
        return f"<Run of {self.game} at {self.path}: {games} game(s); tables {', '.join(self.tables)}>"

    def _columns(self, table: str, columns: Sequence[str] | None) -> list[str]:
        if table not in self.tables:
            raise InputError(f"{self.path} has no table {table!r}; it has {', '.join(self.tables)}.")
        known = self._manifest.tables[table]
        wanted = [columns] if isinstance(columns, str) else list(dict.fromkeys(columns or known))
        if unknown := [column for column in wanted if column not in known]:
            raise InputError(f"The table {table} has no column {unknown[0]!r}; it has {', '.join(known)}.")
        return wanted


def open_run(path: str | os.PathLike[str]) -> Run:
    """The run in a folder, with every game finished so far. Opening is cheap: it reads no rows.

    >>> from analytics import bowling
    >>> _ = bowling.simulate(100, policy="greedy", out="my-run")
    >>> run = open_run("my-run")
    >>> run.count, len(run["games"])
    (10, 10)
    """
    path = Path(path).expanduser()
    run = run_at(path, manifest := load(path))
    if run.count == manifest.published < manifest.requested:  # a writer may just have published the journal
        return run_at(path, load(path))
    return run


def run_of(run: Run | str | os.PathLike[str], game: str, title: str) -> Run:
    """A run or its folder, refused unless it holds games of `game`. A refusal calls that `title`."""
    run = run if isinstance(run, Run) else open_run(run)
    if run.game != game:
        raise RunError(f"{run.path} is a run of {run.game}, not of {title}.")
    if not run.count:
        raise RunError(f"{run.path} holds no finished game yet.")
    return run


def run_at(path: Path, manifest: Manifest) -> Run:
    """The run in a folder whose manifest is already read."""
    count = journal_end(_last_journal(path, manifest), manifest.published)
    return Run(path, count, max(manifest.requested, count), path.absolute(), manifest)


def read_rows(
    run: Run, table: str, columns: Sequence[str] | None = None, first: int = 0
) -> Iterator[pa.Table]:
    """A table from game `first` on, in pieces, each checked before it is read."""
    done, manifest, columns = first, run._manifest, run._columns(table, columns)
    while done < run.count:
        start, part = done, manifest.part_of(done)
        if part:
            done = yield from _from_part(run, part, table, columns, start)
        else:
            done = yield from _from_journal(run, manifest, table, columns, start)
        if done == start:  # either a writer has moved these games into a newer part, or they are gone
            stale, manifest = manifest, load(run._folder)
            if (manifest.game, manifest.settings) != (run.game, run.settings):
                raise RunError(f"{run.path} now holds another run than the one that was opened.")
            if manifest == stale:
                raise _damage(run, parts.faults(run._folder, part) if part else ["its journal is altered"])


def _from_part(run: Run, part: Part, table: str, columns: list[str], first: int) -> _Pieces:
    if not (file := parts.open_verified(run._folder, table, part)):
        return first
    stop = min(part.stop, run.count)
    whole = (first, stop) == (part.first, part.stop)
    with file:
        for group in parts.row_groups(file, columns if whole else list({*columns, "game"})):
            if len(rows := group if whole else between(group, first, stop)):
                yield widened(rows.select(columns))
    return stop


def _from_journal(run: Run, manifest: Manifest, table: str, columns: list[str], first: int) -> _Pieces:
    for chunk in read_journal(_last_journal(run._folder, manifest), first, manifest.tables):
        if len(rows := chunk.between(first, run.count).tables[table]):
            yield widened(rows.select(columns))
        if (first := chunk.stop) >= run.count:
            break
    return first


def _last_journal(folder: Path, manifest: Manifest) -> Path:
    return journal_path(folder, manifest.bounds(manifest.published)[0])


def _damage(run: Run, faults: Sequence[str]) -> RunError:
    more = [f"and {len(faults) - _FAULTS_NAMED:,} more"] if len(faults) > _FAULTS_NAMED else []
    remedy = "Give the command that made the run again, and it will mend it."
    if run._manifest.format_version != FORMAT_VERSION:
        remedy = f"Restore it from a copy, or mend it with sackson-analytics {run.product_version}."
    return RunError(f"{run.path} is damaged: {'; '.join([*faults[:_FAULTS_NAMED], *more])}. {remedy}")
