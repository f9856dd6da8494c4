"""Choosing positions, answering them, and what comes back."""

import io
import json
from pathlib import Path

import pytest

from analytics import DrillHistory, InputError, StorageError, new_drill, new_match, review, review_games
from analytics.coach.record import key_of
from tests.coach.games import GAMES, kept
from tests.report.reading import pdf_pages

GRADED = [game for game in GAMES if game != "lastword"]
HISTORY = Path("records/drills-bowling.json")


def records_of(drill):
    return [puzzle.match.record() for puzzle in drill.puzzles]


@pytest.fixture(scope="module")
def own():
    return new_drill("bowling", kept("bowling"), count=5)


@pytest.fixture
def sitting(cli, monkeypatch):
    Path("game.txt").write_text(kept("bowling"), encoding="utf-8")

    def run(moves, *flags):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{move}\n" for move in moves)))
        return cli("drill", "bowling", *flags)

    return run


@pytest.mark.parametrize("game", GRADED)
def test_the_obvious_move_of_a_seeded_position_is_clearly_wrong(game):
    options = {"moves": 5} if game == "cutting-corners" else {}
    drill = new_drill(game, count=2, seed=3, **options)
    assert len(set(records_of(drill))) == 2
    assert records_of(new_drill(game, count=1, seed=3, **options)) == records_of(drill)[:1]
    for puzzle in drill.puzzles:
        reply = puzzle.answer(puzzle.tempting)
        assert reply.judgement.grade in ("mistake", "blunder") and reply.missed and not reply.right
        assert puzzle.answer(reply.judgement.best).right


def test_ones_own_mistakes_come_costliest_first(own):
    worst = review(kept("bowling")).decisions
    assert [(p.match.position, p.tempting) for p in own.puzzles] == [
        (d.detail.position, d.played) for d in worst[:5]
    ]
    for puzzle in new_drill("bowling", kept("bowling"), kind="Ended Early").puzzles:
        assert puzzle.tempting == "end"


def test_every_move_as_good_as_the_best_is_right_and_no_other(own):
    ties = 0
    for puzzle in own.puzzles:
        moves = puzzle.match.hint().moves
        assert [puzzle.answer(str(move.play)).right for move in moves] == [not move.cost for move in moves]
        ties += not moves[1].cost
    assert ties


def test_a_missed_position_is_due_until_it_is_right(own):
    first, second, third, fourth, _ = own.puzzles
    history = third.answer(third.tempting, first.answer(first.match.best_moves()[0]).history).history

    def next_two():
        stored = DrillHistory.from_json(json.loads(json.dumps(history.to_json())))
        drill = new_drill("bowling", kept("bowling"), count=2, history=stored)
        return [puzzle.match for puzzle in drill.puzzles]

    assert next_two() == [third.match, second.match]
    history = third.answer(third.match.best_moves()[0], history).history
    assert next_two() == [second.match, fourth.match]


def test_a_sitting_has_room_for_the_latest_game_however_many_are_due():
    history = None
    for puzzle in new_drill("bowling", kept("bowling"), count=6).puzzles:
        history = puzzle.answer(puzzle.tempting, history).history
    records = {"old": kept("bowling"), "latest": new_match("bowling", seed=1).play("end " * 5).record()}
    drill = new_drill("bowling", records, count=6, history=history)
    assert [puzzle.source for puzzle in drill.puzzles] == ["from old"] * 4 + ["from latest"] * 2
    assert "Due now: 6 positions." in drill.schedule.summary and drill.puzzles[0].match.draw() in repr(drill)


def test_every_kind_that_progress_counts_can_be_drilled():
    for total in review_games("bowling", kept("bowling")).kinds:
        assert (
            len(new_drill("bowling", kept("bowling"), count=1, kind=total.kind.name).schedule.unseen)
            == total.count
        )


def test_a_sitting_keeps_to_one_variant(sitting):
    Path("other.txt").write_text(new_match("bowling", seed=1, rules="sackson").play("end").record())
    both = ["game.txt", "other.txt", "--json", "--count", 2]
    latest = sitting([], *both).json
    assert (latest["variant"], len(latest["puzzles"])) == ("sackson rules", 1)
    for choice in (["--rules", "henle"], ["--variant", latest["others"][0]["variant"]]):
        assert [each["source"] for each in sitting([], *both, *choice).json["puzzles"]] == [
            "from game.txt"
        ] * 2


def test_a_mistake_of_many_games_is_set_once_and_only_to_its_player():
    games = [f"size: 3x2\nseed: {seed}\n1. a1-b1" for seed in (1, 2)]
    assert len(new_drill("hold-that-line", games, player="first").puzzles) == 1
    with pytest.raises(InputError, match="No move in these games"):
        new_drill("hold-that-line", games, player="second")


def test_a_missed_position_of_format_1_in_another_spelling_can_be_learnt():
    missed = {"record": "SIZE = 3x2", "played": "a1-b1", "kind": "lost-win"}
    history = DrillHistory.from_json({"format": 1, "missed": [missed]})
    [puzzle] = new_drill("hold-that-line", count=1, history=history, size="3x2").puzzles
    reply = puzzle.answer("a1-c1", history)
    assert reply.history.missed == () and str(reply).startswith("Right") and reply.to_json()["right"]


