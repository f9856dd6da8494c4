"""The requests and routes of Bowling Solitaire."""

from functools import partial
from typing import Annotated, Any, Literal, Self

import pandas as pd
from fastapi import APIRouter, Response
from pydantic import Field, create_model

from analytics import bowling
from analytics.bowling import Rules, requests
from analytics.bowling.coaching.evaluation import Evaluation
from analytics.bowling.engine.policies import check_policy
from analytics.bowling.game.rules import FRAMES, PRESETS
from analytics.bowling.simulation.experiment import PLAY_VERSION
from analytics.bowling.simulation.settings import Setup
from analytics.service.jobs import RunJob, RunRequest
from analytics.service.models import Body, Items, Small, Turn, body_of, field_for
from analytics.service.replies import WorkerPools
from analytics.sim.store.run import Run
from analytics.support.options import options_of

MOST_DEALS = 1000
NARROWEST_MARGIN = 0.1  # which takes about a minute

PendingBonus: Any = Literal[requests.BONUSES] | None
_SWITCHES: dict[str, Any] = {each.name: field_for(each, overrides=True) for each in options_of(Rules)}
_Switches: Any = create_model("Switches", __base__=Body, **_SWITCHES)


class BowlingRules(_Switches):
    rules: Literal["henle", "sackson"] = "henle"

    def chosen_rules(self) -> Rules:
        return Rules.of(**self.model_dump(include=set(BowlingRules.model_fields)))

    def keywords(self, *others: type[Body]) -> dict[str, Any]:
        """Its fields but for those of the `others`, with the rules as one."""
        return self.without(BowlingRules, *others) | {"rules": self.chosen_rules()}


class ShownDeal(Body):
    pins: Items
    tops: Items = ""
    piles: Items = Field("", description="The cards of the piles, in place of the tops.")
    frame: Small | None = None
    pending: PendingBonus | Small = None


_DEAL = {"pins": "6 8 A 4 3 7 2 10 7 5", "tops": "5 4 9"}
AdviceBody: Any = body_of("BowlingAdvice", requests.BowlingAdvice, BowlingRules, example=_DEAL)
ScoreBody: Any = body_of("BowlingScore", requests.BowlingScore, BowlingRules, example={"rolls": "X 7/ 5 2 1"})
EvaluationBody: Any = body_of(
    "BowlingEvaluation",
    requests.BowlingEvaluation,
    BowlingRules,
    example={"deals": [_DEAL], "objective": "strike"},
    deals=(list[ShownDeal], Field(min_length=1, max_length=MOST_DEALS)),
)
SolvingBody: Any = body_of(
    "BowlingSolving",
    requests.BowlingSolving,
    BowlingRules,
    example={"within": 2},
    within=Annotated[float, Field(ge=NARROWEST_MARGIN, strict=True)],
)
_Turn: Any = body_of(
    "Turn", requests.BowlingPlay, BowlingRules, Turn, example={"seed": 1969, "move": "end", "hint": True}
)
_Run: Any = body_of(
    "Run",
    requests.BowlingSimulation,
    BowlingRules,
    RunRequest,
    example={"game": "bowling", "deals": 1000, "policy": "greedy"},
)


class BowlingTurn(_Turn):
    def options(self) -> dict[str, Any]:
        return self.keywords(Turn)


class BowlingRun(_Run):
    game: Literal["bowling"]

    def plan(self) -> RunJob:
        policy, objective = check_policy(self.policy, self.objective)
        setup = Setup(self.chosen_rules(), policy, objective, self.seed)
        games = -(-self.deals // FRAMES)
        simulate = partial(bowling.simulate, **self.keywords(RunRequest))
        return RunJob(setup.name, self, games, simulate, setup.to_json() | {"play_version": PLAY_VERSION})

    @classmethod
    def resuming(cls, run: Run) -> Self:
        return cls(game="bowling", **Setup.of(run.settings).request(run.requested * FRAMES))


def _evaluate(body: BowlingRules) -> dict[str, Any]:
    options = body.keywords()
    deals = pd.DataFrame(options.pop("deals")).dropna(axis="columns", how="all")
    evaluation = Evaluation(deals, workers=1, **options)
    rows = evaluation.json_rows()
    return evaluation.to_json() | {"rows": rows}


def add_routes(router: APIRouter, pools: WorkerPools) -> None:
    @router.post("/advise/bowling")
    async def advise_bowling(body: AdviceBody) -> Response:
        """Every play of a position by its exact value, as `analytics advise bowling --json` gives it."""
        rules = body.chosen_rules()
        is_quick = rules in PRESETS.values() and not body.target  # others may need a table to be computed
        pool = pools.quick if is_quick else pools.games
        return await pool.answer(lambda: bowling.advise(**body.keywords()).to_json())

    @router.post("/evaluate/bowling")
    async def evaluate_bowling(body: EvaluationBody) -> Response:
        """Each deal's exact value, chances and best play, as `analytics evaluate bowling --json` has them.

        A `frame` or a `pending` beside the deals replaces each deal's own.
        """
        return await pools.games.answer(lambda: _evaluate(body))

    @router.post("/solve/bowling")
    async def solve_bowling(body: SolvingBody) -> Response:
        """The value of the game and its table, as `analytics solve bowling --json` gives them."""
        return await pools.games.answer(lambda: bowling.solve(**body.keywords(), workers=1).to_json())

    @router.post("/score/bowling")
    async def score_bowling(body: ScoreBody) -> Response:
        """The score sheet, as `analytics score bowling --json` gives it."""
        return await pools.quick.answer(lambda: bowling.score(**body.keywords()).to_json())
