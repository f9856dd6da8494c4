"""`analytics simulate bowling`."""

from functools import partial
from typing import Annotated

import typer

from analytics.cli.bowling_options import Balls, MiddlePin, Objective, Preset, Touch
from analytics.cli.options import Json, RunFolder, Scheduler, Seed, Workers, count_option
from analytics.sim.experiment import DEFAULT_SEED

Policy = Annotated[
    str,
    typer.Option(
        metavar="NAME",
        help="optimal (exact), fast (a heuristic), greedy (most pins now), random, "
        "or clairvoyant (sees the hidden cards: an upper bound).",
    ),
]


def command(
    deals: Annotated[int, count_option("How many frames; ten make a game.")] = 10_000,
    policy: Policy = "optimal",
    objective: Objective = "score",
    rules: Preset = "henle",
    balls: Balls = None,
    middle_pin: MiddlePin = None,
    touch: Touch = None,
    seed: Seed = DEFAULT_SEED,
    out: RunFolder = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    json: Json = False,
) -> None:
    """Play Bowling Solitaire many times, and store every frame.

    The same command resumes a run that was stopped, and a larger count extends it.

    \b
    Examples:
      analytics simulate bowling --deals 1e6
      analytics simulate bowling --deals 1e6 --policy fast
      analytics simulate bowling --deals 1e5 --rules sackson --objective strike
    """
    from analytics.bowling import Rules, simulate, summarize
    from analytics.cli.running import watched

    run = partial(
        simulate,
        deals,
        rules=Rules.of(rules, balls=balls, middle_pin=middle_pin, touch=touch),
        policy=policy,
        objective=objective,
        seed=seed,
        out=out,
        workers=workers,
        scheduler=scheduler,
    )
    hint = "--policy fast is the quick way." if policy.strip().lower() == "optimal" else None
    watched(run, summarize, as_json=json, noun="deals", per_game=10, hint=hint)
