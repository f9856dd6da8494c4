import shlex
import subprocess
import sys

import pandas as pd
import pytest
from matplotlib.colors import to_rgb
from matplotlib.text import Text

from analytics.boards import CuttingCorners, HoldThatLine, Springerle, solve, store_solution
from analytics.boards.findings import document
from analytics.boards.storage import stored_solution
from analytics.report.document import Notice
from analytics.sim.store.run import open_run
from tests.boards.examples import Kayles


@pytest.mark.parametrize(
    ("words", "game", "after"),
    [
        (
            "hold-that-line --size 3x3 --any-slope --normal",
            HoldThatLine(size="3x3", any_slope=True, normal=True),
            "",
        ),
        (
            "cutting-corners --moves 3 --either-end --after SE1,1",
            CuttingCorners(moves=3, either_end=True),
            "SE1,1",
        ),
        (
            "springerle --board bb/fx --vertex-touch --after a1ne --after b2n",
            Springerle(board="bb/fx", vertex_touch=True),
            "a1NE b2N",
        ),
    ],
)
def test_the_command_gives_what_python_does(cli, words, game, after):
    solution, printed = solve(game, after=after), cli("solve", *words.split())
    assert cli("solve", *words.split(), "--json").json == solution.to_json()
    assert (printed.code, printed.out) == (0, f"{solution}\n")
    assert all(move in printed.out for move in solution.position.moves)
    assert f"A best line: {' '.join(solution.line)}" in printed.out


def test_unsolved_is_null_and_exits_3(cli, tmp_path):
    done = cli(
        "solve", "hold-that-line", "--size", "6x6", "--budget", "1e2", "--strategy", "s.json", "--json"
    )
    assert (done.code, done.json["winner"], done.json["value"], done.json["line"]) == (
        3,
        "unsolved",
        None,
        [],
    )
    assert "Raise --budget" in done.err and "No strategy" in done.err
    assert not (tmp_path / "s.json").exists()


def test_a_long_search_shows_progress_on_standard_error(cli, monkeypatch):
    monkeypatch.setattr("analytics.cli.console._QUIET_SECONDS", 0)
    done = cli("solve", "hold-that-line", "--json")
    assert done.json["winner"] == "first"
    assert done.err == "Searched 1,024 of at most 5,000,000 positions\n"


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("hold-that-line --size 500x500", "too big to try"),
        ("hold-that-line --after a1-b3", "Move 1, 'a1-b3', is illegal"),
        ("hold-that-line --budget 0", "budget must be at least 1"),
        ("hold-that-line --depth -1", "depth must be at least 0"),
        ("hold-that-line --size 8x8 --plot moves.jpg", "end its name in .png"),
        ("hold-that-line --size 8x8 --strategy .", "it is a folder"),
        ("hold-that-line --size 8x8 --out mine.txt", "is a file"),
        ("hold-that-line --size 8x8 --out .", "is not a run"),
        ("check mine.txt", "must be JSON"),
        ("check absent.json", "No such file"),
        ("article --format doc", "Unknown format"),
    ],
)
def test_bad_input_is_refused_before_any_search(cli, tmp_path, words, reason):
    (tmp_path / "mine.txt").write_text("mine")
    done = cli("solve", *words.split())
    assert (done.code, done.out) == (2, "")
    assert reason in done.err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_census_and_an_example(cli):
    words = ["solve", "cutting-corners", "--moves", "4", "--census", "--example"]
    answer = cli(*words, "0", "--json").json
    assert [answer["census"][key] for key in ("first", "draw", "second")] == [36, 48, 500]
    assert CuttingCorners(moves=4).after(answer["example"]).outcome == 0
    printed = cli(*words, "-20").out
    assert "Of 584 finished games" in printed and "No game ends with the value -20" in printed


def test_a_census_past_the_budget_costs_nothing_else(cli):
    done = cli("solve", "cutting-corners", "--moves", "5", "--census", "--budget", "1000", "--json")
    assert (done.code, done.json["value"], "census" in done.json) == (3, 3, False)
    assert "No census" in done.err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_strategy_is_written_and_checked(cli, tmp_path, encoding):
    assert (
        "checked against every reply"
        in cli("solve", "cutting-corners", "--moves", 4, "--strategy", "s.json").err
    )
    file = tmp_path / "s.json"
    file.write_text(file.read_text(), encoding=encoding)
    assert cli("solve", "check", "s.json", "--json").json["worst"] == -3
    file.write_text(file.read_text(encoding).replace('"value":-3', '"value":-4'))
    refused = cli("solve", "check", "s.json")
    assert refused.code == 2 and "The strategy fails after SE1,1" in refused.err


