"""`solve bowling`, through each door."""

import pytest

from analytics import InputError, bowling
from analytics.bowling.engine import value_tables


def test_the_command_gives_the_calls_answer_on_any_workers(cli):
    reports = []
    solution = bowling.solve("sackson", within=3, seed=4, workers=1, progress=reports.append)
    flags = ("solve", "bowling", "--rules", "sackson", "--within", 3, "--seed", 4, "--workers", 3)
    assert cli(*flags, "--json").json == solution.to_json()
    assert f"expects {solution.value:.1f} points" in cli(*flags).out
    assert solution.value != bowling.solve("sackson", within=3, seed=5).value
    assert (reports[0].done, reports[-1].done) == (0, reports[-1].total)
    with pytest.raises(InputError, match="no entry for frame 12"):
        solution.expected(12)


def test_it_makes_the_table_of_house_rules_and_agrees_with_their_games(monkeypatch, tmp_path):
    monkeypatch.setattr(value_tables, "WITHIN", 2)
    rules = bowling.Rules(balls=2, piles=(3, 3, 4))
    solution, run = bowling.solve(rules, within=2), bowling.simulate(2000, rules=rules, out=tmp_path)
    assert solution.table.to_json().items() <= run.settings.items()
    played = bowling.summarize(run).mean_score
    assert played.low < solution.value.high and solution.value.low < played.high


@pytest.mark.parametrize("within", ["0", "-1", "0.001", "6", "nan", "inf"])
def test_a_margin_out_of_range_is_refused(cli, within):
    refused = cli("solve", "bowling", "--within", within)
    assert refused.code == 2 and "--within from 0.01 to 5 points" in refused.err
