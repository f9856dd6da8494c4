import gzip
import logging
import pickle
import re
import runpy
from pathlib import Path

import pytest

from analytics import new_match, open_match
from analytics.errors import InputError
from analytics.lastword import Dictionary, Player, advise, score_move, simulate
from tests.lastword import plain

WORDS = ["aa", "able", "cafe", "cat", "fast", "fats", "if", "is", "tine", "word", "zebra"]
TEXT = "\n".join(WORDS) + "\n"


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch, caplog):
    caplog.set_level(logging.INFO, "analytics")
    monkeypatch.setenv("ANALYTICS_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_the_shipped_lists():
    common, standard, large = map(plain.words_of, ("common", "standard", "large"))
    assert [len(Dictionary.of(name)) for name in ("common", "Standard", "large")] == [
        len(common),
        len(standard),
        len(large),
    ]
    assert common < standard < large
    assert all(re.fullmatch("(?=.*[AEIOUY])[A-Z]{2,9}", word) for word in large)
    assert not {word.upper() for word in runpy.run_path(plain.LISTS / "build.py")["slurs"]()} & large


def test_the_script_builds_a_list_from_scowls_files(tmp_path):
    (tmp_path / "english-words.50").write_text("cat\ncat's\nkb\nNASA\nextraordinary\n")
    (tmp_path / "american-words.70").write_text("color\n")
    (tmp_path / "british-words.10").write_text("colour\n")
    (tmp_path / "variant_2-words.10").write_text("ghi\n")
    scowl_words = runpy.run_path(plain.LISTS / "build.py")["scowl_words"]
    assert scowl_words(tmp_path, 50) == {"cat", "colour"}
    assert scowl_words(tmp_path, 70) == {"cat", "color", "colour", "ghi"}


def test_british_spellings_count_and_slurs_do_not():
    assert {"COLOUR", "COLOR", "GREY", "TYRE"} <= plain.words_of("common")
    assert not {"LUBRA", "HALFBREED"} & plain.words_of("large")


def test_a_word_whose_frequency_is_that_of_a_name_is_not_familiar():
    standard = Dictionary.of()
    familiar = standard.familiar(3)
    assert "grey" in familiar
    for word in ("kos", "dak", "ais", "peng", "pes"):
        assert word in standard and word not in familiar
    assert score_move("KOQ/QQQ/QQQ", "S@c4").product == "KOS?"


def test_a_name_is_never_taken_for_a_file(tmp_path):
    (tmp_path / "words.txt").write_text(TEXT)
    with pytest.raises(InputError, match="choose common, standard or large"):
        advise("FASTENSEA", dictionary=str(tmp_path / "words.txt"))


def test_a_path_is_opened_wherever_a_dictionary_is_taken(tmp_path):
    path = tmp_path / "words.txt"
    path.write_text(TEXT)
    assert (
        advise("FASTENSEA", dictionary=path).dictionary.to_json()
        == Dictionary.read(WORDS, name=path.name).to_json()
    )
    assert score_move("FASTENSEA", "T@g4", dictionary=path).product == "FAST"
    assert Player("greedy", vocabulary=path).vocabulary == Dictionary.read(WORDS)
    assert Dictionary.of("common").without(path).description == "common without words.txt"
    match = new_match("lastword", dictionary=path, start="FASTENSEA").play("T@g4")
    assert open_match(match.record(), dictionary=path) == match
    assert simulate(2, dictionary=path, out=tmp_path / "run").settings["dictionary"]["words"] == len(WORDS)
    with pytest.raises(InputError, match=r"Cannot read the word list .*none\.txt"):
        Dictionary.of(tmp_path / "none.txt")


def test_narrowing_a_dictionary():
    words = Dictionary.read(WORDS, name="mine")
    fewer = words.without("cat\nFast\ndog\nif\n", name="banned").familiar(3.5)
    assert [word for word in WORDS if word in fewer] == ["able", "cafe", "fats", "is", "word"]
    assert fewer.description == "mine without banned at Zipf 3.5 and up"
    with pytest.raises(InputError, match="No word is left"):
        words.without(WORDS)
    for zipf in (-1, 9, float("nan"), "3"):
        with pytest.raises(InputError, match="from 0 to 8"):
            words.familiar(zipf)


def test_familiarity_is_wordfreqs():
    from wordfreq import zipf_frequency

    found = Dictionary.read(WORDS).anagrams("staf")
    assert list(found) == ["FAST", "FATS"]
    assert all(usage.zipf == zipf_frequency(word, "en") for word, usage in found.items())


def test_a_dictionary_travels_with_its_words_and_without_its_index():
    words = Dictionary.read(WORDS, name="standard")
    words.anagrams("cat")
    copy = pickle.loads(pickle.dumps(words))
    assert copy == words != Dictionary.of("standard") and not copy._built and "cat" in copy
    assert len(pickle.dumps(Dictionary.of("large"))) < 200


def test_an_index_is_built_once_for_each_content(caplog):
    for data in (TEXT.upper(), gzip.compress(TEXT.encode())):
        assert "cat" in Dictionary.read(data)
    assert caplog.text.count("Indexing") == 1
    assert "cat" not in Dictionary.read(TEXT.replace("cat", "cot"))


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[: len(data) // 2], lambda data: data.replace(b"FAST", b"FIST")],
    ids=["emptied", "truncated", "altered"],
)
def test_a_damaged_cache_is_rebuilt(cache, damage, caplog):
    Dictionary.read(WORDS).anagrams("fast")
    for path in cache.glob("results/*/*"):
        path.write_bytes(damage(path.read_bytes()))
    for _ in range(2):
        assert list(Dictionary.read(WORDS).anagrams("fast")) == ["FAST", "FATS"]
    assert caplog.text.count("Indexing") == 2


def test_no_cache_is_needed(cache):
    Path(cache).write_text("a file, where the folder should be")
    assert "cat" in Dictionary.read(WORDS)
