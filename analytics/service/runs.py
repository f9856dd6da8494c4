"""The runs folder, and the routes that start, watch and cancel simulations and serve their reports."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import lru_cache, reduce
from operator import or_
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import quote

from fastapi import APIRouter, HTTPException, Query, Response
from pydantic import Field

from analytics import api, bowling, lastword
from analytics.errors import AnalyticsError, InputError, RunError
from analytics.report.output import render
from analytics.service.games.bowling import BowlingRun
from analytics.service.games.lastword import LastWordRun
from analytics.service.jobs import Job, Jobs, RunJob, RunRequest
from analytics.service.models import MAX_COMPARED_RUNS
from analytics.service.replies import WorkerPools, json_reply
from analytics.sim.store.run import Run, open_run
from analytics.sim.store.writer import find_run, in_use, note_new_folder
from analytics.support.context import collected
from analytics.support.outputs import RUN_FILE, free_name

RUN_REQUESTS: dict[str, type[RunRequest]] = {"bowling": BowlingRun, "lastword": LastWordRun}

_SUMMARIZE: dict[str, Callable[[Run], Any]] = {"bowling": bowling.summarize, "lastword": lastword.summarize}
_REMOVED = ".removed"

# What a run.json that was edited by hand can make its readers raise.
_DAMAGE = (AnalyticsError, OSError, LookupError, TypeError, ValueError, AttributeError)


class RunDirectory:
    """The runs folder. A run is reached by its name in the listing, never by a path."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder.expanduser().absolute()
        if self._folder.exists() and not self._folder.is_dir():
            raise RunError(f"{folder} is a file, and runs need a folder. Choose another with --runs.")
        self._jobs = Jobs(self._folder, RUN_REQUESTS)

    def close(self) -> None:
        self._jobs.close()

    def listing(self) -> list[dict[str, Any]]:
        """The runs in hand, and then the others, the latest first."""
        jobs, stored = self._jobs.snapshot(), _runs_in(self._folder)
        names = dict.fromkeys([*jobs, *sorted(stored, key=lambda name: -stored[name])])
        return [self._describe(name, jobs.get(name), name in stored) for name in names]

    def status(self, name: str, job: Job | None = None) -> dict[str, Any]:
        job, stored = job or self._jobs.snapshot().get(name), name in _runs_in(self._folder)
        if not (job or stored):
            raise HTTPException(404, "There is no run of that name; /api/runs lists them.")
        return self._describe(name, job, stored)

    def start(self, plan: RunJob) -> dict[str, Any]:
        usual = self._folder / plan.name
        folder = usual if _has_link(usual) else find_run(usual, plan.settings)[0]
        plan = replace(plan, name=folder.name)
        with collected() as notes:
            note_new_folder(usual, folder)
        if _has_link(folder):
            raise RunError(f"The run {plan.name} is or holds a link, and the service follows none.")
        if plan.name not in self._jobs.snapshot() and in_use(folder):
            raise RunError(f"Another process is playing the run {plan.name}.")
        return self.status(plan.name, self._jobs.add(plan, [*map(self._without_paths, notes)]))

    def cancel(self, name: str) -> dict[str, Any]:
        status = self.status(name, self._jobs.cancel(name))
        if status["state"] == "elsewhere":
            raise RunError(f"Another process is playing the run {name}; stop it there.")
        return status

    def remove(self, name: str) -> str | None:
        """Set a run aside, and give its name there. One that failed before it stored anything has none."""
        if self.status(name)["state"] in ("queued", "running") or in_use(self._folder / name):
            raise RunError(f"The run {name} is being played; stop it first.")
        self._jobs.cancel(name)
        return self._move(self._folder / name, self._removed()) if name in _runs_in(self._folder) else None

    def restore(self, name: str) -> str:
        if name not in _runs_in(self._removed()):
            raise HTTPException(404, "No run of that name was removed.")
        return self._move(self._removed() / name, self._folder)

    def _removed(self) -> Path:
        if (folder := self._folder / _REMOVED).is_symlink():
            raise RunError(f"{_REMOVED} among the runs is a link, and the service follows none.")
        return folder

    def _move(self, run: Path, folder: Path) -> str:
        try:
            folder.mkdir(exist_ok=True)
            return run.rename(free_name(folder / run.name, is_folder=True)).name
        except OSError as error:
            raise RunError(f"Cannot move the run {run.name}: {error.strerror}.") from None

    def summary(self, name: str) -> dict[str, Any] | None:
        self._check_stored(name)
        with self._opened(name) as run:
            if run.game not in _SUMMARIZE:
                return None
            return _summary(run.path, run.count, (run.path / RUN_FILE).stat().st_mtime_ns) | {"run": name}

    def report(self, names: Sequence[str], extension: str) -> bytes:
        for name in names:
            self._check_stored(name)
        with ExitStack() as stack:
            document = api.document([stack.enter_context(self._opened(name)) for name in names])
        return render(document, extension)

    def _check_stored(self, name: str) -> None:
        if name not in _runs_in(self._folder):
            raise RunError(f"The run {self.status(name)['name']} holds no finished game yet.")

    @contextmanager
    def _opened(self, name: str) -> Iterator[Run]:
        """A run whose name is known to be in the listing."""
        try:
            if _has_link(self._folder / name):
                raise RunError(f"The run {name} holds a link, and the service follows none.")
            yield open_run(self._folder / name)
        except AnalyticsError as error:
            raise RunError(self._without_paths(str(error))) from None
        except _DAMAGE as error:
            raise RunError(self._without_paths(f"The run {name} cannot be read: {error!r}")) from None

    def _without_paths(self, message: str) -> str:
        return message.replace(f"{self._folder}{os.sep}", "")

    def _describe(self, name: str, job: Job | None, stored: bool) -> dict[str, Any]:
        status: dict[str, Any] = {"name": name, "game": None, "state": "failed", "games": 0, "requested": 0}
        status |= {"progress": None, "error": None, "notes": [], "request": None, "settings": None}
        if stored:
            try:
                with self._opened(name) as run:
                    status |= _of_folder(run, playing=job is not None and job.state == "running")
            except RunError as error:
                status["error"] = None if job else str(error)
        if job and (job.state != "stopped" or job.plan.games > status["requested"]):
            status |= _of_job(job, status["games"])
            status["error"] = job.error and self._without_paths(job.error)
        return status


