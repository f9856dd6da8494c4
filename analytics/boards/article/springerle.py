"""The article's claims about Springerle. Its board is unknown, so they are tried on every 3×3 board."""

from collections.abc import Mapping
from itertools import product

from analytics.boards.analysis.census import find_game
from analytics.boards.analysis.search import DEFAULT_BUDGET
from analytics.boards.analysis.solver import solve
from analytics.boards.article.claims import ArticleClaim, GalleryFigure, GameClaims, OnStep, verdict
from analytics.boards.games.grid import members
from analytics.boards.games.springerle import PIECES, Springerle, Triangles
from analytics.boards.sweeps import board_classes, solve_member

_TOP = slice(0, 1)  # of a board's sides


def blocking_replies(board: str, sides: slice = slice(None)) -> list[tuple[str, str]]:
    """The openings that leave one way to some side, each with the reply that takes it."""
    triangles = Triangles(board, vertex_touch=False)
    return [
        (name, triangles.names[next(members(left))])
        for side in triangles.sides[sides]
        for number, name in enumerate(triangles.names)
        if not side >> number & 1 and (left := side & ~triangles.barred_by[number]).bit_count() == 1
    ]


def check_claims(on_step: OnStep) -> GameClaims:
    boards, winners, draws = board_classes(3), {}, {}
    for number, board in enumerate(boards, 1):
        on_step(f"Springerle: solving board {number} of {len(boards)}")
        winners[board] = solve_member(Springerle(), board, DEFAULT_BUDGET).winner
        draws[board] = find_game(Springerle(board=board), 0)
    default = Springerle()
    blocked = default.after(blocking_replies(default.board, _TOP)[0])
    ending = solve(default, after=blocked.history)
    fitting = [board for board in boards if draws[board] and blocking_replies(board)]
    blockable = sum(bool(blocking_replies(board)) for board in boards)
    claims = [
        ArticleClaim(
            "After one bad opening, a single reply keeps the first player from the top side for good.",
            verdict([bool(blocking_replies(default.board, _TOP))], fitted=True),
            f"On {default.board}, {blocked.history[0]} is answered by {blocked.history[1]}. {ending.verdict} "
            f"There is such a block on {blockable} of the {len(boards)} "
            f"classes of 3×3 boards, and on {_blocked_four_by_four()} of the ways to cut the top row of a "
            "4×4 board. We guessed a 3×3 board because it allows this.",
        ),
        ArticleClaim(
            "Draws are possible.",
            verdict([draws[default.board] is not None], fitted=True),
            f"A game can be drawn on {sum(map(bool, draws.values()))} of the {len(boards)} classes. "
            f"With the block, {len(fitting)} fit all that the article says of its board, and we chose ours "
            "from among them.",
        ),
        _first_player(winners, fitting),
    ]
    games = [(blocked, "The block"), (blocked.play(ending.line), "Best play after it")]
    if drawn := draws[default.board]:
        games.append((drawn, "A drawn game"))
    evidence = [
        GalleryFigure(
            games,
            3,
            f"Springerle on {default.board}. A triangle bars its neighbours to its own colour, so an "
            "extra one can hurt, and the usual proof that the first player cannot lose does not apply.",
        ),
        _sweep(winners),
    ]
    return GameClaims(default, claims, evidence)


def _blocked_four_by_four() -> str:
    """Only the top row has triangles on the top side or beside them, so the other rows do not matter."""
    boards = ["/".join(["".join(row), *["bbbb"] * 3]) for row in product(PIECES, repeat=4)]
    return str(sum(bool(blocking_replies(board, _TOP)) for board in boards) or "none")


def _first_player(winners: Mapping[str, str], fitting: list[str]) -> ArticleClaim:
    results, default = list(winners.values()), Springerle().board
    guess = "a draw" if winners[default] == "draw" else f"won by the {winners[default]} player"
    return ArticleClaim(
        "The article suspects that the first player can force a win.",
        verdict((winners[board] == "first" for board in fitting), "board"),
        f"The first player wins on {results.count('first')} of the {len(results)} classes, the second on "
        f"{results.count('second') or 'none'}, and {results.count('draw')} are draws. The article's board is "
        f"unknown; our guess, {default}, is {guess}.",
        f"true on {results.count('first')} of the {len(results)} classes of 3×3 boards",
    )


def _sweep(winners: Mapping[str, str]) -> GalleryFigure:
    others = [board for board, winner in winners.items() if winner != "first"]
    shown = [(Springerle(board=board).after(), f"{board}\n{winners[board]}") for board in others]
    caption = (
        f"The {len(others)} of the {len(winners)} classes of 3×3 boards that the first player does not win. "
        "They are the exceptions: under best play the first player wins every other class."
    )
    return GalleryFigure(shown, 4, caption)
