"""A match's words: those that its players know, and those that its record names."""

import pytest

from analytics import new_match, open_match
from analytics.errors import InputError
from analytics.lastword import Dictionary, score_move, simulate


def followed(match, moves):
    for _ in range(moves):
        match = match.play(match.hint().moves[0].move).reply()
    return match


def rarest(plays):
    words = [word.word for play in plays for word in play.words]
    return min(Dictionary.of().anagrams(word)[word].zipf for word in words)


@pytest.mark.parametrize("level", ["greedy", "lookahead", "strong:500"])
def test_the_engine_plays_only_known_words_and_the_record_keeps_them(level):
    match = followed(new_match("lastword", seed=1, level=level, min_zipf=4, budget=500), 12)
    assert rarest(match.plays[1::2]) >= 4 and "min-zipf: 4\n" in match.record()
    assert open_match(match.record(), budget=500) == match


def test_the_engine_is_shown_the_words_that_it_knew():
    """EN is frequent in print, but is not known, and would double the score of E@d7."""
    match = new_match("lastword", seed=2, level="greedy", min_zipf=3, budget=100)
    plays = followed(match, 12).plays[1::2]
    assert all(word.word in match.known for play in plays for word in play.words)
    assert all(play.claimed is None for play in plays)


def test_a_rarer_word_scores_for_a_person():
    match = new_match("lastword", start="FASTENSEA", min_zipf=4).play("I@c5")
    assert match.scores[0] == 16 > score_move("FASTENSEA", "I@c5", dictionary=match.known).score


def test_other_words_from_here_on_leave_the_totals():
    before = followed(new_match("lastword", seed=1, budget=500), 8)
    resumed = open_match(before.record(), min_zipf=4, budget=500)
    assert resumed.scores == before.scores and rarest(before.plays[1::2]) < 4
    after = followed(resumed, 4)
    assert rarest(after.plays[17::2]) >= 4 and "min-zipf: 4\n" in after.record()
    for min_zipf in (None, 0, 3):
        assert open_match(after.record(), min_zipf=min_zipf).scores == after.scores
        assert open_match(after.record(), min_zipf=min_zipf).unexplained_points() is None


@pytest.mark.parametrize("value", ["nine", "9", "3, 4", "nan"])
def test_a_records_frequency_is_checked(value):
    with pytest.raises(InputError, match=r"Line 2 of the record: .*Zipf frequency"):
        open_match(f"seed: 1\nmin-zipf: {value}", "lastword")


def test_simulated_players_know_the_same_words(tmp_path):
    both = simulate(2, min_zipf=4, out=tmp_path / "both")
    each = simulate(2, players="greedy:zipf4", out=tmp_path / "each")
    assert both["moves"].equals(each["moves"])


@pytest.mark.parametrize(
    ("name", "digits", "words"),
    [
        ("common", "09023064a373", 43_084),
        ("standard", "04b6c633e5b3", 70_546),
        ("large", "85cfa6ab3209", 138_595),
        ("large", "2593cc5d2126", 138_612),
    ],
)
def test_a_record_keeps_the_edition_of_its_list(name, digits, words):
    record = f"dictionary: {name}\nstart: FASTENSEA\nword-hash: {digits}\n"
    for options in ({}, {"dictionary": name}):
        edition = open_match(record, "lastword", **options).dictionary
        assert edition.sha256.startswith(digits) and len(edition) == words


def test_a_record_keeps_its_points_when_its_list_changes(caplog):
    then, now = (Dictionary.read(words, name="mine.txt") for words in (["tine", "if"], ["tine"]))
    record = new_match("lastword", start="FASTENSEA", dictionary=then).play("I@c5").record()
    with caplog.at_level("INFO", logger="analytics"):
        assert open_match(record, dictionary=now).scores == (8, 0)
    assert "cannot give 8 for I@c5" in caplog.text
