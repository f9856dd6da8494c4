"""Reading a game's rolls, typed as numbers or as the marks of a score sheet."""

import re
import reprlib
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from analytics.bowling.game.rules import FRAMES, Rules
from analytics.bowling.game.scoring import TEN, ScoreSheet
from analytics.errors import IllegalMoveError, NotationError
from analytics.support.context import note, with_value

_LOOKALIKES = str.maketrans("–—−×", "---X")
_NUMBER = re.compile(r"-?[0-9]+")
_MISSES = {"-": 0, "F": 0, "G": 0}  # F is a foul, and G a gutter ball
_ROLLS = {str(pins): pins for pins in range(TEN + 1)} | {"X": TEN} | _MISSES
_LONGEST_FRAME = 3
_SPLIT = re.compile(r"(?<![-0-9A-W])S(\d)|[(\[](\d)[)\]]")  # a count that left a split
_BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_DASHED = re.compile(r"(10|[0-9X])(-(10|[0-9X/]))+")
_PADDING = {"0", "-"}  # what a table of frames has after a strike

Rolls = str | Sequence[int | str] | Sequence[Sequence[int | str | None]]


@dataclass(frozen=True)
class _Mark:
    text: str
    opens_frame: bool = False
    closes_frame: bool = False
    continues_frame: bool = False


def score(rolls: Rolls, *, rules: Rules | str = "henle", **switches: Any) -> ScoreSheet:
    """Score a game as far as it goes. Rolls are numbers or marks: `[10, 7, 3]`, "10 7 3" or "X 7/".

    A list of frames is read too: `[[10], [7, 3]]`.

    >>> score("X 7/ 9-", rules="sackson").score
    48
    """
    rules = Rules.of(rules, **switches)
    marks = _read(rolls, rules.balls)
    try:
        sheet = _fill(marks, rules)
    except IllegalMoveError as error:
        if not (other := _under_other_rules(marks, rules)):
            raise
        raise IllegalMoveError(f"{error} The rolls fit {_suggest(other)}") from None
    if not sheet.complete and (other := _under_other_rules(marks, rules)) and other.complete:
        note(f"These rolls make a whole game of {_suggest(other)}")
    return sheet


def _read(rolls: Rolls, balls: int) -> list[_Mark]:
    items = [rolls] if isinstance(rolls, str) or not isinstance(rolls, Iterable) else list(rolls)
    text = " ".join(_written(item) for item in items).translate(_LOOKALIKES)
    frames = _BRACKETED.findall(text)
    if len(frames) > 1 and not re.search(r"[^\s,;()\[\]]", _BRACKETED.sub("", text)):
        return [mark for n, frame in enumerate(frames, 1) for mark in _frame(_rolls_in(frame), n)]
    text, splits = _SPLIT.subn(r"\1\2", text)
    words = re.findall(r"\||[^\s,;|]+", re.sub(r"^[\s(\[]+|[\s)\]]+$|[\"']", "", text))
    if _has_dashed_frames(words, balls):
        note("A - between two rolls is read as parting them. Anywhere else it is a miss.")
        words = [part for n, word in enumerate(words, 1) for part in _undashed(word, n)]
        return list(_marks(words, has_marks=True))
    return list(_marks(words, has_marks=splits > 0))


def _written(item: object) -> str:
    """A roll, several rolls, or a frame in brackets, in capitals and plain digits."""
    if item is None:
        return "-"
    if isinstance(item, Iterable) and not isinstance(item, str):
        return f"[{' '.join(_written(roll) for roll in item if roll is not None)}]"
    return unicodedata.normalize("NFKC", str(item)).upper().strip().strip("\"'“”‘’")


def _rolls_in(frame: str) -> list[str]:
    words = re.findall(r"[^\s,;\"']+", _SPLIT.sub(r"\1\2", frame))
    return [
        mark.text
        for mark in _marks(
            [word for word in words if word not in ("NULL", "NONE")], has_marks=len(words) == 1
        )
    ]


def _unpadded(rolls: list[str], frame: int) -> list[str]:
    is_strike = rolls and _ROLLS.get(rolls[0]) == TEN
    return rolls[:1] if is_strike and frame < FRAMES and set(rolls[1:]) <= _PADDING else rolls


