"""The Last Word: the speed of rating moves, self-play, advice and the engine."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from analytics import new_match
from analytics.lastword import Dictionary, Grid, advise, simulate
from analytics.lastword.coaching.analysis import DEFAULT_BUDGET
from analytics.lastword.engine.search import ScoredBoard
from benchmarks.command import processor_seconds
from tests.lastword import plain

MID_GAME = [Grid(plain.random_grid(seed, 30)) for seed in range(20)]
GAMES = 50_000


def _seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def _rating() -> Iterator[tuple[str, str, str]]:
    words, dictionary = plain.words_of("standard"), Dictionary.of("standard")

    def by_brute_force() -> None:
        for grid in MID_GAME:
            plain.rate(grid.letters, words, measure=plain.line_lengths)

    def by_kernel() -> None:
        for grid in MID_GAME:
            ScoredBoard(grid, dictionary, "henle")

    slow, fast = (
        min(_seconds(job) for _ in range(times)) / len(MID_GAME)
        for job, times in ((by_brute_force, 3), (by_kernel, 200))
    )
    measured = f"{slow / fast:,.0f}× ({fast * 1e6:.1f} µs against {slow * 1e3:.1f} ms)"
    yield "Rating all moves of a mid-game grid, over brute force", measured, "at least 1,000×"


def _self_play(folder: Path) -> Iterator[tuple[str, str, str]]:
    simulate(2, out=folder / "warm")
    seconds = _seconds(partial(simulate, GAMES, workers=2, out=folder / "greedy"))
    yield (
        "Greedy self-play on two threads, Parquet included",
        f"{GAMES / seconds:,.0f} games/s",
        "about 5,000",
    )


def _advice() -> Iterator[tuple[str, str, str]]:
    for rank, target in (("points", "about 30 ms"), ("strength", "under 500 ms")):
        seconds = median(_seconds(partial(advise, grid, rank=rank)) for grid in MID_GAME)
        yield f"Advice by {rank} in a warm process, median", f"{seconds * 1e3:.1f} ms", target


def _engine() -> Iterator[tuple[str, str, str]]:
    match = new_match("lastword", seed=2, engine="first", level="greedy")
    while not match.over:
        match = match.play(advise(match.grid, rank="points", top=1).moves[0].move)
    advise("FASTENSEA", budget=1000)
    grids = [match.rewound(made).grid for made in range(0, 40, 5)]
    seconds = median(processor_seconds(partial(advise, grid, top=1)) for grid in grids)
    yield "The strongest move alone at the default budget, median", f"{seconds * 1e3:.0f} ms", ""
    yield "Positions a second on one core, median", f"{DEFAULT_BUDGET / seconds:,.0f}", ""
    yield (
        f"Reviewing one player of a game of {len(match.moves)} moves",
        f"{processor_seconds(match.review):.1f} s",
        "about 5 s",
    )


def measure() -> Iterator[tuple[str, str, str]]:
    yield from _rating()
    with TemporaryDirectory() as folder:
        yield from _self_play(Path(folder))
    yield from _advice()
    yield from _engine()
