"""The requests and routes of every board game."""

from dataclasses import replace
from typing import Any

from fastapi import APIRouter, Response

from analytics import boards
from analytics.boards.requests import BoardPlay, BoardSearch
from analytics.registry import BoardEntry
from analytics.service.models import BoardBudget, Turn, board_budget, body_of, field_for
from analytics.service.replies import WorkerPools
from analytics.support.options import options_of


def _game_fields(entry: BoardEntry) -> dict[str, Any]:
    """A game checks its own choices, in its own words."""
    return {each.name: field_for(replace(each, choices=())) for each in options_of(entry.board)}


def _example(entry: BoardEntry) -> dict[str, Any]:
    return {each.name: each.example for each in options_of(entry.board) if each.example is not None}


def turn_body(entry: BoardEntry) -> type[Turn]:
    example = _example(entry) | {"seed": 1, "engine": "first"}
    return body_of(f"{entry.board.__name__}Turn", BoardPlay, Turn, example=example, **_game_fields(entry))


def add_routes(router: APIRouter, pools: WorkerPools, entry: BoardEntry) -> None:
    fields = _game_fields(entry)
    model: Any = body_of(
        f"{entry.board.__name__}Search",
        BoardSearch,
        example=_example(entry),
        budget=(BoardBudget, None),
        winner_only=bool,
        **fields,
    )

    @router.post(f"/solve/{entry.name}", name=f"solve_{entry.name.replace('-', '_')}")
    async def solve(body: model) -> Response:
        """Who wins and each move's value, as `analytics solve --json` gives them, within the budget."""
        game = boards.make_game(entry.name, body.model_dump(include=set(fields)))
        budget = board_budget(game, body.budget)
        search = boards.decide if body.winner_only else boards.solve
        return await pools.boards.answer(lambda: search(game, after=body.after, budget=budget).to_json())
