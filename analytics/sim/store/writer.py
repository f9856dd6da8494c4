"""Writing a run, so that a process killed at any instant leaves a folder that can be read and resumed."""

from __future__ import annotations

import errno
import glob
import json
import os
import sys
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import pyarrow as pa
from filelock import FileLock, Timeout

from analytics.errors import AnalyticsError, RunError, StorageError
from analytics.sim.store import parts
from analytics.sim.store.manifest import FORMAT_VERSION, Manifest, Part, load
from analytics.sim.store.parts import (
    JOURNALS,
    Journal,
    discard_journal,
    journal_end,
    journal_path,
    part_path,
    read_journal,
)
from analytics.sim.store.run import Run, open_run, run_at
from analytics.sim.tables import Chunk
from analytics.support.context import named, note
from analytics.support.files import remove_file, replace_file
from analytics.support.outputs import RUN_FILE, free_name, is_in_run

MANIFEST_DRAFTS = f".{RUN_FILE}.*.tmp"
NO_SPACE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)

_LOCK = ".lock"
_LOCK_SECONDS = 0.5  # enough for a process that was just killed to be gone
_PROBE_SECONDS = 0.05  # enough for another reader's probe to be over
_WORKING_FILES = (_LOCK, MANIFEST_DRAFTS, parts.JOURNALS)
_DESKTOP_FILES = (".DS_Store", "._*", ".localized", "Icon\r", "[Tt]humbs.db", "[Dd]esktop.ini", ".directory")
_FILES_NAMED = 4


def inspect(folder: Path, wanted: Manifest, known: Manifest | None = None) -> Manifest | None:
    """The run that a folder holds, or None if it is free for one. Anything else is refused.

    `known` is the folder's manifest, if the caller has just read it.
    """
    try:
        if not (folder / RUN_FILE).exists() and is_in_run(folder):
            raise RunError(f"Cannot write to {folder}: a run's folder holds only the run. {_elsewhere()}")
        if not folder.exists():
            return None
        if not folder.is_dir():
            raise RunError(f"{folder} is a file, and a run needs a folder. {_elsewhere()}")
        # Listed before run.json is read, because a writer records a file before it renames it.
        present = _listing(folder, *_WORKING_FILES)
        in_tables = [path for name in wanted.tables for path in _listing(folder / name, ".*", "_*")]
        if not (folder / RUN_FILE).exists():
            if present:
                raise RunError(f"{folder} is not a run, and holds {_names(folder, present)}. {_elsewhere()}")
            return None
    except OSError as error:
        raise RunError(f"Cannot use {folder} for a run: {error.strerror}.") from None
    existing = known or load(folder)
    _check_settings(folder, existing, wanted)
    ours = {part_path(folder, name, part.first) for part in existing.parts for name in existing.tables}
    if strays := [path for path in in_tables if path not in ours]:
        if known:  # a writer may have published them since
            return inspect(folder, wanted)
        raise RunError(
            f"{folder} holds {_names(folder, strays)}, which the run did not write and which readers of its "
            "tables would take for rows. Move that away first."
        )
    return existing


def find_run(
    path: Path, settings: Mapping[str, Any], passed: Container[Path] = ()
) -> tuple[Path, Manifest | None]:
    """Of NAME, NAME-2, NAME-3…, the one whose run can be extended, or else the first that holds no run.

    Only the settings that are given are compared. Folders in `passed` are known to hold other games.
    """
    wanted = json.loads(json.dumps(settings))
    for folder in [path, *sorted(path.parent.glob(f"{glob.escape(path.name)}-[0-9]*"))]:
        if folder not in passed and _holds_a_run(folder):
            with suppress(RunError):  # such as a later version's
                if _can_extend(existing := load(folder), wanted):
                    return folder, existing
    return free_name(path, lambda folder: not _holds_a_run(folder), is_folder=True), None


def _holds_a_run(folder: Path) -> bool:
    return os.access(folder / RUN_FILE, os.F_OK)  # unlike Path.exists, it raises no PermissionError


