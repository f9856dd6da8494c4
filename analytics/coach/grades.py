"""A decision in any game: its cost, its grade, its reasons and its kind of error, and each kind's total."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, TypeVarTuple

from analytics.coach.seats import seat_of
from analytics.report.document import Table
from analytics.support.text import capitalised, counted

BEST, GOOD, INACCURACY, MISTAKE, BLUNDER = GRADES = ("best", "good", "inaccuracy", "mistake", "blunder")


class Thresholds(NamedTuple):
    """The least cost of each grade in one game. A smaller cost is good, and none is best."""

    inaccuracy: float
    mistake: float
    blunder: float

    def grade(self, cost: float) -> str:
        """The grade of a decision that cost this much.

        >>> [Thresholds(0.5, 2, 5).grade(cost) for cost in (0, 0.1, 0.5, 3, 5)]
        ['best', 'good', 'inaccuracy', 'mistake', 'blunder']
        """
        if cost >= self.blunder:
            return BLUNDER
        if cost >= self.mistake:
            return MISTAKE
        if cost >= self.inaccuracy:
            return INACCURACY
        return GOOD if cost > 0 else BEST


@dataclass(frozen=True)
class ErrorKind:
    """A kind of error that a player would recognise."""

    name: str  # in JSON and after --kind, such as "ended-late"
    title: str  # as it stands within a sentence, such as "ending the ball too late"
    rule: str  # what to do instead, in a sentence or two


Facts = TypeVarTuple("Facts")


class Reason:
    """Facts about a move, which a test can check, and the wording that a player reads.

    A wording is a function from facts to a sentence. It sees only the facts, so it can claim no more.

    >>> def scores_less(own: int, best: int) -> str:
    ...     return f"It scores {own}, where the best move scores {best}."
    >>> reason = Reason(scores_less, 6, 12)
    >>> reason.name, reason.facts, str(reason)
    ('scores_less', (6, 12), 'It scores 6, where the best move scores 12.')
    """

    def __init__(self, wording: Callable[[*Facts], str], *facts: *Facts) -> None:
        self._wording: Callable[..., str] = wording
        self.name = wording.__name__
        self.facts: tuple[object, ...] = facts

    def __str__(self) -> str:
        return self._wording(*self.facts)


def in_words(reasons: Iterable[Reason]) -> str:
    return " ".join(map(str, reasons))


class SupportsJson(Protocol):
    def to_json(self) -> dict[str, Any]: ...


Detail = TypeVar("Detail", bound=SupportsJson)


@dataclass(frozen=True, kw_only=True)
class Decision(Generic[Detail]):
    """A move beside the best one, in the terms that all the games share. The rest is in `detail`."""

    at: int  # how many moves were made before it: `match.rewound(at)` sets its position again
    where: str  # such as "frame 3, ball 1" or "move 12"
    played: str
    best: str  # the move that was played, if none was better
    cost: float  # 0 exactly when the move is as good as the best
    grade: str
    kind: ErrorKind | None  # None exactly when the cost is 0
    shares: tuple[tuple[ErrorKind, float], ...] = ()  # the parts of the cost, if it has more than one cause
    detail: Detail = field(compare=False, repr=False)
    explain: Callable[[], Sequence[Reason]] = field(compare=False, repr=False)  # may be slow, so it waits

    @property
    def why(self) -> str:
        """Why the move is best, or how it differs from the best, in a sentence or two."""
        return in_words(self.explain())

    @property
    def causes(self) -> tuple[tuple[ErrorKind, float], ...]:
        """Each kind of error in the move, with its part of the cost."""
        return self.shares or (((self.kind, self.cost),) if self.kind else ())

    @property
    def number(self) -> int:
        """From 1, counting both players' moves."""
        return self.at + 1

    @property
    def player(self) -> str:
        """The seat of the player who moved, in a game for two."""
        return seat_of(self.at)

    @property
    def is_serious(self) -> bool:
        """Whether it is an inaccuracy or worse."""
        return self.grade not in (BEST, GOOD)

    def to_json(self) -> dict[str, Any]:
        """The keys that every game has, without those of the detail."""
        return {
            "at": self.at,
            "cost": self.cost,
            "grade": self.grade,
            "kind": self.kind and self.kind.name,
            "kind_title": self.kind and self.kind.title,
            "why": self.why,
        }


