"""The bowling kernels on one core, and exact play beside the tests' plain solver on the same games."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from analytics.bowling.engine.policies import POLICIES
from analytics.bowling.engine.solver import deal, rate_deals
from analytics.bowling.game.rules import PRESETS
from analytics.bowling.game.scoring import FRAMES, Pending
from benchmarks.command import processor_seconds
from tests.bowling import plain
from tests.bowling.replay import experiment, racks_of

_GAMES, _GAMES_CHECKED, _DEALS_RATED = 2000, 10, 5000


def _seconds_a_deal(policy: str, preset: str = "henle") -> float:
    played = experiment(policy, PRESETS[preset])
    played.prepare()
    return processor_seconds(partial(played.play, 0, _GAMES)) / (FRAMES * _GAMES)


def _beside_plain() -> Iterator[tuple[str, str, str]]:
    """The two take turns, a game at a time, so that a busy machine slows both."""
    played, agreements = experiment("optimal"), []

    def check(racks: list) -> None:
        for row, rack in racks:
            twin = plain.Solver(rack.first, played.table.objective(row["frame"], Pending(row["pending"])))
            for step in rack.steps:
                agreements.append(step.play == plain.first_best(twin.values(step.position))[0])

    racks = list(racks_of(played.play(0, _GAMES_CHECKED)["frames"].to_pylist(), played.rules))
    check(racks[:1])  # this compiles the plain solver
    agreements.clear()
    theirs = ours = 0.0
    for game in range(_GAMES_CHECKED):
        theirs += processor_seconds(
            partial(check, [(row, rack) for row, rack in racks if row["game"] == game])
        )
        ours += processor_seconds(partial(played.play, 0, _GAMES_CHECKED)) / _GAMES_CHECKED
    yield "`optimal` over plain expectimax", f"{theirs / ours:,.0f}×", ""
    yield "Decisions on which the two agree", f"{sum(agreements):,} of {len(agreements):,}", "all"


def _seconds_a_rating() -> float:
    """What `evaluate` spends on a deal's value, chances and best play."""
    played, deals = experiment("optimal"), [deal(0, game, 1) for game in range(_DEALS_RATED)]
    pins, tops = np.array([each.pins for each in deals]), np.array([each.tops for each in deals])
    rate = partial(rate_deals, played.rules, played.table.objective(1, Pending.NONE))
    rate(pins[:1], tops[:1])
    return processor_seconds(partial(rate, pins, tops)) / _DEALS_RATED


def measure() -> Iterator[tuple[str, str, str]]:
    yield from _beside_plain()
    for policy in POLICIES:
        yield (
            f"`{policy}` on one core, fill racks included",
            f"{_seconds_a_deal(policy) * 1e6:.1f} µs a deal",
            "",
        )
    yield "`optimal` under `sackson`", f"{_seconds_a_deal('optimal', 'sackson') * 1e6:.1f} µs a deal", ""
    rating, playing = _seconds_a_rating(), _seconds_a_deal("optimal")
    yield "`evaluate` on one core, chances included", f"{rating * 1e6:.1f} µs a deal", ""
    yield "Deals valued with their chances, over deals played", f"{playing / rating:.2f}×", "at least 0.7×"
