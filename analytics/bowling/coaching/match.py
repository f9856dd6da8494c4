"""A ten-frame game in play, and its replay from a record."""

from __future__ import annotations

import random
import reprlib
from dataclasses import dataclass, field, replace
from typing import Any

from analytics.bowling.coaching.advice import Advice, checked_target, rate, target_settled
from analytics.bowling.coaching.reasons import KINDS, THRESHOLDS
from analytics.bowling.coaching.review import BowlingDecision, BowlingReview, judge_play, outlooks
from analytics.bowling.engine.objectives import ValueTable
from analytics.bowling.engine.value_tables import value_table
from analytics.bowling.game.cards import PILES, PINS, Deal, Play
from analytics.bowling.game.position import Position
from analytics.bowling.game.rack import Rack
from analytics.bowling.game.rules import Rules
from analytics.bowling.game.scoring import Pending, ScoreSheet, Stage
from analytics.bowling.notation.cards import (
    parse_cards,
    parse_deal,
    parse_fresh,
    parse_pins,
    parse_steps,
    step_text,
)
from analytics.bowling.notation.record import rack_entries, read_rules, unpack_values, write_game
from analytics.coach.match import UNFINISHED, Match
from analytics.coach.record import Header, Record, RecordLine, chosen_seed
from analytics.errors import IllegalMoveError, InputError, NotationError
from analytics.support.options import parse_count, whole_number
from analytics.support.text import counted

_PUZZLE_FRAMES = 4  # a seeded drill's position is from one of the first frames


