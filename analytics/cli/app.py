"""The `analytics` command. Its modules import heavy libraries only inside their commands."""

import importlib
import io
import logging
import os
import sys
from typing import Annotated

import typer

from analytics.cli.console import remark
from analytics.errors import AnalyticsError, InputError
from analytics.notes import LOGGER
from analytics.version import __version__

BAD_INPUT, FAILURE = 2, 1


def _group(description: str) -> typer.Typer:
    return typer.Typer(help=description, no_args_is_help=True, rich_markup_mode=None)


app = typer.Typer(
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
    """Exact play, advice and statistics for five games by Sid Sackson.

    \b
    Examples:
      analytics simulate bowling --deals 1e4
      analytics advise lastword "Fasten seat belts"
      analytics solve hold-that-line --size 4x4
      analytics serve
    """


_groups = {
    "simulate": _group("Play many games and store them as Parquet."),
    "advise": _group("Rank the moves of a position."),
    "score": _group("Score a game."),
}
for _name, _typer in _groups.items():
    app.add_typer(_typer, name=_name)
for _path in (
    "simulate.bowling",
    "simulate.lastword",
    "advise.bowling",
    "advise.lastword",
    "score",
    "solve",
    "report",
    "play",
    "review",
    "serve",
    "study",
):
    try:
        _module = importlib.import_module(f"analytics.cli.{_path}")
    except Exception as _error:
        if not isinstance(_error, ModuleNotFoundError):
            remark(f"{_path}: {_error!r}")
        continue
    _verb, _, _game = _path.partition(".")
    if hasattr(_module, "app"):
        app.add_typer(_module.app, name=_verb)
    elif _verb in _groups:
        _groups[_verb].command(_game or "bowling", **getattr(_module, "SETTINGS", {}))(_module.command)
    else:
        app.command(_verb)(_module.command)


class _Remarks(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        remark(record.getMessage())


def main() -> None:
    """Run a command, and turn any failure into one message and an exit code."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    LOGGER.handlers = [_Remarks()]
    LOGGER.setLevel(logging.INFO)
    LOGGER.propagate = False
    try:
        app(prog_name="analytics")
    except Exception as error:
        if os.environ.get("ANALYTICS_DEBUG"):
            raise
        if isinstance(error, AnalyticsError | OSError):
            remark(f"Error: {error}")
        else:
            remark(f"Error: {type(error).__name__}: {error} (set ANALYTICS_DEBUG=1 for the traceback)")
        sys.exit(BAD_INPUT if isinstance(error, InputError) else FAILURE)
