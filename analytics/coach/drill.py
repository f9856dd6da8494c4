"""Drills: their puzzles, the replies to answers, and worksheets."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from typing import Any

from analytics.coach.games import Games, gather
from analytics.coach.grades import BLUNDER, GOOD, INACCURACY, MISTAKE, Decision, points
from analytics.coach.history import DrillHistory
from analytics.coach.library import Saved, Skipped
from analytics.coach.match import Match
from analytics.coach.record import Header, chosen_seed, key_of
from analytics.coach.schedule import DrillItem, Schedule, schedules
from analytics.coach.summary import GameAdapter
from analytics.errors import InputError
from analytics.report.document import Block, Bullets, Code, Document, Figure, Heading, PageBreak, Paragraph
from analytics.report.style import own_style
from analytics.support.context import named, note, raise_if_cancelled
from analytics.support.options import one_of, whole_number
from analytics.support.text import listed, slug

_VERDICTS = {
    GOOD: "Good, but not the best",
    INACCURACY: "An inaccuracy",
    MISTAKE: "A mistake",
    BLUNDER: "A blunder",
}

MOST = 100  # puzzles in a drill

_SEEDS_IN_VAIN = 60  # in a row, after which the game is taken to have no more puzzles
_SEEDS_FOR_A_KIND = 200
_BLANK = "_" * 12  # on a worksheet


@dataclass(frozen=True)
class Reply:
    judgement: Decision[Any]
    best: Decision[Any]  # of the best move; the same, if the move was right
    history: DrillHistory = field(repr=False)  # with this answer in it
    keys: tuple[str, ...] = field(repr=False)  # of the position
    mistake: dict[str, str] = field(repr=False)  # what its card is to keep, if it was missed
    unit: str = field(repr=False)  # of the cost

    def added_to(self, history: DrillHistory) -> DrillHistory:
        return history.after(self.keys, not self.missed, **self.mistake)

    @property
    def right(self) -> bool:
        """Whether the move is as good as the best."""
        return not self.judgement.cost

    @property
    def missed(self) -> bool:
        """Whether the position is to come back. A move that is graded good is let pass."""
        return self.judgement.is_serious

    @property
    def paragraphs(self) -> list[str]:
        move = self.judgement
        if move.kind is None:
            return [f"Right: no move is better than {move.played}. {move.why}"]
        cost = f" costs {points(move.cost, self.unit)}" if self.unit else ""
        paragraphs = [
            f"{_VERDICTS[move.grade]}: {move.played}{cost}. {move.why}",
            f"Best is {move.best}. {self.best.why}",
        ]
        if self.missed:
            paragraphs.append(f"The error is {move.kind.title}. {move.kind.rule}")
        return paragraphs

    def to_json(self) -> dict[str, Any]:
        move = self.judgement
        return move.to_json() | {
            "right": self.right,
            "missed": self.missed,
            "played": move.played,
            "best": move.best,
            "rule": move.kind and move.kind.rule,
            "text": str(self),
            "due": self.history.cards[self.keys[0]].due.isoformat(),
        }

    def __str__(self) -> str:
        return "\n\n".join(self.paragraphs)


def reply_to(match: Match, record: str, move: str, history: DrillHistory) -> Reply:
    """`record` is the text by which the history may know the position, perhaps that of an older version."""
    judgement = match.judge(move)
    best = match.judge(judgement.best) if judgement.cost else judgement
    mistake = {}
    if judgement.kind and judgement.is_serious and match.costs_are_points:
        mistake = {"record": match.with_header(Header()).record(), "variant": match.variant}
        mistake |= {"played": judgement.played, "kind": judgement.kind.name}
    reply = Reply(judgement, best, history, (*match.keys, key_of(record)), mistake, match.cost_unit)
    return replace(reply, history=reply.added_to(history))


@dataclass(frozen=True, repr=False)
class Puzzle:
    match: Match
    record: str
    tempting: str  # the wrong move that was made here, or that looks right
    source: str  # where the position comes from, in a few words

    def answer(self, move: str, history: DrillHistory | None = None) -> Reply:
        """Grade a move. An illegal one is refused with the reason, and is no answer."""
        return reply_to(self.match, self.record, move, history or DrillHistory())

    def to_json(self) -> dict[str, Any]:
        match = self.match
        return {
            "record": self.record,
            "question": match.question,
            "source": self.source,
            "tempting": self.tempting,
            "match": match.to_json() | {"instructions": match.how_to_answer},
        }

    def __repr__(self) -> str:
        return f"{self.match.draw()}\n\n{self.match.question}"


@dataclass(frozen=True, repr=False)
class Drill:
    games: Games  # none, if the positions are seeded
    kind: str | None
    puzzles: tuple[Puzzle, ...]
    seed: int | None  # None if the positions are the player's own
    schedule: Schedule  # of the one variant that it keeps to, as it stood before any answer
    others: tuple[Schedule, ...] = ()

    @property
    def skipped(self) -> tuple[Skipped, ...]:
        return self.games.skipped

    def schedule_by(self, history: DrillHistory) -> Schedule:
        """How its variant stands after further answers."""
        return _named(schedules(self.games, history, self.kind), self.schedule.variant)

    @property
    def title(self) -> str:
        return f"Drill: {self.games.adapter.title}"

    @property
    def subtitle(self) -> str:
        return self.schedule.variant + ("" if self.seed is None else f"; seed {self.seed}")

    def to_json(self) -> dict[str, Any]:
        return {
            "game": self.games.adapter.game,
            "seed": self.seed,
            **self.schedule.to_json(),
            "others": [other.to_json() for other in self.others],
            "puzzles": [puzzle.to_json() for puzzle in self.puzzles],
            "skipped": [skipped._asdict() for skipped in self.skipped],
        }

    @own_style()
    def document(self) -> Document:
        """A worksheet, with the answers on a page of their own."""
        if not self.puzzles:
            raise InputError(f"There is no position for a worksheet. {self.schedule.summary}")
        blocks = worksheet([(puzzle.match, puzzle.tempting) for puzzle in self.puzzles])
        return Document(self.title, blocks, self.subtitle)

    def __repr__(self) -> str:
        puzzles = [f"{number}.\n{puzzle}" for number, puzzle in enumerate(self.puzzles, 1)]
        return "\n\n".join(puzzles) or self.schedule.summary


def make_drill(
    adapter: GameAdapter,
    records: Sequence[Saved | Skipped] | None,
    history: DrillHistory,
    *,
    count: int,
    kind: str | None,
    seed: int | None,
    player: str | None,
    variant: str | None,
) -> Drill:
    """The mistakes in the records, or without any, seeded positions."""
    count = whole_number(count, "The number of positions", 1, MOST)
    if kind is not None:
        kind = one_of(slug(kind), [each.name for each in adapter.new(0).kinds], "kind of error")
    if records is None:
        if player or variant:
            raise InputError(f"Without records, leave out {named('player' if player else 'variant')}.")
        return _seeded_drill(adapter, history, count, kind, chosen_seed(seed))
    if seed is not None:
        raise InputError(f"Positions from your own games need no seed; leave out {named('seed')}.")
    return _own_drill(gather(adapter, records, player).or_refuse(), history, count, kind, variant)


def _own_drill(
    found: Games, history: DrillHistory, count: int, kind: str | None, variant: str | None
) -> Drill:
    """The player's mistakes under one variant: by default the latest that has any to set now."""
    every = schedules(found, history, kind)
    if not every:
        what = "an inaccuracy or worse" if kind is None else f"an error of the kind {kind}"
        raise InputError(f"No move in these games is {what}. Without records, the drill sets new positions.")
    wanted = [each for each in every if variant in (None, each.variant)]
    if not wanted:
        known = " or ".join(f"“{each.variant}”" for each in every)
        raise InputError(f"There is nothing to drill under “{variant}”, only under {known}.")
    chosen = next((each for each in wanted if each.due or each.unseen), wanted[0])
    others = tuple(each for each in every if each is not chosen)
    puzzles = tuple(_puzzles(found.adapter, chosen.sitting(count)))
    return Drill(found, kind, puzzles, None, chosen, others)


