import json
from dataclasses import replace

import pytest

from analytics.boards import (
    HoldThatLine,
    Solver,
    Springerle,
    StrategyError,
    UnsolvedError,
    parse_strategy,
    write_strategy,
)
from analytics.boards.analysis import solver
from analytics.boards.article.hold_that_line import mirror_strategy
from analytics.errors import InputError
from tests.boards.examples import Kayles


def strategy_for(game, after=""):
    return Solver(game).strategy(game.after(after))


@pytest.fixture
def fields():
    return json.loads(json.dumps(strategy_for(HoldThatLine(), "a1-d4").to_json()))


def leaves(tree):
    return sum(map(leaves, tree.values())) or 1


def test_a_strategy_is_the_winners_or_in_a_draw_the_movers():
    assert strategy_for(HoldThatLine(size="2x2")).player == 1
    assert strategy_for(HoldThatLine(), "a1-d4").player == 0
    assert [strategy_for(Springerle(board="bb/bb"), after).player for after in ("", "a1NE")] == [0, 1]


def test_the_checker_counts_every_game_and_uses_the_rules_alone(fields, monkeypatch):
    for aid in ("key", "bounds", "hunch"):
        monkeypatch.setattr(HoldThatLine, aid, None)
    assert parse_strategy(json.dumps(fields)).check() == (1, leaves(fields["tree"]))


@pytest.mark.parametrize(
    ("branch", "flaw"),
    [
        (None, "after a1-d4: it has no answer to a1-b1"),
        ({}, "after a1-d4 a1-b1: it gives 0 moves to play"),
        ({"b1-c1": {}, "b1-d1": {}}, "it gives 2 moves to play"),
        ({"a1-a2": {}}, "'a1-a2' is not a legal move"),
        ({"d4-d3": {}}, "after a1-d4 a1-b1 d4-d3: it has no answer to"),
        ("resign", "'resign' is not a tree of moves"),
    ],
)
def test_the_checker_names_each_kind_of_flaw(fields, branch, flaw):
    del fields["tree"]["a1-b1"]
    if branch is not None:
        fields["tree"]["a1-b1"] = branch
    with pytest.raises(StrategyError, match=flaw):
        parse_strategy(json.dumps(fields)).check()


def test_the_checker_refuses_a_claim_of_too_much():
    with pytest.raises(StrategyError, match="the game ends, and it is a draw"):
        replace(strategy_for(Springerle(board="bb/bb")), value=1).check()


def test_copying_wins_only_in_normal_play():
    assert mirror_strategy(3).check().worst == 1
    with pytest.raises(StrategyError, match="the second player wins"):
        mirror_strategy(3, normal=False).check()


def test_a_tree_that_is_too_big_is_not_written(monkeypatch):
    monkeypatch.setattr(solver, "MAX_STRATEGY_MOVES", 100)
    with pytest.raises(UnsolvedError, match="too big to write out"):
        strategy_for(HoldThatLine())


def test_the_outline_pairs_each_reply_with_its_answer():
    assert strategy_for(HoldThatLine(size="3x1")).outline() == ["Play: a1-b1", "  b1-c1"]
    assert strategy_for(HoldThatLine(size="3x1", normal=True), "a1-b1").outline() == ["Play: b1-c1"]


def test_a_strategy_for_ones_own_game_round_trips(tmp_path):
    strategy = strategy_for(Kayles(pins=5))
    text = write_strategy(strategy, tmp_path / "kayles.json").read_text()
    assert parse_strategy(text, game=Kayles(pins=5)) == strategy


@pytest.mark.parametrize(
    ("key", "value", "reason"),
    [
        ("format", "other", "not a strategy"),
        ("format_version", 2, "format 1"),
        ("game", "go", "no board game"),
        ("options", {"size": "99x99"}, "too big"),
        ("after", [4], "A move is text"),
        ("player", ["first"], "damaged: player"),
        ("value", "1", "damaged: value"),
        ("tree", None, "damaged: tree"),
    ],
)
def test_a_damaged_file_is_refused(fields, key, value, reason):
    with pytest.raises(InputError, match=reason):
        parse_strategy(json.dumps(fields | {key: value}))


def test_the_tree_of_a_long_game_is_read(fields):
    tree = {}
    for _ in range(300):
        tree = {"a1-b1": tree}
    assert parse_strategy(json.dumps(fields | {"tree": tree})).tree == tree