def test_a_strategy_to_read(cli, tmp_path):
    cli("solve", "hold-that-line", "--after", "a1-d4", "--strategy", "win.txt")
    assert "\na1-d1: d4-d2\n" in (tmp_path / "win.txt").read_text(encoding="utf-8")


def test_the_plot_shows_the_verdict_the_line_and_each_kind_of_move(cli, tmp_path):
    assert cli("solve", "hold-that-line", "--size", "3x2", "--plot", "plots/moves.svg").code == 0
    picture = (tmp_path / "plots/moves.svg").read_text(encoding="utf-8")
    assert all(
        words in picture
        for words in ("A best line", "first player wins (4 of 13 moves)", "a1-c1", "and 1 alike")
    )


def test_a_game_with_no_picture_is_plotted_in_words():
    solution = solve(Kayles(pins=3))
    assert "2" in [text.get_text() for text in solution.plot().findobj(Text)]
    assert solution.position._repr_svg_() is None


def test_the_players_differ_in_grey():
    (axes,) = CuttingCorners().after("SE1,1 SW2,1").plot().axes
    styles = {(line.is_dashed(), round(sum(to_rgb(line.get_color())) / 3, 1)) for line in axes.lines}
    fills = {(bool(area.get_hatch()), area.get_facecolor()) for area in axes.patches if area.get_fill()}
    assert len({dashed for dashed, _ in styles}) == len({grey for _, grey in styles}) == len(styles) == 2
    assert len({hatched for hatched, _ in fills}) == len(fills) == 2


def test_runs_are_read_by_pandas_and_reported(cli, tmp_path):
    answer = cli("solve", "springerle", "--board", "bb/bb", "--out", "a", "--json").json
    cli("solve", "hold-that-line", "--size", "2x1", "--after", "a1-b1", "--out", "b")
    moves = pd.read_parquet(tmp_path / "a" / "moves")
    assert (moves[["move", "value"]].to_dict("records"), moves["best"].sum()) == (answer["moves"], 6)
    assert stored_solution(open_run("a")).to_json() == answer
    assert cli("report", "a", "b", "--format", "html").code == 0
    page = (tmp_path / "reports/a-and-b.html").read_text(encoding="utf-8")
    assert all(
        words in page for words in ("it is a draw", "77 of the 84", "Game over: the second player wins")
    )


def test_a_run_gains_from_a_larger_budget_and_never_loses_to_a_smaller(tmp_path):
    def notices(budget):
        run = store_solution(solve(HoldThatLine(size="3x2"), budget=budget), tmp_path / "run")
        return [block.text for block in document([run]).blocks if isinstance(block, Notice)]

    assert "13 moves unsolved" in notices(1)[0]
    assert notices(1000) == notices(1) == []


@pytest.mark.parametrize("budget", [20, 100_000])
def test_a_report_gives_the_command_that_solves_it_again(cli, budget):
    solution = solve(HoldThatLine(size="4x3", normal=True), after="a1-b2 b2-c2", budget=budget)
    command = document([store_solution(solution, "run")]).blocks[-1].text
    assert cli(*shlex.split(command)[1:], "--json").json == solution.to_json()


def test_a_run_of_another_position_is_kept(cli):
    cli("solve", "hold-that-line", "--size", "2x2", "--out", "run")
    refused = cli("solve", "hold-that-line", "--size", "8x8", "--out", "run")
    assert refused.code == 2 and "other settings" in refused.err
    assert open_run("run").settings["options"]["size"] == "2x2"


def test_solving_imports_no_heavy_library():
    script = (
        "import sys; from analytics.cli.app import app;"
        "app(['solve', 'hold-that-line', '--size', '2x2'], standalone_mode=False);"
        "print({'numpy', 'numba', 'pyarrow', 'matplotlib'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8", check=True)
    assert done.stdout.endswith("set()\n")
