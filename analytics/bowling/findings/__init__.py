"""The report on bowling runs: `scores`, `racks` and `differences` count, and the other modules present."""

from analytics.bowling.findings.report import document

__all__ = ["document"]
