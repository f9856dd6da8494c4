"""The rules record, its presets, and which groups of pins it lets a card fell."""

from __future__ import annotations

import re
import reprlib
from collections.abc import Collection, Iterable
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any, TypeVar

from analytics.bowling.game.cards import BACK_ROW, GROUPS, MIDDLE_PIN, NEIGHBOURS, PINS
from analytics.errors import InputError
from analytics.support.context import as_flag, named
from analytics.support.options import changed_words, flag_words, one_of, option, options_of
from analytics.support.text import listed

T = TypeVar("T")

FRAMES = 10


def _switch(declared: T, says: str, otherwise: str = "") -> T:
    """An option with its sentence for reports, in which {} is its value, and the one for when it is off."""
    plain: Any = declared
    return field(default=plain.default, metadata={**plain.metadata, "says": says, "otherwise": otherwise})


def _pile_sizes(given: object) -> tuple[int, ...]:
    """From three numbers, or from text such as "4,3,3"."""
    text = " ".join(map(str, given)) if isinstance(given, Iterable) and not isinstance(given, str) else given
    found = re.fullmatch(r"\s*([1-8])[\s,;/-]*([1-8])[\s,;/-]*([1-8])\s*", str(text))
    if not found or sum(map(int, found.groups())) != 10:
        raise InputError(
            "The piles are three, each of at least one card and of ten cards in all, such as 4,3,3; "
            f"not {reprlib.repr(given)}."
        )
    return tuple(map(int, found.groups()))


@dataclass(frozen=True)
class Rules:
    """The switches. The defaults are the preset `henle`."""

    balls: int = _switch(option(3, "How many balls each frame has.", metavar="2|3"), "A frame has {} balls.")
    middle_pin: bool = _switch(
        option(True, "Let a rack's first play take pin 5, the middle one, alone."),
        "Pin 5 may fall alone as the first play.",
        "Pin 5 cannot fall alone as the first play.",
    )
    touch: bool = _switch(
        option(False, "After the first play, each play must take a pin next to a fallen one."),
        "Once a pin is down, a group must touch a gap.",
        "Once a pin is down, any group may fall.",
    )
    piles: tuple[int, ...] = _switch(
        option((5, 3, 2), "The sizes of the three piles, which add up to 10.", metavar="N,N,N"),
        "The piles hold {} cards.",
    )
    back_row: bool = _switch(
        option(False, "Let a rack's first play take pins of the back row, 7 to 10."),
        "The back row may fall first.",
        "The back row cannot be hit while all ten pins stand.",
    )
    touch_all: bool = _switch(
        option(False, "After the first play, every pin taken must be next to a fallen one."),
        "Once a pin is down, every pin of a group must touch a gap.",
    )
    # The preset that was asked for, or else the nearest. It names the rules, and has no part in play.
    preset: str = field(default="", compare=False)

    def __post_init__(self) -> None:
        if self.balls not in (2, 3):
            raise InputError(f"A frame has 2 or 3 balls, not {self.balls!r}.")
        object.__setattr__(self, "piles", _pile_sizes(self.piles))
        for switch in options_of(self):
            value = getattr(self, switch.name)
            if switch.kind is bool and value not in (True, False):
                raise InputError(f"The switch {named(switch.name)} is true or false, not {value!r}.")
            object.__setattr__(self, switch.name, switch.kind(value))
        object.__setattr__(self, "touch", self.touch or self.touch_all)
        if not self.preset:
            nearest = min(PRESETS.values(), key=lambda preset: len(changed_words(self, preset)))
            object.__setattr__(self, "preset", nearest.preset)

    @classmethod
    def of(cls, rules: Rules | str = "henle", **switches: Any) -> Rules:
        """A preset, with the switches that are given changed. One given as None stays as it is.

        >>> Rules.of("sackson", balls=3).name, Rules.of(touch=True).name
        ('sackson-balls-3', 'henle-touch')
        """
        base = rules if isinstance(rules, Rules) else PRESETS[one_of(rules, PRESETS, "rules")]
        if unknown := switches.keys() - base.switches:
            known = ", ".join(map(named, base.switches))
            raise InputError(f"There is no option {named(min(unknown))}; the rules' switches are {known}.")
        rules = replace(base, **{name: value for name, value in switches.items() if value is not None})
        if rules.touch_all and switches.get("touch") is False:
            raise InputError(f"{named('touch_all')} is the strict touch rule, so it needs {named('touch')}.")
        return rules

    @property
    def switches(self) -> dict[str, Any]:
        return {switch.name: getattr(self, switch.name) for switch in options_of(self)}

    @property
    def changes(self) -> dict[str, Any]:
        """The switches that differ from the preset's. The strict touch rule stands for the other too."""
        usual = PRESETS[self.preset].switches | ({"touch": True} if self.touch_all else {})
        return {name: value for name, value in self.switches.items() if value != usual[name]}

    @property
    def flags(self) -> tuple[str, ...]:
        """The command-line flags for these rules: the preset, then what differs from it."""
        return as_flag("rules"), self.preset, *flag_words(self.changes)

    @property
    def name(self) -> str:
        """Such as "henle" or "henle-balls-2"."""
        return "-".join(flag.lstrip("-").replace(",", "-") for flag in self.flags[1:])

    @property
    def description(self) -> str:
        """A sentence for each switch."""
        wordings = {switch.name: switch.metadata for switch in fields(self)}
        sentences = []
        for name, value in self.switches.items():
            text = listed([str(part) for part in value]) if isinstance(value, tuple) else value
            sentences.append(wordings[name]["says" if value else "otherwise"].format(text))
        return " ".join(filter(None, sentences))

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"piles": list(self.piles)}

    def objection(self, group: tuple[int, ...], standing: Collection[int]) -> str | None:
        """Why these pins, in rising order, cannot fall together whatever their cards; None if they can."""
        if not 1 <= len(group) <= 3:
            return "a card fells one to three pins"
        if down := [pin for pin in group if pin not in standing]:
            return f"pin {down[0]} is not standing"
        if group not in GROUPS:
            return "the pins do not touch each other"
        if len(standing) == len(PINS):
            if not self.back_row and any(pin in BACK_ROW for pin in group):
                return "the back row cannot be hit while all ten pins stand"
            if group == (MIDDLE_PIN,) and not self.middle_pin:
                return "pin 5 cannot fall alone while all ten pins stand"
        elif self.touch:
            walled_in = [pin for pin in group if all(near in standing for near in NEIGHBOURS[pin])]
            if len(walled_in) == len(group):
                return "none of the pins touches a gap"
            if walled_in and self.touch_all:
                return f"pin {walled_in[0]} touches no gap"
        return None


PRESETS: dict[str, Rules] = {
    "henle": Rules(preset="henle"),
    "sackson": Rules(balls=2, middle_pin=False, touch=True, preset="sackson"),
}
