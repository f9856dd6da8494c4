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
def _with(three, pile, new):
    return (new if pile == 0 else three[0], new if pile == 1 else three[1], new if pile == 2 else three[2])


@numba.njit
def _spend(tops, sizes, pile):
    size = max(sizes[pile] - 1, 0)
    return _with(tops, pile, DOWN if size else 0), _with(sizes, pile, size)


@numba.njit
def _value(standing, ball, tops, sizes, unseen, tables, memo):
    """`unseen` has two bits for each card, which count its copies."""
    allowed, groups, per_pin, bonus = tables
    if ball == len(per_pin):
        return 0
    if standing == 0:
        return bonus[ball] * ORDERS
    key = (unseen * 1025 + standing) * 3 + ball  # odd factors spread the keys over the hash table
    for pile in range(3):
        key = (key * 13 + tops[pile]) * 9 + sizes[pile]
    if key in memo:
        return memo[key]
    best = 0
    if DOWN in tops:
        pile, cards = tops.index(DOWN), 0
        for card in range(1, 11):
            copies = unseen >> 2 * card & 3
            if copies:
                turned, others = _with(tops, pile, card), unseen - (1 << 2 * card)
                best += copies * _value(standing, ball, turned, sizes, others, tables, memo)
                cards += copies
        best //= cards
    else:
        new_tops, new_sizes = tops, sizes
        for pile in range(3):
            new_tops, new_sizes = _spend(new_tops, new_sizes, pile)
        best = _value(standing, ball + 1, new_tops, new_sizes, unseen, tables, memo)
        for group in range(len(groups)):
            if not allowed[standing, group]:
                continue
            mask, pins, digit = groups[group, 0], groups[group, 1], groups[group, 2]
            for pile in range(3):
                if tops[pile] and tops[pile] % 10 == digit:
                    new_tops, new_sizes = _spend(tops, sizes, pile)
                    rest = _value(standing ^ mask, ball, new_tops, new_sizes, unseen, tables, memo)
                    best = max(best, per_pin[ball] * pins * ORDERS + rest)
    memo[key] = best
    return best


class Solver:
    """Values for a position and those that follow from it."""

    def __init__(self, position, objective):
        totals = [sum(position.pins[pin - 1] or 0 for pin in group) for group in GROUPS]
        groups = np.array([(mask_of(g), len(g), total % 10) for g, total in zip(GROUPS, totals, strict=True)])
        self.objective = objective
        self.tables = _allowed(position.rules), groups, np.array(objective.per_pin), np.array(objective.bonus)
        self.memo = numba.typed.Dict.empty(numba.int64, numba.int64)

    def values(self, position):
        return {play: self._play_value(position, play) for play in position.plays()}

    def _play_value(self, position, play):
        tops, sizes = tuple(top or 0 for top in position.tops), position.sizes
        for pile in range(3) if play == END else [play.pile - 1]:
            tops, sizes = _spend(tops, sizes, pile)
        standing, ball = mask_of(set(position.standing) - set(play.pins)), position.ball - 1
        unseen = sum(1 << 2 * card for card in position.unseen)
        rest = _value(standing, ball + (play == END), tops, sizes, unseen, self.tables, self.memo)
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
    """A row for each place, and a column for each order."""
    return np.array(list(permutations(range(cards))), int).T.copy()


def _balls_lost(way, position, kept):
    """For each order of the face-down cards: how many balls must be ended to play all the way's cards."""
    cards = len(position.unseen)
    wanted = np.array([card in way for card in range(cards)], bool).take(_orders(cards))
    lost, places = np.zeros(wanted.shape[1], np.int8), iter(wanted)
    for pile, size in enumerate(position.sizes):
        in_the_way = np.int8(pile in kept and 10 + pile not in way)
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
