"""A request's options are keywords of its Python call, and one field makes both a flag and an HTTP field."""

import inspect
from collections.abc import Sequence
from dataclasses import dataclass

import pytest
import typer
from pydantic import ValidationError
from typer.testing import CliRunner

from analytics import boards, bowling, lastword, new_drill
from analytics.boards.coaching.match import BoardMatch
from analytics.boards.requests import BoardPlay, BoardSearch
from analytics.bowling.coaching.match import BowlingMatch
from analytics.bowling.requests import (
    BowlingAdvice,
    BowlingEvaluation,
    BowlingPlay,
    BowlingScore,
    BowlingSimulation,
    BowlingSolving,
)
from analytics.cli.options import request_flags
from analytics.lastword.coaching.match import LastWordMatch
from analytics.lastword.requests import LastWordAdvice, LastWordDrill, LastWordPlay, LastWordSimulation
from analytics.requests import DrillQuestion
from analytics.service.models import body_of
from analytics.support.options import REQUIRED, flag_words, option, options_of

CALLS = {
    DrillQuestion: new_drill,
    BowlingAdvice: bowling.advise,
    BowlingEvaluation: bowling.evaluate,
    BowlingScore: bowling.score,
    BowlingSimulation: bowling.simulate,
    BowlingSolving: bowling.solve,
    BowlingPlay: BowlingMatch.new,
    LastWordAdvice: lastword.advise,
    LastWordSimulation: lastword.simulate,
    LastWordPlay: LastWordMatch.new,
    LastWordDrill: LastWordMatch.new,
    BoardSearch: boards.solve,
    BoardPlay: BoardMatch.new,
}


@pytest.mark.parametrize("model", CALLS)
def test_each_option_is_a_keyword_with_the_same_default(model):
    keywords = inspect.signature(CALLS[model]).parameters
    for each in options_of(model):
        if each.name not in ("winner_only", "player"):  # one chooses the call; `new_match` takes the other
            defaults = {each.default, keywords[each.name].default}
            assert len(defaults - {None, REQUIRED, inspect.Parameter.empty}) <= 1, each.name


@dataclass(frozen=True)
class Question:
    deal: str = option(REQUIRED, "The deal.", has_items=True)
    size: int = option(5, "How many.", limits=(1, 2000))
    after: Sequence[str] = option((), "The moves.")
    quick: bool = option(False, "Be quick.")


def test_a_field_becomes_a_flag():
    app, asked = typer.Typer(), []

    @app.command()
    @request_flags(Question)
    def command(request):
        asked.append(request)

    given = {"deal": "A 2", "size": "1e3", "after": ["a", "b"], "quick": True}
    codes = [CliRunner().invoke(app, flag_words(each)).exit_code for each in (given, {"deal": "A"}, {})]
    assert codes == [0, 0, 2]
    assert asked == [Question("A 2", 1000, ["a", "b"], True), Question("A")]


def test_a_field_becomes_an_http_field():
    body = body_of("Question", Question, example={})
    assert body(deal=["A", 2]).model_dump() == {"deal": "A 2", "size": 5, "after": "", "quick": False}
    for wrong in ({"size": 2001}, {"size": True}, {"quick": "yes"}, {"other": 1}):
        with pytest.raises(ValidationError):
            body(deal="A", **wrong)
