"""Ten-frame scoring: the frame and pending bonus of a rack, and the score sheet."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any

from analytics.bowling.game.rules import FRAMES, Rules
from analytics.errors import IllegalMoveError

FIRST_FILL, SECOND_FILL = FRAMES + 1, FRAMES + 2

TEN = 10
PERFECT = 300
_SHEET_WIDTH = 80


class Pending(IntEnum):
    """The bonus that earlier frames are owed as a rack is dealt."""

    NONE = 0
    SPARE = 1
    STRIKE = 2
    DOUBLE = 3

    def after(self, cleared_by: int | None) -> Pending:
        """What is owed after a rack that was cleared by that ball (0 or None: not cleared)."""
        if cleared_by == 1:
            return Pending.DOUBLE if self >= Pending.STRIKE else Pending.STRIKE
        return Pending.SPARE if cleared_by == 2 else Pending.NONE


# How many earlier frames count each of the next balls.
_OWED = {
    Pending.NONE: (0, 0, 0),
    Pending.SPARE: (1, 0, 0),
    Pending.STRIKE: (1, 1, 0),
    Pending.DOUBLE: (2, 1, 0),
}


def pin_weights(rules: Rules, frame: int, pending: Pending) -> tuple[int, ...]:
    """The points that one pin is worth with each ball of a rack. A fill rack pays only what is owed."""
    owed = _OWED[Pending(pending)]
    if frame <= FRAMES:
        return tuple(1 + times for times in owed[: rules.balls])
    if frame == SECOND_FILL:
        return (1,) if pending else ()
    return tuple(times for times in owed if times)


@dataclass(frozen=True)
class Stage:
    frame: int = 1  # 11 and 12 are the tenth frame's fill racks
    pending: Pending = Pending.NONE

    def balls(self, rules: Rules) -> int:
        """How many balls the rack gets; none for a fill rack that was not earned, as the game is over."""
        return len(pin_weights(rules, self.frame, self.pending)) if self.frame <= SECOND_FILL else 0

    def after(self, cleared_by: int) -> Stage:
        """The next rack's stage, when this one was cleared by that ball (0: not at all)."""
        if self.frame <= FRAMES:
            return Stage(self.frame + 1, self.pending.after(cleared_by))
        ball_left = self.pending >= Pending.STRIKE and cleared_by == 1
        return Stage(self.frame + 1, Pending.SPARE if ball_left else Pending.NONE)

    @property
    def label(self) -> str:
        """Short, for a column headed "Frame"."""
        return str(self.frame) if self.frame <= FRAMES else f"fill {self.frame - FRAMES}"

    @property
    def name(self) -> str:
        return f"frame {self.frame}" if self.frame <= FRAMES else f"fill rack {self.frame - FRAMES}"

    def heading(self, ball: int, rules: Rules) -> str:
        owed = f", {self.pending.name.lower()} pending" if self.pending and self.frame < SECOND_FILL else ""
        return f"{self.name.capitalize()}, ball {ball} of {self.balls(rules)}{owed}"

    def to_json(self) -> dict[str, Any]:
        return {"frame": self.frame, "pending": self.pending.name.lower()}


START = Stage()  # of a game


@dataclass(frozen=True)
class Frame:
    number: int
    rolls: tuple[int, ...]  # the tenth frame's include its fill balls
    points: int  # so far
    total: int | None  # the running total, once this frame and its bonus have been rolled

    @property
    def marks(self) -> tuple[str, ...]:
        """As on a score sheet. A rack cleared by a third ball earns no mark, and shows its number."""
        marks, rack = [], []
        for roll in self.rolls:
            rack.append(roll)
            cleared = sum(rack) == TEN
            marks.append("X/"[len(rack) - 1] if cleared and len(rack) < 3 else str(roll or "-"))
            if cleared:
                rack = []
        return tuple(marks)

    def to_json(self) -> dict[str, Any]:
        return {
            "frame": self.number,
            "rolls": list(self.rolls),
            "marks": list(self.marks),
            "points": self.points,
            "total": self.total,
        }


