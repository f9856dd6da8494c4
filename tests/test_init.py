"""What importing the package costs and gives. import-linter holds the layers; see pyproject.toml."""

import subprocess
import sys

import pytest

import analytics
from analytics import boards, lastword


def test_the_command_starts_without_heavy_libraries():
    code = "import sys, analytics.cli.app; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert {"numpy", "numba", "pandas", "pyarrow", "matplotlib", "fastapi"} & set(loaded.split()) == set()


@pytest.mark.parametrize("module", [analytics, analytics.bowling, analytics.lastword, analytics.boards])
def test_every_public_name_exists_and_every_error_is_of_one_family(module):
    for name in module.__all__:
        thing = getattr(module, name)
        assert issubclass(thing, analytics.AnalyticsError) if name.endswith("Error") else thing is not None


def test_values_show_themselves_in_a_notebook():
    match = analytics.new_match("hold-that-line", size="2x2", engine="none")
    strategy = boards.Solver(match.position.game).strategy(match.position)
    assert "<svg" in match._repr_svg_() and "the second player wins" in repr(strategy)
    assert "/...FAS.../...TEN.../" in repr(lastword.parse_grid("FASTENSEA"))
