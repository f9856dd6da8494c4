import hashlib
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from analytics import bowling
from analytics.bowling.engine.policies import POLICIES
from analytics.bowling.game.rules import PRESETS
from analytics.bowling.simulation.experiment import PLAY_VERSION
from tests.bowling.replay import experiment, racks_of

ROOT = Path(__file__).parents[3]


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("policy", POLICIES)
def test_frames_replay_through_the_rules_to_the_same_rows(policy, preset, tmp_path):
    rules = PRESETS[preset]
    run = bowling.simulate(200, rules=rules, policy=policy, seed=7, out=tmp_path / "kernel")
    frames = run["frames"]
    script = iter(
        [step.play for _, rack in racks_of(frames.to_dict("records"), rules) for step in rack.steps]
    )
    replayed = bowling.simulate(
        200, rules=rules, policy=lambda _: next(script), seed=7, out=tmp_path / "rules"
    )
    assert replayed["frames"].drop(columns="first_tied").equals(frames.drop(columns="first_tied"))
    assert replayed["games"].equals(run["games"])
    for game, score in enumerate(run["games"].score):
        rows = frames[frames.game == game].itertuples()
        sheet = bowling.score([n for r in rows for n in (r.ball1, r.ball2, r.ball3)[: r.balls]], rules=rules)
        assert (sheet.score, sheet.complete) == (score, True)


def test_deals_are_uniform():
    frames = experiment("greedy").play(0, 3000)["frames"].to_pylist()
    deals = [row["pins"] + row["piles"].replace("/", "") for row in frames if not row["fill"]]
    assert all(sorted(cards) == sorted("A23456789T" * 2) for cards in deals)
    places = Counter(pair for cards in deals for pair in enumerate(cards))
    assert 120 < chi_square(places, lambda _: len(deals) / 10) < 250  # its mean is 180, give or take 19
    for a, b in ((0, 1), (9, 10), (3, 19), (18, 19)):
        pairs = Counter((cards[a], cards[b]) for cards in deals)
        assert 55 < chi_square(pairs, lambda pair: len(deals) * (2 if pair[0] == pair[1] else 4) / 380) < 150
    assert len(set(deals)) == len(deals)


def chi_square(counts, expected):
    return sum((count - expected(key)) ** 2 / expected(key) for key, count in counts.items())


@pytest.mark.parametrize("policy", POLICIES)
def test_one_worker_and_two_give_the_same_rows(policy, tmp_path):
    one, two = (bowling.simulate(1500, policy=policy, workers=n, out=tmp_path / str(n)) for n in (1, 2))
    assert one["frames"].equals(two["frames"]) and one["games"].equals(two["games"])


def digest(policy):
    rows = [experiment(policy, rules).play(0, 30)["frames"].to_pydict() for rules in PRESETS.values()]
    return hashlib.sha256(repr(rows).encode()).hexdigest()[:12]


def test_rows_change_only_with_the_play_version():
    pinned = {
        "optimal": "be4aca9e2091",
        "fast": "64a19f9df677",
        "expert": "08030a1f7b8c",
        "careful": "18534ebf0c12",
        "plan": "e6e5d82b7df0",
        "greedy": "d04e3c10d787",
        "random": "d2ff08abadf0",
        "clairvoyant": "6222a86bc49e",
    }
    assert (PLAY_VERSION, {policy: digest(policy) for policy in POLICIES}) == (2, pinned)


def test_a_second_process_plays_alike_from_the_cache():
    expected = experiment("optimal").play(0, 2)["games"]["score"].to_pylist()
    code = (
        "from tests.bowling.replay import experiment;"
        "from analytics.bowling.kernels.simulator import play_games;"
        "from analytics.bowling.kernels.policies import choose_optimal as choose;"
        "scores = experiment('optimal').play(0, 2)['games']['score'].to_pylist();"
        "print(scores, len(play_games.stats.cache_hits), len(choose.stats.cache_hits))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=ROOT, check=True)
    assert done.stdout.strip() == f"{expected} 1 1"
