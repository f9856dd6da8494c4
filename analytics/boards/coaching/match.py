"""A board game in play, and its record."""

from __future__ import annotations

import random
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Self

from analytics.boards.analysis.solution import Solution
from analytics.boards.analysis.solver import Solver
from analytics.boards.coaching.levels import PERFECT, engine_move, level_named
from analytics.boards.coaching.review import (
    KINDS,
    BoardDecision,
    BoardReview,
    judge_move,
    obvious_move,
    review_moves,
)
from analytics.boards.game import COLOURS, Position, winner_of
from analytics.boards.games import make_game
from analytics.coach.grades import BLUNDER, MISTAKE
from analytics.coach.match import Duel, read_engine
from analytics.coach.record import Fields, Record, chosen_seed
from analytics.coach.seats import SEATS, engine_seat, seat_of
from analytics.errors import IllegalMoveError, InputError
from analytics.report.document import wrapped
from analytics.support.context import named
from analytics.support.options import options_of, whole_number
from analytics.support.text import capitalised

_MOST_LISTED = 40

# A seeded drill's position is at most so far from the end of a random game, and has at most so many moves.
_PUZZLE_MOVES = 14

# A solver remembers what it has proved, so only the first move of a game has to wait.
_solver = lru_cache(maxsize=3)(Solver)


@dataclass(frozen=True, repr=False, kw_only=True)
class BoardMatch(Duel):
    kinds = KINDS

    position: Position
    budget: int
    level: str = PERFECT  # how well the engine plays

    def __post_init__(self) -> None:
        whole_number(self.budget, "The budget", 1)
        if not self.over and SEATS[self.position.mover] != self.turn:
            raise InputError("A game can be played and reviewed only if its players move in turn.")

    @classmethod
    def new(
        cls,
        name: str,
        /,
        *,
        seed: int | None = None,
        engine: str | None = "second",
        level: str = PERFECT,
        budget: int | None = None,
        **options: Any,
    ) -> Self:
        start = make_game(name, options).after()
        budget = start.game.move_budget if budget is None else budget
        seat, level = engine_seat(engine), level_named(level)
        if seat not in SEATS and level != PERFECT:
            raise InputError(f"Two people have no engine to set; leave out {named('level')}.")
        return cls(seed=chosen_seed(seed), engine=seat, level=level, position=start, budget=budget)

    @classmethod
    def read(cls, name: str, record: Record, /, *, budget: int | None = None) -> Self:
        game = make_game(name)
        record.allow([*(option.key for option in options_of(game)), "level", "engine", "seed"])
        start = record.options(game).after()
        budget = start.game.move_budget if budget is None else budget
        level = record.read("level", level_named) or PERFECT
        match = cls(
            seed=record.seed(), engine=read_engine(record), level=level, position=start, budget=budget
        )
        return match._replayed(record)

    @property
    def game(self) -> str:
        return self.position.game.name

    @property
    def variant(self) -> str:
        return self.position.game.reading

    @property
    def moves(self) -> tuple[str, ...]:
        return self.position.history

    @property
    def winner(self) -> str | None:
        return winner_of(self.position.outcome) if self.position.over else None

    @property
    def instructions(self) -> str:
        game = self.position.game
        example = f"{capitalised(game.example)}." if game.example else ""
        return " ".join(filter(None, [f"{game}.", game.aim, example]))

    def solved(self) -> Solution:
        """The position, as far as the budget goes."""
        return _solver(self.position.game).solve(self.position, budget=self.budget)

    def hint(self) -> Solution:
        if self.over:
            raise IllegalMoveError("The game is over.")
        return self.solved()

    def review(self) -> BoardReview:
        return review_moves(self)

    def judge(self, move: str) -> BoardDecision:
        later = self.play(move)
        before, after = self.solved(), later.solved()
        if before.value is None or after.value is None:
            raise InputError(f"The position is unsolved after {self.budget:,} positions ({named('budget')}).")
        return judge_move(before, later.moves[-1], after)

    def find_puzzle(self) -> tuple[Self, str] | None:
        """A position from late in a random game, where a person can still see to the end."""
        rng = random.Random(self.seed)
        position = self.position
        while not position.over:
            position = position.play([rng.choice(position.moves)])
        ended = replace(self, position=position)
        places = range(1, len(ended.moves))[-_PUZZLE_MOVES:]
        for at in rng.sample(places, len(places)):
            match = replace(ended.rewound(at), engine=seat_of(at + 1))
            if len(match.position.moves) > _PUZZLE_MOVES:
                continue
            solution = match.hint()
            if solution.complete and len(solution.best_moves) * 2 < len(solution.moves):
                obvious = obvious_move(match.position, rng)
                if match.judge(obvious).grade in (MISTAKE, BLUNDER):
                    return match, obvious
        return None

    def best_moves(self) -> tuple[str, ...]:
        return self.hint().best_moves

    @property
    def choices(self) -> tuple[str, ...]:
        return self.position.moves if len(self.position.moves) <= _MOST_LISTED else ()

    @property
    def question(self) -> str:
        return self.position.status

    @property
    def cost_unit(self) -> str:
        return self.position.game.unit

    @property
    def rules_on_paper(self) -> list[str]:
        game = self.position.game
        return [
            *game.rules_on_paper,
            *([f"{capitalised(game.example)}."] if game.example else []),
            "Blue moves first and is drawn solid; red is dashed or hatched. The moves so far are numbered, "
            "and each small picture highlights a move that is open. The best move gives the best result if "
            "both players are perfect from then on.",
        ]

    def picture_on_paper(self) -> str | None:
        from analytics.boards.figures import choices_figure  # matplotlib is slow to import
        from analytics.report.plots import to_svg

        if not self.position.game.shapes(self.position):
            return None
        return to_svg(choices_figure(self.position, self.choices))

    def draw(self) -> str:
        position = self.position
        names = [f"{self.player(seat)} ({colour})" for seat, colour in zip(SEATS, COLOURS, strict=True)]
        lines = [f"{capitalised(names[number % 2])}: {self.moves[number]}" for number in self._latest]
        if self.choices:
            lines.append(wrapped(f"Open to {names[position.mover]}: {' '.join(self.choices)}"))
        return "\n\n".join(filter(None, [position.game.text(position), "\n".join(lines)]))

    def to_json(self) -> dict[str, Any]:
        alike = [group for group in self.position.alike(self.position.moves) if len(group) > 1]
        return super().to_json() | {"level": self.level, "position": self.position.to_json(), "alike": alike}

    def _repr_svg_(self) -> str | None:
        return self.position._repr_svg_()

    def _after(self, moves: str) -> Self:
        return replace(self, position=self.position.play(moves))

    def _cut(self, count: int) -> Self:
        return replace(self, position=self.position.game.after(self.moves[:count]))

    def _engine_move(self) -> str:
        return engine_move(
            self.level, _solver(self.position.game), self.position, self.seed or 0, self.budget
        )

    def _settings(self) -> Fields:
        rules = [(option.replace("_", "-"), value) for option, value in self.position.game.options.items()]
        return rules if self.level == PERFECT else [*rules, ("level", self.level)]
