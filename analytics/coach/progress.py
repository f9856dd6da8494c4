"""How a player's errors change from game to game, and which kinds cost most."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from analytics.coach.games import Games, Reviewed, by_variant, order_is_known
from analytics.coach.grades import (
    BEST,
    BLUNDER,
    MISTAKE,
    ErrorTotal,
    amount,
    by_kind,
    totals_json,
    totals_table,
)
from analytics.report.document import (
    Block,
    Bullets,
    Document,
    Figure,
    Heading,
    Notice,
    Paragraph,
    Table,
    block_texts,
)
from analytics.report.style import own_style
from analytics.sim.statistics import Estimate, Mean, non_negative, number, sign, slope
from analytics.support.caches import cached_property
from analytics.support.text import capitalised, counted

_FEWEST_FOR_A_TREND = 3


@dataclass(frozen=True, repr=False)
class ProgressReport(Games):
    """One player's games under one variant: that of the latest game. The `others` have a report each."""

    variant: str | None = None
    others: tuple["ProgressReport", ...] = ()
    practice: int = 0  # games that are left out as such

    @classmethod
    def of(cls, found: Games) -> Self:
        played = [game for game in found.games if not game.header.practice]
        reports = [cls(found.adapter, tuple(games), (), name) for name, games in by_variant(played).items()]
        first, *others = reports or [cls(found.adapter, (), ())]
        practice = len(found.games) - len(played)
        return replace(first, skipped=found.skipped, others=tuple(others), practice=practice)

    @cached_property
    def _counted(self) -> list[Reviewed]:
        return list(filter(_is_counted, self.games))

    @cached_property
    def _errors(self) -> np.ndarray:
        return np.array([game.errors for game in self._counted], float)

    @property
    def errors_per_game(self) -> Estimate | None:
        return non_negative(Mean.of(self._errors).estimate()) if len(self._errors) else None

    @property
    def trend(self) -> Estimate | None:
        """The change in the errors from one game to the next, by least squares, if their order is known."""
        enough = len(self._errors) >= _FEWEST_FOR_A_TREND
        return slope(self._errors) if enough and order_is_known(self._counted) else None

    @cached_property
    def kinds(self) -> tuple[ErrorTotal, ...]:
        """What each kind of error cost in all the games, the costliest first."""
        return by_kind(total for game in self.games for total in game.kinds)

    @property
    def lesson(self) -> str | None:
        return self.kinds[0].lesson if self.kinds else None

    @property
    def ladder(self) -> str | None:
        errors = self.errors_per_game
        return self.adapter.ladder(errors.estimate) if errors else None

    @property
    def title(self) -> str:
        return f"Progress at {self.adapter.title}"

    @property
    def verdict(self) -> str:
        errors, trend = self.errors_per_game, self.trend
        if errors is None:
            return "No game is finished yet, so there is no figure for the errors a game."
        level = (
            f"In {counted(len(self._errors), 'finished game')}, errors cost {number(errors)} points a game."
        )
        if len(self._errors) < _FEWEST_FOR_A_TREND:
            return f"{level} A trend needs {_FEWEST_FOR_A_TREND} finished games."
        if trend is None:
            return (
                f"{level} The order of the games is unknown, so no trend is given. To set it, give each "
                'record a line such as "date: 2026-03-14 19:30".'
            )
        way = {-1: "They are falling", 0: "There is no clear trend yet", 1: "They are rising"}[sign(trend)]
        return f"{level} {way}: the change from one game to the next is {number(trend)}."

    @property
    def left_out(self) -> str | None:
        hinted = sum(game.hinted for game in self.games)
        aided = sum(game.complete for game in self.games) - len(self._counted)
        counts = {"practice game": self.practice, "hinted move": hinted}
        parts = [counted(count, noun) for noun, count in counts.items() if count]
        if aided:
            parts.append(f"from the average, {counted(aided, 'game')} in which most moves were hinted")
        return f"Left out: {'; '.join(parts)}." if parts else None

    def to_json(self) -> dict[str, Any]:
        errors, trend = self.errors_per_game, self.trend
        return {
            "game": self.adapter.game,
            "variant": self.variant,
            "summary": self.verdict,
            "errors_per_game": errors and errors.to_json(),
            "trend": trend and trend.to_json(),
            "ladder": self.ladder,
            **totals_json(self.kinds),
            "games": [_row_json(game) for game in self.games],
            "left_out": self.left_out,
            "others": [other.to_json() for other in self.others],
            "skipped": [skipped._asdict() for skipped in self.skipped],
        }

    def text(self) -> str:
        blocks: list[Block] = []
        for report in (self, *self.others):
            blocks += [Paragraph(f"{self.title} ({report._scope})"), *report._opening()]
            blocks += [totals_table(report.kinds)] if report.kinds else []
            blocks += [report._table()] if report.games else []
        return "\n\n".join(block_texts([*blocks, *self._notices()]))

    @own_style()
    def document(self) -> Document:
        blocks = list(self._notices())
        for report in (self, *self.others):
            if self.others:
                blocks.append(Heading(capitalised(report._scope)))
            blocks += report._findings(2 if self.others else 1)
        method = Paragraph(
            "A game's errors are the costs of its decisions against best play, added up. The trend is the "
            "least-squares line through the finished games, by date. Brackets hold 95% intervals, by "
            "Student's t over games."
        )
        return Document(self.title, [*blocks, Heading("Method"), method], "" if self.others else self._scope)

    @property
    def _scope(self) -> str:
        return "; ".join(filter(None, [self.variant, counted(len(self.games), "game")]))

    def _findings(self, level: int) -> Iterator[Block]:
        yield from self._opening()
        if len(self._errors) > 1:
            yield Figure(self._plot(), "What errors cost in each finished game. Lower is better.")
        if self.kinds:
            rules = {f"{capitalised(total.kind.title)}.": total.kind.rule for total in self.kinds}
            yield Heading("The kinds that cost most", level)
            yield from (totals_table(self.kinds), Bullets.led(rules))
        if self.games:
            yield from (Heading("Game by game", level), self._table())

    def _opening(self) -> list[Block]:
        return [Paragraph(text) for text in (self.lesson, self.verdict, self.ladder, self.left_out) if text]

    def _notices(self) -> Iterator[Block]:
        return (Notice(str(skipped)) for skipped in self.skipped)

    def _table(self) -> Table:
        rows = []
        for place, game in enumerate(self.games, 1):
            date = game.header.date.date().isoformat() if game.header.date else ""
            best = f"{game.grades[BEST]} of {game.decisions}"
            serious = (str(game.grades[grade]) for grade in (MISTAKE, BLUNDER))
            rows.append((str(place), date, game.name, game.result, best, *serious, amount(game.errors)))
        columns = ("Game", "Date", "Record", "Result", "Best", "Mistakes", "Blunders", "Errors")
        return Table(columns, rows, "rllrrrrr")

    def _plot(self) -> str:
        from analytics.report.plots import new_plot, to_svg

        places = [place for place, game in enumerate(self.games, 1) if _is_counted(game)]
        figure, axes = new_plot(height=2.6)
        axes.plot(places, self._errors, "o", label="Errors")
        if trend := self.trend:
            steps = np.arange(len(places))
            axes.plot(
                places, self._errors.mean() + trend.estimate * (steps - steps.mean()), "--", label="Trend"
            )
            figure.legend(loc="outside upper right", ncols=2)
        top = max(self._errors.max(), 1)
        axes.set(xlabel="Game", ylabel="Points lost", ylim=(-0.04 * top, 1.1 * top))
        axes.locator_params(axis="x", integer=True)
        return to_svg(figure)

    def __repr__(self) -> str:
        return self.text()


def _is_counted(game: Reviewed) -> bool:
    """A game that was mostly hinted has few errors left, and would pass for a good one."""
    return game.complete and game.hinted <= game.decisions


def _row_json(game: Reviewed) -> dict[str, Any]:
    return {
        "name": game.name,
        "date": game.header.to_json()["date"],
        "complete": game.complete,
        "counted": _is_counted(game),
        "result": game.result,
        "decisions": game.decisions,
        "hinted": game.hinted,
        "errors": game.errors,
        "grades": game.grades,
    }
