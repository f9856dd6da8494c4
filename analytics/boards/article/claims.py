"""A claim with its verdict, and the evidence that goes with it in a document."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from analytics.boards.analysis.strategy import Strategy
from analytics.boards.game import Game, Position
from analytics.report.document import Table
from analytics.support.text import capitalised

OnStep = Callable[[str], object]  # called with a few words on each step as it starts


@dataclass(frozen=True)
class ArticleClaim:
    claim: str  # or the open question
    verdict: str
    finding: str
    answer: str = ""  # in a few words, where the verdict alone does not give it

    @property
    def outcome(self) -> str:
        """The verdict and the finding. The answer to a question speaks for itself."""
        return self.finding if self.verdict == "answered" else f"{capitalised(self.verdict)}. {self.finding}"


@dataclass(frozen=True)
class GalleryFigure:
    """A figure of captioned positions, which is drawn only if a document is wanted."""

    positions: Sequence[tuple[Position, str]]
    across: int
    caption: str


@dataclass(frozen=True)
class TreeFigure:
    strategy: Strategy
    caption: str


@dataclass(frozen=True)
class GameClaims:
    """All that was found about one game."""

    game: Game  # in the reading of every result that names no other
    claims: Sequence[ArticleClaim]
    evidence: Sequence[Table | GalleryFigure | TreeFigure]


def verdict(holds: Iterable[bool], across: str = "reading", *, fitted: bool = False) -> str:
    """The verdict on a claim, from whether it holds in each reading.

    A claim that a reading was `fitted` to cannot be confirmed by that reading, only found consistent with it.
    """
    found = set(holds)
    if len(found) > 1:
        return f"depends on the {across}"
    if True not in found:
        return "not reproduced"
    return "consistent with our reading" if fitted else "confirmed"


def answer(answers: Iterable[object]) -> str:
    """The verdict on an open question, from its answer in each reading."""
    found = set(answers)
    return "unsolved" if "unsolved" in found else "depends on the reading" if len(found) > 1 else "answered"
