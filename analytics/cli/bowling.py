"""The commands of Bowling Solitaire."""

import re
import sys
from collections.abc import Callable
from contextlib import closing, redirect_stdout
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from analytics.bowling import Rules, advise, score
from analytics.bowling.requests import (
    BowlingAdvice,
    BowlingEvaluation,
    BowlingPlay,
    BowlingScore,
    BowlingSimulation,
    BowlingSolving,
)
from analytics.bowling.simulation.settings import names_a_file
from analytics.cli.console import remark, say, say_json
from analytics.cli.options import (
    Command,
    DrillOptions,
    Force,
    Json,
    PlainCommand,
    Resume,
    RunFolder,
    Save,
    Scheduler,
    Workers,
    count_option,
    drill_flags,
    flag_for,
    parameter,
    request_flags,
    say_answer,
    typed_flags,
    with_flags,
)
from analytics.support.options import options_of
from analytics.support.text import visible

_PRESETS = "henle: three balls a frame. sackson: two balls, and later plays must be next to a fallen pin."
_OVER_A_RUN = f"{_PRESETS} By default those of the run that gives the deals, or else henle."


def _rules_flags(preset: str | None, description: str) -> Callable[[Command], Command]:
    """Make a command's `rules` from the flag for a preset, and one for each switch, as keywords."""
    flag = typer.Option("--rules", metavar="henle|sackson", help=description)
    flags = [parameter("rules", Annotated[str | None, flag], preset)]
    flags += [flag_for(option, overrides=True) for option in options_of(Rules)]
    return lambda command: with_flags(command, "rules", flags, dict)


rules_flags = _rules_flags("henle", _PRESETS)
rules_flags_over_a_run = _rules_flags(None, _OVER_A_RUN)


def _printing_to_stderr(function: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
    """What a user's policy prints goes to standard error, where it cannot mix with the answer."""
    with redirect_stdout(sys.stderr):
        return function(*arguments, **options)


@rules_flags_over_a_run
@request_flags(BowlingSimulation)
def simulate_command(
    context: typer.Context,
    request: BowlingSimulation,
    rules: dict[str, Any],
    deals_from: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE|RUN",
            help="Play these deals in order: CSV or Parquet with the columns pins and piles, or a run. "
            "All are played, unless --deals is given.",
        ),
    ] = None,
    out: RunFolder = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    json: Json = False,
) -> None:
    """Play Bowling Solitaire many times, and store every frame.

    The same command resumes a run that was stopped, and a larger count extends it.

    \b
    Examples:
      analytics simulate bowling --deals 1e6
      analytics simulate bowling --deals 1e6 --policy fast
      analytics simulate bowling --deals 1e5 --rules sackson --objective strike
      analytics simulate bowling --deals 1e4 --piles 4,3,3 --back-row
      analytics simulate bowling --deals-from deals.csv --policy mine.py:choose
    """
    from analytics.bowling import simulate, summarize
    from analytics.bowling.simulation.custom import load_policy
    from analytics.cli.running import watched

    options = asdict(request)
    if deals_from is not None and "deals" not in typed_flags(context):
        options["deals"] = None
    if names_a_file(request.policy):
        options["policy"] = _printing_to_stderr(load_policy, request.policy)
        if request.objective == "score":
            options["objective"] = None
    make_run = partial(
        _printing_to_stderr,
        simulate,
        **options,
        deals_from=deals_from,
        **rules,
        out=out,
        workers=workers,
        scheduler=scheduler,
    )
    hint = "--policy fast is the quick way." if request.policy.strip().lower() == "optimal" else None
    watched(make_run, summarize, as_json=json, noun="deals", per_game=10, hint=hint)


@rules_flags
@request_flags(BowlingAdvice)
def advise_command(request: BowlingAdvice, rules: dict[str, Any], as_json: Json = False) -> None:
    """Rank every play of a Bowling Solitaire position by its exact value.

    In the middle of a rack, give either the deal and the plays since, or the table as it lies.

    \b
    Examples:
      analytics advise bowling --pins "6 8 A 4 3 7 2 10 7 5" --tops "5 4 9"
      analytics advise bowling --pins "6 8 A 4 3 7 2 10 7 5" --tops "5 4 9" \\
          --after "2:1,2 (9) end (3 8 6)" --frame 4 --pending strike
      analytics advise bowling --pins "- - A 4 3 7 2 10 7 5" --tops "3 8 6" \\
          --sizes "4 1 1" --gone "6 8 4 5 9 9" --ball 2 --frame 4 --pending strike
      analytics advise bowling --pins 35868TA429 --tops 729 --frame 10 --score 189 --target 210
      analytics advise bowling --pins 35868TA429 --tops 729 --sheet "X 7/ 9--" --target 200
    """
    say_answer(advise(**asdict(request), **rules), as_json)


