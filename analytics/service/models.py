"""What the bodies of requests share, and what one request may cost."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StrictBool, create_model

from analytics.boards import CuttingCorners, Game, HoldThatLine
from analytics.boards.coaching.match import BoardMatch
from analytics.boards.game import MOVE_BUDGET
from analytics.coach.match import Match
from analytics.errors import InputError
from analytics.lastword import Player
from analytics.lastword.coaching.match import LastWordMatch
from analytics.requests import ReviewQuestion
from analytics.sim.experiment import MAX_SEED
from analytics.support.options import REQUIRED, Option, options_of, value_text

MAX_BODY = 64 * 1024
MAX_GAMES_BODY = 32 * 1024 * 1024  # of the routes that take many games, or a drill history
GAMES_ROUTES = ("/api/library/import", "/api/progress/", "/api/drill/")
BODY_SECONDS = 10
MAX_WAITING_RUNS = 8
MAX_COMPARED_RUNS = 8

SMALL_BOARD_BUDGET = 100_000
LARGE_BOARD_BUDGET = 5_000  # in the plain search, a position of a large board costs up to 30 times more
MAX_PLAYER_DEPTH = 3
MAX_PLAYER_BUDGET = 20_000
PLAYER_ZIPFS = (3, 4, 5)  # each makes a dictionary, with an index of its own

_PAST_IT = "The command line has no such limit."


def board_budget(game: Game, asked: int | None) -> int:
    """The positions that a search of this board may visit: as many as are allowed, unless fewer are asked."""
    if game.move_budget > MOVE_BUDGET:  # the game asks for more only where its kernel is quick
        most = game.move_budget
    else:
        most = SMALL_BOARD_BUDGET if _is_small(game) else LARGE_BOARD_BUDGET
    if asked is not None and asked > most:
        raise InputError(f"The service searches at most {most:,} positions of this board. {_PAST_IT}")
    return most if asked is None else asked


def _is_small(game: Game) -> bool:
    if isinstance(game, CuttingCorners):
        return True  # the long games have a kernel
    if isinstance(game, HoldThatLine):
        columns, rows = map(int, game.size.split("x"))
        return columns * rows <= 25
    return len(game.after().moves) <= 36


def check_player(player: Player) -> None:
    if (player.depth or 0) > MAX_PLAYER_DEPTH:
        raise InputError(f"In the service a player looks at most {MAX_PLAYER_DEPTH} moves deep. {_PAST_IT}")
    if (player.budget or 0) > MAX_PLAYER_BUDGET:
        raise InputError(
            f"In the service a player searches at most {MAX_PLAYER_BUDGET:,} positions. {_PAST_IT}"
        )
    if player.min_zipf not in (None, *PLAYER_ZIPFS):
        raise InputError(f"In the service a player's least frequency is zipf3, zipf4 or zipf5. {_PAST_IT}")


def with_budget(match: Match, asked: int | None = None) -> Match:
    """The match, with its hints and its review held to the service's limits."""
    if isinstance(match, BoardMatch):
        return replace(match, budget=board_budget(match.position.game, asked))
    if asked is not None:
        raise InputError("Only the board games have a budget.")
    return match


def playable(match: Match) -> Match:
    """The same, for a match in which the engine is to move too."""
    if isinstance(match, LastWordMatch):
        check_player(match.level)
    return with_budget(match)


def _no_switch(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("should be a number")
    return value


def _text(value: Any) -> Any:
    """A list stands for its items with spaces between, and null in it for "-"."""
    if isinstance(value, list) and all(item is None or type(item) in (int, str) for item in value):
        return " ".join("-" if item is None else str(item) for item in value)
    return value


def between(least: int, most: int) -> tuple[Any, ...]:
    """The checks on a whole number, to unpack into `Annotated`."""
    return Field(ge=least, le=most), BeforeValidator(_no_switch)


Small = Annotated[int, *between(0, 10**6)]
Seed = Annotated[int, *between(0, MAX_SEED)]
Items = Annotated[str, BeforeValidator(_text, json_schema_input_type=str | list[int | str | None])]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    def without(self, *parts: type["Body"]) -> dict[str, Any]:
        return self.model_dump(exclude={name for part in parts for name in part.model_fields})


def field_for(option: Option, *, overrides: bool = False) -> tuple[Any, Any]:
    """Its type and its `Field`. One that `overrides` a preset is null unless it is given."""
    kind: Any = option.kind
    default = option.default
    if option.choices:
        kind = Literal[option.choices]
    elif kind is bool:
        kind = StrictBool
    elif kind is int:
        kind = Annotated[int, *between(*option.limits)]
    elif kind in (tuple, Sequence) or option.has_items:
        kind, default = Items, value_text(default) if isinstance(default, tuple) else default
    if overrides or default is None:
        return kind | None, Field(None, description=option.help)
    return kind, Field(... if default is REQUIRED else default, description=option.help)


def body_of(name: str, request: type, *bases: type[Body], example: Any = None, **fields: Any) -> Any:
    """A body with a field for each option of the `request`.

    The `fields`, as `create_model` takes them, add to those or replace them. A bare type keeps the default.
    """
    derived = {option.name: field_for(option) for option in options_of(request)}
    for key, field in fields.items():
        derived[key] = field if isinstance(field, tuple) else (field, derived[key][1])
    config = ConfigDict(json_schema_extra=None if example is None else {"examples": [example]})
    return create_model(name, __base__=bases or Body, __config__=config, **derived)  # type: ignore[call-overload]


MinZipf = Annotated[
    Literal[0, 3, 4, 5] | None,
    Field(description="The Last Word: the players know only words this frequent, or at 0 every word."),
]

Seat = Annotated[
    Literal["first", "second"] | None,
    Field(description="In a game between two people, the one who you were."),
]

BoardBudget = Annotated[
    Annotated[int, Field(ge=1), BeforeValidator(_no_switch)] | None,  # `board_budget` states the limit
    Field(description="Board games: by default the most that the service allows."),
]


class Action(Body):
    move: str | None = None
    hinted: StrictBool = Field(default=False, description="The move was made with a hint, and is marked so.")
    hint: StrictBool = Field(default=False, description="Also rank the moves that are then open.")
    undo: StrictBool = Field(default=False, description="First take back the last move that a person made.")


class Turn(Action):
    """With no `record` a game starts, and the fields besides these six are its options."""

    record: str | None = Field(default=None, description="The game so far, as the last answer gave it.")
    at: Small | None = Field(default=None, description="Go back to where so many moves had been made.")

    def options(self) -> dict[str, Any]:
        """The keywords that start the game."""
        return self.without(Turn)

    def on_opening(self) -> dict[str, Any]:
        """The options that a record does not hold."""
        return {}


ReviewOptions: Any = body_of(
    "ReviewOptions", ReviewQuestion, budget=(BoardBudget, None), min_zipf=(MinZipf, None)
)


class ReviewRequest(ReviewOptions):
    record: str
