"""The API gives what the command line gives, and the caller keeps its games and its history."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient

from analytics import bowling, lastword, new_drill, open_match, review_games
from analytics.api import new_match
from analytics.service.replies import explain_failures
from tests.coach.games import kept
from tests.release.stored import SAMPLES, WHOLE_GAMES
from tests.service.support import PINS, TOPS

ROOT = Path(__file__).parents[2]
RECORDS = list(WHOLE_GAMES.values())
MID_RACK = {
    "pins": "- - A 4 3 7 2 10 7 5",
    "tops": "3 8 6",
    "sizes": "4 1 1",
    "gone": "6 8 4 5 9 9",
    "ball": 2,
}


def arguments(body):
    for name, value in body.items():
        flag = name.replace("_", "-")
        if name in ("grid", "rolls"):
            yield value
        elif isinstance(value, bool):
            yield f"--{flag}" if value else f"--no-{flag}"
        else:
            yield f"--{flag}={','.join(map(str, value)) if isinstance(value, list) else value}"


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("advise/bowling", {"pins": PINS, "tops": TOPS}),
        ("advise/bowling", {"pins": PINS, "tops": TOPS, "rules": "sackson", "objective": "strike"}),
        ("advise/bowling", {"pins": PINS, "tops": TOPS, "middle_pin": False, "objective": "pins"}),
        (
            "advise/bowling",
            {"pins": PINS, "tops": TOPS, "after": "2:1,2 (9)", "frame": 4, "pending": "spare"},
        ),
        ("advise/bowling", MID_RACK),
        ("advise/bowling", {"pins": PINS, "tops": TOPS, "touch_all": True, "objective": "strike"}),
        ("advise/bowling", {"pins": PINS, "tops": TOPS, "sheet": "X" * 11, "target": 298}),
        ("score/bowling", {"rolls": "X 7/ 9- X -8 8/ -6 X X X81", "rules": "sackson"}),
        ("score/bowling", {"rolls": "10 7 3 5", "balls": 2}),
        ("solve/bowling", {"within": 5.0, "rules": "sackson", "seed": 2}),
        ("solve/hold-that-line", {}),
        ("solve/hold-that-line", {"size": "3x3", "any_slope": True, "normal": True, "after": "a1-c2"}),
        ("solve/hold-that-line", {"size": "6x6", "budget": 200}),
        ("solve/cutting-corners", {"moves": 4, "either_end": True}),
        ("solve/springerle", {"board": "bf/fb", "vertex_touch": True}),
    ],
)
def test_same_answer(service, cli, route, body):
    assert service.post(route, **body) == cli(*route.split("/"), *arguments(body), "--json").json


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("advise/bowling", {"pins": "5 5 5 4 3 7 2 10 7 6", "tops": TOPS}),
        ("advise/bowling", MID_RACK | {"ball": 3}),
        ("advise/lastword", {"grid": "FASTENSEA", "after": "Q@a1"}),
        ("score/bowling", {"rolls": "7 7"}),
        ("solve/hold-that-line", {"size": "30x30"}),
        ("solve/springerle", {"after": "b1SW b1SW"}),
    ],
)
def test_same_refusal(service, cli, route, body):
    """But for an option's name, which each spells as its caller does."""
    printed = cli(*route.split("/"), *arguments(body)).err
    refusal = service.refusal(route, **body)
    assert "--" not in refusal
    assert f"Error: {refusal}\n" == re.sub(r"--([a-z]+)", r'"\1"', printed)


@pytest.mark.parametrize("record", RECORDS, ids=lambda path: path.stem)
def test_same_review(service, cli, record):
    answer = service.post(f"review/{record.stem}", record=record.read_text(), top=3)
    assert answer["decisions"]
    assert answer == cli("review", record.stem, record, "--top", 3, "--json").json


def test_a_position_in_an_answer_can_be_sent_back(service):
    answer = service.post("advise/bowling", **MID_RACK)
    position = {key: answer["position"][key] for key in MID_RACK}
    assert service.post("advise/bowling", **position) == answer


def test_notes_come_in_a_header(service):
    response = service.client.post("/api/advise/lastword", json={"grid": "Fasten seat belts"})
    assert "Starting from the first nine letters of the phrase: FASTENSEA." in json.loads(
        response.headers["Analytics-Notes"]
    )
    assert "FASTENSEA" not in service.log


