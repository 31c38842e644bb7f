import datetime as dt
from decimal import Decimal

import pytest
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from notation import formatting
from notation.fields import HoursField, MoneyField, NumberField


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", ["−R$1,234.50", "+¥1,500", "USDT 0.05", "33.3%", "12.5", "Jan 3, 2026"]),
        ("pt-br", ["−R$ 1.234,50", "+JP¥ 1.500", "USDT 0,05", "33,3%", "12,5", "03/01/2026"]),
    ],
)
def test_figures_in_each_language(language, expected):
    with translation.override(language):
        written = [
            formatting.money(-1234_50, "BRL"),
            formatting.money(1500_00, "JPY", signed=True),
            formatting.money(5, "USDT"),
            formatting.percent(1 / 3),
            formatting.hours(45000),
            formatting.day(dt.date(2026, 1, 3)),
        ]

    assert [text.replace("\xa0", " ") for text in written] == expected


def test_halves_round_away_from_zero_and_zero_has_no_sign():
    cents = [Decimal("12.5"), Decimal("-12.5"), Decimal("-0.4"), None]

    assert [formatting.money(each, "USD", True) for each in cents] == [
        "+$0.13",
        "−$0.13",
        "$0.00",
        "–",
    ]


@given(
    st.integers(1, 3_600_000), st.sampled_from(["en", "pt-br"]), st.sampled_from(["en", "pt-br"])
)
def test_what_a_field_shows_reads_back_in_either_language(n, shown_in, read_in):
    thousandths = Decimal(n) / 1000
    for field, value in [
        (MoneyField(), n),
        (HoursField(), n),
        (NumberField(places=4), thousandths),
    ]:
        with translation.override(shown_in):
            text = field.prepare_value(value)
        with translation.override(read_in):
            assert field.clean(text) == value


@pytest.mark.parametrize(
    ("seconds", "english", "portuguese"),
    [
        (0, "–", "–"),
        (5, "1m", "1min"),
        (17_400, "4h 50m", "4h 50min"),
        (17_990, "5h", "5h"),
        (359_990, "100 h", "100 h"),
        (5_677_000, "1,577 h", "1.577 h"),
    ],
)
def test_a_duration_reads_as_players_say_it(seconds, english, portuguese):
    for language, expected in (("en", english), ("pt-br", portuguese)):
        with translation.override(language):
            assert formatting.duration(seconds).replace("\xa0", " ") == expected
