"""The strategies that a person can learn, as docs/bowling-strategy.md words them.

A plan splits the pins into groups, each felled by a different card. It is *n short* if n of its cards are
face down. Plans are found as a person would: depth first, stopping after a few.
"""

from typing import NamedTuple

import numpy as np

from analytics.bowling.game import cards
from analytics.bowling.game.strategies import StrategyRule
from analytics.bowling.kernels.layout import GROUP_COUNT, GROUP_PINS, MASKS, STANDING, Workspace, as_groups
from analytics.bowling.kernels.view import (
    DIGITS,
    END_BALL,
    PILES,
    PolicyMove,
    View,
    copies,
    felled_by,
    one_card,
    size_of,
    top_of,
)
from analytics.support.intrinsics import as_int, lowest_bit, popcount
from analytics.support.jit import inline, kernel, routine

_PLAYS_COMPARED = 5
_PLANS_EACH = 3

# What the expert counts for a card that a plan needs.
_FOR_ONE_SHORT = 3
_FOR_TWO_SHORT = 1
_FOR_SHOWING = 2

_CORNERS = cards.mask_of((1, 7, 10))
_BASE = 16  # each term of the order of plays is a digit in this base
_MOST_GROUPS = len(cards.PINS)

# The columns of the search's stack: what is left, and the groups still to try with each kind of card.
_PINS, _TOPS, _UNSEEN, _BY_SHOWING, _BY_HIDDEN = range(5)


# By mask and pin, from 0.
_PIN_BITS = 1 << np.arange(len(cards.PINS))
_OWN_BIT = np.arange(MASKS)[:, None] & _PIN_BITS  # 0 if the pin is down
_NEAR = np.arange(MASKS)[:, None] & [cards.mask_of(cards.NEIGHBOURS[pin]) for pin in cards.PINS]

# The standing groups that hold the pin with the fewest standing neighbours, the lowest on a tie.
_LONELIEST = np.where(_OWN_BIT, np.bitwise_count(_NEAR), len(cards.PINS)).argmin(axis=1)
_FIRST_TRIED = STANDING & as_groups(GROUP_PINS & _PIN_BITS[_LONELIEST, None] != 0)


class FoundPlans(NamedTuple):
    plans: int
    one_short: int  # a bit for each digit that a plan needs which is one short
    two_short: int
    showing: int  # how many showing cards the least short plan spends


@inline
def _push(work: Workspace, view: View, row: np.ndarray, pins: int, tops: int, unseen: int) -> None:
    showing = hidden = 0
    for pile in range(PILES):
        if tops >> pile & 1:
            showing |= work.by_digit[top_of(view.piles, pile)]
    for digit in range(DIGITS):
        if copies(unseen, digit):
            hidden |= work.by_digit[digit]
    row[_PINS] = pins
    row[_TOPS] = tops
    row[_UNSEEN] = unseen
    row[_BY_SHOWING] = _FIRST_TRIED[pins] & showing
    row[_BY_HIDDEN] = _FIRST_TRIED[pins] & hidden & ~showing


@inline
def _without_top(view: View, tops: int, digit: int) -> int:
    for pile in range(PILES):
        if tops >> pile & 1 and top_of(view.piles, pile) == digit:
            return tops & ~(1 << pile)
    return tops


@inline
def _with_plan(found: FoundPlans, view: View, unseen: int, groups: int, least: int) -> tuple[FoundPlans, int]:
    """Count a plan that leaves the cards `unseen`. `least` is how short the best plan so far is."""
    short = needed = 0
    for digit in range(DIGITS):
        used = copies(view.unseen, digit) - copies(unseen, digit)
        if used:
            short += used
            needed |= 1 << digit
    one_short = found.one_short | needed if short == 1 else found.one_short
    two_short = found.two_short | needed if short == 2 else found.two_short
    showing = groups - short if short < least else found.showing
    return FoundPlans(found.plans + 1, one_short, two_short, showing), min(short, least)


@inline
def showing_piles(view: View) -> int:
    """A bit for each pile that has a card."""
    tops = 0
    for pile in range(PILES):
        if size_of(view.piles, pile):
            tops |= 1 << pile
    return tops


@routine
def find_plans(work: Workspace, view: View, pins: int, tops: int, most: int) -> FoundPlans:
    """The first `most` plans for these pins, with the view's unseen cards and the tops of these piles."""
    stack = np.empty((_MOST_GROUPS + 1, 5), np.int64)
    found = FoundPlans(as_int(0), as_int(0), as_int(0), as_int(0))
    least = as_int(_MOST_GROUPS + 1)
    depth = as_int(0)
    _push(work, view, stack[0], pins, tops, view.unseen)
    while depth >= 0 and found.plans < most:
        row = stack[depth]
        kind = _BY_SHOWING if row[_BY_SHOWING] else _BY_HIDDEN
        if not row[_PINS]:
            found, least = _with_plan(found, view, row[_UNSEEN], depth, least)
        if not row[kind]:
            depth -= 1
            continue
        group = lowest_bit(row[kind])
        row[kind] &= row[kind] - 1
        digit = as_int(work.group_digit[group])
        tops = _without_top(view, row[_TOPS], digit)
        unseen = row[_UNSEEN] if kind == _BY_SHOWING else row[_UNSEEN] - one_card(digit)
        depth += 1
        _push(work, view, stack[depth], row[_PINS] & ~as_int(GROUP_PINS[group]), tops, unseen)
    return found


