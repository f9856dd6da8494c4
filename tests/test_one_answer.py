"""A question has one answer, in the terminal, in Python and over HTTP, with each door's own defaults."""

import json
from pathlib import Path

import pytest

from analytics import boards, bowling, lastword, new_match, open_match, review
from analytics.errors import InputError
from tests.service.support import PINS, TOPS


def first_plays(match):
    for _ in range(3):
        match = match.play(str(match.position.plays()[0]))
    return match.record()


RECORDS = {
    "bowling": first_plays(new_match("bowling", seed=1)),
    "lastword": "start: FASTENSEA\nengine: none\n1. T@g4 F@c6\n2. Q@c3",
    "hold-that-line": "size: 3x3\n1. a1-b1",
}


def as_json(answer):
    return json.loads(json.dumps(answer.to_json()))


def flags(options):
    for name, value in options.items():
        yield f"--{name.replace('_', '-')}={','.join(map(str, value)) if isinstance(value, list) else value}"


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"after": "I@c5", "move": "F@c6", "rank": "points", "top": 0},
        {"scores": [10, 30], "move": "T@g4", "rules": "sackson", "top": 3, "budget": 5000},
        {"dictionary": "common", "min_zipf": 4, "move": "I@c5", "budget": 5000},
    ],
)
def test_last_word_advice(service, cli, options):
    answer = as_json(lastword.advise("FASTENSEA", **options))
    assert answer["moves"]
    assert cli("advise", "lastword", "FASTENSEA", *flags(options), "--json").json == answer
    assert service.post("advise/lastword", grid="FASTENSEA", **options) == answer


@pytest.mark.parametrize(
    ("played", "asked", "message"),
    [
        ({"rules": "sackson"}, {"rules": "henle"}, "has the sackson rules"),
        ({"rules": "henle"}, {"rules": "sackson"}, "has the henle rules"),
        ({"dictionary": "common"}, {"dictionary": "standard"}, "other words"),
    ],
)
def test_a_record_gives_its_rules_and_words_and_others_are_refused(service, cli, played, asked, message):
    record = new_match("lastword", seed=1, **played).record()
    Path("game.txt").write_text(record)
    answer = as_json(lastword.advise(record, rank="points", **played))
    assert cli("advise", "lastword", "game.txt", "--rank=points", "--json").json == answer
    assert service.post("advise/lastword", grid=record, rank="points") == answer
    with pytest.raises(InputError, match=message):
        lastword.advise(record, **asked)
    assert message in cli("advise", "lastword", "game.txt", *flags(asked)).err
    assert message in service.refusal("advise/lastword", grid=record, **asked)


def test_the_service_refuses_a_long_search_of_a_long_list(service):
    assert "from 1 to 10" in service.refusal("advise/lastword", grid="FASTENSEA", top=0, budget=2_000_000)


def test_a_hint_is_the_advice_and_a_review_agrees_with_it(service):
    record = RECORDS["lastword"]
    advice = as_json(lastword.advise(record, top=5))
    assert as_json(open_match(record, "lastword").hint()) == advice
    assert service.post("play/lastword", record=record, hint=True)["hint"] == advice
    last = advice["moves"][-1]
    decisions = service.post("review/lastword", record=f"{record} {last['move']}")["decisions"]
    [decision] = [decision for decision in decisions if decision["number"] == 4]
    assert (decision["cost"], decision["best"]["move"]) == (last["cost"], advice["strongest"]["move"])


def test_bowling_advice(service, cli):
    answer = as_json(bowling.advise(PINS, TOPS))
    assert cli("advise", "bowling", "--pins", PINS, "--tops", TOPS, "--json").json == answer
    assert service.post("advise/bowling", pins=PINS, tops=TOPS) == answer


def test_a_solve(service, cli):
    answer = as_json(boards.solve(boards.HoldThatLine(size="3x3")))
    assert cli("solve", "hold-that-line", "--size", "3x3", "--json").json == answer
    assert service.post("solve/hold-that-line", size="3x3") == answer


@pytest.mark.parametrize("game", RECORDS)
def test_a_review(service, cli, game):
    Path("game.txt").write_text(RECORDS[game])
    answer = as_json(review(RECORDS[game], game))
    assert cli("review", game, "game.txt", "--json").json == answer
    assert service.post(f"review/{game}", record=RECORDS[game]) == answer
    assert answer["decisions"]
    for decision in answer["decisions"]:
        assert {"at", "played", "best", "cost"} <= decision.keys()
        assert not {"loss", "strongest"} & decision.keys()
