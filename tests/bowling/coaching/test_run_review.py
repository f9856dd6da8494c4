from collections import Counter
from pathlib import Path

import pytest

import analytics
from analytics import RunError, bowling
from analytics.bowling.coaching.match import BowlingMatch
from analytics.bowling.engine.value_tables import value_table
from tests.bowling.replay import racks_of


@pytest.fixture(autouse=True)
def elsewhere(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


def test_a_run_is_graded_as_its_games_are_one_by_one():
    run = bowling.simulate(30, policy="fast", rules="sackson")
    rules = bowling.Rules.of("sackson")
    decisions = []
    for _, rows in run["frames"].groupby("game"):
        racks = [rack for _, rack in racks_of(rows.to_dict("records"), rules)]
        decisions += BowlingMatch(value_table(rules), None, tuple(racks)).review().decisions
    costs = sorted((float(decision.cost) for decision in decisions if decision.cost), reverse=True)
    answer = bowling.review_run(run).to_json()
    assert costs and [row["cost"] for row in answer["decisions"]] == pytest.approx(costs)
    assert answer["decisions_graded"] == len(decisions)
    assert answer["errors_per_game"]["estimate"] == pytest.approx(sum(costs) / 3)
    by_ball = Counter(decision.detail.position.ball for decision in decisions if decision.cost)
    assert {row["ball"]: row["count"] for row in answer["balls"] if row["count"]} == by_ball
    assert sum(row["cost"] for row in answer["kinds"]) == pytest.approx(sum(costs))


def test_500_games_give_the_cost_of_fast_play_sharply():
    review = bowling.review_run(bowling.simulate(5000, policy="fast"))
    errors, score = review.errors_per_game, review.luck_adjusted_score
    assert errors.estimate == pytest.approx(3.6, abs=0.5) and errors.high - errors.low < 1
    assert score.estimate == pytest.approx(194.2 - errors.estimate, abs=0.1)
    assert errors.high - errors.low < score.high - score.low < 1


def test_optimal_play_makes_no_error_and_clairvoyant_play_is_not_graded():
    review = bowling.review_run(bowling.simulate(250))
    assert review.errors_per_game.high == 0 and not review.kinds and "a best play in each" in str(review)
    with pytest.raises(RunError, match="hidden cards"):
        bowling.review_run(bowling.simulate(10, policy="clairvoyant"))


def test_the_command_and_the_report_show_the_review(cli):
    run = bowling.simulate(50, policy="greedy")
    review = bowling.review_run(run.path, games=2)
    assert cli("review", "bowling", run.path, "--games", 2, "--json").json == review.to_json()
    assert cli("review", "bowling", run.path, "--games", 2).out == f"{review}\n"
    [alone] = cli("review", "bowling", run.path, "--games", 2, "--format", "html", "--json").json["files"]
    for page in (Path(alone), *analytics.write_report(run, formats="html", games=2, review=True)):
        assert f"Game {review.decisions[0].game}. " in page.read_text(encoding="utf-8")
