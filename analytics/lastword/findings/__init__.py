"""The report on Last Word runs: `tally` counts, and the other modules present."""

from analytics.lastword.findings.report import document

__all__ = ["document"]
