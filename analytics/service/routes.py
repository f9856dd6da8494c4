"""The routes that list, play and review any game. They keep nothing between requests."""

from collections.abc import Collection
from functools import cache
from typing import Any, Literal, NamedTuple

from fastapi import APIRouter, Response

from analytics.api import new_match, open_match
from analytics.bowling import Rules
from analytics.bowling.engine.policies import POLICIES
from analytics.coach.match import Match
from analytics.errors import InputError
from analytics.lastword.engine.players import STRATEGIES
from analytics.registry import BoardEntry, GameEntry, entries, entry_of, game_names
from analytics.service.games import boards, bowling, lastword
from analytics.service.models import Action, ReviewOptions, ReviewRequest, Turn, playable, with_budget
from analytics.service.replies import WorkerPools, json_reply
from analytics.support.options import Option, options_of, value_text

GameName: Any = Literal[tuple(game_names())]


class ServedGame(NamedTuple):
    turn: type[Turn]
    rules: Collection[Option] = ()
    players: Collection[str] = ()  # of a run


@cache
def served(game: str) -> ServedGame:
    if isinstance(entry := entry_of(game), BoardEntry):
        return ServedGame(boards.turn_body(entry), options_of(entry.board))
    if game == "bowling":
        return ServedGame(bowling.BowlingTurn, options_of(Rules), POLICIES)
    return ServedGame(lastword.LastWordTurn, players=STRATEGIES)


def game_routes(pools: WorkerPools) -> APIRouter:
    router = APIRouter()

    @router.get("/games")
    async def list_games() -> Response:
        """The games, each with the options of its rules and the players that a run can have."""
        return json_reply({"games": [_described(entry) for entry in entries()]})

    bowling.add_routes(router, pools)
    lastword.add_routes(router, pools)
    for entry in entries():
        if isinstance(entry, BoardEntry):
            boards.add_routes(router, pools, entry)
        _add_play(router, pools, entry.name)

    @router.post("/review/{game}")
    async def review(game: GameName, body: ReviewRequest) -> Response:
        """Each decision of a record beside the best one, as `analytics review --json` gives it."""
        return await pools.of(game).answer(lambda: reviewed(body.record, game, body))

    return router


def _described(entry: GameEntry) -> dict[str, Any]:
    return {
        "name": entry.name,
        "title": entry.title,
        "summary": entry.summary,
        "board": isinstance(entry, BoardEntry),
        "aim": entry.board.aim if isinstance(entry, BoardEntry) else entry.summary,
        "options": [_described_option(option) for option in served(entry.name).rules],
        "players": list(served(entry.name).players),
    }


def _described_option(option: Option) -> dict[str, Any]:
    is_text = option.kind not in (bool, int)
    return {
        "name": option.name,
        "type": "text" if is_text else option.kind.__name__,
        "default": value_text(option.default) if is_text else option.default,
        "help": option.help,
        "choices": list(option.choices),
    }


def _add_play(router: APIRouter, pools: WorkerPools, game: str) -> None:
    model: Any = served(game).turn

    @router.post(f"/play/{game}", name=f"play_{game.replace('-', '_')}")
    async def play(body: model) -> Response:
        """Start a game, or go on from its record. The engine replies when the turn is its own."""
        return await pools.of(game).answer(
            lambda: shown(played(match_of(game, body), body, body.at), body.hint)
        )


def played(match: Match, turn: Action, at: int | None = None) -> Match:
    match = playable(match if at is None else match.rewound(at))
    match = match.undo() if turn.undo else match
    if at is None or turn.move is not None:  # a position that is only looked at may be the engine's
        match = match.reply()
    if turn.move is not None:
        match = match.after_hint() if turn.hinted and match.can_hint else match
        match = match.play(turn.move).reply()
    return match.after_hint() if turn.hint and match.can_hint else match


def shown(match: Match, hint: bool = False) -> dict[str, Any]:
    answer = match.to_json()
    if hint:
        answer["hint"] = match.hint().to_json() if match.can_hint else None
    if isinstance(entry_of(match.game), BoardEntry):
        answer["picture"] = match.draw()
    return answer | {"instructions": match.instructions}


def match_of(game: str, turn: Turn) -> Match:
    if turn.record is None:
        return new_match(game, **turn.options())
    if given := sorted(turn.model_fields_set - Turn.model_fields.keys() - turn.on_opening().keys()):
        raise InputError(f'The record holds the options of its game, so leave out "{given[0]}".')
    return open_match(turn.record, game, **turn.on_opening())


def reviewed(record: str, game: str, body: ReviewOptions) -> dict[str, Any]:
    match = open_match(record, game, **body.model_dump(include={"min_zipf", "player"}, exclude_none=True))
    return with_budget(match, body.budget).review().to_json(top=body.top)
