"""The Last Word: two players add letters to a 9×9 grid, and score for the words that they rearrange into."""

from analytics.lastword.advice import advise
from analytics.lastword.answers import Advice, RatedMove
from analytics.lastword.dictionary import Dictionary
from analytics.lastword.grid import Grid, Move
from analytics.lastword.notation import parse_grid
from analytics.lastword.players import Player
from analytics.lastword.rules import Play, Word, score_move
from analytics.lastword.simulation import simulate
from analytics.lastword.summary import Summary, summarize

__all__ = [
    "Advice",
    "Dictionary",
    "Grid",
    "Move",
    "Play",
    "Player",
    "RatedMove",
    "Summary",
    "Word",
    "advise",
    "parse_grid",
    "score_move",
    "simulate",
    "summarize",
]