def test_an_old_history_follows_its_folder(sitting, own):
    solved = key_of(own.puzzles[0].record.replace("format: 2", "format: 1"))
    for folder in ("records", "club"):
        Path(folder).mkdir()
    HISTORY.write_text(json.dumps({"format": 1, "missed": [], "solved": [solved]}))
    Path("game.txt").rename("club/game.txt")
    assert sitting(["end"], "club", "--count", 1).code == 0
    cards = json.loads(Path("club/drills-bowling.json").read_text())["cards"]
    assert list(cards) == [solved, own.puzzles[1].match.keys[0]]


def test_a_sitting_sets_a_miss_again_and_the_next_starts_with_one_that_is_left(sitting, own):
    first, second, *_ = own.puzzles
    best = [puzzle.match.best_moves()[0] for puzzle in (first, second)]
    done = sitting(["9:9", first.tempting, best[1], best[0]], "game.txt", "--count", 2)
    said = " ".join(done.out.split())
    assert done.code == 0 and "A blunder: 1:5,6,10 costs 25.9 points." in said
    assert "Position 1 of 2, once more" in said and "Right at the first try: 1 of 2." in said
    cards = json.loads(HISTORY.read_text())["cards"].values()
    assert [[passed for _, passed in card["answers"]] for card in cards] == [[True], [False, True]]
    assert "Due now: none." in said and "Due next: " in said
    sitting([own.puzzles[2].tempting], "game.txt")
    puzzles = sitting([], "--seed", 1, "--count", 2, "--json").json["puzzles"]
    assert [puzzle["source"] for puzzle in puzzles] == ["missed before", "new"]
    assert puzzles[0]["record"] == own.puzzles[2].record


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ('{"format": 1, "mis', "cut short"),
        ('{"format": 3}', "upgrade"),
        ('{"format": 2, "games": []}', "export of games"),
        ('{"format": 2, "cards": {"a": {"answers": [["2026-01-01", true]]}}}', "damaged"),
        ('{"format": 2, "notes": "mine"}', "not a drill history"),
        ("[]", "no format"),
        ('{"format": 1, "missed": 3}', "damaged"),
    ],
)
def test_a_bad_history_is_refused_and_left(sitting, content, reason):
    Path("mine.json").write_text(content)
    done = sitting(["end"], "game.txt", "--history", "mine.json")
    assert done.code == 2 and reason in done.err and "mine.json" in done.err
    assert Path("mine.json").read_text() == content


def test_a_drill_goes_on_when_its_history_cannot_be_saved(sitting, monkeypatch):
    def fail(path, data):
        raise StorageError("The disk is full.")

    monkeypatch.setattr("analytics.coach.history.write_file", fail)
    done = sitting(["end", "end"], "game.txt")
    assert done.code == 0 and done.err.count("not saved") == 1 and "of 2." in done.out


@pytest.mark.parametrize("failures", [1, 2])
def test_answers_are_written_once_there_is_room_again(sitting, monkeypatch, own, failures):
    def write(path, data):
        if next(attempts) in range(1, failures + 1):
            raise StorageError("The disk is full.")
        path.write_bytes(data)

    attempts = iter(range(9))
    monkeypatch.setattr("analytics.coach.history.write_file", write)
    sitting([puzzle.match.best_moves()[0] for puzzle in own.puzzles[:3]], "game.txt", "--count", 3)
    assert [len(card["answers"]) for card in json.loads(HISTORY.read_text())["cards"].values()] == [1, 1, 1]


def test_a_worksheet_has_its_answers_on_a_page_of_their_own(sitting, own):
    assert sitting([], "game.txt", "--count", 2, "--format", "html,pdf").code == 0
    pages = pdf_pages(Path("reports/drill-bowling.pdf").read_bytes())
    questions, answers = (page.extract_text() for page in pages)
    for puzzle in own.puzzles[:2]:
        assert all(move in answers for move in puzzle.match.best_moves())
    assert questions.count("Your move") == 2 and "costs" in answers and "costs" not in questions
    assert 'class="page-break"' in Path("reports/drill-bowling.html").read_text(encoding="utf-8")
    assert not HISTORY.exists()


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        (["--count", 0], "from 1 to 100"),
        (["--kind", "luck"], "stranded-pin"),
        (["game.txt", "--rules", "sackson"], "only under “henle rules”"),
        (["gone.txt"], "gone.txt"),
        (["--format", "pdf", "--history", "h.json"], "no --history"),
    ],
)
def test_bad_input(sitting, flags, reason):
    done = sitting([], *flags)
    assert done.code == 2 and reason in done.err


def test_a_drill_with_nothing_to_set_says_so():
    with pytest.raises(InputError, match="No position was found"):
        new_drill("hold-that-line", size="2x2")
    with pytest.raises(InputError, match="No move in these games"):
        new_drill("hold-that-line", "size: 3x2\n1. a1-c1")
