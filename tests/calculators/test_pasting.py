"""Lists as players paste them."""

from decimal import Decimal

import pytest
from django.core.exceptions import ValidationError
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from calculators import fields

ANA_AND_BIA = [("Ana", 125_000), ("Bia Lima", 9500)]


def read(kind, text, language="en"):
    with translation.override(language):
        return kind().clean(text)


def chips(text, language="en"):
    stacks = read(fields.Stacks, text, language)
    return [float(stack.chips) for stack in stacks for _ in range(stack.players)]


def prizes(text, language="en"):
    ladder = read(fields.Payouts, text, language)
    return [float(amount) for first, last, amount in ladder for _ in range(first, last + 1)]


@pytest.mark.parametrize("language", ["en", "pt-br"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("5000 3000\t800", [5000, 3000, 800]),
        ("5000, 3000; 800", [5000, 3000, 800]),
        ("5000,3000,800", [5000, 3000, 800]),
        ("5000,3000", [5000, 3000]),
        ("500,300,200", [500, 300, 200]),
        ("5,000 3,000 800", [5000, 3000, 800]),
        ("5.000\r\n3.000\r\n800\r\n", [5000, 3000, 800]),
        ("5,000 3.000 2k", [5000, 3000, 2000]),
        ("5,000, 3,000, 800", [5000, 3000, 800]),
        ("1.250.000 12.345", [1_250_000, 12_345]),
        ("12k 1.2M 1,5 mil", [12_000, 1_200_000, 1500]),
        ("5.000 1.2M", [5000, 1_200_000]),
        ("5,000 1,2M", [5000, 1_200_000]),
        ("2 x 4000 900 2×1k", [4000, 4000, 900, 1000, 1000]),
        ("12\xa0500\n9\u202f000", [12_500, 9000]),
        ("1\t5000\n2\t3000", [5000, 3000]),
        ("12.5 bb 30bb", [12.5, 30]),
        ("12.5 bb\n30 BB", [12.5, 30]),
    ],
)
def test_stacks_read_the_same_in_both_languages(text, expected, language):
    assert chips(text, language) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1,50,000 2,25,500 800", [150_000, 225_500, 800]),
        ("Ana 1,50,000\nBia 2,25,500", [150_000, 225_500]),
        ("Ana: 1,25,500\nBia: 2,25,500", [125_500, 225_500]),
        ("1 Ana 1,50,000 30 BB\n2 Bia 1,25,500 25 BB", [150_000, 125_500]),
        ("101 Ana 1,50,000\n102 Bia 1,25,500", [150_000, 125_500]),
        ("Name\tChips\nAna\t1,25,500\nBia\t2,25,500", [125_500, 225_500]),
        ("25,50,100", [25, 50, 100]),
        ("25,50,100, 200", [25, 50, 100, 200]),
        ("25,50,100;200", [25, 50, 100, 200]),
    ],
)
def test_indian_grouping_is_one_stack_only_where_the_list_shows_it(text, expected):
    assert chips(text) == expected


def test_indian_grouping_in_prizes_and_sessions():
    assert prizes("1st 2,00,000\n2nd 1,25,500.50") == [200_000, 125_500.5]
    assert prizes("12,34,567.50") == [1_234_567.5]
    assert read(fields.Sessions, "1,50,000 4\n-1,25,500 3") == [(150_000, 4), (-125_500, 3)]


@pytest.mark.parametrize("text", ["1,50,00 500", "1,5,000 500", "Ana 1,25,500\nBia 2,25,500"])
def test_mistyped_or_doubtful_indian_grouping_is_refused(text):
    with pytest.raises(ValidationError):
        chips(text)


def test_a_stack_with_two_readings_follows_the_language():
    assert chips("1.125 3") == [1.125, 3]
    assert chips("1.125 3", "pt-br") == [1125, 3]
    assert chips("1.500 2.5") == [1.5, 2.5]


@pytest.mark.parametrize(
    "text",
    [
        "Ana 125000 Bia Lima 9500",
        "Ana: 125k, Bia Lima: 9.5k",
        "Ana,125000\nBia Lima,9500",
        'Ana,"125,000"\n"Bia Lima","9,500"',
        "1. Ana 125,000\n2. Bia Lima 9,500",
        "17 Ana 125,000 (31.2 BB)\n40 Bia Lima 9,500 (2 BB)",
        "#\tPlayer\tChips\tBounty\n17\tAna\t125,000\t$25\n40\tBia Lima\t9,500\t$5",
        "Seat 1: Ana (125000 in chips)\nSeat 4: Bia Lima (9,500 in chips, $5 bounty)",
        "Ana - 125000\nBia Lima - 9500",
        "125000 Ana\n9500 Bia Lima",
    ],
)
def test_stacks_keep_their_names(text):
    assert [(stack.name, stack.chips) for stack in read(fields.Stacks, text)] == ANA_AND_BIA


