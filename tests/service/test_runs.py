"""Starting, watching, cancelling and reporting runs, and finding them again."""

import json
import re
import shutil
import signal

import pytest

from analytics import bowling, lastword
from analytics.service.games.bowling import BowlingRun
from analytics.service.games.lastword import LastWordRun
from analytics.sim.store.run import open_run
from analytics.sim.store.writer import locked
from tests.release.stored import SAMPLES
from tests.service.support import PINS, TOPS, serving

ENDLESS = {"game": "bowling", "policy": "greedy", "deals": 10**9}


@pytest.mark.parametrize(
    "body",
    [
        {"game": "bowling", "deals": 95, "objective": "pins", "rules": "sackson", "balls": 3, "seed": 2},
        {"game": "lastword", "games": 9, "players": "greedy,random", "start": "FASTENSEA"},
    ],
)
def test_a_run_is_that_of_the_command_line(service, cli, body):
    flags = [f"--{name}={value}" for name, value in body.items() if name != "game"]
    printed = cli("simulate", body["game"], *flags, "--json").json
    run = service.watch(service.post("runs", **body)["name"])
    assert (run["state"], run["games"], run["requested"]) == ("complete", 10, 10)
    assert printed["run"].endswith(run["name"])
    assert run["summary"] == printed | {"run": run["name"]}


def test_an_old_run_is_left_alone_for_a_new_folder(tmp_path):
    old = "bowling-henle-greedy-seed1969"
    shutil.copytree(SAMPLES / "7674042/runs/bowling-unfinished", tmp_path / "runs" / old)
    with serving(tmp_path / "runs") as service:
        for deals in (200, 300):
            started = service.post("runs", game="bowling", policy="greedy", deals=deals)
            assert started["name"] == f"{old}-2"
            assert any("cannot extend" in note for note in started["notes"]) == (deals == 200)
            assert service.watch(started["name"])["games"] == deals // 10
        left = service.get(f"runs/{old}")
        assert (left["games"], left["request"]) == (8, None)


def test_a_stored_solution_is_listed_and_reported(service, cli, tmp_path):
    folder = service.runs / "my <b> & é"
    cli("solve", "hold-that-line", "--size", "2x2", "--out", folder)
    cli("report", folder, "--format", "html")
    assert service.get(f"runs/{folder.name}")["state"] == "complete"
    html, pdf = (
        service.client.get(f"/api/runs/{folder.name}/report?format={kind}") for kind in ("html", "pdf")
    )
    written = (tmp_path / "reports" / f"{folder.name}.html").read_bytes()
    assert html.content == re.sub(rb'(name="generator" content=")[^"]+', rb"\1", written)  # a file is marked
    assert (pdf.headers["Content-Type"], pdf.content[:5]) == ("application/pdf", b"%PDF-")


def test_runs_are_compared_in_one_report(service, cli):
    one, other = (service.runs / name for name in ("two-by-two", "three-by-two"))
    cli("solve", "hold-that-line", "--size", "2x2", "--out", one)
    cli("solve", "hold-that-line", "--size", "3x2", "--out", other)

    def report(*beside):
        return service.client.get(f"/api/runs/{one.name}/report", params={"beside": beside})

    both = report(other.name).text
    assert "2x2;" in both and "3x2;" in both
    assert report(f"../runs/{other.name}").status_code == 404
    assert "at most 8 runs" in report(*[other.name] * 8).json()["detail"]


def test_the_queue_is_bounded_and_advice_goes_on(service):
    first = service.post("runs", **ENDLESS, seed=100)["name"]
    try:
        running = service.watch(first, lambda run: run["games"] and run["progress"]["rate"])
        assert 0 < running["progress"]["estimate"]["estimate"] < 300
        assert service.post("runs", **ENDLESS, seed=100)["state"] == "running"
        assert "in hand" in service.refusal("runs", 409, **ENDLESS | {"deals": 10}, seed=100)
        waiting = [service.post("runs", **ENDLESS, seed=101 + n) for n in range(8)]
        assert {run["state"] for run in waiting} == {"queued"}
        assert "8 runs are waiting" in service.refusal("runs", 429, **ENDLESS, seed=200)
        assert service.client.get(f"/api/runs/{waiting[0]['name']}/report").status_code == 409
        assert service.post("advise/bowling", pins=PINS, tops=TOPS)["moves"]
    finally:
        for run in reversed(service.get("runs")["runs"]):
            service.post(f"runs/{run['name']}/cancel")
    stopped = service.watch(first)
    assert stopped["state"] == "stopped"
    assert stopped["summary"]["games"] == open_run(service.runs / first).count >= running["games"]
    assert not any((service.runs / run["name"]).exists() for run in waiting)


def test_a_killed_server_finds_its_runs_again(tmp_path):
    with serving(tmp_path) as service:
        name = service.post("runs", **ENDLESS)["name"]
        seen = service.watch(name, lambda run: run["games"] > 2000)["games"]
        service.process.kill()
    with serving(tmp_path) as service:
        [found] = service.get("runs")["runs"]
        assert (found["name"], found["state"]) == (name, "stopped") and found["games"] >= seen
        assert service.post("runs", **found["request"])["name"] == name
        seen = service.watch(name, lambda run: run["games"] > found["games"])["games"]
        service.process.send_signal(signal.SIGINT)
        assert service.process.wait(60) == 0 and "Traceback" not in service.log
    run = open_run(tmp_path / name)
    assert json.loads((run.path / "run.json").read_text())["games"] == run.count >= seen
    unbroken = bowling.simulate(run.count * 10, policy="greedy", out=tmp_path / "unbroken")
    assert run["games"].equals(unbroken["games"])


