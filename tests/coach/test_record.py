"""The record format. The files in records/ are never made again: every later version has to open them."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.api import open_match, review
from analytics.coach.record import key_of
from analytics.errors import InputError
from tests.coach.games import GAMES, kept


def test_a_kept_bowling_game_is_judged_by_the_value_table_in_its_record():
    found = review(kept("bowling"))
    assert (found.match.earned, found.expected, found.errors) == (
        130,
        Fraction(3019, 16),
        Fraction(28709147, 645120),
    )


def test_a_kept_game_of_the_last_word():
    match = open_match(kept("lastword"))
    assert (match.winner, match.scores, len(match.moves)) == ("second", (4070, 4549), 59)


@pytest.mark.parametrize(
    ("game", "winner", "moves"),
    [("hold-that-line", "second", 5), ("cutting-corners", "draw", 6), ("springerle", "draw", 18)],
)
def test_a_kept_board_game(game, winner, moves):
    match = open_match(kept(game))
    assert (match.winner, len(match.moves)) == (winner, moves)


@pytest.mark.parametrize("game", GAMES)
def test_a_game_keeps_the_key_that_old_drill_histories_have(game):
    assert open_match(kept(game)).game_key == key_of(kept(game))


@pytest.mark.parametrize("game", GAMES)
def test_the_header_is_kept_in_any_game(game):
    header = "id: a1\ndate: 2026-03-14 19:30:00+01:00\nplayer: first\nhinted: 1,3\npractice: yes\n"
    match = open_match(header + kept(game))
    assert match.undo().record().startswith(f"format: 2\ngame: {game}\n{header}")
    assert match.version == open_match(kept(game)).version


@pytest.mark.parametrize(
    "line", ["date: 14/3/26", "date: 0001-01-01", "player: me", "hinted: all", "practice: 2"]
)
def test_a_bad_header_names_its_line(line):
    with pytest.raises(InputError, match="Line 2"):
        open_match(f"game: hold-that-line\n{line}")


def shouted(line):
    return line if line.startswith("values") else line.upper()


EDITS = {
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n") + "\x1a",
    "spacing": lambda text: "\n\n" + text.replace("\n", " \t\n\n  ").replace(": ", " :\u00a0 "),
    "remarks": lambda text: "# Monday, at Ann's: game 1\n" + text.replace("\n", "  # really?\n"),
    "close remarks": lambda text: text.replace("\n", "# really?\n"),
    "closer remarks": lambda text: text.replace("\n", "#seed: 2\n"),
    "pasted": lambda text: f"```text\n---\n{text}```",
    "capitals": lambda text: "\n".join(map(shouted, text.splitlines())),
    "equals signs": lambda text: text.replace(": ", " = "),
    "no heading": lambda text: text.split("\n", 2)[2],
}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("edit", EDITS)
def test_an_edited_record_is_the_same_game(game, edit):
    assert open_match(EDITS[edit](kept(game)), game) == open_match(kept(game))


def test_a_remark_needs_no_space_before_it():
    rack = "game: bowling\npins: 6 8 A 4 3 7 2 10 7 5\ntops: 5 4 9\n"
    plays = "plays: 2:1,2 (9) 2:4,5,7 (8) 3:6,9,10 (6) end (3) end (10) 1:8 (A) 1:3# hmm"
    assert open_match(rack + plays).racks[0].felled == (8, 0, 2)


def test_a_phrase_or_a_files_name_keeps_its_hash_sign():
    assert open_match("start: C# for beginners", "lastword").start.short_notation == "CFORBEGIN"
    with pytest.raises(InputError, match=r"'large#2\.txt', which is not one of those shipped"):
        open_match("start: FASTENSEA\ndictionary: large#2.txt", "lastword")


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("Game: Hold That Line\nSize: 3x3\nMoves: a1–c3, c3-c1", ("a1-c3", "c3-c1")),
        ("game: hold_that_line\n1) a1 d4\n2) d4 d1", ("a1-d4", "d4-d1")),
        ("game: cutting corners\nmoves: 2\nmoves: se1,1 SW2,1", ("SE1,1", "SW2,1")),
        ("game: The Last Word\nstart: Fasten seat belts\n1. i@c5 F @ C6", ("I@c5", "F@c6")),
    ],
)
def test_a_typed_record_is_of_two_people(text, moves):
    match = open_match(text)
    assert (match.moves, match.engine, match.seed) == (moves, "none", None)
    assert open_match(match.record()) == match


@pytest.mark.parametrize(
    ("text", "game", "reason"),
    [
        ("", "bowling", "empty"),
        ("# only a remark", "bowling", "empty"),
        ("seed: 1", None, "does not name its game"),
        ("game: chess", None, "Line 1 .*Unknown game"),
        ("game: springerle", "bowling", "a record of springerle, not of bowling"),
        ("format: 3\nshiny: yes", "bowling", "format 3.*upgrade"),
        ("\nsead: 1", "bowling", "Line 2 .*no key 'sead'"),
        ("seed: 1\nseed: 2", "bowling", "Line 2 .*already given on line 1"),
        ("seed: one", "bowling", "Line 1 .*not a whole number"),
        ("seed: " + "9" * 20, "bowling", "Line 1 .*seed"),
        ("\nrules: duckpin", "bowling", "Line 2 .*Unknown rules"),
        ("normal: perhaps", "hold-that-line", "Line 1 .*neither yes nor no"),
        ("\nsize: 500x500", "hold-that-line", "Line 2 .*too big"),
        ("a1-d4\n\nb1-b2", "hold-that-line", "Line 3 .*Move 2.*an end of the path"),
        ("I@c5", "lastword", "needs its nine letters"),
        ("start: FASTENSEA\nI@c5 I@a1", "lastword", "Line 2 .*touches no letter"),
        pytest.param("#" * 1_000_001, "bowling", "limit of 1 MB", id="too long"),
    ],
)
def test_a_bad_record_is_refused_by_its_line(text, game, reason):
    with pytest.raises(InputError, match=reason):
        open_match(text, game)


@pytest.mark.parametrize("game", GAMES)
@given(data=st.data())
def test_a_damaged_record_is_read_or_refused(game, data):
    text = kept(game)[:500]
    at = data.draw(st.integers(0, len(text)))
    damaged = text[:at] + data.draw(st.text(max_size=3)) + text[at + data.draw(st.integers(0, 30)) :]
    try:
        match = open_match(damaged, game)
    except InputError:
        return
    assert open_match(match.record()) == match


@pytest.mark.parametrize(
    ("settings", "plain", "marked"),
    [
        ("game: lastword\nstart: FASTENSEA", "1. I@c5 F@c6", "1. I@c5! F@c6?!"),
        ("game: lastword\nstart: FASTENSEA", "1. I@c5 (8) F@c6", "1. I@c5?? (8) F@c6 (!)"),
        ("game: hold-that-line", "1. a1-d4 d4-d1", "1. a1-d4‼ d4-d1 ?!"),
        ("game: springerle", "1. b1SW a2NE", "1. b1SW!? a2NE?"),
        ("game: cutting-corners", "1. SE1,1", "1. SE1,1!"),
        (
            "game: bowling",
            "pins: 6 8 A 4 3 7 2 10 7 5\ntops: 5 4 9\nplays: 2:1,2 (9) end (3 8 6)",
            "pins: 6S 8♥ AS 4S 3S 7H 2S 10S 7S 5S\ntops: 5H 4H 9S\nplays: 2:1,2! (9♥) end (3H 8S 6H)?",
        ),
    ],
)
def test_marks_on_moves_and_suits_on_cards_are_ignored(settings, plain, marked):
    assert open_match(f"{settings}\n{marked}").record() == open_match(f"{settings}\n{plain}").record()


def test_a_forgotten_move_is_not_skipped():
    with pytest.raises(InputError, match="Move 2, '\\?'"):
        open_match("1. a1-d4 ?\n2. d4-d1", "hold-that-line")


@pytest.mark.parametrize("settings", ["format: 1\ngame: hold-that-line\n", "size: 4x4\n", ""])
def test_a_file_holds_one_game(settings):
    with pytest.raises(InputError, match="A file holds one game"):
        open_match(f"{settings}1. a1-b1 b1-c1\n2. c1-d1\n\n{settings}1. a1-a2", "hold-that-line")
