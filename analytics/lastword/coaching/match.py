"""A game of the Last Word in play, and its record."""

from __future__ import annotations

import random
import reprlib
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial, reduce
from typing import Any, ClassVar

from analytics.coach.grades import ErrorKind
from analytics.coach.match import Duel, read_engine
from analytics.coach.record import Fields, Record, chosen_seed
from analytics.coach.seats import SEATS, engine_seat, seat_of
from analytics.errors import IllegalMoveError, InputError, NotationError
from analytics.lastword.coaching.advice import Advice, advice_from
from analytics.lastword.coaching.analysis import DEFAULT_BUDGET, Analysis
from analytics.lastword.coaching.claims import Claim, claimed_play, parse_claims
from analytics.lastword.coaching.review import KINDS, THRESHOLDS, LastWordDecision, LastWordReview, judge_play
from analytics.lastword.engine.players import Player
from analytics.lastword.engine.search import MAX_BUDGET, ScoredBoard, move_of, seeded_start
from analytics.lastword.game.grid import Grid, Move
from analytics.lastword.game.languages import ENGLISH, language_named
from analytics.lastword.game.rules import MIN_WORDS, Play, rules_named
from analytics.lastword.notation.grids import parse_grid
from analytics.lastword.words.dictionary import SHIPPED, AnyDictionary, Dictionary, check_zipf, offered
from analytics.support.context import named, note
from analytics.support.options import whole_number
from analytics.support.text import listed

_KEYS = ("rules", "dictionary", "language", "word-hash", "min-zipf", "start", "level", "engine", "seed")
_HASH_DIGITS = 12
_HINTS = 5
_NAMED = 5  # claims in one remark
_LOOKAHEAD_BUDGET = 2_000_000  # positions; past it, that player looks less deep
_TIES = 8  # the most moves of equal value that the engine chooses among
_PUZZLE_STARTS = range(6, 24)  # the moves made before a drill's position is sought
_PUZZLE_TRIES = 8


