"""The rules layer, against the rules as they are written and against Henle's example."""

import random
from collections import Counter
from itertools import combinations
from xml.etree import ElementTree

import pytest

from analytics.bowling import END, Deal, Play, Position, Rack, Rules, parse_deal, parse_plays
from analytics.bowling.game.cards import GROUPS, NEIGHBOURS
from analytics.bowling.game.scoring import START, Pending, Stage
from analytics.errors import IllegalMoveError, InputError
from tests.coach.games import ALL_RULES, ARTICLE, HENLE, SACKSON, random_racks

# Written out from the picture of the rack, apart from the geometry in the package.
PAIRS = "1-2 1-3 2-3 2-4 2-5 3-5 3-6 4-5 5-6 4-7 4-8 5-8 5-9 6-9 6-10 7-8 8-9 9-10"
TOUCHING = {frozenset(map(int, pair.split("-"))) for pair in PAIRS.split()}


def plain_plays(position):
    standing, rules = set(position.standing), position.rules
    fallen = set(range(1, 11)) - standing
    for size in (3, 2, 1):
        for pile, top in enumerate(position.tops, 1):
            for pins in combinations(sorted(standing), size):
                links = sum(frozenset(pair) in TOUCHING for pair in combinations(pins, 2))
                if fallen:
                    allowed = not rules.touch or any({a, b} in TOUCHING for a in pins for b in fallen)
                else:
                    allowed = max(pins) < 7 and (rules.middle_pin or pins != (5,))
                total = sum(position.pins[pin - 1] for pin in pins)
                if top and links >= size - 1 and allowed and (total - top) % 10 == 0:
                    yield Play(pile, pins)
    yield END


def after(plays, rules=HENLE, deal=ARTICLE, stage=START):
    rack = Rack.start(deal, rules, stage)
    for play in parse_plays(plays):
        rack = rack.play(play)
    return rack


def taken_by(card, pins, rules):
    position = Position(pins, (card, None, None), (1, 0, 0), (), 1, rules)
    return {play.pins for play in position.plays() if play != END}


def test_there_are_18_touching_pairs_and_64_groups():
    assert {frozenset((a, b)) for a in NEIGHBOURS for b in NEIGHBOURS[a]} == TOUCHING
    assert (len(TOUCHING), len(set(GROUPS))) == (18, 64)


@pytest.mark.parametrize(("rules", "count"), [(HENLE, 28), (SACKSON, 27)])
def test_opening_groups(rules, count):
    assert sum(rules.objection(group, range(1, 11)) is None for group in GROUPS) == count


@pytest.mark.parametrize(
    ("card", "groups"),
    [
        (1, {(1,), (2, 3, 6), (2, 4, 5), (5, 6)}),
        (6, {(1, 2, 3), (2, 4), (6,)}),
        (9, {(1, 3, 5), (2, 3, 4), (3, 6), (4, 5)}),
    ],
)
def test_legal_openings(card, groups):
    assert taken_by(card, tuple(range(1, 11)), SACKSON) == groups


def test_only_sackson_asks_for_a_gap():
    pins, by_the_gap = (4, 6, 7, None, 2, 3, 2, 5, 9, 4), {(1, 3, 5), (2, 3), (2, 5, 8)}
    assert taken_by(3, pins, SACKSON) == by_the_gap
    assert taken_by(3, pins, HENLE) == by_the_gap | {(6,), (9, 10)}


def test_the_articles_example():
    second_ball = after("2:1,2 2:4,5,7 3:6,9,10 end")
    assert second_ball.position.plays() == (END,)
    rack = after("2:1,2 2:4,5,7 3:6,9,10 end end 1:8 1:3")
    assert (rack.over, rack.rolls, rack.outcome) == (True, (8, 0, 2), "a ten")


