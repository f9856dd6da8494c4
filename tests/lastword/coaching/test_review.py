from pathlib import Path

import numpy as np
import pytest

from analytics.api import new_match, open_match, review
from analytics.errors import IllegalMoveError, InputError
from analytics.lastword import Dictionary, advise, simulate
from analytics.report.render import render_html
from tests.coach.games import facts, kept

WINNING = Path(__file__).parents[1] / "winning-last-move.txt"
START = "game: lastword\nstart: FASTENSEA\n"
# The next letter in row 9 ends the game.
NEARLY_OVER = "/".join(
    ["....A....", *["....E...."] * 2, "...FAS...", "OOOTENOOO", "...SEA...", *["....T...."] * 2, "." * 9]
)
OUT_OF_REACH = NEARLY_OVER.replace("....T..../.........", "........./.........")  # until row 8 has a letter


def test_a_seed_gives_the_start_of_a_simulation(tmp_path):
    run = simulate(2, seed=8, out=tmp_path / "run", workers=1)
    assert f"start: {run['games']['start'][0]}\n" in new_match("lastword", seed=8).record()
    assert open_match("seed: 8", "lastword").start == new_match("lastword", seed=8).start


def test_the_review_keeps_the_points_missed_beside_the_cost():
    [decision] = review(START + "T@g4", budget=5000).decisions
    detail = decision.detail
    assert (detail.played.score, detail.top_scoring.score, detail.missed) == (12, 16, 4)
    assert [d.detail.missed for d in review(START + "I@c5 F@c6", budget=5000).decisions] == [0, 0]


def test_only_peoples_moves_are_reviewed_the_costliest_first():
    answer = review(kept("lastword"), budget=2000).to_json()
    decisions = answer["decisions"]
    costs = [decision["cost"] for decision in decisions]
    assert sorted(decision["number"] for decision in decisions) == list(range(1, 60, 2))
    assert costs == sorted(costs, reverse=True) and answer["cost"] == {"first": sum(costs)}
    assert answer["missed"] == {
        "first": sum(d["top_scoring"]["score"] - d["played"]["score"] for d in decisions)
    }
    assert all((d["cost"] == 0) == (d["grade"] == "best") == (d["kind"] is None) for d in decisions)


def test_the_turning_point_is_a_move_of_the_loser():
    won = review(WINNING.read_text(), budget=2000)
    turn = won.turning_point
    assert won.chances[turn] - won.chances[turn - 1] == max(np.diff(won.chances)[1::2]) >= 0.15
    assert f"move {turn}, when the engine's chance of winning fell" in won.verdict
    last = next(each for each in won.to_json()["decisions"] if each["number"] == 49)
    assert (last["win_chance_before"], last["win_chance"]) == won.chances[48:]
    assert review(START, budget=100).turning_point is None


def test_a_move_that_wins_the_game_costs_nothing():
    found = review(WINNING.read_text(), budget=2000)
    last = next(decision for decision in found.decisions if decision.number == 49)
    assert (last.cost, found.chances[49], facts(last, "settles")) == (0, 1, ("win", True, 407))
    assert last.why == "It ends the game 407 points ahead."
    assert last.detail.missed > 100 and "move 49" not in found.verdict
    assert "Your chance of winning" in render_html(found.document())


def test_following_the_hints_costs_nothing_and_beats_the_default_opponent():
    match = new_match("lastword", seed=1, budget=3000)
    while not match.over:
        match = match.play(match.hint().moves[0].move).reply()
    assert match.result == "won" and not any(decision.cost for decision in match.review().decisions)


def test_passing_up_a_win_and_missing_a_word_are_told_apart():
    match = new_match("lastword", start=NEARLY_OVER, budget=2000)
    passed = match.judge("Q@a4")
    assert (passed.kind.name, passed.grade) == ("prolonged", "blunder")
    [winning] = facts(passed, "passes_up_win")
    assert match.play(str(winning.move)).winner == "first"
    match = open_match(WINNING.read_text(), budget=2000).rewound(20)
    missed = match.judge("Q@h5")
    score, best = facts(missed, "scores_less")
    assert missed.kind.name == "missed-word"
    assert score == match.play("Q@h5").plays[-1].score < match.play(missed.best).plays[-1].score == best.score


def test_ending_the_game_and_letting_it_be_ended_are_told_apart():
    match = new_match("lastword", start=OUT_OF_REACH, engine=None, budget=2000)
    allowing = match.judge("Q@e8")
    assert allowing.kind.name == "allowed-ending"
    assert allowing.why.endswith(f"win with {allowing.detail.played.reply.move}.")
    behind = new_match("lastword", start=NEARLY_OVER, engine=None, budget=2000).play("S@g4")
    early = behind.judge("Q@d9")
    first, second = behind.play("Q@d9").scores
    assert early.kind.name == "ended-early" and facts(early, "ends_early")[0] == first - second > 0
    assert f"{first - second} points behind, where {early.best} plays on" in early.why


