"""Bowling Solitaire: ten cards stand as pins, and three piles of cards are the ball."""

from analytics.bowling.advice import Advice, advise
from analytics.bowling.marks import score
from analytics.bowling.notation import parse_deal, parse_plays
from analytics.bowling.position import END, Deal, Play, Position, Rack
from analytics.bowling.rules import Rules
from analytics.bowling.scoring import ScoreSheet
from analytics.bowling.simulation import simulate
from analytics.bowling.summary import summarize

__all__ = [
    "END",
    "Advice",
    "Deal",
    "Play",
    "Position",
    "Rack",
    "Rules",
    "ScoreSheet",
    "advise",
    "parse_deal",
    "parse_plays",
    "score",
    "simulate",
    "summarize",
]
