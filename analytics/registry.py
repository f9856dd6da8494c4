"""Each game, declared once. Commands, routes, matches and reports take their lists from here.

An entry imports its game inside its methods, so that asking for one game loads no other game's kernels.
"""

from __future__ import annotations

import reprlib
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from analytics.errors import InputError
from analytics.support.text import slug

if TYPE_CHECKING:
    from analytics.boards.game import Game
    from analytics.coach.match import Match
    from analytics.coach.record import Record
    from analytics.report.document import Document
    from analytics.sim.store.run import Run


class GameEntry(ABC):
    """What every game offers. The games of one subpackage share a subclass."""

    name: str
    title: str
    summary: str
    other_names: tuple[str, ...] = ()
    opening_options: tuple[str, ...] = ()  # those that a record cannot hold
    reviews_runs = False

    @abstractmethod
    def new_match(self, **options: Any) -> Match: ...

    @abstractmethod
    def open_match(self, record: Record, **options: Any) -> Match: ...

    @abstractmethod
    def document(self, runs: Sequence[Run], review: bool) -> Document:
        """The report on runs of this subpackage's games. `review` counts only where it `reviews_runs`."""

    @abstractmethod
    def compile_kernels(self) -> None:
        """Make the smallest use of each kernel, which compiles it."""

    def ladder(self, errors: float) -> str | None:
        """Where so many points of errors a game place a player, if the game has strategies to compare."""
        return None

    def check_options(self, given: dict[str, Any], known: Sequence[str]) -> None:
        for option in given:
            if option not in known:
                raise InputError(
                    f"The option {reprlib.repr(option)} does not apply to this game of {self.name}."
                )


class BowlingEntry(GameEntry):
    name = "bowling"
    title = "Bowling Solitaire"
    summary = "Bowl ten frames with cards: three piles knock down ten pins."
    other_names = ("bowling-solitaire",)
    reviews_runs = True

    def new_match(self, **options: Any) -> Match:
        from analytics.bowling.coaching.match import BowlingMatch

        return BowlingMatch.new(**options)

    def open_match(self, record: Record, **options: Any) -> Match:
        from analytics.bowling.coaching.match import BowlingMatch

        return BowlingMatch.read(record)

    def ladder(self, errors: float) -> str:
        from analytics.bowling.coaching.review import place_on_ladder

        return place_on_ladder(errors)

    def document(self, runs: Sequence[Run], review: bool) -> Document:
        from analytics.bowling.findings.report import document

        return document(runs, review)

    def compile_kernels(self) -> None:
        import numpy as np

        from analytics.bowling.coaching.target import target_chances
        from analytics.bowling.engine.objectives import pins_objective
        from analytics.bowling.engine.policies import POLICIES
        from analytics.bowling.engine.solver import deal, rate_deals, rate_plays
        from analytics.bowling.game.cards import END
        from analytics.bowling.game.rack import Rack
        from analytics.bowling.game.rules import Rules
        from analytics.bowling.simulation.experiment import Bowling
        from analytics.bowling.simulation.solving import WIDEST, solve

        rules, objective = Rules(), pins_objective(1)
        for policy in POLICIES:
            Bowling(rules, policy, "pins", seed=0).prepare()
        dealt = deal(0, 0, 1)
        rate_deals(rules, objective, np.array([dealt.pins]), np.array([dealt.tops]))
        rate_plays(rules, [objective], np.array([dealt.cards]), [[END]])
        target_chances(Rack.start(dealt, rules).position, 0)
        solve(rules, within=WIDEST)


class LastWordEntry(GameEntry):
    name = "lastword"
    title = "The Last Word"
    summary = "Add letters to a grid, and score for the words that they make."
    other_names = ("last-word", "the-last-word")
    opening_options = ("dictionary", "min_zipf", "budget")

    def new_match(self, **options: Any) -> Match:
        from analytics.lastword.coaching.match import LastWordMatch

        self.check_options(options, ("seed", "engine", "level", "start", "rules", *self.opening_options))
        return LastWordMatch.new(**options)

    def open_match(self, record: Record, **options: Any) -> Match:
        from analytics.lastword.coaching.match import LastWordMatch

        return LastWordMatch.read(record, **options)

    def document(self, runs: Sequence[Run], review: bool) -> Document:
        from analytics.lastword.findings.report import document

        return document(runs)

    def compile_kernels(self) -> None:
        from analytics.lastword import advise, simulate

        advise("FASTENSEA", rank="points")
        advise("FASTENSEA", budget=1000)
        self.new_match(seed=1, engine="first").reply()
        with TemporaryDirectory() as folder:
            simulate(2, out=Path(folder, "run"), workers=1)


# The default boards are too small to use a kernel.
_LARGE_BOARDS: dict[str, dict[str, Any]] = {
    "hold-that-line": {"size": "5x5"},
    "cutting-corners": {"moves": 7},
    "springerle": {"board": "xbb/bbb/bbb"},
}


class BoardEntry(GameEntry):
    opening_options = ("budget",)

    def __init__(self, board: type[Game]) -> None:
        self.board = board
        self.name, self.title, self.summary = board.name, board().title, board.summary

    def new_match(self, **options: Any) -> Match:
        from analytics.boards.coaching.match import BoardMatch

        return BoardMatch.new(self.name, **options)

    def open_match(self, record: Record, **options: Any) -> Match:
        from analytics.boards.coaching.match import BoardMatch

        return BoardMatch.read(self.name, record, **options)

    def document(self, runs: Sequence[Run], review: bool) -> Document:
        from analytics.boards.findings import document

        return document(runs)

    def compile_kernels(self) -> None:
        game = self.board(**_LARGE_BOARDS.get(self.name, {}))
        if prover := game.prover():
            prover.prove(game.start(), 1, 1)


def entries() -> Iterator[GameEntry]:
    """The board games come last, so that a search for another game ends before it imports them."""
    yield BowlingEntry()
    yield LastWordEntry()

    from analytics.boards.games import GAMES

    yield from map(BoardEntry, GAMES.values())


def game_names() -> list[str]:
    return [entry.name for entry in entries()]


def entry_of(game: str) -> GameEntry:
    """The game with this name or title, as a person types it."""
    wanted = slug(game)
    for entry in entries():
        if wanted in (entry.name, *entry.other_names):
            return entry
    raise InputError(f"Unknown game {reprlib.repr(game)}; the games are {', '.join(game_names())}.")


def game_named(typed: str) -> str:
    return entry_of(typed).name
