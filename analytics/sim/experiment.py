"""What a game hands to `sim`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    import numpy as np
    import pyarrow as pa

DEFAULT_SEED = 1969
MAX_SEED = 2**63 - 1
MAX_COUNT = 10**10


class Experiment(Protocol):
    """A pure function from a range of game numbers to rows. It pickles, with all that it needs."""

    @property
    def game(self) -> str:
        """The game's name on the command line."""

    @property
    def name(self) -> str:
        """The default folder's name, made from the settings."""

    @property
    def settings(self) -> Mapping[str, Any]:
        """All that decides the rows, as JSON values. Runs that differ here are never mixed.

        It holds `seed`, and `play_version`, which goes up whenever the same settings would give other rows.
        """

    @property
    def schemas(self) -> Mapping[str, pa.Schema]:
        """One for each table. Every table has the column `game`; `games` has one row a game."""

    @property
    def unit(self) -> int:
        """How many consecutive games make one independent sample. Ranges are multiples of it."""

    @property
    def bytes_per_game(self) -> int:
        """Roughly what a game takes on disk."""

    @property
    def headline(self) -> str:
        """What `samples` measures, for the progress bar."""

    def prepare(self) -> None:
        """Compile the kernels, so that `play` takes a time in proportion to its range."""

    def play(self, first: int, stop: int) -> Mapping[str, pa.Table]:
        """The rows of games `first` to `stop` − 1, in order. Threads call it at the same time."""

    def samples(self, games: pa.Table) -> np.ndarray:
        """The headline figure of each unit in some rows of `games`."""
