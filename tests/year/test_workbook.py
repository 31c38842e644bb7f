"""The statement's workbook."""

import datetime as dt
import io

import openpyxl

from tests.exporting.office import recalculated, values
from tests.year.years import full_year

TEXTS = ["=1+1", "<r>x</r>", "a_x0041_\x07", "+cmd|' /C calc'!A0"]


def downloaded(site, query="year=2026", language="en"):
    reply = site.get(f"/reports/statement/download/?{query}", headers={"accept-language": language})
    return b"".join(reply)


def summary_of(data):
    rows = next(iter(values(data).values()))
    return {row[0]: row[1] for row in rows if isinstance(row[1], float)}


def test_the_summary_has_the_pages_figures(site, log):
    full_year(log)
    data = downloaded(site)

    assert list(values(data)) == ["Summary", "Months", "Diary", "Expenses"]
    assert summary_of(data) == {
        **{"Winnings": 5210.01, "Losses": 2500, "Expenses": 1348.01},
        **{"Travel": 350, "Lodging": 900, "Food": 20, "Tips": 11.01, "Study": 55, "Other": 12},
        **{"Rakeback and bonuses": 49, "Jackpots and promotions": 250},
        **{"Gain or loss on tickets": -30, "Income from stables": 2000},
        **{"Total": 3631, "Tax withheld": 633},
    }
    sheets = openpyxl.load_workbook(io.BytesIO(data)).worksheets
    cells = (cell for sheet in sheets[:2] for row in sheet.iter_rows(min_col=2) for cell in row)
    assert not [cell for cell in cells if isinstance(cell.value, int | float)]


def test_libreoffice_works_out_what_is_stored_and_follows_an_edit(site, log):
    stable = full_year(log)
    queries = ["year=2026", "year=2026&whose=all", f"year=2026&whose={stable.uuid}", "year=2001"]
    books = [downloaded(site, query) for query in queries] + [downloaded(site, language="pt-br")]
    edited, file = openpyxl.load_workbook(io.BytesIO(books[0])), io.BytesIO()
    edited["Expenses"].append([dt.date(2026, 6, 30), "Taxi", "", "Travel", 31])
    edited.save(file)
    *again, changed = recalculated(*books, file.getvalue())

    assert list(values(books[-1])) == ["Resumo", "Meses", "Diário", "Despesas"]
    assert [summary_of(each)["Total"] for each in again] == [3631, 5631, 4000, 0, 3631]
    for stored, worked_out in zip(books, again, strict=True):
        assert list(values(worked_out).values())[:2] == list(values(stored).values())[:2]
    assert (summary_of(changed)["Travel"], summary_of(changed)["Total"]) == (381, 3600)
    assert values(changed)["Months"][-1][-2] == 3600


def test_a_players_text_stays_text(site, log):
    for text in TEXTS:
        log.tournament(result=1, expenses=1, name=text, venue=text)
    sheets = values(downloaded(site))

    for name in ("Diary", "Expenses"):
        assert [row[1:3] for row in sheets[name][1:]] == [[text, text] for text in TEXTS]
