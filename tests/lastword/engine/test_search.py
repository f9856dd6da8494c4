"""The strong engine: its value, its proofs, and the games that it wins."""

import json
import threading
from collections import Counter
from functools import partial

import numpy as np
import pytest

from analytics.lastword import Dictionary, Grid, Player, advise
from analytics.lastword.engine import fitting
from analytics.lastword.engine.players import WEIGHTS
from analytics.lastword.engine.search import ScoredBoard, move_of, scratch, search
from analytics.lastword.game.languages import ENGLISH
from analytics.lastword.kernels.board import ILLEGAL
from analytics.lastword.kernels.evaluation import features_of
from analytics.lastword.simulation.running import plan
from analytics.support.context import CancelledError, cancel_scope
from tests.lastword import plain

COMMON = plain.words_of("common")
FEW = frozenset(["AT", "AS", "TEA", "SEA", "SET", "EAST"])
RESULTS = {"win": 1, "draw": 0, "loss": -1}


def engine_for(grid, rules="henle", words="common"):
    return ScoredBoard(Grid(grid), Dictionary.of(words), rules)


@pytest.mark.parametrize("rules", ["henle", "sackson"])
@pytest.mark.parametrize(("seed", "moves"), [(1, 0), (2, 5), (3, 9)])
def test_values_with_no_search_equal_the_plain_twins(seed, moves, rules):
    grid = plain.random_grid(seed, moves)
    engine, scores = engine_for(grid, rules), plain.rate(grid, COMMON, rules)
    assert features_of(engine.board) == plain.features(grid, COMMON, rules)
    results = search(engine, 7, 10**6, multi_pv=len(scores), depth=1)
    assert {str(move_of(result.move, ENGLISH)) for result in results} == set(scores)
    for result in results[::25]:
        move = str(move_of(result.move, ENGLISH))
        features = plain.features(plain.put(grid, move), COMMON, rules)
        tempo = sum(weight * feature for weight, feature in zip(WEIGHTS, features, strict=True)) // 256
        assert result.value == 7 + scores[move] - max(tempo, 0)


def check_proofs(grids, words, rules, leads):
    """Each proven result is the plain twin's, and no move does better than a strongest that is proven."""
    dictionary, minimax, seen = Dictionary.read(words), plain.results(words, rules), Counter()
    for grid in grids:
        engine = ScoredBoard(Grid(grid), dictionary, rules)
        for lead in leads:
            for result in search(engine, lead, 3000):
                if result.outcome and result.line:
                    seen[result.outcome] += 1
                    moves = (
                        [move_of(result.move, ENGLISH)]
                        if result.outcome == "win"
                        else plain.rate(grid, words, rules)
                    )
                    assert {minimax(grid, lead, str(move)) for move in moves} == {RESULTS[result.outcome]}
    return seen


def test_proven_endings_equal_minimax_over_all_moves():
    grids = [plain.random_grid(seed, 61) for seed in (1, 2)]
    seen = check_proofs(grids, COMMON, "henle", range(-300, 0, 40))
    assert seen["win"] and seen["loss"]


def test_proven_endings_equal_minimax_when_players_get_stuck():
    few = Dictionary.read(FEW)

    def ends_within(grid, moves):
        legal = np.flatnonzero(ScoredBoard(grid, few, "sackson").scores != ILLEGAL)
        return all(moves and ends_within(grid.after(move_of(move, ENGLISH)), moves - 1) for move in legal)

    grids = [plain.random_grid(seed, 2) for seed in range(1000, 1100)]
    seen = check_proofs([grid for grid in grids if ends_within(Grid(grid), 5)], FEW, "sackson", (-9, 0, 5))
    assert seen["win"] and seen["loss"]


def final_lead(grid, lead, move=None):
    """With best play after `move`. `lookahead` leaves no move out once it can see the end of the game."""
    engine = ScoredBoard(grid, Dictionary.of("common"), "henle")
    if not engine.can_move:
        return lead
    if move is None:
        move = engine.choices(Player.of("lookahead:5"), lead, 10**9, 0)[0]
    return -final_lead(grid.after(move_of(move, ENGLISH)), -lead - int(engine.scores.flat[move]))