def _clumps() -> np.ndarray:
    """By mask: how many separate clumps of touching pins stand. Each is counted at its lowest pin."""
    around, clump = ((_NEAR | _OWN_BIT) != 0) @ _PIN_BITS, _OWN_BIT
    for _ in cards.PINS:
        clump = around[clump] & np.arange(MASKS)[:, None]
    return (clump & -clump == _PIN_BITS).sum(axis=1, dtype=np.uint8)


_CLUMPS = _clumps()


@inline
def _has(rules: int, rule: StrategyRule) -> bool:
    return rules & rule.value != 0


@inline
def _sort_key(view: View, move: int, rules: int) -> int:
    """Where a play comes in the order of plays, the least first. The move itself is the last digit."""
    felled = felled_by(move)
    pile, group = divmod(move, GROUP_COUNT)
    clumps = as_int(_CLUMPS[view.standing & ~felled])
    shortness = _BASE - 1 - size_of(view.piles, pile) if _has(rules, StrategyRule.TALLEST_PILE) else 0
    if _has(rules, StrategyRule.PILE_BEFORE_CLUMPS):
        place = shortness * _BASE + clumps
    else:
        place = clumps * _BASE + shortness
    place = place * _BASE + 3 - popcount(felled & _CORNERS)
    place = place * _BASE + (
        popcount(felled) if _has(rules, StrategyRule.SMALL_GROUPS) else 3 - popcount(felled)
    )
    return (place * GROUP_COUNT + group) * END_BALL + move


@inline
def _in_order(work: Workspace, view: View, plays: int, rules: int) -> np.ndarray:
    """An insertion sort, which compiles far sooner than numpy's."""
    places = np.empty(plays, np.int64)
    for count in range(plays):
        place = _sort_key(view, as_int(work.moves[count]), rules)
        at = count
        while at and places[at - 1] > place:
            places[at] = places[at - 1]
            at -= 1
        places[at] = place
    for at in range(plays):
        places[at] %= END_BALL
    return places


@inline
def _plans_after(work: Workspace, view: View, move: int, most: int) -> FoundPlans:
    tops = showing_piles(view) & ~(1 << move // GROUP_COUNT)
    return find_plans(work, view, view.standing & ~felled_by(move), tops, as_int(most))


@inline
def _score(view: View, move: int, found: FoundPlans, rules: int) -> int:
    score = 0
    for digit in range(DIGITS):
        if found.one_short >> digit & 1:
            score += _FOR_ONE_SHORT * copies(view.unseen, digit)
        elif found.two_short >> digit & 1:
            score += _FOR_TWO_SHORT * copies(view.unseen, digit)
    if _has(rules, StrategyRule.SCORE_PILE):
        score += size_of(view.piles, move // GROUP_COUNT)
    if _has(rules, StrategyRule.SCORE_SHOWING):
        score += _FOR_SHOWING * (found.showing + 1)
    return score


@inline
def _best_with_a_plan(work: Workspace, view: View, moves: np.ndarray, rules: int) -> int:
    """Of the first few plays that leave a plan, that with the highest score; `END_BALL` if none does."""
    compares = _has(rules, StrategyRule.COUNT_HELPERS)
    best = as_int(END_BALL)
    best_rank = -1
    compared = 0
    for move in moves:
        found = _plans_after(work, view, move, _PLANS_EACH if compares else 1)
        if not found.plans:
            continue
        if not compares:
            return move
        rank = _score(view, move, found, rules) * _BASE + 3 - popcount(felled_by(move))
        if rank > best_rank:
            best, best_rank = move, rank
        compared += 1
        if compared == _PLAYS_COMPARED:
            break
    return best


@inline
def _ends_ball(work: Workspace, view: View, rules: int) -> bool:
    """Whether to end the ball when no play leaves a plan."""
    if view.ball + 1 == work.balls:
        return False
    if not (
        _has(rules, StrategyRule.END_BALL_ONE) if view.ball == 0 else _has(rules, StrategyRule.END_BALL_TWO)
    ):
        return False
    if _has(rules, StrategyRule.END_FOR_A_PLAN):
        return find_plans(work, view, view.standing, as_int(0), as_int(1)).plans > 0
    return True


@kernel
def choose_strategy(work: Workspace, view: View, plays: int) -> PolicyMove:
    """The order of plays settles everything, so no decision is a tie."""
    rules = as_int(work.strategy_rules)
    moves = _in_order(work, view, plays, rules)
    if _has(rules, StrategyRule.PLAY_OUT):
        showing_only = View(view.standing, view.ball, view.piles, as_int(0))
        for move in moves:
            if _plans_after(work, showing_only, move, 1).plans:
                return PolicyMove(move, False, 0)
    if _has(rules, StrategyRule.KEEP_A_PLAN):
        best = _best_with_a_plan(work, view, moves, rules)
        if best != END_BALL or _ends_ball(work, view, rules):
            return PolicyMove(best, False, 0)
    return PolicyMove(moves[0], False, 0)
