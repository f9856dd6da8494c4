"""A game in play, for one player or for two, and what the reviews of two-player games share."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self

from analytics.coach.grades import Decision, Detail, ErrorKind, SupportsJson
from analytics.coach.record import FORMAT, Fields, Header, Record, key_of, write_record
from analytics.coach.review import Review
from analytics.coach.seats import NO_ENGINE, engine_seat, player_seat, seat_of
from analytics.errors import IllegalMoveError, InputError, NotationError
from analytics.support.context import named
from analytics.support.options import whole_number

UNFINISHED = "unfinished"


class Match(ABC):
    """A game in play. It never changes: each move gives a new match, and its record is all its state.

    >>> import analytics
    >>> analytics.new_match("hold-that-line", size="3x3", engine="none").play("a1-c3").prompt
    "The second player's move"
    """

    kinds: ClassVar[tuple[ErrorKind, ...]] = ()  # of error

    seed: int | None
    header: Header

    @property
    @abstractmethod
    def game(self) -> str:
        """The game's name in commands and records."""

    @property
    @abstractmethod
    def variant(self) -> str:
        """Names the rules and the words by which moves are judged. Progress and drills keep each apart."""

    @property
    @abstractmethod
    def over(self) -> bool: ...

    @property
    @abstractmethod
    def result(self) -> str:
        """How the game ended, in a word or two; `UNFINISHED` if it has not."""

    @property
    @abstractmethod
    def moves_made(self) -> int:
        """Those of both players."""

    @property
    @abstractmethod
    def prompt(self) -> str:
        """Whose turn it is, or how the game ended."""

    @property
    @abstractmethod
    def instructions(self) -> str:
        """How to type the next move."""

    @abstractmethod
    def play(self, move: str) -> Self:
        """The match after a move. An illegal one is refused with the reason."""

    def reply(self) -> Self:
        """The match after the engine has moved, for as long as the turn is its own."""
        return self

    @abstractmethod
    def undo(self) -> Self:
        """The match before the last move that a person made."""

    @property
    def can_hint(self) -> bool:
        """Whether there are moves to rank."""
        return not self.over

    @abstractmethod
    def hint(self) -> SupportsJson:
        """The moves that are open, best first."""

    @abstractmethod
    def review(self) -> Review[Any]:
        """Each decision so far beside the best one."""

    @abstractmethod
    def record(self) -> str:
        """The text from which this match can be resumed or reviewed."""

    @property
    def two_people(self) -> bool:
        return False

    @property
    def costs_are_points(self) -> bool:
        """Progress and drills take only such games."""
        return True

    @property
    def cost_unit(self) -> str:
        """What a cost counts. It is empty in a game that is only won, drawn or lost."""
        return "point"

    def with_player(self, player: str | None) -> Self:
        """The match as the game of the person in this seat, if one is given."""
        if player is not None and not self.two_people:
            raise InputError(f"Only a game between two people needs {named('player')}; leave it out.")
        return self if player is None else self.with_header(player=player_seat(player))

    def with_header(self, header: Header | None = None, **changes: Any) -> Self:
        """The match under another header, or under its own with some changes."""
        match: Any = self
        return replace(match, header=replace(header or self.header, **changes))

    def with_hints(self, numbers: Iterable[int]) -> Self:
        """The match with these moves marked as hinted too."""
        return self.with_header(hinted=tuple(sorted({*self.header.hinted, *numbers})))

    def after_hint(self) -> Self:
        return self.with_hints([self.moves_made + 1])

    def _without_later_hints(self) -> Self:
        """After going back. The next move keeps its mark, since its hint has been seen."""
        return self.with_header(hinted=tuple(n for n in self.header.hinted if n <= self.moves_made + 1))

    @property
    def game_key(self) -> str:
        """A hash of the settings and the moves. Stored drill histories rely on its being that of format 1."""
        record = self.with_header(Header())._plain_record()
        return key_of(record.replace(f"format: {FORMAT}", "format: 1", 1))

    @property
    def keys(self) -> tuple[str, ...]:
        """Those by which a drill history may know this position. It stores the first."""
        return (self.game_key,)

    @property
    def version(self) -> str:
        """It changes with any move or setting, and not with the header."""
        return key_of(self.with_header(Header()).record())

    def _plain_record(self) -> str:
        """The record with nothing noted beside its moves."""
        return self.record()

    @abstractmethod
    def draw(self) -> str:
        """The table as its players see it."""

    @abstractmethod
    def rewound(self, at: int) -> Self:
        """The match as it stood after so many moves, those of both players counted."""

    @abstractmethod
    def judge(self, move: str) -> Decision[Any]:
        """The grade of a move that could be made now, with the reason."""

    @abstractmethod
    def find_puzzle(self) -> tuple[Self, str] | None:
        """A later position of this new game, and an obvious move there that is a mistake or a blunder.

        The seed decides it, and some seeds have none.
        """

    def best_moves(self) -> tuple[str, ...]:
        """Every move that is as good as the best, if the game can list them all."""
        return ()

    @property
    def choices(self) -> tuple[str, ...]:
        """The legal moves, where a worksheet should offer them."""
        return ()

    @property
    def question(self) -> str:
        """What a drill says of this position, beside its picture."""
        return self.prompt

    @property
    def how_to_answer(self) -> str:
        return self.instructions

    @property
    @abstractmethod
    def rules_on_paper(self) -> list[str]:
        """All that a worksheet must say to someone who has never seen the game."""

    def answer_on_paper(self, move: str) -> str:
        """A move, with whatever a reader needs to check it."""
        return move

    def picture_on_paper(self) -> str | None:
        """An SVG of the position, with any `choices`."""
        return self._repr_svg_()

    @abstractmethod
    def _repr_svg_(self) -> str | None: ...

    def standing(self) -> dict[str, Any]:
        """What a list of games says of this one. It takes no search."""
        keys = ("game", "variant", "over", "result", "prompt", "moves_made", "version")
        return {key: getattr(self, key) for key in keys}

    def to_json(self) -> dict[str, Any]:
        """What the players may see. The record holds no hidden card that they did not type themselves."""
        return self.standing() | self.header.to_json() | {"seed": self.seed, "record": self.record()}

    def __repr__(self) -> str:
        return f"{self.draw()}\n\n{self.prompt}"


