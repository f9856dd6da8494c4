"""Imports run one way: the skins, then the games, then what knows no game."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import analytics

PACKAGE = Path(analytics.__file__).parent

# A part may import from later layers only, and so not from its neighbours.
LAYERS = [
    {"__init__", "__main__"},
    {"cli"},
    {"service", "study"},
    {"catalog", "matches"},
    {"bowling", "lastword", "boards"},
    {"coach"},
    {"sim", "report"},
    {"jit"},
    {"caches", "files"},
    {"errors", "notes", "version"},
]
LAYER_OF = {part: depth for depth, parts in enumerate(LAYERS) for part in parts}


def imported_parts(source):
    for node in ast.walk(ast.parse(source.read_text(encoding="utf-8"))):
        names = []
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{source} has a relative import"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        yield from (name.split(".")[1] for name in names if name.startswith("analytics."))


def test_imports_run_one_way():
    wrong = []
    for source in PACKAGE.rglob("*.py"):
        part = source.relative_to(PACKAGE).parts[0].removesuffix(".py")
        others = set(imported_parts(source)) - {part}
        wrong += [f"{source} imports {other}" for other in others if LAYER_OF.get(other, 0) <= LAYER_OF[part]]
    assert wrong == []


def test_the_command_starts_without_heavy_libraries():
    code = "import sys, analytics.cli.app; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert {"numpy", "numba", "pandas", "pyarrow", "matplotlib", "fastapi"} & set(loaded.split()) == set()


@pytest.mark.parametrize("module", [analytics, analytics.bowling, analytics.lastword, analytics.boards])
def test_every_public_name_exists_and_every_error_is_of_one_family(module):
    for name in module.__all__:
        thing = getattr(module, name)
        assert issubclass(thing, analytics.AnalyticsError) if name.endswith("Error") else thing is not None
