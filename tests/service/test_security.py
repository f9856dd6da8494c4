"""What the service refuses: other sites, clients without the token, and work past its limits."""

import asyncio
import json
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi import FastAPI
from starlette.exceptions import HTTPException

from analytics.service.replies import WorkerPool
from analytics.service.security import Access, Guard
from analytics.support.context import collected, note, raise_if_cancelled
from tests.service.support import serving

TOKEN = "only-for-this-test"
JSON = {"Content-Type": "application/json"}


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.test"},
        {"Host": "localhost.other.test"},
        {"Host": "127.0.0.1@other.test"},
        {"Host": ""},
        {"Host": "other.test", "Origin": "http://other.test"},
        {"Origin": "http://other.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
    ],
)
def test_other_sites_are_refused(service, headers):
    for path in ("/", "/openapi.json", "/api/runs"):
        assert service.client.get(path, headers=headers).status_code == 403
    run = {"game": "bowling", "seed": 403}
    assert service.client.post("/api/runs", json=run, headers=headers).status_code == 403
    assert "seed403" not in str(service.get("runs"))


def test_its_own_page_and_links_to_it_are_let_in(service):
    for host in (f"localhost:{service.port}", f"[::1]:{service.port}", "LOCALHOST:9000"):
        assert service.client.get("/api/runs", headers={"Host": host, "Origin": f"http://{host}"}).is_success
    link = service.client.get("/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"})
    assert "default-src 'self'" in link.raise_for_status().headers["Content-Security-Policy"]


def test_a_token_guards_everything(tmp_path):
    with serving(tmp_path, "--token", TOKEN, "--allow-host", "Den.test") as service:
        client, bearer = service.client, {"Authorization": f"Bearer {TOKEN}"}
        for path in ("/", "/?token=wrong", "/?token=é", "/page/main.js", f"/api/runs?token={TOKEN}"):
            assert client.get(path).status_code == 401
        assert client.get("/api/runs", headers={"Authorization": f"Bearer {TOKEN}x"}).status_code == 401
        assert client.get("/api/runs", headers=bearer | {"Host": "den.test:80"}).json() == {"runs": []}
        assert client.get("/api/runs", headers=bearer | {"Host": "other.test"}).status_code == 403
        welcome = client.get(f"/?token={TOKEN}")
        assert welcome.headers["Location"] == "/" and "HttpOnly" in welcome.headers["Set-Cookie"]
        assert client.get("/api/runs").is_success
        assert TOKEN not in service.log


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        (["--host", "0.0.0.0"], "needs a token"),
        (["--host", "::"], "needs a token"),
        (["--host", ""], "needs a token"),
        (["--allow-host", "den.test"], "needs a token"),
        (["--host", "0.0.0.0", "--token", "short"], "16 to 256 characters"),
    ],
)
def test_it_does_not_listen_widely_without_a_token(cli, monkeypatch, flags, reason):
    monkeypatch.delenv("ANALYTICS_TOKEN", raising=False)
    monkeypatch.setattr(socket, "create_server", lambda *_, **__: pytest.fail("It tried to listen."))
    outcome = cli("serve", *flags)
    assert outcome.code == 2 and reason in outcome.err


def test_the_names_of_a_wide_service():
    access = Access.of("0.0.0.0", TOKEN)
    assert access.answers_to(f"{socket.gethostname()}:8000", "192.0.2.1")
    assert access.answers_to("192.0.2.1:8000", "192.0.2.1")
    assert not access.answers_to("192.0.2.2:8000", "192.0.2.1")


