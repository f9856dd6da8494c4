"""The sections of a report on one run: its results, its decisions and its hard deals."""

from collections.abc import Iterator
from dataclasses import astuple

import numpy as np

from analytics.bowling.engine.odds import ScoreOdds
from analytics.bowling.findings import figures
from analytics.bowling.findings.statistics import (
    BALLS,
    GOOD_GAME,
    GROUP_SIZES,
    MIRRORED,
    PAIRS,
    PERFECT,
    Effect,
    FirstCards,
    Hardness,
    RunStatistics,
)
from analytics.bowling.game.cards import PILES, card_names
from analytics.bowling.game.position import position_svg
from analytics.bowling.game.scoring import Pending
from analytics.bowling.simulation.summary import BowlingSummary
from analytics.report.document import Block, Data, Figure, Paragraph, Table
from analytics.sim.statistics import mean_cell, number, percent, proportion, scaled, share_cell
from analytics.support.text import counted, listed

_PERCENTILES = (5, 25, 50, 75, 95)
_FEWEST_TO_PLOT = 20  # games

_BONUSES = {
    Pending.NONE: "None",
    Pending.SPARE: "A spare",
    Pending.STRIKE: "A strike",
    Pending.DOUBLE: "Two strikes",
}

HARDNESS_TITLE = "What makes a deal hard"
_WHY_PAIRS = (
    "The deck has two of each card. So if the pins hold no pair, the piles hold one card of each value too: "
    "every card that turns up can take the pin of its own value, and no sum is ever needed. Only the limits "
    "on which pin may fall can stop that. A pair among the pins does harm twice. No card of its value is "
    "left in the piles, so each of the two must fall in a group with the right sum. And some other value is "
    "missing from the pins, so its two cards can be played only on a sum, and block their piles until one "
    "turns up."
)
_FEWEST_FOR_FEATURES = 500  # deals
_FEWEST_IN_A_GROUP = 10
_BINS = 20


def achievement(summary: BowlingSummary) -> str:
    """The rest of a sentence on a policy, led by the figure that it played for."""
    score = f"{number(summary.mean_score)} points in a ten-frame game"
    if not summary.achieved:
        return f"averages {score}."
    objective = summary.setup.measure
    return (
        f"averages {summary.figures[objective.figure]} {objective.figure.lower()}. "
        f"It was not playing for the score, which came to {score}."
    )


def result_headlines(stats: RunStatistics) -> Iterator[str]:
    summary, scores, setup = stats.summary, stats.scores, stats.setup
    yield f"Under the {setup.rules.name} rules, {setup.player} {achievement(summary)}"
    if scores.lowest < scores.highest:
        yield (
            f"It scores {GOOD_GAME} or more in {percent(summary.odds.at_least(GOOD_GAME))} of games. "
            f"The middle half of its scores runs from {scores.percentile(25).estimate} to "
            f"{scores.percentile(75).estimate}."
        )
    tens = f"clears the rack with the third ball in {percent(summary.ten_rate)}, " if summary.ten_rate else ""
    yield (
        f"It strikes in {percent(summary.strike_rate)} of frames, makes a spare in "
        f"{percent(summary.spare_rate)}, {tens}and leaves pins standing in {percent(summary.open_rate)}."
    )
    left = stats.racks.left
    if left[1].cases:
        pin = max(left, key=lambda pin: left[pin].amount / left[pin].cases)
        pins = listed([str(each) for each in MIRRORED[pin]])
        which = (
            f"pins most often left are {pins}, each"
            if MIRRORED[pin][1:]
            else f"pin most often left is {pin},"
        )
        yield f"The {which} in {share_cell(left[pin])} of open frames."


def score_figure(stats: RunStatistics) -> Figure:
    dark = f" Dark bars are {GOOD_GAME} or more." if stats.scores.highest >= GOOD_GAME else ""
    return Figure(
        figures.score_histogram(stats.scores, stats.summary.mean_score.estimate, GOOD_GAME),
        f"The scores of {counted(stats.scores.games, 'game')} of {stats.setup.player}.{dark}",
        Data(("score", "games"), list(enumerate(stats.scores.counts))),
    )