def test_deeper_proofs_equal_the_exact_search_whatever_the_budget():
    """The exact search is itself held to minimax over all moves, and reaches further than the plain twin."""
    seen = Counter()
    grids = [plain.random_grid(seed, 60) for seed in range(12)]
    for grid in (grid for grid in grids if grid.count(".") <= 13):
        for lead in range(-250, 0, 30):
            best = final_lead(Grid(grid), lead)
            for budget in (1, 300, 30_000):
                [result] = search(engine_for(grid), lead, budget)
                if result.outcome in ("win", "loss"):
                    assert np.sign(final_lead(Grid(grid), lead, result.move)) == RESULTS[result.outcome]
                    assert budget < 30_000 or (best > 0) == (result.outcome == "win")
                    seen[result.outcome, result.depth > 1] += 1
    assert seen["win", True] and seen["loss", True]


def test_the_leader_ends_the_game_and_the_trailer_does_not():
    grid = "........./" + "/".join(["...SEA..."] * 3 + ["STATESMAN"] + ["...TEN..."] * 3) + "/....S...."
    ahead, behind = (advise(grid, scores=scores, top=1).strongest for scores in ((900, 100), (100, 900)))
    assert (ahead.ends_game, ahead.outcome, behind.ends_game) == (True, "win", False)


def test_a_move_that_scores_nothing_can_be_the_win():
    rows = [".........", *["...QQQ..."] * 3, "QQQQQQQQQ", *["...QQQ..."] * 2, "...TEA...", "....S...."]
    ask = partial(advise, "/".join(rows), top=1, budget=5000, dictionary=Dictionary.read(FEW))
    best = ask(scores=(50, 0)).strongest
    assert (best.score, best.ends_game, best.outcome, best.value) == (0, True, "win", 50)
    assert ask(scores=(0, 0), move="A@e1").your_move.ends_game


def test_a_lost_game_is_not_ended_by_the_loser():
    grid = Grid(plain.random_grid(1, 55))
    best = advise(grid, scores=(0, 5000), budget=5000).strongest
    assert (best.outcome, best.win_chance) == ("loss", 0) and best.reply


def test_it_often_takes_less_than_the_top_score():
    strongest = [advise(Grid(plain.random_grid(seed, 10)), top=1, budget=5000) for seed in range(20)]
    passed_up = [advice.top_scoring for advice in strongest if advice.top_scoring != advice.strongest]
    assert sum(move.cost > 0 for move in passed_up) >= 2


def test_the_answer_depends_on_the_question_alone(monkeypatch):
    grid = plain.random_grid(4, 8)
    first = search(engine_for(grid), 10, 20_000, multi_pv=3)
    search(engine_for(plain.random_grid(5, 25), words="standard"), None, 5_000)
    monkeypatch.setattr("analytics.lastword.engine.search._PAUSE_AFTER", 100)
    assert search(engine_for(grid), 10, 20_000, multi_pv=3) == first
    assert 20_000 <= scratch.state["positions"] < 21_000


def test_a_search_stops_when_its_caller_has_gone():
    gone = threading.Event()
    gone.set()
    with cancel_scope(gone), pytest.raises(CancelledError):
        advise("FASTENSEA", budget=10**8)


@pytest.mark.parametrize("rules", ["henle", "sackson"])
def test_strong_beats_lookahead(rules):
    winners = plan(players="strong:1500,lookahead", rules=rules).play(0, 10)["games"]["winner"].to_pylist()
    assert winners.count(1) >= 9


def test_strong_varies_its_games_from_one_start():
    games = plan(players="strong:200", start="FASTENSEA").play(0, 10)["games"]
    assert len(set(games["score1"].to_pylist())) >= 7


def test_the_fit_finds_that_the_move_is_worth_a_part_of_the_top_score():
    top, _, growth, *_ = fitting.fit_weights(games=12, budget=400)
    assert 0.3 < top / 256 < 0.7 and growth < 0


def test_the_scale_is_some_tens_of_points():
    assert 10 < fitting.fit_scale(WEIGHTS, games=12, budget=200) < 100


def test_self_play_credits_the_winner():
    moves = fitting.self_play(3, 0, 400, WEIGHTS)
    proven = {(score.outcome, result) for score, result in moves[-2:]}
    assert proven == {("win", 1), ("loss", 0)}


def test_a_fit_is_written_as_the_engine_reads_it(monkeypatch, tmp_path):
    shipped = json.loads(fitting.WEIGHTS_FILE.read_bytes())
    monkeypatch.setattr(fitting, "WEIGHTS_FILE", tmp_path / "weights.json")
    monkeypatch.setattr(fitting, "fit_weights", lambda: WEIGHTS)
    monkeypatch.setattr(fitting, "fit_scale", lambda _: shipped["scale"])
    fitting.main()
    assert json.loads(fitting.WEIGHTS_FILE.read_bytes()) == shipped