def _seeded_drill(
    adapter: GameAdapter, history: DrillHistory, count: int, kind: str | None, seed: int
) -> Drill:
    """Missed positions that are due, then new ones in which the obvious move is a mistake or a blunder."""
    no_games = Games(adapter, (), ())
    every = schedules(no_games, history, kind)
    schedule = _named(every, adapter.new(seed).variant)
    new = (puzzle for puzzle in _new_puzzles(adapter, seed, kind) if not history.card(puzzle.match.keys))
    puzzles = tuple(islice(chain(_puzzles(adapter, schedule.sitting(count)), new), count))
    if not puzzles:
        what = "a clear mistake" if kind is None else f"an error of the kind {kind}"
        raise InputError(f"No position was found that is new, and in which the obvious move is {what}.")
    if len(puzzles) < count:
        note(f"Only {len(puzzles)} of the {count} positions could be found.")
    others = tuple(each for each in every if each is not schedule)
    return Drill(no_games, kind, puzzles, seed, schedule, others)


def _named(every: list[Schedule], variant: str) -> Schedule:
    return next((each for each in every if each.variant == variant), Schedule(variant))


def _puzzles(adapter: GameAdapter, positions: list[DrillItem]) -> Iterator[Puzzle]:
    for position in positions:
        try:
            match = adapter.open(position.record).with_header(Header())
        except InputError as error:
            note(f"A position that was missed before is left out. {error}")
            continue
        if position.at is not None:
            match = match.rewound(position.at)
        if not match.over:
            record = position.record if position.at is None else match.record()
            yield Puzzle(match, record, position.played, position.source)


