"""What a player plays for: the objectives, the weights of one rack, and the value table behind them."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from typing import Any

from analytics.bowling.game.rules import PRESETS, Rules
from analytics.bowling.game.scoring import FIRST_FILL, SECOND_FILL, Pending, pin_weights
from analytics.errors import InputError
from analytics.support.options import one_of

SCALE = 256  # a value table counts in 256ths of a point
SIZE = FIRST_FILL * len(Pending)  # of a value table
_MOST = 330 * SCALE  # twelve strikes on top of a double, with a margin
ERROR_SCALE = 1000  # a table's error is rounded up to whole thousandths of a point


@dataclass(frozen=True)
class RackWeights:
    """Each pin of ball i earns `per_pin[i]`, and clearing with it `bonus[i]` more, in `scale`ths."""

    per_pin: tuple[int, ...]
    bonus: tuple[int, ...]
    scale: int = 1

    def __post_init__(self) -> None:
        if not 1 <= len(self.per_pin) == len(self.bonus) <= 3:
            raise InputError("An objective has a weight and a bonus for each of one to three balls.")
        # The solver's bounds rest on this.
        if any(a < b for terms in (self.per_pin, self.bonus) for a, b in pairwise((*terms, 0))):
            raise InputError("A later ball cannot be worth more than an earlier one, or less than nothing.")


def pins_objective(balls: int) -> RackWeights:
    return RackWeights((1,) * balls, (0,) * balls)


def strike_objective(balls: int) -> RackWeights:
    return RackWeights((0,) * balls, (1,) + (0,) * (balls - 1))


@dataclass(frozen=True)
class Objective:
    """Something that a player can play for."""

    name: str
    description: str
    meaning: str  # of a play's value
    method: str  # for reports
    rack: Callable[[int], RackWeights] | None  # given the rack's balls; None takes it from a value table
    figure: str  # what a run that plays for it is judged by
    column: str  # of a run's games, from which that figure comes; all but the score are taken a frame
    chances: tuple[str, ...]  # of clearing the rack, that it weighs. Others would show only how ties break
    playing: str = ""  # follows a policy's name, as in "optimal play for pins"
    is_chance: bool = False
    last_ball: int = 3  # after which there is nothing to play for


_OBJECTIVES = (
    Objective(
        "score",
        "the ten-frame score",
        meaning="the points still expected in the game",
        method="Play for the score is exact within a rack, given a table of what strikes and spares are "
        "worth in later frames. That table is a Monte Carlo estimate, and is stored with the run.",
        rack=None,
        figure="Mean score",
        column="score",
        chances=("strike", "spare", "clear"),
    ),
    Objective(
        "pins",
        "the pins of this frame",
        meaning="the pins expected from this rack",
        method="Play for pins maximises the pins expected in each frame, and ignores bonuses.",
        rack=pins_objective,
        figure="Pins a frame",
        column="pins",
        chances=("clear",),
        playing=" for pins",
    ),
    Objective(
        "strike",
        "a strike",
        meaning="the chance of a strike",
        method="Play for strikes maximises the chance of a strike and nothing else. Once that is out of "
        "reach all moves tie, and it takes the most pins.",
        rack=strike_objective,
        figure="Strikes",
        column="strikes",
        chances=("strike",),
        playing=" for strikes",
        is_chance=True,
        last_ball=1,
    ),
)
OBJECTIVES = {objective.name: objective for objective in _OBJECTIVES}


def objective_named(name: str) -> Objective:
    return OBJECTIVES[one_of(name, OBJECTIVES, "objective")]


def _unstated_error(rules: Rules) -> float:
    """Of a table that was stored without one. Those came from 40,000 deals a frame, or else from 1,000."""
    return 0.15 if rules in PRESETS.values() else 1.0


def index(frame: int, pending: Pending) -> int:
    return (frame - 1) * len(Pending) + pending


@dataclass(frozen=True)
class ValueTable:
    """V(frame, pending): the points expected from the start of a frame on.

    It turns the ten-frame score into linear weights for each rack.
    """

    rules: Rules
    numbers: tuple[int, ...]  # in 256ths of a point, by frame (1 to 11) and then by `Pending`
    error: float = field(default=1.0, compare=False)  # the margin of the 95% interval for a whole game

    @property
    def decimals(self) -> int:
        """Those of a value that hold, two at most: the error is at most five units of the last."""
        return min(max(1 + math.floor(-math.log10(2 * self.error)), 0), 2)

    def _at(self, frame: int, pending: Pending) -> int:
        if frame < SECOND_FILL:
            return self.numbers[index(frame, pending)]
        return self._at(FIRST_FILL, Pending.SPARE) if frame == SECOND_FILL and pending else 0

    def expected(self, frame: int, pending: Pending) -> Fraction:
        """The points expected from this rack on, before it is dealt."""
        return Fraction(self._at(frame, pending), SCALE)

    def baseline(self, frame: int, pending: Pending) -> Fraction:
        """The points expected after this rack if it is not cleared."""
        return self.expected(frame + 1, Pending.NONE)

    def objective(self, frame: int, pending: Pending) -> RackWeights:
        """What to maximise in this rack so as to maximise the game's score."""
        weights = pin_weights(self.rules, frame, pending)
        bonus = [0] * len(weights)
        if frame < FIRST_FILL:
            for ball in (1, 2):
                owed = Pending(pending).after(ball)
                bonus[ball - 1] = self._at(frame + 1, owed) - self._at(frame + 1, Pending.NONE)
        elif len(weights) == 2:
            bonus[0] = self._at(SECOND_FILL, Pending.SPARE)
        return RackWeights(tuple(SCALE * weight for weight in weights), tuple(bonus), SCALE)

    def to_json(self) -> dict[str, Any]:
        return {"values": list(self.numbers), "values_error": self.error}

    @classmethod
    def from_json(cls, rules: Rules, stored: Mapping[str, Any]) -> ValueTable:
        numbers, error = stored["values"], stored.get("values_error")
        if len(numbers) != SIZE or not all(isinstance(n, int) and 0 <= n <= _MOST for n in numbers):
            raise InputError(f"A value table is {SIZE} whole numbers from 0 to {_MOST}.")
        rows = [list(numbers[at : at + len(Pending)]) for at in range(0, SIZE, len(Pending))]
        if any(row != sorted(row) for row in rows):
            raise InputError("In a value table, a larger pending bonus cannot be worth less.")
        if error is None:
            error = _unstated_error(rules)
        if not isinstance(error, int | float) or not 0 < error < math.inf:
            raise InputError("A value table's error is a number of points above 0.")
        return cls(rules, tuple(numbers), error)

    def to_record(self) -> list[int]:
        """Whole numbers for a game record, with the error last. A table that had none stays as it was."""
        if self.error == _unstated_error(self.rules):
            return list(self.numbers)
        return [*self.numbers, round(self.error * ERROR_SCALE)]

    @classmethod
    def from_record(cls, rules: Rules, numbers: Sequence[int]) -> ValueTable:
        if len(numbers) == SIZE + 1:
            return cls.from_json(rules, {"values": numbers[:-1], "values_error": numbers[-1] / ERROR_SCALE})
        return cls.from_json(rules, {"values": numbers})
