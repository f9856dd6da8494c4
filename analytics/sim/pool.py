"""Work on all cores: a bounded number of jobs at once, with the results handed back in order."""

from __future__ import annotations

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing
from contextvars import copy_context
from itertools import islice
from typing import Any, NamedTuple, Protocol, TypeVar

from analytics.sim.experiment import Experiment
from analytics.sim.tables import Chunk
from analytics.support.context import raise_if_cancelled
from analytics.support.options import whole_number

T = TypeVar("T")
Batch = TypeVar("Batch")

_MAX_WORKERS = 1024
_POLL_SECONDS = 0.05
_MAX_GROWTH = 4
_CHUNKS_IN_A_GROUP = 4  # at least, in a row group
_THREAD_NAME = "analytics-play"


class Played(NamedTuple):
    chunk: Chunk
    seconds: float


class Pool(Protocol):
    """Somewhere to play: this machine's threads, or a cluster."""

    chunk_seconds: float
    groups_in_flight: int  # row groups' worth of games, which bounds memory however many threads there are

    def threads(self) -> int: ...

    def prepare(self) -> Future[Any]: ...

    def play(self, first: int, stop: int) -> Future[Played]: ...

    def result(self, future: Future[T]) -> T:
        """What a finished job gave, or its failure in words fit for a user."""

    def close(self) -> None:
        """Give up the jobs in hand, without waiting for them."""


class Threads:
    chunk_seconds, groups_in_flight = 0.2, 4

    def __init__(self, experiment: Experiment, workers: int) -> None:
        self._experiment, self._workers = experiment, workers
        self._executor = ThreadPoolExecutor(workers, _THREAD_NAME)

    def threads(self) -> int:
        return self._workers

    def prepare(self) -> Future[Any]:
        return self._executor.submit(self._experiment.prepare)

    def play(self, first: int, stop: int) -> Future[Played]:
        return self._executor.submit(timed_play, self._experiment, first, stop)

    def result(self, future: Future[T]) -> T:
        return future.result()

    def close(self) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def check_workers(workers: int) -> int:
    return whole_number(workers, "The number of workers", 1, _MAX_WORKERS)


def still_playing(seconds: float) -> bool:
    """Whether, after a wait, a thread is still in a chunk that was given up. Python's exit waits for it."""
    deadline = time.monotonic() + seconds
    players = [thread for thread in threading.enumerate() if thread.name.startswith(_THREAD_NAME)]
    for thread in players:
        thread.join(deadline - time.monotonic())
    return any(thread.is_alive() for thread in players)


def timed_play(experiment: Experiment, first: int, stop: int) -> Played:
    start = time.perf_counter()
    tables = dict(experiment.play(first, stop))
    return Played(Chunk(first, stop, tables), time.perf_counter() - start)


def finishes(pool: Pool, future: Future[Any], stop: threading.Event) -> bool:
    """Wait for a job, unless told to stop first."""
    while not stop.is_set():
        if future.done() or wait([future], _POLL_SECONDS).done:
            return True
        pool.threads()  # a cluster notices here that its workers or its scheduler are gone
    return False


def _submitted_ahead(jobs: Iterator[Future[T]], slots: Callable[[], int]) -> Generator[Future[T], None, None]:
    """Each job in turn, with up to `slots()` submitted at once. Closing cancels those that wait."""
    pending: deque[Future[T]] = deque()
    try:
        while True:
            pending.extend(islice(jobs, max(slots() - len(pending), 0)))
            if not pending:
                return
            yield pending[0]
            pending.popleft()
    finally:
        for future in pending:
            future.cancel()


def in_order(work: Callable[[Batch], T], batches: Iterable[Batch], workers: int | None) -> Iterator[T]:
    """Like `map`, on threads. Only a few batches are read ahead.

    >>> list(in_order(sum, [(1, 2), (3, 4)], workers=2))
    [3, 7]
    """
    threads = cores() if workers is None else check_workers(workers)
    executor = ThreadPoolExecutor(threads)
    jobs = (executor.submit(copy_context().run, work, batch) for batch in batches)
    try:
        for future in _submitted_ahead(jobs, lambda: 2 * threads + 1):
            raise_if_cancelled()
            yield future.result()
    finally:
        executor.shutdown(wait=False, cancel_futures=True)


def play_spans(
    pool: Pool, spans: Iterable[range], unit: int, group_games: int, stop: threading.Event
) -> Iterator[Chunk]:
    """The games of some ranges, in order, in chunks of about `pool.chunk_seconds`.

    No chunk crosses the end of a range. `group_games` is the size of a Parquet row group.
    """
    spans = list(spans)
    units = 1  # in the next chunk

    def slots() -> int:
        return 2 * pool.threads() + 1

    def jobs() -> Iterator[Future[Played]]:
        left = sum(map(len, spans)) // unit
        for span in spans:
            while span:
                most = min(group_games // _CHUNKS_IN_A_GROUP, group_games * pool.groups_in_flight // slots())
                # Chunks shrink towards the end, so that the threads finish together.
                size = max(min(units, left // pool.threads(), most // unit), 1) * unit
                games, span = span[:size], span[size:]
                left -= len(games) // unit
                yield pool.play(games.start, games.stop)

    with closing(_submitted_ahead(jobs(), slots)) as futures:
        for future in futures:
            if not finishes(pool, future, stop):
                return
            chunk, seconds = pool.result(future)
            timed = (chunk.stop - chunk.first) // unit
            fitting = int(timed * pool.chunk_seconds / max(seconds, 1e-6))
            units = max(min(fitting, max(units, timed * _MAX_GROWTH)), 1)
            yield chunk
