"""The review of a game: what each move cost against the strongest, the kind of error, and why."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from analytics.coach.grades import Decision, ErrorKind, Reason, Thresholds, chance_text, points
from analytics.coach.match import DuelReview
from analytics.coach.review import SAME
from analytics.coach.seats import NO_ENGINE, SEATS, seat_of
from analytics.lastword.coaching.analysis import Analysis, Appraisal, play_svg
from analytics.lastword.coaching.chances import features, movers_chances
from analytics.lastword.game.grid import NUMBERS, Grid, grid_svg
from analytics.lastword.game.rules import Play
from analytics.report.document import Block, Figure, Heading, Table
from analytics.support.caches import cached_property
from analytics.support.text import counted

if TYPE_CHECKING:
    from analytics.lastword.coaching.match import LastWordMatch

THRESHOLDS = Thresholds(inaccuracy=10, mistake=25, blunder=60)
_LEAST_TURN = 0.15  # the fall in the chance of winning that can be a turning point

PROLONGED = ErrorKind(
    "prolonged",
    "passing up a sure win",
    "When one side is left open, check first whether a letter there would leave you ahead.",
)
ENDED_EARLY = ErrorKind(
    "ended-early",
    "ending the game at the wrong time",
    "Put a letter on the last open side only if that leaves you ahead.",
)
ALLOWED_ENDING = ErrorKind(
    "allowed-ending",
    "letting the opponent end the game",
    "Near the end, keep away from the last open side unless your lead covers the best move on it.",
)
UNSEEN_WORDS = ErrorKind(
    "unseen-words",
    "not seeing words that were there",
    "Before you count, read all four lines through your letter, and rearrange the longest stretch of each.",
)
MISSED_WORD = ErrorKind(
    "missed-word",
    "choosing a move that scores less",
    "Lengths multiply, so look first at the empty cells where three or four lines have letters.",
)
OPENED_CELL = ErrorKind(
    "opened-cell",
    "opening a cell for the opponent",
    "Before you place a letter, look at the empty cells at the ends of its lines. Take fewer points, "
    "or use an awkward letter, if it would lengthen a word there.",
)
LEFT_CELL = ErrorKind(
    "left-cell",
    "leaving the best cell to the opponent",
    "Find the cell that the opponent wants most, and fill it, even for few points.",
)
LATER_LOSS = ErrorKind(
    "later-loss",
    "losing the exchange that follows",
    "Count two moves more: after the reply, ask what is left for you, and what that opens.",
)
KINDS = (
    PROLONGED,
    ENDED_EARLY,
    ALLOWED_ENDING,
    UNSEEN_WORDS,
    MISSED_WORD,
    OPENED_CELL,
    LEFT_CELL,
    LATER_LOSS,
)


@dataclass(frozen=True)
class LastWordDetail:
    grid: Grid
    played: Appraisal
    best: Appraisal
    top_scoring: Appraisal
    choice_cost: int  # of the letter and cell, had all their words been claimed
    unseen_cost: int  # of the words that they made, and that were not claimed

    @property
    def missed(self) -> int:
        """In points now, beside the move that scores most."""
        return max(self.top_scoring.score - self.played.score, 0)

    def to_json(self) -> dict[str, Any]:
        return {
            "played": self.played.to_json(),
            "best": self.best.to_json(),
            "top_scoring": self.top_scoring.to_json(),
            "choice_cost": self.choice_cost,
            "unseen_cost": self.unseen_cost,
            "grid": self.grid.notation,
        }


LastWordDecision = Decision[LastWordDetail]


@lru_cache(maxsize=256)  # a game in play is reviewed again and again
def judge_play(analysis: Analysis, play: Play, at: int) -> LastWordDecision:
    """Judge a legal move, which followed `at` others."""
    played, best, top = analysis.appraise(play), analysis.strongest, analysis.top_scoring
    whole = analysis.play(play.move)
    chosen = analysis.appraise(whole) if play.score < whole.score else played
    cost, choice_cost = played.cost or 0, chosen.cost or 0
    shares, reasons = {}, []
    if cost > choice_cost:
        shares[UNSEEN_WORDS] = cost - choice_cost
        reasons.append(Reason(overlooks, play.score, whole))
    if choice_cost:
        was_worth = int(analysis.move_scores[NUMBERS[chosen.reply.move.cell]].max()) if chosen.reply else 0
        kind, reason = _fault(chosen, best, was_worth)
        shares[kind] = choice_cost
        reasons.append(reason)
    if not cost:
        reasons = _merits(played, top)
        if play.score > whole.score:  # a rarer word beat all that the engine knows
            best = played
    return Decision(
        at=at,
        where=f"move {at + 1}",
        played=str(played.move),
        best=str(best.move),
        cost=cost,
        grade=THRESHOLDS.grade(cost),
        kind=max(shares, key=shares.__getitem__, default=None),
        shares=tuple(shares.items()),
        detail=LastWordDetail(analysis.grid, played, best, top, choice_cost, cost - choice_cost),
        explain=lambda: reasons,
    )


def _merits(played: Appraisal, top: Play) -> list[Reason]:
    """Why a move costs nothing."""
    if played.outcome in ("win", "loss") or played.reply is None:
        return [Reason(settles, played.outcome, played.ends_game, played.margin)]
    reasons = [Reason(holds_reply, played, played.reply.score)]
    if top.score > played.score:
        reasons.append(Reason(top_score_is_no_better, top))
    return reasons


def _fault(played: Appraisal, best: Appraisal, was_worth: int) -> tuple[ErrorKind, Reason]:
    """The first kind that fits. `was_worth` is the best score that the reply's cell had before the move."""
    reply = played.reply
    if best.outcome == "win" and reply:
        return PROLONGED, Reason(passes_up_win, best)
    if reply is None and best.reply:
        return ENDED_EARLY, Reason(ends_early, played.margin, best)
    missed = best.score - played.score
    loses_at_once = played.outcome == "loss" and len(played.line) == 2
    if reply and loses_at_once and (reply.score > was_worth or missed <= 0):
        return ALLOWED_ENDING, Reason(allows_ending, reply)

    usual = best.reply.score if best.reply else 0
    given = reply.score - usual if reply else 0
    if reply is None or missed >= max(given, 1 if played.outcome else (played.cost or 0) / 3):
        return MISSED_WORD, Reason(scores_less, played.score, best)
    if given > 0 and reply.score > was_worth:
        return OPENED_CELL, Reason(gives_cell, "opens", reply, best, usual)
    if reply.move.cell == best.move.cell:
        return LEFT_CELL, Reason(gives_cell, "leaves", reply, best, usual)
    return LATER_LOSS, Reason(loses_later, played, best)


