import json
import shutil
import threading
from pathlib import Path

import pytest

from analytics import __version__, api, bowling, lastword
from analytics.errors import InputError
from analytics.report.document import Document, Heading, Notice, Paragraph
from analytics.sim.store.run import open_run
from tests.report.reading import Page, pdf_pages, pdf_text


@pytest.fixture
def copied(played, tmp_path):
    return lambda name="run": shutil.copytree(played(300, seed=5).path, tmp_path / name)


@pytest.fixture
def outline(monkeypatch):
    """Put a line for each run in the place of the findings, which take a second to draw."""

    def document(runs, review=False):
        return Document("Bowling", [Heading("Runs"), *(Paragraph(f"{run.count} games") for run in runs)])

    monkeypatch.setattr("analytics.bowling.findings.report.document", document)
    monkeypatch.setattr("analytics.lastword.findings.report.document", lambda runs: Document("Words", []))


def test_a_report_is_one_page_and_one_pdf_with_the_same_findings(cli, copied):
    folder = copied()
    mean = bowling.summarize(open_run(folder)).mean_score
    outcome = cli("report", folder)
    assert (outcome.code, outcome.out) == (0, "Wrote reports/run.html\nWrote reports/run.pdf\n")
    page, pdf = Page(Path("reports/run.html").read_text("utf-8")), Path("reports/run.pdf").read_bytes()
    for text in (page.text, pdf_text(pdf)):
        assert f"greedy play averages {mean:.1f} points" in text
        assert "Mean score so far" in text  # a label within a figure
    assert not {"img", "image", "script"} & set(page.tags)
    assert not any(each.images for each in pdf_pages(pdf))


def test_first_games_in_one_format(cli, copied, outline):
    answer = cli("report", copied(), "--games", "1e1", "--format", "HTML", "--out", "a/b", "--json").json
    assert answer == {"files": ["a/b/run-first10.html"]}
    assert "10 games" in Page(Path(*answer["files"]).read_text("utf-8")).text


@pytest.mark.parametrize(
    ("folders", "name"),
    [
        (["b-optimal-seed1", "b-fast-seed1"], "b-optimal-seed1-vs-fast"),
        (["a/run", "b/run"], "run-vs-run"),
        (["v1.2"], "v1.2"),
        (["study"], "study-run"),
    ],
)
def test_files_are_named_after_the_runs(copied, outline, tmp_path, folders, name):
    files = api.write_report(map(copied, folders), formats="html", out=tmp_path / "out")
    assert files == [tmp_path / "out" / f"{name}.html"]


def test_long_names_are_cut_and_stay_apart(copied, outline, tmp_path):
    long, *others = map(copied, ["é" * 120, "a", "b"])
    files = {api.write_report([long, other], formats="html", out=tmp_path)[0] for other in others}
    assert len(files) == 2


def test_a_run_named_twice_counts_once(copied, outline):
    folder = copied()
    assert api.document([folder, f"{folder}/../run/"]) == api.document(folder)


def test_each_game_has_its_own_part(copied, outline, tmp_path):
    words = lastword.simulate(2, out=tmp_path / "words")
    report = api.document([copied("a"), words, copied("b")])
    games = Paragraph("30 games")
    *parts, versions = report.blocks
    assert parts == [Heading("Bowling"), Heading("Runs", 2), games, games, Heading("Words")]
    assert f"made by sackson-analytics {__version__}, from games played by version" in versions.text
    assert api.write_report([tmp_path / "a", words], formats="html", out=tmp_path)[0].stem == "a-and-words"


def test_an_unfinished_run_is_said_to_be_so(cli, outline):
    stop = threading.Event()

    def stop_soon(progress):
        if progress.done:
            stop.set()

    run = bowling.simulate(1e8, policy="greedy", out="run", workers=1, progress=stop_soon, stop=stop)
    warning = f"is unfinished: this report covers {run.count:,} of its 10,000,000 games"
    outcome = cli("report", "run", "--format", "html")
    assert outcome.code == 0
    assert warning in outcome.err
    assert warning in Page(Path("reports/run.html").read_text("utf-8")).text
    assert not any(isinstance(block, Notice) for block in api.document(run.first(1)).blocks)


def flip_a_bit(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    path.write_bytes(data)


@pytest.mark.parametrize("table", ["games", "frames"])
@pytest.mark.parametrize(
    "damage", [Path.unlink, flip_a_bit, lambda path: path.write_bytes(path.read_bytes()[:100])]
)
def test_a_damaged_part_is_named(cli, copied, table, damage):
    (part,) = (copied() / table).iterdir()
    damage(part)
    outcome = cli("report", "run")
    assert outcome.code == 2
    assert f"{table}/{part.name}" in outcome.err
    assert not list(Path().glob("reports/*"))


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["absent"], "absent"),
        (["."], "not a run"),
        (["run", "--format", "docx"], "Unknown format 'docx'"),
        (["run", "--games", "0"], "number of games"),
        (["run", "--out", "run/run.json/x"], "holds only the run"),
        (["run", "--out", "file"], "a file, not a folder"),
    ],
)
def test_bad_input_gets_one_message(cli, copied, args, cause):
    copied()
    Path("file").touch()
    outcome = cli("report", *args)
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert cause in outcome.err


def test_a_run_of_an_unknown_game_is_refused(cli, copied):
    manifest = copied() / "run.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"game": "focus"}))
    assert "'focus', a game that this version does not know" in cli("report", "run").err


def test_no_run_is_refused():
    with pytest.raises(InputError, match="at least one run"):
        api.document([])
