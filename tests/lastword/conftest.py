import pytest

from analytics.lastword import simulate


@pytest.fixture(scope="session")
def duel(tmp_path_factory):
    """The run by which lookahead's strength is judged."""
    return simulate(1000, players="lookahead,greedy", out=tmp_path_factory.mktemp("runs") / "duel")
