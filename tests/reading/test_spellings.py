import datetime as dt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sessions_log.reading import read
from tests.reading.books import nets, problems, reading


def dates(*cells, **options):
    return reading("Date;Profit\n" + "".join(f"{cell};-5\n" for cell in cells), **options)


@pytest.mark.parametrize(
    ("cell", "hundredths", "currency"),
    [
        ("3,00 €", 300, "EUR"),
        ("R$ 1.355,90", 135590, "BRL"),
        ("-R$ 20", -2000, "BRL"),
        ("($250)", -25000, "USD"),
        ("£-7.5", -750, "GBP"),
        ("93.30000000000001", 9330, "USD"),
        ("12,50-", -1250, "USD"),
        ("−1 234,5", -123450, "USD"),
        ("1.5E+3", 150000, "USD"),
        ("50,-", 5000, "USD"),
        ("20 reais", 2000, "BRL"),
        ("100 CHF", 10000, "CHF"),
        ("$50+$5", 5500, "USD"),
        ("2k", 200000, "USD"),
        ("$ -", 0, "USD"),
        ("¥5000", 500000, "JPY"),
    ],
)
def test_amounts(cell, hundredths, currency):
    (session,) = reading(f"Date;Profit\n2026-03-01;{cell}").sessions

    assert (session.net, session.currency) == (hundredths, currency)


@pytest.mark.parametrize("cell", ["lost 200", "200 bb", "n/a", "NaN", "inf", "1e99", "1,2,3", "5%"])
def test_an_unreadable_amount_skips_its_row(cell):
    found = reading(f"Date;Buy-in;Cash-out\n2026-03-01;10;{cell}\n2026-03-02;10;15")

    assert problems(found) == [(2, "Cash-out", True)]
    assert [session.net for session in found.sessions] == [500]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1.500", "2,5"], [150000, 250]),
        (["1.500", "2.5"], [150, 250]),
        (["1,500", "300"], [150000, 30000]),
    ],
)
def test_the_column_decides_the_decimal_mark(cells, expected):
    assert nets("Date;Profit\n" + "".join(f"2026-03-01;{c}\n" for c in cells)) == expected


def test_a_number_with_two_readings_is_a_question():
    text = "Date;Profit\n2026-03-01;1.125"

    assert reading(text).question.flag == "--decimal-mark"
    assert nets(text, decimal_mark=",") == [112500]
    assert nets(text, decimal_mark=".") == [113]


@pytest.mark.parametrize(
    "cell",
    [
        *["2026-03-14", "2026/3/14", "14/03/26", "3/14/2026", "14.03.2026", "20260314", "46095"],
        *["14-Mar-26", "March 14th, 2026", "sáb., 14 de março de 2026", "14. März 2026"],
        *["Saturday, 3/14/2026", "2026-03-14T21:30:00", "3/14/2026 9:30 PM", "14 marzo 2026"],
    ],
)
def test_dates(cell):
    assert dates(cell).sessions[0].date == dt.date(2026, 3, 14)


def test_one_row_decides_the_order_of_the_column():
    assert dates("03/04/2026", "03/14/2026").sessions[0].date == dt.date(2026, 3, 4)
    assert dates("03/04/2026", "14/04/2026").sessions[0].date == dt.date(2026, 4, 3)


@pytest.mark.parametrize(
    "cells",
    [["03/04/2026", "05/04/2026"], ["13/04/2026", "04/14/2026"], ["26/01/13", "26/01/19"]],
    ids=["either fits", "each fits one", "year first fits better"],
)
def test_an_open_order_is_a_question(cells):
    found = dates(*cells)

    assert (found.question.flag, found.sessions) == ("--date-order", [])


def test_an_answered_order_is_not_second_guessed():
    found = dates("03/04/2026", "14/04/2026", date_order="mdy")

    assert (found.sessions[0].date, problems(found)) == (dt.date(2026, 3, 4), [(3, "Date", True)])


def test_dates_with_no_year_run_on_from_the_answer():
    cells = ["20/12", "28/12", "3/1"]

    assert dates(*cells).question.option == "year"
    assert [s.date.year for s in dates(*cells, year="2024").sessions] == [2024, 2024, 2025]
    assert [s.date.year for s in dates(*cells[::-1], year="2025").sessions] == [2025, 2024, 2024]


@pytest.mark.parametrize("cell", ["00/00/00", "31/02/2026", "soon", "1899-12-30", ""])
def test_a_bad_date_is_reported(cell):
    assert problems(dates(cell, "14/03/2026")) == [(2, "Date", True)]


@pytest.mark.parametrize(
    "cell",
    [
        "2.5",
        "2,5",
        "2:30",
        "2h30",
        "2:30:00",
        "2h 30m",
        "150 min",
        "22:00-0:30",
        "2 hours 30 minutes",
    ],
)
def test_lengths(cell):
    assert reading(f"Date;Hours;Net\n2026-03-01;{cell};5").sessions[0].duration == 9000


def test_pasted_rows_need_no_header():
    pasted = "2026-03-01\tClub\t200\t350\t150\n2026-03-02\tClub\t200\t20\t-180\n"

    found = read(pasted)

    assert [(s.row, s.buy_in, s.cash_out, s.notes) for s in found.sessions] == [
        (1, 20000, 35000, "Club"),
        (2, 20000, 2000, "Club"),
    ]


def brazilian(hundredths):
    return "R$ " + f"{hundredths / 100:,.2f}".translate(str.maketrans(",.", ".,"))


ROWS = st.tuples(
    st.dates(dt.date(2001, 1, 1), dt.date(2030, 1, 1)), st.integers(1, 10**7), st.integers(0, 10**7)
)


@settings(max_examples=150)
@given(
    rows=st.lists(ROWS, min_size=1, max_size=5),
    separator=st.sampled_from(",;\t|"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252", "mac_roman"]),
    line_end=st.sampled_from(["\n", "\r\n", "\r", "\n\n"]),
    date_format=st.sampled_from(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%y", "%d %b %Y"]),
    amount=st.sampled_from([brazilian, lambda n: str(n / 100), lambda n: f"{n / 100:,.2f}"]),
    case=st.sampled_from([str, str.upper, str.lower]),
    title=st.booleans(),
)
def test_another_spelling_gives_the_same_rows_or_a_question(
    rows, separator, encoding, line_end, date_format, amount, case, title
):
    lines = [["Minha banca"]] * title + [list(map(case, ["Data", "Local", "Inscrição", "Saída"]))]
    lines += [[d.strftime(date_format), "São João", amount(a), amount(b)] for d, a, b in rows]
    text = line_end.join(separator.join(f'"{cell}"' for cell in line) for line in lines)
    plain = "date,venue,buyin,cashout\n" + "".join(
        f"{d},São João,{a / 100},{b / 100}\n" for d, a, b in rows
    )

    found = reading(text.encode(encoding))

    if found.question:
        assert found.question.option == "date_order"
        found = reading(text.encode(encoding), date_order="mdy" if date_format[1] == "m" else "dmy")
    assert [(s.date, s.buy_in, s.cash_out) for s in found.sessions] == rows
    assert found.sessions[0].venue == "São João"
    assert [s.fingerprint for s in found.sessions] == [
        s.fingerprint for s in reading(plain).sessions
    ]
