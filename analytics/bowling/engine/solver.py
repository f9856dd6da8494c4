"""The Python interface to the kernels: dealing, exact values and whole games."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any

import numba
import numpy as np

from analytics.bowling.engine.objectives import RackWeights
from analytics.bowling.engine.policies import Policy
from analytics.bowling.game.cards import END, FULL, GROUPS, Deal, Play, mask_of
from analytics.bowling.game.position import Position
from analytics.bowling.game.rules import PRESETS, Rules
from analytics.bowling.game.scoring import SECOND_FILL
from analytics.bowling.kernels import simulator, values
from analytics.bowling.kernels.layout import (
    CHANCE_BITS,
    ORDERINGS,
    WEIGHTS,
    WORKSPACE,
)
from analytics.bowling.kernels.policies import (
    choose_clairvoyant,
    choose_fast,
    choose_greedy,
    choose_optimal,
    choose_random,
)
from analytics.bowling.kernels.simulator import CARDS, BowlingRows, empty_rows, shuffle
from analytics.bowling.kernels.strategies import choose_strategy
from analytics.bowling.kernels.tables import load_rules
from analytics.bowling.kernels.values import BEST_MOVE, CHANCES, MOVE, VALUE
from analytics.bowling.kernels.view import (
    DIGITS,
    PILES,
    CompiledPolicy,
    PolicyMove,
    View,
    one_card,
    pile_bits,
)
from analytics.errors import IllegalMoveError, InputError
from analytics.support.jit import announce_compile, by_address

# Where a kernel calls `choose`, it calls one of these.
_POLICY_KERNELS: dict[str, Any] = {
    "optimal": choose_optimal,
    "fast": choose_fast,
    "clairvoyant": choose_clairvoyant,
    "greedy": choose_greedy,
    "random": choose_random,
    "strategy": choose_strategy,
}

# By the kernels' number for a move.
_PLAYS = (*(Play(pile + 1, group) for pile in range(PILES) for group in GROUPS), END)
_MOVES = {play: move for move, play in enumerate(_PLAYS)}

_CACHE_LINE = 64
_idle: list[tuple[Rules, np.ndarray]] = []


def _new_workspace() -> np.ndarray:
    memory = np.zeros(WORKSPACE.itemsize + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + WORKSPACE.itemsize].view(WORKSPACE)


@contextmanager
def workspace(rules: Rules) -> Iterator[np.ndarray]:
    """Lend one thread the kernels' memory: an array of one `WORKSPACE` record, which they call `work`.

    Each rack starts it afresh, so no answer depends on its past.
    """
    try:
        last_rules, space = _idle.pop()
    except IndexError:
        last_rules, space = None, _new_workspace()
    if rules != last_rules:
        load_rules(space[0], rules)
    try:
        yield space
    finally:
        _idle.append((rules, space))


def weights_record(objective: RackWeights) -> np.ndarray:
    """An objective as the kernels take it."""
    weights = np.zeros((), WEIGHTS)
    weights["balls"] = balls = len(objective.per_pin)
    weights["per_pin"][:balls] = objective.per_pin
    weights["bonus"][:balls] = objective.bonus
    return weights


@cache
def compiled_policy(name: str) -> CompiledPolicy:
    """A policy as an argument for kernels. They call it by its address, so it is compiled once for all."""
    choose = _POLICY_KERNELS[name]
    announce_compile(choose, f"bowling's {name} policy")
    arguments = (numba.from_dtype(WORKSPACE), numba.typeof(View(0, 0, 0, 0)), numba.int64)
    return by_address(choose, numba.typeof(PolicyMove(0, False, 0))(*arguments))


def deal(seed: int, game: int, frame: int, rules: Rules = PRESETS["henle"]) -> Deal:
    """The rack of a frame (1 to 12) in a simulation's game (from 0)."""
    digits = np.empty(CARDS, np.uint8)
    shuffle(digits, seed, game, frame)
    return Deal.split([digit or 10 for digit in digits.tolist()], rules.piles)


