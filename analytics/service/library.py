"""The routes of the library: the games that the service keeps, and the progress and drills on them."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, HTTPException, Response
from pydantic import Field, StrictBool

from analytics.api import may_be_of, open_match
from analytics.coach.games import gather
from analytics.coach.history import DrillHistory, read_history, update_history
from analytics.coach.library import MAX_RECORDS, MOVED_ON, Library, RecordFile, Saved, Skipped, begun
from analytics.coach.progress import ProgressReport
from analytics.coach.schedule import schedules
from analytics.coach.transfer import Import, exported
from analytics.errors import ConflictError, InputError
from analytics.registry import game_names
from analytics.service.coaching import Attempt, Judged, Sitting
from analytics.service.models import Action, Body, MinZipf, ReviewOptions, Seat
from analytics.service.replies import WorkerPools
from analytics.service.routes import GameName, match_of, played, reviewed, served, shown
from analytics.support.files import read_text


class KeptTurn(Action):
    version: str | None = Field(
        None, description="As last seen. If the game has gone on, nothing is changed."
    )
    record: str | None = Field(None, description="With `version`: the game as it was before an undo.")
    min_zipf: MinZipf = None
    player: Seat = None


class LibrarySitting(Sitting):
    new: StrictBool = Field(False, description="Seeded positions, in place of the library's mistakes.")


class GivenFile(Body):
    name: Annotated[str, Field(max_length=300)] = "the file"
    text: str


class ImportRequest(Body):
    files: list[GivenFile] = Field([], max_length=MAX_RECORDS, description="Records and exports.")
    game: GameName | None = Field(None, description="For records that name none.")
    storage: dict[str, str] = Field({}, description="The local storage of release 0.2's page.")


def library_routes(pools: WorkerPools, folder: Path) -> APIRouter:
    library = Library(folder.expanduser().resolve(), open_match)
    if library.folder.exists() and not library.folder.is_dir():
        raise InputError(f"{folder} is a file, and records need a folder. Choose another with --records.")
    router = APIRouter(prefix="/library")
    for game in game_names():
        _add_new(router, pools, library, game)
    _add_games(router, pools, library)
    _add_keeping(router, pools, library)
    _add_coaching(router, pools, library)
    return router


def _path_of(library: Library, name: str) -> Path:
    if path := library.files().get(name):
        return path
    raise HTTPException(404, "There is no game of that name; /api/library lists them.")


def _add_new(router: APIRouter, pools: WorkerPools, library: Library, game: str) -> None:
    model: Any = served(game).turn

    @router.post(f"/new/{game}", name=f"new_{game.replace('-', '_')}", status_code=201)
    async def new(body: model) -> Response:
        """Start a game, or go on from a record in a new one, and keep it. With `at`, it is practice."""
        if body.undo:
            raise InputError('A new game has no "undo".')

        def start() -> dict[str, Any]:
            library.check_room()
            match = match_of(game, body).with_header(id=None, date=None)
            if body.at is not None:
                match = match.rewound(body.at).with_header(hinted=(), practice=True)
            file = library.add(begun(played(match, body)))
            return shown(file.match, body.hint) | {"name": file.path.name}

        return await pools.of(game).answer(start, 201)


def _add_games(router: APIRouter, pools: WorkerPools, library: Library) -> None:
    async def answer(name: str, job: Callable[[RecordFile], dict[str, Any]]) -> Response:
        file = await pools.games.run(lambda: RecordFile.load(_path_of(library, name), library.open))
        return await pools.of(file.match.game).answer(lambda: job(file))

    @router.get("/games/{name}")
    async def look(name: str) -> Response:
        """A game as it stands."""
        return await answer(name, lambda file: shown(file.match) | {"name": name})

    @router.post("/games/{name}")
    async def go_on(name: str, body: KeptTurn) -> Response:
        """Move, undo or ask for a hint, and save the game. The engine replies in its turn."""

        def turn(file: RecordFile) -> dict[str, Any]:
            if body.version not in (None, file.match.version):
                raise ConflictError(MOVED_ON)
            if body.record is not None and body.version is None:
                raise InputError('A "record" replaces the game, so give the "version" that you last saw.')
            match = file.match
            if body.record is not None or body.min_zipf is not None:
                words = body.model_dump(include={"min_zipf"}, exclude_none=True)
                opened = library.open(body.record or file.text, match.game, **words)
                match = opened.with_header(match.header).with_hints(opened.header.hinted)
            match = played(match.with_player(body.player), body)
            file.save(match)
            return shown(match.with_header(file.match.header), body.hint) | {"name": name}

        return await answer(name, turn)

    @router.post("/games/{name}/review")
    async def review_kept(name: str, body: ReviewOptions) -> Response:
        """As `analytics review --json` gives it."""
        return await answer(name, lambda file: reviewed(file.text, file.match.game, body))


def _add_keeping(router: APIRouter, pools: WorkerPools, library: Library) -> None:
    @router.get("")
    async def list_library() -> Response:
        """The folder, and how each game in it stands, the latest first."""
        folder = str(library.folder)
        return await pools.games.answer(
            lambda: {"folder": folder, "games": library.entries(), "removed": library.removed.entries()}
        )

    @router.get("/games/{name}/record")
    async def download(name: str) -> Response:
        """The game's record, as a file."""
        text = await pools.quick.run(lambda: read_text(_path_of(library, name), "record"))
        return Response(text, headers=_attachment(name), media_type="text/plain")

    @router.post("/games/{name}/remove")
    async def remove(name: str) -> Response:
        """Move a game to the removed ones, and give its name there."""
        return await pools.quick.answer(lambda: {"name": library.remove(_path_of(library, name))})

    @router.post("/removed/{name}/restore")
    async def restore(name: str) -> Response:
        """Bring a removed game back, and give its name."""
        return await pools.quick.answer(lambda: {"name": library.restore(_path_of(library.removed, name))})

    @router.get("/export")
    async def export() -> Response:
        """Every record and drill history, as one file."""
        response = await pools.games.answer(lambda: exported(library, game_names()))
        response.headers.update(_attachment("sackson-games.json"))
        return response

    @router.post("/import")
    async def import_games(body: ImportRequest) -> Response:
        """Add records, exports, and what an older page stored."""

        def take() -> dict[str, Any]:
            job = Import(library, game_names())
            job.take_storage(body.storage)
            for file in body.files:
                job.take_file(file.name, file.text, body.game)
            return job.to_json()

        return await pools.imports.answer(take)


