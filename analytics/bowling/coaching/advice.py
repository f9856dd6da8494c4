"""Every play of a position, ranked by its exact value."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from analytics.bowling.coaching.reasons import TARGET_THRESHOLDS, THRESHOLDS, Reasons
from analytics.bowling.engine.objectives import OBJECTIVES, ValueTable, objective_named
from analytics.bowling.engine.policies import rack_objective
from analytics.bowling.engine.value_tables import value_table
from analytics.bowling.game.cards import PINS, Deal, Play
from analytics.bowling.game.position import Position, check_reachable
from analytics.bowling.game.rules import Rules
from analytics.bowling.game.scoring import PERFECT, ScoreSheet, Stage
from analytics.bowling.notation.cards import Cards, from_history, from_table, overridden_stage
from analytics.bowling.notation.marks import Rolls
from analytics.bowling.notation.marks import score as read_sheet
from analytics.coach.grades import percentage
from analytics.errors import IllegalMoveError, InputError
from analytics.report.document import Table, beside, table_text, wrapped
from analytics.support.context import named
from analytics.support.options import whole_number
from analytics.support.text import counted

if TYPE_CHECKING:
    import pandas as pd

    from analytics.bowling.engine.solver import RatedPlay

_FIGURES = ("value", "cost", "strike", "spare", "points")  # of a `RankedPlay`


@dataclass(frozen=True)
class RankedPlay:
    """One play, followed by best play for the same objective. A chance that it does not weigh is None."""

    play: Play
    value: Fraction
    cost: Fraction  # against the best play
    strike: Fraction | None  # the chance of clearing the rack with ball 1
    spare: Fraction | None  # and with ball 2
    why: str = ""  # why it is best, or how it differs from the best
    points: Fraction | None = None  # beside a target's chance: the play's value for the score


@dataclass(frozen=True, repr=False)
class Advice:
    position: Position
    objective: str
    moves: tuple[RankedPlay, ...]  # best first
    target: int | None = None  # with one, values and costs are chances of ending on it or more
    table: ValueTable | None = None  # from which values for the score have their error

    @property
    def stage(self) -> Stage:
        return self.position.stage

    @property
    def best(self) -> Play:
        return self.moves[0].play

    @property
    def value(self) -> Fraction:
        return self.moves[0].value

    @property
    def settled(self) -> str | None:
        """Once the target is "certain" or "out-of-reach", the score ranks the plays."""
        return target_settled(self.moves) if self.target else None

    @property
    def prospect(self) -> str:
        """A sentence on the target, if there is one."""
        if not self.target:
            return ""
        so_far = f"With {counted(self.position.score, 'point')} so far, {self.target}"
        if self.settled:
            state = "is certain with best play" if self.value else "is out of reach"
            if self.position.score >= self.target:
                state = "is reached, and so certain"
            return f"{so_far} {state}. The advice is for the score."
        if self.value == 1:
            return f"{so_far} is certain with best play. The plays that keep it so are ranked for the score."
        return f"{so_far} needs {self.target - self.position.score} more."

    def to_json(self) -> dict[str, Any]:
        target = {
            "score": self.target,
            "so_far": self.position.score,
            "settled": self.settled,
            "text": self.prospect,
        }
        return {
            "value": float(self.value),
            "values_error": self.table and self.table.error,
            "moves": [self._move_json(move) for move in self.moves],
            "objective": self.objective,
            "target": target if self.target else None,
            "rules": self.position.rules.to_json(),
            **self.stage.to_json(),
            "balls": self.position.balls,
            "position": self.position.to_json(),
        }

    def _move_json(self, move: RankedPlay) -> dict[str, Any]:
        figures = {name: getattr(move, name) for name in _FIGURES}
        return {
            **self.position.play_json(move.play),
            **{name: None if figure is None else float(figure) for name, figure in figures.items()},
            "why": move.why,
            "grade": self._grade(move),
        }

    def to_frame(self) -> pd.DataFrame:
        """A row for each play, best first. Figures are floats, and those that do not apply are left out."""
        import pandas as pd

        figures = {name: [getattr(move, name) for move in self.moves] for name in _FIGURES}
        return pd.DataFrame(
            {
                "play": [str(move.play) for move in self.moves],
                **{name: list(map(float, column)) for name, column in figures.items() if None not in column},
                "why": [move.why for move in self.moves],
            }
        )

    def ranking(self) -> str:
        """The table of plays, without the picture."""
        if self.settled:
            return self._for_score.ranking()
        moves, meaning = self.moves, OBJECTIVES[self.objective].meaning
        columns = {
            "Play": [str(move.play) for move in moves],
            "Cards": [self.position.describe(move.play) for move in moves],
            "Chance" if self.target else "Value": [self._amount(move.value) for move in moves],
            "Cost": [self._cost(move.cost) for move in moves],
        }
        key = f"Its value is {meaning}, with best play after it."
        if self.target:
            columns["Points"] = [f"{float(move.points or 0):.{min(self._decimals, 1)}f}" for move in moves]
            key = (
                f"Its chance is that of ending on {self.target} or more. That is exact within the rack; what "
                "later racks add is estimated from games played for the score. Its points are those still "
                "expected in play for the score, and decide between equal chances."
            )
        elif self.table:
            key += f" What later frames add is an estimate, good to ±{self.table.error:.1g}."
            columns["Strike"] = [f"{float(move.strike or 0):.1%}" for move in moves]
            columns["Spare"] = [f"{float(move.spare or 0):.1%}" for move in moves]
        table = Table(
            tuple(columns), list(zip(*columns.values(), strict=True)), "ll".ljust(len(columns), "r")
        )
        return f"{table_text(table)}\n\n{wrapped(f'A play is pile:pins. {key}')}"

    def reasons(self) -> str:
        """Each reason, beside the plays that share it."""
        plays: dict[str, list[str]] = {}
        for move in self.moves:
            plays.setdefault(move.why, []).append(str(move.play))
        width = max(len(str(move.play)) for move in self.moves) + 2
        return "\n".join(beside(labels, width, why) for why, labels in plays.items())

    def __repr__(self) -> str:
        rules = self.position.rules
        heading = f"{self.stage.heading(self.position.ball, rules)} ({rules.name} rules)"
        parts = [heading, str(self.position), wrapped(self.prospect), self.ranking(), self.reasons()]
        return "\n\n".join(filter(None, parts))

    @property
    def _for_score(self) -> Advice:
        """Once the target is settled: the same plays, valued in points."""
        points = [move.points or Fraction(0) for move in self.moves]
        pairs = zip(self.moves, points, strict=True)
        moves = tuple(replace(move, value=own, cost=points[0] - own) for move, own in pairs)
        return replace(self, moves=moves, target=None)

    def _grade(self, move: RankedPlay) -> str | None:
        """A rack that is played for itself has no grades."""
        if self.settled:
            return THRESHOLDS.grade(float((self.moves[0].points or 0) - (move.points or 0)))
        thresholds = TARGET_THRESHOLDS if self.target else THRESHOLDS
        return None if OBJECTIVES[self.objective].rack else thresholds.grade(float(move.cost))

    @property
    def _decimals(self) -> int:
        return self.table.decimals if self.table else 3

    @property
    def _in_chances(self) -> bool:
        return bool(self.target) or OBJECTIVES[self.objective].is_chance

    def _amount(self, amount: Fraction) -> str:
        return percentage(amount) if self._in_chances else f"{float(amount):.{self._decimals}f}"

    def _cost(self, cost: Fraction) -> str:
        """A cost is a difference of values, in which most of the table's error cancels."""
        if not cost:
            return "best"
        if self._in_chances:
            return percentage(cost)
        decimals = max(self._decimals, 2)
        return f"{float(cost):.{decimals}f}" if round(cost, decimals) else f"<{10**-decimals:g}"


