"""The routes for progress and drills that keep nothing: the caller sends its games and its history."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, Response
from pydantic import Field

from analytics.api import adapter_for
from analytics.coach.drill import Reply, make_drill, reply_to
from analytics.coach.games import gather
from analytics.coach.history import DrillHistory
from analytics.coach.library import Saved, Skipped
from analytics.coach.progress import ProgressReport
from analytics.coach.summary import GameAdapter
from analytics.errors import InputError
from analytics.registry import BoardEntry, entry_of
from analytics.requests import DrillQuestion
from analytics.service.models import (
    Body,
    MinZipf,
    Seat,
    Small,
    Turn,
    between,
    body_of,
    playable,
    with_budget,
)
from analytics.service.replies import WorkerPools
from analytics.service.routes import GameName, served
from analytics.support.options import options_of
from analytics.support.validation import FieldError, validated

MOST_GAMES = 200
MOST_PUZZLES = 10

History = Annotated[dict[str, Any] | None, Field(description="As the last answer gave it.")]


class Judged(Body):
    min_zipf: MinZipf = None

    def adapter(self, game: str, **rules: Any) -> GameAdapter:
        """Each match is held to the service's limits, which on a board may change its review."""
        adapter = adapter_for(game, rules | self.model_dump(include={"min_zipf"}, exclude_none=True))
        return replace(
            adapter,
            open=lambda record: with_budget(adapter.open(record)),
            new=lambda seed: playable(adapter.new(seed)),
            settings=adapter.settings + ("limited" if isinstance(entry_of(game), BoardEntry) else ""),
        )


_Sitting: Any = body_of(
    "Sitting",
    DrillQuestion,
    Judged,
    count=Annotated[int, *between(1, MOST_PUZZLES)],
    options=(dict[str, Any], Field({}, description="Seeded positions: the rules, as /api/play takes them.")),
)


class Sitting(_Sitting):
    def drill(
        self, game: str, games: Sequence[Saved | Skipped] | None, history: DrillHistory
    ) -> dict[str, Any]:
        """Without games, the positions are seeded."""
        if games is not None and self.options:
            raise InputError('Positions from your own games take no "options"; leave it out.')
        asked = self.model_dump(include={each.name for each in options_of(DrillQuestion)})
        return make_drill(self.adapter(game, **self._rules(game)), games, history, **asked).to_json()

    def _rules(self, game: str) -> dict[str, Any]:
        if not self.options:
            return {}
        if clashes := self.options.keys() & {*Turn.model_fields, "seed", "engine", "player"}:
            raise InputError(f'The "options" of a drill are its rules; leave out "{min(clashes)}".')
        try:
            options = validated(served(game).turn, self.options).options()
        except FieldError as error:
            raise InputError(f'The "options" are wrong: {error}.') from None
        return {name: value for name, value in options.items() if name not in ("seed", "engine", "player")}


class Attempt(Judged):
    record: str
    move: str
    at: Small | None = Field(None, description="Go back to where so many moves of the record had been made.")

    def reply(self, game: str, history: DrillHistory) -> Reply:
        match = self.adapter(game).open(self.record)
        if self.at is None:
            return reply_to(match, self.record, self.move, history)
        match = match.rewound(self.at)
        return reply_to(match, match.record(), self.move, history)


class KeptGame(Body):
    name: Annotated[str, Field(max_length=200)] | None = None
    record: str | None = None
    tally: dict[str, Any] | None = Field(None, description="As release 0.2 gave it; for want of a record.")


class SentGames(Judged):
    games: list[KeptGame] = Field(
        [], max_length=MOST_GAMES, description="Oldest first, unless all are dated."
    )
    player: Seat = None

    def saved(self) -> list[Saved]:
        numbered = enumerate(self.games, 1)
        return [Saved(game.name or f"record {n}", game.record, game.tally) for n, game in numbered]


class DrillRequest(Sitting, SentGames):
    history: History = None


class AnswerRequest(Attempt):
    history: History = None


def _history(data: History) -> DrillHistory:
    return DrillHistory() if data is None else DrillHistory.from_json(data)


def coaching_routes(pools: WorkerPools) -> APIRouter:
    router = APIRouter()

    @router.post("/progress/{game}")
    async def progress(game: GameName, body: SentGames) -> Response:
        """A row for each game and the costliest kinds of error, as `analytics review FOLDER --json` gives."""

        def report() -> dict[str, Any]:
            found = gather(body.adapter(game), body.saved(), body.player)
            return ProgressReport.of(found.or_refuse()).to_json()

        return await pools.of(game).answer(report)

    @router.post("/drill/{game}")
    async def drill(game: GameName, body: DrillRequest) -> Response:
        """Positions to practise, as `analytics drill --json` gives them."""
        return await pools.of(game).answer(
            lambda: body.drill(game, body.saved() or None, _history(body.history))
        )

    @router.post("/drill/{game}/answer")
    async def answer(game: GameName, body: AnswerRequest) -> Response:
        """The grade of a move in the position of a record, the reason, and the history with it added."""

        def graded() -> dict[str, Any]:
            reply = body.reply(game, _history(body.history))
            return reply.to_json() | {"history": reply.history.to_json()}

        return await pools.of(game).answer(graded)

    return router
