import pytest

from analytics.errors import InputError, NotationError
from analytics.support.options import one_of, parse_count


@pytest.mark.parametrize(
    "text", ["1500000", " 1.5e6 ", "1,500,000", "1_500_000", "1 500 000", "1\u202f500\u202f000"]
)
def test_a_count_is_read_as_people_write_it(text):
    assert parse_count(text) == 1_500_000


@pytest.mark.parametrize(
    "text", ["", "many", "2.5", "1,5", "1e-3", "inf", "nan", "sNaN", "1e999999999", "9" * 5000]
)
def test_what_is_no_count_is_refused(text):
    with pytest.raises(NotationError, match=r"not a whole number|far too large"):
        parse_count(text)


@pytest.mark.parametrize("typed", ["-henle", "henle_", "hen le", ""])
def test_a_choice_may_differ_only_in_case_and_outer_spaces(typed):
    with pytest.raises(InputError, match="choose henle or sackson"):
        one_of(typed, ("henle", "sackson"), "rules")
