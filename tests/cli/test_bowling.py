import pandas as pd
import pytest


def test_a_run_is_summarised_and_read_by_pandas(cli):
    done = cli("simulate", "bowling", "--deals", "2e2", "--json")
    games = pd.read_parquet(f"{done.json['run']}/games")
    assert (done.json["deals"], done.json["games"]) == (200, 20)
    assert done.json["mean_score"]["estimate"] == pytest.approx(games.score.mean())
    assert done.json["strike_rate"]["estimate"] == pytest.approx(games.strikes.mean() / 10)
    again = cli("simulate", "bowling", "--deals", "195")
    assert "rounded up to 200" in again.err
    assert (
        f"analytics report {done.json['run']}" in again.out and f"{games.score.mean():.1f}"[:4] in again.out
    )


def test_the_clairvoyant_is_labelled_an_upper_bound(cli):
    assert "upper bound" in cli("simulate", "bowling", "--deals", "20", "--policy", "clairvoyant").out


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--deals 0", "deals"),
        ("--deals 1e11", "10,000,000,000"),
        ("--deals many", "many"),
        ("--policy best", "Unknown policy"),
        ("--rules house", "Unknown rules"),
        ("--balls 4", "2 or 3"),
        ("--policy greedy --objective pins", "no objective"),
        ("--seed -1", "seed"),
        ("--workers 0", "workers"),
        ("--out file/run", "file"),
        ("--out .", "not a run"),
    ],
)
def test_bad_input_gets_one_message(cli, tmp_path, flags, cause):
    (tmp_path / "file").write_text("mine")
    done = cli("simulate", "bowling", "--deals", "10", *flags.split())
    assert (done.code, done.out, done.err.count("Error")) == (2, "", 1)
    assert cause in done.err
    assert [path.name for path in tmp_path.iterdir()] == ["file"]
