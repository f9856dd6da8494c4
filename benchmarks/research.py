"""The memory that valuing deals takes, and the time to review a run."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.command import Cost, analytics

_SMALL, _LARGE = 10_000, 100_000


def _costs(folder: Path, deals: int) -> dict[str, Cost]:
    run, csv = folder / f"run-{deals}", folder / f"{deals}.csv"
    analytics("simulate", "bowling", "--deals", deals, "--policy", "greedy", "--out", run)
    return {
        "evaluate RUN": analytics("evaluate", "bowling", run, "--out", csv),
        "evaluate FILE.csv": analytics("evaluate", "bowling", csv, "--out", folder / "again.parquet"),
    }


def measure() -> Iterator[tuple[str, str, str]]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        _costs(folder, 10)  # compiles
        small, large = _costs(folder, _SMALL), _costs(folder, _LARGE)
        for command in large:
            growth = large[command].megabytes / small[command].megabytes
            yield f"`{command}`, peak memory, {_LARGE:,} deals over {_SMALL:,}", f"{growth:.2f}×", "level"
        analytics("simulate", "bowling", "--deals", 5000, "--policy", "fast", "--out", folder / "fast")
        review = ("review", "bowling", folder / "fast", "--games")
        analytics(*review, 1)  # compiles
        yield "`review bowling RUN`, 500 games of `fast`", f"{analytics(*review, 500).seconds:.1f} s", ""
