"""The article's claims about Hold That Line."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from analytics.boards.analysis.census import census
from analytics.boards.analysis.search import DEFAULT_BUDGET, NodeBudget, OnSearched
from analytics.boards.analysis.solution import Solution
from analytics.boards.analysis.solver import Solver, solve
from analytics.boards.analysis.strategy import Strategy, StrategyError, unfold
from analytics.boards.article.claims import (
    ArticleClaim,
    GalleryFigure,
    GameClaims,
    OnStep,
    TreeFigure,
    answer,
    verdict,
)
from analytics.boards.game import winner_of
from analytics.boards.games.grid import place_name
from analytics.boards.games.hold_that_line import HoldThatLine
from analytics.report.document import Table
from analytics.support.text import counted, listed

_SIZES = ("2x2", "3x2", "4x2", "5x2", "3x3", "4x4", "5x5")

Solutions = Mapping[str, Solution]  # by size


def check_claims(quick: bool, on_step: OnStep) -> GameClaims:
    usual, sloped = {}, {}
    for size in _SIZES[:-1] if quick else _SIZES:
        game = HoldThatLine(size=size)
        usual[size] = solve(game, progress=_search_progress(game, on_step))
        if size != _SIZES[-1]:  # with any slope, the largest board is searched only for its winner
            sloped[size] = solve(replace(game, any_slope=True))
    on_step("Hold That Line: replaying strategies")
    diagonal = HoldThatLine().after("a1-d4")
    strategy = Solver(diagonal.game).strategy(diagonal)
    claims = [
        _smallest_board(),
        _similar_openings(usual, sloped),
        _five_by_two(usual, sloped),
        _challenge(usual["5x2"], sloped["5x2"]),
        _mirror(range(2, 6)),
        _four_by_four(usual["4x4"], sloped["4x4"], strategy),
    ]
    evidence: list[Table | GalleryFigure | TreeFigure] = [
        _results(usual, sloped, on_step),
        _openings(usual["5x2"], 5),
        _openings(usual["4x4"], 7),
        _drawn(strategy),
    ]
    return GameClaims(diagonal.game, claims, evidence)


def _search_progress(game: HoldThatLine, on_step: OnStep) -> OnSearched:
    return lambda searched: on_step(f"Hold That Line: solving {game.size}, {searched:,} positions")


def _wins(solution: Solution) -> list[str]:
    return [move.move for move in solution.moves if move.value == 1]


def _share(solution: Solution) -> str:
    return f"{len(_wins(solution))} of {len(solution.moves)}"


def _kinds(solution: Solution) -> list[str]:
    """One winning opening of each kind."""
    return [moves[0] for moves in solution.position.alike(_wins(solution))]


def _smallest_board() -> ArticleClaim:
    usual = census(HoldThatLine(size="2x2"))
    games, longest = sum(usual.tally), len(usual.sequences) - 1
    return ArticleClaim(
        "Every 2x2 game lasts three moves, and the second player wins.",
        verdict([longest == 3 and games == usual.sequences[-1] == usual.tally[2]]),
        f"Of the {games} games, {usual.sequences[-1]} last {longest} moves and the second player wins "
        f"{usual.tally[2]}.",
    )


def _sides(solutions: Solutions, size: str) -> dict[str, bool]:
    """Whether each side of a board with two rows wins as an opening."""
    wins = _wins(solutions[size])
    return {
        "the long side": f"a1-{place_name(int(size[0]) - 1, 0)}" in wins,
        "the short side": "a1-a2" in wins,
    }


def _similar(solutions: Solutions) -> list[str]:
    return [
        side for side, wins in _sides(solutions, "3x2").items() if wins and _sides(solutions, "4x2")[side]
    ]


def _similar_openings(usual: Solutions, sloped: Solutions) -> ArticleClaim:
    return ArticleClaim(
        "The first player wins 3x2 and 4x2, with a similar opening.",
        verdict(bool(_similar(solutions)) for solutions in (usual, sloped)),
        f"{_share(usual['3x2'])} openings win 3x2, and {_share(usual['4x2'])} win 4x2. "
        f"Winning on both: {listed(_similar(usual)) or 'neither side'}.",
    )


def _five_by_two(usual: Solutions, sloped: Solutions) -> ArticleClaim:
    def fails(solutions: Solutions) -> bool:
        return any(not _sides(solutions, "5x2")[side] for side in _similar(solutions))

    results = [f"{side} {'wins' if _sides(usual, '5x2')[side] else 'loses'}" for side in _similar(usual)]
    as_side = "holds" if fails(usual) else "fails"
    as_line, result = ("fails", "wins") if "a1-d1" in _wins(usual["5x2"]) else ("holds", "loses")
    return ArticleClaim(
        "That opening fails on 5x2.",
        verdict(map(fails, (usual, sloped))),
        f"If the opening is to draw a whole side, the claim {as_side}: on 5x2 {listed(results)}. If it is "
        f"the very line that wins 4x2, the claim {as_line}: a1-d1 {result} on 5x2.",
        f"the claim {as_side} for a whole side, and {as_line} for the line a1-d1",
    )


def _challenge(usual: Solution, sloped: Solution) -> ArticleClaim:
    return ArticleClaim(
        "Another opening wins 5x2. Which?",
        answer([usual.winner, sloped.winner]),
        f"{_share(usual)} openings win: {listed(_kinds(usual))}, and their mirror images.",
        listed(_kinds(usual), "or"),
    )


def mirror_strategy(side: int, *, normal: bool = True) -> Strategy:
    """Draw the diagonal of a square board, then copy each move by a half turn."""
    spots = [(x, y) for y in range(side) for x in range(side)]
    opposite = {place_name(*spot): place_name(*far) for spot, far in zip(spots, reversed(spots), strict=True)}
    start = HoldThatLine(size=f"{side}x{side}", normal=normal).after()

    def copy(_: object, last: str) -> str:
        return "-".join(opposite[dot] for dot in last.split("-")) if last else f"a1-{opposite['a1']}"

    return Strategy(start, 0, 1, unfold(start, 0, copy, NodeBudget(DEFAULT_BUDGET)))


def _mirror(sides: range) -> ArticleClaim:
    games = {}
    for side in sides:
        with suppress(StrategyError):
            games[side] = mirror_strategy(side).check().games
    results = [f"{f'all {games[n]:,} games' if n in games else 'only some games'} on {n}x{n}" for n in sides]
    return ArticleClaim(
        "If the last to draw wins, the first player wins a square board by drawing its diagonal and then "
        "copying each move by a half turn.",
        verdict((side in games for side in sides), "board"),
        f"Replayed against every reply, it wins {listed(results)}.",
    )


def _four_by_four(usual: Solution, sloped: Solution, strategy: Strategy) -> ArticleClaim:
    return ArticleClaim(
        "Who wins 4x4?",
        answer([usual.winner, sloped.winner]),
        f"The {usual.winner} player. {_share(usual)} openings win ({_share(sloped)} with any slope): "
        f"{listed(_kinds(usual))}, and their mirror images. After a1-d4, a strategy for the "
        f"{winner_of(strategy.value)} player wins all {counted(strategy.check().games, 'game')}.",
        f"the {usual.winner} player",
    )


def _results(usual: Solutions, sloped: Solutions, on_step: OnStep) -> Table:
    def with_any_slope(size: str) -> list[str]:
        if size in sloped:
            return [sloped[size].winner, _share(sloped[size])]
        game = HoldThatLine(size=size, any_slope=True)
        return [
            winner_of(Solver(game).value(game.after(), progress=_search_progress(game, on_step))),
            "not counted",
        ]

    return Table(
        ["Board", "Winner", "Winning openings", "Winner, any slope", "Winning openings"],
        [[size, usual[size].winner, _share(usual[size]), *with_any_slope(size)] for size in usual],
        "llrlr",
        "Hold That Line under best play, when the last to draw loses.",
    )


def _openings(solution: Solution, across: int) -> GalleryFigure:
    start = solution.position
    caption = f"The openings that win on {start.game.options['size']}, leaving out mirror images."
    return GalleryFigure([(start.play(move), move) for move in _kinds(solution)], across, caption)


def _drawn(strategy: Strategy) -> TreeFigure:
    return TreeFigure(
        strategy,
        "How the first player wins 4x4. Open on the diagonal, and read from left to right: each board adds a "
        "move by red and blue's answer, until red must draw the last line. Any other move by red is one of "
        "these with the board turned or flipped, or leaves the same game.",
    )
