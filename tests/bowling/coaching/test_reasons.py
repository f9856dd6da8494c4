"""The facts of each reason are held to the plain solver or to brute force."""

import inspect
import random
from collections import Counter
from fractions import Fraction

import pytest

from analytics.bowling import END, Deal, Play, Rules, advise, parse_plays
from analytics.bowling.coaching import wordings
from analytics.bowling.coaching.reasons import KINDS, Reasons, kind_of
from analytics.bowling.engine.objectives import RackWeights
from analytics.bowling.engine.solver import rank
from analytics.bowling.game.cards import NEIGHBOURS
from tests.bowling.replay import rack_with
from tests.bowling.truths import Table
from tests.coach.games import PINS, TOPS

RULES = [Rules(), Rules.of("sackson"), Rules(piles=(1, 3, 6), back_row=True)]
TIMES = 10  # that each wording is checked under each set of rules
SLOW = ("chances", "lower_chance", "earns_less")  # their checks play the rack out in Python
CHECKS = {}


def check(function):
    """Register the check of the wording that has the same name. It takes the same facts."""
    return CHECKS.setdefault(function.__name__, function)


@check
def clears(table, play, ball):
    assert not table.standing(play)
    table.check_sure(play, ball)


@check
def sure_clear(table, play, ball, plan):
    assert not plan.face_down
    table.check_sure(play, ball)
    table.check_plan(play, plan)


@check
def sure_if_turned(table, play, ball, outs):
    assert ball == table.position.ball and outs.cards
    table.check_outs(play, outs)


@check
def leaves_a_plan(table, play, plan, emptied_pile):
    assert emptied_pile == (None if table.under(play) else play.pile)
    table.check_plan(play, plan)


@check
def takes_with_no_plan(table, play, pins, stranded):
    assert pins == len(play.pins)
    table.check_stranded(play, stranded)


@check
def gives_up(table, play, is_forced, standing):
    assert play == END and standing == len(table.position.standing) and table.values[END] == 0
    assert is_forced == (len(table.values) == 1)


@check
def discards_to_keep_a_plan(table, play, tops):
    table.check_discards(play, tops)
    assert not any(table.can_clear(other) for other in table.values if other != END)


@check
def discards_with_a_plan(table, play, is_forced, tops, plan):
    assert is_forced == (len(table.values) == 1)
    table.check_discards(play, tops)
    table.check_plan(play, plan)


@check
def discards_with_no_plan(table, play, is_forced, tops, stranded):
    assert is_forced == (len(table.values) == 1)
    table.check_discards(play, tops)
    table.check_stranded(play, stranded)


@check
def passes_up_a_clear(table, play, ball, best, plan):
    table.check_sure(best, ball)
    assert table.clearing(ball).values(table.position)[play] < 1
    if plan:
        table.check_plan(best, plan)
    else:
        assert not table.standing(best)


@check
def strands(table, play, stranded, is_alone):
    table.check_stranded(play, stranded)
    pin, *others = stranded.pins
    assert is_alone == (not others and table.standing(play).isdisjoint(NEIGHBOURS[pin]))


@check
def leaves_no_plan(table, play, best):
    assert not table.can_clear(play) and table.plans(best)


@check
def shorter_pile(table, play, named, own, best, theirs):
    assert named == play and table.under(play) == own < theirs == table.under(best)


@check
def fewer_outs(table, play, own, best, theirs):
    assert len(own.cards) < len(theirs.cards)
    table.check_outs(play, own)
    table.check_outs(best, theirs)


@check
def needs_more_cards(table, play, own, best, theirs):
    assert table.short(play) == own > theirs == table.short(best)


@check
def fewer_plans(table, play, own, best, theirs):
    assert own < theirs
    if table.position.ball < table.balls:
        assert (own, theirs) == (len(table.plans(play)), len(table.plans(best)))


@check
def fewer_useful_cards(table, play, own, best, theirs):
    assert table.useful(play) == own < theirs == table.useful(best)


@check
def fewer_pins(table, play, own, best):
    assert len(play.pins) == own < len(best.pins)


@check
def chances(table, play, strike, spare):
    assert (strike, spare) == (table.chance(play, [1]), table.chance(play, [2]))


@check
def lower_chance(table, play, balls, own, best, theirs):
    assert table.chance(play, balls) == own < theirs == table.chance(best, balls)


