"""The review of a board game: each move's cost, kind and reason, and the move that gave the game away."""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from analytics.boards.analysis.solution import Solution
from analytics.boards.analysis.solver import playout
from analytics.boards.game import SIGNS, Position, result_text, winner_of
from analytics.coach.grades import BLUNDER, MISTAKE, Decision, ErrorKind, Reason, Thresholds
from analytics.coach.match import DuelReview
from analytics.coach.review import SAME
from analytics.report.document import Block, Figure, Notice, Paragraph
from analytics.support.context import named
from analytics.support.text import capitalised, counted, listed

if TYPE_CHECKING:
    from analytics.boards.coaching.match import BoardMatch

MARGIN_THRESHOLDS = Thresholds(inaccuracy=1, mistake=2, blunder=4)  # where the winner stays the same

MISSED_FINISH = ErrorKind(
    "missed-finish",
    "missing a move that wins at once",
    "Before anything else, look for a move that ends the game in your favour, or leaves the opponent only "
    "moves that do.",
)
ALLOWED_FINISH = ErrorKind(
    "allowed-finish",
    "letting the opponent win at once",
    "Before you move, try each reply that the opponent would have, and see whether one settles the game.",
)
LOST_WIN = ErrorKind(
    "lost-win",
    "letting a win slip",
    "Choose the move that leaves the opponent the fewest good replies, and play each of them out in "
    "your head until you have an answer to it.",
)
LOST_DRAW = ErrorKind(
    "lost-draw",
    "losing a drawn game",
    "Ask what the opponent would do with a free move, and stop that before you go on with your own plan.",
)
LOST_MARGIN = ErrorKind(
    "lost-margin",
    "giving up points",
    "Count the score after the opponent's best reply, not after your own move.",
)
KINDS = (MISSED_FINISH, ALLOWED_FINISH, LOST_WIN, LOST_DRAW, LOST_MARGIN)

_SHOWN = 3  # moves of a line, or of the best ones
_PLAYOUTS = 12  # for each move


@dataclass(frozen=True)
class Prospect:
    """A value from the side of the player to move. It prints as, say, "a loss by 2"."""

    value: int
    has_margin: bool

    def __str__(self) -> str:
        if not self.value:
            return "a draw"
        margin = f" by {abs(self.value)}" if self.has_margin else ""
        return f"a win{margin}" if self.value > 0 else f"a loss{margin}"


@dataclass(frozen=True)
class BoardDetail:
    """Values are from the first player's side."""

    position: Position
    played: str
    best: str
    best_moves: tuple[str, ...]  # those that keep the value
    before: int | None
    after: int | None

    @property
    def changes_result(self) -> bool:
        return winner_of(self.before) != winner_of(self.after)

    @property
    def change(self) -> str:
        """From the side of the player who moved."""
        had, has = _prospect(self.position, self.before), _prospect(self.position, self.after)
        return f"kept {had}" if had == has else f"turned {had} into {has}"

    def to_json(self) -> dict[str, Any]:
        return {
            "played": {"move": self.played, "value": self.after},
            "best": {"move": self.best, "value": self.before},
            "best_moves": list(self.best_moves),
            "change": self.change,
        }


BoardDecision = Decision[BoardDetail]


def judge_move(before: Solution, move: str, after: Solution) -> BoardDecision:
    """A move, from the solved positions on either side of it."""
    position = before.position
    had, has = _own(position, before.value), _own(position, after.value)
    kind = _kind(before, after) if has < had else None
    finishing = _finishing(before) if kind == MISSED_FINISH else None
    best = move if kind is None else finishing or before.best_moves[0]
    return Decision(
        at=len(position.history),
        where=f"move {len(position.history) + 1}",
        played=move,
        best=best,
        cost=had - has,
        grade=_grade(had, has),
        kind=kind,
        detail=BoardDetail(position, move, best, before.best_moves, before.value, after.value),
        explain=partial(_reasons, before, after),
    )


