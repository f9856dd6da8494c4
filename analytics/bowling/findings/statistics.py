"""What a report counts in a bowling run: its scores, its racks, how hard its deals are, and differences."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from typing import NamedTuple

import numpy as np

from analytics.bowling.coaching.run_review import RunReview
from analytics.bowling.engine.objectives import strike_objective
from analytics.bowling.game.cards import GROUPS, PILES, PINS, PLACES, Play
from analytics.bowling.game.position import Position
from analytics.bowling.game.rules import FRAMES, Rules
from analytics.bowling.game.scoring import PERFECT, Pending
from analytics.bowling.simulation.deals import BATCH, open_deals, top_places
from analytics.bowling.simulation.settings import Setup
from analytics.bowling.simulation.summary import BowlingSummary, bowling_run, summarize
from analytics.sim.pool import in_order
from analytics.sim.statistics import (
    Z95,
    Difference,
    Estimate,
    Mean,
    Ratio,
    independent_difference,
    paired_difference,
)
from analytics.sim.store.run import Run

_CHECKPOINTS = 120
_SPAN = 1_000  # from the first checkpoint to the last; a wider one would flatten the end of the plot

BALLS = GROUP_SIZES = (1, 2, 3)
_COLUMNS = (
    *("pending", "balls", "ball1", "ball2", "ball3", "cleared_by", "leave", "left"),
    *("first_pile", "first_pins", "first_most", "first_tied", "early_ends"),
)

# Each pin with its mirror image. The rules treat the two alike, but ties go to the lower pin number.
MIRRORED = {
    pin: tuple(other for other, place in PLACES.items() if place in ((row, across), (row, -across)))
    for pin, (row, across) in PLACES.items()
}

Frames = dict[str, np.ndarray]  # each array is indexed by frame and then by game

SAMPLE = 10_000  # the deals whose hardness is measured
PAIRS = "Pairs among the pins"
_CORNERS = (1, 7, 10)

GOOD_GAME = 200


@dataclass(frozen=True)
class Scores:
    counts: np.ndarray  # games, by score
    running: dict[int, Estimate]  # the mean score of the first so many games

    @property
    def games(self) -> int:
        return int(self.counts.sum())

    @property
    def lowest(self) -> int:
        return int(np.flatnonzero(self.counts)[0])

    @property
    def highest(self) -> int:
        return int(np.flatnonzero(self.counts)[-1])

    def _ranked(self, rank: int) -> int:
        """The score of that rank, from 1 for the lowest."""
        return int(np.searchsorted(self.counts.cumsum(), rank))

    def percentile(self, percent: int) -> Estimate:
        """The lowest score that so many games in 100 do not exceed, with an interval from ranks."""
        rank = self.games * percent / 100
        margin = Z95 * math.sqrt(rank * (1 - percent / 100))
        score = self._ranked(math.ceil(rank))
        low, high = math.floor(rank - margin), math.ceil(rank + margin) + 1
        if low < 1 or high > self.games:  # the interval reaches past the games that were played
            return Estimate(score, None, None)
        return Estimate(score, self._ranked(low), self._ranked(high))


def count_scores(run: Run) -> Scores:
    counts, mean, running = np.zeros(PERFECT + 1, np.int64), Mean(), {}
    first = max(min(10, run.count), run.count // _SPAN)
    checkpoints = {round(games) for games in np.geomspace(first, run.count, _CHECKPOINTS)}
    for scores in _scores(run):
        counts += np.bincount(scores, minlength=PERFECT + 1)
        cuts = sorted(stop - mean.count for stop in checkpoints if 0 < stop - mean.count < len(scores))
        for stretch in np.split(scores, cuts):
            mean.add(stretch)
            if mean.count in checkpoints:
                running[mean.count] = mean.estimate()
    return Scores(counts, running)


def _ratios() -> defaultdict[int, Ratio]:
    return defaultdict(Ratio)


def count(ratio: Ratio, amounts: np.ndarray, among: np.ndarray | None = None) -> None:
    """Add the amounts of all frames, or of the frames that `among` marks."""
    cases = np.ones(amounts.shape, bool) if among is None else among
    ratio.add((amounts * cases).sum(axis=0, dtype=np.int16), cases.sum(axis=0, dtype=np.int16))


@dataclass
class FirstCards:
    """What was done at some of the racks' first decisions. Pile 0 and 0 pins stand for ending the ball."""

    pile: defaultdict[int, Ratio] = field(default_factory=_ratios)
    pins: defaultdict[int, Ratio] = field(default_factory=_ratios)
    fewer: Ratio = field(default_factory=Ratio)  # took fewer pins than it could have

    def add(self, frames: Frames, among: np.ndarray) -> None:
        for choice in (0, *PILES):
            count(self.pile[choice], frames["first_pile"] == choice, among)
        for choice in (0, *GROUP_SIZES):
            count(self.pins[choice], frames["first_pins"] == choice, among)
        count(self.fewer, frames["first_pins"] < frames["first_most"], among)