@check
def earns_less(table, play, best):
    def from_pins(play):
        cleared = table.chances(table.position, play)
        return table.values[play] - sum(table.objective.bonus[ball - 1] * cleared[ball] for ball in cleared)

    assert from_pins(play) < from_pins(best)


def positions(rules, racks):
    """Seeded positions with few enough cards face down for the plain solver, reached by fairly good play."""
    rng = random.Random(str(rules))
    for _ in range(racks):
        objective = rng.choice(
            [
                RackWeights((1,) * rules.balls, (13, 8, 0)[: rules.balls]),
                RackWeights((2, 1), (9, 0)),
                RackWeights((1,), (0,)),
            ]
        )
        cards = iter(rng.sample([*range(1, 11)] * 2, 20))
        pins = [next(cards) for _ in range(10)]
        piles = [[next(cards) for _ in range(size)] for size in rules.piles]
        rack = rack_with(len(objective.per_pin), Deal(pins, piles), rules)
        while not rack.over:
            ranking = rank(rack.position, objective)
            if len(rack.position.unseen) <= 6:
                yield rack.position, objective, ranking
            rack = rack.play(rng.choice(ranking).play if rng.random() < 0.25 else ranking[0].play)


def test_every_reason_is_true_and_every_wording_and_kind_of_error_is_met():
    met, kinds = Counter(), set()
    for rules in RULES:
        for position, objective, ranking in positions(rules, 40):
            table, best = Table(position, objective), ranking[0]
            reasons = Reasons(position, ranking)
            for row in ranking:
                for reason in reasons.of(row.play):
                    assert str(reason).endswith(".")
                    assert {fact for fact in reason.facts if isinstance(fact, Play)} <= {row.play, best.play}
                    if reason.name in SLOW and len(position.unseen) > 4:
                        continue
                    met[rules, reason.name] += 1
                    if met[rules, reason.name] <= TIMES:
                        CHECKS[reason.name](table, row.play, *reason.facts)
                if row.value < best.value:
                    kinds.add(kind_of(position, row.play, best.play))
    functions = inspect.getmembers(wordings, lambda member: inspect.getmodule(member) is wordings)
    declared = {name for name, member in functions if inspect.isfunction(member) and name[0] != "_"}
    assert {name for _, name in met} == declared - {"target_chance"}  # which the next test meets
    assert kinds == set(KINDS)


def test_the_reason_for_a_target_gives_the_chances_of_the_ranking():
    position, _, ranking = next(positions(Rules(), 1))
    reasons, best = Reasons(position, ranking, target=200), ranking[0]
    for row in ranking:
        last = reasons.of(row.play)[-1]
        assert (last.name, last.facts) == ("target_chance", (200, row.value, best.play, best.value))


@pytest.mark.parametrize(
    ("own", "theirs", "figures"),
    [
        (Fraction(0), Fraction(1), "0%, against 100%"),
        (Fraction(1, 840), Fraction(839, 840), "0.12%, against 99.88%"),
        (Fraction(1, 10**6), 1 - Fraction(1, 10**6), "<0.01%, against >99.99%"),
        (Fraction(1, 10**6), Fraction(2, 10**6), "<0.01%, and a little more"),
        (Fraction(1, 2), Fraction(421, 840), "50.00%, against 50.12%"),
    ],
)
def test_rounding_makes_no_chance_look_certain_or_equal_to_a_better_one(own, theirs, figures):
    told = wordings.lower_chance((1, 2), own, END, theirs)
    assert told == f"Its chance of a strike or a spare is {figures} for ending the ball."


@pytest.mark.parametrize(
    ("after", "played", "kind"),
    [
        ("", "end", "ended-early"),
        ("2:1,2 (9) 2:4,5,7 (8)", "1:3,6,9", "stranded-pin"),
        ("2:1,2 (9) 2:4,5,7 (8)", "3:6,9,10", "weaker-plan"),
    ],
)
def test_kinds_in_the_articles_deal(after, played, kind):
    advice = advise(PINS, TOPS, after=after)
    assert kind_of(advice.position, parse_plays(played)[0], advice.best).name == kind


def test_advice_gives_each_play_its_why():
    advice = advise(PINS, TOPS, after="2:1,2 (9) 2:4,5,7 (8)")
    whys = {move["move"]: move["why"] for move in advice.to_json()["moves"]}
    assert whys["1:3,6,9"].startswith("It strands the 5 at pin 10, since no 5 is left.")
    assert all(why in " ".join(str(advice).split()) for why in whys.values())
