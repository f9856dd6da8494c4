"""Reading cards, plays and positions as people type them, and as runs store them."""

import re
import reprlib
import unicodedata
from collections.abc import Iterable, Sequence

from analytics.bowling.game.cards import DECK, END, PILES, PINS, Deal, Play, card_names, rest_of_deck
from analytics.bowling.game.position import Position, check_piles
from analytics.bowling.game.rack import Rack, Step
from analytics.bowling.game.rules import Rules
from analytics.bowling.game.scoring import FIRST_FILL, SECOND_FILL, Pending, Stage
from analytics.errors import IllegalMoveError, InputError, NotationError
from analytics.support.context import named

Cards = str | Sequence[int | str | None]

_CARDS: dict[str, int | None] = {**{str(n): n for n in range(1, 11)}, "A": 1, "T": 10, "0": 10}
_GAPS: dict[str, int | None] = dict.fromkeys("-._X–—−")
_SUIT = re.compile("[CDHS♠-♧]\ufe0f?")
_SUITED = re.compile(rf"((10|[0-9AT]){_SUIT.pattern})+|({_SUIT.pattern}(10|[0-9AT]))+")
_ROW_BREAK = re.compile(r"[/|\n]")
_SPACING = re.compile(r"[\s,;]+")
_STORED_PILES = re.compile(r"(?=.{12}$)[AT2-9]+/[AT2-9]+/[AT2-9]+")
_PIN = r"(?:[0-9]{1,3}(?![0-9]|\s*:)|T)"
_PLAY = re.compile(
    rf"""(?: (?P<end> END | E ) \b
      | (?P<pile> [0-9]{{1,3}} ) \s*:\s* (?P<pins> {_PIN} (?: [\s,+]+ {_PIN} ){{0,9}} ) )
    (?: \s* [(\[] (?P<turned> [^()\[\]]{{0,30}} ) [)\]] )? [\s,;|]*""",
    re.VERBOSE,
)


def tidy(typed: object) -> str:
    """Text in capitals and plain digits, without outer quotes or brackets. A list is read as its items."""
    if not isinstance(typed, str) and isinstance(typed, Iterable):
        typed = " ".join("-" if item is None else tidy(item) for item in typed)
    text = unicodedata.normalize("NFKC", str(typed)).upper().strip().strip("\"'“”‘’")
    return text[1:-1] if text[:1] + text[-1:] in ("[]", "()") else text


def _names(rows: list[list[str]], count: int | None) -> list[str]:
    """The name of each card. Cards may be run together only where no card is set apart by spacing."""
    words = [word for row in rows for word in row]
    if len(words) == count or len(words) > len(rows) or len(rows) > 4:
        return words
    # Run together, "10" is a ten unless only an ace and a ten make up the count.
    if len("".join(words)) == count and words != ["10"]:
        return list("".join(words))
    return [name for word in words for name in re.findall("10|.", word)]


def _without_suits(word: str) -> str:
    """Cards may be named as they are in a pack, such as 6S or ♥10. Their suits play no part."""
    return _SUIT.sub("", word.replace("10", "T")) if _SUITED.fullmatch(word) else word


def _rows(typed: Cards) -> list[list[str]]:
    rows = (
        [_without_suits(word) for word in _SPACING.split(row) if word]
        for row in _ROW_BREAK.split(tidy(typed))
    )
    return [row for row in rows if row]


def _read(typed: Cards, what: str, count: int | None, known: dict[str, int | None]) -> tuple[int | None, ...]:
    names = _names(_rows(typed), count)
    for name in names:
        if name not in known:
            gap = ", and - stands for no card" if "-" in known else ""
            raise NotationError(
                f"{reprlib.repr(name)} in the {what} is not a card; cards are A (or 1), 2 to 9 and 10 "
                f"(or T or 0){gap}."
            )
    if count is not None and len(names) != count:
        raise NotationError(f"The {what} should be {count} cards, not {len(names)}.")
    return tuple(known[name] for name in names)


def parse_places(typed: Cards, what: str, count: int | None = None) -> tuple[int | None, ...]:
    """Cards split by spaces, commas or slashes, or run together, with "-" where there is none."""
    return _read(typed, what, count, _CARDS | _GAPS)