@dataclass(frozen=True, repr=False)
class BowlingMatch(Match):
    """A game of Bowling Solitaire. Without a seed, each deal and each turned card is told to it."""

    game = "bowling"
    kinds = KINDS

    table: ValueTable
    seed: int | None = None
    racks: tuple[Rack, ...] = ()
    header: Header = field(default_factory=Header, kw_only=True)
    target: int | None = field(default=None, kw_only=True)  # hints and grades are then for its chance

    @classmethod
    def new(
        cls,
        *,
        seed: int | None = None,
        rules: Rules | str = "henle",
        own_cards: bool = False,
        target: int | None = None,
        **switches: Any,
    ) -> BowlingMatch:
        """The cards are those of game 0 of a simulation with the same seed."""
        if own_cards and seed is not None:
            raise InputError("A game with your own cards has no seed.")
        target, seed = checked_target(target), None if own_cards else chosen_seed(seed)
        return cls(value_table(Rules.of(rules, **switches)), seed, target=target).dealt()

    @classmethod
    def read(cls, record: Record) -> BowlingMatch:
        rules = read_rules(record)
        table = record.read("values", lambda text: ValueTable.from_record(rules, unpack_values(text, rules)))
        target = record.read("target", lambda text: checked_target(parse_count(text)))
        return replay(cls(table or value_table(rules), record.seed(), target=target).dealt(), record)

    @property
    def rules(self) -> Rules:
        return self.table.rules

    @property
    def stage(self) -> Stage:
        """That of the rack in play, or else of the next."""
        if self.position:
            return self.position.stage
        return self.racks[-1].next_stage if self.racks else Stage()

    @property
    def position(self) -> Position | None:
        """None once the game is over, and while it waits to be told a deal."""
        return self.racks[-1].position if self.racks and not self.racks[-1].over else None

    @property
    def sheet(self) -> ScoreSheet:
        return ScoreSheet(self.rules, tuple(roll for rack in self.racks for roll in rack.rolls))

    @property
    def earned(self) -> int:
        """The points so far, those of the ball in play included."""
        return self.racks[-1].position.score if self.racks else 0

    @property
    def over(self) -> bool:
        return not self.stage.balls(self.rules)

    @property
    def variant(self) -> str:
        return f"{self.rules.name} rules" + (f", for a target of {self.target}" if self.target else "")

    @property
    def costs_are_points(self) -> bool:
        return self.target is None

    @property
    def result(self) -> str:
        return str(self.sheet.score) if self.over else UNFINISHED

    @property
    def prompt(self) -> str:
        if self.over:
            return f"The game is over, with a score of {self.sheet.score}."
        if self.position is None:
            return f"Deal {self.stage.name}"
        felled = self.racks[-1].felled[-1]
        so_far = f"; {counted(felled, 'pin')} with this ball" if felled else ""
        return self.stage.heading(self.position.ball, self.rules) + so_far

    @property
    def instructions(self) -> str:
        if self.position is None:
            return "Type pins 1 to 10 and the three tops, as in 6 8 A 4 3 7 2 10 7 5 / 5 4 9."
        how = self.how_to_answer
        if self.racks[-1].deal:
            return how
        return f"{how} Add the cards that this turns up, in brackets: 2:4,5,7 (9), or end (3 8 6)."

    @property
    def how_to_answer(self) -> str:
        return (
            "A top card takes one to three touching pins whose sum ends in its digit. Give the pile and the "
            "pin numbers, such as 2:4,5,7; or end, which ends the ball and discards every top card."
        )

    @property
    def rules_on_paper(self) -> list[str]:
        return [
            "The deck is two of each card from A (1) to 10. Ten stand as pins, each with its pin number "
            "at its foot; 7 to 10 are the back row. The rest make three piles. You know which cards are "
            "face down, but not their order.",
            "A play spends the top card of a pile to fell one to three pins whose cards add up to the same "
            "last digit: a 4 takes 6 + 8. The pins must touch, if only in a chain. The pile's next card "
            "then turns up. A gap is the place of a fallen pin.",
            "A ball is any number of plays. You may end it at any time, which discards the top card of "
            f"every pile. {self.rules.description}",
            "Score as in bowling: a point a pin. Felling all ten with the first ball (a strike) adds the "
            "pins of your next two balls, and with the second (a spare) those of your next one. Such a "
            "bonus is pending until those balls are played; a double is two strikes in a row. The best move "
            "scores most on average.",
            "Write the pile and the pin numbers, as in 2:4,5,7 for pile 2 on pins 4, 5 and 7; or write end.",
        ]

    def dealt(self) -> BowlingMatch:
        """With its next rack, if one is due and there is a seed to deal it."""
        if self.seed is None or self.position or self.over:
            return self
        from analytics.bowling.engine.solver import deal  # numba is slow to import

        return self.told(deal(self.seed, 0, self.stage.frame, self.rules))

    def told(self, cards: Deal | Position) -> BowlingMatch:
        """With a new rack, of which all the cards are known or only those face up."""
        if isinstance(cards, Deal):
            rack = Rack.start(cards, self.rules, self.stage, self.earned)
        else:
            rack = Rack(cards.at(self.stage, self.earned))
        return replace(self, racks=(*self.racks, rack))

    def stepped(self, play: Play, turned: tuple[int, ...]) -> BowlingMatch:
        self._in_play()
        return replace(self, racks=(*self.racks[:-1], self.racks[-1].play(play, turned))).dealt()

    def _in_play(self) -> Position:
        if self.over:
            raise IllegalMoveError("The game is over.")
        if self.position is None:
            raise IllegalMoveError(f"The pins and tops of {self.stage.name} have not been given.")
        return self.position

    def play(self, move: str | Play) -> BowlingMatch:
        """The match after one or more plays, or after a deal if it is waiting for one."""
        if self.position is None and not self.over:
            cards = parse_cards(str(move), "pins and tops", len(PINS) + len(PILES))
            if str(move).count("/") == 1:
                pins, tops = str(move).split("/")
                return self.told(parse_fresh(pins, tops, self.rules))
            return self.told(parse_fresh(cards[: len(PINS)], cards[len(PINS) :], self.rules))
        if not (steps := parse_steps(str(move))):
            raise NotationError(self.instructions)
        match = self
        for play, turned in steps:
            match = match.stepped(play, turned)
        return match

    def undo(self) -> BowlingMatch:
        racks = self.racks
        if racks and not self.racks[-1].steps:
            if self.seed is None:
                return replace(self, racks=racks[:-1])
            racks = racks[:-1]
        if not racks:
            raise IllegalMoveError("There is no move to take back.")
        return replace(self, racks=(*racks[:-1], racks[-1].undo()))._without_later_hints()

    def rewound(self, at: int) -> BowlingMatch:
        match = self
        at = whole_number(at, "The number of plays", 0, self.moves_made)
        while match.moves_made > at:
            match = match.undo()
        return match

    def judge(self, move: str) -> BowlingDecision:
        """Once a target is certain or out of reach, a play is judged for the score, as it is advised."""
        position, steps = self._in_play(), parse_steps(str(move))
        if len(steps) != 1:
            raise NotationError(f"Give one play. {self.how_to_answer}")
        play, _ = steps[0]
        position.check(play)
        target, ranking = self.target, outlooks(self.table, position, self.target)
        if target and target_settled(ranking):
            target, ranking = None, outlooks(self.table, position, None)
        return judge_play(self.table, position, target, ranking, play, self.moves_made)

    def find_puzzle(self) -> tuple[BowlingMatch, str] | None:
        """The obvious play is the one of most pins. The game gets there by best play."""
        rng = random.Random(self.seed)
        frame = rng.randint(1, _PUZZLE_FRAMES)
        match, puzzles = self, []
        while match.position and match.stage.frame <= frame:
            obvious = match.judge(str(match.position.plays()[0]))
            if match.stage.frame == frame and obvious.cost >= THRESHOLDS.mistake:
                puzzles.append((match, obvious.played))
            match = match.play(obvious.best)
        return rng.choice(puzzles) if puzzles else None

    def best_moves(self) -> tuple[str, ...]:
        return tuple(str(choice.play) for choice in self.hint().moves if not choice.cost)

    @property
    def moves_made(self) -> int:
        return sum(len(rack.steps) for rack in self.racks)

    @property
    def can_hint(self) -> bool:
        return self.position is not None

    def hint(self) -> Advice:
        return rate(self._in_play(), table=self.table, target=self.target)

    def review(self) -> BowlingReview:
        if not self.target:
            return BowlingReview.of(self, self.table.expected(1, Pending.NONE))
        from analytics.bowling.coaching.target import chance_to_add  # numba is slow to import
        from analytics.bowling.coaching.target_review import TargetReview

        return TargetReview.of(self, chance_to_add(self.rules, Stage(), self.target))

    def record(self) -> str:
        return self.header.added_to(
            write_game(self.rules, self.seed, self.target, self.table.to_record(), self.racks)
        )

    def draw(self) -> str:
        parts = [self.sheet.draw()]
        if self.target and not self.over:
            parts.append(f"Target: {self.target}, with {counted(self.earned, 'point')} so far.")
        finished = [rack for rack in self.racks if rack.over]
        if finished and (not self.position or not self.racks[-1].steps):
            parts.append(f"{finished[-1].position.stage.name.capitalize()}: {finished[-1].outcome}.")
        return "\n\n".join([*parts, *([str(self.position)] if self.position else [])])

    def to_json(self) -> dict[str, Any]:
        position = self.position
        return super().to_json() | {
            "rules": self.rules.to_json(),
            "piles_known": bool(self.racks) and self.racks[-1].deal is not None,
            "preset": self.rules.preset,
            "house_rules": {name: self.rules.to_json()[name] for name in self.rules.changes},
            **self.stage.to_json(),
            "balls": self.stage.balls(self.rules),
            "position": position and position.to_json(),
            "legal": [play.to_json() for play in position.plays()] if position else [],
            "sheet": self.sheet.to_json(),
            "earned": self.earned,
            "target": self.target,
            "racks": [
                {
                    "plays": list(map(step_text, rack.steps)),
                    "felled": list(rack.felled),
                    "outcome": rack.outcome,
                }
                for rack in self.racks
            ],
        }

    def _repr_svg_(self) -> str | None:
        return self.position._repr_svg_() if self.position else None