def test_an_opened_cell_was_worth_less_before_and_a_left_one_is_where_the_strongest_goes():
    match = new_match("lastword", seed=2, engine=None, budget=3000)
    for _ in range(40):
        match = match.play(advise(match.grid, rank="points", top=1).moves[0].move)
    faults = {decision.kind.name: decision for decision in match.review().decisions[::-1] if decision.kind}
    opened = faults["opened-cell"]
    verb, reply, _, reply_to_best = facts(opened, "gives_cell")
    before = [
        move.score
        for move in advise(opened.detail.grid, rank="points", top=0).moves
        if move.move.cell == reply.move.cell
    ]
    assert max(before, default=0) < reply.score and reply_to_best < reply.score and verb == "opens"
    verb, reply, best, _ = facts(faults["left-cell"], "gives_cell")
    assert verb == "leaves" and best.move.cell == reply.move.cell


@pytest.mark.parametrize("options", [{"min_zipf": 4}, {"dictionary": "common"}])
def test_a_person_is_judged_by_the_words_that_they_can_know(options):
    match = open_match(WINNING.read_text(), budget=1000, **options)
    found, hint = match.review(), match.rewound(30).hint()
    assert match.scores == (2870, 2463) and len(match.known) < len(match.dictionary)
    better = [decision.detail.best for decision in found.decisions if decision.cost]
    words = [word.word for play in [*better, *hint.moves] for word in play.words]
    assert better and all(word in match.known for word in words)
    assert f"words of {match.known.description}" in found.verdict and "expected to know" in str(hint)


def test_a_word_beyond_the_known_ones_still_counts_for_its_finder():
    match = open_match(WINNING.read_text(), budget=1000, min_zipf=5).rewound(32)
    assert match.play("R@c1").plays[-1].score == 300 and match.judge("R@c1").cost == 0


def test_a_drills_position_makes_the_top_score_a_mistake():
    puzzles = (new_match("lastword", seed=seed, budget=3000).find_puzzle() for seed in range(10))
    match, obvious = next(filter(None, puzzles))
    assert match.turn != match.engine and obvious == str(match.hint().top_scoring.move)
    assert match.judge(obvious).grade in ("mistake", "blunder")


def replies(level, **options):
    options = {"start": "FASTENSEA", "engine": "first", "level": level} | options
    return [new_match("lastword", seed=seed, **options).reply() for seed in range(6)]


def test_each_level_plays_its_own_way():
    greedy = [match.plays[0] for match in replies("greedy")]
    assert {play.score for play in greedy} == {16}
    assert len({play.move for play in greedy}) > 1
    nets = {move.move: move.net for move in advise("FASTENSEA", rank="points", top=0).moves}
    assert {nets[match.plays[0].move] for match in replies("lookahead")} == {max(nets.values())}
    assert min(match.scores[0] for match in replies("random")) < 16


@pytest.mark.parametrize("level", ["lookahead", "strong"])
def test_a_searching_level_ends_the_game_to_win_it(level):
    assert {match.winner for match in replies(level, start=NEARLY_OVER)} == {"first"}


def test_under_sacksons_rules_the_game_ends_when_no_move_makes_two_words():
    words = Dictionary.read(["tine", "if"])
    match = new_match("lastword", start="FASTENSEA", rules="sackson", dictionary=words, engine=None)
    with pytest.raises(IllegalMoveError, match="two words"):
        match.play("Z@c5")
    while not match.over:
        match = match.play(match.hint().moves[0].move)
    assert match.grid.open_sides and match.review().to_json()["complete"]


def test_an_engine_that_knows_no_legal_move_still_moves():
    words = Dictionary.read(["zfas", "zt", "the"])
    [match, *_] = replies("greedy:common", rules="sackson", dictionary=words)
    assert match.plays[0].score == 8


def test_a_record_names_its_word_list_and_never_opens_it(tmp_path):
    (path := tmp_path / "mine.txt").write_text("tine\nif\n")
    mine = Dictionary.read(path.read_text(), name=str(path))
    match = new_match("lastword", start="FASTENSEA", dictionary=mine).play("I@c5")
    assert open_match(match.record(), dictionary=mine) == match
    with pytest.raises(InputError, match="give it again"):
        open_match(match.record())
    with pytest.raises(InputError, match="other words than those of common"):
        open_match(match.record(), dictionary="common")


def test_a_record_still_opens_when_a_shipped_list_has_changed(caplog):
    with caplog.at_level("INFO", logger="analytics"):
        assert open_match(START + "word-hash: 0000\nI@c5").scores == (16, 0)
    assert "may score otherwise" in caplog.text