def _figures_in_a_row(cells: dict[str, str], caption: str) -> Table:
    return Table(list(cells), [list(cells.values())], "r" * len(cells), caption)


def scores(stats: RunStatistics) -> Iterator[Block]:
    found = stats.scores
    if found.lowest == found.highest:
        yield Paragraph(f"{'The only' if found.games == 1 else 'Every'} game scored {found.lowest}.")
        return
    perfect = f", reached in {counted(int(found.counts[PERFECT]), 'game')}" if found.counts[PERFECT] else ""
    yield Paragraph(f"The lowest score was {found.lowest} and the highest {found.highest}{perfect}.")
    yield score_figure(stats)
    yield _figures_in_a_row(
        {f"{at}th": number(found.percentile(at), 0) for at in _PERCENTILES},
        "Percentiles of the score. Half of all games are at or below the 50th.",
    )
    odds = stats.summary.odds
    yield _figures_in_a_row(stats.summary.marks, f"The chance of reaching a score. {odds_method(odds)}")
    yield odds_figure(odds)


def odds_figure(odds: ScoreOdds) -> Figure:
    at_least = {score: odds.at_least(score) for score in range(PERFECT + 1)}
    return Figure(
        figures.odds_of_scores(at_least),
        "The odds of reaching each score, with their 95% interval. Each line across is ten times rarer.",
        Data.of_estimates("score", at_least),
    )


def odds_method(odds: ScoreOdds) -> str:
    if odds.is_counted:
        return "Whole games are counted, since their racks need not be independent."
    return (
        "It is computed from the outcomes of single racks, which are independent given the frame and the "
        "pending bonus. So it is known even for scores that no game reached."
    )


def frames(stats: RunStatistics) -> Iterator[Block]:
    racks, rates = stats.racks, stats.summary.rates
    third = "; a third ball that clears it scores a flat ten" if stats.summary.ten_rate else ""
    yield Paragraph(
        f"A strike clears the rack with the first ball and a spare with the second{third}. "
        "A frame that leaves pins standing is open."
    )
    yield _figures_in_a_row({name: percent(rate) for name, rate in rates.items()}, "How frames end.")
    balls = [ball for ball in BALLS if racks.felled[ball].cases]
    yield Table(
        ["Ball", "Frames that need it", "Mean pins", "Clears the rack"],
        [
            [
                str(ball),
                share_cell(racks.rolled[ball]) if ball > 1 else "all",
                mean_cell(racks.felled[ball]),
                share_cell(racks.cleared[ball]),
            ]
            for ball in balls
        ],
        caption="What each ball does, in the frames where it is rolled.",
    )
    rows = [(ball, pins, rolls) for ball in balls for pins, rolls in enumerate(racks.spread[ball - 1])]
    yield Figure(
        figures.pins_by_ball([racks.spread[ball - 1] for ball in balls]),
        "The pins felled by each ball.",
        Data(("ball", "pins", "rolls"), rows),
    )


def pins_left(stats: RunStatistics) -> Iterator[Block]:
    racks = {"After a first ball with no strike": stats.racks.leave, "After an open frame": stats.racks.left}
    racks = {title: standing for title, standing in racks.items() if standing[1].cases}
    if not racks:
        yield Paragraph("Every frame was a strike, so no pin was left.")
        return
    shares = [ratio.share() for standing in racks.values() for ratio in standing.values()]
    margins = [max(s.high - s.estimate, s.estimate - s.low) for s in shares if s.low is not None and s.high]
    widest = 100 * max(margins, default=0)
    precision = f" The widest interval is ±{widest:.{1 + (widest < 1)}f} percentage points." if widest else ""
    rows = [
        (when, pin, *astuple(ratio.share())) for when, pins in racks.items() for pin, ratio in pins.items()
    ]
    yield Figure(
        figures.pins_standing(racks),
        "How often each pin is still standing. The head pin is at the bottom. The game is the same from "
        "left to right, so a pin and its mirror image, such as 7 and 10, are counted together. Between "
        f"plays that are equally good, the choice can also favour front pins over back ones.{precision}",
        Data(("when", "pin", "estimate", "low", "high"), rows),
    )


