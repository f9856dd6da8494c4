"""The review of a game: what each decision cost, and what the cards gave.

The outlook at any moment is the points earned plus those that best play still expects; or, in a game for a
target, the chance of reaching it. It starts at the expectation for a game and ends at the result. A play
lowers it by its cost, and cards move it by their luck.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from analytics.bowling.coaching.advice import target_settled
from analytics.bowling.coaching.reasons import LESSONS, TARGET_THRESHOLDS, THRESHOLDS, Reasons, kind_of
from analytics.bowling.engine.objectives import ValueTable
from analytics.bowling.game.cards import Play, card_names
from analytics.bowling.game.position import Position, position_svg
from analytics.bowling.game.rack import Step
from analytics.bowling.game.scoring import Stage
from analytics.coach.grades import Decision, Reason, amount
from analytics.coach.review import SAME, Review
from analytics.report.document import Block, Figure, Heading, Table
from analytics.support.context import raise_if_cancelled
from analytics.support.text import counted

if TYPE_CHECKING:
    from analytics.bowling.coaching.match import BowlingMatch
    from analytics.bowling.engine.solver import RatedPlay


class Rung(NamedTuple):
    name: str
    score: float  # its mean under `henle`

    @property
    def errors(self) -> float:
        """The points a game that it loses to optimal play."""
        return LADDER[-1].score - self.score


LADDER = (
    Rung("greedy play", 101.5),
    Rung('"One plan"', 161.5),
    Rung('"Careful"', 165.0),
    Rung('"Expert"', 179.3),
    Rung("optimal play", 194.2),
)


def place_on_ladder(errors: float) -> str:
    """A sentence on so many points of errors a game."""
    reached = [rung for rung in LADDER if errors <= rung.errors]
    opening = f"On the ladder of strategies in {LESSONS}, this is"
    if len(reached) == len(LADDER):
        return f"{opening} the top: optimal play."
    above = LADDER[len(reached)]
    if not reached:
        return (
            f"{opening} below {above.name}, which loses {above.errors:.0f} points a game under henle rules."
        )
    return (
        f"{opening} between {reached[-1].name} and {above.name}, which lose {reached[-1].errors:.0f} and "
        f"{above.errors:.0f} points a game under henle rules."
    )


@dataclass(frozen=True)
class Comparison:
    """A play beside the best one."""

    position: Position
    played: Play
    best: Play  # the play that was made, if none was better

    def to_json(self) -> dict[str, Any]:
        position = self.position
        return position.stage.to_json() | {
            "ball": position.ball,
            "played": position.play_json(self.played),
            "best": position.play_json(self.best),
            "position": position.to_json(),
        }

    def caption(self, cost: str, *, marked: bool) -> str:
        """For the position, in whose picture the best play may be `marked`."""
        position = self.position
        return (
            f"{position.stage.heading(position.ball, position.rules)}. "
            f"Played: {_described(position, self.played)}. "
            f"Better by {cost}: {_described(position, self.best)}"
            + (", marked." if marked and self.best.pile else ".")
        )


@dataclass(frozen=True)
class BowlingDetail(Comparison):
    outlook: Fraction  # before the play
    exact_cost: Fraction

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"outlook": float(self.outlook)}


BowlingDecision = Decision[BowlingDetail]


def outlooks(table: ValueTable, position: Position, target: int | None) -> list[RatedPlay]:
    """Every play, best first, with the outlook after it as its value."""
    from analytics.bowling.engine.solver import rank  # numba is slow to import

    ranking = rank(position, table.objective(position.frame, position.pending), chances=False)
    if target:
        from analytics.bowling.coaching.target import rank_for_target

        return rank_for_target(position, target, ranking)
    base = position.score + table.baseline(position.frame, position.pending)
    return [replace(row, value=base + row.value) for row in ranking]


def judge_play(
    table: ValueTable,
    position: Position,
    target: int | None,
    ranking: Sequence[RatedPlay],
    play: Play,
    at: int,
) -> BowlingDecision:
    """The `ranking` is that of `outlooks`."""

    def explain() -> list[Reason]:
        """The chances of a strike and of a spare are slow, and are found only now."""
        from analytics.bowling.engine.solver import rank

        rated = ranking if target else rank(position, table.objective(position.frame, position.pending))
        return Reasons(position, rated, target).of(play)

    cost = ranking[0].value - next(row.value for row in ranking if row.play == play)
    best = ranking[0].play if cost else play
    return Decision(
        at=at,
        where=f"{position.stage.name}, ball {position.ball}",
        played=str(play),
        best=str(best),
        cost=float(cost),
        grade=(TARGET_THRESHOLDS if target else THRESHOLDS).grade(float(cost)),
        kind=kind_of(position, play, best) if cost else None,
        detail=BowlingDetail(position, play, best, ranking[0].value, cost),
        explain=explain,
    )


@dataclass(frozen=True)
class Chance:
    """A deal, or the cards that one play turned up."""

    stage: Stage
    step: Step | None  # None for the deal
    luck: Fraction  # the value after, less the value expected before

    def to_json(self) -> dict[str, Any]:
        return {
            "frame": self.stage.frame,
            "after": str(self.step.play) if self.step else "deal",
            "turned": list(self.step.turned) if self.step else [],
            "luck": float(self.luck),
        }


@dataclass(frozen=True, repr=False)
class BowlingReview(Review[BowlingDetail]):
    """`outlook == expected + luck - errors`, exactly. At the end, that is the score."""

    title = "Review of a game of Bowling Solitaire"
    columns = ("Frame", "Ball", "Played", "Best", "Grade", "Cost")
    alignment = "rrlllr"
    unit = "point"
    axis_label = "Points"

    match: BowlingMatch
    expected: Fraction  # before the first deal
    outlook: Fraction  # as the game stands
    events: tuple[BowlingDecision | Chance, ...]  # in the order of play

    @classmethod
    def of(cls, match: BowlingMatch, expected: Fraction) -> Self:
        table, target = match.table, match.target
        outlook, made = expected, 0
        events: list[BowlingDecision | Chance] = []
        for rack in match.racks:
            raise_if_cancelled()
            positions = [step.position for step in rack.steps] + ([] if rack.over else [rack.position])
            for number, position in enumerate(positions):
                ranking = outlooks(table, position, target)
                cause = rack.steps[number - 1] if number else None
                if not cause or cause.turned:
                    events.append(Chance(position.stage, cause, ranking[0].value - outlook))
                outlook = ranking[0].value
                if number < len(rack.steps):
                    play = rack.steps[number].play
                    outlook = next(row.value for row in ranking if row.play == play)
                    if len(ranking) > 1 and not (target and target_settled(ranking)):
                        events.append(judge_play(table, position, target, ranking, play, made + number))
            made += len(rack.steps)
        decisions = [event for event in events if isinstance(event, Decision)]
        decisions.sort(key=lambda decision: -decision.detail.exact_cost)
        return cls(tuple(decisions), match, expected, outlook, tuple(events))

    @property
    def chances(self) -> tuple[Chance, ...]:
        return tuple(event for event in self.events if isinstance(event, Chance))

    @property
    def luck(self) -> Fraction:
        return sum((chance.luck for chance in self.chances), Fraction(0))

    @property
    def errors(self) -> Fraction:
        return sum((decision.detail.exact_cost for decision in self.decisions), Fraction(0))

    @property
    def to_come(self) -> Fraction:
        return self.outlook - self.match.earned

    @property
    def ladder(self) -> str | None:
        return place_on_ladder(float(self.errors)) if self.match.over else None

    @property
    def subtitle(self) -> str:
        cards = "own cards" if self.match.seed is None else f"seed {self.match.seed}"
        return f"{self.match.rules.name} rules, {cards}"

    def _own_json(self) -> dict[str, Any]:
        return {
            "score": self.match.earned,
            **{name: float(getattr(self, name)) for name in ("to_come", "expected", "luck", "errors")},
            "chances": [chance.to_json() for chance in self.chances],
            "sheet": self.match.sheet.to_json(),
            "rules": self.match.rules.to_json(),
            "seed": self.match.seed,
            "unit": self.unit,
            "target": self.match.target,
        }

    @property
    def verdict(self) -> str:
        if not (decisions := self.decisions):
            return "No decision has been made yet."
        worst, right = decisions[0], sum(not decision.cost for decision in decisions)
        state = f"A score of {self.match.earned}" if self.match.over else f"{self.match.earned} so far"
        verdict = (
            f"{state}, with the best play in {right} of {counted(len(decisions), 'decision')}. "
            f"Luck {'gave' if self.luck >= 0 else 'took'} {amount(float(abs(self.luck)), fixed=True)} points"
        )
        if not worst.cost:
            return f"{verdict}."
        return (
            f"{verdict}, and errors cost {amount(float(self.errors), fixed=True)}. "
            f"The worst was {worst.played} in {worst.where}, where {worst.best} was better by "
            f"{amount(worst.cost, fixed=True)}."
        )

    def _board_text(self) -> str:
        return self.match.sheet.draw()

    def _amount(self, cost: float) -> str:
        return amount(cost, fixed=True)

    def _signed(self, change: Fraction) -> str:
        return f"{float(change):+.{self.match.table.decimals}f}"

    def _changes(self) -> list[tuple[str, str]]:
        dealt = sum((chance.luck for chance in self.chances if not chance.step), Fraction(0))
        return [
            ("Luck of the deals", self._signed(dealt)),
            ("Luck of the turned cards", self._signed(self.luck - dealt)),
            ("Errors", self._signed(-self.errors).lstrip("+")),
        ]

    def _summary(self) -> Iterator[Block]:
        expected, to_come, outlook = (
            f"{float(points):.{self.match.table.decimals}f}"
            for points in (self.expected, self.to_come, self.outlook)
        )
        total = "Score" if self.match.over else f"Outlook: {self.match.earned} earned and {to_come} to come"
        rows = [("Expected at the start, with best play", expected), *self._changes(), (total, outlook)]
        yield Table(("Where the score came from", "Points"), rows)

    def _row(self, decision: BowlingDecision) -> tuple[str, ...]:
        detail = decision.detail
        return (
            detail.position.stage.label,
            str(detail.position.ball),
            _described(detail.position, detail.played),
            _described(detail.position, detail.best) if decision.cost else SAME,
            decision.grade,
            self._amount(decision.cost),
        )

    def _picture(self, decision: BowlingDecision) -> Figure:
        detail = decision.detail
        caption = detail.caption(self._cost_text(decision.cost), marked=True)
        return Figure(position_svg(detail.position, detail.best), caption)

    def _timeline(self) -> Iterator[Block]:
        if self.events:
            yield Heading("Frame by frame")
            yield Figure(self._plot(), "What the cards gave or took in each frame, and what errors cost.")

    def _luck(self) -> Iterator[Block]:
        if swings := sorted((c for c in self.chances if c.luck), key=lambda chance: -abs(chance.luck))[:5]:
            yield Heading("The largest swings of luck")
            rows = [(chance.stage.label, _cause(chance), self._signed(chance.luck)) for chance in swings]
            yield Table(("Frame", "Cards", "Luck"), rows, "rlr")

    def _method(self) -> Iterator[str]:
        yield (
            "A play is written pile:pins. Its cost is the fall in the expected final score against the best "
            "play, for a player who cannot see the face-down cards. Luck is measured at each deal and each "
            "turn of cards, as the value after less the value expected before. Values within a rack are "
            "exact, given a table of the points expected from later frames, which is a Monte Carlo estimate."
        )

    def _plot(self) -> str:
        from analytics.report.plots import new_plot, to_svg

        stages = list(dict.fromkeys(chance.stage for chance in self.chances))
        luck = [float(sum(c.luck for c in self.chances if c.stage == stage)) for stage in stages]
        details = [decision.detail for decision in self.decisions]
        errors = [float(-sum(d.exact_cost for d in details if d.position.stage == stage)) for stage in stages]
        figure, axes = new_plot(height=2.6)
        for shift, heights, label in ((-0.2, luck, "Luck"), (0.2, errors, "Errors")):
            axes.bar([stage.frame + shift for stage in stages], heights, width=0.38, label=label)
        axes.axhline(0, color="black", linewidth=0.6)
        axes.set_xticks([stage.frame for stage in stages], [stage.label for stage in stages])
        axes.set(xlabel="Frame", ylabel=self.axis_label, xlim=(0.4, max(10, len(stages)) + 0.6))
        figure.legend(loc="outside upper right", ncols=2)
        return to_svg(figure)


def _described(position: Position, play: Play) -> str:
    return f"{play} ({position.describe(play)})" if play.pile else position.describe(play)


def _cause(chance: Chance) -> str:
    return (
        f"{card_names(chance.step.turned)} turned up after {chance.step.play}" if chance.step else "the deal"
    )
