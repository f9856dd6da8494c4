"""`analytics report` and `analytics study`."""

from __future__ import annotations

import signal
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from analytics.cli.console import remark, say, say_json
from analytics.cli.options import Force, Json, Scheduler, Workers, count_option
from analytics.cli.running import Display
from analytics.report.output import DEFAULT_FOLDER, parse_formats

Formats = Annotated[str, typer.Option("--format", metavar="html,pdf", help="Either format, or both.")]
Folder = Annotated[Path, typer.Option("--out", metavar="FOLDER", help="Where to write the files.")]
Assets = Annotated[
    Path | None,
    typer.Option(
        metavar="FOLDER",
        help="Also write each figure as SVG and PDF, each table as LaTeX, and the data as CSV.",
    ),
]


def _say_written(files: list[Path], formats: str, assets: Path | None, as_json: bool) -> None:
    if as_json:
        say_json({"files": list(map(str, files))})
        return
    documents = len(parse_formats(formats))
    for file in files[:documents]:
        say(f"Wrote {file}")
    if assets:
        say(f"Wrote {len(files) - documents} files of figures and data in {assets}")


def report_command(
    runs: Annotated[list[Path], typer.Argument(metavar="RUN", help="The folders of runs.")],
    formats: Formats = "html,pdf",
    out: Folder = DEFAULT_FOLDER,
    games: Annotated[int | None, count_option("Report on only the first N games of each run.")] = None,
    review: Annotated[
        bool, typer.Option("--review", help="Bowling: also grade every decision against exact play.")
    ] = False,
    assets: Assets = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Write the report on a run, or compare several with the first.

    \b
    Examples:
      analytics report runs/bowling-henle-optimal-seed1969
      analytics report runs/bowling-henle-optimal-seed1969 runs/bowling-henle-fast-seed1969
      analytics report runs/* --format pdf --out handouts
      analytics report runs/bowling-henle-fast-seed1969 --review --assets paper
    """
    from analytics.api import write_report

    files = write_report(
        runs, formats=formats, out=out, games=games, review=review, assets=assets, force=force
    )
    _say_written(files, formats, assets, as_json)


def study_command(
    quick: Annotated[bool, typer.Option("--quick", help="Make a small study, named study-quick.")] = False,
    formats: Formats = "html,pdf",
    out: Folder = DEFAULT_FOLDER,
    assets: Assets = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Write the study of all five games.

    Its runs are kept under runs/. The full study takes about 20 minutes of processor time. You can
    stop it at any time, and the same command resumes it.

    \b
    Examples:
      analytics study --quick
      analytics study --assets paper
    """
    from analytics.study import write_study

    try:
        with closing(Display("")) as display:  # each step says whether it counts games or boards
            files = write_study(
                quick=quick,
                formats=formats,
                out=out,
                assets=assets,
                workers=workers,
                scheduler=scheduler,
                progress=display.show,
                force=force,
            )
    except KeyboardInterrupt:
        remark("Stopped. The same command resumes the study.")
        raise typer.Exit(128 + signal.SIGINT) from None
    _say_written(files, formats, assets, as_json)
