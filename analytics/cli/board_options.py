"""The flags that set up a board game, for `solve` and `play`."""

from typing import Annotated

import typer

from analytics.cli.options import count_option

Size = Annotated[str, typer.Option(metavar="CxR", help="Columns x rows of dots.")]
AnySlope = Annotated[bool, typer.Option("--any-slope", help="Allow lines of any slope.")]
Normal = Annotated[bool, typer.Option("--normal", help="The last player to draw wins.")]
Moves = Annotated[int, count_option("How many moves the game lasts.")]
EitherEnd = Annotated[bool, typer.Option("--either-end", help="One end on an enemy side is enough.")]
Board = Annotated[
    str, typer.Option(metavar="ROWS", help="Rows from the top: b is cut by \\, f by / and x by both.")
]
VertexTouch = Annotated[bool, typer.Option("--vertex-touch", help="A vertex reaches a side.")]