@dataclass
class Racks:
    """What a run's table of frames says about its racks. Fill racks are left out."""

    rolled: defaultdict[int, Ratio] = field(default_factory=_ratios)  # by ball
    felled: defaultdict[int, Ratio] = field(default_factory=_ratios)  # by ball, where it was rolled
    cleared: defaultdict[int, Ratio] = field(default_factory=_ratios)  # likewise
    spread: np.ndarray = field(default_factory=lambda: np.zeros((len(BALLS), len(PINS) + 1), np.int64))
    leave: defaultdict[int, Ratio] = field(default_factory=_ratios)  # by pin and its mirror, without a strike
    left: defaultdict[int, Ratio] = field(default_factory=_ratios)  # likewise, among open racks
    strikes: defaultdict[int, Ratio] = field(default_factory=_ratios)  # by pending bonus
    ended_early: Ratio = field(default_factory=Ratio)
    ended_early_by_bonus: defaultdict[int, Ratio] = field(default_factory=_ratios)
    tied: Ratio = field(default_factory=Ratio)  # among first decisions with a play open, as are the next
    all_first: FirstCards = field(default_factory=FirstCards)
    clear_first: FirstCards = field(default_factory=FirstCards)
    tied_first: FirstCards = field(default_factory=FirstCards)

    def _add_balls(self, frames: Frames) -> None:
        for ball in BALLS:
            rolled, pins = frames["balls"] >= ball, frames[f"ball{ball}"]
            count(self.rolled[ball], rolled)
            count(self.felled[ball], pins, rolled)
            count(self.cleared[ball], frames["cleared_by"] == ball, rolled)
            self.spread[ball - 1] += np.bincount(pins[rolled], minlength=len(PINS) + 1)

    def _add_pins(self, frames: Frames) -> None:
        for name, ratios in (("leave", self.leave), ("left", self.left)):
            standing = frames[name]
            for pin in PINS:
                stands = np.concatenate([standing >> (each - 1) & 1 for each in MIRRORED[pin]])
                count(ratios[pin], stands, np.tile(standing != 0, (len(MIRRORED[pin]), 1)))

    def _add_decisions(self, frames: Frames) -> None:
        early, choice, tied = frames["early_ends"] > 0, frames["first_most"] > 0, frames["first_tied"]
        count(self.ended_early, early)
        for pending in Pending:
            owed = frames["pending"] == pending.value
            count(self.strikes[pending], frames["cleared_by"] == 1, owed)
            count(self.ended_early_by_bonus[pending], early, owed)
        count(self.tied, tied, choice)
        self.all_first.add(frames, choice)
        self.clear_first.add(frames, choice & ~tied)
        self.tied_first.add(frames, choice & tied)

    def add(self, frames: Frames) -> None:
        self._add_balls(frames)
        self._add_pins(frames)
        self._add_decisions(frames)


def count_racks(run: Run) -> Racks:
    racks = Racks()
    for batch in run.batches("frames", ["fill", *_COLUMNS]):
        kept = ~batch["fill"]
        racks.add({name: batch[name][kept].reshape(-1, FRAMES).T.copy() for name in _COLUMNS})
    return racks


def share_deals(run: Run, other: Run) -> bool:
    """The cards depend on the seed and on any deals that were given, whatever the rules and the policy."""
    return all(run.settings.get(key) == other.settings.get(key) for key in ("seed", "deals_from"))


def compare(run: Run | str | PathLike[str], other: Run | str | PathLike[str]) -> Difference:
    """The mean score of one run, or of its folder, less that of another, as a report gives it.

    Runs that share their deals are compared game by game, whatever their rules and policies.

    >>> from analytics.bowling import simulate
    >>> gap = compare(simulate(200, policy="fast"), simulate(100, policy="greedy"))
    >>> gap.pairs, gap.mean.low > 0
    (10, True)
    """
    run, other = bowling_run(run), bowling_run(other)
    if share_deals(run, other):
        return paired_difference(_scores(run), _scores(other))
    return independent_difference(summarize(run).mean_score, summarize(other).mean_score)


def _scores(run: Run) -> Iterator[np.ndarray]:
    return (games["score"] for games in run.batches("games", ["score"]))


class Effect(NamedTuple):
    """How far a feature accounts for the strike chance. The first two are shares of its variance."""

    feature: str
    alone: Estimate
    beyond_pairs: Estimate | None  # None for the pairs themselves, as is the next
    of_one_more: Estimate | None  # the change in the chance, among deals with as many pairs


