"""How a game stands: what a match and its review both read."""

from dataclasses import dataclass
from functools import cached_property, reduce

from analytics.coach.match import Duel
from analytics.coach.seats import SEATS
from analytics.lastword.coaching.analysis import DEFAULT_BUDGET, Analysis
from analytics.lastword.engine.search import ScoredBoard
from analytics.lastword.game.grid import Grid, Move
from analytics.lastword.game.rules import Play
from analytics.lastword.words.dictionary import Dictionary
from analytics.support.text import listed

_NAMED = 5  # claims in one remark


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
