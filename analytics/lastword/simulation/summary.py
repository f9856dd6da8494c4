"""The headline figures of a run."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from analytics.lastword.game.languages import LANGUAGES, Language
from analytics.lastword.words.dictionary import SHIPPED, Dictionary, describe
from analytics.sim.statistics import Estimate, Mean, by_pair
from analytics.support.options import repeat_command

if TYPE_CHECKING:
    from analytics.sim.store.run import Run


@dataclass(frozen=True, repr=False)
class Summary:
    """A draw counts as half a win. `win_rate` and `mean_margin` are those of the first-named player."""

    run: Path
    settings: Mapping[str, Any]
    games: int
    complete: bool
    win_rate: Estimate
    first_mover_win_rate: Estimate
    draw_rate: Estimate
    mean_margin: Estimate
    first_mover_margin: Estimate
    mean_scores: tuple[Estimate, Estimate]
    mean_moves: Estimate

    @property
    def players(self) -> tuple[str, str]:
        """Their names, numbered if they are alike."""
        first, second = (player["name"] for player in self.settings["players"])
        return (first, second) if first != second else (f"{first} 1", f"{second} 2")

    @property
    def matchup(self) -> str:
        return " against ".join(player["name"] for player in self.settings["players"])

    @property
    def dictionary(self) -> str:
        words = self.settings["dictionary"]
        return describe(words["name"], words["excluded"], words["min_zipf"])

    @property
    def language(self) -> Language:
        return LANGUAGES[self.settings["dictionary"].get("language", "en")]

    @property
    def conditions(self) -> str:
        """The rules, the dictionary and any fixed start."""
        start = self.settings["start"]
        place = "" if start is None else ", from " + ("a given grid" if "/" in start else start)
        return f"{self.settings['rules']} rules, dictionary {self.dictionary}{place}"

    @property
    def figures(self) -> dict[str, str]:
        """Each estimate as text, under its name."""
        first, second = self.players
        return {
            f"Win rate of {first}": f"{self.win_rate:.1%}",
            "Win rate of the first mover": f"{self.first_mover_win_rate:.1%}",
            "Draws": f"{self.draw_rate:.1%}",
            f"Mean score of {first}": f"{self.mean_scores[0]:z,.1f}",
            f"Mean score of {second}": f"{self.mean_scores[1]:z,.1f}",
            f"Mean margin of {first}": f"{self.mean_margin:+z,.1f}",
            "Mean margin of the first mover": f"{self.first_mover_margin:+z,.1f}",
            "Moves in a game": f"{self.mean_moves:z.1f}",
        }

    @property
    def command(self) -> str:
        """What plays the same games again."""
        settings, words = self.settings, self.settings["dictionary"]
        if any(player["vocabulary"] not in (None, *SHIPPED) for player in settings["players"]):
            return f"# in Python, with the same word lists: {self.matchup}, seed {settings['seed']}"
        line = repeat_command(
            "simulate",
            "lastword",
            games=self.games,
            players=",".join(player["name"] for player in settings["players"]),
            rules=None if settings["rules"] == "henle" else settings["rules"],
            dictionary=None if words["name"] == "standard" else words["name"],
            language=None if words["name"] in SHIPPED else self.language.code,
            column=words.get("column"),
            exclude=list(words["excluded"]),
            min_zipf=words["min_zipf"],
            start=settings["start"],
            seed=settings["seed"],
            keep_capitalised=words.get("keep_capitalised") or None,
        )
        if self.dictionary in SHIPPED and words["sha256"] != Dictionary.of(self.dictionary).sha256:
            return f"{line}  # {self.dictionary} has changed since, so some games may differ"
        return line

    def to_json(self) -> dict[str, Any]:
        return {
            "run": str(self.run),
            "games": self.games,
            "complete": self.complete,
            **{key: self.settings[key] for key in ("players", "rules", "dictionary", "start", "seed")},
            "win_rate": self.win_rate.to_json(),
            "first_mover_win_rate": self.first_mover_win_rate.to_json(),
            "draw_rate": self.draw_rate.to_json(),
            "mean_margin": self.mean_margin.to_json(),
            "first_mover_margin": self.first_mover_margin.to_json(),
            "mean_scores": [mean.to_json() for mean in self.mean_scores],
            "mean_moves": self.mean_moves.to_json(),
        }

    def __repr__(self) -> str:
        width = max(map(len, self.figures)) + 2
        return "\n".join(
            [
                f"The Last Word, {self.matchup}; {self.conditions}",
                f"{self.games:,} games{'' if self.complete else ' so far'}, with 95% intervals:",
                *(f"  {name:<{width}}{figure}" for name, figure in self.figures.items()),
            ]
        )


def game_points(winners: np.ndarray, player: int | np.ndarray) -> np.ndarray:
    """From the column `winner`: 1 for a win and a half for a draw."""
    return (winners == player) + (winners == 0) / 2


def summarize(run: Run | str | PathLike[str]) -> Summary:
    """The win rates, scores and length of a run or of its folder, with 95% intervals over pairs of games.

    >>> from analytics.lastword import simulate
    >>> summarize(simulate(2, players="greedy,random").path).win_rate.estimate
    1.0
    """
    from analytics.sim.store.run import run_of

    run = run_of(run, "lastword", "the Last Word")
    means: defaultdict[str, Mean] = defaultdict(Mean)
    for games in run.batches("games", ["first", "winner", "score1", "score2", "moves"]):
        margin = games["score1"] - games["score2"]
        by_game = {
            "wins": game_points(games["winner"], 1),
            "first wins": game_points(games["winner"], games["first"]),
            "draws": games["winner"] == 0,
            "margin": margin,
            "first margin": np.where(games["first"] == 1, margin, -margin),
            **{column: games[column] for column in ("score1", "score2", "moves")},
        }
        for name, values in by_game.items():
            means[name].add(by_pair(values))
    return Summary(
        run=run.path,
        settings=run.settings,
        games=run.count,
        complete=run.complete,
        win_rate=means["wins"].share(),
        first_mover_win_rate=means["first wins"].share(),
        draw_rate=means["draws"].share(),
        mean_margin=means["margin"].estimate(),
        first_mover_margin=means["first margin"].estimate(),
        mean_scores=(means["score1"].estimate(), means["score2"].estimate()),
        mean_moves=means["moves"].estimate(),
    )
