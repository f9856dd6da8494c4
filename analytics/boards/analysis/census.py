"""Every way that a game can go: counts by depth, the final outcomes, and an example of any one of them."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any

from analytics.boards.analysis.search import DEFAULT_BUDGET, MAX_TABLE, NodeBudget, OnSearched, UnsolvedError
from analytics.boards.game import Game, Position, likeness, value_text
from analytics.support.context import named
from analytics.support.options import whole_number
from analytics.support.text import counted, in_columns

MAX_HELD = 3_000_000  # positions in memory at once, which are the distinct ones of two depths


@dataclass(frozen=True)
class Census:
    """The counts are by depth, from the position itself at depth 0."""

    sequences: tuple[int, ...]  # of moves, with their order kept and no symmetry
    distinct: tuple[int, ...]  # positions, when those with one key and one mover are one
    outcomes: Mapping[int, int]  # the sequences that end the game, by outcome

    @property
    def tally(self) -> tuple[int, int, int]:
        """The finished games that the first player wins, that are drawn, and that the second wins."""
        signs = Counter[int]()
        for outcome, games in self.outcomes.items():
            signs[(outcome > 0) - (outcome < 0)] += games
        return signs[1], signs[0], signs[-1]

    def to_json(self) -> dict[str, Any]:
        return {
            "sequences": list(self.sequences),
            "distinct": list(self.distinct),
            "outcomes": [{"value": value, "games": games} for value, games in self.outcomes.items()],
            **dict(zip(("first", "draw", "second"), self.tally, strict=True)),
        }

    def __str__(self) -> str:
        depths = zip(count(), self.sequences, self.distinct)
        rows = [[f"{number:,}" for number in row] for row in depths]
        parts = [in_columns([["Depth", "Sequences", "Distinct"], *rows], "rrr")]
        if self.outcomes:
            rows = [[value_text(value), f"{games:,}"] for value, games in self.outcomes.items()]
            first, drawn, second = self.tally
            games = counted(sum(self.tally), "finished game")
            parts += [
                in_columns([["Value", "Games"], *rows], "rr"),
                f"Of {games}, the first player wins {first:,}, the second {second:,}, and neither {drawn:,}.",
            ]
        return "\n\n".join(parts)


def census(
    game: Game,
    *,
    after: str | Iterable[str] = (),
    depth: int | None = None,
    budget: int = DEFAULT_BUDGET,
    progress: OnSearched | None = None,
) -> Census:
    """Count to `depth` moves, or to the end of every game. Past its limits it raises `UnsolvedError`.

    >>> from analytics.boards import CuttingCorners
    >>> census(CuttingCorners(), depth=3).sequences
    (1, 1, 6, 48)
    """
    last = None if depth is None else whole_number(depth, "The depth", 0)
    nodes, outcomes = NodeBudget(budget, progress), Counter[int]()
    level: list[list[Any]] = [[game.after(after).state, 1]]  # a state, and the sequences that reach its like
    sequences: list[int] = []
    distinct = []
    while level:
        sequences.append(sum(ways for _, ways in level))
        distinct.append(len(level))
        deeper: dict[Hashable, list[Any]] = {}
        for state, ways in level:
            if not (moves := game.legal_moves(state)):
                outcomes[game.outcome(state)] += ways
            for move in moves if len(sequences) - 1 != last else ():
                nodes.tick()
                child = game.play(state, move)
                deeper.setdefault(likeness(game, child), [child, 0])[1] += ways
            if len(level) + len(deeper) > MAX_HELD:
                raise UnsolvedError(
                    f"A census holds at most {MAX_HELD:,} positions at once, and depth {len(sequences)} "
                    f"needs more. Give {named('depth')} to stop before it."
                )
        level = list(deeper.values())
    return Census(tuple(sequences), tuple(distinct), dict(sorted(outcomes.items(), reverse=True)))


def find_game(
    game: Game,
    outcome: int,
    *,
    after: str | Iterable[str] = (),
    budget: int = DEFAULT_BUDGET,
    progress: OnSearched | None = None,
) -> Position | None:
    """A finished game with this outcome, or None if there is none. Past the budget: `UnsolvedError`.

    >>> from analytics.boards import CuttingCorners
    >>> find_game(CuttingCorners(moves=4), 0).status
    'Game over: a tie.'
    """
    position, nodes = game.after(after), NodeBudget(budget, progress)
    barren: set[Hashable] = set()

    def ending(state: Any) -> list[str] | None:
        nodes.tick()
        least, most = game.bounds(state)
        if not least <= outcome <= most or (like := likeness(game, state)) in barren:
            return None
        moves = game.legal_moves(state)
        if not moves and game.outcome(state) == outcome:
            return []
        for move in moves:
            if (rest := ending(game.play(state, move))) is not None:
                return [move, *rest]
        if len(barren) >= MAX_TABLE:
            barren.clear()
        barren.add(like)
        return None

    line = ending(position.state)
    return None if line is None else position.play(line)
