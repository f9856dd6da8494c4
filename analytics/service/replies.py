"""Answers and refusals as HTTP responses, and the bounded queues in which answers are computed."""

import asyncio
import json
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import Any, TypeVar

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from analytics.errors import AnalyticsError, ConflictError, InputError, RunError
from analytics.registry import BoardEntry, entry_of
from analytics.support.context import CancelledError, as_field, collected, naming

NOTES_HEADER = "Analytics-Notes"

_LONGEST_REASON, _LONGEST_NOTE, _MOST_LISTED = 1000, 300, 5

T = TypeVar("T")


class Refusal(BaseModel):
    """Why a request was refused, in words fit to show to a user."""

    detail: str


def json_reply(answer: Mapping[str, Any], notes: Sequence[str] = (), status: int = 200) -> Response:
    """The body is what `--json` prints, and the header of notes is what goes to standard error."""
    brief = [note[:_LONGEST_NOTE] for note in notes[:_MOST_LISTED]]
    headers = {NOTES_HEADER: json.dumps(brief).replace("\x7f", "")} if brief else None
    return Response(json.dumps(answer, allow_nan=False), status, headers, "application/json")


def refusal(status: int, reason: str, headers: Mapping[str, str] | None = None) -> Response:
    if len(reason) > _LONGEST_REASON:
        reason = f"{reason[: _LONGEST_REASON // 2]}…{reason[-_LONGEST_REASON // 2 :]}"
    return Response(json.dumps({"detail": reason}), status, headers, "application/json")


def explain_failures(app: FastAPI, simulated: Sequence[str] = ()) -> None:
    """Give every failure the one shape, `Refusal`. `simulated` are the games that a run can be of."""

    @app.exception_handler(HTTPException)
    async def refused(request: Request, error: HTTPException) -> Response:
        stock = {
            "Not Found": "There is nothing at this address; /openapi.json lists the routes.",
            "Method Not Allowed": f"This route does not take {request.method}; see /openapi.json.",
        }
        return refusal(error.status_code, stock.get(error.detail, error.detail), error.headers)

    @app.exception_handler(RequestValidationError)
    async def malformed(_: Request, error: RequestValidationError) -> Response:
        return refusal(422, " ".join(_fault(each, simulated) for each in error.errors()[:_MOST_LISTED]))

    @app.exception_handler(AnalyticsError)
    async def foreseen(_: Request, error: AnalyticsError) -> Response:
        is_conflict = isinstance(error, RunError | ConflictError)
        status = 409 if is_conflict else 422 if isinstance(error, InputError) else 503
        return refusal(status, str(error))

    @app.exception_handler(Exception)
    async def unforeseen(_: Request, error: Exception) -> Response:
        return refusal(
            500, f"The service failed with a {type(error).__name__}; its terminal has the details."
        )


def _fault(error: Mapping[str, Any], simulated: Sequence[str]) -> str:
    if error["type"] == "json_invalid":
        return f"The body is not JSON: see character {error['loc'][-1]}."
    names = [part for part in error["loc"][1:] if isinstance(part, str)]
    if not names and not error["type"].startswith("union_tag"):
        return "The body should be a JSON object."
    if not names:
        return f'The field "game" should be {" or ".join(map(json.dumps, simulated))}.'
    if error["type"] == "extra_forbidden":
        return f'There is no field "{names[-1]}" here; /openapi.json lists the fields.'
    if error["type"] == "missing":
        return f'The field "{names[-1]}" is missing.'
    complaint = error["msg"].removeprefix("Value error, ").removeprefix("Input ")
    return f'The field "{names[-1]}"{" " if complaint.startswith("should") else ": "}{complaint}.'


class WorkerPool:
    """Places for so many jobs, by default each with its own thread. Only the event loop may call it."""

    def __init__(self, work: str, places: int, threads: int | None = None) -> None:
        self._work, self._free = work, places
        self._threads = ThreadPoolExecutor(threads or places, "analytics-serve")

    async def run(self, job: Callable[[], T]) -> T:
        if not self._free:
            reason = f"The service has too many {self._work} in hand; try again in a moment."
            raise HTTPException(429, reason, {"Retry-After": "1"})
        self._free -= 1
        try:
            with naming(as_field):
                context = copy_context()
            return await asyncio.wrap_future(self._threads.submit(context.run, job))
        except CancelledError:
            raise HTTPException(499, "The client left before the answer was ready.") from None
        except asyncio.CancelledError:  # only a server that is shutting down cancels a request
            raise HTTPException(503, "The service is stopping.") from None
        finally:
            self._free += 1

    async def answer(self, job: Callable[[], Mapping[str, Any]], status: int = 200) -> Response:
        """A job's answer as JSON, with the notes that it made."""

        def reply() -> Response:
            with collected() as notes:
                return json_reply(job(), notes, status)

        return await self.run(reply)


class WorkerPools:
    """No one can tell beforehand whether a move or a search will be slow, so none waits for another."""

    def __init__(self) -> None:
        self.quick = WorkerPool("requests", places=128, threads=4)
        self.games = WorkerPool("moves and searches", places=32)
        self.boards = WorkerPool("board searches", places=16)
        self.summaries = WorkerPool("summaries", places=32)
        self.reports = WorkerPool("reports", places=16, threads=1)
        self.imports = WorkerPool("imports", places=8, threads=1)  # so that two tabs add a game once

    def of(self, game: str) -> WorkerPool:
        return self.boards if isinstance(entry_of(game), BoardEntry) else self.games
