import time
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from analytics.cli.running import Display, duration, watched
from analytics.sim.progress import Progress
from analytics.sim.runner import run_experiment
from analytics.sim.statistics import Estimate
from tests.sim.toy import Summary, Toy


def log_of(monkeypatch, capsys, games, seconds):
    """What a log gets from a run of 100 games a second."""
    display = Display("deals", 10, "Go faster.")
    for now in range(seconds):
        monkeypatch.setattr(time, "monotonic", lambda now=now: now)
        display.show(Progress(100 * now, games, 100.0, "mean score", Estimate(150, 149, 151)))
    return capsys.readouterr().err.splitlines()


def test_a_long_run_gets_the_hint_once_and_lines_ever_more_rarely(monkeypatch, capsys):
    hint, *lines = log_of(monkeypatch, capsys, games=60_000, seconds=600)
    assert hint == "This will take about 10 min. Go faster."
    assert (
        lines[0] == "5,000 of 600,000 deals; 1,000 deals/s, 10 min left; mean score 150.00 (149.00 to 151.00)"
    )
    assert len(lines) == 7


def test_a_terminal_gets_a_live_bar_and_its_cursor_back(monkeypatch, capfd):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    with closing(Display("[b]deals", 10)) as display:
        display.show(Progress(0, 400, None, "", None))
        display.show(Progress(100, 400, None, "", None))
        display.abandon("Stopped.")
    shown = capfd.readouterr().err
    assert "25%" in shown and "1,000 of 4,000 [b]deals" in shown and "\x1b[?25h\nStopped.\n" in shown


def test_a_short_run_logs_nothing(monkeypatch, capsys):
    assert log_of(monkeypatch, capsys, games=400, seconds=4) == []


@pytest.mark.parametrize(
    ("seconds", "text"), [(0.2, "0 s"), (89, "89 s"), (170, "3 min"), (9000, "2.5 h"), (1e7, "116 days")]
)
def test_durations(seconds, text):
    assert duration(seconds) == text


def test_the_closing_lines_give_a_command_that_reports_the_same_games(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for games in (20, 10):
        watched(
            lambda n=games, **hooks: run_experiment(Toy(), n, out="-my run", **hooks), Summary, as_json=False
        )
    assert capsys.readouterr().out.splitlines()[-2:] == [
        "Run:     -my run (the first 10 of its 20 games)",
        "Report:  analytics report './-my run' --games 10",
    ]


@pytest.mark.parametrize("out", [None, "run"])
def test_a_simulation_reads_its_manifest_once_and_again_only_under_the_lock(tmp_path, monkeypatch, out):
    monkeypatch.chdir(tmp_path)
    read_bytes, names = Path.read_bytes, []
    monkeypatch.setattr(Path, "read_bytes", lambda path: names.append(path.name) or read_bytes(path))

    def reads(games):
        names.clear()
        watched(partial(run_experiment, Toy(), games, out=out), Summary, as_json=False)
        return names.count("run.json")

    assert {"new": reads(20), "stored": reads(10), "extended": reads(30)} == {
        "new": 0,
        "stored": 1,
        "extended": 2,
    }
