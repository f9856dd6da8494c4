"""The requests and routes of the Last Word."""

from functools import partial
from typing import Annotated, Any, Literal, Self

from fastapi import APIRouter, Response
from pydantic import AfterValidator, ConfigDict, Field

from analytics import lastword
from analytics.errors import InputError
from analytics.lastword import requests
from analytics.lastword.coaching.analysis import DEFAULT_BUDGET
from analytics.lastword.engine.players import two_players
from analytics.lastword.simulation.running import plan
from analytics.lastword.words.dictionary import SHIPPED, offered
from analytics.service.jobs import RunJob, RunRequest
from analytics.service.models import Body, MinZipf, Small, Turn, between, body_of, check_player
from analytics.service.replies import WorkerPools
from analytics.sim.store.run import Run
from analytics.support.text import listed

_MAX_BUDGET = 2_000_000  # positions


def _names() -> list[str]:
    return list(dict.fromkeys([*SHIPPED, *offered()]))


def _served(name: str) -> str:
    if name not in _names():
        raise ValueError(f"should be {listed([repr(each) for each in _names()], 'or')}")
    return name


Served = Annotated[
    str, AfterValidator(_served), Field(description="common, standard, large, or a list given to `serve`.")
]


class WordBody(Body):
    model_config = ConfigDict(json_schema_extra={"examples": [{"words": ["colour", "staf"]}]})

    words: list[Annotated[str, Field(max_length=100)]] = Field(max_length=100)
    dictionary: Served = "standard"
    min_zipf: MinZipf = None


AdviceBody: Any = body_of(
    "LastWordAdvice",
    requests.LastWordAdvice,
    example={"grid": "FASTENSEA", "after": "I@c5", "top": 3},
    grid=(
        str,
        Field(description='Nine letters, a phrase, rows on lines or joined by "/", or a game record.'),
    ),
    scores=tuple[Small, Small] | None,
    budget=(Annotated[int, *between(1, _MAX_BUDGET)], DEFAULT_BUDGET),
    dictionary=(Served | None, Field(None, description="By default the record's, or standard.")),
    min_zipf=(MinZipf, None),
)
_Turn: Any = body_of(
    "Turn", requests.LastWordPlay, Turn, example={"start": "FASTENSEA", "seed": 1, "move": "I@c5"}
)
_Run: Any = body_of(
    "Run",
    requests.LastWordSimulation,
    RunRequest,
    example={"game": "lastword", "games": 100, "players": "greedy,random"},
)


class LastWordTurn(_Turn):
    dictionary: Served = "standard"
    min_zipf: MinZipf = None

    def on_opening(self) -> dict[str, Any]:
        return {"min_zipf": self.min_zipf}


class LastWordRun(_Run):
    game: Literal["lastword"]
    dictionary: Served = "standard"

    def plan(self) -> RunJob:
        for player in two_players(self.players, None):
            check_player(player)
        experiment = plan(**self.model_dump(exclude={"game", "games"}))
        games = self.games + self.games % 2
        simulate = partial(lastword.simulate, **self.without(RunRequest))
        return RunJob(experiment.name, self, games, simulate, experiment.settings)

    @classmethod
    def resuming(cls, run: Run) -> Self:
        settings = run.settings
        return cls(
            game="lastword",
            games=run.requested,
            players=",".join(player["name"] for player in settings["players"]),
            dictionary=settings["dictionary"]["name"],
            **{key: settings[key] for key in ("rules", "start", "seed")},
        )


def add_routes(router: APIRouter, pools: WorkerPools) -> None:
    @router.get("/dictionaries")
    async def list_dictionaries() -> Response:
        """The word lists, each with its language and alphabet, and the one that the page starts with."""
        return await pools.games.answer(
            lambda: {
                "default": next(iter(offered()), "standard"),
                "dictionaries": [lastword.Dictionary.of(name).to_json() for name in _names()],
            }
        )

    @router.post("/word")
    async def word(body: WordBody) -> Response:
        """Whether each word counts, how common it is and its anagrams, as `analytics word --json` gives."""
        return await pools.games.answer(lambda: lastword.look_up(**body.model_dump()).to_json())

    @router.post("/advise/lastword")
    async def advise_lastword(body: AdviceBody) -> Response:
        """The strongest move and a ranking, as `analytics advise lastword --json` gives them."""
        top = requests.LastWordAdvice.top
        if body.rank == "strength" and body.budget > DEFAULT_BUDGET and not 0 < body.top <= top:
            raise InputError(f'With a "budget" over {DEFAULT_BUDGET:,}, "top" must be from 1 to {top}.')
        return await pools.games.answer(lambda: lastword.advise(**body.model_dump()).completed().to_json())
