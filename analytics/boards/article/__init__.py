"""Each claim and open question in Henle's article on the board games, with a computed verdict."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from analytics.boards.article import cutting_corners, hold_that_line, springerle
from analytics.boards.article.claims import GalleryFigure, GameClaims, OnStep, TreeFigure
from analytics.boards.game import TEXT_WIDTH
from analytics.report.document import Block, Bullets, Document, Figure, Heading, Paragraph, Table, wrapped
from analytics.report.style import own_style

_PREFACE = (
    "Hold That Line and Cutting Corners are Sid Sackson's, and Springerle is Henle's own paring-down of "
    "Sackson's Springer. We have the text of Henle's article and none of its figures, so the rules are our "
    "reading of it. Each verdict comes from exact search. Where we chose a reading to fit a claim, the claim "
    "is only consistent with it; “confirmed” is kept for claims that played no part in the choice."
)


@dataclass(frozen=True, repr=False)
class Article:
    """The claims, game by game, and the evidence for their verdicts."""

    parts: Sequence[GameClaims]

    def _table(self) -> Table:
        rows = [[part.game.title, c.claim, c.answer or c.verdict] for part in self.parts for c in part.claims]
        return Table(
            ["Game", "Claim or question", "Verdict or answer"],
            rows,
            "lll",
            "The article's claims and open questions.",
        )

    @own_style()
    def document(self) -> Document:
        """The table of claims, then what was found about each game, with its tables and figures."""
        return Document("The board games", list(self._blocks()), "The article's claims, checked")

    def _blocks(self) -> Iterator[Block]:
        from analytics.boards.figures import KEY, gallery, tree_figure
        from analytics.report.plots import to_svg

        yield Paragraph(f"{_PREFACE} In the figures, {KEY[0].lower()}{KEY[1:]}")
        yield self._table()
        for part in self.parts:
            yield Heading(part.game.title)
            yield Paragraph(f"Unless another is named, results are for this reading: {part.game.reading}.")
            yield Bullets.led({c.claim: c.outcome for c in part.claims})
            for item in part.evidence:
                if isinstance(item, GalleryFigure):
                    yield gallery(item.positions, item.caption, across=item.across)
                elif isinstance(item, TreeFigure):
                    yield Figure(to_svg(tree_figure(item.strategy)), item.caption)
                else:
                    yield item

    def to_json(self) -> dict[str, Any]:
        return {
            "claims": [
                {"game": part.game.name, **asdict(claim)} for part in self.parts for claim in part.claims
            ]
        }

    def __repr__(self) -> str:
        texts = [wrapped(_PREFACE, TEXT_WIDTH)]
        for part in self.parts:
            texts.append(str(part.game))
            for claim in part.claims:
                lines = (f"  {claim.claim}", f"    {claim.outcome}")
                texts.append("\n".join(wrapped(line, TEXT_WIDTH, indent="    ") for line in lines))
        return "\n\n".join(texts)


def check_article(*, quick: bool = False, progress: OnStep | None = None) -> Article:
    """Compute every verdict. `quick` leaves the rows for the largest boards out of the document's tables.

    `progress` is told, in a few words, what is being computed; an exception from it ends the call.

    >>> check_article(quick=True).parts[0].claims[0].verdict  # doctest: +SKIP
    'confirmed'
    >>> def give_up(step):
    ...     raise TimeoutError(step)
    >>> check_article(progress=give_up)
    Traceback (most recent call last):
    TimeoutError: Hold That Line: solving ...
    """
    on_step = progress or (lambda _: None)
    return Article(
        [
            hold_that_line.check_claims(quick, on_step),
            cutting_corners.check_claims(quick, on_step),
            springerle.check_claims(on_step),
        ]
    )
