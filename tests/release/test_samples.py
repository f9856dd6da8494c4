"""Whatever a release stored opens whole. The page's samples are opened in tests/service/page."""

import hashlib
import json
import re
import shutil
from pathlib import Path

import pytest

from analytics import DrillHistory, lastword, open_match, open_run, review_games
from analytics.coach.library import Saved
from tests.release.stored import SAMPLES


def each(pattern):
    paths = sorted(SAMPLES.glob(pattern))
    assert paths
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.relative_to(SAMPLES).as_posix())


def read_json(path):
    return json.loads(path.read_text(encoding="utf-8"))


def expected(path):
    return read_json(path.parents[1] / "expected.json")[path.parent.name].get(path.stem)


@each("*/runs/*")
def test_a_run_keeps_every_row(path):
    run = open_run(path)
    run.verify()
    rows = json.dumps({table: run[table].to_dict("list") for table in run.tables})
    digest = hashlib.sha256(rows.encode()).hexdigest()[:16]
    assert {"count": run.count, "requested": run.requested, "rows": digest} == expected(path)


@each("*/runs/*")
def test_a_runs_integers_are_read_as_int64(path):
    run = open_run(path)
    for table in run.tables:
        kinds = [*run[table].dtypes, *(each.dtype for batch in run.batches(table) for each in batch.values())]
        assert {str(kind) for kind in kinds if kind.kind in "iu"} == {"int64"}


@pytest.mark.parametrize("sample", ["bfdd0d5/runs/bowling-unfinished", "7674042/runs/bowling-unfinished"])
def test_an_old_run_is_left_alone_and_its_command_plays_into_a_new_folder(cli, sample):
    def files():
        return {path: path.read_bytes() for path in old.rglob("*") if path.is_file()}

    old = shutil.copytree(SAMPLES / sample, Path("runs/bowling-henle-greedy-seed1969"))
    before = files()
    command = ["simulate", "bowling", "--policy", "greedy", "--json", "--deals"]
    first, again = cli(*command, 200), cli(*command, 300)
    assert first.json["run"] == again.json["run"] == f"{old}-2"
    assert "cannot extend" in first.err and "cannot extend" not in again.err
    refused = cli(*command, 200, "--out", old)
    assert refused.code == 2
    assert "not added to. Choose another folder with --out." in refused.err
    assert files() == before


@each("*/runs/*")
def test_a_run_is_reported(cli, path, no_drawing):
    done = cli("report", path, "--format", "html", "--out", "reports")
    assert done.code == 0, done.err
    (page,) = Path("reports").glob("*.html")
    assert open_run(path).complete or "unfinished" in page.read_text(encoding="utf-8").lower()


def written(record):
    without_points = re.sub(r"(@\w+) \(\d+\)", r"\1", record)
    lines = (line.partition("#")[0].strip() for line in without_points.splitlines())
    return [line for line in lines if line and not line.startswith(("format:", "word-hash:"))]


@each("*/records/*")
def test_a_record_keeps_its_moves_and_totals(path):
    record = path.read_text(encoding="utf-8")
    lists = [words for words in path.parents[1].glob("lists/*") if f"dictionary: {words.name}" in record]
    options = {"dictionary": lastword.Dictionary.of(lists[0])} if lists else {}
    match = open_match(record, **options)
    assert set(written(record)) <= set(written(match.record()))
    totals = expected(path) or {}  # a list that its release misread is scored as it is read today
    assert {key: match.to_json()[key] for key in totals} == totals


@each("*/strategy.json")
def test_a_strategy_is_checked(cli, path):
    checked = cli("solve", "check", path)
    assert checked.code == 0, checked.err
    assert "the first player wins" in checked.out


@each("*/tally.json")
def test_a_tally_is_read(path):
    tally = read_json(path)
    [game] = review_games("bowling", [Saved("old", tally=tally)]).games
    assert (game.result, game.grades) == (tally["result"], tally["grades"])
    assert {total.kind.name: [total.count, total.cost] for total in game.kinds} == tally["kinds"]


@each("*/drills-bowling.json")
def test_a_drill_history_sets_its_missed_positions_again(cli, path):
    stored = read_json(path)
    assert DrillHistory.from_json(stored).cards.keys() >= set(stored["solved"])
    shutil.copy(path, "history.json")
    drill = cli("drill", "bowling", "--history", "history.json", "--count", len(stored["missed"]), "--json")
    assert [open_match(puzzle["record"]).position for puzzle in drill.json["puzzles"]] == [
        open_match(missed["record"]).position for missed in stored["missed"]
    ]
