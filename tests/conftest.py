import gc
import json
import os
import sys
from dataclasses import dataclass

import pytest
from hypothesis import settings

from analytics import bowling
from analytics.cli.app import main
from analytics.support.context import LOGGER
from tests.service.support import serving

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_configure():
    """Spare the tests the work that the command spares itself, and their many processes some more."""
    gc.set_threshold(100_000)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each new process compiles the package again


def pytest_collection_finish():
    gc.freeze()  # what has been imported lasts, so it need not be searched for garbage


@pytest.fixture(scope="session", autouse=True)
def no_wait_for_the_disk():
    """Only a power cut could tell. The processes that tests start, and kill, still wait."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", os.fstat)  # which also refuses a closed file
        yield


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """Run the `analytics` command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    for setting in ("handlers", "propagate"):  # main() changes them
        monkeypatch.setattr(LOGGER, setting, getattr(LOGGER, setting))

    def run(*args):
        capsys.readouterr()
        monkeypatch.setattr(sys, "argv", ["analytics", *map(str, args)])
        with pytest.raises(SystemExit) as stop:
            main()
        return Outcome(stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def played(tmp_path_factory):
    """Bowling runs that the tests share, and must not change."""
    folder = tmp_path_factory.mktemp("runs")

    def play(deals, policy="greedy", **options):
        name = "-".join(map(str, [policy, deals, *options.values()]))
        return bowling.simulate(deals, policy=policy, out=folder / name, workers=1, **options)

    return play


@pytest.fixture
def no_drawing(monkeypatch):
    """Figures are made but not drawn, which is most of a report's time."""
    monkeypatch.setattr("analytics.report.plots._render", lambda *_, **__: b"<svg/>")


def _shared_service(folder, *flags, **options):
    with serving(folder / "runs", *flags, **options) as service:
        yield service
        assert "Traceback" not in service.log


@pytest.fixture(scope="session")
def service(tmp_path_factory):
    yield from _shared_service(tmp_path_factory.mktemp("service"))


@pytest.fixture(scope="session")
def kayles_service(tmp_path_factory):
    """One that also has a game of a user's own."""
    yield from _shared_service(tmp_path_factory.mktemp("kayles"), module="tests.boards.with_kayles")


@pytest.fixture(scope="session")
def spanish_list(tmp_path_factory):
    path = tmp_path_factory.mktemp("words") / "mío.txt"
    path.write_text("año\nniño\nseñor\nestá\nuna\nsol\nmar\nla\n", encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def spanish_service(spanish_list):
    """One whose default dictionary is a user's own."""
    yield from _shared_service(spanish_list.parent, "--dictionary", str(spanish_list), "--language", "es")
