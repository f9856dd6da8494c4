"""Simulating Bowling Solitaire: from a caller's choices to a run."""

from __future__ import annotations

from collections.abc import Callable
from os import PathLike
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Any

from analytics.bowling.engine.policies import POLICIES, check_policy
from analytics.bowling.engine.value_tables import value_table
from analytics.bowling.game.cards import Play
from analytics.bowling.game.position import Position
from analytics.bowling.game.rules import FRAMES, Rules
from analytics.bowling.requests import BowlingSimulation
from analytics.bowling.simulation.settings import names_a_file
from analytics.errors import InputError
from analytics.sim.experiment import DEFAULT_SEED, MAX_COUNT, MAX_SEED
from analytics.support.context import named, note
from analytics.support.options import whole_number
from analytics.support.outputs import free_name

if TYPE_CHECKING:
    import numpy as np

    from analytics.bowling.simulation.deals import Deals
    from analytics.sim.progress import Progress
    from analytics.sim.store.run import Run


def _games_to_play(deals: float | None, given: np.ndarray | None) -> int:
    if deals is None:
        if given is None:
            raise InputError(f"Say how many deals to play, or give them with {named('deals_from')}.")
        return len(given)
    deals = whole_number(deals, "The number of deals", 1, MAX_COUNT)
    games = -(-deals // FRAMES)
    if games * FRAMES != deals:
        note(f"A game takes ten deals, so {deals:,} is rounded up to {games * FRAMES:,}.")
    if given is not None and games > len(given):
        raise InputError(
            f"Only {len(given) * FRAMES:,} deals are given, so {games * FRAMES:,} cannot be played."
        )
    return games


def simulate(
    deals: float | None = None,
    *,
    rules: Rules | str | None = None,
    policy: str | Callable[[Position], Play] = BowlingSimulation.policy,
    objective: str | None = None,
    seed: int = DEFAULT_SEED,
    out: str | PathLike[str] | None = None,
    workers: int | None = None,
    scheduler: Any = None,
    progress: Callable[[Progress], None] | None = None,
    stop: Event | None = None,
    deals_from: Deals | None = None,
    **switches: Any,
) -> Run:
    """Play `deals` frames, ten to a game, and store them in the folder `out`, or resume the run there.

    `policy` is a built-in policy's name, or a function from a `Position` to one of its `plays()`.
    A function's run goes to a new folder each time, unless `out` is given.
    `objective` is what `optimal` and `clairvoyant` play for: "score" (the default), "pins" or "strike".
    `scheduler` is a Dask scheduler's address or a `distributed.Client`. Setting `stop` ends the run early.
    `deals_from` is a file, a run or a DataFrame of deals to play in order: all of them, unless `deals` says.
    The rules are by default that run's own, or else "henle". Any of the switches of `Rules` may be given too.

    >>> simulate(100, policy="greedy", balls=2).path.name
    'bowling-henle-balls-2-greedy-seed1969'
    """
    seed = whole_number(seed, "The seed", 0, MAX_SEED)
    if callable(policy):
        if objective is not None:
            raise InputError(
                "A policy given as a function has no objective; only optimal and clairvoyant do."
            )
    elif names_a_file(str(policy)):
        raise InputError(
            "Only the command line loads a policy from a file. Import the function, and pass it."
        )
    else:
        policy, objective = check_policy(policy, objective)

    from analytics.bowling.simulation.custom import CustomBowling, FilePolicy, policy_name
    from analytics.bowling.simulation.deals import digest, given_games, open_deals
    from analytics.bowling.simulation.experiment import Bowling
    from analytics.sim.runner import run_experiment

    listed = None if deals_from is None else open_deals(deals_from)
    rules = Rules.of(rules or (listed and listed.rules) or Rules(), **switches)
    given = None if listed is None else given_games(listed, rules)
    source = None if given is None else digest(given)
    games = _games_to_play(deals, given)
    if callable(policy):
        file = f"{policy.path.name}:{policy.name}" if isinstance(policy, FilePolicy) else None
        setup = (rules, policy_name(policy), None, seed, source, file)
        experiment: Bowling = CustomBowling(
            *setup, given=given, choose=policy, on_cluster=scheduler is not None
        )
        if workers is None and scheduler is None:
            workers = 1  # threads would only take turns
        if out is None and file is None:
            out = free_name(Path("runs", experiment.name), is_folder=True)
    else:
        table = value_table(rules, POLICIES[policy].sees_all) if objective == "score" else None
        experiment = Bowling(rules, policy, objective, seed, source, table=table, given=given)
    return run_experiment(
        experiment,
        games,
        out=out,
        workers=workers,
        scheduler=scheduler,
        progress=progress,
        stop=stop,
        replay=callable(policy),
    )
