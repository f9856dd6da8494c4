"""Playing for a target: each play's chance of ending the game on so many points or more.

Play within the rack is exact. What later racks add is estimated from games that were played for the score.
"""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import numpy as np

from analytics.bowling.engine.objectives import ValueTable
from analytics.bowling.engine.odds import RACK_COLUMNS, SCORES, RackOutcomes, tails
from analytics.bowling.engine.solver import RatedPlay, deal, rank, view_of
from analytics.bowling.engine.value_tables import value_table
from analytics.bowling.game.cards import GROUPS, Play, mask_of
from analytics.bowling.game.position import Position
from analytics.bowling.game.rack import Rack
from analytics.bowling.game.rules import FRAMES, Rules
from analytics.bowling.game.scoring import SECOND_FILL, TEN, Pending, Stage, pin_weights
from analytics.bowling.kernels import target as kernel
from analytics.bowling.kernels.layout import ORDERINGS
from analytics.bowling.kernels.tables import legal_groups
from analytics.sim.pool import in_order
from analytics.sim.statistics import Estimate, Mean
from analytics.support.caches import cached
from analytics.support.context import note
from analytics.support.jit import announce_compile

SAMPLE_GAMES = 10_000
_SAMPLE_SEED = -2  # no run or match has a negative seed
_GAMES_AT_ONCE = 50
_SURE = 1 << 24  # a chance of 1, in the whole numbers that the kernel takes


def _sampled_tails(table: ValueTable) -> np.ndarray:
    from analytics.bowling.simulation.experiment import Bowling  # pyarrow is slow to import
    from analytics.sim.tables import to_numpy

    note(f"Playing {SAMPLE_GAMES:,} games, to learn what later racks add. This is done once for these rules.")
    experiment = Bowling(table.rules, "optimal", "score", _SAMPLE_SEED, table=table)
    outcomes = RackOutcomes(table.rules)
    firsts = range(0, SAMPLE_GAMES, _GAMES_AT_ONCE)
    for tables in in_order(lambda first: experiment.play(first, first + _GAMES_AT_ONCE), firsts, None):
        outcomes.add({name: to_numpy(tables["frames"][name]) for name in RACK_COLUMNS})
    at_least = np.zeros((SECOND_FILL + 1, len(Pending), SCORES))
    for stage, chances in outcomes.to_come().items():
        if stage.frame <= SECOND_FILL:
            at_least[stage.frame, stage.pending] = tails(chances)
    # A larger bonus never hurts. Noise could say otherwise, and the search's bounds rest on it.
    return np.maximum.accumulate(at_least, axis=1)


@cache
def _tails(rules: Rules) -> np.ndarray:
    """By frame, pending bonus and points: the chance that play for the score adds so many or more."""
    table = value_table(rules)
    content = repr((rules.switches, table.numbers, SAMPLE_GAMES)).encode()
    return cached("targets", content, lambda: _sampled_tails(table))


def _most_to_come(rules: Rules, stage: Stage) -> int:
    if not stage.balls(rules):
        return 0
    return TEN * pin_weights(rules, stage.frame, stage.pending)[0] + _most_to_come(rules, stage.after(1))


def chance_to_add(rules: Rules, stage: Stage, need: int) -> Fraction:
    """The chance of `need` more points from a rack yet to be dealt on. An estimate is never 0 or 1."""
    if need <= 0 or need > _most_to_come(rules, stage):
        return Fraction(need <= 0)
    estimate = round(_tails(rules)[stage.frame, stage.pending, need] * _SURE)
    return Fraction(min(max(estimate, 1), _SURE - 1), _SURE)


def _payoffs(position: Position, target: int) -> np.ndarray:
    """The chance after each way in which the rack can still end, by its bonus and the points gained."""
    per_pin = pin_weights(position.rules, position.frame, position.pending)
    payoffs = np.zeros(kernel.SEARCH["payoff"].shape, np.int64)
    pins, need = len(position.standing), target - position.score
    clearing_rows = range(position.ball - 1, min(len(per_pin), kernel.OPEN))
    for row in (*clearing_rows, kernel.OPEN):
        after = position.stage.after(row + 1)
        least = 0 if row == kernel.OPEN else pins * per_pin[row]
        for gain in range(least, pins * per_pin[position.ball - 1] + 1):
            payoffs[row, gain] = int(_SURE * chance_to_add(position.rules, after, need - gain))
    return payoffs


def target_chances(position: Position, target: int) -> dict[Play, Fraction]:
    """Each play's chance, with the rest of the rack played for the target too."""
    rules, stage, plays = position.rules, position.stage, position.plays()
    per_pin = pin_weights(rules, stage.frame, stage.pending)
    space = np.zeros(1, kernel.SEARCH)
    search = space[0]
    search["legal"] = legal_groups(rules)
    search["group_digit"] = [sum(position.pins[pin - 1] or 0 for pin in group) % TEN for group in GROUPS]
    search["balls"] = len(per_pin)
    search["per_pin"][: len(per_pin)] = per_pin
    search["memo_mask"] = (1 << min(2 * len(position.unseen) + 8, kernel.MEMO_BITS)) - 1
    search["payoff"] = _payoffs(position, target)
    moves = [(1 << play.pile - 1 if play.pile else kernel.ALL_PILES, mask_of(play.pins)) for play in plays]
    values = np.zeros(len(plays), np.int64)
    announce_compile(kernel.rate_for_payoff, "bowling's search for a target")
    kernel.rate_for_payoff(space, view_of(position), np.array(moves, np.int64), values)
    return {play: Fraction(int(value), ORDERINGS * _SURE) for play, value in zip(plays, values, strict=True)}


def rank_for_target(position: Position, target: int, for_score: Sequence[RatedPlay]) -> list[RatedPlay]:
    """The ranking for the score, with chances as its values, best first. Equal chances keep their order."""
    chances = target_chances(position, target)
    return sorted((replace(row, value=chances[row.play]) for row in for_score), key=lambda row: -row.value)


class PairedGames(NamedTuple):
    """How often the target was reached."""

    for_target: Estimate
    for_score: Estimate
    gain: Estimate  # game by game


def paired_games(rules: Rules, need: int, games: int, seed: int, workers: int | None = None) -> PairedGames:
    """Finish games from the ninth frame twice on the same cards: for `need` more points, and for the score.

    The games begin with each pending bonus in turn.
    """
    table = value_table(rules)
    _tails(rules)  # before the threads would each make it

    def reaches(game: int, for_target: bool) -> bool:
        stage, score = Stage(FRAMES - 1, Pending(game % len(Pending))), 0
        while stage.balls(rules):
            rack = Rack.start(deal(seed, game, stage.frame, rules), rules, stage, score)
            while not rack.over:
                ranking = rank(rack.position, table.objective(stage.frame, stage.pending), chances=False)
                if for_target:
                    ranking = rank_for_target(rack.position, need, ranking)
                rack = rack.play(ranking[0].play)
            stage, score = rack.next_stage, rack.position.score
        return score >= need

    pairs = in_order(lambda game: (reaches(game, True), reaches(game, False)), range(games), workers)
    aimed, scored = np.array(list(pairs), float).T
    return PairedGames(Mean.of(aimed).share(), Mean.of(scored).share(), Mean.of(aimed - scored).estimate())
