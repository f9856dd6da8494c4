"""Simulating Bowling Solitaire: from a caller's choices to a run."""

from __future__ import annotations

from collections.abc import Callable
from os import PathLike
from threading import Event
from typing import TYPE_CHECKING, Any

from analytics.bowling.policies import check_policy
from analytics.bowling.position import Play, Position
from analytics.bowling.rules import FRAMES, Rules
from analytics.bowling.values import value_table
from analytics.errors import InputError
from analytics.notes import note
from analytics.sim.experiment import DEFAULT_SEED, MAX_COUNT, MAX_SEED

if TYPE_CHECKING:
    from analytics.sim.run import Run
    from analytics.sim.runner import Progress


def _games_in(deals: float) -> int:
    if not 1 <= deals <= MAX_COUNT or deals != int(deals):
        raise InputError(f"The number of deals must be a whole number from 1 to {MAX_COUNT:,}, not {deals:,}.")
    games = -(-int(deals) // FRAMES)
    if games * FRAMES != deals:
        note(f"A game takes ten deals, so {int(deals):,} is rounded up to {games * FRAMES:,}.")
    return games


def simulate(
    deals: float,
    *,
    rules: Rules | str = "henle",
    policy: str | Callable[[Position], Play] = "optimal",
    objective: str | None = None,
    seed: int = DEFAULT_SEED,
    out: str | PathLike[str] | None = None,
    workers: int | None = None,
    scheduler: Any = None,
    progress: Callable[[Progress], None] | None = None,
    stop: Event | None = None,
) -> Run:
    """Play `deals` frames, ten to a game, and store them in the folder `out`, or resume the run there.

    `policy` is a built-in policy's name, or a function from a `Position` to one of its `plays()`.
    `objective` is what `optimal` and `clairvoyant` play for: "score" (the default), "pins" or "strike".
    `scheduler` is a Dask scheduler's address or a `distributed.Client`. Setting `stop` ends the run early.
    """
    rules, games = Rules.of(rules), _games_in(deals)
    if not 0 <= seed <= MAX_SEED:
        raise InputError(f"A seed is a whole number from 0 to {MAX_SEED:,}, not {seed}.")
    policy, objective = check_policy(policy, objective)

    from analytics.bowling.experiment import Bowling
    from analytics.sim.runner import run_experiment

    table = value_table(rules, policy == "clairvoyant") if objective == "score" else None
    experiment = Bowling(rules, policy, objective, table, int(seed))
    return run_experiment(
        experiment, games, out=out, workers=workers, scheduler=scheduler, progress=progress, stop=stop
    )
