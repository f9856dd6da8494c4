"""What advice says of the strongest move."""

import json
from functools import partial
from pathlib import Path

import pytest

from analytics import lastword, new_match, review
from analytics.errors import InputError
from analytics.lastword import Grid, score_move
from analytics.lastword.game.grid import NUMBERS
from tests.lastword import plain

RECORD = Path(__file__).parents[1] / "winning-last-move.txt"
GRID = Grid(plain.random_grid(3, 20))

advise = partial(lastword.advise, budget=5000)


def test_printing_runs_no_search_and_nor_does_a_list_by_points(monkeypatch):
    advice, alone = advise("FASTENSEA", move="Q@c3", scores=(1, 2)), advise(GRID, top=1)
    completed = advise(GRID, top=1).completed()
    monkeypatch.setattr("analytics.lastword.coaching.analysis.search", lambda *_, **__: 1 / 0)
    by_points = advise("FASTENSEA", rank="points", move="Q@c3")
    assert all("Your move" in str(each) and each.to_json()["your_move"] for each in (advice, by_points))
    assert completed.to_json()["top_scoring"]
    assert "Strongest move" in str(alone) and by_points.strongest is by_points.moves[0].cost is None


@pytest.mark.parametrize(("seed", "made"), list(enumerate([0, 9, 22, 37, -4, -3, -2, -1])))
def test_a_move_has_one_cost_and_the_list_is_the_top_by_it(seed, made):
    rules = ("henle", "sackson")[seed % 2]
    match = new_match("lastword", seed=seed, engine=None, rules=rules, budget=2000)
    while not match.over:
        match = match.play(advise(match.grid, rules=rules, rank="points", top=1).moves[0].move)
    match = match.rewound(made % len(match.moves))
    ask = partial(lastword.advise, match.record(), budget=2000)
    every = ask(top=0)
    costs = [move.cost for move in every.moves]
    assert len({move.move for move in every.moves}) == every.legal_moves
    assert costs == sorted(costs) and costs[0] == 0 and every.strongest == every.moves[0]
    assert [move.rank for move in every.moves] == [costs.index(cost) + 1 for cost in costs]
    for some in (ask(top=1), ask(top=8), match.hint()):
        assert some.moves == every.moves[: len(some.moves)] and some.top_scoring == every.top_scoring
    most = max(move.score for move in every.moves)
    assert every.top_scoring == next(move for move in every.moves if move.score == most)
    for move in [*every.moves[:3], *every.moves[3::60]]:
        assert ask(top=1, move=move.move).your_move == move
        assert match.judge(str(move.move)).cost == move.cost
    cheapest = {move.move.cell: move.cost for move in reversed(every.moves)}
    assert sum(ask(top=1).cell_costs, ()) == tuple(map(cheapest.get, NUMBERS))


@pytest.mark.parametrize("options", [{}, {"min_zipf": 5}])
def test_a_review_says_what_advice_says(options):
    decisions = review(RECORD.read_text(), budget=1000, **options).decisions
    for decision in decisions:
        advice = advise(RECORD.read_text(), at=decision.number, top=2, budget=1000, **options)
        detail = decision.detail
        assert (detail.played, detail.top_scoring) == (advice.your_move, advice.top_scoring)
        assert detail.best == advice.strongest or (options and not decision.cost)


def test_a_rare_word_scores_in_your_move_but_is_not_suggested():
    advice = advise(RECORD.read_text(), at=33, move="R@c1", min_zipf=5)
    assert (advice.your_move.score, advice.your_move.cost) == (300, 0) and advice.top_scoring.score < 300


def test_the_expected_line_is_legal_and_rightly_scored():
    answer = advise(GRID).to_json()
    assert json.loads(json.dumps(answer)) == answer
    best, grid = answer["strongest"], GRID
    assert best["win_chance"] is None and best["line"][0]["move"] == best["move"] and len(best["line"]) > 1
    for play in best["line"]:
        assert play == score_move(grid, play["move"]).to_json()
        grid = grid.after(play["move"])


def test_the_chance_rises_with_the_lead_and_is_never_certain_unless_proven():
    chances = [advise("FASTENSEA", scores=(lead, 500)).strongest.win_chance for lead in (0, 470, 530, 1000)]
    assert chances == sorted(chances) and 0 < chances[0] < 0.01 and 0.99 < chances[-1] < 1


def test_a_poor_move_has_its_cost_but_no_rank():
    advice = advise("FASTENSEA", move="Q@c3", top=3, scores=(0, 0))
    yours = advice.your_move
    assert yours.cost > advice.moves[-1].cost and yours.rank is None and len(advice.moves) == 3
    assert f"It costs {yours.cost} points against the strongest." in str(advice)


def test_the_text_leads_with_the_strongest_and_then_the_top_score():
    advice = advise(RECORD.read_text(), at=15)
    best, top = advice.strongest, advice.top_scoring
    assert top.score == max(filter(None, sum(advice.cell_scores, ()))) > best.score
    text = str(advice)
    marks = [
        f"Strongest move (*): {best}",
        "Expected line: ",
        "Chance with best play: ",
        f"Top score: {top}",
        "Rank",
    ]
    assert [text.index(mark) for mark in marks] == sorted(map(text.index, marks))


def test_a_record_gives_the_grid_the_scores_and_the_move_that_was_made():
    advice = advise(RECORD.read_text(), at=49)
    assert advice.scores == (2862, 2463) and str(advice.your_move.move) == "I@i4"
    assert (advice.your_move.cost, advice.your_move.outcome, advice.your_move.value) == (
        0,
        "win",
        407,
    )
    assert advise(RECORD.read_text()).finished
    later = advise("Start: fas ten sea\nrules: sackson\nI@c5", after="F@c6")
    assert (later.scores, later.rules, later.your_move) == ((16, 24), "sackson", None)


def test_a_grid_under_a_title_is_no_record():
    assert advise(f"Game: Monday\nStart: move 3\n{GRID}").grid == GRID


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        (GRID, {"at": 3}, "at= picks a move of a game record"),
        (GRID, {"rank": "best"}, "choose points or strength"),
        (GRID, {"budget": 10**9}, "100,000,000"),
        (RECORD.read_text(), {"at": 51}, "from 1 to 50"),
        (RECORD.read_text(), {"scores": (1, 2)}, "A record gives the scores"),
        (RECORD.read_text(), {"rules": "sackson"}, "has the henle rules"),
    ],
)
def test_options_that_do_not_fit_are_refused(source, options, message):
    with pytest.raises(InputError, match=message):
        advise(source, **options)


def test_the_command_takes_a_record_and_plots_strength(cli):
    flags = ["--at", 15, "--top", 2, "--budget", 5000, "--plot", "cost.svg", "--json"]
    advice = advise(RECORD.read_text(), at=15, top=2)
    assert cli("advise", "lastword", RECORD, *flags).json == advice.to_json()
    assert f"Strongest move: {advice.strongest.move}" in Path("cost.svg").read_text()
    costs, scores = sum(advice.cell_costs, ()), sum(advice.cell_scores, ())
    assert [cost is None for cost in costs] == [score is None for score in scores]
    assert min(cost for cost in costs if cost is not None) == 0 < max(filter(None, costs))
