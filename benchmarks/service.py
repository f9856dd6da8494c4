"""Advice over HTTP on loopback: for one client, beside a simulation, and for sixteen clients at once."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import httpx

from analytics import bowling, lastword
from analytics.api import new_match
from tests.lastword import plain
from tests.service.support import Service, serving

POSITIONS, CLIENTS = 100, 16


class Question(NamedTuple):
    route: str
    body: dict[str, Any]
    answer: dict[str, Any]  # as Python gives it, with no server


def _fresh_racks() -> Iterator[Question]:
    """They are the hardest positions, as the most cards are hidden."""
    for seed in range(POSITIONS):
        position = new_match("bowling", seed=seed).position
        body = {"pins": position.pins, "tops": position.tops}
        yield Question("/api/advise/bowling", body, bowling.advise(position).to_json())


def _mid_game_grids() -> Iterator[Question]:
    for seed in range(POSITIONS):
        grid = lastword.Grid(plain.random_grid(seed, 30))
        yield Question("/api/advise/lastword", {"grid": grid.notation}, lastword.advise(grid).to_json())


def _ask(service: Service, questions: list[Question]) -> list[tuple[float, bool]]:
    """Each question's milliseconds on one connection, and whether its answer was right."""
    results = []
    with service.connect() as client:
        for route, body, answer in questions:
            start = time.perf_counter()
            try:
                given = client.post(route, json=body).raise_for_status().json()
            except httpx.HTTPError:
                given = None
            results.append(((time.perf_counter() - start) * 1e3, given == answer))
    return results


def _latency(results: list[tuple[float, bool]]) -> str:
    times, wrong = [ms for ms, _ in results], sum(not right for _, right in results)
    spread = f"{median(times):.1f} ms ({quantiles(times, n=20)[-1]:.0f} ms at the 95th percentile)"
    return f"{spread}; {wrong} wrong or failed" if wrong else spread


def measure() -> Iterator[tuple[str, str, str]]:
    games = {"Bowling": list(_fresh_racks()), "Last Word": list(_mid_game_grids())}
    mixed = [question for pair in zip(*games.values(), strict=True) for question in pair]
    with TemporaryDirectory() as folder, serving(Path(folder)) as service:
        _ask(service, mixed[:40])
        for game, questions in games.items():
            yield f"{game} advice over HTTP, median", _latency(_ask(service, questions)), ""

        start = time.perf_counter()
        with ThreadPoolExecutor(CLIENTS) as clients:
            turns = [mixed[n * 12 :] + mixed[: n * 12] for n in range(CLIENTS)]
            results = [result for each in clients.map(_ask, [service] * CLIENTS, turns) for result in each]
        rate, right = len(results) / (time.perf_counter() - start), sum(right for _, right in results)
        yield f"Right answers to {CLIENTS} clients at once", f"{right:,} of {len(results):,}", "all"
        yield f"Advice to {CLIENTS} clients, median", f"{_latency(results)}, {rate:,.0f} a second", ""

        name = service.post("runs", game="bowling", deals=10**9)["name"]
        service.watch(name, lambda run: run["games"])
        for game, questions in games.items():
            yield f"{game} advice beside a simulation, median", _latency(_ask(service, questions)), ""
