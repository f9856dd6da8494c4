"""Seeded games to test with."""

import random
from itertools import product

from analytics.bowling import END, Deal, Rack, Rules, parse_deal
from tests.release.stored import WHOLE_GAMES

GAMES = ("bowling", "lastword", "hold-that-line", "cutting-corners", "springerle")
HENLE, SACKSON = Rules.of("henle"), Rules.of("sackson")
ALL_RULES = [Rules(*switches) for switches in product((2, 3), (False, True), (False, True))]
PINS, TOPS = "6 8 A 4 3 7 2 10 7 5", "5 4 9"
ARTICLE = parse_deal(PINS, "5 3 10 A 2 / 4 9 8 / 9 6")


def random_play(position, rng):
    """Mostly a play, but now and then the end of the ball while a play is open."""
    return END if rng.random() < 0.1 else rng.choice(position.plays()[:-1] or [END])


def random_racks(rules, count, seed=0):
    rng = random.Random(seed)
    for _ in range(count):
        cards = rng.sample([*range(1, 11)] * 2, 20)
        rack = Rack.start(Deal(cards[:10], (cards[10:15], cards[15:18], cards[18:])), rules)
        while not rack.over:
            rack = rack.play(random_play(rack.position, rng))
        yield rack


def bowled(match, slips=1.0, seed=0):
    """Each stage of a bowling match, played at random for a share `slips` of its plays and otherwise best."""
    rng = random.Random(seed)
    yield match
    while not match.over:
        match = match.play(random_play(match.position, rng) if rng.random() < slips else match.hint().best)
        yield match


def last(matches):
    return list(matches)[-1]


def kept(game):
    """A whole game, as the first version saved it."""
    return WHOLE_GAMES[game].read_text()


def facts(decision, wording):
    """The facts of a decision's one reason with this wording."""
    [found] = [reason.facts for reason in decision.explain() if reason.name == wording]
    return found
