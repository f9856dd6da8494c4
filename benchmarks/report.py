"""The time and peak memory of `analytics report`, which must not grow in memory with the run."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.command import analytics


def measure() -> Iterator[tuple[str, str, str]]:
    with TemporaryDirectory() as folder:
        run = Path(folder, "run")
        analytics("simulate", "bowling", "--deals", "1e7", "--policy", "greedy", "--out", run)
        small_peak = analytics("report", run, "--games", "1e5", "--out", folder).megabytes
        seconds, _, peak = analytics("report", run, "--out", folder)
    yield "report on 1e7 deals, HTML and PDF", f"{seconds:.1f} s", "about 20 s"
    yield "its peak memory", f"{peak:,.0f} MB", "under 1 GB"
    yield "its peak memory over that for 1e6 deals", f"{peak / small_peak:.2f}×", "level"