def convergence(stats: RunStatistics) -> Iterator[Block]:
    if stats.scores.games < _FEWEST_TO_PLOT:
        yield Paragraph("The run has too few games to show how its mean settles.")
        return
    yield Figure(
        figures.convergence(stats.scores.running),
        "The mean score and its 95% interval as games are added. The dashed line is the final mean. "
        "Four times the games would halve the interval.",
        Data.of_estimates("games", stats.scores.running),
    )


def decisions_title(stats: RunStatistics) -> str:
    return "What best play looks like" if stats.setup.policy == "optimal" else "How it plays"


def decision_headlines(stats: RunStatistics) -> Iterator[str]:
    first = stats.racks.clear_first if stats.setup.breaks_ties else stats.racks.all_first
    if first.fewer.cases:
        pile = max(PILES, key=lambda pile: first.pile[pile].amount)
        pins = (
            f"takes fewer pins than it could in {share_cell(first.fewer)}"
            if first.fewer.amount
            else "always takes the most pins"
        )
        size = counted(stats.setup.rules.piles[pile - 1], "card")
        who = (
            "Where one first move ranks above all others, it" if stats.setup.breaks_ties else "Its first move"
        )
        yield (
            f"{who} spends pile {pile}, of {size}, in {share_cell(first.pile[pile])} of racks, and {pins}."
        )
    early = stats.racks.ended_early
    yield (
        f"It ends a ball with a play still open in {share_cell(early)} of frames."
        if early.amount
        else "It never ended a ball while a play was open."
    )


def _first_cards(columns: dict[str, FirstCards], sizes: tuple[int, ...]) -> Table:
    groups = columns.values()
    rows = {
        **{f"Takes {counted(n, 'pin')}": [group.pins[n] for group in groups] for n in GROUP_SIZES},
        "Takes fewer pins than it could": [group.fewer for group in groups],
        **{
            f"Spends pile {n} ({counted(sizes[n - 1], 'card')})": [group.pile[n] for group in groups]
            for n in PILES
        },
        "Ends the ball at once": [group.pile[0] for group in groups],
    }
    return Table(
        ["The first move", *columns],
        [[name, *map(share_cell, ratios)] for name, ratios in rows.items()],
        caption="The first move of a rack, among racks that open with a legal play.",
    )


def early_ends(stats: RunStatistics) -> Table:
    racks = stats.racks
    return Table(
        ["Bonus pending", "Frames", "Strikes", "A ball ended early"],
        [
            [name, f"{racks.strikes[owed].cases:,}", *map(share_cell, (racks.strikes[owed], early))]
            for owed, name in _BONUSES.items()
            if (early := racks.ended_early_by_bonus[owed]).cases
        ],
        caption="How often a frame is a strike, and how often one of its balls is ended with a play still "
        "open, by the bonus that earlier frames are owed.",
    )


def decisions(stats: RunStatistics) -> Iterator[Block]:
    """How a policy plays. Ties are set apart for the policies that break them by rule."""
    racks = stats.racks
    if stats.setup.breaks_ties:
        yield Paragraph(
            f"By the policy's own measure, the first move is tied with another in {share_cell(racks.tied)} "
            "of racks. A tie goes to the most pins, then the lowest pile, then the lowest pin numbers. That "
            "says nothing about good play, so ties have their own column. Ending the ball loses every tie."
        )
        yield _first_cards(
            {"One best move": racks.clear_first, "Tied moves": racks.tied_first}, stats.setup.rules.piles
        )
    else:
        yield _first_cards({"Share of racks": racks.all_first}, stats.setup.rules.piles)
    if racks.ended_early.amount:
        yield early_ends(stats)