@dataclass(frozen=True)
class RatedPlay:
    """A play, followed by best play: what it earns from this rack, and how often it clears it."""

    play: Play
    value: Fraction
    strike: Fraction
    spare: Fraction


@dataclass(frozen=True)
class DealRatings:
    """For each deal: what best play earns, how often it clears the rack, and how it begins."""

    value: np.ndarray
    strike: np.ndarray
    spare: np.ndarray
    clear: np.ndarray  # with any ball
    best: list[Play]


@dataclass(frozen=True)
class DecisionRatings:
    """For each play of some racks. Values are of what the rack still earns; equal ones compare equal."""

    rack: np.ndarray
    step: np.ndarray  # from 0, where `best_value` is the rack's value as dealt
    plays: np.ndarray  # how many were legal, besides ending the ball
    played: np.ndarray  # the value of the play that was made
    best_value: np.ndarray
    best: list[Play]


def view_of(position: Position) -> View:
    piles = zip(position.sizes, position.tops, strict=True)
    return View(
        standing=mask_of(position.standing),
        ball=position.ball - 1,
        piles=sum(pile_bits(pile, size, (top or 0) % DIGITS) for pile, (size, top) in enumerate(piles)),
        unseen=sum(one_card(card % DIGITS) for card in position.unseen),
    )


def _rate(
    rules: Rules, objective: RackWeights, pins: np.ndarray, views: np.ndarray, moves: list[int], chances: bool
) -> np.ndarray:
    ratings = np.zeros((len(views), len(moves), 3), np.int64)
    ratings[:, :, MOVE] = moves
    choose, weights = compiled_policy("optimal"), weights_record(objective).reshape(1)
    announce_compile(values.rate_moves, "bowling's adviser")
    with workspace(rules) as space:
        values.rate_moves(
            space, choose, weights, np.array(pins, np.uint8, order="C"), views, ratings, chances
        )
    return ratings


def _clears(chances: Any, ball: int) -> Any:
    """In how many of `ORDERINGS` a ball (from 0) clears the rack."""
    return chances >> CHANCE_BITS * ball & (1 << CHANCE_BITS) - 1


def rank(position: Position, objective: RackWeights, *, chances: bool = True) -> list[RatedPlay]:
    """Every legal play, best first and ties in the rules' order. Without `chances`, those are left at 0."""
    if position.ball > len(objective.per_pin) or not any(position.pins):
        raise InputError("The rack is over, so there is nothing to decide.")
    pins, views = np.array([[card or 0 for card in position.pins]]), np.array([view_of(position)], np.int64)
    moves = [_MOVES[play] for play in position.plays()]
    rated = [
        RatedPlay(
            _PLAYS[rating[MOVE]],
            Fraction(rating[VALUE], ORDERINGS * objective.scale),
            strike=Fraction(_clears(rating[CHANCES], 0), ORDERINGS),
            spare=Fraction(_clears(rating[CHANCES], 1), ORDERINGS),
        )
        for rating in _rate(position.rules, objective, pins, views, moves, chances)[0].tolist()
    ]
    return sorted(rated, key=lambda row: -row.value)


def _copies_left(cards: np.ndarray) -> np.ndarray:
    """By row and digit: the copies that the deck has besides these. Kernels trust their cards."""
    left = 2 - (cards[:, :, None] % DIGITS == np.arange(DIGITS)).sum(axis=1)
    wrong = (left < 0).any(axis=1) | ((cards < 1) | (cards > DIGITS)).any(axis=1)
    if wrong.any():
        raise InputError(f"Deal {wrong.argmax() + 1} is not from a deck with two of each card, A (1) to 10.")
    return left


