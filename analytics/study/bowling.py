"""The study's chapter on Bowling Solitaire."""

from collections.abc import Mapping
from dataclasses import replace

from analytics.bowling import Rack, Rules, advise, parse_deal, parse_plays, summarize
from analytics.bowling.engine.policies import POLICIES
from analytics.bowling.findings import report, sections
from analytics.bowling.findings.statistics import (
    GOOD_GAME,
    PERFECT,
    Hardness,
    RunStatistics,
    compare,
    measure_hardness,
)
from analytics.bowling.game.position import position_svg
from analytics.report.document import Block, Bullets, Figure, Paragraph, Table
from analytics.sim.statistics import (
    Estimate,
    independent_difference,
    number,
    one_in,
    percent,
    percent_or_odds,
    scaled,
    share_cell,
    sign,
)
from analytics.sim.store.run import Run
from analytics.study.runs import StudyRuns
from analytics.study.sections import Chapter, Section, points_chart
from analytics.support.text import counted, listed

_STRIKES = 12  # in a game of 300
_CLAIRVOYANT = "Clairvoyant (an upper bound)"
_FAST = "Fast play"
_RANDOM = "Random play"
_RIVALS = {_CLAIRVOYANT: "clairvoyant", _FAST: "fast", _RANDOM: "random"}

_HENLES_DEAL = ("6 8 A 4 3 7 2 10 7 5", "5 3 10 A 2/4 9 8/9 6")
_HENLES_PLAYS = "2:1,2 2:4,5,7 3:6,9,10 end end 1:8 1:3"

_RUNGS = {"greedy": "Greedy", "plan": "One plan", "careful": "Careful", "expert": "Expert"}

_MARKS = (125, 150, 175, 200, 225, 250, 275, PERFECT)

_NEED = 50  # points from the ninth frame on, which is about what perfect play expects
_LAST_RACK = ("3 5 8 6 8 10 A 4 2 9", "7 2 9")
_SHEET, _TARGET = "X X X X X 7/ 9-- 81- 72-", 210

_TWO_BALLS = "Two balls, not three"
_SACKSON = "The sackson rules"
_NO_TOUCH = "sackson, no touch rule"
_STRICT = "sackson, strict touch rule"
_EVEN_PILES = "Piles of 4, 3 and 3"
# Each has the margin to which it is valued, in points. A small change needs a narrow one.
_HOUSE_RULES = {
    _EVEN_PILES: (Rules.of(piles=(4, 3, 3)), 0.2),
    "Piles of 8, 1 and 1": (Rules.of(piles=(8, 1, 1)), 0.3),
    "The back row may fall first": (Rules.of(back_row=True), 0.2),
    _TWO_BALLS: (Rules.of(balls=2), 0.07),
    _NO_TOUCH: (Rules.of("sackson", touch=False), 0.08),
    _STRICT: (Rules.of("sackson", touch_all=True), 0.5),
}

_TITLE = "Bowling Solitaire"
_READING = (
    "Henle leaves the scoring to the reader. We score strikes and spares as in ten-pin bowling, and a rack "
    "cleared by the third ball as a flat ten, as in candlepin. Pins that form a chain count as touching, "
    "which his example needs. The sackson rules follow the game's computer ports, after Sackson's book "
    "“A Gamut of Games”; we have not checked them against the book."
)


def twelve_in_a_row(strike: Estimate) -> Estimate:
    """Racks are fresh deals, so strikes that are each played for are independent."""
    if strike.low is None or strike.high is None:
        return Estimate(strike.estimate**_STRIKES, None, None)
    return Estimate(strike.estimate**_STRIKES, strike.low**_STRIKES, strike.high**_STRIKES)


def perfect_play(value: Estimate, best: RunStatistics) -> Section:
    summary = best.summary
    blocks: list[Block] = [
        Paragraph(
            f"{POLICIES['optimal'].method} It plays for the highest expected score of the whole game, and "
            "is what we mean by perfect play. That score is the value of the game. It comes from the exact "
            "values of sampled deals, so the luck of the face-down cards adds nothing to its interval. "
            f"The rate of strikes is from {summary.deals:,} racks that we played out."
        ),
        *sections.pins_left(best),
    ]
    return Section(
        "The value of the game",
        f"Perfect play averages {number(value, 2)} points a game, and strikes in "
        f"{percent(summary.strike_rate)} of frames.",
        blocks,
        f"The {counted(summary.games, 'game')} that we played, on other deals, average "
        f"{number(summary.mean_score)}. The tests compare the solver's decisions with those of a plain "
        "expectimax on seeded positions. The shares have no second method.",
    )