@pytest.mark.parametrize("game", [path.stem for path in RECORDS])
def test_a_game_goes_as_in_python(service, game):
    match, state = new_match(game, seed=5).after_hint(), service.post(f"play/{game}", seed=5, hint=True)
    for _ in range(2):
        move, before = state["hint"]["moves"][0]["move"], state["record"]
        state = service.post(f"play/{game}", record=before, move=move, hint=True)
        match = match.play(move).reply().after_hint()
        assert match.to_json().items() <= state.items()
    undone = service.post(f"play/{game}", record=state["record"], undo=True)["record"]
    assert undone == match.undo().record() and open_match(undone).game_key == open_match(before).game_key
    assert '"seed"' in service.refusal(f"play/{game}", record=before, seed=6)


def test_a_game_is_rewound_to_any_move(service):
    game = service.post("play/springerle", board="bb/bb", seed=1, move="a1NE")
    assert service.post("play/springerle", record=game["record"], at=1)["moves"] == ["a1NE"]
    again = service.post("play/springerle", record=game["record"], at=0, move="b2SW")
    assert (again["moves"][0], len(again["moves"])) == ("b2SW", 2)


def test_the_engine_can_start(service):
    assert len(service.post("play/springerle", engine="first")["moves"]) == 1


def test_own_cards_have_no_hint_before_the_deal(service):
    state = service.post("play/bowling", own_cards=True, hint=True)
    assert state["hint"] is None
    state = service.post("play/bowling", record=state["record"], move=f"{PINS} / {TOPS}", hint=True)
    assert state["hint"] == service.post("advise/bowling", pins=PINS, tops=TOPS)


def test_clients_at_once_get_their_own_answers(service):
    def ask(seed):
        position, grid = new_match("bowling", seed=seed).position, new_match("lastword", seed=seed).grid
        with service.connect() as client:
            cards = client.post("/api/advise/bowling", json={"pins": position.pins, "tops": position.tops})
            words = client.post("/api/advise/lastword", json={"grid": grid.notation, "budget": 20_000})
        return [cards.json(), words.json()] == [
            bowling.advise(position).to_json(),
            lastword.advise(grid, budget=20_000).to_json(),
        ]

    with ThreadPoolExecutor(16) as clients:
        assert all(clients.map(ask, range(16)))


def test_openapi_and_the_manual_list_the_same_routes(service):
    described = service.client.get("/openapi.json").json()
    games = "|".join(path.stem for path in RECORDS)
    any_game = rf"(?<=solve/)(?!bowling)({games})|(?<=play/)({games})|(?<=new/)({games})"
    routes = {
        f"{method.upper()} {re.sub(any_game, '{game}', path)}"
        for path, methods in described["paths"].items()
        for method in methods
    }
    manual = (ROOT / "docs" / "service.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(GET|POST) ?([^`]*)`", manual, re.MULTILINE)
    assert routes == {
        f"{method} {'' if path.startswith('/api/') else '/api/library'}{path}" for method, path in rows
    }


def test_the_examples_in_openapi_work(service):
    described, tried = service.client.get("/openapi.json").json(), 0
    for path, methods in described["paths"].items():
        if name := re.search(r'schemas/(\w+)"', json.dumps(methods.get("post", {}).get("requestBody"))):
            for example in described["components"]["schemas"][name[1]].get("examples", ()):
                assert service.client.post(path, json=example).is_success
                tried += 1
    assert tried > 10


def test_deals_are_valued_as_on_the_command_line(service, cli, tmp_path):
    (tmp_path / "deals.csv").write_text(f"pins,tops,piles\n{PINS},{TOPS},\n{PINS},,53TA/249/896\n")
    deals = [{"pins": PINS, "tops": TOPS}, {"pins": PINS, "piles": "53TA/249/896"}]
    printed = cli("evaluate", "bowling", "deals.csv", "--objective", "pins", "--piles", "4,3,3", "--json")
    assert service.post("evaluate/bowling", deals=deals, objective="pins", piles=[4, 3, 3]) == printed.json
    assert service.refusal("evaluate/bowling", deals=deals).startswith("Row 2 of the table: ")


