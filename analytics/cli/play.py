"""`analytics play`: a match at the terminal, whatever its game, saved after every move."""

import io
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import typer

from analytics.cli.console import remark, say
from analytics.cli.options import typed_flags, typed_options
from analytics.coach.library import FOLDER, Opener, RecordFile, begun
from analytics.coach.match import Match
from analytics.errors import AnalyticsError, ConflictError, InputError, StorageError
from analytics.registry import entry_of
from analytics.report.document import wrapped
from analytics.support.options import flag_words
from analytics.support.outputs import Kind, check_output, make_folder, write_file
from analytics.support.text import command_line


@dataclass
class Keeper:
    """A game goes on when its disk is full, and is warned of it once."""

    file: RecordFile
    failing: bool = False

    def keep(self, match: Match) -> Match:
        """Save the match, and give the one to go on with, which is another if it has gone on elsewhere."""
        try:
            self.file.save(match)
        except ConflictError:
            say(_MOVED_ON)
        except (AnalyticsError, OSError) as error:
            if not self.failing:
                remark(f"The game is not saved. {error}")
            self.failing = True
            return match
        self.failing = False
        return self.file.match


_MOVED_ON = "The game has gone on elsewhere, so nothing was done here. This is how it stands now."
_SHORT = {"h": "hint", "u": "undo", "?": "help", "": "help", "q": "quit", "exit": "quit"}


def play_at_terminal(file: RecordFile, flags: list[str]) -> None:
    """Play until the game ends or the player leaves. Resuming or reviewing it needs `flags` again."""
    prepare_input()
    match, keeper = file.match, Keeper(file)
    seed = "" if match.seed is None else f"Seed {match.seed}. "
    say(f"{seed}The game is saved in {file.path} after every move.")
    explained = set()
    try:
        while True:
            while (replied := match.reply()) is not match:
                match = keeper.keep(replied)
            say(f"\n{match.draw()}\n")
            if match.over:
                break
            if match.instructions not in explained:
                explained.add(match.instructions)
                say(f"{_help(match)}\n")
            match = _ask(match, keeper)
    except (EOFError, KeyboardInterrupt):
        say()
    if keeper.failing:
        match = keeper.keep(match)
    if keeper.failing:
        say(match.record())
        raise StorageError("The record above is not saved; copy it into a file to keep the game.")
    if match.over:
        review = match.review()
        for text in filter(None, [review.verdict, review.lesson]):
            say(wrapped(text) + "\n")
    else:
        say(f"To go on: {command_line('play', match.game, '--resume', file.path, *flags)}")
    if match.over and file.path.parent == FOLDER:
        say(f"To see your progress: {command_line('review', match.game, FOLDER, *flags)}")
    say(f"To review: {command_line('review', match.game, file.path, *flags)}")


def prepare_input() -> None:
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401 (importing it gives `input` its arrow keys)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")


def ask(prompt: str) -> tuple[str, str]:
    """A line as it was typed, and as the command that it may be. To quit is as the end of the input."""
    typed = input(f"{prompt}> ").strip()
    if not sys.stdin.isatty():
        say(typed)
    command = _SHORT.get(typed.lower(), typed.lower())
    if command == "quit":
        raise EOFError
    return typed, command


def _help(match: Match) -> str:
    return wrapped(f"{match.instructions} You can also type hint, undo, show, help or quit.")


def _ask(match: Match, keeper: Keeper) -> Match:
    """Answer commands and refuse illegal moves, until there is a table to draw."""
    while True:
        typed, command = ask(match.prompt)
        if keeper.file.catch_up():
            say(_MOVED_ON)
            return keeper.file.match
        if not keeper.failing:
            match = keeper.file.match  # another door may have added to its header
        try:
            match command:
                case "undo":
                    return keeper.keep(match.undo())
                case "show":
                    return match
                case "hint":
                    say(f"\n{match.hint()}\n")
                    asked, match = match, keeper.keep(match.after_hint())
                    if match.version != asked.version:
                        return match
                case "help":
                    say(_help(match))
                case _:
                    return keeper.keep(match.play(typed))
        except InputError as error:
            say(wrapped(str(error)))


def play(
    context: typer.Context,
    save: Path | None,
    resume: Path | None,
    force: bool,
    flags: Sequence[str] = (),
    **options: Any,
) -> None:
    """`flags` are those that the command to resume the game must repeat."""
    from analytics.api import new_match, open_match

    game, given = str(context.info_name), typed_options(context, options)
    again = {name: value for name, value in given.items() if name in entry_of(game).opening_options}
    opener = partial(open_match, game=game, **again)
    if resume is None:
        file = _new_file(save, opener, new_match(game, **given), force)
    elif clashes := given.keys() - {*again, "player"}:
        flag = typed_flags(context)[min(clashes)]
        raise InputError(f"A resumed game has the settings of its record; leave out {flag}.")
    elif str(resume) == "-":
        raise InputError("The moves are read from standard input, so the record has to be a file.")
    else:
        file = RecordFile.load(resume.expanduser(), opener)
        if save not in (None, resume):
            file = _new_file(save, opener, file.match, force)
        file.save(file.match.with_player(options.get("player")))
    budget = flag_words({"budget": given.get("budget")})
    play_at_terminal(file, [*flags, *budget])


def _new_file(save: Path | None, opener: Opener, match: Match, force: bool) -> RecordFile:
    path = make_folder(FOLDER) if save is None else save.expanduser()
    match = match if match.over else begun(match)
    if path.is_dir() or not path.exists():
        return RecordFile.create(path, opener, match)
    record = Kind(f"a record of {match.game}", lambda old: RecordFile.load(old, opener) is not None)
    check_output(path, record, force)
    if not force:
        raise InputError(f"{save} is already there; go on with it (--resume) or choose another name.")
    write_file(path, match.record().encode())
    return RecordFile.load(path, opener)