@dataclass(frozen=True, repr=False, kw_only=True)
class Duel(Match):
    """The players move strictly in turn. The seed chooses among the engine's equally good moves."""

    seed: int | None
    engine: str  # its seat, or `NO_ENGINE`
    header: Header = field(default_factory=Header)

    @property
    @abstractmethod
    def moves(self) -> tuple[str, ...]: ...

    @property
    @abstractmethod
    def winner(self) -> str | None:
        """A seat or "draw"; None until the game is over."""

    @abstractmethod
    def _after(self, moves: str) -> Self:
        """The match after any number of moves."""

    @abstractmethod
    def _cut(self, count: int) -> Self:
        """The match after only its first moves."""

    @abstractmethod
    def _engine_move(self) -> str: ...

    @abstractmethod
    def _settings(self) -> Fields:
        """What the record needs besides the seed and the engine's seat."""

    @property
    def over(self) -> bool:
        return self.winner is not None

    @property
    def moves_made(self) -> int:
        return len(self.moves)

    @property
    def keys(self) -> tuple[str, ...]:
        """The seed is no part of a position, so a mistake that is made in many games is drilled as one."""
        return replace(self, seed=None).game_key, self.game_key

    @property
    def two_people(self) -> bool:
        return self.engine == NO_ENGINE

    @property
    def turn(self) -> str:
        return seat_of(len(self.moves))

    @property
    def state(self) -> str:
        """How the game ended, or that it has not."""
        if self.winner is None:
            return "The game is not finished."
        if self.winner == "draw":
            return "The game is a draw."
        name = self.player(self.winner)
        return "You win." if name == "you" else f"{name.capitalize()} wins."

    @property
    def result(self) -> str:
        """The same in a word or two, from the side of a person who played the engine."""
        if self.winner in (None, "draw"):
            return self.winner or UNFINISHED
        if self.engine == NO_ENGINE:
            return f"{self.winner} won"
        return "lost" if self.winner == self.engine else "won"

    @property
    def prompt(self) -> str:
        if self.over:
            return self.state
        name = self.player(self.turn)
        return "Your move" if name == "you" else f"{name.capitalize()}'s move"

    def player(self, seat: str) -> str:
        """The name of whoever has a seat, as it stands within a sentence."""
        if self.engine == NO_ENGINE:
            return f"the {seat} player"
        return "the engine" if seat == self.engine else "you"

    def play(self, move: str) -> Self:
        if self.over:
            raise IllegalMoveError("The game is over.")
        match = self._after(str(move))
        if len(match.moves) != len(self.moves) + 1:
            raise NotationError("Give one move at a time.")
        return match

    def reply(self) -> Self:
        return self.play(self._engine_move()) if self.turn == self.engine and not self.over else self

    def undo(self) -> Self:
        made = [number for number in range(len(self.moves)) if seat_of(number) != self.engine]
        if not made:
            raise IllegalMoveError("There is no move to take back.")
        return self.rewound(made[-1])

    def rewound(self, at: int) -> Self:
        return self._cut(whole_number(at, "The number of moves", 0, len(self.moves)))._without_later_hints()

    @property
    def _noted_moves(self) -> tuple[str, ...]:
        """The moves as the record has them, with anything that is noted beside each."""
        return self.moves

    def record(self) -> str:
        return self._record_of(self._noted_moves)

    def _plain_record(self) -> str:
        return self._record_of(self.moves)

    def _record_of(self, moves: tuple[str, ...]) -> str:
        rounds = range(0, len(moves), 2)
        lines = [("", f"{first // 2 + 1}. {' '.join(moves[first : first + 2])}") for first in rounds]
        settings = [*self._settings(), ("engine", self.engine), ("seed", self.seed)]
        return self.header.added_to(write_record(self.game, settings, lines))

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {
            "engine": self.engine,
            "turn": None if self.over else self.turn,
            "winner": self.winner,
            "moves": list(self.moves),
        }

    @property
    def _latest(self) -> range:
        """The places of each player's last move."""
        return range(len(self.moves))[-2:]

    def _replayed(self, record: Record) -> Self:
        match = self
        for entry in record.moves():
            with entry.blamed():
                match = match._after(entry.value)
        return match


def read_engine(record: Record) -> str:
    """A record that does not say is of a game between two people."""
    return record.read("engine", engine_seat) or NO_ENGINE


@dataclass(frozen=True, repr=False)
class DuelReview(Review[Detail]):
    """The review of a game for two. The engine's moves may be listed, but are never graded."""

    noun = "move"

    match: Duel

    @property
    def judgements(self) -> list[Decision[Detail]]:
        """Those of both people, unless the record says whose game it is."""
        if self.match.two_people and self.match.header.player:
            return [decision for decision in self.decisions if decision.player == self.match.header.player]
        return [decision for decision in self.decisions if decision.player != self.match.engine]

    def _own_json(self) -> dict[str, Any]:
        return {"winner": self.match.winner}

    def _decision_json(self, decision: Decision[Detail]) -> dict[str, Any]:
        return {"number": decision.number, "player": decision.player} | super()._decision_json(decision)
