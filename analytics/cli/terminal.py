"""Playing a match at the terminal, whatever its game."""

import io
import shlex
import sys
from contextlib import suppress

from analytics.cli.console import remark, say
from analytics.cli.saving import RecordFile
from analytics.coach.match import Match
from analytics.coach.text import wrapped
from analytics.errors import AnalyticsError, InputError

_COMMANDS = "You can also type hint, undo, show, help or quit."
_SHORT = {"h": "hint", "u": "undo", "?": "help", "q": "quit", "exit": "quit", "board": "show"}


def play_at_terminal(match: Match, file: RecordFile, flags: list[str]) -> None:
    """Play until the game ends or the player leaves. Resuming or reviewing it needs `flags` again."""
    _prepare_input()
    seed = "" if match.seed is None else f"Seed {match.seed}. "
    say(f"{seed}The game is saved in {file.path} after every move.")
    if not match.over:
        say(wrapped(f"{match.instructions} {_COMMANDS}"))
    try:
        while True:
            _keep(match := match.reply(), file)
            say(f"\n{match.draw()}\n")
            if match.over:
                break
            _keep(match := _ask(match), file)
    except (EOFError, KeyboardInterrupt):
        say()
    finally:
        if not _keep(match, file):
            say(f"This is the record; copy it into a file to keep the game.\n\n{match.record()}")
    path = str(file.path)
    if not match.over:
        say(f"To go on: {shlex.join(['analytics', 'play', match.game, '--resume', path, *flags])}")
    else:
        say(wrapped(match.review().verdict))
    say(f"To review: {shlex.join(['analytics', 'review', match.game, path, *flags])}")


def _prepare_input() -> None:
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401 (importing it gives `input` its arrow keys)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")


def _keep(match: Match, file: RecordFile) -> bool:
    """A game goes on when its disk is full, and is saved again when it can be."""
    try:
        file.save(match.record())
    except (AnalyticsError, OSError) as error:
        remark(f"The game is not saved. {error}")
        return False
    return True


def _ask(match: Match) -> Match:
    """Answer commands and refuse illegal moves, until there is a table to draw."""
    while True:
        typed = input(f"{match.prompt}> ").strip()
        if not sys.stdin.isatty():
            say(typed)
        try:
            match _SHORT.get(typed.lower(), typed.lower()):
                case "quit":
                    raise EOFError
                case "undo":
                    return match.undo()
                case "show":
                    return match
                case "hint":
                    say(f"\n{match.hint()}\n")
                case "help" | "":
                    say(wrapped(f"{match.instructions} {_COMMANDS}"))
                case _:
                    return match.play(typed)
        except InputError as error:
            say(wrapped(str(error)))
