import json
from fractions import Fraction
from functools import cache
from itertools import permutations
from pathlib import Path
from random import Random

import numpy as np
import pytest

import analytics
from analytics import InputError
from analytics.bowling import END, Deal, Rack, Rules, advise
from analytics.bowling.coaching import target
from analytics.bowling.coaching.target import chance_to_add, paired_games, target_chances
from analytics.bowling.engine.objectives import RackWeights
from analytics.bowling.engine.solver import deal, rank
from analytics.bowling.engine.value_tables import value_table
from analytics.bowling.game.scoring import Pending, Stage

REFERENCE = json.loads((Path(__file__).parents[1] / "targets.json").read_bytes())
PINS, TOPS = "35868TA429", "729"
NINE_FRAMES = "X X X X X 7/ 9-- 81- 72-"  # 183 points


@pytest.fixture(autouse=True, scope="module")
def small_sample():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(target, "SAMPLE_GAMES", 200)
        target._tails.cache_clear()
        yield
        target._tails.cache_clear()


@cache
def plain_chances(rack, goal, score):
    """The kernel's plain twin. Positions compare equal whatever their score, so that is part of the key."""
    position, chances = rack.position, {}
    for play in position.plays():
        afters = [rack.play(play, cards) for cards in permutations(position.unseen, len(rack.turning(play)))]
        chances[play] = sum(plain_chance(after, goal) for after in afters) / len(afters)
    return chances


def plain_chance(rack, goal):
    position = rack.position
    if rack.over:
        return chance_to_add(Rules(), rack.next_stage, goal - position.score)
    return max(plain_chances(Rack(position), goal, position.score).values())


@pytest.mark.parametrize("case", [case for case in REFERENCE if "need" in case])
def test_chances_that_need_no_estimate_are_those_of_plain_search(case, monkeypatch):
    monkeypatch.setattr(target, "_tails", None)
    advice = advise(case["pins"], case["tops"], frame=case["frame"], score=100, target=100 + case["need"])
    assert advice.value * 5040 == case["chance_times_5040"]


def test_the_kernel_agrees_with_its_plain_twin(monkeypatch):
    tails = target._tails(Rules())
    monkeypatch.setattr(target, "_tails", lambda rules: tails)
    stages = [Stage(frame, owed) for frame in (9, 10, 11) for owed in Pending if frame < 11 or owed]
    rng, open_plays = Random(26), 0
    for _ in range(40):
        rules = rng.choice([Rules(), Rules.of("sackson"), Rules(piles=(8, 1, 1), touch_all=True)])
        stage, cards = rng.choice(stages), Deal.split(rng.sample([*range(1, 11)] * 2, 20), rules.piles)
        rack = Rack.start(cards, rules, stage)
        while not rack.over and len(rack.position.unseen) > 3:
            rack = rack.play(rng.choice(rack.position.plays()))
        if not rack.over:
            position = rack.position
            goal = position.score + rng.randint(1, 8 * (12 - stage.frame))
            plain_chances.cache_clear()
            found = target_chances(position, goal)
            assert found == plain_chances(Rack(position), goal, position.score)
            open_plays += sum(0 < chance < 1 for chance in found.values())
    assert open_plays > 15


def test_with_a_linear_payoff_the_kernel_agrees_with_the_search_for_the_score(monkeypatch):
    weights = RackWeights((3, 2, 1), (22, 9, 0), target._SURE)
    monkeypatch.setattr(target, "_payoffs", lambda *_: np.add.outer(weights.bonus, np.arange(31)))
    for game in range(6):
        position = Rack.start(deal(26, game, 1), Rules()).position.at(Stage(5, Pending.DOUBLE))
        assert target_chances(position, 200) == {row.play: row.value for row in rank(position, weights)}


def test_the_estimate_has_the_value_tables_mean_and_is_never_sure():
    chances = [chance_to_add(Rules(), Stage(), need) for need in range(1, 302)]
    assert sum(chances) == pytest.approx(value_table(Rules()).expected(1, Pending.NONE), abs=7)
    assert chances == sorted(chances, reverse=True)
    assert 1 > chances[0] > chances[-2] > chances[-1] == 0