def parse_cards(typed: Cards, what: str, count: int | None = None) -> tuple[int, ...]:
    return tuple(card for card in _read(typed, what, count, _CARDS) if card is not None)


def parse_pins(typed: Cards) -> tuple[int | None, ...]:
    """The cards of pins 1 to 10, with None where a pin has fallen."""
    if [len(row) for row in _rows(typed)] == [4, 3, 2, 1]:
        raise NotationError(
            "The pins seem to start with the back row; list them 1 to 10, the head pin first."
        )
    return parse_places(typed, "pins", len(PINS))


def parse_deal(pins: Cards, piles: Cards | Sequence[Cards], rules: Rules | None = None) -> Deal:
    """A whole deal, as people type it or as a run stores it.

    Typed piles have the sizes of the `rules`, by default 5, 3 and 2.

    >>> parse_deal("6 8 A 4 3 7 2 10 7 5", "53TA2/498/96").piles
    ((5, 3, 10, 1, 2), (4, 9, 8), (9, 6))
    """
    text = piles if isinstance(piles, str) else "/".join(map(tidy, piles))
    rows = _rows(text)
    sizes = (rules or Rules()).piles
    if _STORED_PILES.fullmatch(text):  # which shows its own sizes
        sizes = tuple(map(len, text.split("/")))
    if len(rows) == len(sizes):
        sized = enumerate(zip(rows, sizes, strict=True), 1)
        cards = [card for n, (row, size) in sized for card in parse_cards(row, f"cards of pile {n}", size)]
    else:
        cards = list(parse_cards(text, "piles", sum(sizes)))
    deal = Deal.split([*parse_cards(pins, "pins", len(PINS)), *cards], sizes)
    if rules:
        deal.check_sizes(rules.piles)
    return deal


def parse_steps(text: str) -> list[tuple[Play, tuple[int, ...]]]:
    """Plays, each with the turned cards in the brackets after it: "2:1,2 (9) end (3 8 6)"."""
    text, steps, at = tidy(text), [], 0
    while at < len(text):
        if not (found := _PLAY.match(text, at)):
            raise NotationError(
                f"Cannot read {reprlib.repr(text[at:].lower())} as a play; write the pile, a colon and the "
                "pin numbers, as in 2:4,5,7, or end."
            )
        pins = re.findall("[0-9]+", (found["pins"] or "").replace("T", "10"))
        play = END if found["end"] else Play(int(found["pile"]), tuple(map(int, pins)))
        turned = parse_places(found["turned"] or "", "turned cards")
        steps.append((play, tuple(card for card in turned if card is not None)))
        at = found.end()
    return steps


def parse_plays(text: str) -> tuple[Play, ...]:
    """Plays as people type them, or as a run stores them.

    >>> parse_plays("2:1,2 end")
    (Play(pile=2, pins=(1, 2)), Play(pile=None, pins=()))
    """
    return tuple(play for play, _ in parse_steps(text))


def step_text(step: Step) -> str:
    """What `parse_steps` reads."""
    return f"{step.play} ({card_names(step.turned)})" if step.turned else str(step.play)


def parse_dealt_pins(typed: Cards) -> list[int]:
    cards = parse_pins(typed)
    if None in cards:
        raise NotationError("A rack as it was dealt has all ten pins; give the card of each.")
    return [card for card in cards if card]


def parse_pending(pending: int | str | None) -> Pending:
    """By its name, or by the number that a run stores."""
    for each in Pending:
        if pending == each or str(pending).strip().upper() in (each.name, str(each.value)):
            return each
    raise InputError(f"Unknown pending bonus {reprlib.repr(pending)}; choose none, spare, strike or double.")


def overridden_stage(
    own_frame: int, own_pending: int | str | None, frame: int | None, pending: int | str | None
) -> Stage:
    """The stage that a position or a row has, but for the `frame` or the `pending` that a caller gives.

    >>> [overridden_stage(10, "double", frame, None).pending.name for frame in (None, 5, 1)]
    ['DOUBLE', 'DOUBLE', 'NONE']
    """
    if pending is None and frame not in (1, SECOND_FILL):  # each of those frames settles what is owed
        pending = own_pending
    return parse_stage(own_frame if frame is None else frame, pending)


