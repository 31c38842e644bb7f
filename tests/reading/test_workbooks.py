import datetime as dt
import re
import shutil
import subprocess
from decimal import Decimal

import pytest

from sessions_log.reading import Kind, MovementKind
from tests.reading.books import day, nets, problems, reading, template, unzipped, workbook, zipped

LOG = [["Date", "Buy-in", "Cash-out"], [day(1), 100, 150], [day(2), 100, 0]]


def test_the_template_is_read_whole_with_no_cached_values():
    found = reading(template(), currency="BRL")

    assert [(s.net, s.live, s.kind, s.duration, s.big_blind) for s in found.sessions] == [
        (21000, True, Kind.CASH, 14400, 500),
        (-1225, False, Kind.CASH, 5400, 50),
        (-9500, True, Kind.TOURNAMENT, 9000, None),
    ]
    assert [(m.date, m.kind, m.amount) for m in found.movements] == [
        (day(6), MovementKind.DEPOSIT, 40000),
        (day(9), MovementKind.WITHDRAWAL, -15000),
    ]
    assert (found.starting_bankroll, found.starting_currency) == (150000, "BRL")
    assert (found.problems, found.unsaid) == ([], {"currency"})
    assert {session.notes for session in found.sessions} == {""}


def test_a_blank_cash_out_in_the_template_is_an_open_session():
    found = reading(template([[day(10), "Ao vivo", "Clube", "", "", 5, 1, 200, None, None, None]]))

    assert (found.sessions[-1].buy_in, found.sessions[-1].net) == (20000, None)


def test_the_summary_is_checked_and_a_difference_of_rule_explained():
    untimed = [day(10), "Online", "Site", "Cash", "", 1, None, 100, 997.25, None, None]
    summary = [["Resultado líquido", 1000], ["Taxa horária", 125], ["Banca atual", 2750]]

    net, hourly, bankroll = reading(template([untimed], summary)).checks

    assert (net.agrees, bankroll.agrees) == (True, True)
    assert (hourly.theirs, hourly.ours) == (125, Decimal("12.84"))  # 102.75 in 8 hours
    assert "no hours" in hourly.explanation


@pytest.mark.parametrize(("cell", "cause"), [("=B4*2", "no saved value"), ("#DIV/0!", "#DIV/0!")])
def test_a_cell_with_no_value_is_reported_and_not_taken_for_blank(cell, cause):
    found = reading(workbook(Log=[*LOG, [day(3), 100, cell]]))

    assert problems(found) == [(4, "Cash-out", True)]
    assert cause in found.problems[0].message
    assert len(found.sessions) == 2


def test_lost_cells_are_found_under_a_namespace_prefix():
    parts = unzipped(workbook(Log=[*LOG, [day(3), 100, "=B4*2"]]))
    xml = re.sub(rb"<(/?)(?=\w)", rb"<\1x:", parts["xl/worksheets/sheet1.xml"])
    parts["xl/worksheets/sheet1.xml"] = xml.replace(b"xmlns=", b"xmlns:x=")

    assert problems(reading(zipped(parts))) == [(4, "Cash-out", True)]


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
@pytest.mark.parametrize("ending", ["xls", "ods"])
def test_the_template_as_libreoffice_saves_it(tmp_path, ending):
    broken = [day(10), "Online", "Site", "Cash", "", 1, 1, 100, "=1/0", None, None]
    (tmp_path / "book.xlsx").write_bytes(template([broken]))
    profile = f"-env:UserInstallation={(tmp_path.parent / 'office').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", ending, "book.xlsx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)

    found = reading((tmp_path / f"book.{ending}").read_bytes())

    assert [session.net for session in found.sessions] == [21000, -1225, -9500]
    assert (found.rows_checked, found.differences, found.starting_bankroll) == (3, [], 150000)
    assert problems(found) == [(6, "Resultado líquido", False), (6, "Cash-out", True)]


def test_the_log_is_found_among_other_sheets_and_away_from_the_corner():
    moved = [[], [None, None, "My year"], *([None, None, *row] for row in LOG)]

    found = reading(workbook(Notes=[["Bring chips"]], Log=moved, Empty=[]))

    assert [(s.row, s.net) for s in found.sessions] == [(4, 5000), (5, -10000)]
    assert [column.letter for column in found.columns] == ["C", "D", "E"]


def test_several_logs_are_a_question():
    data = workbook(Cash=LOG, Tournaments=[LOG[0], [day(5), 20, 0]])

    assert [c.value for c in reading(data).question.choices] == ["*", "Cash", "Tournaments"]
    assert nets(data, sheet="tournaments") == [-2000]
    assert [(s.source, s.kind) for s in reading(data, sheet="*").sessions][1:] == [
        ("Cash", Kind.CASH),
        ("Tournaments", Kind.TOURNAMENT),
    ]


def test_a_sheet_of_transfers_comes_with_the_log():
    found = reading(workbook(Log=LOG, Bank=[["Date", "Deposit", "Withdrawal"], [day(1), None, 30]]))

    assert (len(found.sessions), found.movements[0].amount) == (2, -3000)


def test_times_lengths_and_stakes_that_a_spreadsheet_has_typed():
    header = ["Date", "Start", "Hours", "Stakes", "Profit"]
    rows = [
        [day(1), dt.time(20, 30), dt.time(2, 15), dt.date(2026, 2, 1), 0.285],
        [day(2), dt.time(9), dt.timedelta(hours=26), dt.date(2026, 2, 5), -93.30000000000001],
    ]

    found = reading(workbook(Log=[header, *rows])).sessions

    assert [(s.start, s.duration, s.stakes, s.net) for s in found] == [
        (dt.time(20, 30), 8100, "1/2", 29),
        (dt.time(9), 93600, "2/5", -9330),
    ]


def test_dates_that_the_spreadsheet_may_have_swapped_are_a_question():
    data = workbook(Log=[["Date", "Net"], [dt.date(2026, 11, 3), 5], ["14/03/2026", 6]])

    assert reading(data).question.option == "swapped_dates"
    assert [s.date for s in reading(data, swapped_dates="yes").sessions] == [day(11), day(14)]
    assert reading(data, swapped_dates="no").sessions[0].date == dt.date(2026, 11, 3)