def _new_puzzles(adapter: GameAdapter, seed: int, kind: str | None) -> Iterator[Puzzle]:
    seeds = random.Random(seed)
    pictures = set()
    in_vain = 0
    while in_vain < (_SEEDS_IN_VAIN if kind is None else _SEEDS_FOR_A_KIND):
        raise_if_cancelled()
        in_vain += 1
        if found := adapter.new(seeds.randrange(10**9)).find_puzzle():
            match, obvious = found
            error = kind and match.judge(obvious).kind
            if match.draw() not in pictures and (not error or error.name == kind):
                pictures.add(match.draw())
                in_vain = 0
                yield Puzzle(match, match.record(), obvious, "new")


def worksheet(puzzles: Sequence[tuple[Match, str]]) -> list[Block]:
    """The rules, each position, and the answers on a page of their own. A puzzle has its tempting move."""
    first, _ = puzzles[0]
    questions: list[Block] = [Heading("Rules"), Bullets(first.rules_on_paper)]
    answers: list[Block] = [PageBreak(), Heading("Answers")]
    for number, (match, tempting) in enumerate(puzzles, 1):
        questions += _question(number, match)
        answers += _answer(number, match, tempting)
    return questions + answers


def _question(number: int, match: Match) -> Iterator[Block]:
    question = match.question.removesuffix(".")
    task = "Circle the best move." if match.choices else f"Your move: {_BLANK}"
    yield Heading(f"{number}. {question} {_BLANK}" if "?" in question else f"{number}. {question}. {task}", 2)
    svg = match.picture_on_paper()
    yield Figure(svg, "") if svg else Code(match.draw())


def _answer(number: int, match: Match, tempting: str) -> Iterator[Block]:
    wrong = match.judge(tempting)
    best = match.judge(wrong.best) if wrong.cost else wrong
    yield Heading(f"Position {number}: {match.answer_on_paper(best.played)}", 2)
    equals = [move for move in match.best_moves() if move != best.played]
    yield Paragraph(f"{best.why} Just as good: {listed(equals)}." if equals else best.why)
    if wrong.cost:
        cost = f", which costs {points(wrong.cost, match.cost_unit)}" if match.cost_unit else ""
        yield Paragraph(f"Not {wrong.played}{cost}. {wrong.why}")
