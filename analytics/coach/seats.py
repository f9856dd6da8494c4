"""The two players of a game, and which of them is the engine."""

from analytics.support.options import one_of

SEATS = ("first", "second")
NO_ENGINE = "none"


def engine_seat(engine: str | None) -> str:
    return one_of(engine, (*SEATS, NO_ENGINE), "seat for the engine")


def player_seat(player: str) -> str:
    return one_of(player, SEATS, "player")


def seat_of(moves_made: int) -> str:
    return SEATS[moves_made % 2]
