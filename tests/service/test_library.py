"""The library, through HTTP and the terminal. The service runs in this process, to share its clock."""

import io
import json
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from pathlib import Path
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient

from analytics import open_match, review
from analytics.service.app import create_app
from analytics.service.security import Access
from tests.coach.games import kept
from tests.release.stored import SAMPLES
from tests.service.support import Service

DAY = 24 * 60 * 60
RELEASE = SAMPLES / "7674042"
TWO_PEOPLE = {"engine": "none", "seed": 1}


@pytest.fixture(scope="module")
def application(tmp_path_factory):
    home = tmp_path_factory.mktemp("library")
    return home, create_app(home / "runs", home / "records", Access.of("127.0.0.1", None, ()))


@pytest.fixture
def web(application, cli, monkeypatch, tmp_path):
    home, app = application
    monkeypatch.chdir(home)
    web = Service.__new__(Service)
    web.client = TestClient(app, "http://127.0.0.1")
    yield web
    if Path("records").exists():
        Path("records").rename(tmp_path / "records")


@pytest.fixture
def terminal(cli, monkeypatch):
    def run(command, *lines):
        """A function among the lines is called when its turn comes."""
        waiting = list(lines)

        def typed(prompt):
            while waiting and callable(waiting[0]):
                waiting.pop(0)()
            if not waiting:
                raise EOFError
            return waiting.pop(0)

        monkeypatch.setattr("builtins.input", typed)
        monkeypatch.setattr("sys.stdin", io.StringIO())
        done = cli(*command.split())
        assert done.code == 0, done.err
        return done

    return run


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=time.time())
    monkeypatch.setattr("analytics.coach.record.time", SimpleNamespace(time=lambda: clock.now))
    return clock


def names(web):
    return [entry["name"] for entry in web.get("library")["games"]]


def test_every_mistake_is_set_and_then_spaced_out(web, terminal, clock):
    terminal("play bowling --seed 1 --rules sackson", *["end"] * 20)
    for seed in (2, 3):
        clock.now += 600
        game = web.post("library/new/bowling", seed=seed, rules="sackson", move="end " * 5)
    terminal(f"play bowling --resume records/{game['name']}", "end")
    records = [path.read_text() for path in Path("records").glob("*.txt")]
    mistakes = {
        open_match(record).rewound(move.at).position
        for record in records
        for move in review(record).decisions
        if move.is_serious
    }
    assert len(mistakes) > 25 and web.get("library/drills")["drills"][0]["unseen"] == len(mistakes)

    days_set = {position: [] for position in mistakes}
    for day in range(20):
        drill = web.post("library/drill/bowling")
        matches = [open_match(puzzle["record"]) for puzzle in drill["puzzles"]]
        moves = [match.best_moves()[0] for match in matches]
        if day == 0:
            assert sum("bowling-3" in puzzle["source"] for puzzle in drill["puzzles"]) >= 3
        if day % 2:
            assert terminal("drill bowling records --json").json["summary"] == drill["summary"]
            said = terminal("drill bowling records", *moves).out
            assert said.count("Right: no move") == len(moves) and "sackson rules" in said
        else:
            for puzzle, move in zip(drill["puzzles"], moves, strict=True):
                reply = web.post("library/drill/bowling/answer", record=puzzle["record"], move=move)
                assert reply["right"] and datetime.fromisoformat(reply["due"]).timestamp() > clock.now
        for match in matches:
            days_set[match.position].append(day)
        clock.now += DAY

    for first, second, *later in days_set.values():
        assert first < 7 and 2 <= second - first <= 3
        assert len(later) <= 1 and all(day - second > 3 * (second - first) for day in later)
    assert any(len(days) == 3 for days in days_set.values())
    clock.now -= DAY
    rested = web.post("library/drill/bowling")
    assert (rested["puzzles"], rested["due"], rested["unseen"]) == ([], 0, 0) and rested["next_count"]


def test_two_sittings_at_once_lose_no_answer(web):
    web.post("library/new/bowling", seed=1, move="end " * 12)
    puzzles = web.post("library/drill/bowling")["puzzles"]
    with web.client as client, ThreadPoolExecutor(3) as threads:
        bodies = [{"record": puzzle["record"], "move": "end"} for puzzle in puzzles] * 2
        list(threads.map(lambda body: client.post("/api/library/drill/bowling/answer", json=body), bodies))
    cards = json.loads(Path("records/drills-bowling.json").read_text())["cards"]
    assert [len(card["answers"]) for card in cards.values()] == [2] * len(puzzles)