def test_a_queued_run_outlives_the_server(tmp_path):
    runs, small = tmp_path / "runs", {"game": "bowling", "policy": "greedy", "deals": 20}
    with serving(runs) as service:
        extended = service.watch(service.post("runs", **small | {"deals": 10}, seed=1)["name"])["name"]
        service.watch(service.post("runs", **ENDLESS)["name"], lambda run: run["games"])
        _, fresh, cancelled = (service.post("runs", **small, seed=seed)["name"] for seed in (1, 2, 3))
        service.post(f"runs/{cancelled}/cancel")
        service.process.kill()
    (newer := runs / ".queued/newer.json").write_text('{"format": 2}')
    with serving(runs) as service:
        found = {run["name"]: run for run in service.get("runs")["runs"]}
        assert len(found) == 3 and cancelled not in found
        for name in (extended, fresh):
            assert (found[name]["state"], found[name]["requested"]) == ("stopped", 2)
            assert service.watch(service.post("runs", **found[name]["request"])["name"])["games"] == 2
            assert not (runs / f".queued/{name}.json").exists()
        assert "upgrade" in service.log and newer.exists()


def stored(folder, **changes):
    bowling.simulate(10, policy="greedy", out=folder)
    manifest = folder / "run.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | changes))
    return folder


def test_a_run_of_another_process_is_left_alone(service):
    folder = stored(service.runs / "bowling-henle-greedy-seed1969-copy", requested=5)
    with locked(folder):
        assert service.get(f"runs/{folder.name}")["state"] == "elsewhere"
        assert "Another process" in service.refusal(f"runs/{folder.name}/cancel", 409)
    run = service.get(f"runs/{folder.name}")
    assert (run["state"], run["request"]) == ("stopped", None)  # no request has this folder's name
    with locked(service.runs / "bowling-henle-greedy-seed300"):
        assert "Another process" in service.refusal("runs", 409, **ENDLESS, seed=300)


def test_a_run_is_removed_and_restored(service):
    shutil.copytree(SAMPLES / "7674042/runs/bowling", folder := service.runs / "old one")
    with locked(folder):
        assert "being played" in service.refusal("runs/old one/remove", 409)
    foreign = service.client.post(
        "/api/runs/old one/remove", json={}, headers={"Origin": "http://other.test"}
    )
    assert foreign.status_code == 403
    name = service.post("runs/old one/remove")["name"]
    assert not folder.exists() and name not in [run["name"] for run in service.get("runs")["runs"]]
    for route in ("runs/old one/remove", "runs/.removed/remove", "runs/removed/%2E%2E/restore"):
        service.refusal(route, 404)
    assert service.post(f"runs/removed/{name}/restore") == {"name": "old one"}
    open_run(folder).verify()


def test_a_restored_run_whose_name_is_taken_is_numbered_after_any_dot(service):
    stored(service.runs / "zipf3.5")
    name = service.post("runs/zipf3.5/remove")["name"]
    stored(service.runs / "zipf3.5")
    assert service.post(f"runs/removed/{name}/restore") == {"name": "zipf3.5-2"}


def test_damage_is_reported_without_paths(service):
    (stored(service.runs / "not-json") / "run.json").write_text("{")
    stored(service.runs / "no-settings", settings={}, requested=5)
    shutil.rmtree(stored(service.runs / "no-games") / "games")
    for name in ("not-json", "no-settings", "no-games"):
        run, report = service.get(f"runs/{name}"), service.client.get(f"/api/runs/{name}/report")
        assert (run["state"], report.status_code) == ("failed", 409)
        assert name in run["error"] and str(service.runs) not in run["error"] + report.text


def test_a_run_that_cannot_be_written_fails_with_the_reason(service):
    (folder := service.runs / "bowling-henle-greedy-seed400").mkdir(parents=True)
    (folder / "mine.txt").write_text("kept")
    run = service.watch(service.post("runs", **ENDLESS, seed=400)["name"])
    assert run["state"] == "failed" and "holds mine.txt" in run["error"]
    assert [path.name for path in folder.iterdir()] == ["mine.txt"]


def test_a_large_seed_survives_a_browser():
    request = BowlingRun(game="bowling", seed=2**63 - 1).plan().request
    as_a_browser_reads_it = json.loads(json.dumps(request), parse_int=float)
    assert BowlingRun(**as_a_browser_reads_it).seed == 2**63 - 1


def test_no_request_leaves_the_runs_folder(service):
    outside = stored(service.runs.parent / "outside")
    inside = stored(service.runs / "linked-inside")
    (service.runs / "bowling-henle-greedy-seed500").symlink_to(outside)
    shutil.rmtree(inside / "games")
    (inside / "games").symlink_to(outside / "games")
    for name in ("..%2Foutside", "%2E%2E", "..%5Coutside", "%00", "x" * 5000, "bowling-henle-greedy-seed500"):
        for route in (name, f"{name}/report"):
            assert service.client.get(f"/api/runs/{route}").status_code == 404
    assert service.client.get("/api/runs/linked-inside/report").status_code == 409
    assert "follows none" in service.refusal("runs", 409, **ENDLESS, seed=500)


def test_a_last_word_run_gives_the_request_that_would_resume_it(tmp_path):
    asked = {
        "games": 4,
        "players": "greedy:common,random",
        "rules": "sackson",
        "start": "FASTENSEA",
        "seed": 5,
    }
    run = lastword.simulate(**asked, out=tmp_path / "run", workers=1)
    plan = LastWordRun.resuming(run).plan()
    assert plan.request == asked | {"game": "lastword", "dictionary": "standard"}
    assert plan.settings == run.settings
