"""Many games at once."""

import json
import os
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from analytics import InputError, new_drill, new_match, open_match, review, review_games
from analytics.coach.library import Saved
from tests.coach.games import bowled, kept, last
from tests.release.stored import SAMPLES
from tests.report.reading import pdf_text

SLIP = "game: hold-that-line\nsize: 3x2\n1. a1-b1"


@pytest.fixture(scope="module")
def records():
    """A player who slips less and less."""
    return [
        last(bowled(new_match("bowling", seed=n), slips)).record() for n, slips in enumerate((1, 0.6, 0.3, 0))
    ]


def test_the_figures_are_those_of_the_single_reviews(records):
    unfinished = new_match("bowling", seed=9).play("end").record()
    found = review_games("bowling", [*records, unfinished]).to_json()
    errors = [float(review(record).errors) for record in [*records, unfinished]]
    assert [game["errors"] for game in found["games"]] == pytest.approx(errors, abs=1e-4)
    assert [game["complete"] for game in found["games"]] == [True] * 4 + [False]
    assert sum(kind["cost"] for kind in found["kinds"]) == pytest.approx(sum(errors))
    assert found["errors_per_game"]["estimate"] == pytest.approx(np.mean(errors[:4]))
    line = stats.linregress(range(4), errors[:4])
    margin = stats.t.ppf(0.975, 2) * line.stderr
    assert list(found["trend"].values()) == pytest.approx(
        [line.slope, line.slope - margin, line.slope + margin]
    )


def test_a_move_with_two_causes_counts_under_both_as_in_its_review():
    record = "game: lastword\nstart: FASTENSEA\n1. E@c3 0"
    kinds = review(record, budget=100).kinds
    assert len(kinds) == 2 and review_games("lastword", record, budget=100).kinds == kinds
    for total in kinds:
        assert len(new_drill("lastword", record, kind=total.kind.name, budget=100).puzzles) == 1


def dated(records):
    return [f"date: 2026-01-0{day}\n{record}" for day, record in enumerate(records, 1)]


def in_a_folder(folder, records):
    for number, record in enumerate(records):
        (folder / f"{number}.txt").write_text(record)
    return review_games("bowling", folder)


def test_games_go_by_date_and_count_once(records, tmp_path):
    first, *later = dated(records)
    earlier_copy = f"id: a\n{open_match(first).undo().record()}"
    found = in_a_folder(tmp_path, [*later[::-1], later[0], earlier_copy, f"id: a\n{first}", records[0]])
    assert [Path(game.name).stem for game in found.games] == ["5", "2", "1", "0"]
    assert found.trend == review_games("bowling", records).trend and found.trend.estimate < 0


def test_undated_files_that_were_copied_together_claim_no_trend(records, tmp_path):
    found = in_a_folder(tmp_path, records)
    assert found.to_json()["trend"] is None and "order of the games is unknown" in found.verdict
    assert repr(found) == found.text()
    for number in range(4):
        os.utime(tmp_path / f"{number}.txt", (0, 1000 + 600 * number))
    assert review_games("bowling", tmp_path).trend.estimate < 0


def test_each_set_of_rules_has_its_own_figures(records):
    other = new_match("bowling", seed=1, rules="sackson").play("end " * 20).record()
    found = review_games("bowling", [records[0], other, *records[1:]])
    assert [(each.variant, len(each.games)) for each in (found, *found.others)] == [
        ("henle rules", 4),
        ("sackson rules", 1),
    ]
    assert found.trend == review_games("bowling", records).trend
    assert "(sackson rules; 1 game)" in found.text()


def test_a_game_that_was_mostly_hinted_does_not_pass_for_a_good_one(records):
    hinted = f"hinted: {','.join(map(str, range(1, 200)))}\n{records[0]}"
    found = review_games("bowling", [hinted, records[1]])
    assert (
        found.errors_per_game.estimate == found.games[1].errors and "most moves were hinted" in found.left_out
    )


