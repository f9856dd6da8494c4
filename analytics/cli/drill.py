"""`analytics drill`: puzzles at the terminal or on a worksheet, whatever their game."""

from collections import deque
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

import typer

from analytics.cli.console import remark, say, say_json
from analytics.cli.options import DrillOptions, report_target, typed_options
from analytics.cli.play import ask, prepare_input
from analytics.coach.drill import Drill, Puzzle, Reply
from analytics.coach.history import DrillHistory, read_history, update_history, write_history
from analytics.coach.library import FOLDER, history_name
from analytics.errors import AnalyticsError, InputError
from analytics.report.document import wrapped
from analytics.requests import DrillQuestion
from analytics.support.options import options_of
from analytics.support.outputs import Kind, check_output
from analytics.support.text import command_line, counted

_AGAIN = "once more"
_FIRST_FORMAT = Kind.matching("a drill history", r'"missed": *\[')
_HISTORY = Kind("a drill history", lambda path: read_history(path) is not None)
_GAP = 3  # other positions before a missed one is set again


@dataclass
class HistoryFile:
    """A drill goes on when its disk is full. It is warned of that once, and its answers wait for room."""

    path: Path
    history: DrillHistory  # as it was last read or written
    is_foreign: bool = False  # and to be replaced, by --force, at the first answer
    unsaved: list[Reply] = field(default_factory=list)

    @classmethod
    def open(cls, options: DrillOptions, game: str) -> Self:
        """A library's history is in its folder. Release 0.2 kept that of any folder under records/."""
        usual = FOLDER / history_name(game)
        folders = [path for name in options.records or () if (path := Path(name).expanduser()).is_dir()]
        path = (options.history or (folders[0] / usual.name if folders else usual)).expanduser()
        if not (options.history or path.exists()) and _FIRST_FORMAT.admits(usual):
            return cls(path, read_history(usual))
        if options.history and options.force and not _HISTORY.admits(path):
            return cls(check_output(path, _HISTORY, force=True), DrillHistory(), is_foreign=True)
        return cls(path, read_history(path))

    def keep(self, *replies: Reply) -> None:
        is_warned = bool(self.unsaved)
        self.unsaved += replies
        try:
            if self.is_foreign:
                write_history(self.path, self.history)
                self.is_foreign = False
            self.history, self.unsaved = update_history(self.path, self._with_unsaved), []
        except AnalyticsError as error:
            if not is_warned:
                remark(f"The drill's history is not saved. {error}")

    def _with_unsaved(self, stored: DrillHistory) -> DrillHistory:
        history = stored if stored.cards else self.history
        for reply in self.unsaved:
            history = reply.added_to(history)
        return history


def drill_at_terminal(drill: Drill, file: HistoryFile) -> None:
    """Set each position, and once more each that is missed, until they are done or the player leaves."""
    say(f"{drill.title} ({counted(len(drill.puzzles), 'position')}; {drill.subtitle})")
    say(wrapped(drill.schedule.summary))
    for other in drill.others:
        say(wrapped(f"Also under {other.variant}. {other.summary}"))
    if not drill.puzzles:
        return
    prepare_input()
    say(f"\n{_help(drill.puzzles[0])}")
    waiting = deque(enumerate(drill.puzzles, 1))
    first_replies: list[Reply] = []
    try:
        while waiting:
            number, puzzle = waiting.popleft()
            say(f"\nPosition {number} of {len(drill.puzzles)}, {puzzle.source}\n\n{puzzle}\n")
            reply = _reply(puzzle, file)
            if reply and puzzle.source != _AGAIN:
                first_replies.append(reply)
                if reply.missed and waiting:
                    waiting.insert(_GAP, (number, replace(puzzle, source=_AGAIN)))
    except (EOFError, KeyboardInterrupt):
        say()
    if file.unsaved:
        file.keep()
    right = sum(reply.right for reply in first_replies)
    good = sum(not reply.right and not reply.missed for reply in first_replies)
    nearly = f", and {good} more good" if good else ""
    if first_replies:
        say(f"\nRight at the first try: {right} of {len(first_replies)}{nearly}.")
    if first_replies and not file.unsaved:
        say(wrapped(f"{drill.schedule_by(file.history).summary} Your answers are kept in {file.path}."))


def _help(puzzle: Puzzle) -> str:
    return wrapped(f"Find the best move. {puzzle.match.how_to_answer} You can also type skip, help or quit.")


def _reply(puzzle: Puzzle, file: HistoryFile) -> Reply | None:
    """Ask until a legal move comes, and answer it. None if the position is skipped."""
    while True:
        typed, command = ask("Your move")
        if command == "skip":
            return None
        if command in ("help", "hint", "undo"):
            say(_help(puzzle))
        elif command == "show":
            say(f"\n{puzzle}\n")
        else:
            try:
                reply = puzzle.answer(typed)
            except InputError as error:
                say(wrapped(str(error)))
                continue
            file.keep(reply)
            say("\n" + "\n\n".join(map(wrapped, reply.paragraphs)))
            return reply


def drill(context: typer.Context, drill_options: DrillOptions, **options: Any) -> None:
    from analytics.api import new_drill

    game = str(context.info_name)
    target = report_target(
        "worksheet", f"drill-{game}", drill_options.formats, drill_options.out, drill_options.force
    )
    if target and drill_options.history:
        raise InputError("A worksheet is the same for everyone, so it has no --history.")
    file = None if target else HistoryFile.open(drill_options, game)
    if drill_options.records:  # they hold their rules, so others count only if typed, to choose games
        options = typed_options(context, options)
    options |= {each.name: getattr(drill_options, each.name) for each in options_of(DrillQuestion)}
    records = [Path(name) for name in drill_options.records or ()]
    found = new_drill(game, records, history=file.history if file else None, **options)
    for skipped in found.skipped:
        remark(str(skipped))
    files = target.write(found.document()) if target else []
    for path in files:
        remark(f"Wrote {path}")
    if drill_options.as_json:
        say_json(found.to_json() | ({"files": list(map(str, files))} if files else {}))
    elif file:
        if not drill_options.records and any(FOLDER.glob(f"{game}-*.txt")):
            remark(f"To drill your own mistakes: {command_line('drill', game, FOLDER)}")
        drill_at_terminal(found, file)
