"""The strategies that a person can learn, against their rules as docs/bowling-strategy.md words them."""

from functools import cache
from itertools import islice
from pathlib import Path

import pytest

from analytics import bowling
from analytics.bowling import END, Rules
from analytics.bowling.coaching.review import LADDER
from analytics.bowling.game.cards import GROUPS, NEIGHBOURS


def without(cards, card):
    rest = list(cards)
    rest.remove(card)
    return rest


@cache
def groups_of_the_loneliest(pins):
    loneliest = min(sorted(pins), key=lambda pin: sum(near in pins for near in NEIGHBOURS[pin]))
    return [group for group in GROUPS if loneliest in group and set(group) <= pins]


def plans(pins, showing, hidden):
    """Each plan, in the order that a person finds them, as its showing cards and its face-down ones."""
    if not pins:
        yield [], []
        return

    def left(group):
        return {pin: card for pin, card in pins.items() if pin not in group}

    groups = groups_of_the_loneliest(frozenset(pins))
    tries = [(group, sum(map(pins.get, group)) % 10 or 10) for group in groups]
    for group, card in tries:
        if card in showing:
            for up, down in plans(left(group), without(showing, card), hidden):
                yield [card, *up], down
    for group, card in tries:
        if card in hidden and card not in showing:
            for up, down in plans(left(group), showing, without(hidden, card)):
                yield up, [card, *down]


def standing(position, play=END):
    return {pin: card for pin, card in enumerate(position.pins, 1) if card and pin not in play.pins}


def plans_after(position, play, hidden, most):
    showing = [card for pile, card in enumerate(position.tops, 1) if card and pile != play.pile]
    return list(islice(plans(standing(position, play), showing, hidden), most))


@cache
def clumps(pins):
    owner = {pin: pin for pin in pins}
    for _ in pins:
        owner = {pin: min(owner.get(near, 99) for near in (pin, *NEIGHBOURS[pin])) for pin in pins}
    return len(set(owner.values()))


def in_order(position, name):
    def place(play):
        left, height = clumps(frozenset(standing(position, play))), position.sizes[play.pile - 1]
        corners = len({1, 7, 10} & set(play.pins))
        if name == "careful":
            return -height, left, -corners, len(play.pins), play.pins, play.pile
        return left, -height, -corners, -len(play.pins), play.pins, play.pile

    return sorted(position.plays()[:-1], key=place)


def expert_score(position, play):
    found = plans_after(position, play, position.unseen, 3)
    needed = {short: {card for _, down in found if len(down) == short for card in down} for short in (1, 2)}
    helpers = sum(3 if card in needed[1] else card in needed[2] for card in position.unseen)
    height = position.sizes[play.pile - 1]
    up, _ = min(found, key=lambda plan: len(plan[1]))
    return helpers + height + 2 * (len(up) + 1), -len(play.pins)


def plain(name, position):
    plays = in_order(position, name)
    if not plays:
        return END
    for play in plays:
        if plans_after(position, play, [], 1):
            return play
    planned = (play for play in plays if plans_after(position, play, position.unseen, 1))
    if weighed := list(islice(planned, 5 if name == "expert" else 1)):
        return max(weighed, key=lambda play: expert_score(position, play)) if name == "expert" else weighed[0]
    may_end = position.ball < position.balls and (position.ball == 1 or name == "careful")
    if may_end and (name == "plan" or any(plans(standing(position), [], position.unseen))):
        return END
    return plays[0]


@pytest.mark.parametrize(
    "rules", [Rules(), Rules.of("sackson"), Rules(piles=(8, 1, 1), back_row=True)], ids=str
)
@pytest.mark.parametrize("name", ["plan", "careful", "expert"])
def test_the_kernel_plays_as_its_plain_twin(name, rules, tmp_path):
    compiled = bowling.simulate(150, policy=name, rules=rules, out=tmp_path / "compiled")
    twin = bowling.simulate(
        150, policy=lambda position: plain(name, position), rules=rules, out=tmp_path / "twin"
    )
    assert list(compiled["frames"].plays) == list(twin["frames"].plays)


def test_the_rungs_reach_their_scores(tmp_path):
    means = {
        name: bowling.summarize(bowling.simulate(1e5, policy=name, out=tmp_path / name)).mean_score
        for name in ("plan", "careful", "expert")
    }
    assert means["plan"].low > 159 and means["expert"].low > 178
    assert means["careful"].low > means["plan"].high


def test_the_page_has_the_coachs_ladder_and_a_true_example():
    page = (Path(__file__).parents[3] / "docs/bowling-strategy.md").read_text(encoding="utf-8")
    assert all(f"| {rung.score} |" in page for rung in LADDER)
    position = bowling.advise("6 8 A 4 3 7 2 10 7 5", "5 4 9", after="1:1,2,3 (3)").position
    planned = [
        play for play in in_order(position, "expert") if plans_after(position, play, position.unseen, 1)
    ]
    assert [expert_score(position, play)[0] for play in planned[:5]] == [13, 12, 6, 14, 11]
    assert str(position).splitlines()[1] in page
    assert bowling.Play(2, (4, 5, 6)) in set(position.plays()) - set(planned)
