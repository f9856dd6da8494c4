"""The runs behind the study. They are stored in their default folders, where other commands reuse them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from analytics import boards, bowling, lastword
from analytics.bowling.coaching.target import PairedGames, paired_games
from analytics.bowling.engine.value_tables import value_table
from analytics.bowling.game.rules import FRAMES, PRESETS, Rules
from analytics.bowling.game.scoring import Pending
from analytics.bowling.simulation.solving import WIDEST
from analytics.sim.experiment import DEFAULT_SEED
from analytics.sim.statistics import Estimate, with_margin
from analytics.sim.store.run import Run
from analytics.support.caches import cached
from analytics.support.context import note


@dataclass(frozen=True)
class Scale:
    """How large each run is."""

    best_deals: int  # of optimal play under the default rules, and of each rung of the ladder
    deals: int  # of each policy that is set against it
    rated_deals: int  # that are given their exact chance of a strike
    roughness: float  # multiplies the margin to which each house rule is valued
    target_games: int  # that are finished both for a target and for the score
    games: int  # of the Last Word, between players that do not search
    searched_games: int  # where a player looks two moves ahead
    deep_games: int  # where one looks three
    strong_games: int  # between strong players
    strong_budget: int  # their positions a move
    judged_games: int  # of those, in which every position is analysed
    most_dots: int  # in the sweep of Hold That Line
    springerle_side: int  # in the sweep of Springerle
    largest_boards: bool  # in the tables on the article's claims

    @property
    def strong(self) -> str:
        return f"strong:{self.strong_budget}"


FULL = Scale(
    best_deals=1_000_000,
    deals=100_000,
    rated_deals=50_000,
    roughness=1,
    target_games=3_000,
    games=10_000,
    searched_games=5_000,
    deep_games=1_000,
    strong_games=1_000,
    strong_budget=20_000,
    judged_games=40,
    most_dots=64,
    springerle_side=4,
    largest_boards=True,
)
QUICK = Scale(
    best_deals=10_000,
    deals=5_000,
    rated_deals=2_000,
    roughness=10,
    target_games=40,
    games=1_000,
    searched_games=400,
    deep_games=60,
    strong_games=20,
    strong_budget=5_000,
    judged_games=4,
    most_dots=36,
    springerle_side=3,
    largest_boards=False,
)


def _cached(what: str, compute: Callable[[], Iterable[Estimate]], basis: object = None) -> list[Estimate]:
    """Bowling's figures that come from no run. They are kept so that a stopped study resumes."""
    note(f"Bowling Solitaire, {what}")
    content = repr((what, basis)).encode()
    return cached("study", content, lambda: list(compute()))


@dataclass
class StudyRuns:
    """Plays or resumes each run that a chapter asks for, and lists them for the section on method."""

    scale: Scale
    options: dict[str, Any] = field(default_factory=dict)  # for every `simulate`: workers, progress, …
    played: list[Run] = field(default_factory=list)

    def play_bowling(self, what: str, deals: int, **settings: Any) -> Run:
        note(f"Bowling Solitaire, {what}: {deals // FRAMES:,} games")
        return self._listed(bowling.simulate(deals, **self.options, **settings))

    def value_bowling(self, rules: Rules, within: float = WIDEST) -> Estimate:
        """The expected score of perfect play. That of a preset is shipped, with a narrow interval."""
        if rules in PRESETS.values():
            table = value_table(rules)
            return with_margin(float(table.expected(1, Pending.NONE)), table.error)
        margin, workers = min(within * self.scale.roughness, WIDEST), self.options.get("workers")
        [estimate] = _cached(
            f"the value of the {rules.name} rules, within {margin:g} points",
            lambda: [bowling.solve(rules, within=margin, workers=workers).value],
        )
        return estimate

    def play_for_target(self, need: int) -> PairedGames:
        games, workers = self.scale.target_games, self.options.get("workers")
        return PairedGames(
            *_cached(
                f"play for {need} more points: {games:,} games",
                lambda: paired_games(Rules(), need, games, DEFAULT_SEED, workers),
                basis=value_table(Rules()),
            )
        )

    def play_lastword(self, players: str, games: int) -> Run:
        note(f"The Last Word, {players.replace(',', ' against ')}: {games:,} games")
        return self._listed(lastword.simulate(games, players=players, **self.options))

    def sweep(self, game: boards.Game, limit: int) -> Run:
        note(f"{game.title}: solving a family of boards")
        on_this_machine = {name: value for name, value in self.options.items() if name != "scheduler"}
        return self._listed(boards.sweep(game, limit, **on_this_machine))

    def _listed(self, run: Run) -> Run:
        self.played.append(run)
        return run
