"""The flags that choose the rules and the objective of Bowling Solitaire."""

from typing import Annotated

import typer

Preset = Annotated[
    str,
    typer.Option(
        "--rules",
        metavar="henle|sackson",
        help="henle: three balls, any group. sackson: two balls, and a group must touch a gap.",
    ),
]
Balls = Annotated[int | None, typer.Option(metavar="2|3", help="Balls a frame, in place of the preset's.")]
MiddlePin = Annotated[
    bool | None,
    typer.Option("--middle-pin/--no-middle-pin", help="Whether pin 5 may fall alone while all ten stand."),
]
Touch = Annotated[
    bool | None,
    typer.Option("--touch/--no-touch", help="Whether, once a pin is down, a group must touch a gap."),
]
Objective = Annotated[
    str,
    typer.Option(
        metavar="score|pins|strike",
        help="What to play for: the ten-frame score, the pins of this frame, or a strike.",
    ),
]
