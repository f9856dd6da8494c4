"""`analytics compile`: compile the kernels ahead of their first use."""

from typing import Annotated

import typer

from analytics.cli.console import say, say_json
from analytics.cli.options import Json


def command(
    games: Annotated[list[str] | None, typer.Argument(metavar="GAME", help="By default, every game.")] = None,
    as_json: Json = False,
) -> None:
    """Compile the kernels now, so that no later command waits.

    They are cached for processors like this one; any other compiles its own on first use.

    \b
    Examples:
      analytics compile
      analytics compile bowling
      ANALYTICS_CACHE=/opt/analytics analytics compile
    """
    from analytics.api import compile_kernels
    from analytics.support.caches import cache_folder

    seconds, folder = compile_kernels(games or ()), cache_folder("kernels")
    if as_json:
        say_json({"cache": str(folder), "seconds": seconds})
        return
    for game, taken in seconds.items():
        say(f"{game}: ready in {taken:.1f} s")
    say(f"The kernels are in {folder}")
