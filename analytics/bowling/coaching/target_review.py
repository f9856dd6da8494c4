"""The review of a game that was played for a target. Outlooks, costs and luck are chances of reaching it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from analytics.bowling.coaching.advice import percentage
from analytics.bowling.coaching.reasons import TARGET_THRESHOLDS, Rated, Reasons
from analytics.bowling.coaching.review import BowlingDecision, BowlingReview, Chance, judge_play
from analytics.bowling.coaching.target import SAMPLE_GAMES, chance_to_add, is_settled, rank_for_target
from analytics.bowling.engine.objectives import ValueTable
from analytics.bowling.game.cards import Play
from analytics.bowling.game.position import Position
from analytics.bowling.game.scoring import Stage
from analytics.coach.grades import Decision, ErrorTotal
from analytics.report.document import Block, Table
from analytics.support.context import raise_if_cancelled
from analytics.support.text import counted

if TYPE_CHECKING:
    from analytics.bowling.coaching.match import BowlingMatch


def judge_for_target(
    position: Position, play: Play, ranking: Sequence[Rated], target: int, table: ValueTable, at: int
) -> BowlingDecision:
    objective = table.objective(position.frame, position.pending)
    decision = judge_play(position, play, ranking, position.stage, objective, at)
    return replace(
        decision,
        grade=TARGET_THRESHOLDS.grade(decision.cost),
        detail=replace(decision.detail, unit=TargetReview.unit),
        explain=lambda: Reasons(position, position.balls, ranking, target).of(play),
    )


@dataclass(frozen=True, repr=False)
class TargetReview(BowlingReview):
    """`expected + luck - errors` is the chance as the game stands: 1 or 0 at its end."""

    unit = "chance"
    axis_label = "Chance of the target"

    target: int

    @property
    def chance(self) -> Fraction:
        return self.expected + self.luck - self.errors

    @property
    def subtitle(self) -> str:
        return f"{super().subtitle}, for a target of {self.target}"

    @property
    def ladder(self) -> None:
        """The strategies on the ladder play for the score."""

    @property
    def kinds(self) -> tuple[ErrorTotal, ...]:
        """None, since their lessons are rules of thumb for the score, which a target can overturn."""
        return ()

    @property
    def verdict(self) -> str:
        earned = self.match.earned
        if self.match.over:
            outcome = "reached" if self.chance else "missed"
            state = f"A score of {earned} {outcome} the target of {self.target}."
        else:
            state = f"With {earned} so far, the chance of {self.target} is {percentage(self.chance)}."
        if not self.decisions:
            return f"{state} No decision has had a bearing on it."
        worst, right = self.decisions[0], sum(not decision.cost for decision in self.decisions)
        decisions = counted(len(self.decisions), "decision")
        verdict = f"{state} While it was open, the best play was made in {right} of {decisions}."
        if not worst.cost:
            return verdict
        return (
            f"{verdict} The worst was {worst.played} in {worst.where}, where {worst.best} was better by "
            f"{self._cost_text(worst.cost)}."
        )

    def _amount(self, cost: float) -> str:
        return percentage(cost) if cost else "0"

    def _signed(self, change: Fraction) -> str:
        return f"{float(change):+.2%}"

    def _cost_text(self, cost: float) -> str:
        return f"{percentage(cost)} in chance"

    def _own_json(self) -> dict[str, Any]:
        return super()._own_json() | {"target": self.target, "chance": float(self.chance), "to_come": None}

    def _summary(self) -> Iterator[Block]:
        rows = [
            ("At the start", percentage(self.expected)),
            *self._changes(),
            ("At the end" if self.match.over else "Now", percentage(self.chance)),
        ]
        yield Table((f"The chance of {self.target} or more", "Chance"), rows)

    def _method(self) -> Iterator[str]:
        inaccuracy, mistake, blunder = (f"{least:.0%}" for least in TARGET_THRESHOLDS)
        yield (
            f"A play is written pile:pins. Its cost is the fall in the chance of ending on {self.target} or "
            f"more, against the best play. A cost of {inaccuracy} is an inaccuracy, {mistake} a mistake and "
            f"{blunder} a blunder. Plays made once the target was certain or out of reach are not graded. "
            "Luck is measured at each deal and each turn of cards. Chances are exact within a rack; what "
            f"later racks add is estimated from {SAMPLE_GAMES:,} games that were played for the score."
        )


def review_for_target(match: "BowlingMatch", target: int) -> TargetReview:
    table, made = match.table, 0
    expected = outlook = chance_to_add(match.rules, Stage(), target)
    events: list[BowlingDecision | Chance] = []
    for rack in match.seen:
        raise_if_cancelled()
        positions = [step.position for step in rack.steps] + ([] if rack.over else [rack.position])
        for number, position in enumerate(positions):
            ranking = rank_for_target(position, target, table)
            cause = rack.steps[number - 1] if number else None
            if not cause or cause.turned:
                events.append(Chance(position.stage, cause, ranking[0].value - outlook))
            outlook = ranking[0].value
            if number < len(rack.steps):
                play = rack.steps[number].play
                outlook = next(row.value for row in ranking if row.play == play)
                if len(ranking) > 1 and not is_settled(ranking):
                    events.append(judge_for_target(position, play, ranking, target, table, made + number))
        made += len(rack.steps)
    decisions = sorted((each for each in events if isinstance(each, Decision)), key=lambda each: -each.cost)
    return TargetReview(tuple(decisions), match, expected, Fraction(0), tuple(events), target)
