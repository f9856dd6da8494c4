"""Advice: the moves of a position, ranked by strength or by points.

`advice_from` makes an `Advice`, which gives itself as values, as JSON, as a plot and as text.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np

from analytics.coach.grades import chance_text, points
from analytics.lastword.coaching.analysis import Analysis, Appraisal, play_svg
from analytics.lastword.engine.search import move_of
from analytics.lastword.game.grid import MARK, SIZE, Grid, grid_svg, grid_text
from analytics.lastword.game.rules import Play
from analytics.lastword.kernels.board import ILLEGAL
from analytics.lastword.words.dictionary import Dictionary
from analytics.report.style import own_style
from analytics.support.caches import cached_property
from analytics.support.options import one_of
from analytics.support.text import counted, in_columns

if TYPE_CHECKING:
    from matplotlib.figure import Figure


POINTS, STRENGTH = RANKS = ("points", "strength")

ByCell = tuple[tuple[int | None, ...], ...]  # by row and column; None where there is no move


@dataclass(frozen=True, repr=False)
class Advice:
    """The moves of a position, best first."""

    _analysis: Analysis
    scores: tuple[int, int] | None  # the totals of the player to move and of the opponent
    rank: str
    limited: bool  # the game allows more words than `dictionary` has
    moves: tuple[Appraisal, ...] = ()
    your_move: Appraisal | None = None

    @property
    def grid(self) -> Grid:
        return self._analysis.grid

    @property
    def rules(self) -> str:
        return self._analysis.rules

    @property
    def dictionary(self) -> Dictionary:
        return self._analysis.dictionary

    @property
    def legal_moves(self) -> int:
        return len(self._analysis.legal_moves)

    @property
    def scoring_moves(self) -> int:
        return int((self._analysis.move_scores > 0).sum())

    @property
    def finished(self) -> bool:
        return not self.legal_moves

    @property
    def strongest(self) -> Appraisal | None:
        """The first move of a list by strength."""
        return self.moves[0] if self.moves and self.rank == STRENGTH else None

    @property
    def top_scoring(self) -> Appraisal | None:
        """The strongest of the moves that score most. With `top=1` it is searched for on first use."""
        if self.strongest is None:
            return None
        top = self._analysis.top_scoring
        return next((move for move in self.moves if move == top), top)

    @property
    def cell_scores(self) -> ByCell:
        """The best score of each cell."""
        best = self._analysis.move_scores.max(axis=1).tolist()
        return _by_cell([None if points == ILLEGAL else points for points in best])

    @cached_property
    def cell_costs(self) -> ByCell:
        """What the strongest move in each cell costs. This is a further question, with its own searches."""
        return _by_cell(self._analysis.cell_costs())

    def completed(self) -> Advice:
        """This advice with its last search done, so that neither its text nor its JSON runs one.

        Only `top=1` leaves one undone: finding `top_scoring` would double the time of a caller that
        wants just the strongest move.
        """
        _ = self.top_scoring
        return self

    @own_style()
    def plot(self, rank: str | None = None) -> Figure:
        """A heat map of each cell's cost, or by "points" its best score. It follows the ranking."""
        from analytics.lastword.coaching.figures import best_scores, least_costs

        if not self.finished and one_of(rank or self.rank, RANKS, "ranking") == STRENGTH:
            return least_costs(self.grid, self.cell_costs, self._analysis.strongest)
        return best_scores(self.grid, self.cell_scores, self.top_scoring or self._analysis.greedy_play())

    def to_json(self) -> dict[str, Any]:
        return {
            "grid": self.grid.notation,
            "rules": self.rules,
            "dictionary": self.dictionary.to_json(),
            "finished": self.finished,
            "open_sides": list(self.grid.open_sides),
            "legal_moves": self.legal_moves,
            "scoring_moves": self.scoring_moves,
            "scores": self.scores and list(self.scores),
            "rank": self.rank,
            "budget": self._analysis.budget,
            "strongest": self.strongest and self.strongest.to_json(),
            "top_scoring": self.top_scoring and self.top_scoring.to_json(),
            "moves": [move.to_json() for move in self.moves],
            "your_move": self.your_move and self.your_move.to_json(),
            "cell_scores": [list(row) for row in self.cell_scores],
        }

    def __str__(self) -> str:
        if self.finished:
            why = "no move makes two words" if self.grid.open_sides else "each side holds a letter"
            return f"{self.grid}\n\nThe game is over: {why}."
        parts = [
            grid_text(self.grid.letters, self.strongest.move.cell) if self.strongest else str(self.grid),
            *_comparisons(self),
            _table(self),
            "\n".join(_remarks(self)),
        ]
        return "\n\n".join(parts)

    __repr__ = __str__

    def _repr_svg_(self) -> str:
        return play_svg(self.grid, self.moves[0]) if self.moves else grid_svg(self.grid.letters)


def _by_cell(values: Sequence[int | None]) -> ByCell:
    return tuple(tuple(values[first : first + SIZE]) for first in range(0, len(values), SIZE))


def advice_from(
    analysis: Analysis,
    totals: tuple[int, int] | None,
    top: int,
    *,
    rank: str = STRENGTH,
    yours: Play | None = None,
    limited: bool = False,
) -> Advice:
    """The `top` best moves, or with 0 all. `yours` is a legal move, as the game scores it."""
    if not analysis.legal_moves:
        return Advice(analysis, totals, rank, limited)
    if rank == POINTS:
        your_move = _with_reply(analysis, yours) if yours else None
        return Advice(analysis, totals, rank, limited, _by_points(analysis, top), your_move)

    listed = list(islice(analysis.ranked(analysis.legal_moves), top or None))
    moves = tuple(_with_rank(move, listed) for move in listed)
    your_move = _with_rank(analysis.appraise(yours), listed) if yours else None
    advice = Advice(analysis, totals, rank, limited, moves, your_move)
    return advice.completed() if len(moves) > 1 else advice


