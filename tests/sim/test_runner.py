import json
import logging
import os
import shutil
import signal
import threading
from types import SimpleNamespace

import numpy as np
import pytest

from analytics.errors import InputError, RunError
from analytics.sim.experiment import MAX_COUNT
from analytics.sim.runner import run_experiment
from analytics.sim.store.manifest import Manifest, largest_part
from analytics.sim.store.run import open_run
from analytics.support.context import collected
from tests.sim.support import Watched, assert_holds, contents, expected, stopped
from tests.sim.toy import Toy

GAMES = 4500  # two full parts and a short one


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    return run_experiment(Toy(), GAMES, out=tmp_path_factory.mktemp("clean"), workers=1).path


@pytest.fixture
def copy(clean, tmp_path):
    return shutil.copytree(clean, tmp_path / "a copy: é [1]")


@pytest.fixture
def notes(caplog):
    caplog.set_level(logging.INFO, "analytics")
    return caplog


def never_plays(toy):
    return Watched(toy, lambda *_: pytest.fail("a game was played"))


def test_a_run_is_its_tables_and_run_json(clean):
    assert_holds(clean, GAMES)
    parts = [
        f"{table}/part-{first:011d}.parquet" for table in ("games", "moves") for first in (0, 2048, 4096)
    ]
    assert sorted(contents(clean)) == [*parts, "run.json"]
    record = json.loads((clean / "run.json").read_text())
    assert (record["games"], record["requested"], record["complete"]) == (GAMES, GAMES, True)
    assert record["settings"] == Toy().settings


def test_the_files_do_not_depend_on_workers(clean, tmp_path):
    assert contents(run_experiment(Toy(), GAMES, out=tmp_path, workers=5).path) == contents(clean)


def test_a_run_extended_in_steps_equals_an_unbroken_one(clean, tmp_path):
    for games in (2, 70, 2048, 2050, GAMES):
        assert run_experiment(Toy(), games, out=tmp_path).complete
        assert_holds(tmp_path, games)
    assert contents(tmp_path) == contents(clean)


def test_a_stopped_run_shows_its_games_and_resumes(clean, tmp_path):
    run = stopped(tmp_path, GAMES, near=2500)
    assert 2400 < run.count < 2600
    assert (run.complete, run.requested, open_run(tmp_path).complete) == (False, GAMES, False)
    assert_holds(tmp_path, run.count)
    starts = []
    run_experiment(Watched(Toy(), lambda first, _: starts.append(first)), GAMES, out=tmp_path)
    assert (
        min(first for first in starts if first >= 128) == run.count
    )  # the first few are replayed as a check
    assert contents(tmp_path) == contents(clean)


def test_a_stop_does_not_wait_for_the_compiler(tmp_path):
    stop, compiled = threading.Event(), threading.Event()
    experiment = never_plays(Toy())
    experiment.prepare = lambda: (stop.set(), compiled.wait(60))
    run = run_experiment(experiment, 10, out=tmp_path, stop=stop)
    compiled.set()
    assert (run.count, run.complete, len(run["games"])) == (0, False, 0)


def test_ctrl_c_in_python_stores_the_games_and_then_raises(tmp_path):
    once = threading.Lock()

    def interrupt(first, _):
        if first >= 500 and once.acquire(blocking=False):
            os.kill(os.getpid(), signal.SIGINT)

    theirs = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            run_experiment(Watched(Toy(), interrupt), 10**6, out=tmp_path, workers=1)
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    finally:
        signal.signal(signal.SIGINT, theirs)
    assert open_run(tmp_path).count > 400
    assert_holds(tmp_path, open_run(tmp_path).count)


def test_a_failure_in_play_keeps_the_games_before_it(tmp_path):
    with pytest.raises(ZeroDivisionError):
        run_experiment(Watched(Toy(), lambda _, stop: 1 / (stop <= 500)), GAMES, out=tmp_path)
    assert 480 <= open_run(tmp_path).count <= 500
    assert_holds(tmp_path, open_run(tmp_path).count)


@pytest.mark.parametrize("games", [2, 2100, GAMES])
def test_a_count_already_held_is_read_without_a_write(copy, games):
    (copy / ".lock").unlink(missing_ok=True)
    before = {path: path.stat().st_mtime_ns for path in (copy, *copy.rglob("*"))}
    run = run_experiment(never_plays(Toy()), games, out=copy)
    assert (run.count, run.requested, run.complete) == (games, games, True)
    assert run["moves"].equals(expected("moves", games))
    assert {path: path.stat().st_mtime_ns for path in (copy, *copy.rglob("*"))} == before


