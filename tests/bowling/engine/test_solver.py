import json
import random
from dataclasses import astuple
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from analytics.bowling.engine.objectives import SCALE, RackWeights, pins_objective, strike_objective
from analytics.bowling.engine.solver import (
    compiled_policy,
    rank,
    rate_deals,
    rate_plays,
    weights_record,
    workspace,
)
from analytics.bowling.engine.value_tables import value_table
from analytics.bowling.game.cards import DECK, END, Deal, Play
from analytics.bowling.game.position import Position
from analytics.bowling.game.rack import Rack
from analytics.bowling.game.rules import PRESETS, Rules
from analytics.bowling.game.scoring import Pending
from analytics.bowling.kernels import values
from analytics.bowling.kernels.view import END_BALL
from analytics.errors import IllegalMoveError, InputError
from tests.bowling import plain
from tests.bowling.replay import rack_with

REFERENCE = json.loads((Path(__file__).parents[1] / "reference.json").read_text())
HOUSE_RULES = json.loads((Path(__file__).parents[1] / "house-rules.json").read_text())
ALL_RULES = [Rules(*switches) for switches in product((2, 3), (False, True), (False, True))]
ALL_RULES.append(Rules.of("sackson", touch_all=True))


def random_rack(rng, rules, balls, plays):
    """A rack after some random plays, or fewer if it would end."""
    rack = rack_with(balls, Deal.split(rng.sample(DECK, 20), rules.piles), rules)
    for _ in range(plays):
        if not (after := rack.play(rng.choice(rack.position.plays()))).over:
            rack = after
    return rack


def seeing_value(rack, objective):
    deals, moves, ratings = np.array([rack.deal.cards], np.uint8), np.array([END_BALL]), np.zeros((1, 4), int)
    with workspace(rack.position.rules) as space:
        choose, weights = compiled_policy("clairvoyant"), weights_record(objective).reshape(1)
        values.rate_decisions(space, choose, weights, deals, moves, np.arange(2), ratings)
    return ratings[0, values.BEST_VALUE] / 5040


def random_objective(rng, balls):
    per_pin, bonus = (
        sorted(rng.choices(terms, k=balls))[::-1] for terms in ((0, 1, 1, 2, 3), (0, 0, 7, 9, 22))
    )
    return RackWeights(tuple(per_pin), tuple(bonus))


def value(position, objective):
    return rank(position, objective, chances=False)[0].value


@pytest.mark.parametrize("preset", PRESETS)
def test_reference_values(preset):
    for case, (name, terms) in product(REFERENCE["deals"], REFERENCE["objectives"][preset].items()):
        objective = RackWeights(tuple(terms["per_pin"]), tuple(terms["bonus"]))
        rack = Rack.start(Deal(case["pins"], case["piles"]), PRESETS[preset])
        assert value(rack.position, objective) * 5040 == case[preset]["optimal_times_5040"][name]
        assert seeing_value(rack, objective) == case[preset]["clairvoyant"][name]


def test_reference_values_under_house_rules():
    for case in HOUSE_RULES:
        rules = Rules.of(case["rules"], piles=tuple(case["piles"]), back_row=case["back_row"])
        objective = {"strike": strike_objective, "pins": pins_objective}[case["objective"]](rules.balls)
        position = Position.dealt(case["pins"], case["tops"], rules)
        assert value(position, objective) * 5040 == case["value_times_5040"]


def check_random_position(rng, rules, plays):
    balls = rng.choice((1, 2, rules.balls, rules.balls))
    position, objective = random_rack(rng, rules, balls, plays).position, random_objective(rng, balls)
    expected = plain.Solver(position, objective).values(position)
    ranked = rank(position, objective, chances=False)
    assert {row.play: row.value for row in ranked} == expected
    assert ranked[0].play == plain.first_best(expected)[0]


@pytest.mark.parametrize("rules", ALL_RULES, ids=lambda rules: rules.name)
def test_every_play_has_the_plain_solvers_value(rules):
    rng = random.Random(rules.name)
    for _ in range(60):
        check_random_position(rng, rules, rng.randint(1, 7))


