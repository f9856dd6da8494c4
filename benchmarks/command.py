"""The time and peak memory of one `analytics` command, and the processor time of a call."""

import os
import sys
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

OWN = (sys.executable, "-m", "analytics")

_MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float


def analytics(*args: object, program: Sequence[str] = OWN, **environment: str) -> Cost:
    """Run it in a process of its own, start-up included."""
    quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    command, start = [*program, *map(str, args)], time.perf_counter()
    child = os.posix_spawn(command[0], command, {**os.environ, **environment}, file_actions=quiet)
    _, status, usage = os.wait4(child, 0)
    if status:
        raise RuntimeError(f"{' '.join(command)} failed.")
    seconds = time.perf_counter() - start
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * _MAXRSS_BYTES / 1e6)


def processor_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start