@dataclass(frozen=True, repr=False)
class ScoreSheet:
    """A game, whole or in part.

    >>> ScoreSheet(Rules(), (10, 3, 4)).roll(2).score
    26
    """

    rules: Rules
    rolls: tuple[int, ...] = ()

    @cached_property
    def _racks(self) -> list[tuple[Stage, tuple[int, ...]]]:
        """The stage and the rolls of each rack. The last is the one that the next ball meets."""
        racks, stage = [], Stage()
        rolls: tuple[int, ...] = ()
        for roll in self.rolls:
            rolls += (roll,)
            if sum(rolls) == TEN or len(rolls) == stage.balls(self.rules):
                racks.append((stage, rolls))
                stage, rolls = stage.after(len(rolls) if sum(rolls) == TEN else 0), ()
        return [*racks, (stage, rolls)]

    @property
    def stage(self) -> Stage:
        """That of the rack that the next ball meets."""
        return self._racks[-1][0]

    @property
    def rack_rolls(self) -> tuple[int, ...]:
        """The rolls so far at that rack."""
        return self._racks[-1][1]

    @property
    def complete(self) -> bool:
        return not self.stage.balls(self.rules)

    @property
    def frames(self) -> tuple[Frame, ...]:
        """The frames that have been begun. A strike or a spare counts three rolls from its first."""
        frames, start, total = [], 0, 0
        for stage, rolls in self._racks[:FRAMES]:
            if not rolls:
                break
            balls = 3 if sum(rolls[:2]) == TEN else self.rules.balls
            counted = self.rolls[start : start + balls]
            start, total = start + len(rolls), total + sum(counted)
            shown = counted if stage.frame == FRAMES else rolls
            frames.append(Frame(stage.frame, shown, sum(counted), total if len(counted) == balls else None))
        return tuple(frames)

    @property
    def score(self) -> int:
        """The running total at the last frame that can be scored."""
        return max((frame.total or 0 for frame in self.frames), default=0)

    @property
    def earned(self) -> int:
        """The score, with the points so far of the frames that are still waiting for a ball."""
        return sum(frame.points for frame in self.frames)

    def roll(self, pins: int) -> ScoreSheet:
        """The sheet after one more ball. The error for an impossible one gives only the reason."""
        standing = TEN - sum(self.rack_rolls)
        if self.complete:
            raise IllegalMoveError("the game is already over")
        if not 0 <= pins <= TEN:
            raise IllegalMoveError("a ball fells 0 to 10 pins")
        if pins > standing:
            stand = "pin stands" if standing == 1 else "pins stand"
            raise IllegalMoveError(f"only {standing} {stand} in frame {len(self.frames)}")
        return ScoreSheet(self.rules, (*self.rolls, pins))

    def to_json(self) -> dict[str, Any]:
        return {
            "score": self.score,
            "complete": self.complete,
            "earned": self.earned,
            "frames": [frame.to_json() for frame in self.frames],
        }

    def draw(self) -> str:
        """Ten boxes, each with its marks over the running total."""
        width = _SHEET_WIDTH // (FRAMES + 1) - 1
        boxes = [(" ".join(f.marks), "" if f.total is None else str(f.total)) for f in self.frames]
        marks, totals = zip(*boxes, *[("", "")] * (FRAMES - len(boxes)), strict=True)
        rule = "+" + "+".join(["-" * width] * FRAMES) + "+"
        numbers = " " + " ".join(f"{number:^{width}}" for number in range(1, FRAMES + 1))
        rows = ["|" + "|".join(f"{cell:>{width - 1}} " for cell in row) + "|" for row in (marks, totals)]
        return "\n".join([numbers.rstrip(), rule, *rows, rule])

    def __repr__(self) -> str:
        if self.complete:
            return f"{self.draw()}\nScore: {self.score}"
        waiting = f", and {self.earned} with the frames still open" if self.earned > self.score else ""
        return f"{self.draw()}\nScore so far: {self.score}{waiting}. The game is not finished."
