"""A strategy written out as a tree, and the checker that replays it by the rules alone."""

from __future__ import annotations

import math
import reprlib
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from textwrap import dedent
from typing import Any, NamedTuple

from analytics.boards.analysis.search import NodeBudget, UnsolvedError
from analytics.boards.game import SIGNS, TEXT_WIDTH, Position, result_text
from analytics.coach.seats import SEATS
from analytics.errors import InputError
from analytics.report.document import wrapped
from analytics.support.text import counted

OUTLINE_KEY = "Each line is a move by the opponent, then the answer to it unless the game is over."
FORMAT, FORMAT_VERSION = "sackson-analytics strategy", 1

# Each move leads to the tree after it. The player has one move at each turn, and the opponent all of theirs.
Tree = dict[str, "Tree"]
Policy = Callable[[Any, str], str]  # from a state and the move before it to the player's move


class StrategyError(InputError):
    """A strategy does not do what it claims."""


class Check(NamedTuple):
    """What a replay has shown: no worse an outcome than `worst`, in any of so many games."""

    worst: int
    games: int


@dataclass(frozen=True, repr=False)
class Strategy:
    """How `player` (0 or 1) gets `value` or better from a position, whatever the other does."""

    position: Position
    player: int
    value: int  # from the first player's side
    tree: Tree = field(hash=False)

    @property
    def claim(self) -> str:
        result = result_text(self.position.game.unit, self.value)
        if SIGNS[self.player] * self.value > 0:
            margin = " or more" if self.position.game.unit else ""
            return f"With this strategy {result}{margin}."
        worst = f"that {result}" if self.value else result
        return f"With this strategy, the worst for the {SEATS[self.player]} player is {worst}."

    def check(self) -> Check:
        """Play the tree against every reply, with no search or symmetry. A flaw raises `StrategyError`."""
        game, sign = self.position.game, SIGNS[self.player]
        seen: dict[Hashable, Check] = {}

        def replay(state: Any, tree: Tree, line: tuple[str, ...]) -> Check:
            if (id(tree), state) not in seen:  # a tree that was built here shares its equal branches
                moves = game.legal_moves(state)
                if flaw := self._flaw(state, list(moves), tree):
                    raise StrategyError(f"The strategy fails {_where(line)}: {flaw}.")
                checks = [replay(game.play(state, move), tree[move], (*line, move)) for move in tree]
                worst = sign * min(sign * check.worst for check in checks) if moves else game.outcome(state)
                seen[id(tree), state] = Check(worst, sum(check.games for check in checks) or 1)
            return seen[id(tree), state]

        return replay(self.position.state, self.tree, self.position.history)

    def _flaw(self, state: Any, moves: list[str], tree: Tree) -> str | None:
        game = self.position.game
        if not isinstance(tree, dict):
            return f"{reprlib.repr(tree)} is not a tree of moves"
        if illegal := [move for move in tree if move not in moves]:
            return f"{reprlib.repr(illegal[0])} is not a legal move"
        if not moves:
            outcome = game.outcome(state)
            short = SIGNS[self.player] * (outcome - self.value) < 0
            return f"the game ends, and {result_text(game.unit, outcome, clause=True)}" if short else None
        if game.mover(state) == self.player:
            return None if len(tree) == 1 else f"it gives {counted(len(tree), 'move')} to play, not one"
        return next((f"it has no answer to {move}" for move in moves if move not in tree), None)

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "format_version": FORMAT_VERSION,
            **self.position.identity,
            "player": SEATS[self.player],
            "value": self.value,
            "tree": self.tree,
        }

    def outline(self) -> list[str]:
        """A line for each move by the opponent, with the answer after a colon, indented by depth."""
        return dedent("\n".join(self._outline(self.position.state, self.tree))).splitlines()

    def __str__(self) -> str:
        head = [self.position.heading, self.claim, self.position.game.caveat, OUTLINE_KEY]
        return "\n".join([*(wrapped(line, TEXT_WIDTH) for line in head if line), "", *self.outline()])

    def __repr__(self) -> str:
        return f"<Strategy for {self.position.game}. {self.claim}>"

    def _outline(self, state: Any, tree: Tree, indent: str = "", reply: str = "Play") -> Iterator[str]:
        game, answers = self.position.game, []
        while tree and game.mover(state) == self.player:
            ((move, tree),) = tree.items()
            state = game.play(state, move)
            answers.append(move)
        if answers or indent:
            yield f"{indent}{reply}: {' '.join(answers)}".removesuffix(": ")
        for move, branch in tree.items():
            yield from self._outline(game.play(state, move), branch, indent + "  ", move)


def _where(line: tuple[str, ...]) -> str:
    return f"after {' '.join(line)}" if line else "at the start"


def unfold(
    position: Position, player: int, policy: Policy, nodes: NodeBudget, most_moves: float = math.inf
) -> Tree:
    """The tree of a player who follows a policy. It stops at an illegal move, for the checker to name."""
    game = position.game
    grown: dict[Hashable, tuple[Tree, int]] = {}

    def grow(state: Any, last: str) -> tuple[Tree, int]:
        """A tree, and the number of moves in it."""
        moves = game.legal_moves(state)
        answer = policy(state, last) if moves and game.mover(state) == player else None
        if answer is not None and answer not in moves:
            return {answer: {}}, 1
        if (state, answer) not in grown:
            nodes.tick()
            branches = {move: grow(game.play(state, move), move) for move in ([answer] if answer else moves)}
            size = sum(1 + size for _, size in branches.values())
            if size > most_moves:
                raise UnsolvedError(
                    f"The strategy is too big to write out: it has over {most_moves:,} moves. "
                    "Start it from later in the game."
                )
            grown[state, answer] = {move: tree for move, (tree, _) in branches.items()}, size
        return grown[state, answer]

    return grow(position.state, position.history[-1] if position.history else "")[0]
