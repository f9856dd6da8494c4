import random
from pathlib import Path

import numpy as np
import pytest

from analytics import AnalyticsError, bowling
from analytics.bowling import END, Play, Position
from analytics.bowling.simulation.custom import CustomBowling


@pytest.fixture(autouse=True)
def elsewhere(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


def most_pins(position):
    assert type(position) is Position and list(position.unseen) == sorted(position.unseen)
    return position.plays()[0]


def test_a_function_meets_the_deals_of_a_built_in_policy():
    mine, greedy = bowling.simulate(100, policy=most_pins), bowling.simulate(100, policy="greedy")
    assert mine["games"].equals(greedy["games"])
    assert (mine.settings["policy"], mine.path.name) == (
        "python:most_pins",
        "bowling-henle-python-most_pins-seed1969",
    )


def test_an_edited_function_never_gets_the_old_ones_games():
    first = bowling.simulate(20, policy=lambda position: position.plays()[0])
    second = bowling.simulate(20, policy=lambda _: END)
    assert first.path != second.path and first["games"].score.min() > 0 == second["games"].score.max()
    with pytest.raises(AnalyticsError, match="does not play game 0 as"):
        bowling.simulate(20, policy=lambda _: END, out=first.path)
    assert bowling.simulate(40, policy=lambda position: position.plays()[0], out=first.path).count == 4


@pytest.mark.parametrize(
    ("answer", "message"), [(None, "returned None"), ("end", "returned 'end'"), (Play(1, (7,)), "back row")]
)
def test_a_wrong_answer_is_refused_with_its_position(answer, message):
    with pytest.raises(AnalyticsError, match=message):
        bowling.simulate(10, policy=lambda _: answer)


def test_the_functions_own_error_reaches_its_author():
    with pytest.raises(ZeroDivisionError) as raised:
        bowling.simulate(10, policy=lambda _: 1 / 0)
    assert "game 0. Frame 1, ball 1 of 3" in raised.value.__notes__[0] and not Path("runs").exists()


def test_a_failing_policy_keeps_what_it_wrote_in_the_runs_folder():
    with pytest.raises(ZeroDivisionError):
        bowling.simulate(10, policy=lambda _: Path("run/log.txt").write_text("why") / 0, out="run")
    assert [path.name for path in Path("run").iterdir()] == ["log.txt"]


def test_a_function_has_no_objective():
    with pytest.raises(AnalyticsError, match="no objective"):
        bowling.simulate(10, policy=most_pins, objective="pins")


def test_a_position_tells_where_it_stands_in_the_game():
    optimal = bowling.simulate(40, seed=2)
    script = iter(bowling.parse_plays(" ".join(optimal["frames"].plays)))
    seen = []
    bowling.simulate(40, seed=2, policy=lambda position: seen.append(position) or next(script))
    openings = [position for position in seen if position.sizes == (5, 3, 2)]
    rolls = []
    for position, row in zip(openings, optimal["frames"].itertuples(), strict=True):
        rolls = rolls if row.frame > 1 else []
        assert (position.frame, position.pending) == (row.frame, row.pending)
        assert position.score == bowling.score(rolls).earned
        assert position.balls == (3 if not row.fill else 1 if row.pending == 1 else 2)
        rolls += (row.ball1, row.ball2, row.ball3)[: row.balls]
    assert {position.balls for position in seen} == {1, 2, 3}


def test_the_command_line_plays_a_function_from_a_file_and_resumes_until_it_is_edited(cli):
    Path("mine.py").write_text("print('hi')\ndef choose(position):\n    return position.plays()[0]\n")
    command = ["simulate", "bowling", "--policy", "mine.py:choose", "--json", "--deals"]
    first, longer = cli(*command, 10).json, cli(*command, 20).json
    assert longer["run"] == first["run"]
    assert (
        longer["mean_score"] == bowling.summarize(bowling.simulate(20, policy="greedy")).mean_score.to_json()
    )
    assert "--policy mine.py:choose" in bowling.summarize(first["run"]).setup.command(20)
    Path("mine.py").write_text("choose = lambda position: position.plays()[-1]\n")
    assert cli(*command, 10).json["mean_score"]["estimate"] == 0


@pytest.mark.parametrize(
    ("source", "policy", "causes"),
    [
        ("def f(p):\n    return {}[3]", "mine.py:f", ["KeyError: 3 (mine.py, line 2)", "Face down:"]),
        ("def f(p):\n    raise SystemExit", "mine.py:f", ["SystemExit", "Frame 1, ball 1"]),
        (
            "from analytics.bowling import Play\nf = lambda p: Play(1, (7,))",
            "mine.py:f",
            ["back row", "Piles"],
        ),
        ("def f(p:", "mine.py:f", ["SyntaxError"]),
        ("def f(p): pass", "mine.py:g", ["no function 'g'; it defines f"]),
        ("", "mine.py", ["mine.py:choose"]),
        ("", "other.py:f", ["Cannot read"]),
    ],
)
def test_a_failing_file_is_reported_and_leaves_no_run(cli, source, policy, causes):
    Path("mine.py").write_text(source)
    outcome = cli("simulate", "bowling", "--policy", policy, "--deals", 10)
    assert outcome.code == 2 and all(cause in outcome.err for cause in causes)
    assert not Path("runs").exists()


def test_only_the_command_line_runs_a_file():
    Path("mine.py").write_text("open('ran', 'w')")
    with pytest.raises(AnalyticsError, match="Only the command line"):
        bowling.simulate(10, policy="mine.py:f")
    assert not Path("ran").exists()


OWN_RANDOM, OWN_NUMPY = random.Random(), np.random.default_rng()


class Gambler:
    def __init__(self):
        self.state = np.random.RandomState()

    def __call__(self, position):
        draws = random.random(), np.random.rand(), OWN_RANDOM.random(), OWN_NUMPY.random(), self.state.rand()
        return position.plays()[int(sum(draws) * 1000) % len(position.plays())]


def test_a_random_policy_plays_the_same_rows_for_a_seed_and_leaves_the_callers_generators_alone():
    before = random.getstate(), OWN_NUMPY.bit_generator.state
    bowling.simulate(30, policy=Gambler(), workers=1, out="a")
    extended = bowling.simulate(80, policy=Gambler(), out="a")
    assert extended["frames"].equals(bowling.simulate(80, policy=Gambler(), workers=3)["frames"])
    assert (random.getstate(), OWN_NUMPY.bit_generator.state) == before


def test_on_a_cluster_a_draw_by_another_thread_changes_no_row():
    stray_draws = [random.random]

    def choose(position):
        if stray_draws:
            stray_draws.pop()()
        return random.choice(position.plays())

    experiment = CustomBowling(bowling.Rules(), "python:choose", None, 1, choose=choose, on_cluster=True)
    assert experiment.play(0, 1) == experiment.play(0, 1)


def test_a_change_to_what_a_policy_reads_is_found_in_whichever_game_it_shows(cli):
    last = bowling.simulate(700, policy="greedy")["frames"].query("game == 69").pins.iloc[0]
    Path("mine.py").write_text(
        "from pathlib import Path\nSKIP = Path('skip.txt').read_text()\n"
        "choose = lambda position: position.plays()[-(str(position.pins) == SKIP)]\n"
    )
    command = ["simulate", "bowling", "--policy", "mine.py:choose", "--json", "--deals", 700]
    Path("skip.txt").write_text("")
    old = cli(*command).json
    Path("skip.txt").write_text(str(tuple("A23456789T".index(card) + 1 for card in last)))
    new = cli(*command)
    assert "does not play game 69" in new.err and new.json["run"] == f"{old['run']}-2"
    assert new.json["mean_score"] != old["mean_score"]


def test_a_file_can_pickle_its_own_classes(cli):
    Path("pickler.py").write_text(
        "import pickle\nclass Memo: place = 0\n"
        "choose = lambda position: position.plays()[pickle.loads(pickle.dumps(Memo())).place]\n"
    )
    assert cli("simulate", "bowling", "--policy", "pickler.py:choose", "--deals", 10).code == 0
