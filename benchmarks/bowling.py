"""The bowling commands as a user runs them, start-up and Parquet included."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.command import Cost, analytics

_ADVISE = ("advise", "bowling", "--pins", "6 8 A 4 3 7 2 10 7 5", "--tops", "5 4 9")


def _simulate(policy: str, deals: str, workers: int = 2, **environment: str) -> Cost:
    with TemporaryDirectory() as folder:
        flags = ("--policy", policy, "--deals", deals, "--workers", workers, "--out", Path(folder, "run"))
        return analytics("simulate", "bowling", *flags, **environment)


def _growth(policy: str, sizes: tuple[str, str], targets: tuple[str, str]) -> Iterator[tuple[str, str, str]]:
    start_up, (small, large) = _simulate(policy, "10").seconds, (_simulate(policy, size) for size in sizes)
    for size, cost, target in zip(sizes, (small, large), targets, strict=True):
        yield f"`{policy}`, {size} deals", f"{cost.seconds:.1f} s, {cost.megabytes:.0f} MB", target
    slowing = (large.seconds - start_up) / (small.seconds - start_up) / 10
    measured = f"{slowing:.2f}×, {large.megabytes / small.megabytes:.2f}×"
    yield f"`{policy}`, time a deal and peak memory, {sizes[1]} over {sizes[0]}", measured, "level"


def measure() -> Iterator[tuple[str, str, str]]:
    with TemporaryDirectory() as cache:
        first = _simulate("optimal", "10", ANALYTICS_CACHE=cache).seconds
        yield "First `simulate bowling`, compiling", f"{first:.0f} s", "under 30 s"
    with TemporaryDirectory() as cache:
        first = analytics(*_ADVISE, ANALYTICS_CACHE=cache).seconds
        yield "First `advise bowling`, compiling", f"{first:.0f} s", "under 30 s"
    for name, args, target in (("--help", ["--help"], "0.3 s"), ("advise bowling", _ADVISE, "1 s")):
        yield (
            f"`{name}`, warm",
            f"{median(analytics(*args).seconds for _ in range(7)):.2f} s",
            f"about {target}",
        )
    start_up = min(_simulate("optimal", "10").seconds for _ in range(2))
    one, two = (_simulate("optimal", "2e5", workers).seconds - start_up for workers in (1, 2))
    yield "`optimal`, two workers over one, less start-up", f"{one / two:.2f}×", "at least 1.85×"
    yield from _growth("optimal", ("1e5", "1e6"), ("", "7 minutes or less"))
    yield from _growth("fast", ("1e6", "1e7"), ("about 30 s", "under 500 MB"))
    yield "`greedy`, 1e6 deals", f"{_simulate('greedy', '1e6').seconds:.1f} s", "about 3 s"
