"""Games from outside the package: the one in the docs, and random ones."""

import random
import re
from dataclasses import dataclass
from pathlib import Path

from analytics.boards import Game

DOCS = Path(__file__).parents[2] / "docs"


def definitions(page):
    """What the Python blocks of a page define."""
    names = {"__name__": __name__}
    for block in re.findall(r"```python\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL):
        exec(block, names)
    return names


Kayles = definitions("adding-a-board-game.md")["Kayles"]


@dataclass(frozen=True)
class Maze(Game):
    """Rooms joined at random, with transpositions, margins, extra turns and a useless hunch."""

    seed: int = 0
    unit = "point"

    def _dice(self, *about):
        return random.Random(f"{self.seed} {about}")

    def start(self):
        return 0

    def mover(self, state):
        return self._dice("mover", state).randrange(2)

    def legal_moves(self, state):
        return (
            [] if state > 24 else [f"+{step}" for step in self._dice("moves", state).sample(range(2, 12), 3)]
        )

    def play(self, state, move):
        return state + int(move)

    def outcome(self, state):
        return self._dice("outcome", state).randint(-4, 4)

    def hunch(self, state):
        return self._dice("hunch", state).random()
