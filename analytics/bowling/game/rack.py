"""A rack in play. It may know the order of the face-down cards, which its `Position` never does."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from analytics.bowling.game.cards import END, Deal, Play, card_names
from analytics.bowling.game.position import Position
from analytics.bowling.game.rules import Rules
from analytics.bowling.game.scoring import START, Stage
from analytics.errors import IllegalMoveError
from analytics.support.text import counted, listed


@dataclass(frozen=True)
class Step:
    """A play, the position that it was made in, and the cards that it turned up."""

    position: Position
    play: Play
    turned: tuple[int, ...]


@dataclass(frozen=True)
class Rack:
    """A deal in play. Once it is over, `position` holds the pins left and no piles.

    >>> deal = Deal((6, 8, 1, 4, 3, 7, 2, 10, 7, 5), ((5, 3, 10, 1, 2), (4, 9, 8), (9, 6)))
    >>> Rack.start(deal, Rules()).play(Play(2, (1, 2))).play(END).rolls
    (2,)
    """

    position: Position
    deal: Deal | None = None  # without it, each play is told the cards that it turned up
    steps: tuple[Step, ...] = ()
    over: bool = False

    @classmethod
    def start(cls, deal: Deal, rules: Rules, stage: Stage = START, score: int = 0) -> Rack:
        """A fresh rack, by default the first of a game."""
        deal.check_sizes(rules.piles)
        return cls(Position.dealt(deal.pins, deal.tops, rules).at(stage, score), deal)

    @property
    def first(self) -> Position:
        return self.steps[0].position if self.steps else self.position

    @property
    def cleared_by(self) -> int:
        """The ball that cleared the rack, or 0."""
        return 0 if self.position.standing else self.position.ball

    @property
    def next_stage(self) -> Stage:
        """That of the rack after this one, once it is over."""
        return self.position.stage.after(self.cleared_by)

    @property
    def felled(self) -> tuple[int, ...]:
        """The pins felled by each ball, the one in play included."""
        return tuple(
            sum(len(step.play.pins) for step in self.steps if step.position.ball == ball)
            for ball in range(1, self.position.ball + 1)
        )

    @property
    def rolls(self) -> tuple[int, ...]:
        """The pins felled by each finished ball."""
        return self.felled if self.over else self.felled[:-1]

    @property
    def outcome(self) -> str | None:
        """How the rack ended, in words."""
        if not self.over:
            return None
        if left := len(self.position.standing):
            return f"{counted(left, 'pin')} left"
        return ("a strike", "a spare", "a ten")[self.cleared_by - 1]

    def ends_with(self, play: Play) -> bool:
        """Whether a legal play is the rack's last."""
        position = self.position
        return position.ball == position.balls if play == END else play.pins == position.standing

    def turning(self, play: Play) -> tuple[int, ...]:
        """The piles that turn up a card after a play. The last play of a rack turns none."""
        if self.over:
            raise IllegalMoveError(f"{play} is not legal: the rack is over.")
        self.position.check(play)
        return () if self.ends_with(play) else self.position.turning(play)

    def play(self, play: Play, turned: Sequence[int] = ()) -> Rack:
        """Where the deal is known, the `turned` cards may be left out."""
        before, piles = self.position, self.turning(play)
        if self.ends_with(play):
            position = replace(before.felled_by(play), tops=(None,) * 3, sizes=(0,) * 3, unseen=())
            return Rack(position, self.deal, (*self.steps, Step(before, play, ())), over=True)
        cards = tuple(turned)
        if self.deal:
            cards = tuple(self.deal.piles[pile - 1][1 - before.sizes[pile - 1]] for pile in piles)
            if turned and tuple(turned) != cards:
                raise IllegalMoveError(
                    f"In this deal {play} does not turn up {card_names(turned)}; "
                    "the brackets may be left out."
                )
        elif len(cards) != len(piles):
            raise IllegalMoveError(_miscounted(before, play, piles))
        return Rack(before.after(play, cards), self.deal, (*self.steps, Step(before, play, cards)))

    def undo(self) -> Rack:
        """The rack before its last play."""
        return Rack(self.steps[-1].position, self.deal, self.steps[:-1])


def _miscounted(position: Position, play: Play, piles: tuple[int, ...]) -> str:
    if not piles:
        return f"No card is left to turn up after {play}."
    example = f"{play} ({card_names(position.unseen[: len(piles)])})"
    if len(piles) == 1:
        return f"After {play}, pile {piles[0]} turns up one card; give it in brackets, as in {example}."
    names = listed([str(pile) for pile in piles])
    return f"After {play}, piles {names} each turn up a card; give them in brackets, as in {example}."