def settles(outcome: str | None, ends_game: bool, margin: int) -> str:
    if outcome == "win":
        return f"It ends the game {points(margin)} ahead." if ends_game else "It wins by force."
    if outcome == "loss":
        return "Every move loses against good play."
    return "It ends the game, and playing on is no better."


def holds_reply(played: Play, reply_score: int) -> str:
    return f"It scores {played.score:,} ({played.scoring}) and holds the reply to {reply_score:,}."


def top_score_is_no_better(top: Play) -> str:
    return f"{top.move} scores {top.score:,}, but is no better once the replies are counted."


def passes_up_win(best: Appraisal) -> str:
    how = f"ended the game {points(best.margin)} ahead" if best.ends_game else "won by force"
    return f"{best.move} would have {how}."


def ends_early(behind: int, best: Play) -> str:
    result = f"{points(behind)} behind" if behind else "in a draw"
    return f"It ends the game {result}, where {best.move} plays on."


def allows_ending(reply: Play) -> str:
    return f"It lets the opponent end the game and win with {reply.move}."


def overlooks(claimed: int, whole: Play) -> str:
    return f"It claimed {claimed:,} of the {whole.score:,} points for {whole.product} with {whole.move}."


def scores_less(score: int, best: Play) -> str:
    return f"The move is worth {score:,}, where {best}."


