"""The time and peak memory of `analytics report`, which must not grow in memory with the run."""

import os
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

_MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024


def _analytics(*args: object) -> tuple[float, float]:
    """The seconds and the peak megabytes of a command, in a process of its own."""
    quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    command, start = [sys.executable, "-m", "analytics", *map(str, args)], time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(sys.executable, command, os.environ, file_actions=quiet), 0)
    if status:
        raise RuntimeError(f"{' '.join(command)} failed.")
    return time.perf_counter() - start, usage.ru_maxrss * _MAXRSS_BYTES / 1e6


def measure() -> Iterator[tuple[str, str, str]]:
    with TemporaryDirectory() as folder:
        run = Path(folder, "run")
        _analytics("simulate", "bowling", "--deals", "1e7", "--policy", "greedy", "--out", run)
        _, small_peak = _analytics("report", run, "--games", "1e5", "--out", folder)
        seconds, peak = _analytics("report", run, "--out", folder)
    yield "report on 1e7 deals, HTML and PDF", f"{seconds:.1f} s", "about 20 s"
    yield "its peak memory", f"{peak:,.0f} MB", "under 1 GB"
    yield "its peak memory over that for 1e6 deals", f"{peak / small_peak:.2f}×", "level"
