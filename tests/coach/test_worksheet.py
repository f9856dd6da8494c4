"""A worksheet has all that is needed to solve it on paper."""

import json
from pathlib import Path

import pytest

from analytics import new_drill, new_match
from analytics.coach.drill import worksheet
from analytics.report.document import Bullets, Paragraph


def text_of(blocks):
    rules = [item for block in blocks if isinstance(block, Bullets) for item in block.items]
    return " ".join([*rules, *(block.text for block in blocks if isinstance(block, Paragraph))])


@pytest.mark.parametrize(
    ("game", "options", "rule"),
    [
        ("bowling", {}, "The back row cannot be hit"),
        ("bowling", {"rules": "sackson"}, "must touch a gap"),
        ("lastword", {"rules": "sackson"}, "at least two words"),
        ("hold-that-line", {"normal": True}, "the last line wins"),
        ("hold-that-line", {"any_slope": True}, "at any slope"),
        ("springerle", {"vertex_touch": True}, "has a corner on that side"),
        ("cutting-corners", {"moves": 4, "either_end": True}, "at least one end"),
    ],
)
def test_the_rules_are_those_of_the_game_in_hand(game, options, rule):
    rules = " ".join(new_match(game, seed=1, **options).rules_on_paper)
    assert rule in rules and "type" not in rules.lower() and "(@)" not in rules


def test_a_game_without_points_speaks_of_none():
    drill = new_drill("hold-that-line", "size: 3x2\n1. a1-b1")
    reply = str(drill.puzzles[0].answer("a1-b1"))
    for text in (text_of(drill.document().blocks), reply):
        assert "a1-b1. It turns a win into a loss" in text and "point" not in text


def test_cutting_corners_counts_regions_and_draws_each_choice(monkeypatch):
    [puzzle] = new_drill("cutting-corners", count=1, seed=3, moves=5).puzzles
    monkeypatch.setattr(
        "analytics.report.plots.to_svg", lambda figure: " ".join(t.get_text() for t in figure.axes[0].texts)
    )
    assert set(puzzle.match.position.moves) <= set(puzzle.match.picture_on_paper().split())
    assert " region" in text_of(worksheet([(puzzle.match, puzzle.tempting)])).split("which costs")[1]


def test_the_last_word_on_paper_uses_familiar_words(cli):
    done = cli("drill", "lastword", "--count", 1, "--seed", 1, "--format", "html", "--json")
    assert json.loads(done.out)["puzzles"][0]["match"]["min_zipf"] == 3
    assert "only familiar words" in Path("reports/drill-lastword.html").read_text(encoding="utf-8")


def test_an_answer_in_the_last_word_shows_its_words():
    assert new_match("lastword", start="FASTENSEA").answer_on_paper("P@g4").count(" × ") == 1