def target_settled(ranking: Sequence[RatedPlay | RankedPlay]) -> str | None:
    """From the plays' chances, best first: "certain" or "out-of-reach", if a target is so after every one."""
    if ranking[-1].value == 1:
        return "certain"
    return "out-of-reach" if ranking[0].value == 0 else None


def checked_target(target: object) -> int | None:
    return None if target is None else whole_number(target, "The target", 1, PERFECT)


def advise(
    pins: Cards | Position | Deal,
    tops: Cards = "",
    *,
    after: str | None = None,
    sizes: str | Sequence[int] | None = None,
    gone: Cards | None = None,
    unseen: Cards | None = None,
    ball: int | None = None,
    frame: int | None = None,
    pending: int | str | None = None,
    rules: Rules | str | None = None,
    objective: str = "score",
    target: int | None = None,
    score: int | None = None,
    sheet: Rolls | None = None,
    **switches: Any,
) -> Advice:
    """Rank the plays of a position, using only what its player can see.

    For a fresh rack give `pins` and `tops`. Later, either add `after`, the plays since with the cards that
    they turned up ("2:1,2 (9) end (3 8 6)"); or give the table as it lies, with "-" for a fallen pin or an
    empty pile, the pile `sizes`, the cards `gone` (or those `unseen`) and the `ball`. A `Deal` may stand for
    the pins and the tops. The defaults are frame 1, nothing pending and the rules "henle".

    A `Position` stands for all of these. A `frame` or a `pending` overrides its own; other rules are refused.

    With a `target`, values are chances of ending on it or more. It needs the `score`, which is the points so
    far from every pin that has fallen; or the `sheet` so far, which also gives the frame and the bonus.

    >>> advise("6 8 A 4 3 7 2 10 7 5", "5 4 9", objective="strike").value * 5040
    Fraction(2598, 1)
    """
    chosen, target = objective_named(objective), checked_target(target)
    if target and chosen.rack:
        raise InputError(f"Play for a target or for {chosen.description}; leave out {named('objective')}.")
    if tops and isinstance(pins, Position | Deal):
        raise InputError(f"A {type(pins).__name__} has its own top cards; leave out tops.")
    own = pins if isinstance(pins, Position) else None
    rules = Rules.of(rules or (own.rules if own else "henle"), **switches)
    so_far = None if sheet is None else read_sheet(sheet, rules=rules)
    if so_far:
        stage = _stage_on(so_far, frame, pending)
        ball = ball or (None if own or after else len(so_far.rack_rolls) + 1)
    else:
        stage = overridden_stage(own.frame if own else 1, own.pending if own else None, frame, pending)
    _check_ball(own.ball if own else ball, stage.balls(rules), stage)

    rolls = None  # of this rack's finished balls, where the plays tell them
    if isinstance(pins, Deal):
        pins.check_sizes(rules.piles)
        tops, pins = pins.tops, pins.pins
    if isinstance(pins, Position):
        if after or sizes or gone or unseen:
            raise InputError("A Position is the whole table; leave out after, sizes, gone and unseen.")
        if rules != pins.rules:
            raise InputError(f"The position is under the {pins.rules.name} rules, not {rules.name}.")
        position = pins.at(stage, pins.score)
    elif not after:
        position = from_table(pins, tops, sizes, gone, unseen, int(ball or 1), rules).at(stage)
    elif sizes or gone or unseen:
        raise InputError(
            f"Give the plays since the deal ({named('after')}) or the sizes and cards gone, not both."
        )
    else:
        rack = from_history(pins, tops, after, rules, stage)
        position, rolls = rack.position, rack.rolls
    if ball not in (None, position.ball):
        raise IllegalMoveError(f"The position is in ball {position.ball}, not ball {ball}.")
    if position.ball > chosen.last_ball:
        raise InputError(
            f"Ball {position.ball} cannot make {chosen.description}; play for the score or for pins."
        )
    check_reachable(position)

    if so_far and score is not None:
        raise InputError(f"The sheet gives the score; leave out {named('score')} or {named('sheet')}.")
    if so_far:
        position = position.at(stage, _score_on(so_far, position, rolls))
    elif score is not None:
        position = position.at(stage, whole_number(score, "The score so far", 0, PERFECT))
    elif target and not own and (stage.frame > 1 or not (after or len(position.standing) == len(PINS))):
        raise InputError(
            f"A target needs the points so far ({named('score')}) or the rolls so far ({named('sheet')})."
        )
    return rate(position, chosen.name, target=target)