def obvious_move(position: Position, rng: random.Random) -> str:
    """The move that does best when the game goes on at random: it looks good until it is refuted."""
    game = position.game

    def outcome(move: str) -> int:
        result, _ = playout(game, game.play(position.state, move), rng)
        return _own(position, result)

    return max(position.moves, key=lambda move: sum(outcome(move) for _ in range(_PLAYOUTS)))


def _own(position: Position, value: int | None) -> int:
    return SIGNS[position.mover] * (value or 0)


def _prospect(position: Position, value: int | None) -> Prospect:
    return Prospect(_own(position, value), bool(position.game.unit))


def _grade(had: int, has: int) -> str:
    if had > 0 > has:
        return BLUNDER
    grade = MARGIN_THRESHOLDS.grade(had - has)
    changes_result = had > 0 >= has or had >= 0 > has
    return MISTAKE if changes_result and grade != BLUNDER else grade


def _kind(before: Solution, after: Solution) -> ErrorKind:
    had, has = (_own(before.position, solution.value) for solution in (before, after))
    if has > 0 or had < 0:
        return LOST_MARGIN
    if _finishing(before):
        return MISSED_FINISH
    if _finishing(after) and has < 0:
        return ALLOWED_FINISH
    return LOST_WIN if had > 0 else LOST_DRAW


def _finishing(solution: Solution) -> str | None:
    """A best move that wins, and after which the game is over or any reply ends it."""
    position = solution.position
    if _own(position, solution.value) > 0:
        for move in solution.best_moves:
            later = position.play([move])
            if all(later.play([reply]).over for reply in later.moves):
                return move
    return None


def _reasons(before: Solution, after: Solution) -> list[Reason]:
    had, has = _prospect(before.position, before.value), _prospect(before.position, after.value)
    moves = len(before.moves) if before.complete else None  # an unsolved move may be as good
    if had == has:
        return [Reason(keeps, had, len(before.best_moves), moves), Reason(goes_on, _sequel(after))]
    finishing = _finishing(before)
    better = (
        Reason(would_settle, finishing) if finishing else Reason(others_keep, had, before.best_moves, moves)
    )
    return [Reason(turns, had, has, _sequel(after)), better]


def _sequel(after: Solution) -> Reason:
    """What follows a move, worded as a clause."""
    if after.position.over:
        return Reason(game_ends)
    if finishing := _finishing(after):
        return Reason(reply_settles, finishing)
    line = " ".join(after.line[:_SHOWN])
    return Reason(best_play, line, after.position.play(line).over)


def game_ends() -> str:
    return "the game is then over"


def reply_settles(reply: str) -> str:
    return f"the reply {reply} settles the game at once"


def best_play(line: str, ends: bool) -> str:
    return f"best play {'ends with' if ends else 'goes on'} {line}"


def goes_on(sequel: Reason) -> str:
    return f"{capitalised(str(sequel))}."


def turns(had: Prospect, has: Prospect, sequel: Reason) -> str:
    return f"It turns {had} into {has}: {sequel}."


def would_settle(move: str) -> str:
    return f"{move} would have settled the game at once."


def keeps(had: Prospect, best: int, moves: int | None) -> str:
    if moves is None:
        return f"It keeps {had}."
    if best == moves:
        return f"Every move here leads to {had}."
    if best == 1:
        return f"Of the {moves} moves, it alone keeps {had}."
    return f"Of the {moves} moves, it is one of {best} that keep {had}."


def others_keep(had: Prospect, best: tuple[str, ...], moves: int | None) -> str:
    if moves is None:
        return f"{best[0]} keeps {had}."
    if len(best) > _SHOWN:
        return f"Of the {moves} moves, {len(best)} keep {had}."
    return f"Of the {moves} moves, only {listed(best)} {'keep' if len(best) > 1 else 'keeps'} {had}."