def _frame(rolls: list[str], number: int) -> list[_Mark]:
    return [
        _Mark(roll, opens_frame=n == 0, continues_frame=n > 0)
        for n, roll in enumerate(_unpadded(rolls, number))
    ]


def _has_dashed_frames(words: list[str], balls: int) -> bool:
    """Whether dashes part rolls: they make a whole frame of 7-2, or stand beside a miss written 0."""
    dashed = [word.split("-") for word in words if _DASHED.fullmatch(word) and word[0] != "X"]
    return any(len(rolls) == balls or {"0", "10"} & set(rolls) for rolls in dashed)


def _undashed(word: str, number: int) -> list[str]:
    if not _DASHED.fullmatch(word):
        return [word]
    rolls = word.split("-")
    return ["|", *_unpadded(rolls, number), "|"] if len(rolls) <= _LONGEST_FRAME else rolls


def _marks(words: list[str], *, has_marks: bool) -> Iterator[_Mark]:
    """Split words into marks. A word such as 72 or -8 is a frame only among other marks or frames."""
    rolls = [word for word in words if word != "|"]
    has_marks = has_marks or not all(map(_NUMBER.fullmatch, rolls))
    all_frames = not any(word in _ROLLS for word in rolls) and len("".join(rolls)) > _LONGEST_FRAME
    after_frame = False
    for word in words:
        number = _NUMBER.fullmatch(word) is not None
        opens, after_frame = after_frame, word == "|"
        if word == "|":
            continue
        if word in _ROLLS or (number and not (has_marks or all_frames)):
            yield _Mark(word, opens)
        elif re.fullmatch(r"[-0-9X/FG]+", word):
            after_frame = 1 < len(word) <= _LONGEST_FRAME
            for place, text in enumerate(word, 1):
                # Digits that are not a whole frame, such as a last 11, are more likely a mistyped roll.
                closes = after_frame and number and place == len(word)
                yield _Mark(text, place == 1 and (opens or after_frame), closes)
        else:
            raise NotationError(
                f"{reprlib.repr(word)} is not a roll; write 0 to 10, X for a strike, / for a spare "
                "and -, F or G for no pins."
            )


def _fill(marks: list[_Mark], rules: Rules) -> ScoreSheet:
    sheet = ScoreSheet(rules)
    for number, mark in enumerate(marks, 1):
        try:
            sheet = _add(sheet, mark)
        except IllegalMoveError as reason:
            raise IllegalMoveError(f"Roll {number} ({mark.text[:12]}) is impossible: {reason}.") from None
    return sheet


def _add(sheet: ScoreSheet, mark: _Mark) -> ScoreSheet:
    if mark.opens_frame:
        _check_frame_is_whole(sheet)
    if mark.continues_frame and not sheet.rack_rolls and len(sheet.frames) < FRAMES:
        raise IllegalMoveError(f"frame {len(sheet.frames)} is already over")
    if mark.text != "/":
        sheet = sheet.roll(_ROLLS.get(mark.text, -1))
    elif len(sheet.rack_rolls) == 1 or sheet.complete:
        sheet = sheet.roll(TEN - sum(sheet.rack_rolls))
    else:
        raise IllegalMoveError("/ is a spare, which only the second ball at a rack can make")
    if mark.closes_frame:
        _check_frame_is_whole(sheet)
    return sheet


def _check_frame_is_whole(sheet: ScoreSheet) -> None:
    """The tenth frame is excused, since its fill balls are often written apart."""
    if sheet.rack_rolls and len(sheet.frames) < FRAMES:
        written = f"{len(sheet.rack_rolls)} of its {sheet.rules.balls} balls"
        raise IllegalMoveError(f"frame {len(sheet.frames)} is written with {written}")


def _under_other_rules(marks: list[_Mark], rules: Rules) -> ScoreSheet | None:
    try:
        return _fill(marks, replace(rules, balls=2 if rules.balls == 3 else 3))
    except IllegalMoveError:
        return None


def _suggest(sheet: ScoreSheet) -> str:
    balls, preset = ("two", "sackson") if sheet.rules.balls == 2 else ("three", "henle")
    return f"{balls}-ball frames; try {with_value('rules', preset)}."
