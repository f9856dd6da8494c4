"""Options, each declared once as a dataclass field, and the numbers that callers give for them."""

import dataclasses
import re
import reprlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import MISSING, dataclass
from decimal import Decimal, InvalidOperation
from numbers import Real
from pathlib import PurePath
from typing import Any, TypeVar, get_args, get_origin

from analytics.errors import InputError, NotationError
from analytics.support.context import as_flag, named
from analytics.support.text import command_line, listed

_GROUPED = re.compile(r"\d{1,3}([,_\s]\d{3})+")
_MAX_DIGITS = 30
_KINDS = {bool: "true or false", int: "a whole number", str: "text"}

T = TypeVar("T")
REQUIRED: Any = MISSING  # in place of the default of an option that must be given


def parse_count(text: str) -> int:
    """A whole number as people write it.

    >>> {parse_count(text) for text in ("1000000", "1e6", "1_000_000", "1,000,000")}
    {1000000}
    """
    typed = text.strip()
    try:
        number = Decimal(re.sub(r"\D", "", typed) if _GROUPED.fullmatch(typed) else typed)
    except InvalidOperation:
        number = Decimal("NaN")
    if not number.is_finite() or number != number.to_integral_value():
        raise NotationError(f"{reprlib.repr(typed)} is not a whole number, such as 5000, 1e6 or 1,000,000.")
    if number.adjusted() > _MAX_DIGITS:
        raise NotationError(f"{reprlib.repr(typed)} is far too large.")
    return int(number)


def whole_number(value: object, what: str, least: int, most: int | None = None) -> int:
    """A whole number within limits. Floats such as 1e6 count."""
    if isinstance(value, bool) or not isinstance(value, Real) or value % 1 != 0:
        raise InputError(f"{what} must be a whole number, not {value!r}.")
    number = int(value)  # type: ignore[call-overload]
    if number < least or (most is not None and number > most):
        limits = f"at least {least:,}" if most is None else f"from {least:,} to {most:,}"
        raise InputError(f"{what} must be {limits}, not {number:,}.")
    return number


def one_of(typed: object, choices: Collection[str], what: str) -> str:
    """The choice that was typed, in any letter case.

    >>> one_of(" Henle", ("henle", "sackson"), "rules")
    'henle'
    """
    name = str(typed).strip().lower()
    if name not in choices:
        raise InputError(f"Unknown {what} {reprlib.repr(typed)}; choose {listed(list(choices), 'or')}.")
    return name


@dataclass(frozen=True)
class Option:
    """A field of a game's rules or of a request, from which its flag and its HTTP field are made."""

    name: str
    default: Any
    help: str = ""
    annotation: Any = None
    metavar: str | None = None
    choices: tuple[Any, ...] = ()
    example: Any = None  # another value, for the examples in a command's help
    positional: bool = False  # on the command line it has no flag
    is_count: bool = True  # on the command line a whole number may be written as 1e6 or 1,000
    has_items: bool = False  # over HTTP a list may stand for the text
    limits: tuple[int, int] = (0, 10**6)  # of a whole number over HTTP

    @property
    def kind(self) -> type:
        """A switch, a whole number, text, a tuple of whole numbers, or a `Sequence` of texts."""
        if get_origin(self.annotation) is Sequence:
            return Sequence
        if self.default is None:
            return get_args(self.annotation)[0]
        return self.annotation if self.default is REQUIRED else type(self.default)

    @property
    def key(self) -> str:
        """Its name in a game record."""
        return self.name.replace("_", "-")


def option(default: T, help: str, **details: Any) -> T:
    """Declare a field of a dataclass, with what users are told of it. The `details` are those of `Option`."""
    return dataclasses.field(default=default, metadata={"option": {"help": help, **details}})


def options_of(owner: Any) -> list[Option]:
    """The fields of a dataclass or of an instance of one, but for those that equality passes over."""
    fields = dataclasses.fields(owner) if dataclasses.is_dataclass(owner) else ()
    return [
        Option(field.name, field.default, annotation=field.type, **field.metadata.get("option", {}))
        for field in fields
        if field.compare
    ]


def value_text(value: Any) -> str:
    return ",".join(map(str, value)) if isinstance(value, tuple) else str(value)


def changed_options(values: Any, base: Any = None) -> dict[str, Any]:
    """The options in which `values` differs from `base`, or else from the defaults."""
    return {
        each.name: getattr(values, each.name)
        for each in options_of(values)
        if getattr(values, each.name) != getattr(base, each.name, each.default)
    }


def changed_words(values: Any, base: Any = None) -> list[str]:
    return flag_words(changed_options(values, base))


def flag_words(options: Mapping[str, Any]) -> list[Any]:
    """What sets these options on the command line. None sets nothing, and a list repeats its flag.

    >>> flag_words({"piles": (4, 3, 3), "touch": False, "seed": None, "exclude": ["a", "b"]})
    ['--piles', '4,3,3', '--no-touch', '--exclude', 'a', '--exclude', 'b']
    """
    words: list[Any] = []
    for name, given in options.items():
        for value in given if isinstance(given, list) else [given]:
            if isinstance(value, bool):
                words.append(as_flag(name if value else f"no_{name}"))
            elif value is not None:
                words += [as_flag(name), value if isinstance(value, PurePath) else value_text(value)]
    return words


def repeat_command(verb: str, game: str, /, **options: Any) -> str:
    """The command that asks a question again.

    >>> repeat_command("simulate", "bowling", deals=1000, back_row=True)
    'analytics simulate bowling --deals 1000 --back-row'
    """
    return command_line(verb, game, *flag_words(options))


def check_types(values: Any) -> None:
    """Hold each switch, number and text to its type, since JSON may bring anything."""
    for each in options_of(values):
        value = getattr(values, each.name)
        if each.kind in _KINDS and type(value) is not each.kind:
            raise InputError(
                f"The option {named(each.name)} should be {_KINDS[each.kind]}, not {reprlib.repr(value)}."
            )