def hardness_headlines(hardness: Hardness) -> Iterator[str]:
    groups = {
        pairs: chance for pairs, (deals, chance) in hardness.by_pairs().items() if deals >= _FEWEST_IN_A_GROUP
    }
    if len(groups) > 1:
        fewest, most = min(groups), max(groups)
        yield (
            f"Best play for a strike makes one in {percent(groups[fewest])} of deals with "
            f"{counted(fewest, 'pair') if fewest else 'no pair'} among the pins, and in "
            f"{percent(groups[most])} of those with {counted(most, 'pair')}."
        )


def _spread(hardness: Hardness) -> Iterator[Block]:
    strike, deals = hardness.strike, hardness.deals
    sure, hopeless = (percent(proportion(int((strike == end).sum()), deals)) for end in (1, 0))
    yield Paragraph(
        f"Each of the first {counted(deals, 'deal')} was given its exact chance of a strike, for a player "
        "who sees the pins and the top cards and plays for nothing else. This tells of the deals and the "
        f"rules, whatever policy played them. The mean chance is {percent(hardness.chance())}. A strike is "
        f"certain in {sure} of deals, and impossible in {hopeless}."
    )
    counts, edges = np.histogram(strike, _BINS, (0, 1))
    data = Data(
        ("from", "to", "deals"), list(zip(edges[:-1].round(2), edges[1:].round(2), counts, strict=True))
    )
    caption = "The deals by their exact chance of a strike. The hardest are on the left."
    yield Figure(figures.strike_chances(counts / deals), caption, data)


def _pairs(hardness: Hardness) -> Iterator[Block]:
    rows = [
        (str(count), f"{deals:,}", percent(chance)) for count, (deals, chance) in hardness.by_pairs().items()
    ]
    yield Table((PAIRS, "Deals", "Chance of a strike"), rows, caption="A pair is two pins of the same value.")
    yield Paragraph(_WHY_PAIRS)


def _features(hardness: Hardness) -> Iterator[Block]:
    if hardness.deals >= _FEWEST_FOR_FEATURES and (effects := hardness.effects()):
        yield Table(
            ("Feature of the deal", "Explains", "Adds to the pairs", "One more is worth"),
            [_effect_row(effect) for effect in effects],
            caption="What matters most. The first two figures are shares of the variance in the chance of a "
            "strike: what the feature explains alone, and what it adds once the pairs are known. The last "
            "is the change in that chance, in percentage points, among deals with as many pairs.",
        )


def _effect_row(effect: Effect) -> tuple[str, ...]:
    added = percent(effect.beyond_pairs) if effect.beyond_pairs else "–"
    worth = number(scaled(effect.of_one_more, 100)) if effect.of_one_more else "–"
    return effect.feature, percent(effect.alone), added, worth


def _extremes(hardness: Hardness) -> Iterator[Block]:
    for word, deal in (("easiest", hardness.strike.argmax()), ("hardest", hardness.strike.argmin())):
        position, best = hardness.opening(int(deal))
        chance, count = hardness.strike[deal], int(hardness.features[PAIRS][deal])
        alike = int((hardness.strike == chance).sum())
        which = f"The {word} deal" if alike == 1 else f"The first of the {alike:,} {word} deals"
        caption = (
            f"{which}: a strike chance of {chance:.1%}, with "
            f"{counted(count, 'pair') if count else 'no pair'} among the "
            f"pins.{' A best first play is marked.' if chance else ''}"
        )
        row = (card_names(position.pins), card_names(position.tops), chance, count, best if chance else "")
        data = Data(("pins", "tops", "strike", "pairs", "best"), [row])
        yield Figure(position_svg(position, best if chance else None), caption, data)


def hard_deals(hardness: Hardness) -> Iterator[Block]:
    for part in (_spread, _pairs, _features, _extremes):
        yield from part(hardness)
