"""The calls that take any game by its name: playing, reviewing, drilling, reporting and compiling."""

from __future__ import annotations

import hashlib
import re
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analytics.coach.drill import Drill, make_drill
from analytics.coach.games import Records, gather, read_records
from analytics.coach.history import DrillHistory
from analytics.coach.match import Match
from analytics.coach.progress import ProgressReport
from analytics.coach.record import Header, parse_record
from analytics.coach.review import Review
from analytics.coach.summary import GameAdapter
from analytics.errors import InputError, NotationError, RunError, StorageError
from analytics.registry import GameEntry, entry_of, game_named, game_names
from analytics.report.document import Document, Figure, Notice, Paragraph
from analytics.report.output import DEFAULT_FOLDER, FORMATS, Target
from analytics.report.style import own_style
from analytics.requests import DrillQuestion
from analytics.support.caches import cache_folder
from analytics.support.context import named, note
from analytics.support.text import counted, listed
from analytics.version import __version__

if TYPE_CHECKING:
    from analytics.sim.store.run import Run

    Source = Run | str | PathLike[str]

_LONGEST_NAME = 120  # bytes; a file's name, and that of its temporary copy, must stay under 255


def new_match(game: str, *, player: str | None = None, **options: Any) -> Match:
    """Start a game, with the options of `analytics play GAME`. Without a `seed` it gets a fresh one.

    If the engine has the first move, `reply()` makes it. When two people play, `player` is your seat.

    >>> new_match("hold-that-line", size="2x2", seed=1).play("a1-b2").reply().moves[0]
    'a1-b2'
    """
    return entry_of(game).new_match(**options).with_player(player)


def open_match(record: str, game: str | None = None, *, player: str | None = None, **options: Any) -> Match:
    """The game in the text of a record, which must be of `game` if that is given.

    Its options are what a record cannot hold: a `dictionary` of one's own, and a search's `budget`.

    >>> open_match("game: hold-that-line\\nsize: 3x2\\n1. a1-c1").prompt
    "The second player's move"
    """
    parsed = parse_record(record)
    wanted = game_named(game) if game else None
    found = parsed.read("game", game_named) or wanted
    if not found:
        raise NotationError('The record does not name its game; add a line such as "game: bowling".')
    if wanted and found != wanted:
        raise InputError(f"This is a record of {found}, not of {wanted}.")
    entry = entry_of(found)
    entry.check_options(options, entry.opening_options)
    return entry.open_match(parsed, **options).with_header(Header.read(parsed)).with_player(player)


def review(record: str, game: str | None = None, **options: Any) -> Review:
    """Each decision in a record beside the best one, worst first. It takes what `open_match` takes.

    >>> review("size: 3x2\\n1. a1-b1", "hold-that-line").to_json()["decisions"][0]["cost"]
    2
    """
    return open_match(record, game, **options).review()


def review_games(game: str, records: Records, *, player: str | None = None, **options: Any) -> ProgressReport:
    """A row for each game, the errors a game with their trend, and the kinds of error that cost most.

    `records` are texts, or the `Path`s of files and folders, or texts by their names. They go by date, or
    else oldest first. One that cannot be read is listed in `skipped`. The options are those of `open_match`.

    >>> report = review_games("hold-that-line", ["size: 3x2\\n1. a1-b1", "not a record"])
    >>> report.kinds[0].kind.title, report.skipped[0].name
    ('letting a win slip', 'record 2')
    """
    if clashes := options.keys() - entry_of(game).opening_options:
        raise InputError(f"The records hold the settings of their games; leave out {named(min(clashes))}.")
    adapter = adapter_for(game, options)
    found = gather(adapter, read_records(records, partial(may_be_of, adapter.game)), player)
    return ProgressReport.of(found.or_refuse())