@rules_flags_over_a_run
@request_flags(BowlingEvaluation)
def evaluate_command(
    deals: Annotated[
        Path,
        typer.Argument(
            metavar="FILE|RUN", help="CSV or Parquet with the columns pins and tops (or piles), or a run."
        ),
    ],
    request: BowlingEvaluation,
    rules: dict[str, Any],
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE.csv|FILE.parquet", help="Where to write. By default, CSV is printed."),
    ] = None,
    workers: Annotated[int | None, count_option("Threads to work on. By default one for each core.")] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Give each deal its exact value, its strike, spare and clear chances, and its best play.

    The other columns are kept. A deal is valued at its row's frame and pending bonus, or else at frame 1.
    --frame and --pending override those columns, so --frame 1 values all the deals alike.

    \b
    Examples:
      analytics evaluate bowling deals.csv --objective strike --out valued.csv
      analytics evaluate bowling runs/bowling-henle-optimal-seed1969 --out valued.parquet
    """
    from analytics.bowling.coaching.evaluation import Evaluation
    from analytics.cli.running import Display
    from analytics.sim.tables import csv_pieces

    # A bar would be drawn over rows that are printed to the same terminal.
    in_view = not out and not as_json and sys.stdout.isatty()
    answer: dict[str, Any] = {}
    with closing(Display("deals")) as display:
        progress = None if in_view else display.show
        evaluation = Evaluation(deals, **asdict(request), **rules, workers=workers, progress=progress)
        if out:
            answer["file"] = str(evaluation.write(out, force))
        elif as_json:
            answer["rows"] = evaluation.json_rows()
        else:
            for piece in csv_pieces(evaluation.tables()):
                lines = piece.replace("\r\n", "\n")
                sys.stdout.write(visible(lines) if in_view else lines)
    if as_json:
        say_json(evaluation.to_json() | answer)
    elif out:
        say(f"{evaluation}\nWrote {answer['file']}")
    else:
        remark(str(evaluation))


@rules_flags
@request_flags(BowlingSolving)
def solve_command(
    request: BowlingSolving, rules: dict[str, Any], workers: Workers = None, as_json: Json = False
) -> None:
    """Estimate what optimal play scores at Bowling Solitaire, and its table of values.

    It takes seconds by default. Half the margin takes four times as long.

    \b
    Examples:
      analytics solve bowling
      analytics solve bowling --rules sackson --within 0.05
      analytics solve bowling --piles 4,3,3 --seed 7 --json
    """
    from analytics.bowling import solve
    from analytics.cli.running import Display

    with closing(Display("deals")) as display:
        solution = solve(**asdict(request), **rules, workers=workers, progress=display.show)
    say_answer(solution, as_json)


class MarksCommand(PlainCommand):
    """Keeps rolls that begin with a miss, such as -8 and --, from being read as flags."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        valued = [flag for each in self.params if not getattr(each, "is_flag", True) for flag in each.opts]
        marks = [n for n, arg in enumerate(args) if re.fullmatch(r"[-0-9xXfFgGsS()/|,; ]+", arg)]
        rolls = [n for n in marks if n == 0 or args[n - 1] not in valued]
        if rolls and args[rolls[0]] == "--":
            remark("A -- before the rolls is not counted. If it is two misses, put all the rolls in quotes.")
            args = [" " if n == rolls[0] else arg for n, arg in enumerate(args)]
        return super().parse_args(ctx, [f" {arg}" if n in rolls else arg for n, arg in enumerate(args)])


SCORE_SETTINGS = {"cls": MarksCommand}


@rules_flags
@request_flags(BowlingScore)
def score_command(request: BowlingScore, rules: dict[str, Any], as_json: Json = False) -> None:
    """Draw the score sheet of a game of Bowling Solitaire, whole or in part.

    \b
    Examples:
      analytics score bowling 10 7 3 5 2 1
      analytics score bowling "X 7/ 9- X -8 8/ -6 X X X81" --rules sackson
    """
    say_answer(score(**asdict(request), **rules), as_json)


@rules_flags
@request_flags(BowlingPlay)
def play_command(
    context: typer.Context,
    request: BowlingPlay,
    rules: dict[str, Any],
    save: Save = None,
    resume: Resume = None,
    force: Force = False,
) -> None:
    """Bowl ten frames of Bowling Solitaire.

    You get the same cards as the first game of a simulation with the same seed.

    \b
    Examples:
      analytics play bowling
      analytics play bowling --rules sackson --seed 7 --save monday.txt
      analytics play bowling --resume monday.txt
      analytics play bowling --own-cards
      analytics play bowling --target 200
    """
    from analytics.cli.play import play

    play(context, save, resume, force, **asdict(request), **rules)


@rules_flags
@drill_flags
def drill_command(context: typer.Context, drill_options: DrillOptions, rules: dict[str, Any]) -> None:
    """Find the best play: in your own mistakes, or where taking the most pins is wrong.

    \b
    Examples:
      analytics drill bowling
      analytics drill bowling records --kind stranded-pin
      analytics drill bowling --count 20 --seed 1 --format html,pdf
    """
    from analytics.cli.drill import drill

    drill(context, drill_options, **rules)
