"""The board games on one core, with the known values that take too long for the tests."""

import multiprocessing
import resource
import sys
import time
from collections.abc import Iterator

from analytics.boards import CuttingCorners, Game, HoldThatLine, Solver, Springerle, census, solve

_MAXRSS_PER_MB = 2**20 if sys.platform == "darwin" else 2**10


def _solve(game: Game) -> tuple[str, float, float]:
    start = time.process_time()
    solution = solve(game)
    seconds, peak = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    best = f"{len(solution.best_moves)} of {len(solution.moves)}" if solution.complete else "unsolved"
    return f"{solution.winner}, {best}", seconds, peak / _MAXRSS_PER_MB


def _alone(game: Game) -> tuple[str, float, float]:
    """In a new process, so that no cache is warm and the memory is this game's alone."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(_solve, (game,))


def measure() -> Iterator[tuple[str, str, str]]:
    for game in (HoldThatLine(), CuttingCorners(), Springerle()):
        yield f"{game.title}, default board, every opening", f"{_alone(game)[1]:.2f} s", "about 5 s or less"
    result, seconds, megabytes = _alone(HoldThatLine(size="5x5"))
    yield "Hold That Line 5x5, every opening", f"{seconds:.0f} s", "about a minute"
    yield "Hold That Line 5x5, peak memory", f"{megabytes:.0f} MB", "under 1 GB"
    yield "Hold That Line 5x5, winner and winning openings", result, "first, 26 of 160"
    sloped = HoldThatLine(size="5x5", any_slope=True)
    yield "Hold That Line 5x5 with any slope, value", str(Solver(sloped).value(sloped.after())), "1"
    outcomes = " / ".join(f"{games:,}" for games in census(CuttingCorners()).tally)
    yield "Cutting Corners, six-move games: blue / tie / red", outcomes, "29,868 / 15,360 / 144,376"
    games = census(CuttingCorners(either_end=True)).sequences[-1]
    yield "Cutting Corners, six-move games with either end", f"{games:,}", "617,292"
