"""`analytics review GAME RECORD|FOLDER...`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated, Any

import typer

from analytics.cli.console import remark, say, say_json
from analytics.cli.options import (
    Force,
    Formats,
    Json,
    Out,
    PlainCommand,
    count_option,
    read_text,
    report_target,
    request_flags,
)
from analytics.cli.running import Display
from analytics.cli.words import Words, word_flags
from analytics.errors import InputError
from analytics.registry import game_named, game_names
from analytics.requests import ReviewQuestion
from analytics.support.options import flag_words, whole_number
from analytics.support.outputs import RUN_FILE
from analytics.support.text import command_line, listed


class ReviewCommand(PlainCommand):
    """Lists the games only when its help is shown, since that imports the board games."""

    def format_help(self, ctx: Any, formatter: Any) -> None:
        game: Any = self.params[0]
        game.help = f"One of {listed(game_names())}."
        super().format_help(ctx, formatter)


@word_flags
@request_flags(ReviewQuestion)
def command(
    game: Annotated[str, typer.Argument(metavar="GAME", help="The game that was played, such as bowling.")],
    records: Annotated[
        list[str],
        typer.Argument(
            metavar="RECORD|FOLDER|RUN",
            help="A saved or typed game, or - for standard input. Give several, or a folder, to see your "
            "progress. Give a run of bowling to grade its policy.",
        ),
    ],
    request: ReviewQuestion,
    words: Words,
    formats: Formats = None,
    out: Out = None,
    games: Annotated[int | None, count_option("Review only the first N games of a run.")] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Grade the decisions of a game, or show your progress.

    In the Last Word, give --dictionary if the game used a list of your own. If it used
    a shipped list, --dictionary can name a smaller one to judge the moves by.

    \b
    Examples:
      analytics review bowling records/bowling-1969.txt
      analytics review bowling records
      analytics review bowling runs/bowling-henle-fast-seed1969
      analytics review lastword monday.txt --top 5 --min-zipf 3
      analytics review hold-that-line monday.txt --format html,pdf
      analytics review bowling monday.txt --out monday.pdf
    """
    from analytics.api import review, review_games

    top, budget, player = whole_number(request.top, "--top", 0), request.budget, request.player
    is_run = any(Path(name, RUN_FILE).expanduser().is_file() for name in records)
    if is_run and (len(records) > 1 or game_named(game) != "bowling"):
        raise InputError("A run is reviewed alone, and only a run of bowling.")
    if games is not None and not is_run:
        raise InputError("--games applies only to a run.")
    is_one = is_run or (len(records) == 1 and not Path(records[0]).expanduser().is_dir())
    if top and not is_one:
        raise InputError("Progress lists games and not decisions; leave out --top.")
    name = _report_name(records[0]) if is_one else f"progress-{game_named(game)}"
    target = report_target("review", name, formats, out, force)
    options: dict[str, Any] = words.options() | ({} if budget is None else {"budget": budget})
    options |= {} if player is None else {"player": player}
    if is_run and options:
        raise InputError("A run of bowling has no words, budget or seats; leave out the flags for them.")
    found: Any
    if is_run:
        found = _review_run(records[0], games)
    elif is_one:
        found = review(read_text(records[0], "record"), game, **options)
    else:
        found = review_games(game, [_source(name) for name in records], **options)
    files = target.write(found.document()) if target else []
    if as_json:
        answer = found.to_json(top=top) if is_one else found.to_json()
        say_json(answer | ({"files": list(map(str, files))} if files else {}))
    else:
        say(found.text(top=top) if is_one else found.text())
        if found.kinds and "-" not in records and not is_run:
            flags = flag_words({"player": player, "kind": found.kinds[0].kind.name})
            line = command_line("drill", game_named(game), *map(Path, records), *words.flags(), *flags)
            remark(f"\nTo drill the costliest kind: {line}")
    for path in files:
        remark(f"Wrote {path}")


def _review_run(folder: str, games: int | None) -> Any:
    from analytics.bowling import review_run

    with closing(Display("games", hint="--games N reviews only the first N.")) as display:
        return review_run(folder, games=games, progress=display.show)


def _source(name: str) -> str | Path:
    return read_text(name, "record") if name == "-" else Path(name)


def _report_name(record: str) -> str:
    path = Path(record).expanduser()
    return "review" if record == "-" else f"review-{path.resolve().name if path.is_dir() else path.stem}"
