"""Remarks for whoever is waiting, such as "compiling". They go to the logger `analytics`, at level INFO."""

import logging

LOGGER = logging.getLogger("analytics")


def note(message: str) -> None:
    LOGGER.info("%s", message)