@dataclass(frozen=True)
class ErrorTotal:
    """The errors of one kind, added up."""

    kind: ErrorKind
    count: int
    cost: float

    def to_json(self) -> dict[str, Any]:
        kind = self.kind
        return {
            "kind": kind.name,
            "title": kind.title,
            "count": self.count,
            "cost": self.cost,
            "rule": kind.rule,
        }

    @property
    def lesson(self) -> str:
        return (
            f"Lesson: {self.kind.title} cost {points(self.cost)} in {counted(self.count, 'decision')}. "
            f"{self.kind.rule}"
        )


def amount(cost: float, *, fixed: bool = False) -> str:
    """A cost, with as many digits as matter, or with a `fixed` two decimals.

    >>> [amount(cost) for cost in (1200, 23.456, 0.586, 0.001)], amount(23.456, fixed=True)
    (['1,200', '23.5', '0.59', '<0.01'], '23.46')
    """
    if cost == 0 or (cost == int(cost) and not fixed):
        return f"{cost:,.0f}"
    if cost < 0.005:
        return "<0.01"
    return f"{cost:.2f}" if fixed or cost < 10 else f"{cost:,.1f}"


def points(cost: float, unit: str = "point") -> str:
    return f"1 {unit}" if cost == 1 else f"{amount(cost)} {unit}s"


def percentage(chance: Fraction | float) -> str:
    """Only an impossible thing is 0.00%, and only a certain one 100.00%.

    >>> [percentage(chance) for chance in (0, 1e-6, 0.41, 1 - 1e-6)]
    ['0.00%', '<0.01%', '41.00%', '>99.99%']
    """
    text = f"{float(chance):.2%}"
    return text if chance in (0, 1) else {"0.00%": "<0.01%", "100.00%": ">99.99%"}.get(text, text)


def chance_text(chance: float, *, exact: bool = False) -> str:
    """Only an impossible thing is 0%, and only a certain one 100%. An `exact` chance says how near it is.

    >>> [chance_text(chance) for chance in (0, 0.001, 0.617, 0.999, 1)], chance_text(0.001, exact=True)
    (['0%', '<1%', '62%', '>99%', '100%'], '0.10%')
    """
    if not (0 < chance < 0.01 or 0.99 < chance < 1):
        return f"{chance:.0%}"
    if exact:
        return percentage(chance)
    return "<1%" if chance < 0.01 else ">99%"


def totals_of(decisions: Iterable[Decision[Any]]) -> tuple[ErrorTotal, ...]:
    return by_kind(ErrorTotal(kind, 1, cost) for each in decisions for kind, cost in each.causes)


def by_kind(totals: Iterable[ErrorTotal]) -> tuple[ErrorTotal, ...]:
    """One total for each kind, the costliest first.

    >>> late = ErrorKind("late", "ending late", "End sooner.")
    >>> [total] = by_kind([ErrorTotal(late, 1, 2.0), ErrorTotal(late, 2, 0.5)])
    >>> total.count, total.cost
    (3, 2.5)
    """
    alike = defaultdict(list)
    for total in totals:
        alike[total.kind].append(total)
    merged = [
        ErrorTotal(kind, sum(total.count for total in found), sum(total.cost for total in found))
        for kind, found in alike.items()
    ]
    return tuple(sorted(merged, key=lambda total: (-total.cost, total.kind.name)))


def totals_table(totals: Sequence[ErrorTotal]) -> Table:
    rows = [(capitalised(t.kind.title), t.kind.name, f"{t.count:,}", amount(t.cost)) for t in totals]
    return Table(("Kind of error", "Name", "Times", "Cost"), rows, "llrr")


def totals_json(totals: Sequence[ErrorTotal]) -> dict[str, Any]:
    """The kinds, and the lesson of the costliest."""
    lesson = totals[0].to_json() | {"text": totals[0].lesson} if totals else None
    return {"lesson": lesson, "kinds": [total.to_json() for total in totals]}
