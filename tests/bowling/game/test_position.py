"""Positions in mid-rack: whatever can arise is accepted, in both forms, and what cannot is refused."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations, product

import pytest

from analytics.bowling import END, advise
from analytics.bowling.game.cards import card_names
from analytics.bowling.game.position import check_reachable
from analytics.bowling.notation.cards import from_history, from_table, step_text
from analytics.errors import IllegalMoveError, InputError
from tests.coach.games import ALL_RULES, HENLE, PINS, SACKSON, TOPS, random_racks

ALL_PINS = frozenset(range(1, 11))
TABLE = {"pins": "- - A 4 3 7 2 10 7 5", "tops": "3 8 6", "sizes": "4 1 1", "gone": "6 8 4 5 9 9", "ball": 2}


@pytest.mark.parametrize("rules", ALL_RULES, ids=lambda rules: rules.name)
def test_every_position_of_a_game_can_be_given_in_each_form(rules):
    for rack in random_racks(rules, 25):
        first, steps = rack.first, rack.steps
        for count, position in enumerate(step.position for step in steps):
            check_reachable(position)
            history = " ".join(map(step_text, steps[:count]))
            assert from_history(first.pins, first.tops, history, rules, first.stage).position == position
            table = (card_names(position.pins), card_names(position.tops), position.sizes)
            assert from_table(*table, card_names(position.gone), None, position.ball, rules) == position
            assert from_table(*table, None, position.unseen, position.ball, rules) == position


@cache
def played_from(gone, size):
    """What is left of the cards gone, without some pins and the card that took them."""
    hands = (Counter([*cards, sum(cards) % 10 or 10]) for cards in set(combinations(gone, size)))
    return {tuple((Counter(gone) - hand).elements()) for hand in hands if hand <= Counter(gone)}


@cache
def can_arise(rules, fallen, sizes, ball, gone):
    """Take back the last step in every way, down to a fresh rack."""
    if ball < 1 or any(size > dealt for size, dealt in zip(sizes, (5, 3, 2), strict=True)):
        return False
    if not fallen and sizes == (5, 3, 2) and ball == 1:
        return True
    before_end = product(*[(size + 1,) if size else (0, 1) for size in sizes])
    return any(can_arise(rules, fallen, before, ball - 1, gone) for before in before_end) or any(
        can_arise(
            rules, fallen.difference(group), (a + (pile == 1), b + (pile == 2), c + (pile == 3)), ball, rest
        )
        for a, b, c in [sizes]
        for size in (1, 2, 3)
        for group in combinations(sorted(fallen), size)
        if rules.objection(group, ALL_PINS - fallen | set(group)) is None
        for rest in played_from(gone, size)
        for pile in (1, 2, 3)
    )


def disturbed(position, rng):
    """The same cards, with a pin moved, in another ball, or with a card gone swapped for one unseen."""
    pins = list(position.pins)
    a, b = rng.sample(range(10), 2)
    pins[a], pins[b] = pins[b], pins[a]
    yield replace(position, pins=tuple(pins))
    yield replace(position, ball=rng.randint(1, position.rules.balls))
    if position.unseen and position.gone:
        yield replace(position, unseen=tuple(sorted((*position.unseen[1:], rng.choice(position.gone)))))


@pytest.mark.parametrize("rules", [HENLE, SACKSON], ids=lambda rules: rules.name)
def test_a_position_is_refused_just_when_no_game_leads_to_it(rules):
    rng, verdicts = random.Random(2), Counter()
    for rack in random_racks(rules, 30):
        for step in (step for step in rack.steps if len(step.position.standing) > 5):
            for position in disturbed(step.position, rng):
                try:
                    check_reachable(position)
                    accepted = True
                except IllegalMoveError:
                    accepted = False
                fallen = ALL_PINS.difference(position.standing)
                assert accepted == can_arise(rules, fallen, position.sizes, position.ball, position.gone)
                verdicts[accepted] += 1
    assert min(verdicts[True], verdicts[False]) > 50


def test_both_forms_give_the_same_advice(cli):
    stage = {"frame": 4, "pending": "strike"}
    advice = advise(PINS, TOPS, after="2:1,2 (9) end (3 8 6)", **stage)
    assert advice == advise(**TABLE, **stage) == advise(advice.position, **stage)
    flags = [word for name, value in (TABLE | stage).items() for word in (f"--{name}", value)]
    assert cli("advise", "bowling", *flags, "--json").json == advice.to_json()


def test_with_no_card_face_down_the_cards_gone_are_not_needed():
    advice = advise("- - A - - 7 - - - -", "- - -", sizes="0 0 0", ball=3, objective="pins")
    assert (advice.best, advice.value) == (END, 8)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"sizes": None}, "give the pile sizes"),
        ({"sizes": "4 1"}, "three numbers"),
        ({"sizes": "4 4 1"}, "Pile 2 is dealt 3 cards"),
        ({"sizes": "4 0 1"}, "Pile 2 shows the 8"),
        ({"tops": "3 - 6"}, "Pile 2 has no top card"),
        ({"gone": "6 8 4 5 9"}, "6 cards, not 5"),
        ({"gone": "6 8 4 5 9 7"}, "7 appears 3 times"),
        ({"unseen": "A 2 10"}, "not both"),
        ({"after": "2:1,2 (9)"}, "not both"),
        ({"ball": 1}, r"4 cards played.* 2 pins down\. It can arise in ball 2"),
        ({"ball": 3}, "pile 1, which leaves at most 3, not 4"),
        ({"pins": "A 4 3 7 2 10 - - 7 5"}, "pins 7 and 8, but the back row cannot be hit"),
        ({"pins": "- A 4 - 3 7 2 10 7 5"}, "do not touch"),
        ({"pins": "- 9 A 4 3 7 2 10 7 5", "gone": "6 8 4 5 9"}, "do not make the sums"),
        ({"pins": "-" * 10, "tops": "- - -", "sizes": "0 0 0", "gone": None}, "the rack is over"),
    ],
)
def test_an_impossible_table_is_refused_with_the_reason(change, reason):
    with pytest.raises(InputError, match=reason):
        advise(**TABLE | change)


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ({"after": "2:1,2"}, "pile 2 turns up one card"),
        ({"after": "end (3 9)"}, "piles 1, 2 and 3 each turn up a card"),
        ({"after": "2:1,2 (7)"}, "both have been seen"),
        ({"after": "2:1,2 (9) 2:1,2 (8)"}, "pin 1 is not standing"),
        ({"after": "3:2,3 (6) 3:1 (8)"}, "No card is left to turn up"),
        ({"after": "end (3 9 6) end (10 8) end"}, "The rack is over"),
        ({"after": "end", "frame": 11, "pending": "spare"}, "The rack is over"),
        ({"after": "2:1,2 (9)", "ball": 2}, "in ball 1, not ball 2"),
    ],
)
def test_an_impossible_history_is_refused_with_the_reason(given, reason):
    with pytest.raises(InputError, match=reason):
        advise(PINS, TOPS, **given)