@pytest.mark.parametrize(
    "piles", [(8, 1, 1), (2, 7, 1), (2, 2, 6), (1, 3, 6), (4, 1, 5), (4, 2, 4), (3, 4, 3)]
)
def test_every_play_has_the_plain_solvers_value_under_house_rules(piles):
    rng = random.Random(str(piles))
    rules = Rules.of("sackson", balls=3, touch=piles[0] % 4 == 0, piles=piles, back_row=True)
    for plays in [0 if piles[2] == 1 else 1, *range(2, 7), *range(2, 7)]:  # a lone card turns up nothing
        check_random_position(rng, rules, plays)


def test_the_largest_objective_does_not_overflow():
    objective, rng = RackWeights((3 * SCALE,) * 3, (330 * SCALE, 0, 0), SCALE), random.Random(3)
    for _ in range(3):
        position = random_rack(rng, Rules(), 3, 0).position
        assert value(position, objective) == max(plain.Solver(position, objective).values(position).values())


def deals_of(seed, count, rules):
    rng = random.Random(seed)
    return [Deal.split(rng.sample(DECK, 20), rules.piles) for _ in range(count)]


@pytest.mark.parametrize("rules", [*PRESETS.values(), Rules(piles=(1, 5, 4))], ids=lambda rules: rules.name)
def test_many_deals_are_rated_as_each_is_alone(rules):
    deals, objective = deals_of(6, 30, rules), value_table(PRESETS[rules.preset]).objective(1, Pending.NONE)
    rated = rate_deals(rules, objective, [deal.pins for deal in deals], [deal.tops for deal in deals])
    for i, deal in enumerate(deals):
        best = rank(Rack.start(deal, rules).position, objective)[0]
        assert rated.best[i] == best.play
        assert [rated.value[i], rated.strike[i], rated.spare[i]] == pytest.approx(astuple(best)[1:])


@pytest.mark.parametrize("rules", [*PRESETS.values(), Rules(piles=(1, 5, 4))], ids=lambda rules: rules.name)
def test_chances_of_whole_deals_add_up_to_the_value_of_clearing(rules):
    deals, bonus = deals_of(7, 100, rules), (11, 4, 1)[: rules.balls]
    pins, tops = [deal.pins for deal in deals], [deal.tops for deal in deals]
    rated = rate_deals(rules, RackWeights((0,) * rules.balls, bonus), pins, tops)
    tens = rated.clear - rated.strike - rated.spare
    assert rated.value == pytest.approx(11 * rated.strike + 4 * rated.spare + tens)


def test_every_decision_of_stored_racks_is_rated():
    rng, rules = random.Random(8), Rules(piles=(4, 3, 3))
    objectives = [random_objective(rng, balls) for balls in (3, 1, 2, 3)]
    racks = [
        rack_with(len(weights.bonus), deal, rules)
        for deal, weights in zip(deals_of(8, 4, rules), objectives, strict=True)
    ]
    expected = []
    for i, objective in enumerate(objectives):
        while not racks[i].over:
            ranked = rank(racks[i].position, objective, chances=False)
            made, step = rng.choice(ranked), len(racks[i].steps)
            expected.append(
                (i, step, len(ranked) - 1, float(made.value), float(ranked[0].value), ranked[0].play)
            )
            racks[i] = racks[i].play(made.play)
    cards, plays = (
        [rack.deal.cards for rack in racks],
        [[step.play for step in rack.steps] for rack in racks],
    )
    rated = rate_plays(rules, objectives, cards, plays)
    assert list(zip(*vars(rated).values(), strict=True)) == expected
    assert rate_plays(rules, [], [], []).best == []
    for wrong in ([Play(1, (7, 10))], [END] * 2):
        with pytest.raises(IllegalMoveError, match="not legal in rack 2"):
            rate_plays(rules, objectives[:2], cards[:2], [plays[0], wrong])


def test_cards_that_are_not_of_the_deck_never_reach_a_kernel():
    for tops in ([1, 1, 3], [0, 2, 3], [11, 2, 3]):
        with pytest.raises(InputError, match="Deal 2 is not"):
            rate_deals(Rules(), pins_objective(3), [range(1, 11)] * 2, [[1, 2, 3], tops])


def test_objectives_that_would_break_the_bounds_are_refused():
    with pytest.raises(InputError, match="later ball"):
        RackWeights((1, 2), (0, 0))


def test_a_finished_rack_has_nothing_to_decide():
    position = random_rack(random.Random(1), Rules(), 3, 0).play(END).position
    with pytest.raises(InputError, match="over"):
        value(position, pins_objective(1))