@dataclass(frozen=True)
class Hardness:
    """The exact strike chances of some deals, and the features of a deal that explain them."""

    rules: Rules
    pins: np.ndarray  # a row for each deal
    tops: np.ndarray
    strike: np.ndarray  # the exact chance, with best play for a strike
    best: list[Play]

    @property
    def deals(self) -> int:
        return len(self.strike)

    @cached_property
    def features(self) -> dict[str, np.ndarray]:
        """Counts, each with an entry for every deal."""
        pins, tops = self.pins, self.tops
        twins = (pins[:, :, None] == pins[:, None, :]) & ~np.eye(len(PINS), dtype=bool)
        paired = twins.any(axis=2)
        openings = [np.array(group) - 1 for group in GROUPS if not self.rules.objection(group, PINS)]
        digits = np.stack([pins[:, group].sum(axis=1) % 10 for group in openings], axis=1)
        touching = [group for group in GROUPS if len(group) == 2]
        return {
            PAIRS: paired.sum(axis=1) // 2,
            "Pairs whose pins touch": np.sum([twins[:, a - 1, b - 1] for a, b in touching], axis=0),
            "Corner pins that are in a pair": paired[:, np.array(_CORNERS) - 1].sum(axis=1),
            "Top cards that match a pin": (tops[:, :, None] == pins[:, None, :]).any(axis=2).sum(axis=1),
            "Opening plays": (digits[:, :, None] == tops[:, None, :] % 10).sum(axis=(1, 2)),
            "Tens among the pins": (pins == 10).sum(axis=1),
            "Odd cards among the pins": (pins % 2).sum(axis=1),
        }

    def chance(self, among: np.ndarray | None = None) -> Estimate:
        """The mean strike chance of all the deals, or of those marked."""
        return Mean.of(self.strike if among is None else self.strike[among]).share()

    def by_pairs(self) -> dict[int, tuple[int, Estimate]]:
        """For each count of pairs: how many deals have it, and their mean strike chance."""
        pairs = self.features[PAIRS]
        groups = {count: pairs == count for count in np.unique(pairs).tolist()}
        return {count: (int(among.sum()), self.chance(among)) for count, among in groups.items()}

    def effects(self) -> list[Effect]:
        """The pairs, then the other features by what they add. It has none if the chances are all alike."""
        if not np.ptp(self.strike):
            return []
        pairs = self.features[PAIRS]
        spread = self.strike - self.strike.mean()
        rest = _within(self.strike, pairs)
        effects = []
        for name, counts in self.features.items():
            alone = _ratio(spread**2 - _held_out(self.strike, counts) ** 2, spread**2)
            if name == PAIRS:
                effects.append(Effect(name, alone, None, None))
            elif (own := _within(counts, pairs)).any():
                slope = _ratio(own * rest, own**2)
                gain = _ratio(rest**2 - (rest - slope.estimate * own) ** 2, spread**2)
                effects.append(Effect(name, alone, gain, slope))
        return sorted(effects, key=lambda each: -each.beyond_pairs.estimate if each.beyond_pairs else -2)

    def opening(self, deal: int) -> tuple[Position, Play]:
        """A deal as its player sees it, and the best play."""
        return Position.dealt(self.pins[deal].tolist(), self.tops[deal].tolist(), self.rules), self.best[deal]


def _ratio(above: np.ndarray, below: np.ndarray) -> Estimate:
    """The ratio of two means, with its interval by the delta method."""
    ratio = above.mean() / below.mean()
    return Mean.of(ratio + (above - ratio * below) / below.mean()).estimate()


def _within(values: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Each value less the mean of its group."""
    return values - np.bincount(groups, values)[groups] / np.bincount(groups)[groups]


def _held_out(values: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Each value less the mean of the others in its group, so that small groups explain nothing by chance."""
    sizes = np.bincount(groups)[groups]
    return np.where(
        sizes > 1, _within(values, groups) * sizes / np.maximum(sizes - 1, 1), values - values.mean()
    )


def measure_hardness(run: Run, deals: int = SAMPLE) -> Hardness:
    """From a run's first so many deals, without its fill racks. It does not matter what played them."""
    from analytics.bowling.engine.solver import DealRatings, rate_deals  # numba is slow to import

    rules = Setup.of(run.settings).rules
    checked = open_deals(run.first(-(-deals // FRAMES))).checked(rules)
    cards = np.concatenate([cards[~rows.table["fill"].to_numpy()] for rows, cards in checked])[:deals]
    pins, tops = cards[:, : len(PINS)].astype(int), cards[:, top_places(rules)].astype(int)

    def rated(first: int) -> DealRatings:
        rows = slice(first, first + BATCH)
        return rate_deals(rules, strike_objective(rules.balls), pins[rows], tops[rows], chances=False)

    batches = list(in_order(rated, range(0, len(cards), BATCH), None))
    strike = np.concatenate([batch.value for batch in batches])  # the value of playing for a strike
    return Hardness(rules, pins, tops, strike, [play for batch in batches for play in batch.best])


@dataclass(frozen=True)
class RunStatistics:
    run: Run
    summary: BowlingSummary
    scores: Scores
    racks: Racks
    hardness: Hardness | None = None
    review: RunReview | None = None

    @classmethod
    def of(cls, run: Run) -> RunStatistics:
        return cls(run, summarize(run), count_scores(run), count_racks(run))

    @property
    def setup(self) -> Setup:
        return self.summary.setup