def replay(match: BowlingMatch, record: Record) -> BowlingMatch:
    """A new match, after the racks of a record."""
    pins: RecordLine | None = None  # until its tops or piles come
    for entry in rack_entries(record):
        if pins and entry.key not in ("tops", "piles"):
            break
        with entry.blamed():
            match = _apply(match, entry, pins)
        pins = entry if entry.key == "pins" else None
    if pins:
        with pins.blamed():
            raise NotationError('These pins need a line after them such as "tops: 5 4 9".')
    return match


def _apply(match: BowlingMatch, entry: RecordLine, pins: RecordLine | None) -> BowlingMatch:
    if entry.key == "frame":
        _check_rack_is_due(match)
        if entry.value.lstrip("0") != str(match.stage.frame):
            raise NotationError(f"Frame {match.stage.frame} comes next, not {reprlib.repr(entry.value)}.")
    elif entry.key == "pins":
        _check_rack_is_due(match)
        parse_pins(entry.value)
    elif entry.key in ("tops", "piles"):
        if not pins:
            raise NotationError(f'The {entry.key} need a line before them that starts "pins:".')
        if entry.key == "piles":
            return _with_cards(match, parse_deal(pins.value, entry.value, match.rules))
        return _with_cards(match, parse_fresh(pins.value, entry.value, match.rules))
    else:
        for play, turned in parse_steps(entry.value):
            match = match.stepped(play, turned)
    return match


def _check_rack_is_due(match: BowlingMatch) -> None:
    if match.over:
        raise IllegalMoveError("The game is already over.")
    if match.position and (match.seed is None or match.racks[-1].steps):
        raise IllegalMoveError(
            f"{match.stage.name.capitalize()} is still in ball {match.position.ball}; "
            "write end for each ball that leaves pins standing."
        )


def _with_cards(match: BowlingMatch, cards: Deal | Position) -> BowlingMatch:
    if match.seed is None:
        return match.told(cards)
    rack = match.racks[-1]
    if cards not in (rack.deal, rack.position):
        raise IllegalMoveError(
            f"Seed {match.seed} deals other cards for {match.stage.name}; delete the seed to use these."
        )
    return match
