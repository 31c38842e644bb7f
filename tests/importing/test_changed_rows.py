"""A known row that the file now tells differently is shown, and updated if the player says."""

import csv
import datetime as dt
import io

import openpyxl
import pytest

from sessions_log.models import Movement, Session
from sessions_log.reading import read
from tests.exporting import careers
from tests.exporting.office import exported
from tests.importing.files import everything, send, sheet, undo_last, upload
from tests.pages import figure, submit, text_of

LOST, WON, CORRECTED = "2026-03-01,11,0", "2026-03-02,100,250", "2026-03-02,100,205"


def edited(data, row=2, **cells):
    book = openpyxl.load_workbook(io.BytesIO(data))
    columns = {cell.value: cell.column for cell in book.worksheets[0][1]}
    for header, value in cells.items():
        book.worksheets[0].cell(row, columns[header], value)
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    ("choice", "bankroll", "said"),
    [
        ("update", "$99.00", "1 row imported. 1 row updated."),
        ("keep", "$144.00", "1 row imported. 1 changed row left as it was."),
        ("add", "$249.00", "2 rows imported."),
    ],
)
def test_a_row_corrected_in_the_file_is_shown_and_the_player_chooses(
    site, bring, choice, bankroll, said
):
    bring(sheet(LOST, WON))

    page = upload(site, sheet(LOST, CORRECTED, "2026-03-03,10,15"))

    assert "Cash-out $250.00 $205.00" in figure(page, "changes")
    dashboard = send(site, page, "import", changed=choice)
    assert figure(dashboard, "bankroll") == bankroll
    assert said in text_of(dashboard)


def test_the_command_names_the_change_and_updates_it_once(bring, log):
    bring(sheet(LOST, WON))

    assert (
        "Cash-out 250.00 in the log, 205.00 in the file" in bring(sheet(LOST, CORRECTED))["stderr"]
    )
    assert bring(sheet(LOST, CORRECTED), "--changed", "update")["updated"] == 1
    again = bring(sheet(LOST, CORRECTED))
    assert (again["added"], again["changed"], log.summary().net) == (0, 0, 94_00)


def test_an_update_is_undone(bring):
    header = "Date,Start,End,Buy-in,Cash-out,Expenses,Tags,Deposit"
    rows = "2026-03-01,,,11,0,,,", "2026-03-02,20:00,23:00,100,250,5,a,", "2026-03-03,,,,,,,500"
    bring(sheet(*rows, header=header))
    before = everything()

    later = rows[0], "2026-03-02,20:00,23:30,100,205,15,b,", "2026-03-03,,,,,,,550"
    assert bring(sheet(*later, header=header), "--changed", "update")["updated"] == 2
    session = Session.objects.latest("date")
    assert (session.net, session.seconds, Movement.objects.get().amount) == (90_00, 12_600, 550_00)
    undo_last()

    assert all(everything()[name] == before[name] for name in ("Session", "Movement"))
    assert session.tags.get().name == "a"


def test_other_answers_update_the_same_rows(bring, log):
    text = sheet("2026-03-01,100,250,20", header="Date,Buy-in,Cash-out,Kitty")
    bring(text, "--column", "Kitty=extra")

    again = bring(text, "--column", "Kitty=rebuy_cost", "--changed", "update")

    assert (again["added"], again["updated"], log.summary().net) == (0, 1, 130_00)


def test_an_edit_in_the_log_is_no_change_in_the_file(bring, site):
    bring(sheet(LOST, WON))
    submit(site, Session.objects.latest("date").get_absolute_url(), cash_out="300")

    assert bring(sheet(LOST, WON))["changed"] == 0
    assert bring(sheet(LOST, WON + ".00"))["changed"] == 0


@pytest.mark.parametrize("ending", ["xlsx", "csv"])
def test_our_own_export_has_no_changes(bring, log, ending):
    careers.everything(log)

    again = bring(exported(log.owner, ending))

    assert (again["changed"], again["added"]) == (0, 0)


@pytest.mark.parametrize("cash_out", [250, None], ids=["edited", "finished"])
def test_a_cash_out_typed_into_our_workbook_is_offered(site, log, cash_out):
    log.session("2026-03-02", buy_in=100, cash_out=cash_out)

    page = upload(site, edited(exported(log.owner), **{"Cash-out": 205}))

    assert "$205.00" in figure(page, "changes")
    assert "add them" not in figure(page, "changes")
    assert figure(send(site, page, "import", changed="update"), "net") == "+$105.00"


