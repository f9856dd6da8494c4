"""The `analytics` command. Its modules import heavy libraries only inside their commands."""

import io
import logging
import os
import sys
from contextlib import suppress
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from analytics.cli import compile as compile_ahead
from analytics.cli import review, serve
from analytics.cli.console import remark
from analytics.cli.groups import SolveGroup, game_group
from analytics.cli.options import PlainCommand
from analytics.cli.report import report_command, study_command
from analytics.cli.words import word_command
from analytics.errors import AnalyticsError, InputError
from analytics.support.context import LOGGER, as_flag, naming
from analytics.version import __version__

BAD_INPUT, FAILURE = 2, 1


class _InOrder(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        """Typer would list every single command before the first group."""
        return sorted(self.commands, key=lambda name: not isinstance(self.commands[name], TyperGroup))


app = typer.Typer(
    cls=_InOrder,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"sackson-analytics {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Exact play, advice and statistics for the five games of Jim Henle's column on Sid Sackson.

    \b
    Examples:
      analytics simulate bowling --deals 1e4
      analytics advise lastword "Fasten seat belts"
      analytics solve hold-that-line --size 4x4
      analytics serve
    """


_SOLVE = """Solve a board game, value bowling, or check Henle's claims.

\b
Examples:
  analytics solve hold-that-line --size 5x2
  analytics solve cutting-corners --after "SE1,1 SW2,1" --plot moves.png
  analytics solve springerle --board bfb/fbf/bfb
  analytics solve bowling --within 0.1
  analytics solve article
"""
_PLAY = """Play a game in the terminal, with hints and undo. It is saved after every move.

\b
Examples:
  analytics play bowling
  analytics play lastword --level greedy:common
  analytics play hold-that-line --engine first
  analytics play bowling --resume records/bowling-1969.txt
"""
_DRILL = """Practise on your own mistakes, or on new positions.

\b
Examples:
  analytics drill bowling
  analytics drill bowling records
  analytics drill hold-that-line --count 6 --format html,pdf
"""

# `groups.py` names the function behind each verb and game, such as `bowling.simulate_command`.
app.add_typer(game_group("Play many games and store them as Parquet."), name="simulate")
app.add_typer(game_group("Rank the moves of a position."), name="advise")
app.add_typer(game_group("Value each deal of a file or a run."), name="evaluate")
app.add_typer(game_group(_SOLVE, SolveGroup), name="solve")
app.add_typer(game_group("Score a game."), name="score")
app.add_typer(game_group(_PLAY), name="play")
app.add_typer(game_group(_DRILL), name="drill")
app.command("review", cls=review.ReviewCommand)(review.command)
app.command("word", cls=PlainCommand)(word_command)
app.command("report", cls=PlainCommand)(report_command)
app.command("study")(study_command)
app.command("serve")(serve.command)
app.command("compile", cls=PlainCommand)(compile_ahead.command)


class _Remarks(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        remark(record.getMessage())


def _set_encodings() -> None:
    """Pipes and files get UTF-8, where Windows would give them a code page that has no "−"."""
    for stream, encoding in ((sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8"), (sys.stderr, "utf-8")):
        if isinstance(stream, io.TextIOWrapper):
            with suppress(io.UnsupportedOperation):  # input that has been read from already
                stream.reconfigure(encoding=None if stream.isatty() else encoding, errors="replace")


def _came_of_ctrl_c(error: BaseException | None) -> bool:
    """A library that is being imported can turn Ctrl-C into an error of its own."""
    return error is not None and (isinstance(error, KeyboardInterrupt) or _came_of_ctrl_c(error.__context__))


def main() -> None:
    """Run a command, and turn any failure into one message and an exit code."""
    _set_encodings()
    LOGGER.handlers = [_Remarks()]
    LOGGER.setLevel(logging.INFO)
    LOGGER.propagate = False
    logging.getLogger("bs4").setLevel(logging.ERROR)  # it warns that an empty file could not be decoded
    try:
        with naming(as_flag):
            app(prog_name="analytics")
    except Exception as error:
        if not isinstance(error, AnalyticsError) and _came_of_ctrl_c(error):
            raise KeyboardInterrupt from None
        if os.environ.get("ANALYTICS_DEBUG"):
            raise
        if isinstance(error, AnalyticsError | OSError):
            remark(f"Error: {error}")
        else:
            remark(f"Error: {type(error).__name__}: {error} (set ANALYTICS_DEBUG=1 for the traceback)")
        sys.exit(BAD_INPUT if isinstance(error, InputError) else FAILURE)