def _attachment(name: str) -> dict[str, str]:
    return {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}


def _add_coaching(router: APIRouter, pools: WorkerPools, library: Library) -> None:
    def history_of(game: str) -> DrillHistory:
        return read_history(library.history_path(game))

    def saved(game: str, every: list[Saved | Skipped] | None = None) -> list[Saved | Skipped]:
        found = library.saved() if every is None else every
        return [each for each in found if isinstance(each, Skipped) or may_be_of(game, each.record or "")]

    @router.get("/progress/{game}")
    async def library_progress(game: GameName, player: Seat = None) -> Response:
        """As `analytics review FOLDER --json` gives it."""
        return await pools.of(game).answer(
            lambda: ProgressReport.of(gather(Judged().adapter(game), saved(game), player)).to_json()
        )

    @router.get("/drills")
    async def list_drills() -> Response:
        """For each game and variant, how many positions are due, and when the next are."""

        def listing() -> dict[str, Any]:
            every = library.saved()
            drills = [
                {"game": game, **schedule.to_json()}
                for game in game_names()
                for schedule in schedules(
                    gather(Judged().adapter(game), saved(game, every)), history_of(game)
                )
            ]
            return {"drills": drills}

        return await pools.games.answer(listing)

    @router.post("/drill/{game}")
    async def library_drill(game: GameName, body: LibrarySitting) -> Response:
        """Positions to practise, as `analytics drill FOLDER --json` gives them."""
        return await pools.of(game).answer(
            lambda: body.drill(game, None if body.new else saved(game), history_of(game))
        )

    @router.post("/drill/{game}/answer")
    async def library_answer(game: GameName, body: Attempt) -> Response:
        """The grade of a move, the reason, and when its position is next due. The answer is kept."""

        def graded() -> dict[str, Any]:
            reply = body.reply(game, DrillHistory())
            history = update_history(library.history_path(game), reply.added_to)
            return replace(reply, history=history).to_json()

        return await pools.of(game).answer(graded)
