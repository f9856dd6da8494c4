"""The review of a game that was played for a target. Outlooks, costs and luck are chances of reaching it."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from analytics.bowling.coaching.reasons import TARGET_THRESHOLDS
from analytics.bowling.coaching.review import BowlingReview
from analytics.bowling.coaching.target import SAMPLE_GAMES
from analytics.coach.grades import ErrorTotal, percentage
from analytics.report.document import Block, Table
from analytics.support.text import counted


@dataclass(frozen=True, repr=False)
class TargetReview(BowlingReview):
    """Its `outlook` is the chance as the game stands: 1 or 0 at its end."""

    unit = "chance"
    axis_label = "Chance of the target"

    @property
    def subtitle(self) -> str:
        return f"{super().subtitle}, for a target of {self.match.target}"

    @property
    def ladder(self) -> None:
        """The strategies on the ladder play for the score."""

    @property
    def kinds(self) -> tuple[ErrorTotal, ...]:
        """None, since their lessons are rules of thumb for the score, which a target can overturn."""
        return ()

    @property
    def verdict(self) -> str:
        earned, target = self.match.earned, self.match.target
        if self.match.over:
            outcome = "reached" if self.outlook else "missed"
            state = f"A score of {earned} {outcome} the target of {target}."
        else:
            state = f"With {earned} so far, the chance of {target} is {percentage(self.outlook)}."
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
        return super()._own_json() | {"chance": float(self.outlook), "to_come": None}

    def _summary(self) -> Iterator[Block]:
        rows = [
            ("At the start", percentage(self.expected)),
            *self._changes(),
            ("At the end" if self.match.over else "Now", percentage(self.outlook)),
        ]
        yield Table((f"The chance of {self.match.target} or more", "Chance"), rows)

    def _method(self) -> Iterator[str]:
        target = self.match.target
        inaccuracy, mistake, blunder = (f"{least:.0%}" for least in TARGET_THRESHOLDS)
        yield (
            f"A play is written pile:pins. Its cost is the fall in the chance of ending on {target} "
            f"or more, against the best play. A cost of {inaccuracy} is an inaccuracy, {mistake} a mistake "
            f"and {blunder} a blunder. Plays made once the target was certain or out of reach are not "
            "graded. Luck is measured at each deal and each turn of cards. Chances are exact within a rack; "
            f"what later racks add is estimated from {SAMPLE_GAMES:,} games that were played for the score."
        )