def gives_cell(verb: str, reply: Play, best: Play, reply_to_best: int) -> str:
    return (
        f"It {verb} {reply.move.cell}, where {reply.move.letter} scores {reply.score:,} ({reply.product}). "
        f"After {best.move} the reply scores {reply_to_best:,}."
    )


def loses_later(played: Appraisal, best: Appraisal) -> str:
    return f"The engine expects {played.line_text}. It prefers {best.line_text}."


@dataclass(frozen=True, repr=False)
class LastWordReview(DuelReview[LastWordDetail]):
    title = "Review of a game of the Last Word"
    columns = ("Move", "Player", "Played", "Best", "Cost", "Unseen", "Win chance", "Grade")
    alignment = "rlllrrrl"

    match: LastWordMatch

    @property
    def subtitle(self) -> str:
        return f"{self.match.rules} rules, {self.match.dictionary.description} dictionary"

    @cached_property
    def chances(self) -> tuple[float, ...]:
        """The first player's chance of winning against this opponent, by the number of moves made."""
        match = self.match
        moves, scores = [play.move for play in match.plays], [play.score for play in match.plays]
        chances = movers_chances(features(match.start, moves, scores, match.dictionary, match.rules))
        chances[1::2] = 1 - chances[1::2]
        if match.winner:
            chances[-1] = {SEATS[0]: 1.0, SEATS[1]: 0.0, "draw": 0.5}[match.winner]
        return tuple(chances.round(3).tolist())

    def chances_of(self, seat: str) -> tuple[float, ...]:
        return self.chances if seat == SEATS[0] else tuple(round(1 - each, 3) for each in self.chances)

    def chances_around(self, at: int) -> tuple[float, ...]:
        """The chance of the player who moved after `at` moves: before that move, and after it."""
        return self.chances_of(seat_of(at))[at : at + 2]

    @property
    def turning_point(self) -> int | None:
        """The number of the move with which the side that ends up behind threw away most of its chance."""
        loser = int(self.chances[-1] > 0.5)
        chances = self.chances_of(SEATS[loser])
        falls = {at + 1: chances[at] - chances[at + 1] for at in range(loser, len(self.match.plays), 2)}
        turn = max(falls, key=falls.__getitem__, default=None)
        return turn if turn and falls[turn] >= _LEAST_TURN else None

    def _decision_json(self, decision: LastWordDecision) -> dict[str, Any]:
        before, after = self.chances_around(decision.at)
        return super()._decision_json(decision) | {"win_chance_before": before, "win_chance": after}

    def _own_json(self) -> dict[str, Any]:
        match = self.match
        return super()._own_json() | {
            "scores": list(match.scores),
            "missed": {seat: sum(d.detail.missed for d in made) for seat, made in self._by_seat()},
            "cost": {seat: sum(d.cost for d in made) for seat, made in self._by_seat()},
            "choice_cost": {seat: sum(d.detail.choice_cost for d in made) for seat, made in self._by_seat()},
            "unseen_cost": {seat: sum(d.detail.unseen_cost for d in made) for seat, made in self._by_seat()},
            "chances": list(self.chances),
            "turning_point": self.turning_point,
            "rules": match.rules,
            "dictionary": match.dictionary.to_json(),
            "judged_by": match.known.to_json(),
        }

    def _by_seat(self) -> Iterator[tuple[str, list[LastWordDecision]]]:
        for seat in SEATS:
            if made := [decision for decision in self.decisions if decision.player == seat]:
                yield seat, made

    @property
    def verdict(self) -> str:
        match = self.match
        sentences = [match.state, f"After {counted(len(match.plays), 'move')}: {match.totals}."]
        if self.decisions and (worst := self.decisions[0]).cost:
            sentences.append(
                f"The costliest was move {worst.number}, where {match.player(worst.player)} gave up "
                f"{points(worst.cost)} with {worst.played}."
            )
        else:
            sentences.append("No move cost anything.")
        if turn := self.turning_point:
            seat = seat_of(turn - 1)
            before, after = map(chance_text, self.chances_around(turn - 1))
            sentences.append(
                f"The turning point was move {turn}, when {self._whose(seat).lower()} chance "
                f"of winning fell from {before} to {after}."
            )
        if remark := match.unexplained_points():
            sentences.append(remark)
        if match.known != match.dictionary:
            sentences.append(
                f"Moves are judged by the {counted(len(match.known), 'word')} of {match.known.description}, "
                "so missing any other costs nothing."
            )
        return " ".join(sentences)

    def _whose(self, seat: str) -> str:
        name = self.match.player(seat)
        return "Your" if name == "you" else f"{name.capitalize()}'s"

    def _board_text(self) -> str:
        return str(self.match.grid)

    def _board_picture(self) -> Block:
        return Figure(grid_svg(self.match.grid.letters), "The grid after the last move.")

    def _summary(self) -> Iterator[Block]:
        rows = [
            (
                self.match.player(seat).capitalize(),
                f"{sum(not decision.cost for decision in made)} of {len(made)}",
                f"{sum(decision.detail.played.score for decision in made):,}",
                f"{sum(decision.detail.choice_cost for decision in made):,}",
                f"{sum(decision.detail.unseen_cost for decision in made):,}",
            )
            for seat, made in self._by_seat()
        ]
        if rows:
            yield Table(
                ("Player", "Best moves", "Points scored", "Lost by choice of move", "Lost to unseen words"),
                rows,
            )

    def _row(self, decision: LastWordDecision) -> tuple[str, ...]:
        detail = decision.detail
        return (
            str(decision.number),
            decision.player if self.match.engine == NO_ENGINE else "you",
            f"{decision.played} {detail.played.score:,}",
            f"{decision.best} {detail.best.score:,}" if decision.cost else SAME,
            f"{decision.cost:,}",
            f"{detail.unseen_cost:,}",
            " to ".join(map(chance_text, self.chances_around(decision.at))),
            decision.grade,
        )

    def _picture(self, decision: LastWordDecision) -> Figure:
        best = decision.detail.best
        return Figure(
            play_svg(decision.detail.grid, best),
            f"Move {decision.number}. Best: {best.move}, marked, for {best.score:,} ({best.product}). "
            f"{decision.played} was played, and cost {points(decision.cost)}. {decision.why}",
        )

    def _timeline(self) -> Iterator[Block]:
        if self.decisions:
            yield Heading("Move by move")
            yield Figure(
                self._plot(),
                "The lead swings with each move. The chance is for these players, and allows for the turn.",
            )

    def _method(self) -> Iterator[str]:
        yield (
            "Each move that a person made is set beside the engine's choice, after a search of "
            f"{counted(self.match.budget, 'position')}. Its cost is the difference in the lead that the "
            "engine then expects. Unseen is the part of it that is due to words that the move made, and "
            f"that its player did not claim. An inaccuracy costs {THRESHOLDS.inaccuracy} points or more, a "
            f"mistake {THRESHOLDS.mistake} and a blunder {THRESHOLDS.blunder}. A question mark follows an "
            "obscure word."
        )
        yield (
            "Chances are for players of the levels that the whole game shows. They were fitted and tested "
            "on simulated players, and on no person."
        )

    def _plot(self) -> str:
        from analytics.lastword.coaching.figures import course
        from analytics.report.plots import to_svg

        seat = SEATS[self.match.engine == SEATS[0]]
        gains = [play.score if seat_of(n) == seat else -play.score for n, play in enumerate(self.match.plays)]
        chances = self.chances_of(seat)
        leads = list(accumulate(gains, initial=0))
        return to_svg(course(leads, chances, self._whose(seat), self.turning_point))
