"""The sentences of bowling's reasons, each a function of the facts that it states.

Where a sentence compares, `own` is a figure of the play, and `theirs` the same figure of the `best` play.
"""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from analytics.bowling.coaching.plans import SortedCards
from analytics.bowling.game.cards import END, Play
from analytics.coach.grades import chance_text, percentage
from analytics.support.text import counted, listed

_CLEARS = {1: "strike", 2: "spare", 3: "ten"}  # by the ball


class Plan(NamedTuple):
    """Cards that would take all the pins left.

    >>> print(Plan((4,), (1, 6)))
    the 4 showing with the face-down ace and 6
    """

    showing: SortedCards
    face_down: SortedCards

    def __str__(self) -> str:
        showing = [f"the {_names(self.showing)} showing"] if self.showing else []
        face_down = [f"the face-down {_names(self.face_down)}"] if self.face_down else []
        return " with ".join(showing + face_down)


class Outs(NamedTuple):
    """The cards, among so many face down, of which any one would complete a plan.

    >>> print(Outs((1, 10, 10), 7))
    an ace or a 10 (3 of the 7 face down)
    """

    cards: SortedCards
    among: int

    def __str__(self) -> str:
        names = [f"{'an' if card in (1, 8) else 'a'} {_names([card])}" for card in sorted(set(self.cards))]
        return f"{listed(names, 'or')} ({len(self.cards)} of the {self.among} face down)"


class Stranded(NamedTuple):
    """Pins that no card left can take, and the card of each.

    >>> print(Stranded((3, 10), (5, 1)))
    the 5 and ace at pins 3 and 10
    """

    pins: tuple[int, ...]
    cards: tuple[int, ...]

    def __str__(self) -> str:
        numbers = listed([str(pin) for pin in self.pins])
        return f"the {_names(self.cards)} at {'pins' if len(self.pins) > 1 else 'pin'} {numbers}"


def clears(ball: int) -> str:
    return f"It clears the rack, for a {_CLEARS[ball]}."


def sure_clear(ball: int, plan: Plan) -> str:
    return f"It makes sure of a {_CLEARS[ball]}: {plan} will take the rest."


def sure_if_turned(ball: int, outs: Outs) -> str:
    return f"It makes a {_CLEARS[ball]} sure if it turns up {outs}."


def leaves_a_plan(plan: Plan, emptied_pile: int | None) -> str:
    subject = f"It empties pile {emptied_pile}, but" if emptied_pile else "It"
    return f"{subject} leaves a plan: {plan} could take the rest."


def takes_with_no_plan(pins: int, stranded: Stranded) -> str:
    then = f"no card is left for {stranded}" if stranded.pins else "the cards left cannot clear the rest"
    return f"It takes {counted(pins, 'pin')}; {then}."


def gives_up(is_forced: bool, standing: int) -> str:
    return f"{_subject(is_forced)} leaves {counted(standing, 'pin')} standing for good."


def discards_to_keep_a_plan(tops: tuple[int, ...]) -> str:
    return f"It discards the {_names(tops)}, but any play would leave no way to clear the rack."


def discards_with_a_plan(is_forced: bool, tops: tuple[int, ...], plan: Plan) -> str:
    return f"{_subject(is_forced)} discards the {_names(tops)}; then {plan} could take all the pins."


def discards_with_no_plan(is_forced: bool, tops: tuple[int, ...], stranded: Stranded) -> str:
    then = f"no card is left for {stranded}" if stranded.pins else "the cards left cannot clear the rack"
    return f"{_subject(is_forced)} discards the {_names(tops)}; then {then}."


def passes_up_a_clear(ball: int, best: Play, plan: Plan | None) -> str:
    how = f"after {_play(best)}, {plan} will take the rest" if plan else f"{_play(best)} clears the rack"
    return f"It passes up a sure {_CLEARS[ball]}: {how}."


def strands(stranded: Stranded, is_alone: bool) -> str:
    if len(stranded.pins) > 1:
        return f"It strands {stranded}: no card left can take them."
    card = _names(stranded.cards)
    if is_alone:
        return f"It strands {stranded}, since no {card} is left."
    return f"It strands {stranded}: no {card} is left, nor a card to take it with its neighbours."


def leaves_no_plan(best: Play) -> str:
    return f"It leaves no way to clear the rack, where {_play(best)} leaves a plan."


def shorter_pile(play: Play, own: int, best: Play, theirs: int) -> str:
    taller = f"pile {best.pile} has {counted(theirs, 'card')} to turn up"
    if not own:
        return f"It empties pile {play.pile} and turns up nothing, while {taller}."
    return f"It plays from pile {play.pile}, with {own} under the top, while {taller}."


def fewer_outs(own: Outs, best: Play, theirs: Outs) -> str:
    if not own.cards:
        return f"No card that it could turn up makes the clear sure; {_play(best)} needs only {theirs}."
    return f"It needs {own} to make the clear sure; {_play(best)} can use {theirs}."


def needs_more_cards(own: int, best: Play, theirs: int) -> str:
    return f"It needs {own} face-down cards to clear the rack; {_play(best)} needs only {theirs}."


def fewer_plans(own: int, best: Play, theirs: int) -> str:
    sets = counted(own, "set")
    return f"It leaves {sets} of cards that could clear the rack; {_play(best)} leaves {theirs}."


def fewer_useful_cards(own: int, best: Play, theirs: int) -> str:
    after_best = f"those after {_play(best)} suit {theirs}"
    return f"The pins that it leaves suit {own} of the face-down cards; {after_best}."


def fewer_pins(own: int, best: Play) -> str:
    return f"It takes {counted(own, 'pin')}, where {_play(best)} takes {len(best.pins)}."


def chances(strike: Fraction, spare: Fraction) -> str:
    """What is certain or impossible is left out."""
    by_name = {"a strike": strike, "a spare": spare}
    told = [
        f"{chance_text(float(chance), exact=True)} for {name}"
        for name, chance in by_name.items()
        if 0 < chance < 1
    ]
    return f"Its chance is {listed(told)}."


def lower_chance(balls: tuple[int, ...], own: Fraction, best: Play, theirs: Fraction) -> str:
    """The chances are those of clearing the rack with one of the `balls`."""
    clear = listed([f"a {_CLEARS[ball]}" for ball in balls], "or")
    return f"Its chance of {clear} is {_against(own, theirs)} for {_play(best)}."


def target_chance(target: int, own: Fraction, best: Play, theirs: Fraction) -> str:
    if own == theirs:
        return f"Its chance of reaching {target} is {chance_text(float(own), exact=True)}."
    return f"Its chance of reaching {target} is {_against(own, theirs)} for {_play(best)}."


def _against(own: Fraction, theirs: Fraction) -> str:
    shown = [chance_text(float(chance), exact=True) for chance in (own, theirs)]
    if shown[0] == shown[1]:
        shown = [percentage(chance) for chance in (own, theirs)]
    return f"{shown[0]}, and a little more" if shown[0] == shown[1] else ", against ".join(shown)


def earns_less(best: Play) -> str:
    return f"On average, {_play(best)} earns more from the pins that fall."


def _subject(is_forced: bool) -> str:
    return "It is the only move, and" if is_forced else "It"


def _play(play: Play) -> str:
    return "ending the ball" if play == END else str(play)


def _names(cards: Iterable[int]) -> str:
    return listed(["ace" if card == 1 else str(card) for card in cards])