def _runs_in(folder: Path) -> dict[str, float]:
    """When each run was last written to."""
    found = {}
    with suppress(OSError):
        for path in folder.iterdir():
            with suppress(OSError):
                if path.name.isprintable() and not path.is_symlink():
                    found[path.name] = (path / RUN_FILE).lstat().st_mtime
    return found


def _of_folder(run: Run, *, playing: bool) -> dict[str, Any]:
    state = "complete" if run.complete else "elsewhere" if not playing and in_use(run.path) else "stopped"
    return {
        "game": run.game,
        "settings": run.settings,
        "state": state,
        "games": run.count,
        "requested": run.requested,
        "request": _resuming_request(run) if state == "stopped" and not playing else None,
    }


def _resuming_request(run: Run) -> dict[str, Any] | None:
    """None if no request resumes the run, as when it is old or has a name of its own."""
    with suppress(LookupError, TypeError, ValueError):  # run.json may have been edited
        plan = RUN_REQUESTS[run.game].resuming(run).plan()
        if run.path == find_run(run.path.with_name(plan.name), plan.settings)[0]:
            return plan.request
    return None


def _of_job(job: Job, stored: int) -> dict[str, Any]:
    plan, progress = job.plan, job.progress if job.active else None
    return {
        "game": plan.body.game,
        "settings": plan.settings,
        "state": job.state,
        "games": min(stored, plan.games),
        "requested": plan.games,
        "notes": [*job.opening_notes, *job.notes],
        "request": None if job.active else plan.request,
        "progress": progress
        and {
            "rate": progress.rate,
            "seconds_left": progress.seconds_left,
            "headline": progress.headline,
            "estimate": progress.estimate and progress.estimate.to_json(),
        },
    }


def _has_link(folder: Path) -> bool:
    return folder.is_symlink() or any(path.is_symlink() for path in folder.rglob("*"))


@lru_cache(maxsize=256)
def _summary(folder: Path, games: int, _written: int) -> dict[str, Any]:
    run = open_run(folder)
    return _SUMMARIZE[run.game](run).to_json()


_MEDIA = {"html": "text/html", "pdf": "application/pdf"}
_REPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"

Beside = Annotated[tuple[str, ...], Query(description="Other runs, to compare with it.")]


def run_routes(pools: WorkerPools, directory: RunDirectory) -> APIRouter:
    router = APIRouter()
    run_body: Any = Annotated[reduce(or_, RUN_REQUESTS.values()), Field(discriminator="game")]

    @router.get("/runs")
    async def list_runs() -> Response:
        """The runs in hand, and then the others in the runs folder, the latest first."""
        return await pools.quick.answer(lambda: {"runs": directory.listing()})

    @router.post("/runs", status_code=202)
    async def start_run(body: run_body) -> Response:
        """Queue a simulation. The same request resumes a stopped run, and a larger count extends it."""
        return await pools.games.answer(lambda: directory.start(body.plan()), 202)

    @router.get("/runs/{name}")
    async def watch_run(name: str) -> Response:
        """A run's state. Once it has ended, `summary` is what `analytics simulate --json` gives."""
        status = await pools.quick.run(lambda: directory.status(name)) | {"summary": None}
        if status["state"] in ("complete", "stopped") and status["games"]:
            try:
                status["summary"] = await pools.summaries.run(lambda: directory.summary(name))
            except RunError as error:
                status |= {"state": "failed", "error": str(error)}
        return json_reply(status)

    @router.post("/runs/{name}/cancel")
    async def cancel_run(name: str) -> Response:
        """Stop a run, and keep the games that it has finished."""
        return await pools.quick.answer(lambda: directory.cancel(name))

    @router.post("/runs/{name}/remove")
    async def remove_run(name: str) -> Response:
        """Move a run to the subfolder .removed, and give its name there."""
        return await pools.quick.answer(lambda: {"name": directory.remove(name)})

    @router.post("/runs/removed/{name}/restore")
    async def restore_run(name: str) -> Response:
        """Bring a removed run back, and give its name."""
        return await pools.quick.answer(lambda: {"name": directory.restore(name)})

    @router.get(
        "/runs/{name}/report",
        response_class=Response,
        responses={200: {"content": {media: {} for media in _MEDIA.values()}}},
    )
    async def report_run(name: str, format: Literal["html", "pdf"] = "html", beside: Beside = ()) -> Response:
        """The report on the games finished so far, as `analytics report` writes it."""
        if len(beside) >= MAX_COMPARED_RUNS:
            raise InputError(f"A report of the service compares at most {MAX_COMPARED_RUNS} runs.")
        report = await pools.reports.run(lambda: directory.report([name, *beside], format))
        headers = {"Content-Disposition": f"inline; filename*=UTF-8''{quote(name)}.{format}"}
        if format == "html":
            headers["Content-Security-Policy"] = _REPORT_POLICY
        return Response(report, headers=headers, media_type=_MEDIA[format])

    return router
