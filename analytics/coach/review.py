"""The review of any game: its decisions, graded and explained, as text, as JSON and as a report."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Generic

from analytics.coach.grades import (
    GRADES,
    Decision,
    Detail,
    ErrorTotal,
    points,
    totals_json,
    totals_of,
    totals_table,
)
from analytics.report.document import (
    Block,
    Bullets,
    Code,
    Document,
    Figure,
    Heading,
    Paragraph,
    Table,
    block_texts,
)
from analytics.report.style import own_style
from analytics.support.text import capitalised

if TYPE_CHECKING:
    from analytics.coach.match import Match

PICTURED = 3  # decisions that a report draws
EXPLAINED = 5  # errors whose reasons the text gives, unless it is asked for a number of decisions
SAME = "the same"  # in the column of best moves


@dataclass(frozen=True, repr=False)
class Review(ABC, Generic[Detail]):
    """Each decision of a game beside the best one. A game supplies the abstract parts."""

    noun: ClassVar[str] = "decision"  # what the game's players call one
    columns: ClassVar[tuple[str, ...]]  # of the table of decisions
    alignment: ClassVar[str]  # "l" or "r" for each column

    decisions: tuple[Decision[Detail], ...]  # worst first
    match: "Match"

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    @abstractmethod
    def subtitle(self) -> str:
        """The rules and whatever else the grades depend on."""

    @property
    @abstractmethod
    def verdict(self) -> str:
        """The findings, in a few sentences."""

    @abstractmethod
    def _board_text(self) -> str:
        """The board or the score sheet, as the game left it."""

    @abstractmethod
    def _summary(self) -> Iterable[Block]:
        """The game's totals."""

    @abstractmethod
    def _row(self, decision: Decision[Detail]) -> tuple[str, ...]:
        """A cell for each of the `columns`."""

    @abstractmethod
    def _picture(self, decision: Decision[Detail]) -> Figure:
        """An error, with the best move marked."""

    @abstractmethod
    def _method(self) -> Iterable[str]:
        """How the costs were found, in paragraphs."""

    @abstractmethod
    def _own_json(self) -> dict[str, Any]:
        """The keys that other games lack."""

    def _board_picture(self) -> Block:
        return Code(self._board_text())

    def _cost_text(self, cost: float) -> str:
        return points(cost)

    def _timeline(self) -> Iterable[Block]:
        """How the game went, for a report."""
        return ()

    def _luck(self) -> Iterable[Block]:
        """What chance did, for a report."""
        return ()

    @property
    def ladder(self) -> str | None:
        """Where its errors place the player among known strategies."""
        return None

    @property
    def judgements(self) -> Sequence[Decision[Detail]]:
        """The decisions that people made."""
        return self.decisions

    @property
    def kinds(self) -> tuple[ErrorTotal, ...]:
        """What each kind of error cost, the costliest first."""
        return totals_of(self.judgements)

    @property
    def lesson(self) -> str | None:
        """The kind of error that cost most, and the rule that prevents it."""
        return self.kinds[0].lesson if self.kinds else None

    @property
    def grades(self) -> dict[str, int]:
        return {grade: sum(each.grade == grade for each in self.judgements) for grade in GRADES}

    def text(self, *, top: int = 0) -> str:
        """The lesson, the summary and the `top` worst decisions; 0 lists them all."""
        listed = self.decisions[: top or None]
        total = len(self.decisions)
        caption = f"The worst {top} of {total}:" if len(listed) < total else "Worst first:"
        blocks = [Paragraph(f"{self.title} ({self.subtitle})"), *self._opening(), Code(self._board_text())]
        blocks += [*self._summary(), *self._grading()]
        for lead, reason in self._reasons(top or EXPLAINED).items():
            blocks.append(Paragraph(f"{lead} {reason}"))
        if listed:
            blocks.append(self._table(listed, caption))
        return "\n\n".join(block_texts(blocks))

    @own_style()
    def document(self) -> Document:
        """The review as a report."""
        blocks = [*self._opening(), self._board_picture(), *self._summary(), *self._grading()]
        if reasons := self._reasons(None):
            blocks += [Heading("Why"), Bullets.led(reasons)]
        blocks += self._timeline()
        if errors := [decision for decision in self.decisions[:PICTURED] if decision.cost]:
            blocks += [Heading(f"The costliest {self.noun}s"), *map(self._picture, errors)]
        blocks += [*self._luck(), Heading("Method"), *map(Paragraph, self._method())]
        if self.decisions:
            blocks += [Heading("Every decision, worst first"), self._table(self.decisions)]
        return Document(self.title, blocks, self.subtitle)

    def to_json(self, *, top: int = 0) -> dict[str, Any]:
        """With the `top` worst decisions; 0 lists them all."""
        return {
            "game": self.match.game,
            "complete": self.match.over,
            "summary": self.verdict,
            "decisions": [self._decision_json(decision) for decision in self.decisions[: top or None]],
            **self._own_json(),
            **totals_json(self.kinds),
            "grades": self.grades,
            "ladder": self.ladder,
        }

    def _decision_json(self, decision: Decision[Detail]) -> dict[str, Any]:
        return decision.detail.to_json() | decision.to_json()

    def _table(self, decisions: Iterable[Decision[Detail]], caption: str = "") -> Table:
        rows = [self._row(decision) for decision in decisions]
        return Table(self.columns, rows, self.alignment, caption=caption)

    def _opening(self) -> list[Block]:
        return [Paragraph(text) for text in (self.lesson, self.verdict, self.ladder) if text]

    def _grading(self) -> Iterator[Block]:
        if self.kinds:
            grades = self.grades
            yield Paragraph(f"Grades: {', '.join(f'{grade} {grades[grade]}' for grade in GRADES)}.")
            yield totals_table(self.kinds)

    def _reasons(self, most: int | None) -> dict[str, str]:
        """Why each of the worst decisions is an error, under a few words that say which it is."""
        errors = sorted((each for each in self.judgements if each.is_serious), key=lambda each: -each.cost)
        reasons = {}
        for error in errors[:most]:
            lead = (
                f"{capitalised(error.where)}, {error.played} ({error.grade}, {self._cost_text(error.cost)}):"
            )
            why = error.why
            reasons[lead] = why if why.endswith(f" {error.best}.") else f"{why} Best was {error.best}."
        return reasons

    def __repr__(self) -> str:
        return self.text()