def test_a_port_in_use_or_a_file_for_runs_is_explained(cli, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        _, port = listener.getsockname()
        outcome = cli("serve", "--port", port)
    assert outcome.code == 2 and f"Port {port} is in use" in outcome.err
    (tmp_path / "runs").touch()
    outcome = cli("serve", "--port", 0)
    assert outcome.code == 2 and "runs is a file" in outcome.err


def test_a_request_is_at_most_64_kb(service):
    def status(content):
        return service.client.post("/api/score/bowling", content=content, headers=JSON).status_code

    body = json.dumps({"rolls": "X"}).encode().ljust(64 * 1024)
    assert [status(body), status(body + b" "), status(iter([body, b" "]))] == [200, 413, 413]


@pytest.mark.parametrize(
    ("route", "body", "reason"),
    [
        ("solve/hold-that-line", {"budget": 100_001}, "at most 100,000 positions"),
        ("solve/hold-that-line", {"size": "8x8", "any_slope": True, "budget": 5001}, "at most 5,000 pos"),
        ("solve/hold-that-line", {"size": "8x8", "budget": 3_000_001}, "at most 3,000,000 positions"),
        ("solve/hold-that-line", {"size": "6x6", "budget": 10**8}, "at most 30,000,000 positions"),
        ("review/cutting-corners", {"record": "moves: 12", "budget": 100_001}, "at most 100,000 positions"),
        ("review/bowling", {"record": "seed: 1", "budget": 5}, "Only the board games"),
        ("advise/lastword", {"grid": "FASTENSEA", "budget": 2_000_001}, '"budget" should be less than'),
        ("advise/lastword", {"grid": "FASTENSEA", "top": True}, '"top" should be a number'),
        ("advise/lastword", {}, '"grid" is missing'),
        ("play/lastword", {"level": "lookahead:5"}, "at most 3 moves deep"),
        ("play/lastword", {"record": "seed: 1\nlevel: greedy:zipf3.01"}, "zipf3, zipf4 or zipf5"),
        ("runs", {"game": "lastword", "players": "greedy:zipf1,greedy"}, "zipf3, zipf4 or zipf5"),
        ("runs", {"game": "bowling", "deals": 10**10 + 1}, '"deals" should be less than'),
        ("runs", {"game": "bowling", "policy": "fast", "objective": "pins"}, "has no objective"),
        ("runs", {"game": "chess"}, '"bowling" or "lastword"'),
        ("runs", {"game": "bowling", "out": "elsewhere"}, 'no field "out"'),
    ],
)
def test_limits(service, route, body, reason):
    assert reason in service.refusal(route, **body)


def test_a_large_board_is_unsolved_within_its_budget(service):
    answer = service.post("play/hold-that-line", size="7x4", any_slope=True, hint=True)["hint"]
    assert (answer["winner"], answer["searched"]) == ("unsolved", 5000)


def test_a_board_with_a_kernel_is_played_exactly(service):
    answer = service.post("play/hold-that-line", size="6x5", hint=True)["hint"]
    assert answer["complete"] and answer["searched"] > 100_000
    answer = service.post("solve/hold-that-line", size="7x7", winner_only=True)
    assert (answer["winner"], answer["move"]) == ("first", "d1-d7")


def test_no_request_opens_a_file(service, tmp_path):
    (words := tmp_path / "words.txt").write_text("FASTENSEA\n")
    assert "'common', 'standard' or 'large'" in service.refusal(
        "advise/lastword", grid="FASTENSEA", dictionary=str(words)
    )
    assert service.refusal("advise/lastword", grid=str(words))
    assert "not one of those shipped" in service.refusal(
        "review/lastword", record=f"seed: 1\ndictionary: {words}"
    )
    for path in ("/page/..%2Fapp.py", "/page/%2E%2E", "/page/%00", "/docs"):
        assert service.client.get(path).status_code == 404


def test_a_body_must_be_json(service):
    assert service.client.post("/api/score/bowling", data={"rolls": "X"}).status_code == 415
    assert "not JSON" in service.client.post("/api/score/bowling", content="{", headers=JSON).json()["detail"]


def test_a_full_pool_refuses_at_once_and_recovers():
    async def crowd():
        pool, go = WorkerPool("searches", threads=1, places=2), threading.Event()
        held = [asyncio.create_task(pool.run(go.wait)) for _ in range(2)]
        await asyncio.sleep(0)
        try:
            with pytest.raises(HTTPException, match="429: The service has too many searches"):
                await pool.run(int)
        finally:
            go.set()
        return await asyncio.gather(*held), await pool.run(int)

    with ThreadPoolExecutor(1) as thread:  # this thread may have Playwright's event loop
        assert thread.submit(asyncio.run, crowd()).result() == ([True, True], 0)


def test_a_request_cut_off_by_a_shutdown_is_told_so():
    async def cut_off():
        go = threading.Event()
        request = asyncio.create_task(WorkerPool("searches", threads=1, places=1).run(go.wait))
        await asyncio.sleep(0)
        request.cancel()
        go.set()
        await request

    with ThreadPoolExecutor(1) as thread, pytest.raises(HTTPException, match="503: The service is stopping"):
        thread.submit(asyncio.run, cut_off()).result()


def test_notes_are_collected_by_thread(caplog):
    with caplog.at_level("INFO", "analytics"), collected() as notes:
        note("mine")
        note("mine")
        with ThreadPoolExecutor(1) as thread:
            thread.submit(note, "theirs")
    assert (notes, caplog.messages) == (["mine"], ["theirs"])


async def ask(job, leaves):
    """The status of one request to a guarded route, whose client leaves once `leaves` is set."""
    app, pool, sent = FastAPI(), WorkerPool("searches", threads=1, places=1), []
    messages = [{"type": "http.request", "body": b""}]

    @app.get("/search")
    async def search():
        return await pool.answer(job)

    async def receive():
        if messages:
            return messages.pop()
        while not leaves.is_set():
            await asyncio.sleep(0.001)
        return {"type": "http.disconnect"}

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "method": "GET", "path": "/search", "query_string": b""}
    scope |= {"headers": [(b"host", b"127.0.0.1")], "server": ("127.0.0.1", 80)}
    await Guard(app, Access())(scope, receive, send)
    return sent[0]["status"]


def test_a_search_stops_at_its_next_check_once_its_client_has_left():
    started = threading.Event()

    def search():
        started.set()
        for _ in range(3000):
            raise_if_cancelled()
            time.sleep(0.01)
        return {}

    assert asyncio.run(ask(search, leaves=started)) == 499


def test_a_client_that_stays_is_answered():
    def search():
        time.sleep(0.02)
        raise_if_cancelled()
        return {}

    assert asyncio.run(ask(search, leaves=threading.Event())) == 200
