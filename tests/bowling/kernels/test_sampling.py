"""The estimator's kernels, against plain twins."""

from collections import Counter
from functools import cache

import numpy as np
import pytest

from analytics.bowling import Position, Rules
from analytics.bowling.engine import solver
from analytics.bowling.engine.estimator import _LEVELS, Sampler, _ceiling
from analytics.bowling.engine.value_tables import value_table
from analytics.bowling.game.cards import GROUPS, PINS
from analytics.bowling.game.scoring import Pending
from analytics.bowling.kernels import sampling


def plain_promise(deal):
    handy, copies = Counter(), Counter(card % 10 for pile in deal.piles for card in pile)
    for top_weight, pile in zip(sampling.TOP_WEIGHTS, deal.piles, strict=True):
        for depth, card in enumerate(pile):
            weight = sampling.HIDDEN_WEIGHT if depth else top_weight
            handy[card % 10] += weight * sampling.TWIN_WEIGHT ** (copies[card % 10] - 1)

    @cache
    def ways(pins):
        if not pins:
            return 1
        return sum(
            weight * handy[sum(deal.pins[pin - 1] for pin in group) % 10] * ways(pins - set(group))
            for group, weight in zip(GROUPS, sampling.GROUP_WEIGHTS, strict=True)
            if min(pins) in group and pins >= set(group)
        )

    count = ways(frozenset(PINS)) * sampling.TWIN_DISCOUNT ** (10 - len(copies))
    return count / (count + sampling.HALF_PROMISE)


@pytest.mark.parametrize("rules", [Rules(), Rules.of("sackson", piles=(1, 2, 7))])
def test_each_level_sees_the_same_deals(rules):
    objective = value_table(Rules()).objective(11, Pending.DOUBLE)
    promises, bounds, values = Sampler(rules, 5, _LEVELS, 1).signs(objective, -3, range(7, 27), 2)
    deals = [solver.deal(5, number, -3, rules) for number in range(7, 27)]
    assert promises == pytest.approx(list(map(plain_promise, deals)))
    exact = [solver.rank(Position.dealt(deal.pins, deal.tops, rules), objective)[0].value for deal in deals]
    assert values * _ceiling(objective) == pytest.approx(np.array(exact, float))
    assert (bounds >= values - 1e-12).all() and np.corrcoef(bounds, values)[0, 1] > 0.8