def new_drill(
    game: str,
    records: Records = (),
    *,
    count: int = DrillQuestion.count,
    seed: int | None = None,
    kind: str | None = None,
    history: DrillHistory | None = None,
    player: str | None = None,
    variant: str | None = None,
    **options: Any,
) -> Drill:
    """Positions to practise: the mistakes in `records`, or without any, seeded ones.

    Those that are due by the `history` come first, and `kind` keeps to one kind of error. The options are
    those of `new_match`. Beside records, any rules among them choose a variant, as its name does.

    >>> puzzle = new_drill("hold-that-line", "size: 3x2\\n1. a1-b1").puzzles[0]
    >>> puzzle.answer("a1-c1").right, puzzle.answer("a1-b1").judgement.grade
    (True, 'blunder')
    """
    adapter, history = adapter_for(game, options), history or DrillHistory()
    saved = read_records(records, partial(may_be_of, adapter.game)) if records else None
    if records and options.keys() - entry_of(game).opening_options:
        variant = variant or adapter.new(0).variant
    return make_drill(
        adapter, saved, history, count=count, kind=kind, seed=seed, player=player, variant=variant
    )


def adapter_for(game: str, options: Mapping[str, Any]) -> GameAdapter:
    entry = entry_of(game)
    on_opening = {name: value for name, value in options.items() if name in entry.opening_options}
    settings = ""
    if options:
        entry.new_match(seed=0, **options)  # a bad option is refused once, and not blamed on each record
    if on_opening:
        words = entry.new_match(seed=0, **on_opening).record()  # which has the hash of any word list
        settings = f"{sorted(on_opening)} {on_opening.get('budget')} {words}"
    return GameAdapter(
        entry.name,
        re.sub("^The ", "the ", entry.title),
        entry.ladder,
        open=lambda record: open_match(record, entry.name, **on_opening),
        new=lambda seed: new_match(entry.name, seed=seed, **options),
        settings=settings,
    )


def may_be_of(game: str, record: str) -> bool:
    """Whether a record names no other game."""
    try:
        return parse_record(record).read("game", game_named) in (None, game)
    except InputError:
        return True


def _open_runs(runs: Source | Iterable[Source]) -> list[Run]:
    """Each run once, in the order given."""
    from analytics.sim.store.run import Run, open_run  # pyarrow is slow to import

    sources = [runs] if isinstance(runs, Run | str | PathLike) else list(runs)
    if not sources:
        raise InputError("A report needs at least one run.")
    distinct: dict[tuple[Path, int], Run] = {}
    for source in sources:
        run = source if isinstance(source, Run) else open_run(source)
        if run.game not in game_names():
            raise RunError(f"{run.path} is a run of {run.game!r}, a game that this version does not know.")
        if not run.count:
            raise RunError(f"{run.path} holds no finished game yet. Give its command again to resume it.")
        distinct.setdefault((run.path.resolve(), run.count), run)
    return list(distinct.values())


def _unfinished_notices(runs: Sequence[Run]) -> Iterator[Notice]:
    for run in runs:
        if not run.complete:
            remark = (
                f"The run {run.path.resolve().name} is unfinished: this report covers {run.count:,} of its "
                f"{counted(run.requested, 'game')}. Giving its command again resumes it."
            )
            note(remark)
            yield Notice(remark)


def _join_documents(documents: Sequence[Document]) -> Document:
    if len(documents) == 1:
        return documents[0]
    blocks = [block for document in documents for block in document.as_section()]
    return Document("Games after Sid Sackson", blocks, " · ".join(document.title for document in documents))


@own_style()
def document(runs: Source | Iterable[Source], review: bool = False) -> Document:
    """The report on some runs. Those of one game are compared, and each game has its own part."""
    opened = _open_runs(runs)
    by_subpackage: dict[type[GameEntry], list[Run]] = {}
    for run in opened:
        run.verify()
        by_subpackage.setdefault(type(entry_of(run.game)), []).append(run)
    if review and not any(entry.reviews_runs for entry in by_subpackage):
        raise InputError(f"Runs of {opened[0].game} have no review; leave out {named('review')}.")
    parts = [entry_of(group[0].game).document(group, review) for group in by_subpackage.values()]
    body = _join_documents(parts)
    versions = Paragraph(
        f"This report was made by sackson-analytics {__version__}, from games played by version "
        f"{listed(sorted({run.product_version for run in opened}))}."
    )
    return replace(body, blocks=[*_unfinished_notices(opened), *body.blocks, versions])