def _with_rank(move: Appraisal, listed: Sequence[Appraisal]) -> Appraisal:
    """With its rank, which is known only if it costs no more than some listed move."""
    places = (place for place, other in enumerate(listed, 1) if (other.cost or 0) >= (move.cost or 0))
    return replace(move, rank=next(places, None))


def _by_points(analysis: Analysis, top: int) -> tuple[Appraisal, ...]:
    scores = analysis.move_scores.ravel()
    order = sorted(analysis.legal_moves, key=lambda move: -scores[move])
    listed = (move_of(move, analysis.grid.language) for move in order[: top or (scores > 0).sum()])
    return tuple(_with_reply(analysis, analysis.play(move)) for move in listed)


def _with_reply(analysis: Analysis, play: Play) -> Appraisal:
    """With the reply that scores most, and its rank by points."""
    reply = replace(analysis, grid=analysis.grid.after(play.move)).greedy_play()
    rank = 1 + int(np.count_nonzero(analysis.move_scores > play.score))
    return Appraisal(**vars(play), line=(play, reply) if reply else (play,), rank=rank)


def _top_score(advice: Advice) -> Appraisal | None:
    """The top-scoring move, if the text compares it with the strongest. A list of one move does not."""
    top = advice.top_scoring if advice.moves[1:] else None
    return None if top == advice.strongest else top


def _comparisons(advice: Advice) -> Iterator[str]:
    """A paragraph each on the strongest move, the top score and your move."""
    if best := advice.strongest:
        yield "\n".join(_strongest_text(best))
        if top := _top_score(advice):
            yield f"Top score: {top}\n{_cost_text(top, best)}"
    if yours := advice.your_move:
        place = f" It ranks {yours.rank:,} of {advice.legal_moves:,} by {advice.rank}." if yours.rank else ""
        yield f"Your move {yours}.{place}" + (f"\n{_cost_text(yours, best)}" if best else "")


def _strongest_text(best: Appraisal) -> Iterator[str]:
    yield f"Strongest move ({MARK}): {best}"
    if best.reply:
        yield f"Expected line: {best.line_text}"
    yield _outlook_text(best)


def _outlook_text(best: Appraisal) -> str:
    margin = points(best.margin)
    ahead = (best.value or 0) >= 0
    if best.outcome == "draw":
        return "It ends the game in a draw."
    if best.outcome and not best.reply:
        return f"It ends the game, and you {'win' if best.outcome == 'win' else 'lose'} by {margin}."
    if best.outcome == "win":
        return "It wins by force: that is proven against every reply."
    if best.outcome == "loss":
        return "Every move loses if the opponent plays well: that is proven."
    if best.win_chance is None:
        change = f"{'gain' if ahead else 'lose'} about {margin}"
        return (
            f"From here you {change} against the opponent.\nGive the scores for your chance with best play."
        )
    standing = f"about {margin} {'ahead' if ahead else 'behind'}"
    return f"Chance with best play: {chance_text(best.win_chance)}. You stand {standing}."


def _cost_text(move: Appraisal, best: Appraisal) -> str:
    """What another move gives away."""
    if move.move == best.move:
        return "It is the strongest move."
    if not move.cost:
        return "It wins too." if move.outcome == "win" else "It is as good as the strongest."
    sequel = f"Expected reply: {move.reply}" if move.reply else "It ends the game."
    chance = "" if move.win_chance is None else f" Chance with best play: {chance_text(move.win_chance)}."
    return f"It costs {points(move.cost)} against the strongest.{chance}\n{sequel}"


def _shown(advice: Advice) -> list[Appraisal]:
    """The moves of the table: those listed, and then yours."""
    yours = advice.your_move
    return [*advice.moves, *([yours] if yours and yours not in advice.moves else [])]


def _table(advice: Advice) -> str:
    rows = [_row(move) for move in _shown(advice)]
    if not rows:
        return "No move scores."
    lines = [list(rows[0]), *(list(row.values()) for row in rows)]
    return f"Moves by {advice.rank}:\n" + in_columns(lines, "rlrllrr"[: len(lines[0])])


def _row(move: Appraisal) -> dict[str, str]:
    row = {
        "Rank": str(move.rank or ""),
        "Move": str(move.move),
        "Score": str(move.score),
        "Words": move.scoring,
        "Best reply": f"{move.reply.move} {move.reply.score}" if move.reply else "ends the game",
    }
    if move.cost is None:
        row["Net"] = f"{move.net:+}"
    else:
        row["Cost"] = str(move.cost)
    if move.win_chance is not None:
        row["Chance"] = chance_text(move.win_chance)
    return row


def _remarks(advice: Advice) -> Iterator[str]:
    plays = filter(None, [*_shown(advice), _top_score(advice)])
    if any(word.obscure for play in plays for word in play.words):
        yield "A question mark follows an obscure word."
    if advice.strongest and advice.scores:
        yield "Each chance is with best play on both sides; between people a lead is less safe."
    if advice.limited:
        yield "Only the words that you can be expected to know are counted here. Others still score."
    yield (
        f"{advice.scoring_moves:,} of {advice.legal_moves:,} legal moves score. "
        f"Open sides: {', '.join(advice.grid.open_sides)}."
    )
    words = advice.dictionary
    yield f"Rules: {advice.rules}. Dictionary: {words.description} ({counted(len(words), 'word')})."