def parse_stage(frame: int, pending: int | str | None) -> Stage:
    """A stage that a game can reach. With no `pending`, nothing is owed unless the frame implies it."""
    if frame not in range(1, SECOND_FILL + 1):
        raise InputError(
            f"The frames are 1 to 10, and 11 and 12 for the fill racks, not {reprlib.repr(frame)}."
        )
    owed = parse_pending(pending)
    if frame == SECOND_FILL:  # one ball, by whichever name the player calls what is owed
        if pending is not None and not owed:
            raise IllegalMoveError("The second fill rack is dealt only when a ball is owed.")
        return Stage(SECOND_FILL, Pending.SPARE)
    if frame == 1 and owed:
        raise IllegalMoveError(
            f"No bonus can be pending in frame 1; say which frame this is ({named('frame')})."
        )
    if frame == 2 and owed == Pending.DOUBLE:
        raise IllegalMoveError("A double is two strikes in a row, so it cannot be pending before frame 3.")
    if frame == FIRST_FILL and not owed:
        raise IllegalMoveError(
            f"A fill rack follows a spare, a strike or a double; say which ({named('pending')})."
        )
    return Stage(int(frame), owed)


def parse_fresh(pins: Cards, tops: Cards, rules: Rules) -> Position:
    """A rack as it was dealt."""
    return Position.dealt(parse_dealt_pins(pins), parse_cards(tops, "tops", len(PILES)), rules)


def from_history(pins: Cards, tops: Cards, after: str, rules: Rules, stage: Stage) -> Rack:
    """The rack after some plays, each followed by the cards that it turned up."""
    rack = Rack(parse_fresh(pins, tops, rules).at(stage))
    for play, turned in parse_steps(after):
        rack = rack.play(play, turned)
    if rack.over:
        raise IllegalMoveError(
            f"The rack is over after {rack.steps[-1].play}, so there is nothing to advise."
        )
    return rack


def from_table(
    pins: Cards,
    tops: Cards,
    sizes: str | Sequence[int] | None,
    gone: Cards | None,
    unseen: Cards | None,
    ball: int,
    rules: Rules,
) -> Position:
    """The position as it lies. Either of `gone` and `unseen` tells the other."""
    standing, shown = parse_pins(pins), parse_places(tops, "tops", len(PILES))
    if sizes is None and (None in (*standing, *shown) or gone or ball > 1):
        raise InputError(
            f"In the middle of a rack, give the pile sizes and the cards gone ({named('sizes')}, "
            f"{named('gone')}), or the deal as it was and the plays since ({named('after')})."
        )
    counts = rules.piles if sizes is None else _parse_sizes(sizes)
    check_piles(shown, counts, rules)
    face_up = [card for card in (*standing, *shown) if card is not None]
    face_down = sum(size - 1 for size in counts if size)
    return Position(standing, shown, counts, _unseen(face_up, face_down, gone, unseen), ball, rules)


def _parse_sizes(sizes: str | Sequence[int]) -> tuple[int, ...]:
    digits = re.sub(r"[\s,;/]", "", tidy(sizes)).replace("-", "0")
    if not re.fullmatch("[0-9]{3}", digits):
        raise NotationError(
            'The sizes should be three numbers, the cards in each pile with its top: "4 3 0".'
        )
    return tuple(map(int, digits))


def _unseen(face_up: list[int], face_down: int, gone: Cards | None, unseen: Cards | None) -> tuple[int, ...]:
    if gone is not None and unseen is not None:
        raise InputError("Give the cards gone or the cards unseen, not both: each tells the other.")
    if unseen is not None or (gone is None and not face_down):
        cards = parse_cards(unseen or "", "unseen cards", face_down)
        rest_of_deck([*face_up, *cards])
        return tuple(sorted(cards))
    count = len(DECK) - len(face_up) - face_down
    try:
        cards = parse_cards(gone or "", "cards gone", count)
    except NotationError as error:
        raise NotationError(f"{error} List the fallen pins and every pile card spent or discarded.") from None
    return rest_of_deck([*face_up, *cards])
