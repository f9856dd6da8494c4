import doctest

import pytest

from tests.boards.examples import DOCS, definitions


@pytest.mark.parametrize(
    "page", ["adding-a-board-game.md", "hold-that-line.md", "cutting-corners.md", "springerle.md"]
)
def test_the_examples_run(page):
    results = doctest.testfile(
        str(DOCS / page), module_relative=False, globs=definitions(page), encoding="utf-8"
    )
    assert results.attempted and not results.failed