def test_no_request_runs_a_file_or_reads_one(service, tmp_path):
    (tmp_path / "mine.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    assert "policy" in service.refusal("runs", game="bowling", policy=f"{tmp_path / 'mine.py'}:f")
    assert "deals_from" in service.refusal("runs", game="bowling", deals_from="deals.csv")
    assert "deals" in service.refusal("evaluate/bowling", deals="deals.csv")
    assert not (tmp_path / "ran").exists()


def test_each_deal_is_valued_at_its_own_stage_through_every_door(service, cli, tmp_path):
    deals = [{"pins": PINS, "tops": TOPS, "frame": 10, "pending": 3}, {"pins": PINS, "tops": TOPS}]
    pd.DataFrame(deals).to_csv(tmp_path / "deals.csv", index=False)
    late, first = bowling.advise(PINS, TOPS, frame=10, pending=3).value, bowling.advise(PINS, TOPS).value
    assert list(bowling.evaluate(pd.DataFrame(deals)).value) == pytest.approx([late, first])
    served = service.post("evaluate/bowling", deals=deals)
    for answer in (served, cli("evaluate", "bowling", "deals.csv", "--json").json):
        assert [row["value"] for row in answer["rows"]] == pytest.approx([late, first])
        assert answer["frame"] is None
    alike = service.post("evaluate/bowling", deals=deals, frame=1)
    assert (alike["frame"], alike["means"]["value"]["estimate"]) == (1, pytest.approx(first))


def test_from_a_review_to_progress_and_a_drill(service):
    record = kept("bowling")
    review = service.post("review/bowling", record=record)
    games = [{"record": record}, {"record": "junk"}]
    assert (
        service.post("progress/bowling", games=games) == review_games("bowling", [record, "junk"]).to_json()
    )

    games = [{"record": record}]
    drill = service.post("drill/bowling", games=games, count=2)
    assert drill == json.loads(json.dumps(new_drill("bowling", record, count=2).to_json()))
    puzzle = drill["puzzles"][1]
    reply = service.post("drill/bowling/answer", record=puzzle["record"], move=puzzle["tempting"])
    assert (reply["right"], reply["why"]) == (False, review["decisions"][1]["why"])
    again = service.post("drill/bowling", count=1, history=reply["history"])
    assert again["puzzles"][0]["record"] == puzzle["record"]
    assert service.post("drill/bowling/answer", record=record, at=reply["at"], move=reply["best"])["right"]


def test_progress_and_drills_can_judge_by_familiar_words(service):
    record = "start: FASTENSEA\nengine: second\n1. A@c5 S@e7 2. Q@c3 Q@g7"
    games = [{"record": record}]
    familiar = review_games("lastword", record, min_zipf=4).to_json()
    assert service.post("progress/lastword", games=games, min_zipf=4) == familiar
    assert service.post("progress/lastword", games=games) != familiar
    [puzzle] = new_drill("lastword", record, count=1, min_zipf=4).puzzles
    [served] = service.post("drill/lastword", games=games, count=1, min_zipf=4)["puzzles"]
    reply = service.post("drill/lastword/answer", record=served["record"], move=puzzle.tempting, min_zipf=4)
    assert reply["why"] == puzzle.answer(puzzle.tempting).judgement.why
    assert 'no option "min_zipf"' in service.refusal("drill/bowling", min_zipf=4)


def test_tallies_that_a_client_stored_count_beside_its_records(service):
    tally = json.loads((SAMPLES / "7674042/tally.json").read_text())
    games = [{"tally": tally}] * 199 + [{"record": kept("bowling")}]
    assert len(service.post("progress/bowling", games=games)["games"]) == 200


def test_refusals(service):
    record = kept("hold-that-line")
    assert "at most 200" in service.refusal("progress/hold-that-line", games=[{"record": record}] * 201)
    assert "no game" in service.refusal("progress/hold-that-line", games=[])
    assert "upgrade" in service.refusal("drill/hold-that-line", history={"format": 9})
    assert "over" in service.refusal("drill/hold-that-line/answer", record=record, move="a1-a2")
    assert "illegal" in service.refusal("drill/hold-that-line/answer", record=record, at=0, move="a1-b3")


def test_a_record_keeps_the_words_that_the_players_know(service):
    game = service.post("play/lastword", start="FASTENSEA", seed=1, min_zipf=4, move="I@c5")
    later = service.post("play/lastword", record=game["record"], move="Q@c3")
    assert (game["scores"][0], later["min_zipf"]) == (16, 4)
    assert service.post("review/lastword", record=later["record"])["judged_by"]["min_zipf"] == 4


def test_an_unforeseen_failure_is_named_without_its_details():
    app = FastAPI()
    explain_failures(app)
    app.get("/")(lambda: {}["a private detail"])
    reply = TestClient(app, raise_server_exceptions=False).get("/")
    assert reply.status_code == 500 and "KeyError" in reply.json()["detail"] and "private" not in reply.text
