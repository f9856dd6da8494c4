"""The players of matches and simulations: a strategy, an effort and a vocabulary."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from analytics.errors import InputError
from analytics.lastword.game.grid import quoted
from analytics.lastword.game.languages import ENGLISH
from analytics.lastword.kernels.evaluation import FEATURES
from analytics.lastword.kernels.lookahead import WIDTH
from analytics.lastword.kernels.selfplay import GREEDY, LOOKAHEAD, PLAYER, RANDOM, STRONG
from analytics.lastword.words.dictionary import SHIPPED, AnyDictionary, Dictionary, check_zipf
from analytics.lastword.words.index import OBSCURE_BELOW
from analytics.support.options import whole_number
from analytics.support.text import listed

# The strong engine's fitted numbers. `python -m analytics.lastword.engine.fitting` makes them.
WEIGHTS_FILE = Path(__file__).with_name("weights.json")

_FITTED = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
WEIGHTS = tuple(int(_FITTED["weights"][name]) for name in FEATURES)
SCALE = float(_FITTED["scale"])  # the points that multiply the odds of winning by e

DEFAULT_DEPTH = 2
MAX_DEPTH = 5  # a pair of games cannot be interrupted, and each further move deep takes several times as long
# Positions for one move, past which a player looks less deep. Hundreds of tied moves can take it there.
BUDGET = 200_000

STRONG_BUDGET, MIN_STRONG_BUDGET, MAX_STRONG_BUDGET = 20_000, 100, 200_000  # positions for one move
# Raise it whenever strong would make other moves, so that its stored runs are not extended with them.
STRONG_VERSION = 1

_DETAIL = re.compile(
    rf"(?P<number>[0-9]{{1,9}}(?:e[0-9])?)|(?P<vocabulary>{'|'.join(SHIPPED)})|zipf(?P<min_zipf>[0-9]+(?:\.[0-9]+)?)"
)


class PlayerKind(NamedTuple):
    behaviour: int  # its branch of `selfplay.list_choices`
    description: str


STRATEGIES = {
    "random": PlayerKind(RANDOM, "A random player picks evenly among the legal moves."),
    "greedy": PlayerKind(
        GREEDY, "A greedy player takes the most points that it can, even if that ends a game it is losing."
    ),
    "lookahead": PlayerKind(
        LOOKAHEAD,
        "A lookahead player searches two moves deep, or as many as its name says, by alpha-beta. "
        f"It tries the {WIDTH} moves that score most, those that tie with them and those that end the "
        "game, and it plays to win.",
    ),
    "strong": PlayerKind(
        STRONG,
        f"A strong player is the engine that gives advice. It searches {STRONG_BUDGET:,} positions "
        "a move, or as many as its name says, and values unfinished games by fitted weights.",
    ),
}


@dataclass(frozen=True, repr=False)
class Player:
    """A strategy, written with its details as in "lookahead:3:common:zipf3.5" or "strong:5000".

    A player knows the words of the run's dictionary that are also in `vocabulary` and as frequent as
    `min_zipf`. It scores only those, and expects no others from its opponent.

    >>> Player.of("lookahead:common:3")
    <Player lookahead:3:common>
    """

    strategy: str
    _: KW_ONLY
    depth: int | None = None
    vocabulary: AnyDictionary | None = None
    min_zipf: float | None = None
    budget: int | None = None

    def __post_init__(self) -> None:
        if self.strategy not in STRATEGIES:
            names = listed(list(STRATEGIES), "or")
            raise InputError(f"Unknown player {quoted(str(self.strategy))}; choose {names}.")
        self._settle("depth", "lookahead", DEFAULT_DEPTH, 1, MAX_DEPTH)
        self._settle("budget", "strong", STRONG_BUDGET, MIN_STRONG_BUDGET, MAX_STRONG_BUDGET)
        if self.vocabulary is not None:
            object.__setattr__(self, "vocabulary", Dictionary.of(self.vocabulary))
        if self.min_zipf is not None:
            check_zipf(self.min_zipf)

    def _settle(self, field: str, owner: str, default: int, least: int, most: int) -> None:
        """Check a number that only one strategy has, and give it its default."""
        given = getattr(self, field)
        if self.strategy == owner:
            number = whole_number(default if given is None else given, f"A player's {field}", least, most)
            object.__setattr__(self, field, number)
        elif given is not None:
            raise InputError(f"Only {owner} has a {field}; {self.strategy} has none.")

    @classmethod
    def of(cls, player: Player | str, *, depth: int | None = None) -> Player:
        """A player from its notation. `depth` is for a lookahead player that names none."""
        if isinstance(player, Player):
            return player
        strategy, *parts = (part.strip() for part in str(player).lower().split(":"))
        details: dict[str | None, str] = {}
        for part in parts:
            match = _DETAIL.fullmatch(part)
            if match is None or match.lastgroup in details:
                raise InputError(
                    f"Cannot read {quoted(part)} in the player {quoted(player)}; it may have one depth or "
                    "budget, one shipped dictionary and one least frequency, as in "
                    "lookahead:3:common:zipf3.5."
                )
            details[match.lastgroup] = part.removeprefix("zipf")
        number = depth if strategy == "lookahead" else None
        if "number" in details:
            number = int(float(details["number"]))
        return cls(
            strategy,
            depth=None if strategy == "strong" else number,
            budget=number if strategy == "strong" else None,
            vocabulary=details.get("vocabulary"),
            min_zipf=float(details["min_zipf"]) if "min_zipf" in details else None,
        )

    def known(self, dictionary: Dictionary) -> Dictionary:
        """The words of a run's dictionary that this player knows.

        The shipped lists are English. In another language, `common` means the words that are not obscure.
        """
        if self.min_zipf is not None:
            dictionary = dictionary.familiar(self.min_zipf)
        if self.vocabulary is None:
            return dictionary
        vocabulary = Dictionary.of(self.vocabulary)
        if dictionary.language != ENGLISH and vocabulary.shipped:
            return dictionary.familiar(OBSCURE_BELOW) if vocabulary.name == "common" else dictionary
        return dictionary.within(vocabulary)

    def _record(self) -> np.ndarray:
        """This player as the kernels take it, in an array of one."""
        behaviour = STRATEGIES[self.strategy].behaviour
        return np.array([(behaviour, self.depth or 0, self.budget or BUDGET, WIDTH, WIDTH, WEIGHTS)], PLAYER)

    def to_json(self) -> dict[str, Any]:
        strength = {"budget": self.budget, "version": STRONG_VERSION} if self.budget else {}
        return {
            "name": str(self),
            "strategy": self.strategy,
            "depth": self.depth,
            "vocabulary": None if self.vocabulary is None else Dictionary.of(self.vocabulary).description,
            "min_zipf": None if self.min_zipf is None else float(self.min_zipf),
            **strength,
        }

    def __str__(self) -> str:
        parts = [self.strategy]
        if self.depth not in (None, DEFAULT_DEPTH) or self.budget not in (None, STRONG_BUDGET):
            parts.append(str(self.depth or self.budget))
        if self.vocabulary is not None:
            parts.append(Dictionary.of(self.vocabulary).description)
        if self.min_zipf is not None:
            parts.append(f"zipf{self.min_zipf:g}")
        return ":".join(parts)

    def __repr__(self) -> str:
        return f"<Player {self}>"


def two_players(players: Player | str | Sequence[Player | str], depth: int | None) -> tuple[Player, Player]:
    """The players in "greedy,lookahead" or in a sequence. One alone plays itself."""
    if isinstance(players, str):
        players = re.findall(r"[^\s,;]+", players)
    named = [Player.of(each, depth=depth) for each in ([players] if isinstance(players, Player) else players)]
    if not 1 <= len(named) <= 2:
        raise InputError(f"The game is for two players, not {len(named)}; name them as in greedy,lookahead.")
    if depth is not None and all(player.depth != depth for player in named):
        raise InputError(f"No player takes the depth {depth}: it is for a lookahead player that names none.")
    return named[0], named[-1]
