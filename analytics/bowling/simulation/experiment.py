"""Bowling as an `Experiment` of `sim`: a range of game numbers in, two tables out."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa

from analytics.bowling.engine.objectives import ValueTable
from analytics.bowling.engine.odds import points_per_pin
from analytics.bowling.engine.policies import POLICIES, rack_objective
from analytics.bowling.engine.solver import play_games, weights_record
from analytics.bowling.game.rules import FRAMES
from analytics.bowling.game.scoring import SECOND_FILL, Pending, pin_weights
from analytics.bowling.kernels.layout import WEIGHTS
from analytics.bowling.kernels.simulator import FRAME_ROW, GAME_ROW, BowlingRows
from analytics.bowling.simulation.settings import Setup
from analytics.sim.tables import text_array, to_numpy, to_table

# No column is ever null: a ball that was not rolled holds 0, and `balls` says how many were.
FRAMES_SCHEMA = pa.schema(
    [
        ("game", pa.int64()),  # from 0
        ("frame", pa.int64()),  # 1 to 10; fill racks are 11 and 12
        ("fill", pa.bool_()),
        ("pending", pa.int64()),  # the bonus owed as the rack is dealt: 0 none, 1 spare, 2 strike, 3 double
        ("pins", pa.string()),  # "68A4372T75", pins 1 to 10
        ("piles", pa.string()),  # "53TA2/498/96", each top first
        ("plays", pa.string()),  # "2:1,2 2:4,5,7 3:6,9,10 end end 1:8 1:3"; an uncleared rack ends in "end"
        ("balls", pa.int64()),
        ("ball1", pa.int64()),
        ("ball2", pa.int64()),
        ("ball3", pa.int64()),
        ("cleared_by", pa.int64()),  # the ball that cleared the rack, or 0
        ("leave", pa.int64()),  # the pins standing after ball 1; pin n is bit n − 1
        ("left", pa.int64()),  # the pins standing at the end
        ("first_pile", pa.int64()),  # the rack's first decision: 1 to 3, or 0 for ending the ball
        ("first_pins", pa.int64()),  # how many pins it felled
        ("first_most", pa.int64()),  # the most pins that any play could have felled then; 0 if there was none
        ("first_tied", pa.bool_()),  # another choice was as good, by the policy's own measure
        ("early_ends", pa.int64()),  # balls ended while a play was open
    ]
)

# The counts are of the ten frames, without fill racks.
GAMES_SCHEMA = pa.schema(
    [
        ("game", pa.int64()),
        ("score", pa.int64()),
        ("strikes", pa.int64()),
        ("spares", pa.int64()),
        ("tens", pa.int64()),  # racks cleared by a third ball
        ("opens", pa.int64()),  # racks not cleared
        ("pins", pa.int64()),
    ]
)


# Raise it whenever the same settings would give other rows; a test pins each policy's rows to it.
PLAY_VERSION = 2


@dataclass(frozen=True)
class Bowling(Setup):
    """The experiment for a built-in policy. `sim/pool.py` calls `play` on each chunk of games."""

    table: ValueTable | None = None
    given: np.ndarray | None = field(default=None, compare=False, repr=False)  # cards by game and frame

    game = "bowling"
    unit = 1
    bytes_per_game = 330

    @property
    def headline(self) -> str:
        return self.measure.figure.lower()

    @property
    def schemas(self) -> dict[str, pa.Schema]:
        return {"frames": FRAMES_SCHEMA, "games": GAMES_SCHEMA}

    @property
    def settings(self) -> dict[str, Any]:
        table = self.table.to_json() if self.table else {"values": None, "values_error": None}
        return self.to_json() | {"play_version": PLAY_VERSION} | table

    @cached_property
    def _weights_and_points(self) -> tuple[np.ndarray, np.ndarray]:
        """By frame and pending bonus: what a rack is played for, and what its pins add to the score."""
        rack_weights = np.zeros((SECOND_FILL + 1, len(Pending)), WEIGHTS)
        for frame in range(1, SECOND_FILL + 1):
            for pending in Pending:
                if pin_weights(self.rules, frame, pending):
                    objective = rack_objective(self.rules, self.objective, self.table, frame, pending)
                    rack_weights[frame, pending] = weights_record(objective)
        return rack_weights, points_per_pin(self.rules)

    def prepare(self) -> None:
        """Playing no games compiles the kernels."""
        self.play(0, 0)

    def play(self, first: int, stop: int) -> dict[str, pa.Table]:
        deals = None if self.given is None else self.given[first:stop]
        weights, points = self._weights_and_points
        rows, racks = play_games(
            self.rules, POLICIES[self.policy], weights, points, self.seed, first, stop, deals
        )
        return _tables(rows, racks)

    def samples(self, games: pa.Table) -> np.ndarray:
        column = self.measure.column
        return to_numpy(games[column]) / (1 if column == "score" else FRAMES)


def _tables(rows: BowlingRows, racks: int) -> dict[str, pa.Table]:
    each = np.arange(racks + 1)
    frames = {name: rows.frames[name][:racks] for name in FRAME_ROW.names or ()}
    frames["pins"] = text_array(rows.pins, each * rows.pins.shape[1])
    frames["piles"] = text_array(rows.piles, each * rows.piles.shape[1])
    frames["plays"] = text_array(rows.plays, rows.play_starts[: racks + 1])
    games = {name: rows.games[name] for name in GAME_ROW.names or ()}
    return {"frames": to_table(frames, FRAMES_SCHEMA), "games": to_table(games, GAMES_SCHEMA)}
