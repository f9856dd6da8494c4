"""Plain twins of the exact policies: no bounds, no merged cards, no pruning, and moves from the rules layer.

The expectimax is compiled only because a full deal has some 275,000 states.
"""

from fractions import Fraction
from functools import cache
from itertools import islice, permutations

import numba
import numpy as np

from analytics.bowling.game.cards import END, GROUPS, PINS, mask_of

ORDERS = 5040
DOWN = 11  # a top card yet to be turned; 0 is none


@cache
def _allowed(rules):
    racks = [[pin for pin in PINS if mask >> pin - 1 & 1] for mask in range(1024)]
    return np.array([[rules.objection(group, rack) is None for group in GROUPS] for rack in racks])


@numba.njit
def _spend(tops, sizes, pile):
    sizes[pile] = max(sizes[pile] - 1, 0)
    tops[pile] = DOWN if sizes[pile] else 0


@numba.njit
def _value(standing, ball, tops, sizes, unseen, allowed, groups, per_pin, bonus, memo):
    if ball == len(per_pin):
        return 0
    if standing == 0:
        return bonus[ball] * ORDERS
    key = standing * 3 + ball
    for pile in range(3):
        key = (key * 12 + tops[pile]) * 9 + sizes[pile]
    for copies in unseen:
        key = key * 3 + copies
    if key in memo:
        return memo[key]
    best = 0
    if tops.max() == DOWN:
        pile, cards = tops.argmax(), unseen.sum()
        for card in range(1, 11):
            copies = unseen[card]
            if copies:
                tops[pile], unseen[card] = card, copies - 1
                best += copies * _value(
                    standing, ball, tops, sizes, unseen, allowed, groups, per_pin, bonus, memo
                )
                tops[pile], unseen[card] = DOWN, copies
        best //= cards
    else:
        new_tops, new_sizes = tops.copy(), sizes.copy()
        for pile in range(3):
            _spend(new_tops, new_sizes, pile)
        best = _value(standing, ball + 1, new_tops, new_sizes, unseen, allowed, groups, per_pin, bonus, memo)
        for group in range(len(groups)):
            mask, pins, digit = groups[group, 0], groups[group, 1], groups[group, 2]
            for pile in range(3):
                if allowed[standing, group] and tops[pile] and tops[pile] % 10 == digit:
                    new_tops, new_sizes = tops.copy(), sizes.copy()
                    _spend(new_tops, new_sizes, pile)
                    left = standing ^ mask
                    rest = _value(
                        left, ball, new_tops, new_sizes, unseen, allowed, groups, per_pin, bonus, memo
                    )
                    best = max(best, per_pin[ball] * pins * ORDERS + rest)
    memo[key] = best
    return best


class Solver:
    """Values for a position and those that follow from it."""

    def __init__(self, position, objective):
        totals = [sum(position.pins[pin - 1] or 0 for pin in group) for group in GROUPS]
        groups = np.array([(mask_of(g), len(g), total % 10) for g, total in zip(GROUPS, totals, strict=True)])
        memo = numba.typed.Dict.empty(numba.int64, numba.int64)
        self.objective = objective
        self.fixed = (
            _allowed(position.rules),
            groups,
            np.array(objective.per_pin),
            np.array(objective.bonus),
            memo,
        )

    def values(self, position):
        return {play: self._play_value(position, play) for play in position.plays()}

    def _play_value(self, position, play):
        tops, sizes = np.array([top or 0 for top in position.tops]), np.array(position.sizes)
        for pile in range(3) if play == END else [play.pile - 1]:
            _spend(tops, sizes, pile)
        standing, ball = mask_of(set(position.standing) - set(play.pins)), position.ball - 1
        unseen = np.array([position.unseen.count(card) for card in range(11)])
        rest = _value(standing, ball + (play == END), tops, sizes, unseen, *self.fixed)
        return (self.objective.per_pin[ball] * len(play.pins) + Fraction(rest, ORDERS)) / self.objective.scale


def seeing_values(rack, objective, memo):
    """Each play's value to someone who knows the piles."""
    key = rack.position
    if key not in memo:
        ball, memo[key] = key.ball - 1, {}
        for play in key.plays():
            after = rack.play(play)
            if after.over:
                rest = objective.bonus[ball] if after.cleared_by else 0
            else:
                rest = max(seeing_values(after, objective, memo).values())
            memo[key][play] = objective.per_pin[ball] * len(play.pins) + rest
    return memo[key]


def _plans(position, pins, cards):
    """Each division of these pins into groups, with the numbers of some cards that fell them."""
    if not pins:
        yield (), frozenset()
    for group in GROUPS:
        if pins and min(pins) in group and pins.issuperset(group):
            for number, card in cards.items():
                if (sum(position.pins[pin - 1] for pin in group) - card) % 10 == 0:
                    others = {n: c for n, c in cards.items() if n != number}
                    for groups, way in _plans(position, pins - set(group), others):
                        yield (group, *groups), way | {number}


def plans(position):
    cards = dict(enumerate(filter(None, (*position.unseen, *position.tops))))
    return set(_plans(position, set(position.standing), cards))


@cache
def _orders(cards):
    return np.array(list(permutations(range(cards))), int)


def _balls_lost(way, position, kept):
    """For each order of the face-down cards: how many balls must be ended to play all the way's cards."""
    wanted = np.isin(_orders(len(position.unseen)), list(way))
    lost, places = np.zeros(len(wanted), int), iter(wanted.T)
    for pile, size in enumerate(position.sizes):
        in_the_way = int(pile in kept and 10 + pile not in way)
        for is_wanted in islice(places, max(size - 1, 0)):
            lost = np.maximum(lost, in_the_way * is_wanted)
            in_the_way = in_the_way + ~is_wanted
    return lost


def first_bound(position, play, objective):
    """The fast policy's measure: all pins but one fall now, and that one as soon as any way allows."""
    ball, pins = position.ball - 1 + (play == END), set(position.standing) - set(play.pins)
    per_pin, bonus = (*objective.per_pin, 0, 0, 0, 0, 0), (*objective.bonus, 0, 0, 0, 0, 0)
    gain = per_pin[ball] * len(play.pins)
    if not pins:
        return gain + bonus[ball]
    kept = [pile for pile in range(3) if position.tops[pile] and play.pile not in (None, pile + 1)]
    cards = dict(enumerate(position.unseen)) | {10 + pile: position.tops[pile] for pile in kept}
    totals = {sum(position.pins[pin - 1] for pin in group) % 10 for group in GROUPS if pins.issuperset(group)}
    if not any(card % 10 in totals for card in cards.values()):
        return gain
    losses = [_balls_lost(way, position, kept) for way in {way for _, way in _plans(position, pins, cards)}]
    lost = np.min(losses, axis=0) if losses else np.array([3])
    lost = np.minimum(lost, 2 if losses and len(pins) > 1 else 3 - ball)
    last = np.add(per_pin, bonus)[ball + lost]
    return gain + per_pin[ball] * (len(pins) - 1) + Fraction(int(last.sum()), len(last))


def first_best(values):
    """The play that the rules of ties choose, and whether it had an equal."""
    best = [play for play, value in values.items() if value == max(values.values())]
    return best[0], len(best) > 1
