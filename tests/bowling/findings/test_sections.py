import csv
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

from analytics import api, bowling
from analytics.bowling.findings.report import document
from analytics.bowling.findings.statistics import PAIRS, Hardness, RunStatistics, measure_hardness
from analytics.report.document import Bullets, Figure, Heading, Notice, Table
from tests.report.reading import words_of


@pytest.fixture(autouse=True)
def elsewhere(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


def test_pairs_make_a_deal_hard():
    run = bowling.simulate(3000, policy="greedy")
    hardness = measure_hardness(run)
    chances = {pairs: chance.estimate for pairs, (_, chance) in hardness.by_pairs().items()}
    assert [chances[pairs] for pairs in (0, 2, 4)] == pytest.approx([0.99, 0.51, 0.31], abs=0.04)
    assert hardness.deals == 3000 and hardness.chance().estimate == pytest.approx(0.482, abs=0.015)
    for deal in range(40):
        position, best = hardness.opening(deal)
        assert (
            hardness.features["Opening plays"][deal] == len(position.plays()) - 1 and best in position.plays()
        )
        assert hardness.features[PAIRS][deal] == 10 - len(set(position.pins))


def test_without_a_pair_only_the_back_row_can_stop_a_strike():
    rng = np.random.default_rng(1)
    deals = pd.DataFrame(
        [{"pins": rng.permutation(10) + 1, "tops": rng.permutation(10)[:3] + 1} for _ in range(50)]
    )
    assert (bowling.evaluate(deals, objective="strike", back_row=True).strike == 1).all()


def test_a_planted_effect_is_found_and_no_other():
    rng = np.random.default_rng(2)
    cards = rng.permuted(np.tile(np.arange(20) % 10 + 1, (4000, 1)), axis=1)
    pins, tops = cards[:, :10], cards[:, 10:13]
    strike = 0.5 + 0.1 * (pins == 10).sum(axis=1) + rng.normal(0, 0.07, len(pins))
    pairs, tens, *others = Hardness(bowling.Rules(), pins, tops, strike, []).effects()
    assert tens.feature == "Tens among the pins" and tens.of_one_more.low < 0.1 < tens.of_one_more.high
    assert tens.alone.estimate == pytest.approx(0.49, abs=0.03) and abs(pairs.alone.estimate) < 0.01
    assert others[1].beyond_pairs.estimate < 0.01


def test_mirror_images_are_counted_together_and_ties_are_set_apart(no_drawing):
    run = bowling.simulate(2000, policy="greedy")
    left, stored = (
        RunStatistics.of(run).racks.left,
        run["frames"].query("not fill and left > 0").left.to_numpy(),
    )
    seven, ten = ((stored >> (pin - 1) & 1).mean() for pin in (7, 10))
    assert seven < ten and left[7].share().estimate == pytest.approx((seven + ten) / 2)
    assert all(left[a] == left[b] for a, b in ((2, 3), (4, 6), (7, 10), (8, 9)))
    assert any(
        "Tied moves" in block.header for block in document([run.first(5)]).blocks if isinstance(block, Table)
    )


@pytest.mark.parametrize(
    ("objective", "figure", "column"), [("strike", "Strikes", "strikes"), ("pins", "Pins a frame", "pins")]
)
def test_a_run_leads_with_the_figure_that_it_played_for(objective, figure, column, no_drawing):
    run = bowling.simulate(300, objective=objective)
    summary = bowling.summarize(run)
    assert summary.achieved.estimate == pytest.approx(run["games"][column].mean() / 10)
    assert str(summary).splitlines()[2].strip().startswith(figure) and "not for the score" in str(summary)
    blocks = document([run]).blocks
    lead = next(block for block in blocks if isinstance(block, Bullets)).items[0]
    assert lead.index(summary.figures[figure]) < lead.index("not playing for the score")
    assert isinstance(blocks[0], Notice)


def test_assets_hold_every_figure_with_its_data_and_every_table(cli, request):
    runs = [bowling.simulate(deals, policy=policy) for deals, policy in ((200, "fast"), (30, "greedy"))]
    files = cli(
        "report", *(run.path for run in runs), "--format", "html", "--assets", "paper", "--json"
    ).json["files"]
    assert sorted(map(Path, files[1:])) == sorted(Path("paper").iterdir())
    request.getfixturevalue("no_drawing")  # from here on
    blocks = api.document(runs).blocks
    assert sum(block.text == "What makes a deal hard" for block in blocks if isinstance(block, Heading)) == 1
    svgs = sorted(Path("paper").glob("*.svg"))
    assert len(svgs) == sum(isinstance(block, Figure) for block in blocks)
    for svg in svgs:
        assert ElementTree.parse(svg).getroot().tag.endswith("}svg")
        assert svg.with_suffix(".pdf").read_bytes().startswith(b"%PDF") and len(
            pd.read_csv(svg.with_suffix(".csv"))
        )
    tables = [block for block in blocks if isinstance(block, Table)]
    for table, path in zip(tables, sorted(Path("paper").glob("*-table-*.csv")), strict=True):
        rows = list(csv.reader(path.read_text(encoding="utf-8").splitlines()))
        assert (rows[0][0], len(rows)) == (table.header[0], len(table.rows) + 1)
    scores = pd.read_csv(svgs[2].with_suffix(".csv"))
    assert np.average(scores.score, weights=scores.games) == pytest.approx(runs[0]["games"].score.mean())
    assert "holds only the run" in cli("report", runs[0].path, "--assets", runs[0].path / "paper").err


@pytest.mark.parametrize("policy", ["plan", "careful", "expert", "random"])
def test_a_policy_that_ranks_no_moves_is_given_no_rule_for_ties(policy, no_drawing):
    text = words_of(document([bowling.simulate(50, policy=policy)]))
    assert "A tie goes to" not in text and "Tied moves" not in text
