import shlex
from collections import Counter

import numpy as np
import pytest

from analytics.errors import RunError
from analytics.lastword import Dictionary, score_move, simulate, summarize
from analytics.lastword.findings.report import _pair_by_pair, document
from analytics.lastword.findings.statistics import LATE, RunCounts, differences
from analytics.lastword.game.grid import NUMBERS
from analytics.lastword.simulation.experiment import WORD_COLUMNS
from analytics.report.document import Bullets, Figure, Heading, Notice
from analytics.report.render import render_html
from analytics.sim.statistics import Mean, by_pair, t95
from analytics.sim.store.run import read_rows
from analytics.sim.tables import between


def shares(games):
    mean = Mean()
    mean.add(by_pair(np.array(games)))
    return mean.share()


def test_the_summary_equals_pandas(duel):
    summary, games = summarize(duel), duel["games"]
    margin = games["score1"] - games["score2"]
    first_margin = margin.where(games["first"] == 1, -margin)
    assert summary.win_rate.estimate == (np.sign(margin).mean() + 1) / 2
    assert summary.first_mover_win_rate.estimate == pytest.approx((np.sign(first_margin).mean() + 1) / 2)
    assert summary.draw_rate.estimate == (margin == 0).mean()
    for estimate, values in [
        (summary.mean_margin, margin),
        (summary.first_mover_margin, first_margin),
        (summary.mean_scores[1], games["score2"]),
        (summary.mean_moves, games["moves"]),
    ]:
        pairs = values.groupby(games["game"] // 2).mean()
        assert (estimate.estimate, estimate.high) == pytest.approx(
            (pairs.mean(), pairs.mean() + t95(len(pairs)) * pairs.sem()), 1e-4
        )


def test_intervals_cover_the_truth_when_the_games_of_a_pair_go_together():
    chance = np.random.default_rng(0)
    rates = (shares(chance.random(200) < chance.choice([0.05, 0.55], 100).repeat(2)) for _ in range(1000))
    assert 930 <= sum(rate.low <= 0.3 <= rate.high for rate in rates) <= 970


def test_a_clean_sweep_keeps_an_interval_and_one_pair_has_none():
    assert 0.8 < shares([1] * 40).low < 0.9
    assert shares([1, 0]).low is None


def test_the_tally_equals_pandas_however_it_is_batched(duel, monkeypatch):
    def in_pieces(run, name):
        for rows in read_rows(run, name):
            yield from (between(rows, first, first + 30) for first in range(0, 200, 30))

    monkeypatch.setattr("analytics.lastword.findings.statistics.read_rows", in_pieces)
    run = duel.first(200)
    tally, moves, games = RunCounts(run), run["moves"], run["games"]
    twelfth = moves.query("player == 2 and turn == 12")["score"]
    high = twelfth.mean() + t95(len(twelfth)) * twelfth.sem()
    assert tally.by_turn[1][12].estimate().high == pytest.approx(high)
    assert tally.cell_points[NUMBERS["c5"]] == moves.query("cell == 'c5'")["score"].sum()
    assert tally.cell_moves[NUMBERS["i2"]] == (moves["cell"] == "i2").sum()
    assert tally.letters[3, ord("S") - ord("A")] == len(moves.query("turn == 3 and letter == 'S'"))
    assert tally.words == Counter(filter(None, moves[list(WORD_COLUMNS)].to_numpy().ravel()))
    assert tally.lengths.tolist() == [(games["moves"] == n).sum() for n in range(82)]

    last_wins, overcome = 0, []
    for (_, game), winner in zip(moves.groupby("game"), games["winner"], strict=True):
        last_wins += (winner == game["player"].iloc[-1]) + (winner == 0) / 2
        totals = game[: (len(game) - 10) // 2 * 2].groupby("player")["score"].sum()
        if winner and totals[winner] < totals[3 - winner]:
            overcome.append(totals[3 - winner] - totals[winner])
    assert tally.last_mover.share().estimate == last_wins / 200
    assert tally.comebacks[LATE].wins.share().estimate == len(overcome) / 200
    assert tally.comebacks[LATE].largest == max(overcome)

    biggest = score_move(tally.before_biggest, tally.biggest.moves[-1])
    assert biggest.score == tally.biggest.score == moves["score"].max()


def test_the_report_shows_each_finding(duel):
    blocks = document([duel]).blocks
    assert [block.text for block in blocks if isinstance(block, Heading)] == [
        *("Findings", "Results", "Scores by turn", "Comebacks", "Length of a game"),
        *("Cells and letters", "Words", "The biggest move", "Method"),
    ]
    assert f"lookahead wins {summarize(duel).win_rate:.1%}" in blocks[1].items[0]
    tally = RunCounts(duel)
    play = score_move(tally.before_biggest, tally.biggest.moves[-1])
    picture = [block for block in blocks if isinstance(block, Figure)][-1]
    assert str(play).replace("?", "") in picture.caption
    assert picture.svg.count("#cfe3f5") == sum(len(word.cells) - 1 for word in play.words)


def test_runs_with_little_in_them_are_compared_and_names_stay_text(tmp_path):
    words = Dictionary.read(["zzzz"], name="<b>$x$")
    wordless = simulate(2, players="random", dictionary=words, out=tmp_path / "a")
    moveless = simulate(4, dictionary=words, rules="sackson", out=tmp_path / "b")
    report = document([wordless, moveless])
    page = render_html(report)
    assert isinstance(report.blocks[0], Notice) and isinstance(report.blocks[2], Bullets)
    assert "No move made a word." in page and "No game had a legal move." in page
    assert "&lt;b&gt;$x$" in page and "<b>$x$" not in page and "nan" not in page.split()


def test_the_reports_command_plays_the_same_games(cli, tmp_path):
    (tmp_path / "my bans.txt").write_text("es\n")
    words = Dictionary.of("common").without("es", name="my bans.txt").familiar(4)
    settings = {"start": "FAS/TEN/SEA", "rules": "sackson", "dictionary": words, "seed": 7}
    first = summarize(simulate(4, players="lookahead:1,greedy:zipf5", out="first", **settings))
    again = cli(*shlex.split(first.command)[1:], "--json").json
    assert again | {"run": "first"} == first.to_json()


def test_runs_with_one_seed_are_compared_pair_by_pair(duel, tmp_path):
    other = simulate(40, players="lookahead:1,greedy", out=tmp_path / "other")
    apart = simulate(2, seed=1, out=tmp_path / "apart")
    margins = [(run["games"]["score1"] - run["games"]["score2"])[:40] for run in (other, duel)]
    wins, margin = differences(other, duel)
    gaps = (margins[0] - margins[1]).groupby(np.arange(40) // 2).mean()
    assert (margin.pairs, margin.mean.estimate) == (20, pytest.approx(gaps.mean()))
    assert margin.mean.high == pytest.approx(gaps.mean() + 2.093 * gaps.sem(), abs=0.1)
    assert wins.mean.estimate == pytest.approx((np.sign(margins[0]) - np.sign(margins[1])).mean() / 2)
    [table] = _pair_by_pair([duel, apart, other])
    assert [row[:2] for row in table.rows] == [("3 less 1", "20")]


def test_a_folder_is_summarized_as_its_run_is(duel):
    assert summarize(duel.path) == summarize(str(duel.path)) == summarize(duel)


def test_a_run_of_another_game_is_refused(duel, monkeypatch):
    monkeypatch.setattr(type(duel), "game", "bowling")
    with pytest.raises(RunError, match="not of the Last Word"):
        summarize(duel)
