"""Playing an experiment into a run.

`run_experiment` finds the folder and locks it. `pool.play_spans` then calls `Experiment.play` on chunks of
the missing games, on threads or on a cluster, and `store.writer.PartWriter` stores the chunks in order.
"""

from __future__ import annotations

import os
import shutil
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from rich.filesize import decimal

from analytics.errors import InputError
from analytics.sim.experiment import MAX_COUNT, Experiment
from analytics.sim.pool import Pool, Threads, check_workers, cores, finishes, play_spans
from analytics.sim.progress import Listener, ProgressTracker
from analytics.sim.store.manifest import Manifest, largest_part
from analytics.sim.store.parts import JOURNALS, is_published
from analytics.sim.store.run import Run, run_at
from analytics.sim.store.writer import (
    CannotExtendError,
    PartWriter,
    Store,
    claim,
    find_run,
    inspect,
    note_new_folder,
)
from analytics.sim.tables import Chunk
from analytics.support.context import named, note
from analytics.support.options import whole_number
from analytics.support.signals import interrupt_deferred

_REPLAY_UNITS, _REPLAY_SECONDS = 64, 0.3


def run_experiment(
    experiment: Experiment,
    games: int,
    *,
    out: str | os.PathLike[str] | None = None,
    workers: int | None = None,
    scheduler: Any = None,
    progress: Listener | None = None,
    stop: threading.Event | None = None,
    replay: bool = False,
) -> Run:
    """The first `games` games of an experiment, of which only those that `out` lacks are played.

    `scheduler` is a Dask scheduler's address or a `distributed.Client`. Once `stop` is set, the games
    finished so far are stored and returned. Ctrl-C stores them too, and then raises KeyboardInterrupt.
    `replay` is for a user's policy, which can change with anything that it reads: every stored game that
    is wanted is first played again, and must come out the same.
    """
    games = _whole_units(games, experiment.unit)
    if workers is not None:
        workers = check_workers(workers)
        if scheduler is not None:
            raise InputError(
                f"Give {named('workers')} or {named('scheduler')}, not both: a cluster has its own workers."
            )
    wanted = _manifest(experiment, games)
    stop, progress = stop or threading.Event(), progress or (lambda _: None)

    def play_into(folder: Path, known: Manifest | None = None) -> Run:
        existing = inspect(folder, wanted, known)
        if existing and existing.format_version != wanted.format_version:
            raise CannotExtendError.of_old(folder, existing)
        if existing and not replay and _is_complete(folder, existing, games):
            return run_at(folder, existing).first(games)
        with (
            closing(_pool(experiment, workers, scheduler)) as pool,
            claim(folder, wanted, experiment.schemas) as store,
        ):
            job = _Job(experiment, games, store, pool, progress, stop)
            reached = job.play(replay)
            return replace(store.run(), count=reached, requested=games)

    if out is not None:
        return play_into(Path(out).expanduser())
    usual = Path("runs", experiment.name)
    passed: list[Path] = []
    while True:
        folder, known = find_run(usual, experiment.settings, passed)
        note_new_folder(usual, folder)
        try:
            return play_into(folder, known)
        except CannotExtendError as error:  # a replay showed a change that its settings did not
            if replay:
                note(error.reason)
            passed.append(folder)


def _whole_units(games: int, unit: int) -> int:
    asked = whole_number(games, "The number of games", 1, MAX_COUNT)
    games = asked + -asked % unit
    if games != asked:
        sets = "pairs" if unit == 2 else f"sets of {unit}"
        note(f"Games are played in {sets}, so {asked:,} is rounded up to {games:,}.")
    return games


def _manifest(experiment: Experiment, games: int) -> Manifest:
    tables = {name: schema.names for name, schema in experiment.schemas.items()}
    part_games = largest_part(experiment.unit, experiment.bytes_per_game)
    return Manifest(experiment.game, experiment.settings, games, tables, experiment.unit, part_games)


def _is_complete(folder: Path, manifest: Manifest, games: int) -> bool:
    """Whether the tables already hold so many games, so that nothing need be written or even locked."""
    if manifest.published >= manifest.requested and any(folder.glob(JOURNALS)) and os.access(folder, os.W_OK):
        return False  # killed after publishing: take the lock, and delete the stale journal
    needed = [part for part in manifest.parts if part.first < games]
    return manifest.published >= games and all(is_published(folder, part) for part in needed)


