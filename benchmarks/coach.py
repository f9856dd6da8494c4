"""What the reasons add to bowling advice, and what a review and a drill take. Calls are in processor time."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import mean, median, quantiles
from tempfile import TemporaryDirectory

from analytics import bowling, new_drill, new_match, review, review_games
from analytics.bowling.coaching.reasons import Reasons
from analytics.bowling.engine.solver import deal
from benchmarks.command import analytics, processor_seconds

RACKS, GAMES, REVIEWED = 200, 200, 20


def _explain(advice: bowling.Advice) -> None:
    reasons = Reasons(advice.position, advice.moves)
    for choice in advice.moves:
        reasons.why(choice.play)


def _greedy_record(seed: int) -> str:
    match = new_match("bowling", seed=seed)
    while not match.over:
        match = match.play(match.position.plays()[0])
    return match.record()


def _seconds_for_a_target(game: int) -> float:
    options = {"frame": 9, "pending": game % 4, "score": 150, "target": 200}
    return processor_seconds(partial(bowling.advise, deal(0, game, 9), **options))


def measure() -> Iterator[tuple[str, str, str]]:
    whole, reasons = [], []
    for seed in range(RACKS):
        position = new_match("bowling", seed=seed).position
        reasons.append(processor_seconds(partial(_explain, bowling.advise(position))))
        whole.append(processor_seconds(partial(bowling.advise, position)))
    slow = quantiles(whole, n=20)[-1]
    measured = f"mean {1000 * mean(whole):.1f} ms, 95th percentile {1000 * slow:.1f} ms"
    yield "Bowling advice on a fresh rack, with its reasons", measured, "about 30 ms"
    yield "The reasons' share of that", f"{sum(reasons) / sum(whole):.0%}", ""
    _seconds_for_a_target(0)  # loads the kernels, and what later racks add
    targets = [_seconds_for_a_target(game) for game in range(RACKS)]
    measured = f"median {median(targets):.2f} s, slowest {max(targets):.2f} s"
    yield "Advice for a target on a fresh rack", measured, "under 1 s"
    records = [_greedy_record(seed) for seed in range(GAMES)]
    seconds = processor_seconds(lambda: [review(record) for record in records[:REVIEWED]])
    yield "Reviewing a bowling record", f"{1000 * seconds / REVIEWED:.0f} ms a game", ""
    review_games("bowling", records)
    with TemporaryDirectory() as folder:
        for number, record in enumerate(records):
            Path(folder, f"{number}.txt").write_text(record, encoding="utf-8")
        seconds = median(analytics("review", "bowling", folder).seconds for _ in range(3))
    yield f"`review bowling FOLDER`, {GAMES} games reviewed before", f"{seconds:.2f} s", "under 1 s"
    seconds = processor_seconds(partial(new_drill, "bowling", seed=1))
    yield "Ten seeded bowling positions", f"{seconds:.1f} s", ""
