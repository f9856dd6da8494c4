"""The Last Word's strong engine: the games that it wins, and its chances against outcomes."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from tempfile import TemporaryDirectory

import numpy as np

from analytics import new_match
from analytics.lastword import simulate, summarize
from analytics.lastword.engine.fitting import self_play
from analytics.lastword.engine.players import WEIGHTS
from benchmarks.chances import measure as review_chances

Rows = Iterator[tuple[str, str, str]]

FRESH_SEED = 1969  # the fit used others


def _follows_hints(seed: int) -> bool:
    match = new_match("lastword", seed=seed // 2, engine=("first", "second")[seed % 2]).reply()
    while not match.over:
        match = match.play(match.hint().moves[0].move).reply()
    return match.result == "won"


def _matches(pool: ThreadPoolExecutor) -> Rows:
    with TemporaryDirectory() as folder:
        duel = summarize(simulate(400, players="strong,lookahead:4", workers=2, out=f"{folder}/run"))
    yield "strong against lookahead:4, 400 games", f"{duel.win_rate:.1%}", "at least 95%"
    won = sum(pool.map(_follows_hints, range(100)))
    yield "Following the hints against the default opponent", f"{won} of 100 games", "at least 98"


def _calibration(pool: ThreadPoolExecutor, games: int = 1000) -> Rows:
    played = pool.map(partial(self_play, FRESH_SEED, budget=5_000, weights=WEIGHTS), range(games))
    chances, results = np.array([(each.win_chance, result) for game in played for each, result in game]).T
    tenths = np.minimum(chances * 10, 9).astype(int)
    counts = np.bincount(tenths)
    said, won = (100 * np.bincount(tenths, values) / counts for values in (chances, results))
    pairs = ", ".join(f"{chance:.0f}: {share:.0f}" for chance, share in zip(said, won, strict=True))
    yield f"Chance given: games won, in % by tenths, over {games:,} fresh games of strong:5000", pairs, ""
    yield "The widest gap between them", f"{abs(said - won).max():.1f} points", "at most 5"


def measure() -> Rows:
    with ThreadPoolExecutor(2) as pool:
        yield from _matches(pool)
        yield from _calibration(pool)
    yield from review_chances()