def test_no_door_loses_the_moves_of_another(web, terminal):
    game = web.post("library/new/hold-that-line", **TWO_PEOPLE)
    route = f"library/games/{game['name']}"

    def in_a_tab():
        web.post(route, version=game["version"], move="a1-a2")

    said = terminal(f"play hold-that-line --resume records/{game['name']}", in_a_tab, "a1-d4", "a2-b2").out
    assert "gone on elsewhere" in said
    assert "gone on elsewhere" in web.refusal(route, 409, version=game["version"], move="b2-c2")
    assert web.get(route)["moves"] == ["a1-a2", "a2-b2"] and names(web) == [game["name"]]


def test_looking_changes_nothing_and_progress_leaves_out_practice_and_hints(web, terminal):
    game = web.post("library/new/bowling", seed=1, rules="sackson", hint=True)
    route, file = f"library/games/{game['name']}", Path("records", game["name"])
    terminal(f"play bowling --resume {file}", "end", "hint", *["end"] * 19)
    assert web.post(route, undo=True)["over"] is False
    assert web.post(route, move="end")["hinted"] == [1, 2]
    text = file.read_text()
    assert web.get(route)["moves_made"] == 20
    decisions = web.post(f"{route}/review")["decisions"]
    practice = web.post("library/new/bowling", record=text, at=18, move="end end")
    assert practice["practice"] and practice["over"] and practice["id"] != game["id"]
    assert file.read_text() == web.client.get(f"/api/{route}/record").text == text
    progress = web.get("library/progress/bowling")
    [row] = progress["games"]
    assert row["errors"] == pytest.approx(sum(each["cost"] for each in decisions if each["at"] > 1))
    assert progress["left_out"] == "Left out: 1 practice game; 2 hinted moves."
    assert terminal("review bowling records --json").json["errors_per_game"] == progress["errors_per_game"]


def test_a_record_goes_on_in_a_new_game_and_an_undo_is_made_again(web):
    first = web.post("library/new/bowling", seed=1, move="end")
    game = web.post("library/new/bowling", record=first["record"], move="end", hinted=True)
    assert (game["moves_made"], game["hinted"], game["practice"]) == (2, [2], False) and game["id"] != first[
        "id"
    ]
    assert web.post("library/new/bowling", record=game["record"], at=1)["practice"]
    route = f"library/games/{game['name']}"
    earlier = web.post(route, undo=True)
    assert "version" in web.refusal(route, record=game["record"])
    web.refusal(route, 409, record=game["record"], version=game["version"])
    assert web.post(route, record=game["record"], version=earlier["version"]) == game


def test_a_hint_mark_goes_with_an_undo_and_returns_with_a_redo(web):
    game = web.post("library/new/bowling", seed=1, move="end", hint=True)
    route = f"library/games/{game['name']}"
    earlier = web.post(route, undo=True)
    again = web.post(route, record=game["record"], version=earlier["version"])
    assert (earlier["hinted"], again["hinted"]) == ([], [2])


def test_familiar_words_stay_with_a_game_and_its_drills(web):
    game = web.post(
        "library/new/lastword", start="FASTENSEA", seed=1, level="greedy", min_zipf=4, move="Q@c3"
    )
    assert web.post(f"library/games/{game['name']}/review")["judged_by"]["min_zipf"] == 4
    drill = web.post("library/drill/lastword")
    assert "Zipf 4" in drill["variant"] and drill["puzzles"][0]["match"]["min_zipf"] == 4


