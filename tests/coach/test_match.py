"""What every game's match does, and what every two-player game's does."""

import json

import pytest

from analytics.api import new_match, open_match, review
from analytics.errors import IllegalMoveError, InputError, NotationError
from tests.coach.games import GAMES, kept

DUELS = GAMES[1:]


def hinted(match):
    return match.hint().to_json()["moves"][0]["move"]


@pytest.mark.parametrize("game", GAMES)
def test_following_the_hints_makes_a_game_without_a_loss(game):
    level, budget = ({"level": "greedy"}, {"budget": 5000}) if game == "lastword" else ({}, {})
    match = new_match(game, seed=3, **level, **budget)
    while not match.over:
        before, match = match, match.play(hinted(match)).reply()
        assert match.undo() == before
    assert open_match(match.record(), **budget) == match
    answer = json.loads(json.dumps(review(match.record(), game, **budget).to_json()))
    assert answer["complete"]
    assert {decision["cost"] for decision in answer["decisions"]} == {0}


@pytest.mark.parametrize("game", GAMES)
def test_a_game_can_be_resumed_and_reviewed_at_any_move(game):
    match = open_match(kept(game))
    for _ in range(2):
        match = match.undo()
        assert open_match(match.record()) == match
        assert json.loads(json.dumps(match.to_json()))["record"] == match.record()
        assert not match.review().to_json()["complete"]
        assert max(map(len, str(match).splitlines())) <= 80


@pytest.mark.parametrize("game", GAMES)
def test_a_new_game_has_a_fresh_seed_and_nothing_to_undo_or_judge(game):
    match = new_match(game)
    assert new_match(game, seed=match.seed) == match
    assert len({match.seed, new_match(game).seed, new_match(game).seed}) > 1
    assert match.review().to_json()["decisions"] == []
    assert match.review().document().blocks
    with pytest.raises(IllegalMoveError, match="no move to take back"):
        match.undo()


@pytest.mark.parametrize("game", GAMES)
def test_a_finished_game_takes_no_move_and_gives_no_hint(game):
    match = open_match(kept(game))
    assert match.reply() == match
    for attempt in (match.hint, lambda: match.play(hinted(match.undo()))):
        with pytest.raises(IllegalMoveError, match="over"):
            attempt()


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("move", ["", "?!", "z99"])
def test_nonsense_is_not_a_move(game, move):
    with pytest.raises(InputError):
        new_match(game, seed=1).play(move)


@pytest.mark.parametrize("game", DUELS)
def test_the_engine_moves_only_in_its_turn(game):
    waiting = new_match(game, seed=2, engine="first")
    opened = waiting.reply()
    assert (len(opened.moves), opened.reply(), opened.prompt) == (1, opened, "Your move")
    assert waiting.reply() == opened
    with pytest.raises(IllegalMoveError, match="no move to take back"):
        opened.undo()


@pytest.mark.parametrize("game", DUELS)
def test_two_people_take_turns_one_move_at_a_time(game):
    start = new_match(game, seed=2, engine=None)
    one = start.play(hinted(start)).reply()
    two = one.play(hinted(one))
    assert (one.prompt, two.undo()) == ("The second player's move", one)
    with pytest.raises(NotationError, match="one move at a time"):
        start.play(" ".join(two.moves))


@pytest.mark.parametrize(
    ("game", "options", "reason"),
    [
        ("chess", {}, "Unknown game 'chess'; the games are bowling, lastword"),
        ("bowling", {"seed": -1}, "seed"),
        ("bowling", {"seed": 2**63}, "seed"),
        ("bowling", {"seed": True}, "seed"),
        ("bowling", {"seed": 1, "own_cards": True}, "has no seed"),
        ("bowling", {"engine": "first"}, "no option engine="),
        ("lastword", {"engine": "third"}, "first, second or none"),
        ("lastword", {"level": "genius"}, "random, greedy, lookahead or strong"),
        ("springerle", {"size": "4x4"}, "no option 'size'"),
        ("springerle", {"budget": 0}, "budget"),
        ("hold-that-line", {"size": "500x500"}, "too big"),
    ],
)
def test_bad_options(game, options, reason):
    with pytest.raises(InputError, match=reason):
        new_match(game, **options)


@pytest.mark.parametrize("game", GAMES[::2])
def test_going_back_drops_the_hint_marks_of_later_moves(game):
    match = open_match(kept(game)).rewound(4).with_header(hinted=(1, 3, 5))
    assert match.rewound(4).header.hinted == (1, 3, 5)
    assert match.undo().header.hinted == match.rewound(2).header.hinted == (1, 3)