def test_of_two_people_only_the_player_counts(cli):
    def errors(record, **options):
        return review_games("hold-that-line", record, **options).games[0].errors

    assert [errors(SLIP, player=player) for player in (None, "first", "second")] == [2, 2, 0]
    assert errors(f"player: second\n{SLIP}") == 0 and not review(f"player: second\n{SLIP}").kinds
    Path("game.txt").write_text(SLIP)
    for source in (".", "game.txt"):
        assert cli("review", "hold-that-line", source, "--player", "second", "--json").json["kinds"] == []
    assert "leave out --player" in cli("review", "bowling", ".", "--player", "first").err


def test_a_game_is_reviewed_once_whatever_its_header(records, monkeypatch):
    before = review_games("bowling", records).kinds
    monkeypatch.setattr("analytics.api.open_match", None)
    assert review_games("bowling", dated(records)).kinds == before


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"format": 2}, "upgrade"),
        ({"grades": {}}, "damaged"),
        ({"kinds": {"lost-win": [1, float("nan")]}}, "damaged"),
        ({"kinds": {"stranded-pin": [1, 2]}}, "not of this game"),
    ],
)
def test_a_bad_tally_is_skipped(change, reason):
    tally = json.loads((SAMPLES / "7674042/tally.json").read_text()) | change
    [skipped] = review_games("hold-that-line", [SLIP, Saved("odd", tally=tally)]).skipped
    assert skipped.name == "odd" and reason in skipped.reason


def test_a_folder_is_read_oldest_first_and_a_bad_record_is_named(cli, records):
    Path("mine").mkdir()
    files = {
        "game-10.txt": records[2],
        "game-2.txt": records[1],
        "z.txt": records[0],
        "z-edited.txt": records[0],
    }
    files |= {"bad.txt": "plays: 9:9", "other.txt": kept("springerle"), "drills.json": "{}", ".hidden": ""}
    for name, text in files.items():
        Path("mine", name).write_text(text, encoding="utf-16")
        os.utime(Path("mine", name), (0, 1000 if name == "z.txt" else 2000))
    done = cli("review", "bowling", "mine", "mine/z.txt", "gone.txt", "--json", "--format", "html,pdf")
    names = [Path(game["name"]).name for game in done.json["games"]]
    assert (done.code, names) == (0, ["z.txt", "game-2.txt", "game-10.txt"])
    assert [Path(each["name"]).name for each in done.json["skipped"]] == ["bad.txt", "gone.txt"]
    assert "1 record of other games" in done.err
    paper = pdf_text(Path("reports/progress-bowling.pdf").read_bytes())
    assert "Lesson" in paper and "bad.txt" in paper and "henle rules" in paper
    done = cli("review", "bowling", "mine")
    assert "In 3 finished games" in done.out and "Skipped" in done.out
    assert "analytics drill bowling mine --kind " in done.err


def test_it_fails_only_if_no_record_can_be_read(cli):
    Path("empty").mkdir()
    assert cli("review", "bowling", "empty").code == 2
    done = cli("review", "bowling", "a.txt", "b.txt")
    assert done.code == 2 and "a.txt" in done.err and "b.txt" in done.err


def test_too_many_records_and_bad_options_are_refused_at_once():
    with pytest.raises(InputError, match="limit is 2,000"):
        review_games("hold-that-line", [SLIP] * 2001)
    with pytest.raises(InputError, match=r"^The budget"):
        review_games("hold-that-line", [SLIP], budget=0)


def test_few_games_give_no_trend():
    found = review_games("hold-that-line", {"Monday": SLIP})
    assert (found.errors_per_game, found.trend, found.games[0].name) == (None, None, "Monday")
    found = review_games("hold-that-line", kept("hold-that-line"))
    assert found.errors_per_game.low is None and "A trend needs 3" in found.text()
