"""`Game`, the rules as the analysis needs them, and `Position`, a game with the moves made so far."""

from __future__ import annotations

import dataclasses
import math
import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from textwrap import shorten
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, TypeVar

from analytics.boards.shapes import Shape, frame
from analytics.coach.seats import SEATS
from analytics.errors import IllegalMoveError, InputError, NotationError
from analytics.report.style import own_style
from analytics.support.text import capitalised, counted

if TYPE_CHECKING:
    from matplotlib.figure import Figure

State = TypeVar("State", bound=Hashable)

COLOURS = ("blue", "red")
SIGNS = (1, -1)  # turn a value from the first player's side to each player's own, and back

TEXT_WIDTH = 100  # of an answer in a terminal

MOVE_BUDGET = 300_000  # enough for each default board
EXACT_BUDGET = 30_000_000  # for boards that a kernel always solves in fewer positions

_MOVE_NUMBER = r"\d{1,3}[.)]+(?!\d)"
_DASH = re.compile("[\u2010-\u2015\u2212]")
_LONGEST_QUOTE = 24


def winner_of(value: int | None) -> str:
    return "unsolved" if value is None else "draw" if value == 0 else SEATS[value < 0]


def result_text(unit: str, value: int, *, clause: bool = False) -> str:
    """Such as "the second player wins by 2 regions" or "a draw", which as a clause is "it is a draw"."""
    if value == 0:
        draw = "a tie" if unit else "a draw"
        return f"it is {draw}" if clause else draw
    margin = f" by {counted(abs(value), unit)}" if unit else ""
    return f"the {winner_of(value)} player wins{margin}"


def value_text(value: int | None) -> str:
    return "unsolved" if value is None else f"{value:+}".replace("-", "−") if value else "0"


class Prover(Protocol):
    """A faster search that a game may offer. It is called by one thread at a time."""

    def prove(self, state: Any, goal: int, most: int) -> tuple[bool | None, int]:
        """Whether the mover of an unfinished game gets `goal` or more, and the positions that this took.

        The goal is from the mover's own side. After `most` positions the answer is None, and a later call
        must go on from what was proved.
        """


class Game(ABC, Generic[State]):
    """A game for two players, with no chance and nothing hidden, that always ends.

    A state is any hashable value, and a move is its notation. The five abstract methods are the rules;
    the others have defaults, and make the search faster or the answers easier to read.
    """

    name: ClassVar[str] = "game"
    summary: ClassVar[str] = ""  # the game in one line
    aim: ClassVar[str] = ""  # what a player must know to move
    unit: ClassVar[str] = ""  # what an outcome counts, if it is a margin
    notation: ClassVar[str] = r"[^\s,;]+"  # matches one move in a list of them
    example: ClassVar[str] = ""  # how to type a move

    @abstractmethod
    def start(self) -> State: ...

    @abstractmethod
    def mover(self, state: State) -> int:
        """Whose turn it is, or would be: 0 for the first player and 1 for the second."""

    @abstractmethod
    def legal_moves(self, state: State) -> Sequence[str]:
        """The moves that are open. There are none exactly when the game is over."""

    @abstractmethod
    def play(self, state: State, move: str) -> State:
        """The state after a legal move."""

    @abstractmethod
    def outcome(self, state: State) -> int:
        """The result of a finished game, from the first player's side: +1, 0, −1, or a margin."""

    def key(self, state: State) -> Hashable:
        """Equal for states that offer the player to move the same game, as mirror images do."""
        return state

    def bounds(self, state: State) -> tuple[float, float]:
        """The least and the greatest outcome that could still come about."""
        return -math.inf, math.inf

    def hunch(self, state: State) -> float:
        """A quick guess at how well the player to move stands. It orders the search, and decides nothing."""
        return 0

    def prover(self) -> Prover | None:
        """A new prover, which the analysis then uses in place of the plain search."""
        return None

    @property
    def move_budget(self) -> int:
        """The positions that a match may search for one move or hint, unless it is told otherwise."""
        return MOVE_BUDGET

    def read(self, position: Position, text: str) -> str:
        """The legal move that a person means by `text`, or an error that says why there is none."""
        for spelling in (str, str.casefold):
            for move in position.moves:
                if spelling(move) == spelling(text):
                    return move
        raise IllegalMoveError(
            f"the legal moves are {shorten(', '.join(position.moves), 200, placeholder=' …')}."
        )

    def text(self, position: Position) -> str:
        """A picture in fixed-width characters."""
        return str(position.state)

    def shapes(self, position: Position) -> list[Shape]:
        """A picture as geometry, from back to front."""
        return []

    def move_shape(self, position: Position, move: str) -> Shape | None:
        """Where a legal move would go in that picture."""
        return None

    @property
    def title(self) -> str:
        return type(self).__name__

    @property
    def reading(self) -> str:
        """The board and the switches, in a few words."""
        return ", ".join(f"{option} {value}" for option, value in self.options.items())

    @property
    def rules_on_paper(self) -> list[str]:
        """The rules in full, and how to read the picture of `shapes`."""
        return [text for text in (self.summary, self.aim) if text]

    @property
    def caveat(self) -> str:
        """What a reader must be told beside any result."""
        return ""

    @property
    def options(self) -> dict[str, Any]:
        """The keywords that make this game again. They are its fields, if it is a dataclass."""
        return dataclasses.asdict(self) if dataclasses.is_dataclass(self) else {}

    def after(self, moves: str | Iterable[str] = ()) -> Position:
        """The position after some moves from the start, or with none the start itself."""
        return Position(self, (), self.start()).play(moves)

    def __str__(self) -> str:
        return f"{self.title} ({self.reading})" if self.reading else self.title


