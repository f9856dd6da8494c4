"""What the solver answers."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import asdict, dataclass
from itertools import groupby
from typing import TYPE_CHECKING, Any

from analytics.boards.game import TEXT_WIDTH, Position, result_text, value_text, winner_of
from analytics.coach.seats import SEATS
from analytics.report.document import wrapped
from analytics.report.style import own_style
from analytics.support.text import counted

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True, repr=False)
class Result(ABC):
    """The value is from the first player's side, and None if the budget ran out."""

    position: Position
    value: int | None
    searched: int

    @property
    def winner(self) -> str:
        """One of "first", "second", "draw" and "unsolved"."""
        return winner_of(self.value)

    @property
    def verdict(self) -> str:
        """The value, as a sentence."""
        if self.position.over:
            return self.position.status
        if self.value is None:
            return f"Unsolved after {counted(self.searched, 'position')}."
        return f"With best play, {result_text(self.position.game.unit, self.value, clause=True)}."

    @property
    def summary(self) -> str:
        """Whose turn it is, and the verdict."""
        return self.verdict if self.position.over else f"{self.position.status} {self.verdict}"

    def to_json(self) -> dict[str, Any]:
        return {
            **self.position.identity,
            "mover": None if self.position.over else SEATS[self.position.mover],
            "winner": self.winner,
            "value": self.value,
            "searched": self.searched,
            "caveat": self.position.game.caveat or None,
        }

    @abstractmethod
    def _moves_text(self) -> list[str]: ...

    def __repr__(self) -> str:
        game = self.position.game
        parts = [
            wrapped(self.position.heading, TEXT_WIDTH, indent="  "),
            game.text(self.position),
            self.summary,
        ]
        return "\n\n".join([*parts, *self._moves_text(), wrapped(game.caveat, TEXT_WIDTH)]).rstrip()


@dataclass(frozen=True, repr=False)
class Verdict(Result):
    """Who wins, and one move that keeps the result. There is no such move to give if every move loses."""

    move: str | None

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"move": self.move}

    def _moves_text(self) -> list[str]:
        return [f"A best move: {self.move}"] if self.move else []


@dataclass(frozen=True)
class MoveValue:
    """A move, and the outcome of best play after it from the first player's side; None if unsolved."""

    move: str
    value: int | None

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class Choice(MoveValue):
    """The engine's move. Unless it is `proven` to be a best one, it is a guess."""

    proven: bool

    def __str__(self) -> str:
        return self.move if self.proven else f"{self.move} (a guess: the search ran out of budget)"


@dataclass(frozen=True, repr=False)
class Solution(Result):
    """Values are from the first player's side, and None where the budget ran out."""

    moves: tuple[MoveValue, ...]  # every legal move, the mover's best first
    line: tuple[str, ...]  # best play from the position on

    @property
    def complete(self) -> bool:
        """Whether every move has its value. One winning move can settle the winner before that."""
        return self.value is not None and all(move.value is not None for move in self.moves)

    @property
    def best_moves(self) -> tuple[str, ...]:
        """The moves that are proven to keep the value."""
        return tuple(move.move for move in self.moves if move.value is not None and move.value == self.value)

    @property
    def line_text(self) -> str:
        return " ".join(self.line) + ("" if self.position.play(self.line).over else " …")

    def groups(self) -> list[tuple[int | None, list[str]]]:
        """Each value with the moves that have it, best first."""
        return [(value, [m.move for m in moves]) for value, moves in groupby(self.moves, lambda m: m.value)]

    def group_title(self, value: int | None) -> str:
        """Such as "+1, the first player wins (24 of 76 moves)"."""
        unit, moves = self.position.game.unit, sum(move.value == value for move in self.moves)
        meaning = "Unsolved" if value is None else f"{value_text(value)}, {result_text(unit, value)}"
        return f"{meaning} ({moves:,} of {counted(len(self.moves), 'move')})"

    def to_json(self) -> dict[str, Any]:
        moves = [move.to_json() for move in self.moves]
        return super().to_json() | {"moves": moves, "line": list(self.line), "complete": self.complete}

    @own_style()
    def plot(self) -> Figure:
        """Every move by its value, and the best line, as a matplotlib figure."""
        from analytics.boards.figures import solution_figure

        return solution_figure(self)

    def _moves_text(self) -> list[str]:
        parts = [
            f"{self.group_title(value)}:\n" + wrapped("  " + " ".join(moves), TEXT_WIDTH, indent="  ")
            for value, moves in self.groups()
        ]
        if self.line:
            parts.append(wrapped(f"A best line: {self.line_text}", TEXT_WIDTH, indent="  "))
        return parts
