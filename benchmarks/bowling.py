"""Large bowling runs, start-up and Parquet included."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.command import Cost, analytics


def _simulate(policy: str, deals: str, workers: int = 2) -> Cost:
    with TemporaryDirectory() as folder:
        flags = ("--policy", policy, "--deals", deals, "--workers", workers, "--out", Path(folder, "run"))
        return analytics("simulate", "bowling", *flags)


def measure() -> Iterator[tuple[str, str, str]]:
    start_up = min(_simulate("optimal", "10").seconds for _ in range(2))
    alone, small, large = (
        _simulate("optimal", "1e5", 1),
        _simulate("optimal", "1e5"),
        _simulate("optimal", "1e6"),
    )
    gain = (alone.seconds - start_up) / (small.seconds - start_up)
    yield "`optimal`, two workers over one, less start-up", f"{gain:.2f}×", "at least 1.85×"
    for size, cost, target in (("1e5", small, ""), ("1e6", large, "about a minute")):
        yield f"`optimal`, {size} deals", f"{cost.seconds:.1f} s, {cost.megabytes:.0f} MB", target
    slowing = (large.seconds - start_up) / (small.seconds - start_up) / 10
    measured = f"{slowing:.2f}×, {large.megabytes / small.megabytes:.2f}×"
    yield "`optimal`, time a deal and peak memory, 1e6 over 1e5", measured, "level"
    for policy, target in (("fast", "about 10 s"), ("greedy", "about 3 s")):
        _simulate(policy, "10")  # compiles it
        yield f"`{policy}`, 1e6 deals", f"{_simulate(policy, '1e6').seconds:.1f} s", target
