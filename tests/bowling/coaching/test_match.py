"""A ten-frame game in play, and its record."""

import json
from dataclasses import replace

import pytest

from analytics.api import new_match, open_match
from analytics.bowling import parse_deal, simulate
from analytics.bowling.game.cards import card_names
from analytics.bowling.notation.cards import step_text
from analytics.errors import InputError
from tests.coach.games import PINS, TOPS, bowled, kept, last

SEEN = f"pins: {PINS}\ntops: {TOPS}\n"
DEAL = f"pins: {PINS}\npiles: 5 3 10 A 2 / 4 9 8 / 9 6\n"
RACKS = {
    "X": DEAL + "1:1,2,3 3:6,9,10 3:4,7,8 1:5\n",
    "/": DEAL + "1:1,2,3 3:4,5,7 end 2:6,9,10 1:8\n",
    "-": DEAL + "end end end\n",
    "3": DEAL + "1:1,2,3 end\n",
}


def typed(racks):
    return open_match("".join(RACKS[rack] for rack in racks), "bowling")


@pytest.mark.parametrize("rules", ["henle", "sackson"])
def test_a_seed_deals_the_cards_of_a_simulation_and_the_hints_are_its_plays(rules, tmp_path):
    run = simulate(10, rules=rules, seed=11, out=tmp_path / "run", workers=1)
    frames = run["frames"]
    match = last(bowled(new_match("bowling", seed=11, rules=rules), slips=0))
    assert [rack.deal for rack in match.racks] == list(map(parse_deal, frames["pins"], frames["piles"]))
    assert [" ".join(str(step.play) for step in rack.steps) for rack in match.racks] == list(frames["plays"])
    assert match.sheet.score == run["games"]["score"][0]


@pytest.mark.parametrize(
    ("racks", "score", "last_rack"),
    [
        ("X" * 12, 300, {"frame": 12, "pending": "spare"}),
        ("-" * 10, 0, {"frame": 10, "pending": "none"}),
        ("-" * 9 + "/3", 13, {"frame": 11, "pending": "spare"}),
        ("-" * 9 + "/X", 20, {"frame": 11, "pending": "spare"}),
        ("-" * 9 + "X/", 20, {"frame": 11, "pending": "strike"}),
        ("-" * 8 + "XXX3", 53, {"frame": 12, "pending": "spare"}),
        ("-" * 8 + "XX/", 46, {"frame": 11, "pending": "double"}),
    ],
)
def test_fill_racks_are_dealt_as_they_are_earned(racks, score, last_rack):
    match = typed(racks)
    assert (match.over, match.sheet.complete, match.sheet.score) == (True, True, score)
    assert match.undo().stage.to_json() == last_rack
    found = match.review()
    assert found.expected + found.luck - found.errors == score


def test_every_move_can_be_saved_and_taken_back():
    stages = list(bowled(new_match("bowling", seed=4, rules="sackson")))
    assert [match.undo() for match in stages[1:]] == stages[:-1]
    assert all(open_match(match.record()) == match for match in stages[::5])


def test_a_game_with_ones_own_cards_is_told_what_a_player_sees():
    dealt, told = open_match(kept("bowling")), new_match("bowling", own_cards=True)
    for rack in dealt.racks:
        assert told.prompt.startswith("Deal")
        waiting, told = told, told.play(f"{card_names(rack.first.pins)} / {card_names(rack.first.tops)}")
        assert told.undo() == waiting
        for step in rack.steps:
            told = told.play(step_text(step))
    assert (told.over, told.racks) == (True, tuple(replace(rack, deal=None) for rack in dealt.racks))
    assert open_match(told.record()) == told


def test_nothing_shown_depends_on_the_face_down_cards():
    one, other = (open_match(deal, "bowling") for deal in (DEAL, DEAL.replace("3 10 A 2", "2 A 10 3")))
    as_typed = {"record": "", "version": ""}  # the version is a hash of the record
    shown = [(str(m), str(m.hint()), m.to_json() | as_typed, str(m.review())) for m in (one, other)]
    assert shown[0] == shown[1]
    state = new_match("bowling", seed=1).to_json() | {"rules": "their sizes"}
    assert state.pop("piles_known") is True and "piles" not in json.dumps(state)


def test_the_screen_tells_how_the_last_rack_ended():
    match = open_match(RACKS["/"] + DEAL, "bowling")
    assert "Frame 1: a spare." in match.draw()
    assert match.play("2:4").prompt == "Frame 2, ball 1 of 3, spare pending; 1 pin with this ball"


def test_switches_are_kept_in_the_record():
    match = open_match("rules: sackson\nballs: 3\nmiddle pin: yes\ntouch: no\nseed: 1,969", "bowling")
    assert match == new_match("bowling", seed=1969)


def test_a_seed_and_the_plays_are_enough():
    whole = open_match(kept("bowling"))
    plays = [" ".join(str(step.play) for step in rack.steps) for rack in whole.racks]
    text = "seed: 1969\n" + "".join(f"Frame {n}: {line}\n" for n, line in enumerate(plays, 1))
    assert open_match(text, "bowling").racks == whole.racks


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("2:1,2", "Line 1 .*pins and tops of frame 1 have not been given"),
        (f"pins: {PINS}\n2:1,2", "Line 1 .*need a line after them"),
        (f"tops: {TOPS}", "need a line before them"),
        (SEEN + "2:1,2", "Line 3 .*turns up one card"),
        (DEAL + "2:1,2 (8)", "does not turn up 8"),
        (DEAL + "end end\n" + DEAL, "Line 4 .*still in ball 3"),
        (RACKS["X"] + "frame: 3", "Frame 2 comes next, not '3'"),
        (RACKS["-"] * 11, "already over"),
        ("seed: 1\n" + SEEN, "Seed 1 deals other cards"),
        (kept("bowling").replace("rules: henle", "rules: sackson"), "is for other rules"),
        (kept("bowling").replace("values: ALyw", "values: ALyx"), "damaged"),
        ("values: é", "damaged"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_record_is_refused_with_the_reason(text, reason):
    with pytest.raises(InputError, match=reason):
        open_match(text, "bowling")
