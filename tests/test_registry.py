"""A game that is registered with one call has every command, route and report."""

import io
from dataclasses import dataclass

import pytest

import analytics
from analytics import boards
from analytics.boards.games import GAMES
from analytics.report.render import render_html
from tests.boards.examples import Kayles


@pytest.fixture
def kayles():
    boards.register_game(Kayles)
    yield
    del GAMES["kayles"]


def test_it_is_solved_and_reported(kayles, cli, tmp_path):
    assert "kayles" in cli("solve", "--help").out
    answer = cli("solve", "kayles", "--pins", "5", "--out", "run", "--strategy", "win.json", "--json").json
    assert (answer["winner"], answer["options"]) == ("first", {"pins": 5})
    assert cli("solve", "check", "win.json").code == 0
    assert cli("report", "run").code == 0
    assert "Kayles" in (tmp_path / "reports/run.html").read_text(encoding="utf-8")


def test_it_is_played_and_reviewed(kayles, cli, monkeypatch, tmp_path):
    monkeypatch.setattr("sys.stdin", io.StringIO("1\n"))
    assert "The engine wins" in cli("play", "kayles", "--pins", "3", "--save", "game.txt").out
    assert "pins: 3" in (tmp_path / "game.txt").read_text(encoding="utf-8")
    worst = cli("review", "kayles", "game.txt", "--format", "html", "--json").json["decisions"][0]
    assert (worst["played"]["move"], worst["best"]["move"]) == ("1", "2")


def test_its_worksheet_falls_back_on_its_summary_and_its_text(kayles):
    drill = analytics.new_drill("kayles", "pins: 3\n1. 1")
    page = render_html(drill.document())
    assert Kayles.summary in page and drill.puzzles[0].match.draw().splitlines()[0] in page


def test_it_is_served(kayles_service):
    service = kayles_service
    listed = service.get("games")["games"][-1]
    assert (listed["title"], listed["board"], listed["options"][0]["default"]) == ("Kayles", True, 7)
    assert service.post("solve/kayles", pins=3)["winner"] == "first"
    game = service.post("play/kayles", pins=3, move="1")
    assert game["winner"] == "second"
    assert service.post("review/kayles", record=game["record"])["decisions"][0]["best"]["move"] == "2"


def test_a_game_needs_a_name_of_its_own():
    class Nameless(Kayles):
        name = "game"

    with pytest.raises(analytics.InputError, match="Give Nameless a name"):
        boards.register_game(Nameless)


def test_a_game_is_played_only_in_turns(monkeypatch):
    @dataclass(frozen=True)
    class Selfish(Kayles):
        name = "selfish"

        def mover(self, state):
            return 0

    monkeypatch.setitem(GAMES, "selfish", Selfish)
    with pytest.raises(analytics.InputError, match="move in turn"):
        analytics.new_match("selfish").play("1")
