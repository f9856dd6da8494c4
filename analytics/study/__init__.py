"""The study: one document on all five games, and every run behind it."""

from analytics.study.paper import write_study

__all__ = ["write_study"]
