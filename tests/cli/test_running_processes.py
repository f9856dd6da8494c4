"""Real processes, real signals and the real command."""

import json
import os
import random
import re
import signal
import time

import pandas as pd
import pytest

from analytics.errors import RunError
from analytics.sim.runner import run_experiment
from analytics.sim.store.run import open_run
from tests.sim.support import (
    ANALYTICS,
    TOY,
    assert_holds,
    assert_readable,
    contents,
    finish,
    process,
    stored,
    wait_until,
)
from tests.sim.toy import Toy

resource = pytest.importorskip("resource", reason="needs POSIX signals and limits")
SLOW = ("--seconds", 0.01)


def test_kills_and_a_resume_equal_a_clean_run(tmp_path):
    """A death at each step of storing is tried in tests/sim/store/test_parts.py."""
    folder, chance, counts = tmp_path / "killed", random.Random(6), [0]
    for _ in range(4):
        with process(*TOY, 10**6, folder, "--seconds", 0.0003) as child:
            wait_until(lambda: stored(folder) > counts[-1], child)
            time.sleep(chance.uniform(0, 0.2))
            seen = stored(folder)
        assert child.returncode == -signal.SIGKILL
        counts.append(assert_readable(folder))
        assert counts[-1] >= seen
    games = counts[-1] + 1000
    assert json.loads(finish(*TOY, games, folder, "--json").stdout)["complete"]
    assert_holds(folder, games)
    assert contents(folder) == contents(run_experiment(Toy(), games, out=tmp_path / "clean").path)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_the_run_and_prints_the_results_so_far(tmp_path, number):
    with process(*TOY, 10**6, tmp_path, *SLOW) as child:
        wait_until(lambda: stored(tmp_path) > 10, child)
        child.send_signal(number)
        out, err = child.communicate(timeout=60)
    games = stored(tmp_path)
    assert child.returncode == 128 + number
    assert f"Stopped at {games * 10:,} of 10,000,000 throws. The same command resumes" in err
    assert out.startswith(f"{games} games, mean") and out.endswith(f"analytics report {tmp_path}\n")
    assert_holds(tmp_path, games)


def test_ctrl_c_does_not_wait_for_a_game_that_takes_an_hour(tmp_path):
    with process(*TOY, 10, tmp_path, "--seconds", 3600) as child:
        wait_until(lambda: any(tmp_path.glob(".journal-*")), child)
        time.sleep(0.3)
        child.send_signal(signal.SIGINT)
        out, err = child.communicate(timeout=60)
    assert (child.returncode, out) == (130, "")
    assert "The same command resumes the run." in err


def test_a_second_process_is_refused_until_the_first_is_dead(tmp_path):
    with process(*TOY, 10**6, tmp_path, *SLOW) as child:
        wait_until(lambda: stored(tmp_path), child)
        with pytest.raises(RunError, match="in use by another simulation"):
            run_experiment(Toy(), 10**6, out=tmp_path)
        assert child.poll() is None
    assert run_experiment(Toy(), stored(tmp_path) + 2, out=tmp_path).complete


def test_a_write_past_a_quota_ends_with_one_message(tmp_path):
    failed = finish(
        *TOY, 9000, tmp_path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, [200_000] * 2)
    )
    assert (failed.returncode, failed.stdout) == (1, "")
    assert re.fullmatch(r"Error: Cannot write to .*: File too large\..*Make room.*\n", failed.stderr)
    assert assert_readable(tmp_path) > 1000
    run_experiment(Toy(), 9000, out=tmp_path)
    assert_holds(tmp_path, 9000)


def test_a_terminal_gets_a_live_bar_and_its_cursor_back(tmp_path):
    ours, theirs = os.openpty()
    with (
        process(*TOY, 10**6, tmp_path, *SLOW, stderr=theirs) as child,
        os.fdopen(ours, "rb", buffering=0) as screen,
    ):
        os.close(theirs)
        shown = b""
        while b"Try a smaller die." not in shown:
            shown += screen.read(4096)
        child.send_signal(signal.SIGINT)
        while b"Stopped" not in shown:
            shown += screen.read(4096)
    assert re.search(rb"[\d,]+ throws/s, [\d.]+ \w+ left\s+mean score [\d.]+ \([\d.]+ to [\d.]+\)", shown)
    assert shown.rindex(b"\x1b[?25h") > shown.rindex(b"\x1b[?25l")


def test_bowling_survives_a_kill_and_never_imports_pandas(tmp_path, cli):
    command, folder = ("simulate", "bowling", "--policy", "greedy", "--json"), tmp_path / "killed"
    with process(*ANALYTICS, *command, "--deals", "1e8", "--out", folder) as child:
        wait_until(lambda: stored(folder) > 5000, child)
    assert not open_run(folder).complete
    deals = stored(folder) * 10 + 5000
    resumed = finish("-X", "importtime", *ANALYTICS, *command, "--deals", deals, "--out", folder)
    assert f"Resuming at {deals - 5000:,} of {deals:,} deals" in resumed.stderr
    assert "pandas" not in [line.rpartition("|")[2].strip() for line in resumed.stderr.splitlines()]
    clean = cli(*command, "--deals", deals, "--out", "clean", "--workers", 1).json
    assert json.loads(resumed.stdout) == clean | {"run": str(folder)}
    for table in ("frames", "games"):
        assert pd.read_parquet(folder / table).equals(pd.read_parquet(tmp_path / "clean" / table))