def _can_extend(existing: Manifest, settings: Mapping[str, Any]) -> bool:
    same = all(existing.settings.get(key) == value for key, value in settings.items())
    return same and existing.format_version == FORMAT_VERSION


def note_new_folder(path: Path, folder: Path) -> None:
    """Say so if a run is about to start in `folder` because its usual `path` is taken."""
    if folder != path and not (folder / RUN_FILE).exists():
        note(
            f"{path} holds a run that this simulation cannot extend. It is left as it is, and the games are "
            f"played into {folder}."
        )


class CannotExtendError(RunError):
    def __init__(self, reason: str) -> None:
        super().__init__(f"{reason} The run can still be read and reported, but not added to. {_elsewhere()}")
        self.reason = reason

    @classmethod
    def of_old(cls, folder: Path, existing: Manifest) -> CannotExtendError:
        change = "its games would now be played differently"
        if existing.format_version != FORMAT_VERSION:
            change = "runs are now stored in another format"
        return cls(f"{folder} was made by sackson-analytics {existing.product_version}, and {change}.")


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Hold a run against other writers. The system frees the lock of a process that dies."""
    lock = FileLock(folder / _LOCK, timeout=_LOCK_SECONDS)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise RunError(f"{folder} is in use by another simulation. Wait for it to end, or stop it.") from None
    except OSError as error:
        kind = StorageError if error.errno in NO_SPACE else RunError
        raise kind(f"Cannot write to {folder}: {error.strerror}. {_elsewhere()}") from None
    try:
        yield
    finally:
        lock.release()


def in_use(folder: Path) -> bool:
    """Whether a simulation is writing to a run. One that starts meanwhile waits for this probe."""
    try:
        if (folder / _LOCK).is_file() and not (folder / _LOCK).is_symlink():
            with FileLock(folder / _LOCK, timeout=_PROBE_SECONDS):
                pass
    except OSError as error:
        return isinstance(error, Timeout)
    return False


def _elsewhere() -> str:
    return f"Choose another folder with {named('out')}."


def _listing(folder: Path, *ignored: str) -> list[Path]:
    paths = sorted(folder.iterdir()) if folder.is_dir() else []
    return [path for path in paths if not any(map(path.match, (*ignored, *_DESKTOP_FILES)))]


def _names(folder: Path, paths: list[Path]) -> str:
    names = ", ".join(path.relative_to(folder).as_posix() for path in paths[:_FILES_NAMED])
    return names + (f" and {len(paths) - _FILES_NAMED:,} more" if len(paths) > _FILES_NAMED else "")


def _check_settings(folder: Path, existing: Manifest, wanted: Manifest) -> None:
    if existing.game != wanted.game:
        raise RunError(f"{folder} holds a run of {existing.game}, not of {wanted.game}. {_elsewhere()}")
    # Another play_version does not stop a run from being read, so it is checked when games are added.
    ours = {**wanted.settings, "play_version": None}
    if differences := list(_differences({**existing.settings, "play_version": None}, ours)):
        if existing.format_version != FORMAT_VERSION:
            raise CannotExtendError.of_old(folder, existing)
        raise RunError(f"{folder} holds a run with other settings: {'; '.join(differences)}. {_elsewhere()}")


def _differences(existing: Mapping[str, Any], wanted: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    for key in {**existing, **wanted}:
        old, new = existing.get(key), wanted.get(key)
        if isinstance(old, dict) and isinstance(new, dict):
            yield from _differences(old, new, f"{prefix}{key}.")
        elif old != new:
            shown = [json.dumps(value, ensure_ascii=False) for value in (old, new)]
            brief = max(map(len, shown)) <= 80
            yield f"{prefix}{key} " + ("is {} there and {} here".format(*shown) if brief else "differs")


class _FolderLostError(StorageError):
    def __init__(self, folder: Path) -> None:
        super().__init__(
            f"{folder}, or a file in it, was deleted or moved while the run was being played, so the run has "
            "stopped. The same command plays again all the games that are no longer there."
        )


def store_tables(
    out: str | os.PathLike[str], game: str, settings: Mapping[str, Any], tables: Mapping[str, pa.Table]
) -> Run:
    """Store a result that is made in one go, such as a solved board, as a run of one game."""
    folder, schemas = Path(out).expanduser(), {name: rows.schema for name, rows in tables.items()}
    wanted = Manifest(game, settings, 1, {name: schema.names for name, schema in schemas.items()})
    inspect(folder, wanted)
    with claim(folder, wanted, schemas) as store, _writing(folder), closing(store.draft(0)) as draft:
        draft.add(Chunk(0, 1, tables))
        store.manifest = wanted
        store.publish(draft)
    return store.run()


@contextmanager
def claim(folder: Path, wanted: Manifest, schemas: Mapping[str, pa.Schema]) -> Iterator[Store]:
    """Lock a folder, and start the run that is wanted or take it over from whoever wrote it last.

    Call `inspect` first, so that not even a lock is left in a folder that is not ours.
    """
    with _leaving_no_empty_run(folder, schemas), locked(folder):
        existing = inspect(folder, wanted)  # again, as another writer may have come between
        store = Store(folder, existing or wanted, schemas)
        with _writing(folder):
            if not existing:
                for leftover in folder.glob(JOURNALS):  # of a run whose visible files were deleted
                    remove_file(leftover)
                store.save(wanted)
            store.tidy()
        try:
            yield store
        finally:
            # A folder that was lost may be another simulation's by now.
            if not isinstance(sys.exception(), _FolderLostError):
                with suppress(OSError, AnalyticsError):  # the next claim tries again
                    if sys.exception():  # which may have come in the middle of a save
                        store.manifest = load(folder)
                    store.tidy()


@contextmanager
def _leaving_no_empty_run(folder: Path, tables: Iterable[str]) -> Iterator[None]:
    """If a new run fails before a game is finished, take away what was made for it."""
    is_new = not _holds_a_run(folder)
    made = [path for path in (folder, *folder.parents) if not os.path.lexists(path)]
    try:
        yield
    except Exception:
        with suppress(OSError, RunError):
            if is_new and not in_use(folder) and not open_run(folder).count:
                for path in filter(Path.exists, map(folder.joinpath, tables)):
                    path.rmdir()
                for path in (*folder.glob(JOURNALS), folder / RUN_FILE, folder / _LOCK):
                    remove_file(path)
                for path in made:
                    path.rmdir()
        raise


class Store:
    """A run's folder, locked for writing."""

    def __init__(self, folder: Path, manifest: Manifest, schemas: Mapping[str, pa.Schema]) -> None:
        self.folder, self.manifest, self._schemas = folder, manifest, schemas

    def run(self) -> Run:
        return run_at(self.folder, self.manifest)

    def save(self, manifest: Manifest) -> None:
        with _writing(self.folder):
            manifest.save(self.folder)
        self.manifest = manifest

    def gaps(self, games: int) -> list[range]:
        """What must be written for the tables to hold so many games: damaged parts, then new games."""
        manifest, gaps = self.manifest, []
        for part in manifest.parts:
            if part.first < games and (faults := parts.faults(self.folder, part)):
                note(f"{'; '.join(faults)}. Making it again.")
                gaps.append(range(part.first, part.stop))
        if games > manifest.published:
            gaps.append(range(manifest.published, max(games, self.run().count)))
        return gaps

    def chunks(self) -> Iterator[Chunk]:
        """The games that are stored, in order, but for those in damaged files."""
        for span in self.manifest.spans(0, self.run().count):
            reached = span.start
            for chunk in self.published(span.start):
                reached = chunk.stop
                yield chunk
            yield from read_journal(journal_path(self.folder, span.start), reached, self.manifest.tables)

    def published(self, first: int) -> Iterator[Chunk]:
        """The part that starts at a game, if there is one and it is intact."""
        if part := self.manifest.part_of(first):
            yield from parts.chunks(self.folder, part, self.manifest.group_games)

    def draft(self, first: int) -> parts.PendingPart:
        return parts.PendingPart(self.folder, self._schemas, first, self.manifest.group_games)

    def publish(self, draft: parts.PendingPart) -> None:
        self.save(self.manifest.with_part(draft.finish()))
        for name in self.manifest.tables:
            self._move_into_table(name, draft.first)

    def tidy(self) -> None:
        """Finish what a failure cut short: publish the drafts that run.json lists, and delete the rest."""
        drafts, journals = set(self.folder.glob(parts.DRAFTS)), set(self.folder.glob(JOURNALS))
        for part in self.manifest.parts:
            for name, checksum in part.files.items():
                draft = parts.draft_path(self.folder, name, part.first)
                if draft in drafts and parts.checksum_of(draft) == checksum:
                    self._move_into_table(name, part.first)
            if (path := journal_path(self.folder, part.first)) in journals and self._covers(part, path):
                discard_journal(path)
        for path in (*drafts, *self.folder.glob(MANIFEST_DRAFTS)):
            remove_file(path)

    def _covers(self, part: Part, its_journal: Path) -> bool:
        return journal_end(its_journal, part.stop) == part.stop and not parts.faults(self.folder, part)

    def _move_into_table(self, table: str, first: int) -> None:
        replace_file(parts.draft_path(self.folder, table, first), parts.part_path(self.folder, table, first))


