"""Why a play is best or worse: the kind of error, and the reasons.

A play has one or two reasons. The first is a fact about the cards, which a player can check at the table.
The second gives the solver's chances, where they tell the plays apart.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from analytics.bowling.coaching import wordings
from analytics.bowling.coaching.plans import Leave, Planner, without
from analytics.bowling.coaching.wordings import Outs, Plan, Stranded
from analytics.bowling.game.cards import END, NEIGHBOURS, Play, mask_of
from analytics.bowling.game.position import Position
from analytics.coach.grades import ErrorKind, Reason, Thresholds, in_words

if TYPE_CHECKING:
    from analytics.bowling.engine.solver import RatedPlay

THRESHOLDS = Thresholds(inaccuracy=0.5, mistake=2, blunder=5)  # points of the final score
TARGET_THRESHOLDS = Thresholds(inaccuracy=0.01, mistake=0.04, blunder=0.1)  # of the chance of a target

LESSONS = "the lessons (run analytics serve, and choose Lessons)"  # which the page turns into a link
_PLAN = "a plan (cards still in the piles that would take all the pins left)"


def _kind(name: str, title: str, rule: str, section: str) -> ErrorKind:
    return ErrorKind(name, title, f'{rule} See "{section}" in {LESSONS}.')


ENDED_EARLY = _kind(
    "ended-early",
    "ending the ball too early",
    f"Play on as long as some play leaves {_PLAN}. After ball 1, play on even if none does.",
    "One plan",
)
ENDED_LATE = _kind(
    "ended-late",
    "ending the ball too late",
    f"When no play leaves {_PLAN}, end ball 1 and keep the pins as they are for a spare.",
    "One plan",
)
MISSED_CLEAR = _kind(
    "missed-clear",
    "missing a sure clear",
    "First see whether the cards showing can take all the pins. If they can, play them out.",
    "One plan",
)
STRANDED_PIN = _kind(
    "stranded-pin",
    "stranding a pin",
    "Before you play, find the pin that would have the fewest neighbours, and check that a card to take it "
    "is still in the piles.",
    "One plan",
)
NO_PLAN = _kind(
    "no-plan",
    "leaving no way to clear",
    f"Make only a play that leaves {_PLAN}. Count the face-down cards to find one.",
    "One plan",
)
WRONG_PILE = _kind(
    "wrong-pile",
    "playing from the wrong pile",
    "Of the plays that leave a way to clear, take one from the tallest pile, and keep a pile's last card for "
    "the end: only a pile that you play from turns up new cards.",
    "One plan",
)
WEAKER_PLAN = _kind(
    "weaker-plan",
    "choosing the less likely plan",
    "Compare a few plays. Take the one that needs the fewest face-down cards to clear the rack, and then the "
    "one that the most face-down cards would help.",
    "Expert",
)
LOST_PINS = _kind(
    "lost-pins",
    "giving up pins in an open frame",
    "When the rack cannot be cleared, keep the pins that the cards left can take next to each other, and "
    "play from the tallest pile.",
    "One plan",
)
KINDS = (ENDED_EARLY, ENDED_LATE, MISSED_CLEAR, STRANDED_PIN, NO_PLAN, WRONG_PILE, WEAKER_PLAN, LOST_PINS)


def kind_of(position: Position, played: Play, best: Play) -> ErrorKind:
    """The kind of error in a play that is worse than the best. It needs no solver.

    >>> from analytics.bowling.game.rules import Rules
    >>> position = Position.dealt((6, 8, 1, 4, 3, 7, 2, 10, 7, 5), (5, 4, 9), Rules())
    >>> kind_of(position, END, Play(2, (1, 2))).title
    'ending the ball too early'
    """
    planner = Planner(position)
    return kind_between(Leave(planner, played), Leave(planner, best))


def kind_between(played: Leave, best: Leave) -> ErrorKind:
    if played.play == END:
        return ENDED_EARLY
    if best.play == END:
        return ENDED_LATE
    if best.short == 0:
        return MISSED_CLEAR
    if len(played.stranded) > len(best.stranded):
        return STRANDED_PIN
    if best.plans and not played.plans:
        return NO_PLAN
    if played.under < best.under:
        return WRONG_PILE
    return WEAKER_PLAN if played.plans else LOST_PINS


class Reasons:
    """The reasons for the plays of a position, from their ranking, best first.

    With a `target`, the ranking's values are the chances of reaching it.
    """

    def __init__(self, position: Position, ranking: Sequence[RatedPlay], target: int | None = None) -> None:
        self._target = target
        planner = Planner(position)
        self._rated = {row.play: row for row in ranking}
        self._leaves = {row.play: Leave(planner, row.play) for row in ranking}
        self._best = ranking[0]

    def of(self, play: Play) -> list[Reason]:
        """Why a play is best, or how it differs from the best."""
        rated, leave = self._rated[play], self._leaves[play]
        best = self._best
        is_worse = rated.value < best.value
        difference = _difference(leave, self._leaves[best.play]) if is_worse else None
        fact = difference or self._outcome(leave)
        if self._target:
            return [fact, Reason(wordings.target_chance, self._target, rated.value, best.play, best.value)]
        if is_worse:
            return [fact, _worst_chance(rated, best)]
        if 0 < rated.strike < 1 or 0 < rated.spare < 1:
            return [fact, Reason(wordings.chances, rated.strike, rated.spare)]
        return [fact]

    def why(self, play: Play) -> str:
        return in_words(self.of(play))

    def _outcome(self, leave: Leave) -> Reason:
        if leave.play != END:
            return _outcome_of_play(leave)
        others = [other for play, other in self._leaves.items() if play != END]
        is_forced, tops = not others, tuple(filter(None, leave.position.tops))
        if leave.planner.is_last_ball or not tops:
            return Reason(wordings.gives_up, is_forced, len(leave.position.standing))
        if leave.plans and others and not any(other.plans for other in others):
            return Reason(wordings.discards_to_keep_a_plan, tops)
        if leave.plans:
            return Reason(wordings.discards_with_a_plan, is_forced, tops, _plan(leave))
        return Reason(wordings.discards_with_no_plan, is_forced, tops, _stranded(leave, leave.stranded))


def _outcome_of_play(leave: Leave) -> Reason:
    ball = leave.position.ball
    if not leave.standing:
        return Reason(wordings.clears, ball)
    if leave.short == 0:
        return Reason(wordings.sure_clear, ball, _plan(leave))
    if leave.outs:
        return Reason(wordings.sure_if_turned, ball, _outs(leave))
    if leave.plans:
        return Reason(wordings.leaves_a_plan, _plan(leave), None if leave.under else leave.play.pile)
    return Reason(wordings.takes_with_no_plan, len(leave.play.pins), _stranded(leave, leave.stranded))


def _difference(played: Leave, best: Leave) -> Reason | None:
    """What the best play has and a worse one lacks; None if the worse one's own outcome says as much."""
    kind = kind_between(played, best)
    if kind == ENDED_EARLY:
        return None
    if kind == MISSED_CLEAR:
        plan = _plan(best) if best.standing else None
        return Reason(wordings.passes_up_a_clear, played.position.ball, best.play, plan)
    if kind in (STRANDED_PIN, ENDED_LATE) and len(played.stranded) > len(best.stranded):
        pins = without(played.stranded, best.stranded)
        is_alone = len(pins) == 1 and not mask_of(NEIGHBOURS[pins[0]]) & played.standing
        return Reason(wordings.strands, _stranded(played, pins), is_alone)
    if best.plans and not played.plans:
        return Reason(wordings.leaves_no_plan, best.play)
    if kind == WRONG_PILE:
        return Reason(wordings.shorter_pile, played.play, played.under, best.play, best.under)
    return _difference_in_degree(played, best)


