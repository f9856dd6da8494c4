"""The questions about the Last Word.

Each also takes the words, which differ by interface: the command line reads any list, and the service none.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from analytics.requests import PRESETS, engine_turn, game_seed, own_seat, run_seed, run_size
from analytics.support.options import REQUIRED, option

_TWO_WORDS = "Under sackson, a move must make two words."


def _rules() -> str:
    return option("henle", _TWO_WORDS, choices=PRESETS)


@dataclass(frozen=True)
class LastWordAdvice:
    grid: str = option(
        REQUIRED,
        'Nine letters, a phrase, rows joined by "/", or a file with a grid or a game; - for standard input.',
        metavar="GRID|RECORD",
        positional=True,
    )
    at: int | None = option(None, "With a record: the number of the move to advise on.")
    after: Sequence[str] = option((), 'Play these moves first, as in "I@c5 F@c6".', metavar="MOVES")
    move: str | None = option(None, "Score your own move, and say what it costs.", metavar="L@CELL")
    top: int = option(10, "How many moves to list. 0 lists all; a list by points omits those that score 0.")
    rank: str = option(
        "strength",
        "How to rank the moves. strength counts the replies; points is only what a move scores.",
        choices=("strength", "points"),
    )
    scores: str | None = option(
        None,
        "Your total and the opponent's. The engine then plays to win, and gives your chance.",
        metavar="A,B",
    )
    budget: int | None = option(
        None, "How many positions to search. By default, as many as for a hint or a review."
    )
    rules: str | None = option(None, f"{_TWO_WORDS} By default the record's, or henle.", choices=PRESETS)


@dataclass(frozen=True)
class LastWordSimulation:
    games: int = run_size("How many games to play. Each start is played twice, with the seats swapped.")
    players: str = option(
        "greedy,greedy", "Two players, such as greedy, lookahead:3 or strong.", metavar="A,B", has_items=True
    )
    start: str | None = option(
        None, "The grid that every game starts from. By default, random letters.", metavar="GRID"
    )
    rules: str = _rules()
    seed: int = run_seed()


@dataclass(frozen=True)
class LastWordPlay:
    engine: str = engine_turn()
    player: str | None = own_seat()
    level: str = option(
        "lookahead",
        "How well the engine plays: random, greedy, lookahead or strong.",
        metavar="PLAYER",
    )
    start: str | None = option(
        None, "The grid to start from: nine letters, or a phrase. By default, random letters.", metavar="GRID"
    )
    seed: int | None = game_seed()
    rules: str = _rules()


@dataclass(frozen=True)
class LastWordDrill:
    rules: str = _rules()