def test_a_player_who_needs_a_strike_does_not_end_the_ball(cli):
    flags = ["advise", "bowling", "--pins", PINS, "--tops", TOPS, "--json"]
    assert advise(PINS, TOPS, frame=10).best == END
    answer = cli(*flags, "--sheet", NINE_FRAMES, "--target", 204).json
    assert answer == cli(*flags, "--frame", 10, "--score", 183, "--target", 204).json
    strike = advise(PINS, TOPS, objective="strike").value
    best, end = answer["moves"][0], answer["moves"][-1]
    assert answer["value"] == float(strike * chance_to_add(Rules(), Stage(11, Pending.STRIKE), 11))
    assert (best["strike"], best["spare"], best["grade"]) == (None, None, "best")
    assert (end["value"], end["grade"], end["description"]) == (0, "blunder", "end the ball")
    assert "chance of reaching 204 is 0%" in end["why"]


@pytest.mark.parametrize(("goal", "settled", "chance"), [(183, "certain", 1), (214, "out-of-reach", 0)])
def test_a_settled_target_is_said_and_the_advice_is_for_the_score(goal, settled, chance):
    advice, for_score = advise(PINS, TOPS, sheet=NINE_FRAMES, target=goal), advise(PINS, TOPS, frame=10)
    assert (advice.settled, advice.value) == (settled, chance)
    assert (advice.ranking(), advice.reasons()) == (for_score.ranking(), for_score.reasons())
    assert settled.replace("-", " ") in str(advice)


def test_the_sheet_and_the_rack_give_the_points_so_far():
    table = {"sizes": "4 1 1", "gone": "6 8 4 5 9 9"}
    history = {"after": "2:1,2 (9) end (3 8 6)"}
    for advice in (
        advise("68A4372T75", "549", sheet="X X", **history),
        advise("68A4372T75", "549", sheet="X X 2", **history),
        advise("--A4372T75", "386", sheet="X X 2", **table),
    ):
        assert (advice.stage, advice.position.score) == (Stage(3, Pending.DOUBLE), 36)
    assert advise("68A4372T75", "549", after="2:1,2 (9)", target=200).position.score == 2
    for sheet, frame, owed in (
        ("X" * 10, 11, "double"),
        ("X" * 11, 12, "spare"),
        ("X" * 9 + " 7/", 11, "spare"),
    ):
        assert advise(PINS, TOPS, sheet=sheet).stage.to_json() == {"frame": frame, "pending": owed}
    with pytest.raises(InputError, match="does not fit"):
        advise("68A4372T75", "549", sheet="X X 3", **history)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"target": 301}, "from 1 to 300"),
        ({"target": 200, "frame": 5}, "needs the points so far"),
        ({"target": 200, "score": -1}, "from 0 to 300"),
        ({"target": 200, "objective": "strike"}, "for a target or for a strike"),
        ({"sheet": "X", "score": 10}, "The sheet gives the score"),
        ({"sheet": "X", "frame": 5}, "is at frame 2 with strike pending"),
        ({"sheet": "X" * 12}, "whole game"),
    ],
)
def test_what_cannot_be_advised_is_refused(options, message):
    with pytest.raises(InputError, match=message):
        advise(PINS, TOPS, **options)


def test_a_game_for_a_target_is_hinted_recorded_and_reviewed_in_chances():
    match = analytics.new_match("bowling", seed=7, target=120)
    assert match.hint().to_json() == advise(match.position, target=120).to_json()
    blunder = match.judge("end")
    assert blunder.cost == float(next(move.cost for move in match.hint().moves if move.play == END))
    while not match.over:
        match = match.play(match.position.plays()[0])
    reopened = analytics.open_match(match.record())
    assert (reopened.target, reopened.costs_are_points) == (120, False)
    review = reopened.review()
    assert review.expected + review.luck - review.errors == Fraction(match.sheet.score >= 120)
    worst = review.decisions[0]
    assert worst == match.rewound(worst.at).judge(worst.played)
    assert 0.1 <= worst.cost <= 1 and worst.grade == "blunder"
    assert review.to_json()["unit"] == "chance"
    assert "in chance" in review.text() and "points" not in review.verdict
    assert review.document().blocks


def test_paired_games_meet_the_same_cards():
    found = paired_games(Rules(), need=1, games=4, seed=1)
    assert (found.for_target.estimate, found.for_score.estimate, found.gain.estimate) == (1, 1, 0)
