"""A Last Word report: its sections and their order."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple
from itertools import zip_longest

import numpy as np

from analytics.lastword.engine.players import STRATEGIES
from analytics.lastword.findings import figures
from analytics.lastword.findings.statistics import LATE, Highlight, RunCounts, differences, share_starts
from analytics.lastword.game.grid import NAMES, NUMBERS, Grid, grid_svg
from analytics.lastword.game.rules import stretches
from analytics.lastword.simulation.summary import Summary
from analytics.report.document import (
    Block,
    Bullets,
    Code,
    Data,
    Document,
    Figure,
    Heading,
    Notice,
    Paragraph,
    Table,
)
from analytics.report.plots import to_svg
from analytics.sim.statistics import Estimate, Mean, number, scaled, sign
from analytics.sim.store.run import Run
from analytics.support.text import capitalised, counted

_RARE = 0.02  # of pairs; a turn that fewer reach is too noisy to plot
_FEWEST_PAIRS = 5  # and so is one that fewer than these reach
_SPAN = 10  # turns in a row of the letter map
_WORDS_SHOWN = 10
_WORD_LENGTHS = {"2 or 3": range(2, 4), "4 or 5": range(4, 6), "6 to 9": range(6, 10)}


def headlines(tally: RunCounts) -> Iterator[str]:
    summary = tally.summary
    first, second = summary.players
    if summary.settings["players"][0] != summary.settings["players"][1]:
        yield (
            f"Against {second}, {first} wins {summary.win_rate:.1%} of games, "
            f"with a mean margin of {summary.mean_margin:+z,.1f} points."
        )
    edge = summary.first_mover_win_rate
    yield f"The player who moves first wins {edge:.1%} of games{_verdict(edge)}."
    yield f"The mean game lasts {summary.mean_moves:z.1f} moves."
    if tally.biggest:
        yield f"The player who has the last word wins {tally.last_mover.share():.1%} of games."
        yield f"A player who is behind {LATE.lower()} wins {tally.comebacks[LATE].wins.share():.1%} of games."
        yield f"The biggest move scores {tally.biggest.score:,}: {_product(tally.biggest)}."


def sections(tally: RunCounts, level: int) -> Iterator[Block]:
    yield Heading("Results", level)
    yield Table(("Figure", "Estimate"), list(tally.summary.figures.items()), caption="A draw is half a win.")
    if not tally.biggest:
        yield Paragraph("No game had a legal move.")
        return
    for title, section in (
        ("Scores by turn", _scores),
        ("Comebacks", _comebacks),
        ("Length of a game", _lengths),
        ("Cells and letters", _maps),
        ("Words", _words),
        ("The biggest move", _biggest),
    ):
        yield Heading(title, level)
        yield from section(tally)


def _verdict(rate: Estimate) -> str:
    if rate.low is None or rate.high is None:
        return ""
    if not (side := sign(rate, 0.5)):
        return ", so these games show no clear edge"
    return f", so it is better to move {'first' if side > 0 else 'second'}"


def _product(highlight: Highlight) -> str:
    return " × ".join(filter(None, highlight.words)) or "no word"


def scores_figure(by_turn: Mapping[str, Sequence[Mean]]) -> Figure:
    """A curve for each of one or two players."""
    curves = {}
    for name, means in by_turn.items():
        pairs = means[1].count
        enough = max(_RARE * pairs, min(_FEWEST_PAIRS, pairs), 1)
        curves[name] = {turn: mean.estimate() for turn, mean in enumerate(means) if mean.count >= enough}
    rows = [(name, turn, *astuple(mean)) for name in curves for turn, mean in curves[name].items()]
    return Figure(
        to_svg(figures.scores_by_turn(curves)),
        "The mean score of a move, with its 95% interval. Turns count the moves of both players; "
        "those that few games reach are left out. Any very wide interval runs off the plot.",
        Data(("player", "turn", "estimate", "low", "high"), rows),
    )


def _scores(tally: RunCounts) -> Iterator[Block]:
    yield scores_figure(dict(zip(tally.summary.players, tally.by_turn, strict=True)))


def _comebacks(tally: RunCounts) -> Iterator[Block]:
    rows = [
        (
            moment,
            f"{c.wins.share():.1%}",
            f"{c.deficit.estimate():z,.1f}",
            f"{c.largest:,}" if c.largest else "–",
        )
        for moment, c in tally.comebacks.items()
    ]
    yield Table(
        ("Behind", "Goes on to win", "Mean deficit", "Largest overcome"),
        rows,
        caption="Games won by the player who was behind, as a share of all games. Scores are compared when "
        "both players have had as many moves, so one move earlier if need be.",
    )


def _lengths(tally: RunCounts) -> Iterator[Block]:
    seen = np.flatnonzero(tally.lengths)
    yield Figure(
        to_svg(figures.game_lengths(tally.lengths)),
        f"The shortest game had {counted(int(seen[0]), 'move')}, and the longest {seen[-1]}.",
        Data(("moves", "games"), list(zip(seen, tally.lengths[seen], strict=True))),
    )


def _maps(tally: RunCounts) -> Iterator[Block]:
    moves = np.where(tally.cell_moves, tally.cell_moves, np.nan)
    yield Figure(
        to_svg(figures.cell_maps(moves / tally.summary.games, tally.cell_points / moves)),
        "Where letters go, and what they score there. No move was made in a blank cell.",
        Data(
            ("cell", "moves", "points"),
            list(zip(NUMBERS, tally.cell_moves.flat, tally.cell_points.flat, strict=True)),
        ),
    )
    longest = int(np.flatnonzero(tally.lengths)[-1])
    spans = {
        f"{first}–{min(first + _SPAN - 1, longest)}": tally.letters[first : first + _SPAN].sum(axis=0)
        for first in range(1, longest + 1, _SPAN)
    }
    alphabet = tally.summary.language.alphabet
    counts = np.array([*spans.values(), tally.letters.sum(axis=0)])
    yield Figure(
        to_svg(figures.letter_map(counts / counts.sum(axis=1, keepdims=True), [*spans, "All"], alphabet)),
        "The letters that are played, by stage of the game.",
        Data(
            ("letter", *(f"moves in turns {span}" for span in spans), "moves"),
            list(zip(alphabet, *counts, strict=True)),
        ),
    )


def _words(tally: RunCounts) -> Iterator[Block]:
    if not tally.words:
        yield Paragraph("No move made a word.")
        return
    ranked = sorted(tally.words.items(), key=lambda item: (-item[1], item[0]))
    columns = [
        [(word, f"{count:,}") for word, count in ranked if len(word) in lengths][:_WORDS_SHOWN]
        for lengths in _WORD_LENGTHS.values()
    ]
    yield Table(
        [heading for name in _WORD_LENGTHS for heading in (f"{name} letters", "Times")],
        [[text for cell in row for text in cell] for row in zip_longest(*columns, fillvalue=("", ""))],
        "lr" * len(columns),
        f"The most played of {counted(len(ranked), 'different word')}. "
        "Anagrams count as one word, under the most familiar of them.",
    )


def _biggest(tally: RunCounts) -> Iterator[Block]:
    best, grid = tally.biggest, tally.before_biggest
    assert best and grid, "a run with no move has no such section"
    move = best.moves[-1]
    after = grid.after(move)
    yield Figure(
        grid_svg(after.letters, move.cell, set(_word_cells(after, NUMBERS[move.cell], best.words))),
        f"{move} scores {best.score:,}: {_product(best)}. It is turn {len(best.moves)} of game {best.game}, "
        f"played by {tally.summary.players[best.player - 1]}. The letters of its words are shaded.",
    )


def _word_cells(grid: Grid, cell: int, words: tuple[str, ...]) -> Iterator[str]:
    """A run keeps no dictionary, so each word is found again as the first stretch that spells it."""
    for line, word in enumerate(words):
        for cells in stretches(grid, cell, line):
            if sorted(grid.letters[c] for c in cells) == sorted(word):
                yield from (NAMES[c] for c in cells)
                break


GAME = (
    "The Last Word is Sid Sackson's. The middle nine cells of a 9×9 grid start filled, and two players take "
    "turns to put any letter in an empty cell that touches one. On each of the four lines through that cell, "
    "the longest unbroken stretch that holds the new letter and rearranges into a word counts, and the move "
    "scores the product of those lengths. The game ends when each side of the grid holds a letter."
)
RULES = {
    "henle": "Under the henle rules a move need not make a word.",
    "sackson": "Under the sackson rules a move must make two words, and the game also ends if none can.",
}
VOCABULARY = "A player with a smaller vocabulary scores only the words it knows, and expects no others."
STATISTICS = (
    "Games come in pairs: one start, with each player moving first once. Unless a start was given, its "
    "letters are drawn by their frequency in {language} text. Players break ties by seeded chance. Figures "
    "in brackets are 95% intervals over pairs: Student's t for means, and Wilson's for shares."
)


def method(summaries: Sequence[Summary]) -> Iterator[Block]:
    yield Paragraph(" ".join(dict.fromkeys([GAME, *(RULES[each.settings["rules"]] for each in summaries)])))
    players = [(each, player) for each in summaries for player in each.settings["players"]]
    limited = [(each, p) for each, p in players if p["words"] < each.settings["dictionary"]["words"]]
    strategies = dict.fromkeys(STRATEGIES[player["strategy"]].description for _, player in players)
    yield Paragraph(" ".join([*strategies, *([VOCABULARY] if limited else [])]))
    yield Paragraph(STATISTICS.format(language=" or ".join(sorted({s.language.name for s in summaries}))))
    lists = [
        *((each.dictionary, each.settings["dictionary"]) for each in summaries),
        *((f"what {player['name']} knows of {each.dictionary}", player) for each, player in limited),
    ]
    rows = dict.fromkeys((name, f"{words['words']:,}", words["sha256"][:16]) for name, words in lists)
    yield Table(("Word list", "Words", "SHA-256 begins"), list(rows))
    yield Paragraph("A game depends only on the seed and its number, so this plays the same games again:")
    yield Code("\n".join(each.command for each in summaries))


_FEW_GAMES = 60


def document(runs: Sequence[Run]) -> Document:
    """The report on one run, or on several side by side."""
    tallies = [RunCounts(run) for run in runs]
    summaries = [tally.summary for tally in tallies]
    blocks: list[Block] = []
    if (fewest := min(run.count for run in runs)) < _FEW_GAMES:
        blocks.append(Notice(f"With only {fewest} games in a run, intervals are rough or missing."))
    if len(tallies) == 1:
        subtitle = f"{capitalised(summaries[0].matchup)}: {_extent(summaries[0])}"
        blocks += [Heading("Findings"), Bullets([*headlines(tallies[0])]), *sections(tallies[0], 1)]
    else:
        subtitle = f"{len(runs)} runs compared"
        blocks += [*_comparison(summaries), *_pair_by_pair(runs), *_one_by_one(tallies)]
    return Document("The Last Word", [*blocks, Heading("Method"), *method(summaries)], subtitle)


def _extent(summary: Summary) -> str:
    return f"{summary.games:,} games, {summary.conditions}"


def _comparison(summaries: Sequence[Summary]) -> Iterator[Block]:
    yield Heading("Comparison")
    yield Bullets([f"Run {n}: {each.matchup}; {_extent(each)}." for n, each in enumerate(summaries, 1)])
    rows = [
        (
            f"{n}: {each.matchup}",
            f"{each.win_rate:.1%}",
            f"{each.mean_margin:+z,.0f}",
            f"{each.first_mover_win_rate:.1%}",
            f"{each.mean_moves:z.1f}",
        )
        for n, each in enumerate(summaries, 1)
    ]
    yield Table(
        ("Run", "Win rate", "Mean margin", "First mover wins", "Moves"),
        rows,
        caption="The win rate and the margin are those of the first-named player. A draw is half a win.",
    )


def _pair_by_pair(runs: Sequence[Run]) -> Iterator[Block]:
    """Each run beside the first one that had its starts."""
    rows = []
    for n, run in enumerate(runs):
        base = next(m for m, other in enumerate(runs) if share_starts(run, other))
        if base < n:
            wins, margin = differences(run, runs[base])
            gaps = number(scaled(wins.mean, 100)), number(margin.mean, 0)
            rows.append((f"{n + 1} less {base + 1}", f"{wins.pairs:,}", *gaps))
    if rows:
        yield Table(
            ("Runs", "Pairs", "Win rate, in points of 100", "Mean margin"),
            rows,
            caption="Runs with one seed have the same starts, so they are compared pair by pair. An interval "
            "that holds 0 shows no clear difference.",
        )


def _one_by_one(tallies: Sequence[RunCounts]) -> Iterator[Block]:
    for n, tally in enumerate(tallies, 1):
        yield Heading(f"Run {n}: {tally.summary.matchup}")
        yield Paragraph(f"{_extent(tally.summary)}.")
        yield Bullets([*headlines(tally)])
        yield from sections(tally, 2)