def test_the_default_folder_is_named_by_the_experiment(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run = run_experiment(Toy(), 1e1)
    monkeypatch.chdir("runs")
    assert (run.path.as_posix(), len(run["games"])) == ("runs/toy-run", 10)


def test_a_count_is_rounded_up_to_whole_units(tmp_path, notes):
    assert run_experiment(Toy(), np.int64(5), out=tmp_path).count == 6
    assert "5 is rounded up to 6" in notes.text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        *(({"games": games}, "games must be from 1 to") for games in (0, -2, MAX_COUNT + 1)),
        *(({"games": games}, "whole number") for games in (2.5, "4", True, None, np.nan, float("inf"))),
        *(({"games": 2, "workers": workers}, "workers must be") for workers in (0, 10**6, 1.5)),
        ({"games": 2, "workers": 2, "scheduler": "tcp://127.0.0.1:1"}, "not both"),
    ],
)
def test_bad_numbers_are_refused_before_anything_is_made(tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        run_experiment(Toy(), **options, out=tmp_path / "run")
    assert not (tmp_path / "run").exists()


def test_progress_covers_the_stored_games_too(tmp_path):
    start = stopped(tmp_path, GAMES, near=2500).count
    reports = []
    run_experiment(Toy(), GAMES, out=tmp_path, progress=reports.append)
    scores = expected("games", GAMES).score
    assert (reports[0].done, reports[0].seconds_left) == (start, None)
    assert (reports[-1].done, reports[-1].total, reports[-1].seconds_left) == (GAMES, GAMES, 0)
    assert all(report.estimate.estimate == scores[: report.done].mean() for report in reports)


@pytest.mark.parametrize(("free", "warned"), [(10**6, True), (10**9, False)])
def test_a_small_disk_is_warned_of(tmp_path, monkeypatch, notes, free, warned):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free))
    assert run_experiment(Toy(), 100, out=tmp_path).complete
    assert ("needs about 13.1 MB, and its disk has 1.0 MB free" in notes.text) == warned


@pytest.mark.parametrize(("unit", "bytes_per_game"), [(1, 330), (2, 400)])
def test_the_longest_run_has_a_few_thousand_parts(unit, bytes_per_game):
    manifest = Manifest("toy", {}, MAX_COUNT, {}, unit, largest_part(unit, bytes_per_game))
    spans = list(manifest.spans(0, MAX_COUNT))
    assert len(spans) < 5000
    assert [span.start for span in spans] == [0, *(span.stop for span in spans[:-1])]
    assert all(manifest.bounds(span.stop - 1)[0] == span.start for span in spans)
    assert all(len(span) % unit == 0 and len(span) * bytes_per_game <= 2**30 for span in spans)


def flip_a_byte(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    path.write_bytes(data)


@pytest.mark.parametrize("part", ["games/part-00000000000.parquet", "moves/part-00000004096.parquet"])
@pytest.mark.parametrize(
    ("harm", "state"),
    [(os.unlink, "missing"), (lambda p: os.truncate(p, 99), "truncated"), (flip_a_byte, "altered")],
)
def test_a_damaged_part_is_named_and_made_again(clean, copy, notes, part, harm, state):
    harm(copy / part)
    for read in (open_run(copy).verify, lambda: open_run(copy)[part[:5]]):
        with pytest.raises(RunError, match=f"{part} is {state}"):
            read()
    run_experiment(Toy(), GAMES, out=copy)
    assert f"{part} is {state}" in notes.text
    assert contents(copy) == contents(clean)


def test_a_lost_table_is_made_again_while_the_run_grows(copy):
    shutil.rmtree(copy / "games")
    reports = []
    run_experiment(Toy(), 5000, out=copy, progress=reports.append)
    assert_holds(copy, 5000)
    assert reports[-1].estimate.estimate == expected("games", 5000).score.mean()


def test_a_stopped_repair_keeps_its_work(clean, copy):
    (copy / "games/part-00000002048.parquet").unlink()
    run = stopped(copy, GAMES, near=3000)
    assert (run.count, len(run["games"]), run.complete) == (2048, 2048, False)
    starts = []
    run_experiment(Watched(Toy(), lambda first, _: starts.append(first)), GAMES, out=copy)
    assert min(first for first in starts if first >= 128) > 2900
    assert contents(copy) == contents(clean)


@pytest.mark.parametrize("later", [Toy(play_version=2), Toy(bonus=1)], ids=["declared", "undeclared"])
def test_play_that_has_changed_reads_a_run_but_does_not_extend_it(clean, copy, later):
    assert run_experiment(later, GAMES, out=copy).complete
    with pytest.raises(RunError, match="would now be played differently"):
        run_experiment(later, GAMES + 2, out=copy)
    assert contents(copy) == contents(clean)


def test_a_replay_passes_over_a_damaged_part_and_checks_the_others(clean, copy):
    (copy / "games/part-00000000000.parquet").unlink()
    with pytest.raises(RunError, match="does not play game 2,048 as"):
        run_experiment(Toy(bonus=1), GAMES, out=copy, replay=True)
    assert run_experiment(Toy(), GAMES, out=copy, replay=True).complete
    assert contents(copy) == contents(clean)


def test_a_stopped_replay_shows_only_the_games_that_it_checked(copy):
    stop = threading.Event()
    experiment = Watched(Toy(), lambda first, _: first >= 500 and stop.set())
    run = run_experiment(experiment, GAMES, out=copy, workers=1, stop=stop, replay=True)
    assert 400 < run.count < 600 and not run.complete


@pytest.mark.parametrize("later", [Toy(play_version=2), Toy(bonus=1), Toy(rules={"sides": 6})])
def test_a_default_folder_that_cannot_be_extended_is_left_for_a_new_one(later, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    old = run_experiment(Toy(), 10).path
    before = contents(old)
    with collected() as notes:
        assert [run_experiment(later, games).path.name for games in (20, 30)] == ["toy-run-2"] * 2
    assert len(notes) == 1 and "cannot extend" in notes[0]
    assert contents(old) == before
    shutil.rmtree(old)
    assert run_experiment(later, 40).path.name == "toy-run-2"
