import pytest

from analytics import AnalyticsError, bowling
from analytics.bowling import END, Play, Position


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
    with pytest.raises(AnalyticsError, match="another version"):
        bowling.simulate(20, policy=lambda _: END, out=first.path)
    assert bowling.simulate(40, policy=lambda position: position.plays()[0], out=first.path).count == 4


@pytest.mark.parametrize(
    ("answer", "message"), [(None, "returned None"), ("end", "returned 'end'"), (Play(1, (7,)), "back row")]
)
def test_a_wrong_answer_is_refused_with_its_position(answer, message):
    with pytest.raises(AnalyticsError, match=message):
        bowling.simulate(10, policy=lambda _: answer)


def test_the_functions_own_error_reaches_its_author():
    with pytest.raises(ZeroDivisionError):
        bowling.simulate(10, policy=lambda _: 1 / 0)


def test_a_function_has_no_objective():
    with pytest.raises(AnalyticsError, match="no objective"):
        bowling.simulate(10, policy=most_pins, objective="pins")