@pytest.mark.parametrize("rules", ALL_RULES, ids=lambda rules: rules.name)
def test_plays_are_those_of_the_written_rules_in_the_order_of_ties(rules):
    chance = random.Random(1)
    for rack in random_racks(rules, 12):
        for step in rack.steps:
            legal = step.position.plays()
            assert legal == tuple(plain_plays(step.position))
            if (other := Play(chance.randint(1, 3), chance.choice(GROUPS))) not in legal:
                with pytest.raises(IllegalMoveError):
                    step.position.check(other)


def test_every_card_is_somewhere_and_the_face_down_ones_are_the_deals():
    for rack in random_racks(HENLE, 40):
        for position in (step.position for step in rack.steps):
            piles = [
                pile[len(pile) - size :] for pile, size in zip(rack.deal.piles, position.sizes, strict=True)
            ]
            assert position.tops == tuple(pile[0] if pile else None for pile in piles)
            assert list(position.unseen) == sorted(card for pile in piles for card in pile[1:])
            cards = Counter(filter(None, (*position.pins, *position.tops, *position.unseen, *position.gone)))
            assert cards == dict.fromkeys(range(1, 11), 2)
        assert sum(rack.rolls) == 10 - len(rack.position.standing)


def test_a_position_holds_nothing_of_the_hidden_order():
    shuffled = parse_deal("6 8 A 4 3 7 2 10 7 5", "5 9 8 6 3 / 4 2 A / 9 10")
    assert after("", deal=shuffled).position == after("").position


def test_a_rack_is_over_when_its_balls_are_used():
    assert [after("end end", rules).over for rules in (HENLE, SACKSON)] == [False, True]
    assert after("2:4 end", stage=Stage(11, Pending.SPARE)).rolls == (1,)


@pytest.mark.parametrize(
    ("rules", "plays", "reason"),
    [
        (HENLE, "4:1", "the piles are 1, 2 and 3"),
        (HENLE, "1:11", "numbered 1 to 10"),
        (HENLE, "1:2,2", "names a pin twice"),
        (HENLE, "1:1,2,3,4", "one to three pins"),
        (HENLE, "1:1,4", "do not touch each other"),
        (HENLE, "1:10", "back row"),
        (HENLE, "end 1:7", "back row"),
        (HENLE, "1:1,2", r"6\+8 = 14, but pile 1's 5 needs a sum that ends in 5"),
        (HENLE, "1:3", "the pin shows A"),
        (HENLE, "2:4 2:4", "pin 4 is not standing"),
        (HENLE, "end end 3:1", "pile 3 is empty"),
        (HENLE, "end end end end", "the rack is over"),
        (SACKSON, "end 1:5", "pin 5 cannot fall alone"),
        (SACKSON, "2:4 1:10", "touches a gap"),
    ],
)
def test_an_illegal_play_is_explained(rules, plays, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        after(plays, rules)


@pytest.mark.parametrize(
    ("pins", "reason"),
    [
        ((7, 7, 7, *ARTICLE.pins[3:]), "7 appears 5 times"),
        (ARTICLE.pins[1:], "ten pins"),
        ((11,) * 10, "no card"),
    ],
)
def test_a_deal_is_one_deck(pins, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        Deal(pins, ARTICLE.piles)


def test_switches_change_a_preset():
    assert Rules.of(" Sackson ", balls=3, middle_pin=True, touch=False) == HENLE
    with pytest.raises(InputError, match="henle or sackson"):
        Rules.of("candlepin")


def test_a_position_draws_itself():
    position = after("2:1,2 end").position
    assert str(position).splitlines() == [
        " Cards              Piles                   Pin numbers",
        " 2  10   7   5      1:  3, 3 under it       7   8   9  10",
        "   4   3   7        2:  8, the last           4   5   6",
        "     .   A          3:  6, the last             2   3",
        "       .                                          1",
        "Gone:      4 5 6 8 9 9",
        "Face down: A 2 10",
    ]
    assert {"Ball 2", "Face down: A 2 10"} <= set(ElementTree.fromstring(position._repr_svg_()).itertext())
