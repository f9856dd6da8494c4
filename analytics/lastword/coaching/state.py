"""How a game stands, and which words its players know: what a match and its review both read."""

import re
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Self

from analytics.coach.match import Duel
from analytics.coach.seats import SEATS
from analytics.errors import NotationError
from analytics.lastword.coaching.analysis import DEFAULT_BUDGET, Analysis
from analytics.lastword.engine.search import ScoredBoard
from analytics.lastword.game.grid import Grid, Move
from analytics.lastword.game.rules import Play
from analytics.lastword.words.dictionary import Dictionary, check_zipf
from analytics.support.text import listed

_NAMED = 5  # claims in one remark
_STEP = re.compile(r"([0-9]+(?:\.[0-9]+)?)(?: +from +move +([1-9][0-9]?))?", re.IGNORECASE)


@dataclass(frozen=True)
class Vocabulary:
    """The engine scores only the words that it knows, so a change must leave its earlier moves as they were.

    >>> print(Vocabulary.parse("4").changed(11, 3))
    4, 3 from move 12
    """

    steps: tuple[tuple[int, float], ...] = ()  # the moves made, and the least Zipf frequency from then on

    @classmethod
    def parse(cls, text: str) -> Self:
        vocabulary = cls()
        for part in text.split(","):
            step = _STEP.fullmatch(part.strip())
            if step is None or (vocabulary.steps and not step[2]):
                raise NotationError('Write a Zipf frequency, as in "3", "3.5" or "4, 3 from move 12".')
            vocabulary = vocabulary.changed(int(step[2] or 1) - 1, float(step[1]))
        return vocabulary

    @property
    def min_zipf(self) -> float:
        """As it stands now. At 0 the players know every word."""
        return self.steps[-1][1] if self.steps else 0

    def at(self, made: int) -> float:
        """As it stood once so many moves were made."""
        return next((zipf for start, zipf in reversed(self.steps) if start <= made), 0)

    def changed(self, made: int, min_zipf: float) -> Self:
        check_zipf(min_zipf)
        earlier = tuple(step for step in self.steps if step[0] < made)
        return type(self)(earlier if min_zipf == self.at(made - 1) else (*earlier, (made, min_zipf)))

    def __str__(self) -> str:
        return ", ".join(
            f"{zipf:g} from move {start + 1}" if start else f"{zipf:g}" for start, zipf in self.steps
        )


@dataclass(frozen=True, repr=False, kw_only=True)
class LastWordState(Duel):
    game = "lastword"

    start: Grid
    rules: str
    dictionary: Dictionary
    plays: tuple[Play, ...] = ()
    known: Dictionary  # the words that the players know: those of `dictionary`, or fewer
    budget: int = DEFAULT_BUDGET

    @property
    def moves(self) -> tuple[str, ...]:
        return tuple(str(play.move) for play in self.plays)

    @property
    def _noted_moves(self) -> tuple[str, ...]:
        return tuple(f"{play.move} ({play.score})" for play in self.plays)

    def unexplained_points(self, since: int = 0) -> str | None:
        """A remark on the claims that the dictionary cannot explain, after the first `since` moves."""
        claims = [
            f"{play.score:,} for {play.move} (move {number})"
            for number, play in enumerate(self.plays[since:], since + 1)
            if play.unexplained
        ]
        if not claims:
            return None
        shown = (
            claims if len(claims) <= _NAMED else [*claims[: _NAMED - 1], f"{len(claims) - _NAMED + 1} more"]
        )
        return (
            f"The words of {self.dictionary.description} cannot give {listed(shown, 'or')}. "
            "The points are kept, as the table may have allowed another word."
        )

    @cached_property
    def grid(self) -> Grid:
        return reduce(Grid.after, (play.move for play in self.plays), self.start)

    @property
    def scores(self) -> tuple[int, ...]:
        """The first player's total, and the second's."""
        return tuple(sum(play.score for play in self.plays[seat::2]) for seat in (0, 1))

    @property
    def scores_of_mover(self) -> tuple[int, int]:
        """The total of the player to move, and the opponent's."""
        first, second = self.scores
        return (first, second) if self.turn == SEATS[0] else (second, first)

    def position(self, move: Move | None = None) -> Analysis:
        """As the coach sees it, when it judges `move`."""
        own, other = self.scores_of_mover
        whole = Analysis(self.grid, self.dictionary, self.rules, own - other, self.budget)
        return whole.knowing(self.known, move)

    @property
    def totals(self) -> str:
        return ", ".join(f"{self.player(seat)} {n:,}" for seat, n in zip(SEATS, self.scores, strict=True))

    @cached_property
    def winner(self) -> str | None:
        if ScoredBoard(self.grid, self.dictionary, self.rules).can_move:
            return None
        first, second = self.scores
        return "draw" if first == second else SEATS[second > first]