def test_removing_is_undone_and_names_are_never_paths(web):
    assert web.get("library") == {"folder": str(Path("records").resolve()), "games": [], "removed": []}
    assert web.get("library/progress/bowling")["games"] == []
    name = web.post("library/new/hold-that-line", **TWO_PEOPLE)["name"]
    gone = web.post(f"library/games/{name}/remove")["name"]
    other = web.post("library/new/hold-that-line", **TWO_PEOPLE)["name"]
    assert names(web) == [other] != [name] and web.get("library")["removed"][0]["name"] == gone
    assert web.post(f"library/removed/{gone}/restore")["name"] == name
    Path("private.txt").write_text(kept("bowling"))
    Path("records/link.txt").symlink_to(Path("private.txt").resolve())
    Path("records/notes.txt").write_text("milk: 2")
    assert set(names(web)) == {name, other, "notes.txt"}
    for bad in ("link.txt", "..%2Fprivate.txt", "%2E%2E", ".removed"):
        assert web.client.get(f"/api/library/games/{bad}/record").status_code == 404
    assert web.client.get("/api/library", headers={"Origin": "null"}).status_code == 403


def test_what_a_browser_stored_is_moved_in_once(web):
    storage = json.loads((RELEASE / "page-storage.json").read_text())["localStorage"]
    done = web.post("library/import", storage=storage)
    assert (len(done["added"]), len(done["safe"]), done["skipped"]) == (5, 3, [])
    finished = {each["game"]: each for each in web.get("library")["games"] if each["over"]}
    assert finished["bowling"]["date"] == "2026-12-30T08:00:57+00:00"
    assert "Zipf 4" in finished["lastword"]["variant"]
    drill = web.post("library/drill/bowling", variant="sackson rules")
    assert (drill["due"], drill["unseen"], drill["next_count"]) == (1, 18, 1)
    web.post("library/games/bowling-7.txt", move="end")
    export = {"name": "old.json", "text": (RELEASE / "page-export.json").read_text()}
    again = web.post("library/import", storage=storage, files=[export])
    assert (again["added"], again["known"]) == ([], 7)


def test_damaged_storage_is_not_called_safe(web):
    games = [{"record": kept("bowling")}, {"record": "junk"}]
    storage = {
        "sackson-analytics.games": json.dumps({"format": 1, "value": games}),
        "sackson-analytics.drills": json.dumps({"format": 1, "value": {"../x": {"history": {"format": 1}}}}),
        "sackson-analytics.places": json.dumps({"format": 2, "value": {}}),
    }
    done = web.post("library/import", storage=storage)
    assert (len(done["added"]), len(done["skipped"]), done["safe"]) == (1, 3, [])


def test_an_export_holds_the_games_and_the_drills_however_large(web, tmp_path):
    typed = {"name": "monday.txt", "text": "size: 3x2\n1. a1-b1  # oops"}
    [name] = web.post("library/import", files=[typed], game="hold-that-line")["added"]
    assert "oops" in Path("records/hold-that-line-edited.txt").read_text() and names(web) == [name]
    [puzzle] = web.post("library/drill/hold-that-line")["puzzles"]
    web.post("library/drill/hold-that-line/answer", record=puzzle["record"], move="a1-c1")
    export = web.get("library/export")
    Path("records").rename(tmp_path / "before")
    for _ in range(2):
        web.post("library/import", files=[{"text": json.dumps(export) + " " * 6_000_000}])
    assert web.get("library/export") == export and export["drills"]


def test_seeded_drills_keep_to_the_chosen_rules(web):
    [puzzle] = web.post("library/drill/bowling", new=True, count=1, seed=1)["puzzles"]
    web.post("library/drill/bowling/answer", record=puzzle["record"], move=puzzle["tempting"])
    drill = web.post("library/drill/bowling", new=True, count=1, seed=1, options={"rules": "sackson"})
    assert (drill["variant"], drill["puzzles"][0]["source"]) == ("sackson rules", "new")
    assert [(other["variant"], other["due"]) for other in drill["others"]] == [("henle rules", 1)]
    assert "options" in web.refusal("library/drill/bowling", new=True, options={"rules": "mine"})


def test_a_game_against_a_level_that_the_service_lacks_still_counts(web):
    Path("records").mkdir()
    Path("records/deep.txt").write_text("game: lastword\nlevel: lookahead:4\nstart: FASTENSEA\n1. Q@c3")
    progress = web.get("library/progress/lastword")
    assert (len(progress["games"]), progress["skipped"]) == (1, [])
    assert "3 moves deep" in web.refusal("library/games/deep.txt", move="I@c5")
    assert "3 moves deep" in web.refusal("library/drill/lastword", new=True, options={"level": "lookahead:4"})
