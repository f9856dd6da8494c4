import os
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import pandas as pd

from analytics.errors import RunError
from analytics.sim.runner import run_experiment
from analytics.sim.store.run import open_run
from tests.sim.toy import SCHEMAS, Toy

ROOT = Path(__file__).parents[2]
ENVIRONMENT = os.environ | {"PYTHONPATH": str(ROOT), "OPENBLAS_NUM_THREADS": "1"}
TOY = ("-m", "tests.sim.toy", "toy")
ANALYTICS = ("-m", "analytics")


def expected(table, games, toy=None):
    """The toy's rows, made without any run."""
    columns = (toy or Toy()).columns(0, games)[table]
    return pd.DataFrame(dict(zip(SCHEMAS[table].names, columns, strict=True)))


def assert_holds(folder, games):
    """Both pandas and `open_run` see exactly the toy's first games."""
    run = open_run(folder)
    assert run.count == games
    run.verify()
    for table in SCHEMAS:
        pd.testing.assert_frame_equal(pd.read_parquet(folder / table), expected(table, games))
        pd.testing.assert_frame_equal(run[table], expected(table, games))


def assert_readable(folder):
    """What must hold after any death: `open_run` sees the first games, and pandas a prefix of them."""
    run = open_run(folder)
    run.verify()
    for table in SCHEMAS:
        rows = expected(table, run.count).to_numpy().tolist()
        assert run[table].to_numpy().tolist() == rows
        if (folder / table).exists():
            shown = pd.read_parquet(folder / table).to_numpy().tolist()
            assert shown == rows[: len(shown)]
    return run.count


def contents(folder):
    """Every file but the lock, by name."""
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != ".lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


class Watched:
    """An experiment that calls `before(first, stop)` as each chunk begins."""

    def __init__(self, toy, before):
        self.toy, self.before = toy, before

    def __getattr__(self, name):
        return getattr(self.toy, name)

    def play(self, first, stop):
        self.before(first, stop)
        return self.toy.play(first, stop)


def stopped(folder, games, near, toy=None):
    """A run that was told to stop as play reached game `near`."""
    stop = threading.Event()
    experiment = Watched(toy or Toy(), lambda first, _: first >= near and stop.set())
    return run_experiment(experiment, games, out=folder, workers=1, stop=stop)


@contextmanager
def process(*args, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, *map(str, args)], env=ENVIRONMENT, **pipes | options) as child:
        try:
            yield child
        finally:
            child.kill()


def finish(*args, **options):
    with process(*args, **options) as child:
        out, err = child.communicate(timeout=300)
    return subprocess.CompletedProcess(args, child.returncode, out, err)


def stored(folder):
    try:
        return open_run(folder).count
    except RunError:
        return 0


def wait_until(condition, child=None):
    deadline = time.monotonic() + 300
    while not condition():
        assert child is None or child.poll() is None, child.communicate()
        assert time.monotonic() < deadline
        time.sleep(0.05)
