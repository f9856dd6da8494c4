import io
import subprocess
import sys
from pathlib import Path

import pytest

from analytics.lastword import advise, parse_grid, simulate
from analytics.sim.store.run import open_run

ADVISE, SIMULATE = ("advise", "lastword"), ("simulate", "lastword")
START = parse_grid("FASTENSEA")


def test_the_command_prints_what_the_api_does(cli):
    flags = ["--after", "I@c5", "--after", "F@c6", "--move", "S@g5", "--scores", "16,24", "--budget", 5000]
    advice = advise(START, after="I@c5 F@c6", move="S@g5", scores=(16, 24), budget=5000)
    assert cli(*ADVISE, "Fasten seat belts", *flags).out == f"{advice}\n"


def test_a_grid_comes_from_an_argument_a_file_or_standard_input(cli, monkeypatch):
    Path("my grid").write_bytes(str(START).replace("\n", "\r\n").encode("utf-16"))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(str(START).encode())))
    for argument in (START.notation, START.notation.replace(".", "-"), "my grid", "-"):
        assert cli(*ADVISE, argument, "--budget", 1, "--json").json["grid"] == START.notation


def test_help_is_not_taken_for_a_grid(cli):
    assert cli(*ADVISE, "-h") == cli(*ADVISE, "--help")


def test_a_users_dictionary_is_narrowed_and_tallied(cli):
    Path("words.txt").write_text("fast\nten\npen\nsap\netni\nParis\n")
    Path("bans.txt").write_text("PEN\n")
    flags = ["--dictionary", "words.txt", "--exclude", "bans.txt", "--min-zipf", 3]
    outcome = cli(*ADVISE, "FASTENSEA", *flags, "--move", "P@g4", "--budget", 500, "--json")
    assert outcome.json["dictionary"]["words"] == 3 and outcome.json["your_move"]["words"] == ["SAP"]
    assert "kept 5 words, skipped 1 (names or abbreviations: 1, such as 'Paris')" in outcome.err


def test_the_heat_map_is_written(cli):
    assert cli(*ADVISE, "FASTENSEA", "--rank", "points", "--plot", "heat.svg").code == 0
    assert "top score A@c5 for 16" in Path("heat.svg").read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([*ADVISE, "my grid file.csv"], "Cannot read the grid file my grid file.csv"),
        ([*ADVISE, "saved games/last sunday"], "Cannot read the grid file"),
        ([*ADVISE, "grid"], "There is no file grid either"),
        ([*ADVISE, "FASTENSEA", "--move", "P@a1"], "touches no letter"),
        ([*ADVISE, "FASTENSEA", "--scores", "12"], "Cannot read the scores"),
        ([*ADVISE, "FASTENSEA", "--dictionary", "huge"], "common, standard and large"),
        ([*ADVISE, "FASTENSEA", "--exclude", "."], "Cannot read the word list"),
        ([*ADVISE, "FASTENSEA", "--budget", "1", "--plot", "heat.doc"], ".png, .svg or .pdf"),
        ([*ADVISE, "FASTENSEA", "--dept", "3"], "--dept"),
        ([*ADVISE, "--dept", "3", "FASTENSEA"], "--dept"),
        ([*SIMULATE, "--players", "greedy,clever"], "Unknown player 'clever'"),
        ([*SIMULATE, "--games", "0"], "number of games"),
        ([*SIMULATE, "--start", "FASTEN"], "6 letters"),
    ],
)
def test_bad_input_exits_2_with_the_cause(cli, arguments, message):
    Path("saved games").mkdir()
    outcome = cli(*arguments)
    assert (outcome.code, outcome.out) == (2, "") and message in outcome.err
    assert not Path("runs").exists()


def test_a_run_is_the_same_on_any_workers_and_when_extended(cli):
    once = cli(*SIMULATE, "--games", 39, "--workers", 1, "--json")
    assert "rounded up to 40" in once.err and once.json["games"] == 40
    assert "Win rate of the first mover" in cli(*SIMULATE, "--games", 10, "--out", "twice").out
    twice = cli(*SIMULATE, "--games", 40, "--workers", 3, "--out", "twice", "--json")
    assert twice.json == once.json | {"run": "twice"}
    assert open_run("twice")["moves"].equals(open_run(once.json["run"])["moves"])


def test_a_run_is_not_extended_with_other_words(cli):
    arguments = [*SIMULATE, "--dictionary", "words.txt", "--out", "run", "--games"]
    Path("words.txt").write_text("tea\n")
    assert cli(*arguments, 2).code == 0
    Path("words.txt").write_text("sea\n")
    assert cli(*arguments, 4).code == 2


def test_a_second_process_compiles_nothing_and_loads_no_heavy_library(tmp_path):
    duel = simulate(2, players="lookahead,greedy", out=tmp_path / "duel")
    expected = advise(START, rank="points").moves[0].net
    strongest = advise(START, budget=5000).strongest.value
    script = """
import logging, sys
from analytics.lastword import advise
from analytics.lastword.simulation import running as simulation
logging.basicConfig(level="INFO")
print(advise("FASTENSEA", budget=5000).moves[0].value)
net = advise("FASTENSEA", rank="points").moves[0].net
print(net, {"pyarrow", "wordfreq", "matplotlib"} & set(sys.modules))
print(simulation.plan(players="lookahead,greedy").play(0, 2)["games"]["score1"][1], "pandas" in sys.modules)
"""
    second = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert second.stdout == f"{strongest}\n{expected} set()\n{duel['games']['score1'][1]} False\n"
    assert not second.stderr