def likeness(game: Game, state: Any) -> Hashable:
    """Equal for states with the same outcomes ahead, from the first player's side."""
    return game.mover(state), game.key(state)


@dataclasses.dataclass(frozen=True, repr=False)
class Position:
    """Made by `game.after(moves)`. It never changes: `play` gives a new one."""

    game: Game
    history: tuple[str, ...]
    state: Any = dataclasses.field(compare=False)

    @cached_property
    def moves(self) -> tuple[str, ...]:
        """The legal moves."""
        return tuple(self.game.legal_moves(self.state))

    @property
    def mover(self) -> int:
        """0 if it is the first player's turn, and 1 if the second's."""
        return self.game.mover(self.state)

    @property
    def over(self) -> bool:
        return not self.moves

    @property
    def outcome(self) -> int | None:
        """The result from the first player's side, once the game is over."""
        return self.game.outcome(self.state) if self.over else None

    @property
    def status(self) -> str:
        """Whose turn it is, or how the game ended."""
        if self.outcome is not None:
            return f"Game over: {result_text(self.game.unit, self.outcome)}."
        return f"{capitalised(SEATS[self.mover])} player ({COLOURS[self.mover]}) to move."

    @property
    def heading(self) -> str:
        """The game, its reading and the moves so far."""
        return f"{self.game} after {' '.join(self.history)}" if self.history else str(self.game)

    @property
    def identity(self) -> dict[str, Any]:
        """The game, its options and the moves so far, as every JSON answer names them."""
        return {"game": self.game.name, "options": self.game.options, "after": list(self.history)}

    def play(self, moves: str | Iterable[str]) -> Position:
        """The position after one move or several. An illegal one is refused with the reason."""
        position = self
        for text in self._split(moves) if isinstance(moves, str) else moves:
            move = position._read(text)
            position = Position(self.game, (*position.history, move), self.game.play(position.state, move))
        return position

    def alike(self, moves: Iterable[str]) -> list[list[str]]:
        """Legal moves in groups that leave the same game behind them, as mirror images do."""
        groups: dict[Hashable, list[str]] = {}
        for move in moves:
            groups.setdefault(likeness(self.game, self.game.play(self.state, move)), []).append(move)
        return list(groups.values())

    def _split(self, text: str) -> list[str]:
        """The moves in a list as people type it, with any commas, move numbers and full stops."""
        plain = " ".join(_DASH.sub("-", unicodedata.normalize("NFKC", text)).split())
        token = rf"{_MOVE_NUMBER}|(?P<move>(?:{self.game.notation})(?![^ ,;.])|[^ ,;.][^ ,;]*)"
        return [match["move"] for match in re.finditer(token, plain, re.IGNORECASE) if match["move"]]

    def _read(self, text: str) -> str:
        if not isinstance(text, str):
            raise NotationError(f"A move is text, not {type(text).__name__}.")
        quoted = repr(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…")
        try:
            if self.over:
                raise IllegalMoveError("the game is over.")
            return text if text in self.moves else self.game.read(self, text.strip())
        except InputError as error:
            fault = "cannot be read" if isinstance(error, NotationError) else "is illegal"
            raise type(error)(f"Move {len(self.history) + 1}, {quoted}, {fault}: {error}") from None

    def to_json(self) -> dict[str, Any]:
        """The position, with all that a page needs to draw it and to offer its moves."""
        shapes = self.game.shapes(self)
        places = {move: self.game.move_shape(self, move) for move in self.moves}
        return {
            **self.identity,
            "mover": None if self.over else SEATS[self.mover],
            "outcome": self.outcome,
            "status": self.status,
            "frame": [round(length, 4) for length in frame(shapes)] if shapes else None,
            "shapes": [shape.to_json() for shape in shapes],
            "moves": [{"move": move, "shape": shape and shape.to_json()} for move, shape in places.items()],
        }

    @own_style()
    def plot(self) -> Figure:
        """The board as a matplotlib figure."""
        from analytics.boards.drawing import board_figure

        return board_figure(self.game.shapes(self))

    def _repr_svg_(self) -> str | None:
        from analytics.report.plots import to_svg

        return to_svg(self.plot()) if self.game.shapes(self) else None

    def __repr__(self) -> str:
        return f"{self.game.text(self)}\n\n{self.status}"
