"""The seed of a game."""

import secrets

from analytics.errors import InputError
from analytics.sim.experiment import MAX_SEED


def chosen_seed(seed: int | None) -> int:
    """The given seed, or a fresh one that is short enough to pass on."""
    if seed is None:
        return secrets.randbelow(10**9)
    if not isinstance(seed, int) or not 0 <= seed <= MAX_SEED:
        raise InputError(f"A seed is a whole number from 0 to 2^63 − 1, not {seed!r}.")
    return seed