def test_hours_typed_as_a_time_into_our_workbook(log):
    log.session("2026-03-02", 0.25, buy_in=100, cash_out=250)
    data = exported(log.owner)
    new_row = {"Date": dt.date(2026, 3, 3), "Buy-in": 5, "Cash-out": 0, "Hours": 4 / 24}

    assert read(data).sessions[0].duration == 900
    assert read(edited(data, Hours=2.5 / 24)).sessions[0].duration == 9000
    assert read(edited(data, 3, **new_row)).sessions[1].duration == 14_400


@pytest.mark.parametrize("stakes", ["2-Jan", "01/fev", "01/02/2026", "1/2/2026", "2026-01-02"])
def test_stakes_that_a_spreadsheet_took_for_a_date_in_our_csv(log, stakes):
    log.session("2026-03-02", buy_in=100, cash_out=250, stakes="1/2")
    rows = list(csv.reader(io.StringIO(exported(log.owner, "csv").decode("utf-8-sig"))))
    csv.writer(file := io.StringIO()).writerows(
        [[stakes if c == "1/2" else c for c in r] for r in rows]
    )

    assert read(file.getvalue()).sessions[0].stakes == "1/2"


def test_a_row_updated_from_our_workbook_is_still_known_to_its_first_file(bring, log):
    bring(sheet(LOST, WON))
    book = edited(exported(log.owner), 3, **{"Cash-out": 205})
    assert bring(book, "--changed", "update")["updated"] == 1

    again = bring(sheet(LOST, WON))

    assert (again["added"], again["changed"], log.summary().net) == (0, 0, 94_00)


def test_a_changed_currency_is_shown_and_never_stored_as_the_old_one(bring, log):
    header = "Date,Buy-in,Cash-out,Currency"
    bring(sheet(LOST + ",USD", WON + ",USD", header=header))
    later = sheet(LOST + ",USD", "2026-03-02,500,1250,BRL", header=header)

    again = bring(later, "--changed", "update")

    assert "Currency USD in the log, BRL in the file" in again["stderr"]
    assert "cannot change a row’s currency" in again["stderr"]
    assert (again["added"], again["updated"], log.summary().net) == (0, 0, 139_00)


@pytest.mark.parametrize(
    ("before", "after", "said", "net"),
    [
        (
            sheet(LOST, WON, "2026-03-09,10,15"),
            sheet(LOST, "2026-03-04,100,250", "2026-03-09,10,15"),
            "Date 2026-03-02 in the log, 2026-03-04 in the file",
            144_00,
        ),
        (
            sheet(LOST, WON),
            sheet(LOST + ",", CORRECTED + ",Oops", header="Date,Buy-in,Cash-out,Notes"),
            "Cash-out 250.00 in the log, 205.00 in the file",
            94_00,
        ),
        (
            sheet("2026-03-02,100,"),
            sheet("2026-03-02,200,250"),
            "Cash-out blank in the log, 250.00 in the file",
            50_00,
        ),
    ],
    ids=["its date", "beside a new column", "finished after a rebuy"],
)
def test_a_corrected_row_does_not_go_in_twice(bring, log, before, after, said, net):
    bring(before, "--blank-cash-out", "open")

    shown = bring(after)
    assert (shown["added"], said in shown["stderr"]) == (0, True)
    bring(after, "--changed", "update")

    assert log.summary().net == net
    assert bring(after)["changed"] == 0


def test_the_same_amounts_after_the_days_of_an_earlier_file_are_new(bring):
    bring(sheet(LOST, WON))

    assert bring(sheet(WON, "2026-03-03,11,0"))["added"] == 1


def test_a_new_answer_about_a_file_of_the_first_release_adds_nothing(bring, log):
    text = sheet("2026-03-01,100,250,20", header="Date,Buy-in,Cash-out,Kitty")
    bring(text, "--column", "Kitty=extra")
    Session.objects.update(origin="")

    again = bring(text, "--column", "Kitty=more_won", "--changed", "update")

    assert (again["added"], again["updated"], log.summary().net) == (0, 1, 170_00)
