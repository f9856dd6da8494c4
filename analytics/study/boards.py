"""The chapter on the three board games."""

from __future__ import annotations

from analytics.boards import CuttingCorners, HoldThatLine, Springerle, solve
from analytics.boards.article import Article, check_article
from analytics.boards.findings import sizes_figure
from analytics.boards.sweeps import summarize
from analytics.report.document import Block, Figure, Heading, Paragraph, Table
from analytics.report.plots import to_svg
from analytics.study.runs import StudyRuns
from analytics.study.sections import Chapter, Section
from analytics.support.context import note
from analytics.support.text import counted, listed

_RULES = {
    HoldThatLine.title: "On a grid of dots, the first player joins two dots along a row, a column or a "
    "diagonal. Each later line runs from either end of the path to an unused dot, without meeting the path. "
    "The last player to draw loses. The dot a1 is at the top left.",
    CuttingCorners.title: "A square has two blue sides and two red. Blue and red take turns to draw an L "
    "that cuts off a corner, each with one more crossing than the last. It must cross an enemy L or end on "
    "enemy sides. After six moves, each region goes to the colour with more of its sides. The move SE3,4 "
    "cuts off the south-east corner, with its bend third from the west and fourth from the south.",
    Springerle.title: "The cells of a square are cut into triangles. Players take turns to colour one that "
    "shares no side with one of their own, and win by joining all four sides of the square through the "
    "triangles' corners. A board is written by rows, with b for a cell cut by \\ and f for one cut by /.",
}
_READINGS = {
    HoldThatLine.title: "Lines run along rows, columns and 45° diagonals, use up the dots that they pass, "
    "and may go straight on. Results for lines of any slope are given beside ours.",
    CuttingCorners.title: "We count crossing points, not the Ls crossed, and an L that crosses no enemy "
    "needs both ends on enemy sides. We chose this to fit the article's counts of moves, and give results "
    "for other readings too.",
    Springerle.title: "The article's board is unknown to us, and our default is a guess. A group touches a "
    "side only along an edge. A player with no move passes, and if neither can move the game is drawn.",
}


def _claims(article: Article) -> Section:
    line, corners = solve(HoldThatLine()), solve(CuttingCorners())
    blocks: list[Block] = []
    for block in article.document().blocks:
        if isinstance(block, Heading):
            blocks += [Heading(block.text, 3), Paragraph(_RULES[block.text])]
        else:
            blocks.append(block)
    return Section(
        "The article's claims",
        f"Hold That Line on 4x4, which the article leaves open, is won by the {line.winner} player, and "
        f"Cutting Corners, in our reading, by the {corners.winner}, by "
        f"{counted(abs(corners.value or 0), 'region')}.",
        blocks,
        "Separately written solvers give the same values in our readings, and the 4x4 strategy is "
        "replayed against every reply by the rules alone. The other readings of Cutting Corners, and lines "
        "of any slope on 5x5, have no second method.",
    )


def _sizes(study: StudyRuns) -> Section:
    sweep = summarize(study.sweep(HoldThatLine(), study.scale.most_dots))
    solved = [row for row in sweep.rows if row.value is not None]
    others = [row.board for row in solved if row.winner != "first"]
    middle = sum(row.middle_line == 1 for row in solved)
    blocks: list[Block] = [
        Paragraph(sweep.finding),
        Figure(
            to_svg(sizes_figure(sweep.rows)),
            "Who wins each size of Hold That Line. The middle line wins everywhere but in the bottom left "
            "corner. A board with more rows than columns is one of these on its side.",
        ),
    ]
    return Section(
        "Hold That Line on large boards",
        f"Of the {len(solved)} sizes of Hold That Line that we solved, up to {sweep.limit} dots, the first "
        f"player wins all but {listed(others)}, and on {middle} the long middle line is a winning opening.",
        blocks,
        "Up to 4x4, and on 5x5, the plain search gives the same winners. Larger boards have no second "
        "method, though the tests compare the two searches on seeded late positions of them.",
    )


def _of(some: int, every: int) -> str:
    return f"all {every:,}" if some == every else f"{some:,} of the {every:,}"


def _classes(study: StudyRuns) -> Section:
    side = study.scale.springerle_side
    sweeps = [summarize(study.sweep(Springerle(), limit)) for limit in range(2, side + 1)]
    rows = [
        [f"{each.limit}×{each.limit}", *(f"{count:,}" for count in (len(each.rows), *each.tally.values()))]
        for each in sweeps
    ]
    wins = [
        f"{_of(each.tally['first'], len(each.rows))} classes of {each.limit}×{each.limit} boards"
        for each in sweeps[-2:]
    ]
    blocks: list[Block] = [
        Paragraph(
            "We solved every board with one diagonal a cell. Boards that are alike under a turn or a flip of "
            "the square make one class. The article suspects that the first player can force a win."
        ),
        Table(
            ["Board", "Classes", "First wins", "Drawn", "Second wins", "Unsolved"],
            rows,
            caption="Springerle under best play. The larger the board, the safer the article's suspicion.",
        ),
    ]
    return Section(
        "Springerle on every board",
        f"In Springerle the first player wins {listed(wins)}.",
        blocks,
        "The plain search gives the same winners on the 3×3 boards. The 4×4 boards have no second method, "
        "though the tests compare the two searches on seeded late positions of them.",
    )


def chapter(study: StudyRuns) -> Chapter:
    note("The board games: checking the article's claims")
    article = check_article(quick=not study.scale.largest_boards)
    return Chapter("The board games", [], [_claims(article), _sizes(study), _classes(study)], _READINGS)
