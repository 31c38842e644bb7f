"""How a sheet is spelled, and what is added below it, do not change what its rows mean."""

import csv
import datetime as dt
import io
from random import Random

import pytest

from sessions_log.reading import Options, Refusal, read
from tests.reading.books import workbook

# Each header, with how its cell follows from the buy-in, the cash-out and another amount.
LAYOUTS = [
    {"Buy-in": "paid", "Cash-out": "out"},
    {"Buy-in": "paid", "Cash-out": "out", "Profit": "net"},
    {"Buy-in": "paid", "Cash-out": "out", "Kitty": "more"},
    {"Buy-in": "paid", "Cash-out": "out", "Kitty": "more", "Net": "after"},
    {"Buy-in": "paid", "Cash-out": "out", "Bounties": "more"},
    {"Buy-in": "paid", "Rebuys": "count", "Prize": "out"},
    {"Buy-in": "paid", "Rebuys": "more", "Prize": "out", "Profit": "after"},
    {"Buy-in": "paid", "Winnings": "out"},
    {"Buy-in": "paid", "Winnings": "net"},
    {"Buy-in": "paid", "Result": "net"},
    {"Outlay": "paid", "Collected": "out", "Swing": "net"},
    {"Profit": "net"},
    {"Profit": "sum"},
    {"Profit": "net", "Expenses": "more"},
    {"Result": "net", "Total profit": "sum"},
    {"Buy-in": "paid", "Total invested": "paid so far", "Cash-out": "out"},
]
NUMBERS = [
    lambda n: f"{n:.2f}",
    lambda n: f"{n:g}",
    lambda n: f"{n:,g}",
    lambda n: f"{n:,g}".translate(str.maketrans(",.", ".,")),
    lambda n: f"{n:,.2f}".translate(str.maketrans(",.", ".,")),
    lambda n: f"(${-n:,.2f})" if n < 0 else f"${n:,.2f}",
]
DATES = {"%Y-%m-%d": "", "%d/%m/%Y": "dmy", "%m/%d/%Y": "mdy", "%d.%m.%y": "dmy", "%d %b %Y": ""}


def made_up(draw, layout, count):
    rows, day, total, paid_so_far = [], dt.date(2025, 1, 1), 0, 0
    for _ in range(count):
        day += dt.timedelta(days=draw.randint(0, 9))
        paid = draw.choice([5.5, 20, 100, 300, 1000, 1500])
        out = draw.choice([0, 0, paid, paid * 3, 1900, 42.5, 2250])
        more = draw.choice([0, 0, 20, 300, 1200])
        total, paid_so_far = total + out - paid, paid_so_far + paid
        cells = {"paid": paid, "out": out, "more": more, "net": out - paid, "sum": total}
        cells |= {
            "after": out - paid - more,
            "count": draw.randint(0, 2),
            "paid so far": paid_so_far,
        }
        rows.append([day, "São João", *(cells[each] for each in layout.values())])
    return [["Date", "Venue", *layout], *rows]


def saved(table, number=NUMBERS[0], dates="%Y-%m-%d", separator=",", encoding="utf-8"):
    file = io.StringIO()
    header, *rows = table
    written = ([day.strftime(dates), venue, *map(number, amounts)] for day, venue, *amounts in rows)
    csv.writer(file, delimiter=separator).writerows([header, *written])
    return file.getvalue().encode(encoding)


def meaning(found):
    """Its questions, or else its rows."""
    rows = [(s.date, s.venue, s.buy_in, s.cash_out, s.result, s.expenses) for s in found.sessions]
    return [doubt.question.choices for doubt in found.doubts], rows, found.skipped_rows


@pytest.mark.parametrize("seed", range(len(LAYOUTS) * 3))
def test_respelling_a_sheet_changes_nothing(seed):
    draw = Random(seed)
    table = made_up(draw, LAYOUTS[seed % len(LAYOUTS)], draw.randint(1, 12))
    expected = meaning(read(saved(table)))

    assert meaning(read(workbook(Log=table))) == expected
    for at, number in enumerate(NUMBERS):
        dates, encoding = draw.choice([*DATES]), draw.choice(["utf-8-sig", "cp1252", "utf-16"])
        data = saved(table, number, dates, draw.choice(",;\t|"), encoding)
        truth = {"decimal_mark": "," if at in (3, 4) else ".", "date_order": DATES[dates]}
        asked = {doubt.question.option for doubt in read(data).doubts}

        answered = read(data, Options(**{name: truth[name] for name in asked & truth.keys()}))

        assert meaning(answered) == expected


@pytest.mark.parametrize("seed", range(len(LAYOUTS) * 4))
def test_appending_rows_never_changes_earlier_ones_unasked(seed):
    draw = Random(seed)
    layout = LAYOUTS[seed % len(LAYOUTS)]
    table = made_up(draw, layout, 6)
    # The later rows may be kept another way under the same headers, as when a habit changes.
    kinds = [each for each in LAYOUTS if len(each) == len(layout)]
    table += made_up(draw, draw.choice(kinds), 6)[1:]
    spelling = draw.choice(NUMBERS), draw.choice([*DATES]), ";"
    first_read = {}

    for length in range(2, len(table) + 1):
        try:
            found = read(saved(table[:length], *spelling))
        except Refusal:
            continue
        for each in found.sessions:
            assert first_read.setdefault(each.row, (each.date, each.net)) == (each.date, each.net)
