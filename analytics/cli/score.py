"""`analytics score bowling`."""

import re
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from analytics.cli.bowling_options import Balls, MiddlePin, Preset, Touch
from analytics.cli.console import say, say_json
from analytics.cli.options import Json

_VALUE_FLAGS = ("--rules", "--balls")


class _Marks(TyperCommand):
    """Once the rolls have begun, "--" is two misses, where any other command would drop it."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        begun, kept = False, []
        for before, arg in zip(["", *args], args, strict=False):
            kept.append("-- " if begun and arg == "--" else arg)
            begun |= before not in _VALUE_FLAGS and not re.match("--[a-z]", arg)
        return super().parse_args(ctx, kept)


SETTINGS = {"cls": _Marks, "context_settings": {"ignore_unknown_options": True}}


def command(
    rolls: Annotated[
        list[str] | None,
        typer.Argument(metavar="ROLL...", help="0 to 10, or X (strike), / (spare) and - (miss)."),
    ] = None,
    rules: Preset = "henle",
    balls: Balls = None,
    middle_pin: MiddlePin = None,
    touch: Touch = None,
    as_json: Json = False,
) -> None:
    """Draw the score sheet of a game of Bowling Solitaire, whole or in part.

    \b
    Examples:
      analytics score bowling 10 7 3 5 2 1
      analytics score bowling "X 7/ 9- X -8 8/ -6 X X X81" --rules sackson
    """
    from analytics.bowling import Rules, score

    sheet = score(rolls or [], rules=Rules.of(rules, balls=balls, middle_pin=middle_pin, touch=touch))
    if as_json:
        say_json(sheet.to_json())
    else:
        say(str(sheet))
