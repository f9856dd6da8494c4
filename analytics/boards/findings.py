"""The reports on solved boards and on sweeps."""

from collections.abc import Iterator, Sequence

from matplotlib.figure import Figure as Plot

from analytics.boards.analysis.search import DEFAULT_BUDGET
from analytics.boards.analysis.solution import Solution
from analytics.boards.figures import KEY, gallery, moves_figure
from analytics.boards.game import value_text
from analytics.boards.games import HoldThatLine, Springerle
from analytics.boards.storage import stored_solution
from analytics.boards.sweeps import Sweep, SweepRow, summarize
from analytics.report.document import Block, Code, Document, Figure, Notice, Paragraph, Table
from analytics.report.plots import BLUE, FAINT, GOLD, INK, RED, new_plot, to_svg
from analytics.sim.store.run import Run
from analytics.support.options import changed_options, repeat_command
from analytics.support.text import capitalised, counted, listed

_MOST_DRAWN = 16

# A size's mark, by whether the middle line wins and who does: its colour, its shape and its meaning.
_MARKS = {
    (True, "first"): (BLUE, "s", "The middle line wins"),
    (False, "first"): (GOLD, "D", "Another opening wins"),
    (False, "second"): (RED, "X", "The second player wins"),
    (False, "unsolved"): (FAINT, "o", "Unsolved"),
}


def _sweep_blocks(sweep: Sweep) -> Iterator[Block]:
    """The finding, the pattern as a figure and a table, and the method."""
    yield Paragraph(sweep.finding)
    if isinstance(sweep.game, HoldThatLine):
        caption = "Who wins each size. A board with more rows than columns is one of these on its side."
        yield Figure(to_svg(sizes_figure(sweep.rows)), caption)
    yield sweep.pattern
    if isinstance(sweep.game, Springerle):
        yield from _exceptions(sweep.rows)
        yield Paragraph(
            "Each cell has one diagonal, b for \\ and f for /. Boards that are alike under a turn or a "
            "flip of the square make one class."
        )
    yield Paragraph(
        "The rules are our reading of Henle's article, whose figures we have not seen. Each result is exact, "
        f"by searches of {sum(row.searched for row in sweep.rows):,} positions in all. The run's table has "
        "a best opening for each board. This command makes it again:"
    )
    options = changed_options(sweep.game) | {"sweep": sweep.limit}
    budget = None if sweep.budget == DEFAULT_BUDGET else sweep.budget
    yield Code(repeat_command("solve", sweep.game.name, **options, budget=budget))


def sizes_figure(rows: Sequence[SweepRow]) -> Plot:
    sizes = {row: tuple(map(int, row.board.split("x"))) for row in rows}
    widest, tallest = (max(sides) for sides in zip(*sizes.values(), strict=True))
    figure, axes = new_plot(height=1.1 + 0.23 * tallest)
    for kind, (colour, shape, meaning) in _MARKS.items():
        if marked := [size for row, size in sizes.items() if (row.middle_line == 1, row.winner) == kind]:
            columns, heights = zip(*marked, strict=True)
            axes.scatter(columns, heights, 90, colour, marker=shape, label=meaning, edgecolors=INK, lw=0.3)
    axes.set(xlabel="Columns", xticks=range(2, widest + 1), xlim=(1.3, widest + 0.7))
    axes.set(ylabel="Rows", yticks=range(2, tallest + 1), ylim=(1.3, tallest + 0.7))
    figure.legend(loc="outside upper center", ncols=len(_MARKS), handletextpad=0.2, columnspacing=1)
    return figure


def _exceptions(rows: Sequence[SweepRow]) -> Iterator[Block]:
    others = [row for row in rows if row.value is not None and row.value < 1]
    if drawn := others[:_MOST_DRAWN]:
        shown = [(Springerle(board=row.board).after(), f"{row.board}\n{row.winner}") for row in drawn]
        which = "The classes" if drawn == others else f"The first {len(drawn)} of the {len(others):,} classes"
        yield gallery(shown, f"{which} that the first player does not win.", across=4)


def document(runs: Sequence[Run]) -> Document:
    """A solved position or a sweep in full. Of several, the positions first stand side by side."""
    solutions = [stored_solution(run) for run in runs if "sweep" not in run.settings]
    sweeps = [summarize(run) for run in runs if "sweep" in run.settings]
    parts = [
        Document(
            each.position.game.title, list(_solution_blocks(each)), capitalised(each.position.game.reading)
        )
        for each in solutions
    ]
    parts += [
        Document(each.game.title, list(_sweep_blocks(each)), capitalised(each.scope)) for each in sweeps
    ]
    if len(parts) == 1:
        return parts[0]
    blocks: list[Block] = [_comparison(solutions)] if solutions[1:] else []
    blocks += [block for part in parts for block in part.as_section()]
    counts = {"position": len(solutions), "sweep": len(sweeps)}
    held = [counted(count, noun) for noun, count in counts.items() if count]
    return Document(listed(list(dict.fromkeys(part.title for part in parts))), blocks, listed(held))


def _comparison(solutions: Sequence[Solution]) -> Table:
    rows = [
        [
            solution.position.heading,
            solution.winner,
            value_text(solution.value),
            f"{len(solution.best_moves)} of {len(solution.moves)}" if solution.complete else "unsolved",
        ]
        for solution in solutions
    ]
    caption = "Results under best play. Values are from the first player's side."
    return Table(["Position", "Winner", "Value", "Best moves"], rows, "llrr", caption)


def _solution_blocks(solution: Solution) -> Iterator[Block]:
    position, game = solution.position, solution.position.game
    after = f"After {' '.join(position.history)}. " if position.history else ""
    yield Paragraph(after + solution.summary)
    if not solution.complete:
        unsolved = counted(sum(move.value is None for move in solution.moves), "move")
        yield Notice(f"The search stopped with {unsolved} unsolved. A larger budget goes further.")
    if game.caveat:
        yield Notice(game.caveat)
    shown = f"A best line: {solution.line_text}." if solution.line else "The position."
    yield Figure(to_svg(position.play(solution.line).plot()), f"{shown} {KEY}")
    for value, moves in solution.groups():
        yield Paragraph(f"{solution.group_title(value)}: {' '.join(moves)}")
    if any(move.value is not None for move in solution.moves):
        caption = (
            "Each solved move, in gold. Moves are alike if they leave the same game, as mirror images do."
        )
        yield Figure(to_svg(moves_figure(solution)), caption)
    yield Paragraph(
        "The rules are our reading of Henle's article, whose figures we have not seen. "
        "Values are from the first player's side, and exact, by a search of "
        f"{counted(solution.searched, 'position')}. This command solves it again:"
    )
    yield Code(command(solution))


def command(solution: Solution) -> str:
    """The command that reproduces a solution. An incomplete search used its whole budget."""
    game, after = solution.position.game, " ".join(solution.position.history) or None
    budget = None
    if not solution.complete and solution.searched != DEFAULT_BUDGET:
        budget = solution.searched
    elif solution.searched > DEFAULT_BUDGET:  # twice as much, since the winner may be sought with only half
        budget = 2 * solution.searched
    return repeat_command("solve", game.name, **changed_options(game), after=after, budget=budget)