def test_digits_in_a_name_are_not_chips():
    stacks = read(fields.Stacks, "ace99 5000\nPlayer 7 3000\n777: 2000\nMark 12 bb\n")

    assert [(stack.name, stack.chips) for stack in stacks] == [
        ("ace99", 5000),
        ("Player 7", 3000),
        ("777", 2000),
        ("Mark", 12),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("50% 30% 20%", [50, 30, 20]),
        ("50/30/20", [50, 30, 20]),
        ("50,30,20", [50, 30, 20]),
        ("65,35", [65, 35]),
        ("1,000,000", [1_000_000]),
        ("$1,234.50\n$800", [1234.5, 800]),
        ("900 2-4: 250", [900, 250, 250, 250]),
        ("900 2 x 250", [900, 250, 250]),
        ("1st $900\n2nd - 3rd $250 each", [900, 250, 250]),
        ("1º lugar R$ 1.900,50\n2º ao 3º R$ 250", [1900.5, 250, 250]),
        ("Place\tPrize\n1\t900\t60%\n2–3\t300\t20%", [900, 300, 300]),
        ("1. 900\n2) 250", [900, 250]),
        ("1 - $900\n2 - $250", [900, 250]),
        ("1 - 900\n2 - 250", [900, 250]),
        ("1st\n$900\n2nd - 3rd\n$250", [900, 250, 250]),
        ("1º lugar\nR$ 900\n2-3\nR$ 250", [900, 250, 250]),
        ("1st Ana Lima $900\n2nd ace99 $250", [900, 250]),
        ("Place\tPlayer\tPrize\n1\tAna Lima\t900\n2\tBia\t250", [900, 250]),
        ("1 - 900\n250", [900, 250]),
        ("1st E Silva 900\n2nd To Nguyen 250", [900, 250]),
        ("1st - 900\n2nd - 500\n100", [900, 500, 100]),
        ("1\n$900\n2\n$500\n3-4\n$100", [900, 500, 100, 100]),
        ("1st 500, 2 and 3rd 200", [500, 200, 200]),
        ("1º 500, 2º 300 e 3º 200", [500, 300, 200]),
        ("50%, 30% and 20%", [50, 30, 20]),
        ("1º 500, 2º e 3º 200", [500, 200, 200]),
    ],
)
def test_payouts(text, expected):
    assert prizes(text) == expected


@pytest.mark.parametrize(
    ("kind", "text", "cause"),
    [
        (fields.Stacks, "5000 3OOO 2000", "“3OOO” is not a number"),
        (fields.Stacks, "5000\nBia\n2000", "no stack in “Bia”"),
        (fields.Stacks, "Ana 5000 300\nBia 2000", "more than one number"),
        (fields.Stacks, "Ana -5000\nBia 2000", "negative"),
        (fields.Stacks, "1\tAna\t5000\n2\t888\t1000", "more than one number"),
        (fields.Stacks, "0 x 500", "whole number above zero"),
        (fields.Stacks, "9" * 30, "too large"),
        (fields.Stacks, "1\n" * 20_002, "the most is 20,000"),
        (fields.Stacks, "1" * 800_001, "800,000 characters"),
        (fields.Payouts, "1: 500\n3: 200", "place 2 should come next"),
        (fields.Payouts, "500 2-4:", "Give place 2 one prize"),
        (fields.Payouts, "1st 9OO 50\n2nd 30", "“9OO” is not a number"),
        (fields.Payouts, "1st $900\n2nd x3 $100", "“x3” is not a number"),
        (fields.Payouts, "1º 500\n2º ao quinto 100", "“ao” is not a number"),
        (fields.Payouts, "1st\n2nd\n$250", "Give place 1 one prize"),
        (fields.Payouts, "1-999999: 5", "the most is 20,000"),
        (fields.Sessions, "100 5\n200", "“200” needs a result and then its hours"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_cannot_be_read_is_refused_by_name(kind, text, cause):
    with pytest.raises(ValidationError, match=cause):
        read(kind, text)


def test_sessions_take_any_way_of_writing_hours():
    sittings = read(fields.Sessions, "Resultado\tHoras\n−R$ 1.200,50\t2h30\n+80 1,5", "pt-br")

    assert sittings == [(Decimal("-1200.5"), 2.5), (80, 1.5)]


amounts = st.decimals(0, 10**7, places=3)
names = st.sampled_from(["", "", "Ana", "7", "P 1", "a,b", "1st", "$5", "2x3", "João 12k", "NaN"])


@pytest.mark.parametrize("language", ["en", "pt-br"])
@given(
    st.lists(st.tuples(names, amounts), min_size=2, max_size=4),
    st.lists(amounts, min_size=1, max_size=3),
)
def test_a_link_reads_back_as_it_was_written(language, stacks, payouts):
    named = ";".join(f"{name}:{amount}" if name else str(amount) for name, amount in stacks)
    with translation.override(language):
        field = fields.Stacks()
        typed = field.from_link(named), fields.Payouts().from_link(" ".join(map(str, payouts)))
        assert [stack[:2] for stack in field.clean(typed[0])] == stacks
        assert field.from_link(field.link_value) == typed[0]
    assert prizes(typed[1], language) == [float(amount) for amount in payouts]
