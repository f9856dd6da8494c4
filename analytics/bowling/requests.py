"""The questions about Bowling Solitaire. Each also takes a preset and the switches of `Rules`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from analytics.bowling.engine.objectives import OBJECTIVES
from analytics.bowling.engine.policies import POLICIES
from analytics.bowling.engine.value_tables import WITHIN
from analytics.requests import game_seed, run_seed, run_size
from analytics.support.options import REQUIRED, option
from analytics.support.text import listed

BONUSES = ("none", "spare", "strike", "double")


def _cards(default: Any, help: str) -> Any:
    return option(default, help, metavar="CARDS", has_items=True)


def _frame() -> int | None:
    return option(None, "The frame, 1 to 10; or 11 or 12 for the tenth frame's extra racks.", is_count=False)


def _pending() -> str | None:
    help = "The spare or strike that is waiting for this frame's pins; double is two strikes in a row."
    return option(None, help, choices=BONUSES)


def _objective() -> str:
    descriptions = listed([each.description for each in OBJECTIVES.values()], "or")
    return option("score", f"What to play for: {descriptions}.", choices=tuple(OBJECTIVES))


def _target() -> int | None:
    return option(None, "Play for the chance of ending on this score or more.", metavar="POINTS")


def _policy() -> str:
    policies = listed([f"{each.name} ({each.description})" for each in POLICIES.values()], "or")
    help = f"Who plays: {policies}; or a function of your own."
    return option("optimal", help, metavar="NAME|FILE.py:FUNCTION", choices=tuple(POLICIES))


@dataclass(frozen=True)
class BowlingAdvice:
    pins: str = _cards(REQUIRED, "The cards of pins 1 to 10, the head pin first; - for a fallen pin.")
    tops: str = _cards(REQUIRED, "The top cards of piles 1, 2 and 3; - for an empty pile.")
    after: str | None = option(
        None,
        "The plays since the deal, with the cards that each turned up in brackets: '2:1,2 (9) end (3 8 6)'.",
        metavar="PLAYS",
        has_items=True,
    )
    sizes: str | None = option(
        None, "How many cards each pile has left, counting its top card.", metavar="'N N N'", has_items=True
    )
    gone: str | None = _cards(None, "The fallen pins and the used or discarded pile cards, in any order.")
    unseen: str | None = _cards(None, "The face-down cards, in any order, in place of the cards gone.")
    ball: int | None = option(None, "The ball in play.  [default: 1]", is_count=False)
    frame: int | None = _frame()
    pending: str | None = _pending()
    objective: str = _objective()
    target: int | None = _target()
    score: int | None = option(
        None,
        "With a target: your points so far, counting the pins now down.",
        metavar="POINTS",
    )
    sheet: str | None = option(
        None,
        "Your rolls so far, such as 'X 7/ 9--', in place of the score, the frame and the pending bonus.",
        metavar="ROLLS",
        has_items=True,
    )


@dataclass(frozen=True)
class BowlingEvaluation:
    objective: str = _objective()
    frame: int | None = _frame()
    pending: str | None = _pending()


@dataclass(frozen=True)
class BowlingScore:
    rolls: Sequence[str] = option(
        REQUIRED,
        "0 to 10, or X (strike), / (spare) and -, F or G (no pins).",
        metavar="ROLL",
        positional=True,
    )


@dataclass(frozen=True)
class BowlingSimulation:
    deals: int = run_size("How many deals to play. Each is one frame, so ten make a game.")
    policy: str = _policy()
    objective: str = _objective()
    seed: int = run_seed()


@dataclass(frozen=True)
class BowlingSolving:
    within: float = option(WITHIN, "How exact the score must be: its 95% margin.", metavar="POINTS")
    clairvoyant: bool = option(False, "Solve for a player who sees the face-down cards: an upper bound.")
    seed: int = run_seed()


@dataclass(frozen=True)
class BowlingPlay:
    seed: int | None = game_seed()
    own_cards: bool = option(False, "Play with real cards, and type each as you see it.")
    target: int | None = _target()
