"""Listing plans, and finding their bitsets."""

import random

import numba
import pytest

from analytics.bowling.engine import solver
from analytics.bowling.engine.objectives import RackWeights
from analytics.bowling.engine.solver import workspace
from analytics.bowling.game.position import Position
from analytics.bowling.game.rules import Rules
from analytics.bowling.kernels import bounds
from analytics.bowling.kernels.layout import FULL
from analytics.bowling.kernels.state import DOWNS, FIELD, UNSEEN, as_cards
from analytics.support import intrinsics
from analytics.support.jit import target_processor
from tests.bowling import plain


def plain_pext(word, places):
    bits = [word >> place & 1 for place in range(64) if places >> place & 1]
    return sum(bit << rank for rank, bit in enumerate(bits))


@pytest.mark.parametrize("with_pext", [False, True])
def test_an_index_is_right_with_and_without_pext(monkeypatch, with_pext):
    """The kernels' two paths differ only in this function."""
    if with_pext and "+bmi2" not in target_processor()[2].split(","):
        pytest.skip("This processor has no pext.")
    for module in (bounds, intrinsics):
        monkeypatch.setattr(module, "HAS_FAST_PEXT", with_pext)
    index_of, rng = numba.njit(bounds.index_of), random.Random(9)
    with workspace(Rules()) as space:
        for _ in range(500):
            state = rng.getrandbits(24) << UNSEEN | sum(
                1 << FIELD * i + rng.randrange(FIELD) for i in range(3)
            )
            cards = as_cards(rng.getrandbits(10)) | DOWNS
            assert index_of(space[0], state, cards) == plain_pext(cards, state)
    assert ("llvm.x86.bmi.pext" in index_of.inspect_llvm(index_of.signatures[0])) == with_pext


# The most that a climb over deals found. A random deal has about 120.
@pytest.mark.parametrize(
    ("pins", "tops", "plans"),
    [((7, 9, 3, 1, 10, 2, 4, 6, 5, 8), (9, 4, 8), 784), ((6, 4, 5, 9, 10, 2, 1, 3, 7, 8), (10, 5, 3), 763)],
)
def test_the_deals_with_the_most_plans(pins, tops, plans):
    position, objective = Position.dealt(pins, tops, Rules()), RackWeights((2,), (9,))
    ranked = solver.rank(position, objective, chances=False)
    with workspace(position.rules) as space:  # the one that was just used
        assert space[0]["plans_used"] - space[0]["listed"][FULL, 0] == len(plain.plans(position)) == plans
    assert {row.play: row.value for row in ranked} == plain.Solver(position, objective).values(position)