def _stage_on(sheet: ScoreSheet, frame: int | None, pending: int | str | None) -> Stage:
    """The sheet's, with which any frame or bonus that is given must agree."""
    if sheet.complete:
        raise IllegalMoveError(f"The sheet is of a whole game, which scored {sheet.score}.")
    stage = sheet.stage
    if overridden_stage(stage.frame, stage.pending, frame, pending) != stage:
        raise InputError(
            f"The sheet is at {stage.name} with {stage.pending.name.lower()} pending; "
            f"leave out {named('frame')} and {named('pending')}."
        )
    return stage


def _score_on(sheet: ScoreSheet, position: Position, rolls: tuple[int, ...] | None) -> int:
    """The points so far. The sheet may lack the `rolls` that the plays show, and lacks the ball in play."""
    written = sheet.rack_rolls
    if rolls is not None and rolls[: len(written)] == written:
        sheet = replace(sheet, rolls=sheet.rolls + rolls[len(written) :])
    fallen = len(PINS) - len(position.standing)
    in_play = fallen - sum(sheet.rack_rolls)
    if len(sheet.rack_rolls) != position.ball - 1 or in_play < 0 or rolls not in (None, sheet.rack_rolls):
        raise IllegalMoveError(
            f"The sheet has {counted(sum(written), 'pin')} from {counted(len(written), 'ball')} at this "
            f"rack, which does not fit ball {position.ball} with {counted(fallen, 'pin')} down. "
            "Write each finished ball, and not the one in play."
        )
    return sheet.roll(in_play).earned


