import pytest

from analytics import bowling


@pytest.fixture(scope="session")
def played(tmp_path_factory):
    """Bowling runs that the tests share, and must not change."""
    folder = tmp_path_factory.mktemp("runs")

    def play(deals, policy="greedy", **options):
        name = "-".join(map(str, [policy, *options.values()]))
        return bowling.simulate(deals, policy=policy, out=folder / name, workers=1, **options)

    return play
