"""The verbs that take a game, and the command that each game has for each of them.

A game's commands are imported only when one is run or listed, which keeps `--help` quick.
"""

from collections.abc import Callable
from typing import Any

import typer
from typer.core import TyperGroup

from analytics.cli.options import PlainCommand
from analytics.registry import BoardEntry, BowlingEntry, GameEntry, LastWordEntry, entries


def _typer_command(name: str, function: Callable[..., Any], cls: Any = PlainCommand, **settings: Any) -> Any:
    single = typer.Typer(add_completion=False, rich_markup_mode=None)
    single.command(name, cls=cls, **settings)(function)
    return typer.main.get_command(single)


def _command(entry: GameEntry, verb: str | None) -> Any:
    """The game's command for a verb, or None if it has none."""
    functions: dict[str | None, Callable[..., Any]] = {}
    settings: dict[str | None, dict[str, Any]] = {}  # for typer
    if isinstance(entry, BowlingEntry):
        from analytics.cli import bowling

        functions = {
            "simulate": bowling.simulate_command,
            "advise": bowling.advise_command,
            "evaluate": bowling.evaluate_command,
            "solve": bowling.solve_command,
            "score": bowling.score_command,
            "play": bowling.play_command,
            "drill": bowling.drill_command,
        }
        settings = {"score": bowling.SCORE_SETTINGS}
    elif isinstance(entry, LastWordEntry):
        from analytics.cli import lastword

        functions = {
            "simulate": lastword.simulate_command,
            "advise": lastword.advise_command,
            "play": lastword.play_command,
            "drill": lastword.drill_command,
        }
        settings = {"advise": lastword.ADVISE_SETTINGS}
    elif isinstance(entry, BoardEntry):
        from analytics.cli import boards

        functions = {
            "solve": boards.solve_command(entry),
            "play": boards.play_command(entry),
            "drill": boards.drill_command(entry),
        }
    if verb not in functions:
        return None
    return _typer_command(entry.name, functions[verb], **settings.get(verb, {}))


class GameGroup(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return [entry.name for entry in entries() if _command(entry, self.name)]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        for entry in entries():
            if entry.name == cmd_name:
                return _command(entry, self.name)
        return None

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if all(entry.name != args[0] for entry in entries()):  # a mistyped name is compared with all of them
            self.commands = {name: self.get_command(ctx, name) for name in self.list_commands(ctx)}
        return super().resolve_command(ctx, args)


class SolveGroup(GameGroup):
    """`solve` has two commands besides the games."""

    def list_commands(self, ctx: Any) -> list[str]:
        return [*super().list_commands(ctx), "check", "article"]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        from analytics.cli.boards import article_command, check_command

        if cmd_name == "check":
            return _typer_command(cmd_name, check_command)
        if cmd_name == "article":
            return _typer_command(cmd_name, article_command)
        return super().get_command(ctx, cmd_name)


def game_group(description: str, group: type[GameGroup] = GameGroup) -> typer.Typer:
    return typer.Typer(cls=group, help=description, no_args_is_help=True, rich_markup_mode=None)