@dataclass(frozen=True, repr=False, kw_only=True)
class LastWordMatch(Duel):
    game = "lastword"
    kinds: ClassVar[tuple[ErrorKind, ...]] = KINDS

    start: Grid
    rules: str
    dictionary: Dictionary
    plays: tuple[Play, ...] = ()
    known: Dictionary  # the words that the players know: those of `dictionary`, or fewer
    budget: int = DEFAULT_BUDGET
    level: Player  # how the engine plays
    min_zipf: float | None  # of the words that the players know

    @classmethod
    def new(
        cls,
        *,
        seed: int | None = None,
        engine: str | None = "second",
        level: str = "lookahead",
        start: Grid | str | None = None,
        rules: str = "henle",
        dictionary: AnyDictionary = "standard",
        min_zipf: float | None = None,
        budget: int = DEFAULT_BUDGET,
    ) -> LastWordMatch:
        """With no `start`, the game begins as game 0 of a simulation with the same seed.

        The players know the words that are as frequent as `min_zipf`: hints and reviews suggest no others,
        and the engine plays no others, but a person scores any. Hints search `budget` positions a move.
        """
        if engine_seat(engine) not in SEATS and Player.of(str(level)) != Player("lookahead"):
            raise InputError(f"Two people have no engine to set; leave out {named('level')}.")
        seed, words = chosen_seed(seed), Dictionary.of(dictionary)
        return cls(
            seed=seed,
            engine=engine_seat(engine),
            level=Player.of(str(level)),
            start=seeded_start(seed, 0, words.language)
            if start is None
            else parse_grid(start, words.language),
            rules=rules_named(rules),
            dictionary=words,
            min_zipf=min_zipf or None,
            known=_familiar(words, min_zipf),
            budget=_budget(budget),
        )

    @classmethod
    def read(
        cls,
        record: Record,
        *,
        dictionary: AnyDictionary | None = None,
        min_zipf: float | None = None,
        budget: int = DEFAULT_BUDGET,
    ) -> LastWordMatch:
        """A record only names its dictionary, so one that is not shipped has to be given again.

        A smaller one than the shipped list that the game had is taken for the words that its players know.
        `min_zipf` replaces the record's, and leaves the totals as they are.
        """
        record.allow(_KEYS)
        given = None if dictionary is None else Dictionary.of(dictionary)
        smaller = given if given and _is_smaller(record, given) else None
        words = _read_dictionary(record, None if smaller else given)
        seed, start = record.seed(), record.read("start", partial(parse_grid, language=words.language))
        if start is None and seed is not None:
            start = seeded_start(seed, 0, words.language)
        if start is None:
            raise NotationError('The record needs its nine letters, on a line such as "start: FASTENSEA".')
        recorded = record.read("min-zipf", _parse_zipf)
        min_zipf = recorded if min_zipf is None else min_zipf
        return cls(
            seed=seed,
            engine=read_engine(record),
            level=record.read("level", Player.of) or Player("lookahead"),
            start=start,
            rules=record.read("rules", rules_named) or "henle",
            dictionary=words,
            min_zipf=min_zipf or None,
            known=_familiar(smaller.within(words) if smaller else words, min_zipf),
            budget=_budget(budget),
        )._replayed(record)

    @property
    def moves(self) -> tuple[str, ...]:
        return tuple(str(play.move) for play in self.plays)

    @property
    def _noted_moves(self) -> tuple[str, ...]:
        return tuple(f"{play.move} ({play.score})" for play in self.plays)

    def unexplained_points(self, since: int = 0) -> str | None:
        """A remark on the claims that the dictionary cannot explain, after the first `since` moves."""
        claims = [
            f"{play.score:,} for {play.move} (move {number})"
            for number, play in enumerate(self.plays[since:], since + 1)
            if play.unexplained
        ]
        if not claims:
            return None
        shown = (
            claims if len(claims) <= _NAMED else [*claims[: _NAMED - 1], f"{len(claims) - _NAMED + 1} more"]
        )
        return (
            f"The words of {self.dictionary.description} cannot give {listed(shown, 'or')}. "
            "The points are kept, as the table may have allowed another word."
        )

    @cached_property
    def grid(self) -> Grid:
        return reduce(Grid.after, (play.move for play in self.plays), self.start)

    @property
    def scores(self) -> tuple[int, ...]:
        """The first player's total, and the second's."""
        return tuple(sum(play.score for play in self.plays[seat::2]) for seat in (0, 1))

    @property
    def scores_of_mover(self) -> tuple[int, int]:
        """The total of the player to move, and the opponent's."""
        first, second = self.scores
        return (first, second) if self.turn == SEATS[0] else (second, first)

    def analysis(self, move: Move | None = None) -> Analysis:
        """Of the grid, with the words that the players know, or with all if those do not allow `move`."""
        own, other = self.scores_of_mover
        whole = Analysis(self.grid, self.dictionary, self.rules, own - other, self.budget)
        return whole.knowing(self.known, move)

    @property
    def totals(self) -> str:
        return ", ".join(f"{self.player(seat)} {n:,}" for seat, n in zip(SEATS, self.scores, strict=True))

    @cached_property
    def winner(self) -> str | None:
        if ScoredBoard(self.grid, self.dictionary, self.rules).can_move:
            return None
        first, second = self.scores
        return "draw" if first == second else SEATS[second > first]

    @property
    def variant(self) -> str:
        known = "" if self.known == self.dictionary else f", judged by {self.known.description}"
        return f"{self.rules} rules, {self.dictionary.description} dictionary{known}"

    @property
    def instructions(self) -> str:
        return (
            "Type a letter and an empty cell that touches a letter, such as I@c5. It scores the product of "
            "the longest words that the lines through it rearrange into. The game ends when each side "
            "holds a letter. To score only what you saw, add your points or words: I@c5 8, or I@c5 TINE IF."
        )

    def hint(self) -> Advice:
        if self.over:
            raise IllegalMoveError("The game is over.")
        analysis = self.analysis()
        return advice_from(
            analysis, self.scores_of_mover, _HINTS, limited=analysis.dictionary != self.dictionary
        )

    def judge(self, move: str) -> LastWordDecision:
        play = self.play(move).plays[-1]
        return judge_play(self.analysis(play.move), play, len(self.plays))

    def find_puzzle(self) -> tuple[LastWordMatch, str] | None:
        """The engine plays both seats, until the top score is a mistake and no obscure word is needed."""
        match, tries = self, 0
        first = random.Random(self.seed).choice(_PUZZLE_STARTS)
        while not match.over and tries < _PUZZLE_TRIES:
            if len(match.plays) >= first and match.turn != match.engine:
                tries += 1
                analysis = match.analysis()
                obvious = analysis.top_scoring
                findable = not any(word.obscure for word in analysis.strongest.words)
                if (obvious.cost or 0) >= THRESHOLDS.mistake and findable:
                    return match, str(obvious.move)
            match = match.play(match._engine_move())
        return None

    @property
    def question(self) -> str:
        own, other = self.scores_of_mover
        return f"You have {own:,} and your opponent {other:,}. Which move is the strongest?"

    @property
    def rules_on_paper(self) -> list[str]:
        needed = " A move must make at least two words." if MIN_WORDS[self.rules] else ""
        known = " You need only familiar words to find it." if self.known.min_zipf else ""
        return [
            "Two players take turns to write any letter in an empty cell that touches a letter, even at a "
            "corner. I@c5 means an I in column c, row 5.",
            "Four lines pass through that cell: the row, the column and two diagonals. On each, find the "
            "longest unbroken stretch that includes the new letter and can be rearranged into a word of two "
            "or more letters. Names and abbreviations are not words.",
            "The move scores the product of those words' lengths: TINE, IF and IS give 4 × 2 × 2 = 16. "
            f"With no word it scores 0.{needed}",
            "The game ends when each of the grid's four sides holds a letter, and the higher total wins.",
            "The strongest move need not score most: think of what it leaves for your opponent."
            f"{known} A rare word scores too, and the answers put a question mark after an obscure one.",
        ]

    def answer_on_paper(self, move: str) -> str:
        return f"{move} ({self.play(move).plays[-1].product})"

    def review(self) -> LastWordReview:
        decisions = [
            judge_play(self.rewound(made).analysis(play.move), play, made)
            for made, play in enumerate(self.plays)
            if seat_of(made) != self.engine
        ]
        return LastWordReview(tuple(sorted(decisions, key=lambda decision: -decision.cost)), self)

    def draw(self) -> str:
        latest = [f"{self.player(seat_of(n)).capitalize()}: {self.plays[n]}" for n in self._latest]
        sides = [] if self.over else [f"Open sides: {', '.join(self.grid.open_sides)}"]
        return "\n".join([str(self.grid), "", *latest, f"Score: {self.totals}", *sides])

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {
            "rules": self.rules,
            "dictionary": self.dictionary.to_json(),
            "min_zipf": self.min_zipf,
            "level": str(self.level),
            "grid": self.grid.notation,
            "open_sides": list(self.grid.open_sides),
            "scores": list(self.scores),
            "plays": [play.to_json() | {"player": seat_of(n)} for n, play in enumerate(self.plays)],
        }

    def _repr_svg_(self) -> str:
        return self.grid._repr_svg_()

    def play(self, move: str) -> LastWordMatch:
        return super().play(move)._noted(len(self.plays))

    def _replayed(self, record: Record) -> LastWordMatch:
        """The lines are read with their move numbers, which could be taken for points."""
        match = self
        for entry in record.entries:
            if not entry.key:
                with entry.blamed():
                    match = match._after(entry.value)
        return match._noted(0)

    def _noted(self, since: int) -> LastWordMatch:
        if remark := self.unexplained_points(since):
            note(remark)
        return self

    def _after(self, moves: str) -> LastWordMatch:
        grid, plays = self.grid, list(self.plays)
        for claim in parse_claims(moves, len(plays), grid.language):
            plays.append(self._scored(grid, claim, len(plays)))
            grid = grid.after(claim.move)
        return replace(self, plays=tuple(plays))

    def _scored(self, grid: Grid, claim: Claim, made: int) -> Play:
        """The engine's points are put down to the words that the players know, if those can give them."""
        if seat_of(made) == self.engine and claim.points is not None:
            with suppress(IllegalMoveError):  # it was lent the whole dictionary
                play = claimed_play(grid, claim, self.known.anagrams, self.rules)
                if not play.unexplained:
                    return play
        return claimed_play(grid, claim, self.dictionary.anagrams, self.rules)

    def _engine_move(self) -> str:
        """It claims the words that it knows. With no legal move it is lent more, as no turn is skipped."""
        for words in (_known(self.level, self.known), self.known, self.dictionary):
            engine = ScoredBoard(self.grid, words, self.rules)
            if engine.can_move:
                break
        own, other = self.scores_of_mover
        rng = random.Random(f"{self.seed} {len(self.plays)}")
        liked = engine.choices(self.level, own - other, _LOOKAHEAD_BUDGET, self.seed or 0).tolist()
        if self.level.strategy == "random":
            liked.sort(key=lambda move: -engine.scores.flat[move])
        else:
            del liked[_TIES:]
        move = rng.choice(liked)
        return f"{move_of(move, self.grid.language)} ({engine.scores.flat[move]})"

    def _cut(self, count: int) -> LastWordMatch:
        return replace(self, plays=self.plays[:count])

    def _settings(self) -> Fields:
        yield "rules", self.rules
        yield "dictionary", self.dictionary.description
        yield "language", None if self.dictionary.language == ENGLISH else self.dictionary.language.code
        yield "word-hash", self.dictionary.sha256[:_HASH_DIGITS]
        yield "min-zipf", f"{self.min_zipf:g}" if self.min_zipf else None
        yield "start", self.start.short_notation
        yield "level", str(self.level) if self.engine in SEATS else None