def _difference_in_degree(played: Leave, best: Leave) -> Reason | None:
    """The first count that favours the best play, where neither pins nor piles tell the two apart."""
    if len(played.outs) < len(best.outs):
        return Reason(wordings.fewer_outs, _outs(played), best.play, _outs(best))
    if played.short and best.short and played.short > best.short:
        return Reason(wordings.needs_more_cards, played.short, best.play, best.short)
    if 0 < len(played.plans) < len(best.plans):
        return Reason(wordings.fewer_plans, len(played.plans), best.play, len(best.plans))
    if played.plans:
        return None
    if len(played.useful) < len(best.useful):
        return Reason(wordings.fewer_useful_cards, len(played.useful), best.play, len(best.useful))
    if len(played.play.pins) < len(best.play.pins):
        return Reason(wordings.fewer_pins, len(played.play.pins), best.play)
    return None


def _worst_chance(rated: RatedPlay, best: RatedPlay) -> Reason:
    """The chance in which a worse play falls furthest behind."""
    either = (1, 2) if rated.strike or best.strike else (2,)
    chances: list[tuple[tuple[int, ...], Fraction, Fraction]] = [
        ((1,), rated.strike, best.strike),
        (either, rated.strike + rated.spare, best.strike + best.spare),
    ]
    balls, own, theirs = max(chances, key=lambda row: row[2] - row[1])
    if own >= theirs:  # the best play earns no more in bonuses, so it must earn more in pins
        return Reason(wordings.earns_less, best.play)
    return Reason(wordings.lower_chance, balls, own, best.play, theirs)


def _plan(leave: Leave) -> Plan:
    """The plan that needs the fewest face-down cards."""
    face_down = leave.needs(leave.plans[0])
    return Plan(without(leave.plans[0], face_down), face_down)


def _outs(leave: Leave) -> Outs:
    return Outs(leave.outs, len(leave.position.unseen))


def _stranded(leave: Leave, pins: tuple[int, ...]) -> Stranded:
    return Stranded(pins, tuple(leave.position.pins[pin - 1] or 0 for pin in pins))
