import datetime as dt
import io
import re
import zipfile

import openpyxl
import pytest
from django.urls import reverse

from sessions_log.exporting import workbook
from tests.exporting.careers import everything
from tests.exporting.office import column, exported, values

# Common to Excel 2007, Google Sheets, Numbers and LibreOffice. None is volatile.
COMMON = {
    *("ABS", "AND", "COUNT", "COUNTA", "COUNTIF", "COUNTIFS", "DATE", "IF", "INDEX", "INT"),
    *("ISNUMBER", "MATCH", "MAX", "MIN", "MONTH", "OR", "ROUND", "SUM", "SUMIF", "SUMIFS"),
    *("SUMPRODUCT", "YEAR"),
}


def opened(data):
    return openpyxl.load_workbook(io.BytesIO(data))


def formulas(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        xml = "".join(archive.read(name).decode() for name in archive.namelist() if "sheet" in name)
    return re.findall(r"<f(?: [^>]*[^/])?>([^<]+)</f>", xml)


def test_it_uses_only_functions_that_every_spreadsheet_has(log):
    everything(log)

    found = formulas(exported(log.owner, query="kind=cash")) + formulas(exported(log.owner))

    assert set(re.findall(r"([\w.]+)\(", " ".join(found))) == COMMON


@pytest.mark.parametrize(
    ("language", "sheets", "net", "choices"),
    [
        ("en", ["Sessions", "Summary"], "Net", '"Live,Online"'),
        ("pt-br", ["Sessões", "Resumo"], "Resultado líquido", '"Ao vivo,Online"'),
    ],
)
def test_it_is_laid_out_like_the_template(log, language, sheets, net, choices):
    log.first_example()

    data = exported(log.owner, language=language)

    book = opened(data)
    sessions, summary = book.worksheets[:2]
    assert book.sheetnames[:2] == sheets
    assert (sessions.sheet_view.pane.state, sessions.sheet_view.pane.ySplit) == ("frozen", 1)
    assert re.fullmatch(r"A1:[A-Z]+505", sessions.auto_filter.ref)
    assert choices in [rule.formula1 for rule in sessions.data_validations.dataValidation]
    [nets] = [cells[1:] for cells in sessions.columns if cells[0].value == net]
    assert [cell.data_type for cell in nets] == ["f"] * (4 + 500)
    assert column(data, net)[:4] == [225, -18.5, "", -135]
    assert (summary["B3"].value, summary["B3"].fill.fgColor.rgb) == (2000, "FFFFF200")
    assert len(summary._charts) == 2


def test_a_simple_player_meets_no_wallet_ticket_or_backer(log):
    log.first_example()

    everything_in_it = str(values(exported(log.owner)))

    assert not re.search("wallet|ticket|backer|overlap", everything_in_it, re.IGNORECASE)


def test_overlap_goes_to_the_earliest_session(log):
    for hour, hours in (19, 4), (20, 1), (22, 3):
        log.session(hours=hours, result=50, start_time=dt.time(hour))

    assert column(exported(log.owner), "Counted hours")[:3] == [4, 0, 2]


def test_a_filter_leaves_the_bankroll_as_it_was(log):
    log.first_example()

    data = exported(log.owner, query="where=online")

    assert column(data, "Net")[:1] == [-18.5]
    assert column(data, "Bankroll")[:1] == [2206.5]
    assert ["Current bankroll", 2371.5] in [row[:2] for row in values(data)["Summary"]]


def test_more_rows_than_a_sheet_holds_are_refused(site, log, monkeypatch):
    log.first_example()
    monkeypatch.setattr(workbook, "MOST_ROWS", 3)

    page = site.get(reverse("export_xlsx"), follow=True)

    assert "A workbook cannot hold this many rows" in page.text
