from contextlib import suppress
from decimal import Decimal

import pytest
from babel.numbers import format_decimal
from hypothesis import given
from hypothesis import strategies as st

from notation.durations import read_duration
from notation.fields import MoneyField
from notation.numbers import read_number
from notation.stakes import big_blind_of
from tests.notation.spellings import BIG_BLINDS, NOT_NUMBERS, ONE_READING, TWO_READINGS


@pytest.mark.parametrize("mark", ".,")
@pytest.mark.parametrize(("text", "value"), ONE_READING)
def test_a_clear_amount_reads_the_same_in_both_languages(text, value, mark):
    assert read_number(text, mark) == (Decimal(value), False)


@pytest.mark.parametrize(("text", "mark", "value"), TWO_READINGS)
def test_an_amount_with_two_readings_follows_the_language_and_says_so(text, mark, value):
    assert read_number(text, mark) == (Decimal(value), True)


@pytest.mark.parametrize("text", NOT_NUMBERS)
def test_anything_else_is_refused(text):
    with pytest.raises(ValueError, match=r"number|sign|separators"):
        read_number(text)


@given(st.integers(-(10**13), 10**13), st.sampled_from(["en", "pt_BR", "fr"]))
def test_what_babel_prints_with_cents_reads_back_in_any_language(cents, locale):
    amount = Decimal(cents) / 100
    text = format_decimal(amount, "#,##0.00", locale=locale)

    assert read_number(text, ".").value == read_number(text, ",").value == amount


@given(st.integers(-(10**13), 10**13))
def test_what_babel_prints_for_india_reads_back(cents):
    amount = Decimal(cents) / 100

    assert read_number(format_decimal(amount, locale="en_IN")).value == amount


def test_a_form_takes_indian_grouping_and_sums_of_it():
    assert MoneyField().clean("₹1,50,000 + 25,000.50") == 17_500_050


@given(st.text("0123456789.,-+()' kKmMhR$€/:NLpe٣²", max_size=14))
def test_the_readers_give_a_finite_value_or_a_value_error(text):
    with suppress(ValueError):
        assert read_number(text).value.is_finite()
    with suppress(ValueError):
        assert read_duration(text) >= 0
    assert (big_blind_of(text) or 1) > 0


@pytest.mark.parametrize("text", ["2.5", "2,5", "2:30", "2h30", "2h 30m", "150min", "2.5 h"])
def test_two_and_a_half_hours(text):
    assert read_duration(text) == 9000


@pytest.mark.parametrize("text", ["", "-2", "2:75", "nan", "soon"])
def test_not_a_duration(text):
    with pytest.raises(ValueError, match="duration"):
        read_duration(text)


@pytest.mark.parametrize(("stakes", "big_blind"), BIG_BLINDS)
def test_the_big_blind_is_read_from_the_stakes(stakes, big_blind):
    assert big_blind_of(stakes) == (big_blind and Decimal(big_blind))