@dataclass(frozen=True, repr=False)
class BoardReview(DuelReview[BoardDetail]):
    """Its decisions are those of people, and any error of the engine. A forced move is none."""

    columns = ("Move", "Player", "Played", "Best", "Effect", "Grade", "Cost")
    alignment = "rlllllr"

    match: BoardMatch
    unsolved: int  # how many of the first moves the budget could not judge
    earliest: Solution | None  # the first position that it could

    @property
    def title(self) -> str:
        return f"Review of a game of {self.match.position.game.title}"

    @property
    def subtitle(self) -> str:
        return self.match.position.game.reading

    @property
    def turning_point(self) -> BoardDecision | None:
        """The last move that changed who wins with best play."""
        changes = (decision for decision in self.decisions if decision.detail.changes_result)
        return max(changes, key=lambda decision: decision.number, default=None)

    @property
    def verdict(self) -> str:
        if point := self.turning_point:
            return (
                f"{self.match.state} {self.match.player(point.player).capitalize()} gave the game away at "
                f"move {point.number}: {point.played} {point.detail.change}. "
                f"Best was {_best_text(point)}."
            )
        if self.earliest is None or self.earliest.value is None or self.unsolved == len(self.match.moves) > 0:
            return f"{self.match.state} No move could be judged."
        since = f"from move {self.unsolved + 1} on" if self.unsolved else "from the start"
        result = result_text(self.match.position.game.unit, self.earliest.value, clause=True)
        return f"{self.match.state} With best play {since}, {result}, and no move changed who wins."

    def _own_json(self) -> dict[str, Any]:
        point = self.turning_point
        return super()._own_json() | {
            "turning_point": point and self._decision_json(point),
            "unsolved": self.unsolved,
            "options": self.match.position.game.options,
            "moves": list(self.match.moves),
        }

    def _board_text(self) -> str:
        return self.match.position.game.text(self.match.position)

    def _board_picture(self) -> Block:
        return _gallery([(self.match.position, "")], "The board after the last move.")

    def _summary(self) -> Iterator[Block]:
        if self.unsolved:
            yield Notice(
                f"Unsolved: the first {counted(self.unsolved, 'move')}, within the budget of "
                f"{self.match.budget:,} positions ({named('budget')})."
            )
        if self.match.moves:
            yield Paragraph(f"Moves: {' '.join(self.match.moves)}")

    def _row(self, decision: BoardDecision) -> tuple[str, ...]:
        return (
            str(decision.number),
            self.match.player(decision.player),
            decision.played,
            _best_text(decision),
            decision.detail.change,
            decision.grade,
            str(decision.cost),
        )

    def _picture(self, decision: BoardDecision) -> Figure:
        position = decision.detail.position
        panels = [
            (position, f"Before move {decision.number}"),
            (position.play([decision.played]), f"Played: {decision.played}"),
            (position.play([decision.best]), f"Best: {decision.best}"),
        ]
        return _gallery(panels, f"Move {decision.number} {decision.detail.change}.")

    def _method(self) -> Iterator[str]:
        game = self.match.position.game
        scale = f"the margin in {game.unit}s" if game.unit else "+1 for a win, 0 for a draw and −1 for a loss"
        yield (
            f"Each position is solved exactly. Its value is {scale}, with best play by both sides, and a "
            "move's cost is the value that its player gave up. Forced moves are not listed."
        )
        if game.caveat:
            yield game.caveat


def _best_text(decision: BoardDecision) -> str:
    if not decision.cost:
        return SAME
    best = decision.detail.best_moves
    return " or ".join(best) if len(best) <= 2 else f"{best[0]} or {len(best) - 1} others"


def _gallery(panels: list[tuple[Position, str]], caption: str) -> Figure:
    from analytics.boards.figures import KEY, gallery  # matplotlib is slow to import

    return gallery(panels, f"{caption} {KEY}", across=3)


def review_moves(match: BoardMatch) -> BoardReview:
    """Work back from the end, where solving is cheap, and stop at the first position that is out of reach."""
    moves = match.moves
    decisions = []
    later = None  # the solution of the position one move on
    unsolved = len(moves)
    for made in range(len(moves), -1, -1):
        solution = match.rewound(made).solved()
        if solution.value is None:
            break
        if later and len(solution.moves) > 1:
            decision = judge_move(solution, moves[made], later)
            if decision.cost or decision.player != match.engine:
                decisions.append(decision)
        later, unsolved = solution, made
    decisions.sort(key=lambda d: (not d.detail.changes_result, -d.cost, d.number))
    return BoardReview(tuple(decisions), match, unsolved, later)