def odds_of_scores(best: RunStatistics) -> Section:
    odds, scores = best.summary.odds, best.scores
    rows = [
        [str(mark), percent_or_odds(odds.at_least(mark)), f"{scores.counts[mark:].sum():,}"]
        for mark in _MARKS
    ]
    blocks: list[Block] = [
        Paragraph(
            f"Luck still counts: nine games in ten score from {scores.percentile(5).estimate} to "
            f"{scores.percentile(95).estimate}."
        ),
        Table(
            ["Score", "Chance of that or more", f"Of {counted(scores.games, 'game')} played"],
            rows,
            caption=f"The chance of reaching a score. {sections.odds_method(odds)}",
        ),
        sections.score_figure(best),
        sections.odds_figure(odds),
    ]
    return Section(
        "The odds of each score",
        f"Perfect play reaches {GOOD_GAME} in {percent(odds.at_least(GOOD_GAME))} of games, and its chance "
        f"of {PERFECT} is {one_in(odds.at_least(PERFECT))}.",
        blocks,
        "The table's last column counts whole games, from the same racks.",
    )


def playing_for_a_target(study: StudyRuns) -> Section:
    found = study.play_for_target(_NEED)
    effect = "raises" if sign(found.gain) == 1 else "changes"
    for_target, for_score = advise(*_LAST_RACK, sheet=_SHEET, target=_TARGET), advise(*_LAST_RACK, frame=10)
    position, chances = for_target.position, {move.play: float(move.value) for move in for_target.moves}
    blocks: list[Block] = [
        Paragraph(
            "The highest mean score is not the best chance of beating a given one. We finished "
            f"{counted(study.scale.target_games, 'game')} from the ninth frame twice on the same cards, with "
            f"each pending bonus in turn. Play for the target made {_NEED} more points in "
            f"{percent(found.for_target)} of them, and play for the score in {percent(found.for_score)}. "
            "The first is exact within a rack, and takes what later racks add from games of the second."
        ),
        Figure(
            position_svg(position, for_target.best),
            f"One position can matter far more. In this tenth frame a player on {position.score} wants "
            f"{_TARGET}. The best play for the score ({position.describe(for_score.best)}) leaves a "
            f"chance of {chances[for_score.best]:.0%}. The play in gold "
            f"({position.describe(for_target.best)}) gives {chances[for_target.best]:.0%}.",
        ),
    ]
    return Section(
        "Playing for a target",
        f"For a player who needs {_NEED} points from the last two frames, playing for them and not for the "
        f"mean {effect} the chance by {number(scaled(found.gain, 100))} percentage points.",
        blocks,
        "The tests compare the chances within a rack with those of a plain search. The gain has no second "
        "method.",
    )


def skill_and_information(best: RunStatistics, rivals: Mapping[str, Run]) -> Section:
    games = rivals[_FAST].count
    gains = {name: compare(run, best.run).mean for name, run in rivals.items()}
    summaries = {name: summarize(run) for name, run in {"Optimal play": best.run, **rivals}.items()}
    blocks: list[Block] = [
        Paragraph(f"We dealt the first {counted(games, 'game')} again, to three other players:"),
        Bullets([POLICIES[name].method for name in _RIVALS.values()]),
        points_chart(
            gains,
            "Points a game, against perfect play",
            "Skill is worth far more than sight of the hidden cards. Each difference is taken game by game, "
            "on the same deals, which cancels some of the luck.",
        ),
        replace(
            report.outcomes(summaries),
            caption="How frames end. Sight of the hidden cards turns spares into strikes; random play leaves "
            "most frames open.",
        ),
    ]
    return Section(
        "What the hidden cards and skill are worth",
        f"The hidden cards cost {number(gains[_CLAIRVOYANT])} points a game, and playing at random costs "
        f"{number(scaled(gains[_RANDOM], -1))}.",
        blocks,
        "The tests compare the clairvoyant and fast players with plain twins. The differences have no second "
        "method.",
    )


