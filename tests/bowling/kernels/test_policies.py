"""Each compiled policy, against its plain twin."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from analytics.bowling.engine.policies import POLICIES, rack_objective
from analytics.bowling.engine.solver import deal
from analytics.bowling.game.cards import END
from analytics.bowling.game.rack import Rack
from analytics.bowling.game.rules import PRESETS, Rules
from analytics.bowling.game.scoring import Pending
from tests.bowling import plain
from tests.bowling.replay import experiment, played_rack, racks_of

ODD_RULES = Rules(balls=3, middle_pin=False, touch=True)
HOUSE_RULES = Rules(piles=(4, 1, 5), back_row=True)


@pytest.mark.parametrize(
    ("rules", "name", "games"),
    [
        (PRESETS["henle"], "score", 2),
        (PRESETS["sackson"], "score", 2),
        (ODD_RULES, "pins", 1),
        (Rules(piles=(1, 6, 3), back_row=True), "strike", 1),
    ],
)
def test_every_optimal_decision_is_the_plain_solvers_ties_included(rules, name, games):
    played = experiment("optimal", rules, name)
    for row, rack in racks_of(played.play(0, games)["frames"].to_pylist(), rules):
        objective = rack_objective(rules, name, played.table, row["frame"], Pending(row["pending"]))
        twin = plain.Solver(rack.first, objective)
        choices = [plain.first_best(twin.values(step.position)) for step in rack.steps]
        assert [step.play for step in rack.steps] == [play for play, _ in choices]
        assert row["first_tied"] == (choices[0][1] and row["first_most"] > 0)


@pytest.mark.parametrize("rules", [*PRESETS.values(), HOUSE_RULES], ids=lambda rules: rules.name)
def test_every_clairvoyant_decision_is_the_plain_solvers(rules):
    played = experiment("clairvoyant", rules, "pins" if rules == HOUSE_RULES else "score")
    for row, done in racks_of(played.play(0, 1)["frames"].to_pylist()[-3:], played.rules):
        objective = rack_objective(
            rules, played.objective, played.table, row["frame"], Pending(row["pending"])
        )
        memo = {}
        rack = Rack.start(done.deal, played.rules, done.position.stage)
        for step in done.steps:
            assert step.play == plain.first_best(plain.seeing_values(rack, objective, memo))[0]
            rack = rack.play(step.play)


@pytest.mark.parametrize("rules", [*PRESETS.values(), HOUSE_RULES], ids=lambda rules: rules.name)
def test_fast_takes_the_play_with_the_best_plain_bound(rules):
    for row, rack in racks_of(experiment("fast", rules).play(0, 2)["frames"].to_pylist(), rules):
        objective = rack_objective(rules, None, None, row["frame"], Pending(row["pending"]))
        for step in rack.steps:
            bounds = {
                play: plain.first_bound(step.position, play, objective) for play in step.position.plays()
            }
            assert step.play == plain.first_best(bounds)[0]


@pytest.mark.parametrize("policy", ["greedy", "random"])
def test_simple_policies_end_a_ball_only_when_they_must(policy):
    ranks = Counter()
    for _, rack in racks_of(experiment(policy).play(0, 60)["frames"].to_pylist(), Rules()):
        for step in rack.steps:
            plays = step.position.plays()
            assert (step.play == END) == (len(plays) == 1)
            if len(plays) == 4:
                ranks[plays.index(step.play)] += 1
    shares = [ranks[rank] / ranks.total() for rank in range(3)]
    assert shares == ([1, 0, 0] if policy == "greedy" else pytest.approx([1 / 3] * 3, abs=0.08))


@pytest.mark.parametrize("policy", POLICIES)
def test_shuffling_the_hidden_cards_changes_only_the_clairvoyants_decisions(policy):
    played, rng, changed = experiment(policy), random.Random(4), 0
    for frame in range(40):
        dealt = deal(11, frame, 1)
        steps = played_rack(played, dealt).steps
        at = rng.randrange(len(steps))
        shown = [
            len(pile) - max(size - 1, 0)
            for pile, size in zip(dealt.piles, steps[at].position.sizes, strict=True)
        ]
        hidden = rng.sample(steps[at].position.unseen, len(steps[at].position.unseen))
        piles = [
            (*pile[:n], *(hidden.pop() for _ in pile[n:])) for pile, n in zip(dealt.piles, shown, strict=True)
        ]
        again = played_rack(played, replace(dealt, piles=piles)).steps
        changed += [step.play for step in again[: at + 1]] != [step.play for step in steps[: at + 1]]
    assert (changed > 0) == (policy == "clairvoyant")


@pytest.mark.parametrize(
    ("policy", "preset", "low", "high"),
    [
        ("optimal", "henle", 194, 194.6),
        ("optimal", "sackson", 185.9, 186.5),
        ("fast", "henle", 180, 194),
        ("greedy", "henle", 99.5, 102.5),
        ("random", "henle", 88.5, 91.5),
    ],
)
def test_mean_scores(policy, preset, low, high):
    scores = experiment(policy, PRESETS[preset]).play(0, 600)["games"]["score"].to_numpy()
    margin = 3 * scores.std() / len(scores) ** 0.5
    assert low - margin < scores.mean() < high + margin