def _pool(experiment: Experiment, workers: int | None, scheduler: Any) -> Pool:
    if scheduler is None:
        return Threads(experiment, workers or cores())
    from analytics.sim.cluster import Cluster

    return Cluster(experiment, scheduler)


@dataclass
class _Job:
    """The work on a run that is locked."""

    experiment: Experiment
    games: int
    store: Store
    pool: Pool
    progress: Listener
    stop: threading.Event

    def play(self, replay: bool) -> int:
        """Fill the run's gaps, and say how many of the games that are wanted it then holds."""
        games, stored = self.games, self.store.run().count
        if replay and stored:
            same = self._replay_all()
            if self.stop.is_set():
                return same
        if not (gaps := self.store.gaps(games)):
            return games
        self._warn_of_space(games - stored)
        if not self._ready():
            return gaps[0].start if gaps[0].start < self.store.manifest.published else min(stored, games)
        if games > stored:
            self.store.save(replace(self.store.manifest, requested=games))
        tracker = ProgressTracker(self.experiment, games, self.progress)
        for gap in gaps:
            repairing = gap.start < self.store.manifest.published
            if (reached := self._fill(gap, tracker)) < gap.stop:
                return gap.start if repairing else min(reached, games)
        return games

    def _warn_of_space(self, games: int) -> None:
        # The last part is on disk twice until it is published: as a journal and as a draft.
        games += min(games // 2, self.store.manifest.part_games) * 2
        needed, free = games * self.experiment.bytes_per_game, shutil.disk_usage(self.store.folder).free
        if needed > free:
            note(
                f"Warning: this run needs about {decimal(needed)}, and its disk has {decimal(free)} free. "
                "If the disk fills, the run will stop and can be resumed."
            )

    def _ready(self) -> bool:
        """Compile, and make sure that new games will be played as the stored ones were. False if stopped."""
        folder, manifest = self.store.folder, self.store.manifest
        if manifest.settings.get("play_version") != self.experiment.settings.get("play_version"):
            raise CannotExtendError.of_old(folder, manifest)
        if not finishes(self.pool, preparation := self.pool.prepare(), self.stop):
            return False
        self.pool.result(preparation)
        # Settings cannot show every change, such as one to the code, so a few games are replayed.
        if stored := next(self.store.chunks(), None):
            deadline = time.monotonic() + _REPLAY_SECONDS
            for chunk in self._played([range(stored.first, stored.stop)[: _REPLAY_UNITS * manifest.unit]]):
                if chunk.first_unlike(stored) is not None:
                    raise CannotExtendError.of_old(folder, manifest)
                if time.monotonic() > deadline:
                    break
        return not self.stop.is_set()

    def _replay_all(self) -> int:
        """Compare the stored games with the same played anew. Returns how many were, before any stop."""
        folder = self.store.folder
        note(f"Playing the games in {folder} again, to check that they still come out the same.")
        tracker = ProgressTracker(self.experiment, self.games, self.progress)
        tracker.report()
        for stored in self.store.chunks():
            if stored.first >= self.games or self.stop.is_set():
                break
            for chunk in self._played([range(stored.first, min(stored.stop, self.games))]):
                if (game := chunk.first_unlike(stored)) is not None:
                    raise CannotExtendError(
                        f"The policy does not play game {game:,} as {folder} has it. The policy or "
                        "something that it reads has changed, or it makes unseeded generators as it plays."
                    )
                tracker.add(chunk)
        return tracker.done

    def _played(self, spans: Iterable[range]) -> Iterator[Chunk]:
        manifest = self.store.manifest
        return play_spans(self.pool, spans, manifest.unit, manifest.group_games, self.stop)

    def _fill(self, gap: range, tracker: ProgressTracker) -> int:
        """Play and publish a range of games, or as many as come before a stop. Returns the game reached."""
        with closing(PartWriter(self.store, gap.start)) as writer:
            tracker.recall(replace(self.store.run(), count=writer.stop))
            for chunk in writer.recover():
                if self.stop.is_set():
                    return gap.start
                tracker.recall_chunk(chunk)
            tracker.report()
            with interrupt_deferred(self.stop), writer.publishing():
                for chunk in self._played(self.store.manifest.spans(writer.stop, gap.stop)):
                    writer.add(chunk)
                    tracker.add(chunk)
        tracker.report()
        return writer.stop
