import json
from dataclasses import replace
from pathlib import Path
from random import Random

import pandas as pd
import pytest

import analytics
from analytics import InputError, bowling
from analytics.bowling import Rules
from analytics.bowling.coaching.plans import Leave, Planner
from analytics.bowling.engine import value_tables
from analytics.bowling.engine.objectives import pins_objective
from analytics.bowling.engine.solver import rank
from analytics.support.context import collected
from tests.bowling import plain
from tests.bowling.replay import racks_of

REFERENCE = json.loads(Path(__file__).with_name("house-rules.json").read_bytes())
TARGETS = json.loads(Path(__file__).with_name("targets.json").read_bytes())
HOUSE = Rules(piles=(4, 3, 3), back_row=True)


@pytest.fixture(autouse=True)
def small_tables(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(value_tables, "WITHIN", 3)


@pytest.mark.parametrize("case", REFERENCE)
def test_values_are_those_of_plain_search(case):
    options = {key: case[key] for key in ("rules", "piles", "back_row", "objective")}
    assert bowling.advise(case["pins"], case["tops"], **options).value * 5040 == case["value_times_5040"]
    valued = bowling.evaluate(pd.DataFrame([{"pins": case["pins"], "tops": case["tops"]}]), **options)
    assert valued.value[0] == case["value_times_5040"] / 5040


@pytest.mark.parametrize("case", [case for case in TARGETS if "touch_all" in case])
def test_strike_chances_under_the_strict_touch_rule(case):
    options = {key: case[key] for key in ("rules", "touch_all", "objective")}
    assert bowling.advise(case["pins"], case["tops"], **options).value * 5040 == case["chance_times_5040"]


def test_the_solver_and_the_plans_follow_the_strict_touch_rule():
    rules = Rules.of("sackson", touch_all=True)
    rng, narrowed, fewer_plans = Random(19), 0, 0
    for _ in range(12):
        cards = rng.sample([*range(1, 11)] * 2, 20)
        rack = bowling.Rack.start(bowling.Deal.split(cards, rules.piles), rules)
        position = rack.play(rack.position.plays()[0]).position
        loose = replace(position, rules=Rules.of("sackson"))
        narrowed += position.plays() != loose.plays()
        plans, loose_plans = (Leave(Planner(each), bowling.END).plans for each in (position, loose))
        fewer_plans += set(plans) < set(loose_plans)
        found = {each.play: each.value for each in rank(position, pins_objective(2))}
        assert found == plain.Solver(position, pins_objective(2)).values(position)
    assert narrowed
    assert fewer_plans


def test_the_strict_touch_rule_is_kept_by_runs_and_records():
    rules = Rules.of(touch_all=True)
    assert (rules.touch, rules.name) == (True, "henle-touch-all")
    assert bowling.summarize(bowling.simulate(10, touch_all=True, policy="greedy")).setup.rules == rules
    record = analytics.new_match("bowling", seed=3, rules="sackson", touch_all=True).record()
    assert analytics.open_match(record).rules.name == "sackson-touch-all"
    with pytest.raises(InputError, match="other rules"):
        analytics.open_match(record.replace("touch-all: yes", ""))
    with pytest.raises(InputError, match="strict touch rule"):
        Rules.of(touch=False, touch_all=True)


@pytest.mark.parametrize("typed", ["4,3,3", "4 3 3", "4-3-3", "433", [4, 3, 3]])
def test_piles_as_people_type_them(typed):
    assert Rules(piles=typed).name == "henle-piles-4-3-3"


@pytest.mark.parametrize("typed", ["4,3,4", "5,5", "5,5,0", "4,3,2,1", "a,b,c", 5, ""])
def test_other_piles_are_refused(typed):
    with pytest.raises(InputError, match="ten cards in all"):
        Rules(piles=typed)


def test_a_run_replays_by_its_rules_and_names_only_what_was_changed():
    run = bowling.simulate(100, rules=HOUSE, policy="greedy")
    assert run.path.name == "bowling-henle-piles-4-3-3-back-row-greedy-seed1969"
    assert bowling.summarize(run).setup.rules == HOUSE
    assert Rules(piles="5,3,2", back_row=False) == Rules(**Rules().to_json())
    racks = [rack for _, rack in racks_of(run["frames"].to_dict("records"), HOUSE)]
    assert any(max(rack.steps[0].play.pins, default=0) > 6 for rack in racks)
    own = bowling.simulate(100, rules=HOUSE, policy=lambda position: position.plays()[0])
    assert own["games"].equals(run["games"])


def test_a_record_keeps_the_house_rules():
    match = analytics.new_match("bowling", seed=3, piles="4,3,3", back_row=True)
    assert match.position.sizes == (4, 3, 3)
    while not match.over:
        match = match.play(match.position.plays()[0])
    assert "piles: 4,3,3\nback-row: yes" in match.record()
    assert analytics.open_match(match.record()) == match
    typed = "game: bowling\npiles: 4 3 3\nback row: yes\npins: 68A4372T75\npiles: 5 3 10 A 2 4 9 8 9 6\n2:7"
    assert analytics.open_match(typed).position.tops == (5, 4, 8)


def test_a_new_table_is_announced_with_its_time(monkeypatch):
    monkeypatch.setattr(value_tables, "cached", lambda kind, content, make: make())
    with collected() as notes:
        value_tables._shared_table.__wrapped__(Rules(piles=(1, 1, 8)), False)
    assert "henle-piles-1-1-8. This is done once, and will take about" in notes[-1]


@pytest.mark.parametrize(
    ("flags", "name"),
    [("--rules henle --touch", "henle-touch"), ("--rules sackson --no-touch", "sackson-no-touch")],
)
def test_a_run_is_named_from_the_preset_that_was_asked_for(cli, flags, name):
    played = cli("simulate", "bowling", "--deals", 10, "--policy", "greedy", *flags.split())
    setup = bowling.summarize(f"runs/bowling-{name}-greedy-seed1969").setup
    assert f"{name} rules" in played.out and flags in setup.command(10)


def test_equal_rules_share_a_value_table_and_a_record_keeps_its_own_name_for_them():
    preset = analytics.new_match("bowling", seed=1, rules="sackson")
    by_switches = analytics.new_match("bowling", seed=1, balls=2, middle_pin=False, touch=True)
    assert by_switches.table == preset.table and preset.rules.name == "sackson"
    assert analytics.open_match(by_switches.record()).rules.name == "henle-balls-2-no-middle-pin-touch"
