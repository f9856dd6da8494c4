"""What every game's commands refuse alike: numbers that are none or too large, and other people's files."""

import io
import shutil
from pathlib import Path

import pytest

from analytics import open_match
from analytics.coach.history import read_history
from tests.release.stored import SAMPLES

DRILL = ("drill", "hold-that-line", "--count", "1", "--seed", "1", "--history")
PLAY = ("play", "hold-that-line", "--save")


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("advise bowling --frame x", "'x' is not a whole number."),
        ("advise bowling --ball 1.5", "'1.5' is not a whole number."),
        ("solve bowling --within x", "'x' is not a number."),
        ("review lastword game.txt --top x", "'x' is not a whole number"),
        ("review lastword game.txt --top -1", "--top must be at least 0"),
        ("serve --port 70000", "from 0 to 65,535"),
        ("advise lastword FASTENSEA --budget 100000001", "from 1 to 100,000,000"),
        ("review lastword game.txt --budget 1e13", "from 1 to 100,000,000"),
    ],
)
def test_a_bad_number_is_refused_in_plain_words(cli, command, reason):
    Path("game.txt").write_text("start: FASTENSEA\n1. I@c5")
    done = cli(*command.split())
    assert (done.code, reason in done.err) == (2, True), done.err


@pytest.mark.parametrize("command", [DRILL, PLAY])
def test_a_foreign_file_is_refused_and_left(cli, command):
    Path("notes.txt").write_text("Buy milk.")
    shutil.copy(SAMPLES / "7674042/page-export.json", "export.json")
    for path in map(Path, ("notes.txt", "export.json")):
        before = path.read_bytes()
        assert (cli(*command, path).code, path.read_bytes()) == (2, before)


def test_force_replaces_a_foreign_file(cli, monkeypatch):
    notes = Path("notes.txt")
    notes.write_text("Buy milk.")
    monkeypatch.setattr("sys.stdin", io.StringIO("a1-d4\n"))
    assert cli(*PLAY, notes, "--force").code == 0 and "a1-d4" in notes.read_text()
    [puzzle] = cli(*DRILL, "new.json", "--json").json["puzzles"]
    move = open_match(puzzle["record"]).position.moves[0]
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{move}\n"))
    assert cli(*DRILL, notes, "--force").code == 0 and read_history(notes).cards
