"""The flags that several commands share, and those made from a dataclass's options."""

import inspect
import reprlib
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, get_origin, get_type_hints

import typer
from typer.core import TyperCommand

from analytics.cli.console import say, say_json
from analytics.errors import NotationError
from analytics.report.output import Target
from analytics.requests import DrillQuestion
from analytics.support import files
from analytics.support.context import as_flag
from analytics.support.options import REQUIRED, Option, options_of, parse_count, value_text

_NUMBERS = {int: "a whole number", float: "a number"}


def _count(text: str | int) -> int:
    try:
        return parse_count(str(text))
    except NotationError as error:
        raise typer.BadParameter(str(error)) from None


def _number(kind: type[int | float], text: str) -> float:
    try:
        return kind(text)
    except ValueError:
        raise typer.BadParameter(f"{reprlib.repr(text)} is not {_NUMBERS[kind]}.") from None


def count_option(description: str, metavar: str = "N") -> typer.models.OptionInfo:
    return typer.Option(parser=_count, metavar=metavar, help=description)


Json = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
RunFolder = Annotated[
    Path | None,
    typer.Option("--out", metavar="RUN", help="The run's folder. By default, one under runs/."),
]
Workers = Annotated[int | None, count_option("Threads to play on. By default one for each core.")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on the Dask cluster that has this scheduler.")
]
Save = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE", help="Where to save the game: a new file, or a folder. By default records/."
    ),
]
Resume = Annotated[Path | None, typer.Option(metavar="RECORD", help="Go on with a saved or typed game.")]
Formats = Annotated[
    str | None, typer.Option("--format", metavar="html,pdf", help="Write it as a document, to read or print.")
]
Out = Annotated[
    Path | None,
    typer.Option(metavar="FOLDER|FILE", help="Where to write the document. By default in reports/."),
]
Force = Annotated[bool, typer.Option("--force", help="Replace a file that is there, whatever it holds.")]


Command = Callable[..., None]


class PlainCommand(TyperCommand):
    """Its help leaves out the type, such as <list[str]>, that newer typer puts beside each argument."""

    def format_help(self, ctx: Any, formatter: Any) -> None:
        for each in self.params:
            if each.param_type_name == "argument":
                vars(each)["display_type_rich"] = lambda ctx: None
        super().format_help(ctx, formatter)


def parameter(name: str, annotation: Any, default: Any) -> inspect.Parameter:
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, annotation=annotation, default=default)


def flag_for(option: Option, *, overrides: bool = False, **settings: Any) -> inspect.Parameter:
    """A flag that `overrides` a preset is None unless it is given. The `settings` are typer's."""
    kind: Any = option.kind
    names, default = [as_flag(option.name)], option.default
    metavar = option.metavar or "|".join(map(value_text, option.choices)) or None
    if kind is bool and (overrides or default):
        names = [f"{as_flag(option.name)}/{as_flag(f'no_{option.name}')}"]
    elif kind in _NUMBERS:
        is_count = kind is int and option.is_count
        metavar, settings["parser"] = metavar or "N", _count if is_count else lambda text: _number(kind, text)
    elif kind is tuple:
        kind, default = str, value_text(default)
    elif kind is Sequence:
        kind, default = list[str], None
    settings |= {"metavar": metavar, "help": option.help}
    details = typer.Argument(**settings) if option.positional else typer.Option(*names, **settings)
    if overrides or default is None:
        return parameter(option.name, Annotated[kind | None, details], None)
    default = inspect.Parameter.empty if default is REQUIRED else default
    return parameter(option.name, Annotated[kind, details], default)


def request_flags(
    request: type, name: str = "request", **settings: dict[str, Any]
) -> Callable[[Command], Command]:
    """Make a command's parameter `name` from a flag for each field of a dataclass.

    A field that only the command line has is annotated for typer. `settings` are typer's, for the others.
    """
    hints, options = get_type_hints(request, include_extras=True), options_of(request)
    flags = [
        parameter(option.name, hints[option.name], option.default)
        if get_origin(hints[option.name]) is Annotated
        else flag_for(option, **settings.get(option.name, {}))
        for option in options
    ]
    repeated = [option.name for option in options if get_origin(option.annotation) is Sequence]

    def make(**given: Any) -> Any:
        return request(**given | {each: given[each] or () for each in repeated})

    return lambda command: with_flags(command, name, flags, make)


def with_flags(
    command: Command, name: str, flags: Sequence[inspect.Parameter], make: Callable[..., Any]
) -> Command:
    """The command with these flags in place of its parameter `name`, which is given `make(**flags)`."""

    @wraps(command)
    def expanded(**given: Any) -> None:
        made = make(**{flag.name: given.pop(flag.name) for flag in flags})
        command(**given, **{name: made})

    parameters: list[inspect.Parameter] = []
    for each in inspect.signature(command, eval_str=True).parameters.values():
        parameters += flags if each.name == name else [each.replace(kind=each.KEYWORD_ONLY)]
    vars(expanded)["__signature__"] = inspect.Signature(parameters)
    expanded.__annotations__ = {each.name: each.annotation for each in parameters}
    return expanded


def typed_flags(context: typer.Context) -> dict[str, str]:
    """The flag of each parameter that the user gave."""
    sources = {option: context.get_parameter_source(str(option.name)) for option in context.command.params}
    return {
        str(option.name): "/".join([*option.opts, *option.secondary_opts])
        for option, source in sources.items()
        if source and source.name == "COMMANDLINE"
    }


def typed_options(context: typer.Context, options: Mapping[str, Any]) -> dict[str, Any]:
    """Those that the user gave. There is a `dictionary` only if one of its several flags was given."""
    typed = {*typed_flags(context), "dictionary"}
    return {name: value for name, value in options.items() if name in typed}


def say_answer(answer: Any, as_json: bool) -> None:
    if as_json:
        say_json(answer.to_json())
    else:
        say(str(answer))


def read_text(name: str, what: str, most: int = files.MAX_TEXT_BYTES) -> str:
    """The text of a file or, for "-", of standard input."""
    return files.read_text(sys.stdin.buffer if name == "-" else Path(name), what, most)


def report_target(kind: str, name: str, formats: str | None, out: Path | None, force: bool) -> Target | None:
    """Where a document goes, if one is wanted."""
    return None if formats is None and out is None else Target.of(kind, name, formats, out, force)


@dataclass(frozen=True)
class DrillOptions(DrillQuestion):
    """With where the games come from, and where the answers or the worksheet go."""

    records: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="RECORD|FOLDER",
            help="Practise your mistakes from these games. Without any, the positions are new.",
            show_default=False,
        ),
    ] = None
    history: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Where your answers are kept. By default in FOLDER, or records/."),
    ] = None
    formats: Formats = None
    out: Out = None
    force: Force = False
    as_json: Json = False


drill_flags = request_flags(DrillOptions, "drill_options")
