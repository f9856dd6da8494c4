"""The options that the games' requests share, and the questions that every game takes.

A game's `requests` module has a dataclass for each question, from which `cli` makes its flags and `service`
its body. Each field is passed to the Python call as the keyword of that name. What only one interface has,
such as a file to write, is declared in that interface.
"""

from dataclasses import dataclass

from analytics.sim.experiment import DEFAULT_SEED, MAX_COUNT, MAX_SEED
from analytics.support.options import option

PRESETS = ("henle", "sackson")


def run_size(help: str) -> int:
    return option(10_000, help, limits=(1, MAX_COUNT))


def run_seed() -> int:
    return option(DEFAULT_SEED, "The same seed gives the same deals or starts.", limits=(0, MAX_SEED))


def game_seed() -> int | None:
    return option(None, "The same seed gives the same game. By default a fresh one.", limits=(0, MAX_SEED))


def engine_turn() -> str:
    return option(
        "second",
        "Whether the engine moves first or second. With none, two people play.",
        choices=("first", "second", "none"),
    )


def own_seat() -> str | None:
    return option(None, "Which player you are, when two people play.", choices=("first", "second"))


@dataclass(frozen=True)
class DrillQuestion:
    count: int = option(10, "How many positions to set.")
    seed: int | None = option(
        None, "The same seed gives the same new positions. By default a fresh one.", limits=(0, MAX_SEED)
    )
    kind: str | None = option(None, "Only this kind of error, as a review names it.", metavar="NAME")
    player: str | None = own_seat()
    variant: str | None = option(
        None, "Only games of these rules and words, as a drill names them.", metavar="NAME"
    )


@dataclass(frozen=True)
class ReviewQuestion:
    top: int = option(0, "List only so many of the worst decisions; 0 lists all.")
    budget: int | None = option(None, "How many positions to search for each move. Not for bowling.")
    player: str | None = own_seat()
