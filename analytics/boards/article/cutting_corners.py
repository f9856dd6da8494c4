"""The article's claims about Cutting Corners, under each reading of its rules."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace

from analytics.boards.analysis.census import census, find_game
from analytics.boards.analysis.solution import Solution
from analytics.boards.analysis.solver import solve
from analytics.boards.article.claims import ArticleClaim, GalleryFigure, GameClaims, OnStep, answer, verdict
from analytics.boards.game import COLOURS, SIGNS, Position, value_text
from analytics.boards.games.cutting_corners import Cut, Cuts, CuttingCorners, reflected, regions, tally
from analytics.report.document import Table
from analytics.support.text import counted, listed

_LENGTHS = range(2, 7)
_ARTICLES_COUNTS = [1, 3, 23]


class DistinctLs(CuttingCorners):
    """An L that is crossed twice counts once."""

    def _crossings(self, level: int, upright: int) -> int:
        return (level | upright).bit_count()


class BendAsOneSide(CuttingCorners):
    """The two arms at a bend are one side of the region within it, and one of the region around it."""

    def outcome(self, state: Cuts) -> int:
        side = len(state) + 1
        # Of two cells that face each other across a bend, one is within it and the other around it.
        at_bends = [
            1 << (y - 1 + north) * side + x - 1 + east | 1 << (y - north) * side + x - east
            for north, east, x, y in state
        ]
        leads = [
            lead - sum(SIGNS[turn % 2] for turn, bend in enumerate(at_bends) if bend & cells)
            for cells, lead in regions(state)
        ]
        return sum((lead > 0) - (lead < 0) for lead in leads)


_READINGS = {
    "Ours": CuttingCorners(),
    "A bend is one side": BendAsOneSide(),
    "Either end on an enemy side": CuttingCorners(either_end=True),
    "Count Ls crossed, not points": DistinctLs(),
}


def _planar_map(cuts: Cuts) -> tuple[object, ...]:
    """What stretching the paper keeps: the order of the ends on each side and the crossings on each arm."""
    by_x = sorted(enumerate(cuts), key=lambda numbered: numbered[1].x)
    by_y = sorted(enumerate(cuts), key=lambda numbered: numbered[1].y)

    def cross(level: Cut, upright: Cut) -> bool:
        return (
            level != upright
            and (upright.x > level.x) == level.east
            and (level.y > upright.y) == upright.north
        )

    return (
        *(tuple(turn for turn, cut in by_x if cut.north == north) for north in (False, True)),
        *(tuple(turn for turn, cut in by_y if cut.east == east) for east in (False, True)),
        *(tuple(turn for turn, other in by_x if cross(cut, other)) for cut in cuts),
        *(tuple(turn for turn, other in by_y if cross(other, cut)) for cut in cuts),
    )


def pictures(game: CuttingCorners, moves: int) -> list[list[Position]]:
    """The positions after some moves, grouped by picture, up to the reflection that keeps the colours."""
    positions = [game.after()]
    for _ in range(moves):
        positions = [
            position.play([move]) for position in positions for move, *_ in position.alike(position.moves)
        ]
    groups: dict[Hashable, list[Position]] = {}
    for position in positions:
        picture = min(_planar_map(position.state), _planar_map(reflected(position.state)))
        groups.setdefault(picture, []).append(position)
    return list(groups.values())


@dataclass(frozen=True)
class _Reading:
    name: str
    pictures: Sequence[list[list[Position]]]  # after one, two and three moves
    solutions: dict[int, Solution]  # by the length of the game

    @property
    def counts(self) -> list[int]:
        return [len(groups) for groups in self.pictures]


def check_claims(quick: bool, on_step: OnStep) -> GameClaims:
    readings: list[_Reading] = []
    for name, game in _READINGS.items():
        on_step(f"Cutting Corners: solving reading {len(readings) + 1} of {len(_READINGS)}")
        solutions = {moves: solve(replace(game, moves=moves)) for moves in _LENGTHS}
        readings.append(_Reading(name, [pictures(game, moves) for moves in (1, 2, 3)], solutions))
    ours, _, literal, by_ls = readings
    # The article's own counts decide which readings can be the one that it meant.
    fitting = [reading for reading in readings if reading.counts == _ARTICLES_COUNTS] or readings
    ties = {moves: find_game(CuttingCorners(moves=moves), 0) for moves in _LENGTHS}
    claims = [
        _first_moves(ours, literal, by_ls),
        _patterns(ours),
        ArticleClaim(
            "Red wins the two-move game, and blue the three-move game.",
            verdict((r.solutions[2].winner, r.solutions[3].winner) == ("second", "first") for r in fitting),
            f"With best play, two moves give {_result(ours, 2)}, and three give {_result(ours, 3)}.",
        ),
        ArticleClaim(
            "The article bets on red in the four-move game.",
            verdict(reading.solutions[4].winner == "second" for reading in fitting),
            f"Best play gives {_result(ours, 4)}, as in {ours.solutions[4].line_text}.",
        ),
        ArticleClaim(
            "Who wins the full game of six moves?",
            answer(reading.solutions[6].winner for reading in fitting),
            f"Best play gives {_result(ours, 6)}, as in {ours.solutions[6].line_text}. Counting the Ls "
            f"crossed, not the crossing points, would give {_result(by_ls, 6)}.",
            f"best play gives {_result(ours, 6)}",
        ),
        _tie(ties, fitting),
    ]
    on_step("Cutting Corners: counting every game")
    evidence: list[Table | GalleryFigure] = [
        _comparison(readings),
        _three_moves(ours),
        _games(ours, ties),
        _outcomes(_LENGTHS[:-1] if quick else _LENGTHS),
    ]
    return GameClaims(CuttingCorners(), claims, evidence)


def _result(reading: _Reading, moves: int) -> str:
    value = reading.solutions[moves].value
    return f"{COLOURS[value < 0]} a win by {counted(abs(value), 'region')}" if value else "a tie"


def _first_moves(ours: _Reading, literal: _Reading, by_ls: _Reading) -> ArticleClaim:
    return ArticleClaim(
        "There is one first move, and there are three second moves.",
        verdict([ours.counts[:2] == _ARTICLES_COUNTS[:2]], fitted=True),
        f"Up to the reflection that keeps the colours, {ours.counts[0]} and {ours.counts[1]}. That is why "
        f"we read the rules as we do: their literal words allow {counted(literal.counts[0], 'first move')}, "
        f"and counting the Ls crossed gives {counted(by_ls.counts[1], 'second move')}.",
    )


def _patterns(ours: _Reading) -> ArticleClaim:
    groups = ours.pictures[2]
    twins = [listed([" ".join(position.history) for position in group]) for group in groups if group[1:]]
    return ArticleClaim(
        "There are 23 three-move patterns.",
        verdict([len(groups) == _ARTICLES_COUNTS[2]], fitted=True),
        f"There are {sum(map(len, groups))} positions and {len(groups)} pictures"
        + "".join(f"; {twin} are one picture" for twin in twins)
        + ". We chose both the reading and what counts as one picture with this number in view.",
    )


def _tie(ties: dict[int, Position | None], fitting: Sequence[_Reading]) -> ArticleClaim:
    possible = [str(moves) for moves, tie in ties.items() if tie]
    forced = [str(moves) for moves, solution in fitting[0].solutions.items() if solution.value == 0]
    return ArticleClaim(
        "Is a tie possible?",
        answer(find_game(reading.solutions[6].position.game, 0) is not None for reading in fitting),
        (f"Yes, in games of {listed(possible)} moves" if possible else "No")
        + (f"; best play ties in {listed(forced)} moves." if forced else "; never under best play."),
        "yes" if forced else "yes, but not under best play" if possible else "no",
    )


def _comparison(readings: Sequence[_Reading]) -> Table:
    def row(reading: _Reading) -> list[str]:
        positions = [sum(map(len, groups)) for groups in reading.pictures]
        values = [value_text(solution.value) for solution in reading.solutions.values()]
        return [reading.name, ", ".join(map(str, positions)), str(reading.counts[2]), *values]

    return Table(
        ["Reading", "Positions", "Pictures", *(f"{moves} moves" for moves in _LENGTHS)],
        list(map(row, readings)),
        caption="Readings of Cutting Corners: the positions after one, two and three moves, the pictures "
        "after three, and blue's regions less red's under best play. The verdicts are for the readings that "
        "give the article's counts of pictures.",
    )


def _three_moves(ours: _Reading) -> GalleryFigure:
    groups = ours.pictures[2]
    shown = [
        (group[0], "\nor ".join(" ".join(position.history[1:]) for position in group)) for group in groups
    ]
    return GalleryFigure(
        shown,
        6,
        f"The {len(groups)} pictures after three moves. Each begins {shown[0][0].history[0]}; the one "
        "with two names is reached in two ways.",
    )


def _games(ours: _Reading, ties: dict[int, Position | None]) -> GalleryFigure:
    ends = {
        f"Best play in {n} moves": ours.solutions[n].position.play(ours.solutions[n].line) for n in (4, 6)
    }
    if tie := ties[6]:
        ends["A tie"] = tie
    shown = [(end, "{}\nblue {}, red {}".format(name, *tally(end.state))) for name, end in ends.items()]
    lines = " ".join(f"{name}: {' '.join(end.history)}." for name, end in ends.items())
    return GalleryFigure(shown, 3, f"{lines} A white region is nobody's.")


def _outcomes(lengths: range) -> Table:
    tallies = {moves: census(CuttingCorners(moves=moves)).tally for moves in lengths}
    return Table(
        ["Moves", "Games", "Blue wins", "Ties", "Red wins"],
        [[f"{number:,}" for number in (moves, sum(counts), *counts)] for moves, counts in tallies.items()],
        caption="Every game of Cutting Corners, well played or not, with mirror images counted apart.",
    )