class PartWriter:
    """Adds games in order, from the start of the part that `game` belongs to, and publishes each full part.

    A chunk goes to the journal, which survives a crash, and to the draft, which is quick to publish.
    """

    _draft: parts.PendingPart
    _journal: Journal

    def __init__(self, store: Store, game: int) -> None:
        self._store, self._folder = store, store.folder
        self._begin(game)

    @property
    def stop(self) -> int:
        return self._draft.stop

    def recover(self) -> Iterator[Chunk]:
        """Take in, and yield, all that is already stored of the part. This comes before `add`."""
        manifest, first = self._store.manifest, self._draft.first
        with _writing(self._folder):
            yield from self._taken(self._store.published(first))
            if old := manifest.part_of(first):  # an intact part is replaced only by a longer one
                self._publish_from = max(old.stop, self.stop + 1)
            yield from self._taken(self._journal.recover(self.stop, manifest.tables))

    def _taken(self, chunks: Iterable[Chunk]) -> Iterator[Chunk]:
        for chunk in chunks:
            self._draft.add(chunk)
            yield chunk

    def add(self, chunk: Chunk) -> None:
        if self.stop == self._limit:
            self._publish()
            self._begin(self.stop)
        with _writing(self._folder):
            self._check_in_place()
            self._journal.append(chunk)
            self._draft.add(chunk)

    @contextmanager
    def publishing(self) -> Iterator[None]:
        """Publish the last part after the block, even if play fails, but not after a write has."""
        try:
            yield
        except StorageError:
            raise
        except Exception:
            self._publish()
            raise
        self._publish()

    def close(self) -> None:
        self._files.close()

    def _begin(self, game: int) -> None:
        first, self._limit = self._store.manifest.bounds(game)
        self._publish_from = first + 1
        with _writing(self._folder), ExitStack() as files:
            self._draft = files.enter_context(closing(self._store.draft(first)))
            self._journal = files.enter_context(closing(Journal(journal_path(self._folder, first))))
            self._files = files.pop_all()

    def _check_in_place(self) -> None:
        """Writes to a deleted file succeed, so without this a run would play on for nothing."""
        if not (self._journal.is_in_place() and self._draft.is_in_place()):
            raise _FolderLostError(self._folder)

    def _publish(self) -> None:
        with _writing(self._folder), self._files:
            self._check_in_place()
            if self.stop >= self._publish_from:
                self._store.publish(self._draft)
                self._journal.remove()


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except (FileNotFoundError, NotADirectoryError) as error:
        raise _FolderLostError(folder) from error
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else error
        remedy = "Put that right"
        if error.errno in NO_SPACE:
            remedy = "Make room, or move the folder,"
        elif isinstance(error, PermissionError):
            remedy = "Close any program that has its files open, or allow writing there,"
        raise StorageError(
            f"Cannot write to {folder}: {cause}. The games finished so far are safe. "
            f"{remedy} and give the same command again to resume."
        ) from error
