import shlex

import pytest

from analytics import InputError, bowling
from analytics.bowling.findings.report import document
from analytics.bowling.findings.statistics import share_deals


@pytest.fixture
def dealt(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    return bowling.simulate(100, policy="fast", seed=5)


def test_a_run_as_the_source_plays_again_to_the_same_rows(dealt):
    again = bowling.simulate(deals_from=dealt, policy="fast", seed=6)
    assert dealt["frames"].fill.any() and again["frames"].equals(dealt["frames"])


def test_deals_are_played_in_order_by_any_policy_with_fill_racks_from_the_seed(dealt, cli):
    deals = dealt["frames"].query("not fill")[["pins", "piles"]][::-1][:95]
    deals.to_csv("deals.csv", sep=";")
    outcome = cli("simulate", "bowling", "--deals-from", "deals.csv", "--policy", "greedy", "--json")
    assert outcome.json["deals"] == 90 and "last 5 deals" in outcome.err
    built_in = bowling.simulate(deals_from=deals, policy="greedy")
    assert str(built_in.path) == outcome.json["run"]
    assert (
        built_in["frames"].query("not fill")[["pins", "piles"]].values.tolist() == deals[:90].values.tolist()
    )
    own = bowling.simulate(deals_from=deals, policy=lambda position: position.plays()[0])
    assert own["frames"].drop(columns="first_tied").equals(built_in["frames"].drop(columns="first_tied"))
    assert share_deals(own, built_in) and not share_deals(own, bowling.simulate(90, policy="greedy"))


def test_the_reports_command_plays_the_given_deals_again(dealt, cli):
    run = bowling.simulate(50, deals_from=dealt["frames"], policy="greedy")
    again = cli(*shlex.split(document([run]).blocks[-1].text)[1:], "--json").json
    assert again["mean_score"] == bowling.summarize(run).mean_score.to_json()


def test_what_cannot_be_played_is_refused(dealt):
    frames = dealt["frames"]
    for deals, count, cause in [
        (frames[:9], None, "has only 9"),
        (frames, 110, "Only 100 deals are given"),
        (frames.rename(columns={"piles": "tops"}), None, "need a column of piles"),
        (frames.sort_values("fill", ascending=False), None, "marked as fill"),
        (None, None, "Say how many deals"),
    ]:
        with pytest.raises(InputError, match=cause):
            bowling.simulate(count, deals_from=deals, policy="greedy")


def test_a_run_is_played_again_under_its_own_rules_unless_others_are_given(dealt, cli):
    run = bowling.simulate(10, policy="greedy", rules="sackson", piles=(4, 3, 3))
    command = ["simulate", "bowling", "--deals-from", run.path, "--policy", "greedy", "--json"]
    assert cli(*command).json["rules"] == run.settings["rules"]
    assert cli(*command, "--balls", 3).json["rules"] == run.settings["rules"] | {"balls": 3}


@pytest.mark.parametrize("name", ["deals.csv", "deals.csv.gz", "deals.parquet"])
def test_too_many_deals_are_refused_before_any_is_read(dealt, monkeypatch, name):
    monkeypatch.setattr("analytics.bowling.simulation.deals.MAX_GAMES", 9)
    monkeypatch.setattr("analytics.support.spreadsheets.MOST_DECODED", 100)
    monkeypatch.setattr("analytics.bowling.simulation.deals.row_cards", None)
    deals = dealt["frames"][["pins", "piles"]][:91]
    (deals.to_csv if "csv" in name else deals.to_parquet)(name)
    for source in (name, dealt):
        with pytest.raises(InputError, match="over the limit of 90 deals"):
            bowling.simulate(deals_from=source, policy="greedy")