_known = lru_cache(maxsize=4)(Player.known)


def _familiar(dictionary: Dictionary, min_zipf: float | None) -> Dictionary:
    return dictionary.familiar(min_zipf) if min_zipf else dictionary


def _parse_zipf(text: str) -> float:
    try:
        zipf = float(text)
    except ValueError as error:
        raise NotationError('Write a Zipf frequency, as in "3" or "3.5".') from error
    check_zipf(zipf)
    return zipf


def _budget(budget: int) -> int:
    return whole_number(budget, "The search's budget of positions", 1, MAX_BUDGET)


def _is_smaller(record: Record, given: Dictionary) -> bool:
    """Whether the record's hash shows that the game had a shipped list, and this is a smaller one."""
    name, digits = (record.read("dictionary", str) or "standard").lower(), record.read("word-hash", str.lower)
    if name not in SHIPPED or not digits or given.language != ENGLISH:
        return False
    shipped = Dictionary.of(name).edition(digits)
    return shipped.sha256.startswith(digits) and len(given) < len(Dictionary.of(name))


def _read_dictionary(record: Record, given: AnyDictionary | None) -> Dictionary:
    name = record.read("dictionary", str) or "standard"
    if given is None and name.lower() not in SHIPPED and name not in offered():
        raise InputError(
            f"The game was played with the word list {reprlib.repr(name)}, which is not one of those "
            f"shipped; give it again ({named('dictionary')}), and exclude any words that it left out "
            "(--exclude, or Dictionary.without in Python)."
        )
    dictionary = Dictionary.of(name if given is None else given)
    if language := record.read("language", language_named):
        dictionary = dictionary.in_language(language)
    elif record.read("word-hash", str) and dictionary.description == name:  # a saved game in English
        dictionary = dictionary.in_language(ENGLISH)

    def matching(digits: str) -> Dictionary:
        words = dictionary.edition(digits.lower())
        if not words.sha256.startswith(digits.lower()):
            differs = f"The game was played with other words than those of {words.description}"
            if words.description.lower() != name.lower():
                raise InputError(f"{differs}; delete this line to score it with these.")
            note(f"{differs} as it is read now, so moves without points may score otherwise.")
        return words

    return record.read("word-hash", matching) or dictionary
