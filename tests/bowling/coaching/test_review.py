"""The score is the expectation at the start, plus luck, less errors."""

from fractions import Fraction
from itertools import permutations
from statistics import mean, stdev

import pytest

from analytics.api import new_match, open_match, review
from analytics.bowling import Play, advise
from tests.bowling.coaching.test_match import typed
from tests.coach.games import PINS, TOPS, bowled, kept, last

SEEN = f"game: bowling\npins: {PINS}\ntops: {TOPS}\n"


@pytest.mark.parametrize("rules", ["henle", "sackson"])
@pytest.mark.parametrize("slips", [0.3, 1])
def test_the_sum_is_exact(rules, slips):
    for seed in range(2):
        match = last(bowled(new_match("bowling", seed=seed, rules=rules), slips, seed))
        found = match.review()
        assert found.expected + found.luck - found.errors == match.sheet.score
        assert found.to_come == 0 < found.errors


def test_the_sum_holds_in_the_middle_of_a_game():
    match = open_match(kept("bowling"))
    while len(match.racks) > 3:
        match = match.undo()
    while len(match.racks) > 1:
        found = match.review()
        assert found.expected + found.luck - found.errors == match.earned + found.to_come
        assert found.to_come == match.hint().value
        match = match.undo()


@pytest.mark.parametrize(
    ("before", "play", "turned"), [("", "2:1,2", 1), ("2:1,2 (9) 2:4,5,7 (8)", "end", 2)]
)
def test_the_luck_of_turned_cards_averages_exactly_zero(before, play, turned):
    unseen = open_match(SEEN + before).position.unseen
    draws = [" ".join(map(str, cards)) for cards in permutations(unseen, turned)]
    lucks = [review(f"{SEEN}{before} {play} ({cards})").chances[-1].luck for cards in draws]
    assert sum(lucks) == 0 < max(lucks)


def test_the_luck_of_a_deal_is_its_value_less_the_tables():
    match = typed("/-XX/X--XXXX")
    deals = [chance for chance in match.review().chances if not chance.step]
    assert len(deals) == 12
    for chance, rack in zip(deals, match.racks, strict=True):
        expected = match.table.expected(chance.stage.frame, chance.stage.pending)
        assert chance.luck == advise(rack.first).value - expected


def test_the_luck_of_a_deal_averages_near_zero():
    lucks = [float(new_match("bowling", seed=seed).review().luck) for seed in range(200)]
    assert abs(mean(lucks)) < 3.5 * stdev(lucks) / len(lucks) ** 0.5 < 1.5


def test_a_cost_is_the_one_that_the_advice_gave():
    advice = advise(PINS, TOPS)
    [decision] = review(SEEN + "2:1,2 (9)").decisions
    [choice] = [choice for choice in advice.moves if choice.play == Play(2, (1, 2))]
    assert (decision.detail.best, decision.detail.exact_cost) == (advice.best, choice.cost)
    assert decision.cost > 0


def test_a_forced_play_is_no_decision():
    found = review(SEEN + "2:1,2 (9) 2:4,5,7 (8) 3:6,9,10 (6) end (3) end (10) end")
    assert sorted((d.detail.position.ball, d.cost) for d in found.decisions)[-1] == (3, Fraction(3, 2))
    assert 2 not in {decision.detail.position.ball for decision in found.decisions}


def test_decisions_are_listed_worst_first():
    found = review(kept("bowling"))
    costs = [decision["cost"] for decision in found.to_json()["decisions"]]
    assert costs == sorted(costs, reverse=True)
    assert "The worst was 1:5,6,10 in frame 6, ball 1, where 1:4,5,6 was better by 25.90." in found.verdict
    assert found.text(top=1).splitlines()[-3:] == [
        "The worst 1 of 53:",
        "Frame  Ball  Played                        Best                         Grade     Cost",
        "    6     1  1:5,6,10 (the 8 takes 5+4+9)  1:4,5,6 (the 8 takes 9+5+4)  blunder  25.90",
    ]