def three_hundred(study: StudyRuns, clairvoyant: Run, hardness: Hardness) -> Section:
    henle, sackson = (
        summarize(
            study.play_bowling(
                f"for strikes, {name} rules", study.scale.deals, rules=name, objective="strike"
            )
        ).strike_rate
        for name in ("henle", "sackson")
    )
    # No outcome is worth more than a strike, so a player who knows the cards takes every one there is.
    rates = {
        "Optimal, henle rules": hardness.chance(),
        "Optimal, sackson rules": sackson,
        _CLAIRVOYANT: summarize(clairvoyant).strike_rate,
    }
    rows = [[name, percent(rate), one_in(twelve_in_a_row(rate))] for name, rate in rates.items()]
    blocks: list[Block] = [
        Paragraph(
            f"A {PERFECT} game is twelve strikes. Each rack is a fresh deal, so their chances multiply. The "
            f"first row is the mean exact chance of {hardness.deals:,} deals, and the others are from play."
        ),
        Table(["Player", "One strike", "Twelve in a row"], rows, caption="Playing every rack for a strike."),
    ]
    return Section(
        f"The best chance of a {PERFECT} game",
        f"The best chance of a {PERFECT} game, with every rack played for a strike, is "
        f"{one_in(twelve_in_a_row(hardness.chance()))}.",
        blocks,
        f"Play for strikes under the henle rules made one in {percent(henle)} of frames. The other rows have "
        "no second method.",
    )


def deal_hardness(hardness: Hardness) -> Section:
    return Section(
        sections.HARDNESS_TITLE,
        next(sections.hardness_headlines(hardness)),
        list(sections.hard_deals(hardness)),
        "The tests compare the exact chances with those of a plain expectimax on seeded deals. The table of "
        "features has no second method.",
    )


def henles_deal() -> Section:
    rack = Rack.start(parse_deal(*_HENLES_DEAL), Rules())
    opening = advise(rack.position)
    mistakes, costs, rows = {}, [], []
    for turn, play in enumerate(parse_plays(_HENLES_PLAYS), 1):
        position, advice = rack.position, advise(rack.position)
        made = next(move for move in advice.moves if move.play == play)
        if made.cost:
            costs.append(float(made.cost))
            mistakes[f"Play {turn}: {position.describe(play)}."] = made.why
        if advice.moves[1:]:
            rows += [
                [
                    f"{turn}, in ball {position.ball}" if move is advice.moves[0] else "",
                    str(move.play),
                    position.describe(move.play) + (" (his choice)" if move is made else ""),
                    f"{float(move.cost):.1f}",
                ]
                for move in advice.moves
            ]
        rack = rack.play(play)
    blocks: list[Block] = [
        Figure(
            position_svg(opening.position, opening.best),
            "The article's deal, with the best first play in gold: "
            f"{opening.position.describe(opening.best)}. A play such as 2:4 is a pile and the numbers of "
            "its pins.",
        ),
        Paragraph(
            "We rebuilt the deal from the article's prose, which twenty layouts fit. So it is consistent "
            "with his account, but may not be the one in his figure, and the verdicts are for our layout, "
            f"as a first frame. His balls score {listed([str(pins) for pins in rack.rolls])}. The table "
            "values every play that he passed over, and this is where he loses points:"
        ),
        Bullets.led(mistakes),
        Table(
            ["Play", "Move", "In words", "Points lost"],
            rows,
            "lllr",
            "Each choice in Henle's line, with all the plays that he could have made, the best first.",
        ),
    ]
    return Section(
        "Henle's own deal",
        f"On our rebuilding of his deal, Henle's line gives up {sum(costs):.1f} expected points against "
        f"perfect play, in {counted(len(costs), 'play')}.",
        blocks,
        "A separately written solver gives this deal the same best chance of a strike. The losses have no "
        "second method.",
    )


