"""The review of a game: what each decision cost, and what the cards gave.

The outlook at any moment is the points earned plus those that best play still expects. It starts at the
expectation for a game and ends at the score. A play lowers it by its cost, and cards move it by their luck.
Each is measured on its own, so that they add up is a check on the solver, the table and the scoring.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, NamedTuple

from analytics.bowling.coaching.reasons import LESSONS, THRESHOLDS, Rated, Reasons, kind_of
from analytics.bowling.engine.objectives import RackWeights, ValueTable
from analytics.bowling.game.cards import Play, card_names
from analytics.bowling.game.position import Position, position_svg
from analytics.bowling.game.rack import SeenRack, Step
from analytics.bowling.game.scoring import Stage
from analytics.coach.grades import Decision, amount
from analytics.coach.reason import Reason
from analytics.coach.review import SAME, Review
from analytics.report.document import Block, Figure, Heading, Table
from analytics.support.context import raise_if_cancelled
from analytics.support.text import counted

if TYPE_CHECKING:
    from analytics.bowling.coaching.match import BowlingMatch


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
    Rung('"Expert"', 179.2),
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
class BowlingDetail:
    stage: Stage
    position: Position
    played: Play
    best: Play  # the play that was made, if none was better
    exact_cost: Fraction
    unit: str = "point"  # of the cost; "chance" in play for a target

    def to_json(self) -> dict[str, Any]:
        position = self.position
        played, best = (
            play.to_json() | {"description": position.describe(play)} for play in (self.played, self.best)
        )
        return self.stage.to_json() | {
            "ball": position.ball,
            "played": played,
            "best": best,
            "position": position.to_json(),
            "unit": self.unit,
        }


BowlingDecision = Decision[BowlingDetail]


def judge_play(
    position: Position, play: Play, ranking: Sequence[Rated], stage: Stage, objective: RackWeights, at: int
) -> BowlingDecision:
    """The ranking may lack its chances, which are slow and are found only if the reason is asked for."""
    cost = ranking[0].value - next(row.value for row in ranking if row.play == play)
    best = ranking[0].play if cost else play
    return Decision(
        at=at,
        where=f"{stage.name}, ball {position.ball}",
        played=str(play),
        best=str(best),
        cost=float(cost),
        grade=THRESHOLDS.grade(float(cost)),
        kind=kind_of(position, play, best, len(objective.per_pin)) if cost else None,
        detail=BowlingDetail(stage, position, play, best, cost),
        explain=partial(_reasons, position, play, objective),
    )


def _reasons(position: Position, play: Play, objective: RackWeights) -> list[Reason]:
    from analytics.bowling.engine.solver import rank  # numba is slow to import

    return Reasons(position, len(objective.per_pin), rank(position, objective)).of(play)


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


def rack_events(
    rack: SeenRack, stage: Stage, table: ValueTable, made: int
) -> tuple[list[BowlingDecision | Chance], Fraction]:
    """The rack's events, and the points still expected in the game at its last open position.

    `made` plays came before it.
    """
    from analytics.bowling.engine.solver import rank, value  # numba is slow to import

    now = stage.frame, stage.pending
    objective, baseline = table.objective(*now), table.baseline(*now)
    rankings = [rank(step.position, objective, chances=False) for step in rack.steps]
    values = [ranking[0].value for ranking in rankings] + (
        [] if rack.over else [value(rack.position, objective)]
    )
    events: list[BowlingDecision | Chance] = [
        Chance(stage, None, baseline + values[0] - table.expected(*now))
    ]
    for number, (step, ranking) in enumerate(zip(rack.steps, rankings, strict=True)):
        chosen = next(row.value for row in ranking if row.play == step.play)
        if len(ranking) > 1:
            events.append(judge_play(step.position, step.play, ranking, stage, objective, made + number))
        if step.turned:
            gained = Fraction(
                len(step.play.pins) * objective.per_pin[step.position.ball - 1], objective.scale
            )
            events.append(Chance(stage, step, gained + values[number + 1] - chosen))
    return events, baseline + values[-1]


@dataclass(frozen=True, repr=False)
class BowlingReview(Review[BowlingDetail]):
    """`earned + to_come == expected + luck - errors`, exactly. At the end, the left side is the score."""

    title = "Review of a game of Bowling Solitaire"
    columns = ("Frame", "Ball", "Played", "Best", "Grade", "Cost")
    alignment = "rrlllr"
    unit = "point"
    axis_label = "Points"

    match: BowlingMatch
    expected: Fraction  # before the first deal
    to_come: Fraction
    events: tuple[BowlingDecision | Chance, ...]  # in the order of play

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
    def ladder(self) -> str | None:
        return place_on_ladder(float(self.errors)) if self.match.over else None

    @property
    def subtitle(self) -> str:
        cards = "own cards" if self.match.seed is None else f"seed {self.match.seed}"
        return f"{self.match.rules.name} rules, {cards}"

    @cached_property
    def _outlooks(self) -> dict[int, float]:
        """The expected final score before each decision, by its place in the game."""
        outlook, outlooks = self.expected, {}
        for event in self.events:
            if isinstance(event, Decision):
                outlooks[event.at] = float(outlook)
                outlook -= event.detail.exact_cost
            else:
                outlook += event.luck
        return outlooks

    def _own_json(self) -> dict[str, Any]:
        return {
            "score": self.match.earned,
            **{name: float(getattr(self, name)) for name in ("to_come", "expected", "luck", "errors")},
            "chances": [chance.to_json() for chance in self.chances],
            "sheet": self.match.sheet.to_json(),
            "rules": self.match.rules.to_json(),
            "seed": self.match.seed,
            "unit": self.unit,
            "target": None,
        }

    def _decision_json(self, decision: BowlingDecision) -> dict[str, Any]:
        return super()._decision_json(decision) | {"outlook": self._outlooks[decision.at]}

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
            for points in (self.expected, self.to_come, self.match.earned + self.to_come)
        )
        total = "Score" if self.match.over else f"Outlook: {self.match.earned} earned and {to_come} to come"
        rows = [("Expected at the start, with best play", expected), *self._changes(), (total, outlook)]
        yield Table(("Where the score came from", "Points"), rows)

    def _row(self, decision: BowlingDecision) -> tuple[str, ...]:
        detail = decision.detail
        return (
            detail.stage.label,
            str(detail.position.ball),
            _described(detail.position, detail.played),
            _described(detail.position, detail.best) if decision.cost else SAME,
            decision.grade,
            self._amount(decision.cost),
        )

    def _picture(self, decision: BowlingDecision) -> Figure:
        detail = decision.detail
        position, best = detail.position, detail.best
        return Figure(
            position_svg(position, best),
            f"{detail.stage.heading(position.ball, position.rules)}. "
            f"Played: {_described(position, detail.played)}. "
            f"Better by {self._cost_text(decision.cost)}: {_described(position, best)}"
            + (", marked." if best.pile else "."),
        )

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
        from analytics.report.plots import new_figure, to_svg

        stages = list(dict.fromkeys(chance.stage for chance in self.chances))
        luck = [float(sum(c.luck for c in self.chances if c.stage == stage)) for stage in stages]
        details = [decision.detail for decision in self.decisions]
        errors = [float(-sum(d.exact_cost for d in details if d.stage == stage)) for stage in stages]
        figure = new_figure(height=2.6)
        axes = figure.subplots()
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


def review_racks(match: BowlingMatch) -> BowlingReview:
    stage, table = Stage(), match.table
    expected = to_come = table.expected(stage.frame, stage.pending)
    events: list[BowlingDecision | Chance] = []
    made = 0
    for rack in match.seen:
        raise_if_cancelled()
        found, to_come = rack_events(rack, stage, table, made)
        made += len(rack.steps)
        events += found
        if rack.over:
            stage = stage.after(rack.cleared_by)
            to_come = table.expected(stage.frame, stage.pending)
    decisions = [event for event in events if isinstance(event, Decision)]
    decisions.sort(key=lambda decision: -decision.detail.exact_cost)
    return BowlingReview(tuple(decisions), match, expected, to_come, tuple(events))
