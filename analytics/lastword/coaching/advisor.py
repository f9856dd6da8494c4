"""`advise`, behind `analytics advise lastword`: it reads a grid or a record, and checks the question.

`advice.py` then lists the moves, `analysis.py` gives each its cost, and `engine/search.py` calls the kernels.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from analytics.coach.record import parse_record
from analytics.errors import IllegalMoveError, InputError
from analytics.lastword.coaching.advice import RANKS, Advice, advice_from
from analytics.lastword.coaching.analysis import DEFAULT_BUDGET
from analytics.lastword.coaching.claims import claimed_play, parse_claim
from analytics.lastword.coaching.match import LastWordMatch
from analytics.lastword.game.grid import Grid, Move
from analytics.lastword.game.rules import Play, rules_named
from analytics.lastword.requests import LastWordAdvice
from analytics.lastword.words.dictionary import AnyDictionary
from analytics.support.context import named
from analytics.support.options import one_of, whole_number

MAX_SCORE = 10**6

# A line that a record needs, and that no grid has.
_RECORD_LINE = re.compile(
    r"^\W*(game *[:=]\W*(the\W)?last\W?word|seed *[:=]\W*\d|start *[:=]\W*([^\W\d_][ /]?){9}\W*$)",
    re.IGNORECASE | re.MULTILINE,
)


def advise(
    grid: Grid | str,
    *,
    after: str | Iterable[Move | str] = (),
    move: Move | str | None = None,
    top: int = LastWordAdvice.top,
    scores: Sequence[int] | None = None,
    budget: int = DEFAULT_BUDGET,
    dictionary: AnyDictionary | None = None,
    rules: str | None = None,
    rank: str = LastWordAdvice.rank,
    at: int | None = None,
    min_zipf: float | None = None,
) -> Advice:
    """The strongest `top` moves once those in `after` are played, each with its cost; `top=0` gives all.

    `budget` positions are searched for the strongest, and more for the others. Given `scores`, the totals
    of the player to move and of the opponent, the engine plays to win. `move` is scored and weighed too.
    Only words as frequent as `min_zipf` are suggested or expected, though any word scores in a given move.
    `rank="points"` sorts the moves by score with no search, and `top=0` then gives those that score.

    A grid has the `henle` rules and the `standard` words unless others are given. In its place may be the
    text of a game record, which gives those and the scores. The advice is then for move number `at`, by
    default the next. Threads may call this at the same time.

    >>> print(advise("FAS/TEN/SEA", move="T@g4").your_move)
    T@g4 scores 12: FAST × TEN
    >>> advise("start: FASTENSEA\\n1. I@c5 F@c6", at=2, budget=1000).scores
    (0, 16)
    """
    rank = one_of(rank, RANKS, "ranking")
    top = whole_number(top, "The number of moves to list", 0)
    later = after if isinstance(after, str) else " ".join(map(str, after))
    totals = None if scores is None else _totals(scores)
    if is_record(grid):
        if totals:
            raise InputError(f"A record gives the scores, so leave out {named('scores')}.")
        record = parse_record(str(grid))
        whole = LastWordMatch.read(record, dictionary=dictionary, min_zipf=min_zipf, budget=budget)
        if rules is not None and rules_named(rules) != whole.rules:
            raise InputError(f"The record has the {whole.rules} rules, so leave out {named('rules')}.")
        made = whole.moves_made
        if at is not None:
            made = whole_number(at, "The number of the move", 1, made + 1) - 1
        if move is None and made < whole.moves_made and not later.strip():
            move = whole._noted_moves[made]
        match = whole.rewound(made)._after(later)
        totals = match.scores_of_mover
    elif at is not None:
        raise InputError(f"{named('at')} picks a move of a game record, and this is a grid.")
    else:
        match = LastWordMatch.new(
            engine=None,
            start=grid,
            rules="henle" if rules is None else rules,
            dictionary="standard" if dictionary is None else dictionary,
            min_zipf=min_zipf,
            budget=budget,
        )._after(later)

    yours = None if move is None else _your_play(match, move)
    lead = totals[0] - totals[1] if totals else None
    analysis = replace(match.analysis(yours.move if yours else None), lead=lead)
    limited = analysis.dictionary != match.dictionary
    return advice_from(analysis, totals, top, rank=rank, yours=yours, limited=limited)


def is_record(text: Grid | str) -> bool:
    return isinstance(text, str) and "\n" in text and bool(_RECORD_LINE.search(text))


def _your_play(match: LastWordMatch, move: Move | str) -> Play:
    if match.over and match.grid.open_sides:
        raise IllegalMoveError(f"{move} is illegal: the game is over, as no move makes two words.")
    claim = parse_claim(str(move), match.grid.language)
    return claimed_play(match.grid, claim, match.dictionary.anagrams, match.rules)


def _totals(scores: Sequence[int]) -> tuple[int, int]:
    if isinstance(scores, str) or len(scores) != 2:
        raise InputError("Give two scores: that of the player to move, then the opponent's.")
    mine, theirs = (whole_number(total, "A score", 0, MAX_SCORE) for total in scores)
    return mine, theirs