def figures(runs: Source | Iterable[Source]) -> list[Figure]:
    """The figures of the report on runs, with no file written. Each draws itself in a notebook.

    >>> from analytics import bowling
    >>> "<svg" in figures(bowling.simulate(100, policy="greedy"))[0].svg
    True
    """
    return [block for block in document(runs).blocks if isinstance(block, Figure)]


def _file_name(runs: Sequence[Run]) -> str:
    """Such as "bowling-henle-optimal-seed1-vs-fast": later runs add only the words that set them apart."""
    first, *others = (run.path.resolve().name.split("-") for run in runs)
    apart = [[word for word in words if word not in first] or words for words in others]
    link = "-vs-" if len({run.game for run in runs}) == 1 else "-and-"
    name = link.join(map("-".join, [first, *apart])).encode(errors="ignore")
    if len(name) > _LONGEST_NAME:
        name = name[: _LONGEST_NAME // 2] + b"-etc-" + hashlib.sha256(name).hexdigest()[:8].encode()
    return "study-run" if name.lower() == b"study" else name.decode(errors="ignore")  # spare the study


def write_report(
    runs: Source | Iterable[Source],
    *,
    formats: str | Iterable[str] = FORMATS,
    out: str | PathLike[str] = DEFAULT_FOLDER,
    games: int | None = None,
    review: bool = False,
    assets: str | PathLike[str] | None = None,
    force: bool = False,
) -> list[Path]:
    """Write the report on runs, or on their folders, as HTML and PDF named after them; return the files.

    With `games`, it covers only the first so many games of each run. With `review`, it grades each
    decision of a bowling run. `assets` is a folder for each figure as SVG and PDF, and for the data as CSV.
    Only `force` replaces a file that is not an earlier report on the same runs.

    >>> from analytics import bowling
    >>> [file.name for file in write_report(bowling.simulate(100, policy="greedy"), formats="html")]
    ['bowling-henle-greedy-seed1969.html']
    """
    opened = _open_runs(runs)
    name = _file_name(opened)
    if games is not None:
        opened = [run.first(games) for run in opened]
        name += f"-first{max(run.count for run in opened)}"
    target = Target.of("report", name, formats, out, force, assets)
    # A run that has been resumed or extended is the same run.
    inputs = ([(run.game, run.settings) for run in opened], review)
    return target.write(document(opened, review), inputs)


def compile_kernels(games: str | Iterable[str] = ()) -> dict[str, float]:
    """Compile and cache the kernels of some games, or of all. Give the seconds that each game took.

    The cache serves only processors like this one. Whatever is there already is only loaded.
    It raises `StorageError` if a kernel cannot be saved.

    >>> list(compile_kernels("bowling"))
    ['bowling']
    """
    from analytics.support.jit import all_are_cached  # numba is slow to import

    names = [game_named(name) for name in ([games] if isinstance(games, str) else games)]
    if (folder := cache_folder("kernels")) is None:
        raise StorageError("The cache folder cannot be written; set ANALYTICS_CACHE to one that can.")
    seconds = {}
    for name in dict.fromkeys(names or game_names()):
        start = time.perf_counter()
        entry_of(name).compile_kernels()
        seconds[name] = time.perf_counter() - start
        if not all_are_cached():
            raise StorageError(
                f"The kernels of {name} were compiled, but could not be saved in {folder}. "
                "Free some space on its disk, or set ANALYTICS_CACHE to another folder."
            )
    return seconds
