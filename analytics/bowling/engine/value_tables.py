"""Where value tables come from: the presets' are shipped, and others are computed once and cached."""

from __future__ import annotations

import json
import math
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from analytics.bowling.engine.objectives import ValueTable
from analytics.bowling.game.rules import Rules
from analytics.sim.experiment import DEFAULT_SEED
from analytics.support.caches import cached
from analytics.support.context import note
from analytics.support.text import counted

if TYPE_CHECKING:
    from analytics.sim.progress import Progress

# Each entry has the keys that `analytics solve bowling --json` gives a table. docs/solver.md has the steps.
SHIPPED = Path(__file__).with_name("values.json")

WITHIN = 0.2  # points: for a table that is computed on first use, and by default for `solve`
_CLAIRVOYANT_WITHIN = 0.5  # the luck of the face-down cards makes that table dearer
_TIMED_SHARE = 0.03  # of the work, after which the time left is told


def value_table(rules: Rules, clairvoyant: bool = False) -> ValueTable:
    return replace(_shared_table(rules, clairvoyant), rules=rules)  # the cache may hold another name for them


@cache
def _shared_table(rules: Rules, clairvoyant: bool) -> ValueTable:
    """Equal rules share a table, from whichever preset they were reached."""
    name = Rules(**rules.switches).name + ("-clairvoyant" if clairvoyant else "")
    if shipped := json.loads(SHIPPED.read_bytes()).get(name):
        return ValueTable.from_json(rules, shipped)
    within = max(WITHIN, _CLAIRVOYANT_WITHIN) if clairvoyant else WITHIN
    content = f"{name} within {within}".encode()
    numbers = cached("values", content, lambda: _computed(rules, clairvoyant, within).to_record())
    return ValueTable.from_record(rules, numbers)


def _computed(rules: Rules, clairvoyant: bool, within: float) -> ValueTable:
    from analytics.bowling.engine.estimator import estimate_table

    is_told = False

    def tell_time(progress: Progress) -> None:
        nonlocal is_told
        if not is_told and progress.seconds_left and progress.done >= _TIMED_SHARE * progress.total:
            is_told, seconds = True, counted(math.ceil(progress.seconds_left), "second")
            note(
                f"Computing the value table for {rules.name}{'-clairvoyant' if clairvoyant else ''}. "
                f"This is done once, and will take about {seconds}."
            )

    table, _ = estimate_table(rules, within, DEFAULT_SEED, clairvoyant, progress=tell_time)
    return table