def _check_ball(ball: int | None, balls: int, stage: Stage) -> None:
    if ball not in (None, *range(1, balls + 1)):
        raise IllegalMoveError(f"There is no ball {ball!r}: {stage.name} has {counted(balls, 'ball')}.")


def rate(
    position: Position, objective: str = "score", table: ValueTable | None = None, target: int | None = None
) -> Advice:
    """Advice on a position that is known to be legal. With a `target`, its `score` is the points so far."""
    from analytics.bowling.engine.solver import rank  # numba is slow to import, and a refusal needs none

    table = None if OBJECTIVES[objective].rack else table or value_table(position.rules)
    weights = rack_objective(position.rules, objective, table, position.frame, position.pending)
    if table:
        base = table.baseline(position.frame, position.pending)
    else:  # the pins that are down already
        base = Fraction(weights.per_pin[0] * (len(PINS) - len(position.standing)), weights.scale)
    rated = rank(position, weights, chances=objective == "score")
    if objective == "strike":
        rated = [replace(row, strike=row.value) for row in rated]
    reasons, chances = Reasons(position, rated), OBJECTIVES[objective].chances
    points = {}
    if target:
        from analytics.bowling.coaching.target import rank_for_target

        points = {row.play: base + row.value for row in rated}
        base, rated = Fraction(0), rank_for_target(position, target, rated)
        if not target_settled(rated):
            reasons, chances = Reasons(position, rated, target), ()
    moves = (
        RankedPlay(
            row.play,
            base + row.value,
            cost=rated[0].value - row.value,
            strike=row.strike if "strike" in chances else None,
            spare=row.spare if "spare" in chances else None,
            why=reasons.why(row.play),
            points=points.get(row.play),
        )
        for row in rated
    )
    return Advice(position, objective, tuple(moves), target, table)
