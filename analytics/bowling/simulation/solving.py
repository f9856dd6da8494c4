"""The value of the game: what optimal play expects to score, and the table behind it."""

from __future__ import annotations

from dataclasses import dataclass
from numbers import Real
from typing import TYPE_CHECKING, Any

from analytics.bowling.engine.objectives import ValueTable
from analytics.bowling.game.rules import Rules
from analytics.bowling.game.scoring import FIRST_FILL, Pending, Stage
from analytics.bowling.requests import BowlingSolving
from analytics.errors import InputError
from analytics.report.document import Table, table_text, wrapped
from analytics.sim.experiment import MAX_SEED
from analytics.sim.statistics import Estimate, number, with_margin
from analytics.support.context import named
from analytics.support.options import whole_number

if TYPE_CHECKING:
    from analytics.sim.progress import Listener

NARROWEST, WIDEST = 0.01, 5  # margins. Rounding a table to 256ths can take up most of the narrowest


@dataclass(frozen=True, repr=False)
class Solution:
    table: ValueTable
    margins: dict[Stage, float]  # of each entry's 95% interval
    within: float
    seed: int
    clairvoyant: bool

    def expected(self, frame: int, pending: int = Pending.NONE) -> Estimate:
        """The points expected from the start of a frame on, by the pending bonus: 0 (none) to 3 (double)."""
        if pending not in tuple(Pending) or not (margin := self.margins.get(Stage(frame, Pending(pending)))):
            raise InputError(f"The table has no entry for frame {frame!r} with the bonus {pending!r}.")
        return with_margin(float(self.table.expected(frame, Pending(pending))), margin)

    @property
    def value(self) -> Estimate:
        """The expected score of a game."""
        return self.expected(1)

    def to_json(self) -> dict[str, Any]:
        stages = sorted(self.margins, key=lambda stage: (stage.frame, stage.pending))
        return {
            "value": self.value.to_json(),
            "table": [each.to_json() | self.expected(each.frame, each.pending).to_json() for each in stages],
            "rules": self.table.rules.to_json(),
            "clairvoyant": self.clairvoyant,
            "seed": self.seed,
            "within": self.within,
            **self.table.to_json(),
        }

    def _cell(self, stage: Stage) -> str:
        if stage not in self.margins:
            return "–"
        digits = max(self.table.decimals, 1)
        margin = max(self.margins[stage], 10**-digits)
        return f"{self.expected(stage.frame, stage.pending).estimate:.{digits}f} ±{margin:.{digits}f}"

    def __repr__(self) -> str:
        player = "Clairvoyant play (an upper bound)" if self.clairvoyant else "Optimal play"
        rows = [
            [Stage(frame).label, *(self._cell(Stage(frame, pending)) for pending in Pending)]
            for frame in range(1, FIRST_FILL + 1)
        ]
        return "\n\n".join(
            [
                f"Bowling Solitaire, {self.table.rules.name} rules, seed {self.seed}\n"
                f"{player} expects {number(self.value)} points a game.",
                "The points expected from the start of a frame on, by the bonus that is pending:",
                table_text(Table(["Frame", *(pending.name.capitalize() for pending in Pending)], rows)),
                wrapped(
                    "Intervals are 95%. Each deal is valued exactly, and only the deals are sampled, so half "
                    f"the margin ({named('within')}) takes four times as long."
                ),
            ]
        )


def solve(
    rules: Rules | str = "henle",
    *,
    within: float = BowlingSolving.within,
    clairvoyant: bool = False,
    seed: int = BowlingSolving.seed,
    workers: int | None = None,
    progress: Listener | None = None,
    **switches: Any,
) -> Solution:
    """The expected score of optimal play, with a 95% interval that reaches at most `within` points each way.

    The answer depends on the seed, and not on the workers. Any of the switches of `Rules` may be given too.

    >>> value = solve("sackson", within=3).value
    >>> value.low < 186.2 < value.high <= value.estimate + 3
    True
    """
    rules = Rules.of(rules, **switches)
    seed = whole_number(seed, "The seed", 0, MAX_SEED)
    if isinstance(within, bool) or not isinstance(within, Real) or not NARROWEST <= within <= WIDEST:
        raise InputError(f"Give {named('within')} from {NARROWEST} to {WIDEST} points, not {within!r}.")

    from analytics.bowling.engine.estimator import estimate_table  # numba is slow to import

    table, margins = estimate_table(rules, within, seed, clairvoyant, workers, progress)
    return Solution(table, margins, within, seed, clairvoyant)
