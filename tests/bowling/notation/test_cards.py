import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.bowling import END, Play, parse_deal, parse_plays
from analytics.bowling.notation.cards import parse_cards, parse_pins, parse_steps, step_text
from analytics.errors import InputError, NotationError
from tests.coach.games import ARTICLE, HENLE, PINS, random_racks


@pytest.mark.parametrize(
    "typed",
    [
        PINS,
        "6,8,1,4,3,7,2,0,7,5",
        "6, 8, a, 4, 3, 7, 2, t, 7, 5,",
        "6/8/A/4/3/7/2/T/7/5",
        "6 / 8 A / 4 3 7 / 2 10 7 5",
        "6\n8 A\n4 3 7\n2 10 7 5\n",
        "68A4372T75",
        "68A43721075",
        "6814372075",
        "6/8a/437/2t75",
        "[6, 8, 1, 4, 3, 7, 2, 10, 7, 5]",
        "“6\t8\u00a0A 4;3 7 2 １０ 7 5”",
        [6, 8, "A", 4, 3, 7, 2, 10, 7, 5],
    ],
)
def test_cards_are_read_however_they_are_typed(typed):
    assert parse_pins(typed) == ARTICLE.pins


@pytest.mark.parametrize(
    ("typed", "cards"), [("105", (1, 10, 5)), ("1054", (10, 5, 4)), ("1 0 5", (1, 10, 5))]
)
def test_the_count_tells_a_ten_from_an_ace_and_a_ten(typed, cards):
    assert parse_cards(typed, "tops", 3) == cards


@pytest.mark.parametrize("typed", ["- . _ x – 7 2 10 7 5", "-----72T75", [None] * 5 + [7, 2, 10, 7, 5]])
def test_fallen_pins(typed):
    assert parse_pins(typed) == (None,) * 5 + (7, 2, 10, 7, 5)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("6 8 A 4 3 7 2 10 7", "10 cards, not 9"),
        ("6 8 A 4 3 7 2 10 7 5 5", "10 cards, not 11"),
        ("", "not 0"),
        ("6 8 K 4 3 7 2 10 7 5", "'K' in the pins is not a card"),
        ("68 A 4 3 7 2 10 7 5", "'68' in the pins is not a card"),
        ("6 8 A 4 3 7 2 11 7 5", "'11'"),
        ("2 10 7 5 / 4 3 7 / 8 A / 6", "start with the back row"),
    ],
)
def test_unreadable_pins(typed, reason):
    with pytest.raises(NotationError, match=reason):
        parse_pins(typed)


@pytest.mark.parametrize("piles", ["53TA2/498/96", "5 3 10 1 2 4 9 8 9 6", "53TA249896", ARTICLE.piles])
def test_piles(piles):
    assert parse_deal(PINS, piles) == ARTICLE


def test_a_pile_of_the_wrong_size_is_named():
    with pytest.raises(NotationError, match="pile 1 should be 5 cards, not 4"):
        parse_deal(PINS, "5 3 10 A / 2 4 9 8 / 9 6")


@pytest.mark.parametrize("typed", ["3:6,9,10 end 1:8", "3: 10 9 6, END; 1 : 8", "3:6+9+t e | 1:8\n"])
def test_plays(typed):
    assert parse_plays(typed) == (Play(3, (6, 9, 10)), END, Play(1, (8,)))


@pytest.mark.parametrize(
    "typed", ["2", "2:", ":1", "ending", "2:1,2 (9", "2:1-2", "2:12345", "2:1" + ",1" * 10]
)
def test_unreadable_plays(typed):
    with pytest.raises(NotationError, match="as a play"):
        parse_plays(typed)


def test_steps_round_trip():
    for rack in random_racks(HENLE, 30):
        steps = rack.steps
        assert parse_steps(" ".join(map(step_text, steps))) == [(step.play, step.turned) for step in steps]


@given(st.text() | st.text("0123456789ATend:,()/- "))
def test_any_text_is_read_or_refused(typed):
    for parse in (parse_pins, parse_steps, lambda piles: parse_deal(PINS, piles)):
        try:
            parse(typed)
        except InputError as error:
            assert len(str(error)) < 200
