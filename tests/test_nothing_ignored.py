"""What a user gives is used, or refused with the reason."""

from pathlib import Path

import pytest

from analytics import InputError, new_drill, new_match, review_games

RECORD = "game: hold-that-line\nsize: 3x2\n1. a1-b1"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (new_drill, "nothing to drill under “4x4"),
        (review_games, "hold the settings of their games; leave out size="),
    ],
)
def test_other_rules_beside_records_are_refused_but_a_budget_is_taken(call, cause):
    with pytest.raises(InputError, match=cause):
        call("hold-that-line", [RECORD], size="4x4")
    assert not call("hold-that-line", [RECORD], budget=1000).skipped


@pytest.mark.parametrize(("command", "flag"), [("drill", "--seed"), ("review", "--top")])
def test_a_flag_that_a_folder_of_games_has_no_use_for_is_refused(cli, command, flag):
    Path("game.txt").write_text(RECORD, encoding="utf-8")
    outcome = cli(command, "hold-that-line", ".", flag, 4, "--json")
    assert outcome.code == 2
    assert f"leave out {flag}" in outcome.err


def test_a_game_between_two_people_has_no_level():
    with pytest.raises(InputError, match="leave out level="):
        new_match("lastword", engine="none", level="strong")


def test_a_report_is_named_for_the_games_that_it_covers_and_says_what_it_does_not_review(cli, no_drawing):
    cli("simulate", "bowling", "--deals", 20, "--policy", "clairvoyant", "--out", "run")
    outcome = cli("report", "run", "--games", 500, "--review", "--format", "html", "--json")
    assert [Path(file).name for file in outcome.json["files"]] == ["run-first2.html"]
    assert "does not review it" in outcome.err