def rate_deals(
    rules: Rules, objective: RackWeights, pins: np.ndarray, tops: np.ndarray, *, chances: bool = True
) -> DealRatings:
    """Best play from fresh racks, given as rows of ten pins and of three tops. It runs on one thread.

    Without `chances`, those are left at 0.
    """
    seen: Any = np.hstack([pins, tops]).astype(np.int64)
    unseen = _copies_left(seen) @ [one_card(digit) for digit in range(DIGITS)]
    piles = sum(
        pile_bits(pile, size, seen[:, pile - PILES] % DIGITS) for pile, size in enumerate(rules.piles)
    )
    views = np.column_stack(np.broadcast_arrays(*View(FULL, 0, piles, unseen)))
    ratings = _rate(rules, objective, pins, views, [BEST_MOVE], chances)[:, 0]
    strikes, spares, tens = (_clears(ratings[:, CHANCES], ball) for ball in range(3))
    return DealRatings(
        value=ratings[:, VALUE] / (ORDERINGS * objective.scale),
        strike=strikes / ORDERINGS,
        spare=spares / ORDERINGS,
        clear=(strikes + spares + tens) / ORDERINGS,
        best=[_PLAYS[move] for move in ratings[:, MOVE].tolist()],
    )


def rate_plays(
    rules: Rules, objectives: Sequence[RackWeights], cards: np.ndarray, plays: Sequence[Sequence[Play]]
) -> DecisionRatings:
    """Every decision of some racks, each with its objective, its row of twenty cards and its plays.

    The cards are the pins and then each pile, top first. It runs on one thread.
    """
    cards = np.asarray(cards).reshape(len(plays), CARDS)
    _copies_left(cards)
    records = {objective: weights_record(objective) for objective in set(objectives)}
    weights = np.array([records[objective] for objective in objectives], WEIGHTS).reshape(len(plays))
    moves = np.array([_MOVES.get(play, -1) for made in plays for play in made], np.int64)
    starts = np.cumsum([0, *map(len, plays)], dtype=np.int64)
    rack = np.repeat(np.arange(len(plays)), np.diff(starts))
    step = np.arange(len(moves)) - starts[rack]

    choose, ratings = compiled_policy("optimal"), np.zeros((len(moves), 4), np.int64)
    announce_compile(values.rate_decisions, "bowling's reviewer")
    with workspace(rules) as space:
        deals = np.array(cards, np.uint8, order="C")
        wrong = values.rate_decisions(space, choose, weights, deals, moves, starts, ratings)
    if wrong >= 0:
        raise IllegalMoveError(f"{plays[rack[wrong]][step[wrong]]} is not legal in rack {rack[wrong] + 1}.")
    units = ORDERINGS * np.array([objective.scale for objective in objectives])[rack]
    return DecisionRatings(
        rack,
        step,
        plays=ratings[:, values.PLAYS],
        played=ratings[:, values.PLAYED_VALUE] / units,
        best_value=ratings[:, values.BEST_VALUE] / units,
        best=[_PLAYS[move] for move in ratings[:, values.BEST].tolist()],
    )


def play_games(
    rules: Rules,
    policy: Policy,
    weights: np.ndarray,
    points: np.ndarray,
    seed: int,
    first: int,
    stop: int,
    deals: np.ndarray | None = None,
) -> tuple[BowlingRows, int]:
    """The rows of games `first` to `stop` − 1, and the number of their racks.

    `deals[game − first, frame − 1]` gives a rack's twenty cards, from 1 to 10: the pins, then each pile top
    first. A rack of zeros is dealt from the seed.
    """
    shape = (0 if deals is None else stop - first, SECOND_FILL, CARDS)
    given = np.array(() if deals is None else deals, np.uint8).reshape(shape)
    rows, choose = empty_rows(stop - first), compiled_policy(policy.kernel or policy.name)
    announce_compile(simulator.play_games, "bowling's simulator")
    with workspace(rules) as space:
        space["strategy_rules"] = policy.strategy_rules
        return rows, simulator.play_games(space, choose, weights, points, seed, first, stop, given, rows)
