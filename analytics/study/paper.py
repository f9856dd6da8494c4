"""The order of the study, and what it says of itself."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analytics.bowling.engine.objectives import OBJECTIVES
from analytics.bowling.findings import report
from analytics.report.document import Block, Bullets, Code, Document, Heading, Notice, Paragraph, Table
from analytics.report.output import DEFAULT_FOLDER, FORMATS, Target
from analytics.report.style import own_style
from analytics.sim.experiment import DEFAULT_SEED
from analytics.study import boards, bowling, lastword
from analytics.study.runs import FULL, QUICK, StudyRuns
from analytics.study.sections import Chapter
from analytics.version import __version__

if TYPE_CHECKING:
    from analytics.sim.progress import Progress

_OPENING = (
    "These five games are from Jim Henle's article “Mathematical Treasures from Sid Sackson” (Henle 2018). "
    "Four are Sackson's. The fifth, Springerle, is Henle's paring-down of Sackson's Springer (Sackson 1975). "
    "We ask how well they can be played, by exact search where that is possible and by simulation where it "
    "is not."
)
_TITLE = "Five Games after Sid Sackson"
_REFERENCES = {
    "Atkinson, K.": "SCOWL (Spell Checker Oriented Word Lists). Word lists.",
    "Ballard, B. W. (1983).": "The *-minimax search procedure for trees containing chance nodes. "
    "Artificial Intelligence 21, 327–350.",
    "Giles, M. B. (2015).": "Multilevel Monte Carlo methods. Acta Numerica 24, 259–328.",
    "Henle, J. (2018).": "Mathematical Treasures from Sid Sackson. The Mathematical Intelligencer. "
    "doi:10.1007/s00283-018-9855-x.",
    "Marsland, T. A., and Campbell, M. (1982).": "Parallel search of strongly ordered game trees. "
    "ACM Computing Surveys 14, 533–551.",
    "Sackson, S. (1969).": "A Gamut of Games. Random House. We have not seen it.",
    "Sackson, S. (1975).": "Beyond Tic Tac Toe. Pantheon. We have not seen it.",
    "Speer, R.": "wordfreq. Software and word frequencies.",
    "Wilson, E. B. (1927).": "Probable inference, the law of succession, and statistical inference. "
    "Journal of the American Statistical Association 22, 209–212.",
}
_QUICK = "This is the quick study. Its runs are small, so its intervals are wide; cite the full one."


def _findings(chapters: Sequence[Chapter]) -> Iterator[Block]:
    yield Heading("Findings")
    yield Paragraph(report.BRACKETS)
    for chapter in chapters:
        yield Heading(chapter.title, 2)
        yield Bullets([section.finding for section in chapter.sections])


def _in_full(chapters: Sequence[Chapter]) -> Iterator[Block]:
    for chapter in chapters:
        yield Heading(chapter.title)
        yield from chapter.opening
        for section in chapter.sections:
            yield Heading(section.title, 2)
            yield Paragraph(section.finding)
            yield from section.blocks
            yield Bullets.led({"Second method.": section.second_method})


def _readings(chapters: Sequence[Chapter]) -> Iterator[Block]:
    yield Heading("Our readings of the rules")
    yield Paragraph(
        "We follow Henle's article, and have its text but none of its figures. Where it is silent or "
        "unclear, the choices below are ours, and neither he nor Sackson is answerable for them. We claim no "
        "result as a first."
    )
    yield Bullets.led({f"{game}.": text for chapter in chapters for game, text in chapter.readings.items()})


def _method(study: StudyRuns) -> Iterator[Block]:
    yield Heading("Method")
    yield Bullets.led(
        {
            "Bowling Solitaire.": f"{OBJECTIVES['score'].method} The search cuts off chance nodes after "
            "Ballard (1983). The value of the game, and of each house rule, comes from backward induction "
            "over the frames, with each rack's mean from multilevel Monte Carlo (Giles 2015). The tables of "
            f"the henle and sackson rules ship with the software. {report.STATISTICS}",
            "The Last Word.": "The strong engine uses principal-variation search (Marsland and Campbell "
            "1982). Players break ties by seeded chance. Intervals are taken over pairs of games, and those "
            "of shares follow Wilson (1927).",
            "The board games.": "Their values are exact, and need no intervals.",
        }
    )
    yield Paragraph(
        f"Every number here was computed by sackson-analytics {__version__}, from the seed {DEFAULT_SEED}. "
        "This command plays the runs below and writes the study again:"
    )
    yield Code("analytics study --quick" if study.scale == QUICK else "analytics study")
    rows = [[run.path.name, f"{run.count:,}"] for run in study.played]
    yield Table(["Run", "Games or boards"], rows, caption="The runs. “analytics report” tells more of each.")


def _references() -> Iterator[Block]:
    yield Heading("References")
    yield Bullets.led(_REFERENCES)
    yield Paragraph(f"To cite this study: The sackson-analytics authors, “{_TITLE}”, version {__version__}.")


@own_style()
def document(study: StudyRuns) -> Document:
    """Play or resume every run, and write up the results."""
    chapters = [game.chapter(study) for game in (bowling, lastword, boards)]
    blocks: list[Block] = [
        *([Notice(_QUICK)] if study.scale == QUICK else []),
        Paragraph(_OPENING),
        *_findings(chapters),
        *_in_full(chapters),
        *_readings(chapters),
        *_method(study),
        *_references(),
    ]
    subtitle = f"What exact play and simulation say about them · Version {__version__}"
    return Document(_TITLE, blocks, subtitle, floats=True)


def write_study(
    *,
    quick: bool = False,
    formats: str | Iterable[str] = FORMATS,
    out: str | PathLike[str] = DEFAULT_FOLDER,
    assets: str | PathLike[str] | None = None,
    workers: int | None = None,
    scheduler: Any = None,
    progress: Callable[[Progress], None] | None = None,
    force: bool = False,
) -> list[Path]:
    """Play or resume the study's runs under runs/, write it to the folder `out`, and return the files.

    `assets` is a folder for each of its figures and tables, as for `write_report`.
    """
    target = Target.of("study", "study-quick" if quick else "study", formats, out, force, assets)
    study = StudyRuns(
        QUICK if quick else FULL, {"workers": workers, "scheduler": scheduler, "progress": progress}
    )
    return target.write(document(study), inputs={"quick": quick})