def ladder(study: StudyRuns, best: RunStatistics) -> Section:
    runs = {name: study.play_bowling(f"{name} play", study.scale.best_deals, policy=name) for name in _RUNGS}
    means = {_RUNGS[name]: summarize(run).mean_score for name, run in runs.items()}
    racks = best.racks
    blocks: list[Block] = [
        Paragraph(
            "Best play is not greedy. Where one first move is better than all others, it fells fewer pins "
            f"than it could in {share_cell(racks.clear_first.fewer)} of racks, and spends the pile of five "
            f"cards in {share_cell(racks.clear_first.pile[1])}. Nobody can search as the solver does, but "
            "anyone can look for a plan: a way to split the standing pins into groups, each felled by a "
            "different card that is still in the piles. The manual's page on strategy teaches these rungs:"
        ),
        Bullets([POLICIES[name].method for name in _RUNGS]),
        points_chart(
            means | {"Perfect": best.summary.mean_score},
            "Mean score",
            f"The ladder, over the same {counted(best.summary.games, 'game')}. The largest step is the "
            "first, from taking the most pins to keeping one plan alive.",
            marked="One plan",
        ),
        Paragraph(
            f"The expert is still {number(compare(best.run, runs['expert']).mean)} points short of "
            "perfect play. These players are programs that never miscount; no person was tested."
        ),
    ]
    return Section(
        "A strategy that a person can learn",
        f"Taking the most pins averages {number(means['Greedy'])}, keeping one plan alive "
        f"{number(means['One plan'])}, and a strategy that fits on a page {number(means['Expert'])}.",
        blocks,
        "The tests play the three strategies from their written rules, in plain Python, and get the same "
        "moves. The means have no second method.",
    )


def house_rules(study: StudyRuns) -> Section:
    henle, sackson = (study.value_bowling(Rules.of(name)) for name in ("henle", "sackson"))
    values = {_SACKSON: sackson} | {name: study.value_bowling(*each) for name, each in _HOUSE_RULES.items()}
    gains = {name: independent_difference(value, henle).mean for name, value in values.items()}
    blocks: list[Block] = [
        Paragraph(
            "Each set of rules is valued as the game itself was, from the same stream of deals. The "
            "intervals take no credit for that, and so err on the wide side."
        ),
        points_chart(
            gains,
            "Points a game, against the henle rules",
            "What each change does to the score of perfect play. A bar to the left is a harder game.",
        ),
        Paragraph(
            f"The sackson rules are worth {number(sackson, 2)} points a game. They have two balls, forbid "
            "pin 5 alone as the first play, and have a touch rule, on which the game's computer ports "
            "differ. In our reading, once a pin is down, at least one pin of a group must touch a gap left "
            "by any ball. Under the strict rule every pin of the group must, and perfect play loses a "
            f"further {number(independent_difference(sackson, values[_STRICT]).mean)} points. With no "
            f"touch rule it gains {number(independent_difference(values[_NO_TOUCH], sackson).mean)}."
        ),
    ]
    return Section(
        "What the house rules change",
        f"The third ball is worth {number(scaled(gains[_TWO_BALLS], -1))} points a game, and piles of 4, 3 "
        f"and 3 add {number(gains[_EVEN_PILES])}.",
        blocks,
        "The tests compare the solver with a plain expectimax under each switch and both readings of the "
        "touch rule. The differences have no second method.",
    )


def chapter(study: StudyRuns) -> Chapter:
    best = RunStatistics.of(study.play_bowling("optimal play", study.scale.best_deals))
    rivals = {
        name: study.play_bowling(f"{policy} play", study.scale.deals, policy=policy)
        for name, policy in _RIVALS.items()
    }
    hardness = measure_hardness(best.run, study.scale.rated_deals)
    rules = Paragraph(f"{report.GAME} {report.describe_rules(Rules())} We play by these unless we say so.")
    sections = [
        perfect_play(study.value_bowling(Rules()), best),
        odds_of_scores(best),
        skill_and_information(best, rivals),
        three_hundred(study, rivals[_CLAIRVOYANT], hardness),
        playing_for_a_target(study),
        deal_hardness(hardness),
        house_rules(study),
        ladder(study, best),
        henles_deal(),
    ]
    return Chapter(_TITLE, [rules], sections, {_TITLE: _READING})
