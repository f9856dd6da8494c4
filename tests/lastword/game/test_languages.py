import logging
import pickle
import random
from pathlib import Path

import numpy as np
import pytest

from analytics import new_match, open_match, open_run
from analytics.errors import InputError
from analytics.lastword import Dictionary, Grid, Player, advise, score_move, simulate
from analytics.lastword.engine.search import ScoredBoard, move_of
from analytics.lastword.game.languages import LANGUAGES, PLAYABLE
from analytics.lastword.words.dictionary import offering
from tests.lastword import plain

LISTS = {
    "fr": "avoir jour été être très après homme femme chose pour dans avec cash cœur",
    "de": "Haus Jahr Straße Mädchen über für können nicht und sehen NFS GmbH bzw",
    "es": "año ano niño señor está también porque cuando hacer ahora tiempo",
    "sv": "och att är på för två här måste också någon idé",
    "pl": "się że już może być żona koń łóż też są źle aż quiz",
    "bg": "да се на за ще това като във със който ъгъл моя ям",
}


def read(code, **options):
    return Dictionary.read(LISTS[code].split(), name=f"{code}.txt", **options)


@pytest.mark.parametrize(
    ("code", "kept", "dropped"),
    [
        ("fr", "ETE COEUR", ""),
        ("de", "HAUS STRASSE MÄDCHEN", "NFS GMBH BZW UBER"),
        ("es", "AÑO ANO ESTA", "NINO"),
        ("sv", "ÄR PÅ FÖR IDE", "PA"),
        ("pl", "ŁÓŻ ŹLE", "QUIZ"),
        ("bg", "КОЙТО ЪГЪЛ", "КОИТО"),
    ],
)
def test_a_list_is_read_in_its_own_language(code, kept, dropped, caplog):
    with caplog.at_level(logging.INFO, "analytics"):
        words = read(code)
    assert f"taken to be {LANGUAGES[code].name}" in caplog.text
    spelled = set(map(words.language.unpack, words._words.tolist()))
    assert set(kept.split()) <= spelled and not set(dropped.split()) & spelled
    assert pickle.loads(pickle.dumps(words)) == words


def test_frequencies_are_the_languages_own():
    french, english = read("fr").familiar(4.7), read("fr", language="en").familiar(4.7)
    assert "avoir" in french and "été" in french and "cash" not in french
    assert "avoir" not in english and "cash" in english
    assert "avoir" in Player.of("greedy:common").known(read("fr"))


def test_a_list_too_short_to_tell_is_english_if_its_letters_allow():
    assert Dictionary.read(["chien", "zq", "crème"]).language.code == "en"
    assert "ЖЖЩ" in Dictionary.read(["жжщ"])


def test_every_playable_alphabet_fits_the_kernels():
    for code in PLAYABLE:
        alphabet = LANGUAGES[code].alphabet
        assert len(set(alphabet)) == len(alphabet) <= 32 and LANGUAGES[code].capitals(alphabet) == alphabet


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("že může ještě když protože všechno který příliš", "Czech has 39 letters, and the limit is 32"),
        ("abcdefghi jklmnopqr абвгдежзи αβγδεζηθι", "different letters or more, and the limit is 32"),
        ("שלום בית", "no alphabet that is known"),
    ],
)
def test_a_list_of_other_letters_is_refused(words, message):
    with pytest.raises(InputError, match=message):
        Dictionary.read(words.split())


@pytest.mark.parametrize(("code", "rules"), [("pl", "henle"), ("pl", "sackson"), ("el", "henle")])
def test_the_kernel_equals_the_plain_scorer_in_every_lane(code, rules):
    language, chance = LANGUAGES[code], random.Random(1)
    letters = language.alphabet + language.alphabet[-4:] * 12
    words = frozenset("".join(chance.choices(letters, k=chance.randint(2, 9))) for _ in range(2000))
    dictionary = Dictionary.read(sorted(words), language=code)
    for seed in range(3):
        grid = plain.random_grid(seed, 20 * seed, letters)
        scores = ScoredBoard(Grid(grid, language), dictionary, rules).scores
        found = {str(move_of(move, language)): scores.flat[move] for move in np.flatnonzero(scores >= 0)}
        assert found == plain.rate(grid, words, rules, alphabet=language.alphabet)


def test_a_letter_is_folded_only_if_the_alphabet_lacks_it():
    assert score_move("AOX/XXX/XXX", "ñ@c4", dictionary=read("es")).words[0].word == "AÑO"
    assert str(score_move("AOX/XXX/XXX", "ñ@c4").move) == "N@c4"
    assert advise("aoxxxxxxñ", dictionary=read("es"), move="ñ@c4 año", budget=100).your_move.score == 3
    with pytest.raises(InputError, match="one of the Bulgarian"):
        advise("FAS/TEN/SEA", dictionary=read("bg"))


def test_a_record_keeps_its_language():
    russian = read("bg", language="ru")
    match = new_match("lastword", seed=1, dictionary=russian, budget=100).play("ы@c5").reply()
    assert "language: ru" in match.record() and "Ы@c5" in match.record()
    again = open_match(match.record(), dictionary=read("bg"), budget=100)
    assert (again.dictionary, again.grid, again.scores) == (russian, match.grid, match.scores)
    assert "Ы@c5" in str(again.review().to_json())
    with offering([russian]):
        assert open_match(match.record()).grid == match.grid


def test_a_record_from_before_languages_keeps_its_totals():
    digits = read("es", language="en").sha256[:12]
    record = f"dictionary: es.txt\nword-hash: {digits}\nstart: NIOXXXXXX\nN@c4"
    assert open_match(record, "lastword", dictionary=read("es")).scores == (4, 0)


def test_a_run_and_its_report_are_in_the_lists_letters(cli):
    Path("bg.txt").write_text("\n".join(LISTS["bg"].split()), encoding="utf-8")
    run = simulate(2, players="strong:100,lookahead", dictionary=Path("bg.txt"), out="run")
    words, moves = Dictionary.of(Path("bg.txt")), open_run("run")["moves"].query("game == 0")
    grid = Grid.start(run["games"]["start"][0], words.language)
    for move in moves.itertuples():
        play = score_move(grid, f"{move.letter}@{move.cell}", dictionary=words)
        assert play.score == move.score and (not move.row_word or move.row_word in words)
        grid = grid.after(play.move)
    assert cli("report", "run", "--out", "run.html").code == 0
    assert "frequency in Bulgarian text" in Path("run.html").read_text(encoding="utf-8")
