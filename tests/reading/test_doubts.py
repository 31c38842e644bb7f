"""Every column of money is accounted for, and every doubt is asked at once."""

import datetime as dt

import pytest
from django.utils import timezone

from sessions_log.reading import Options, Refusal, Role, read
from tests.reading.books import day, nets, problems, reading, workbook
from tests.reading.test_own_sheets import sheet

MANY_DOUBTS = (
    "Date;Hours;Buy-in;Kitty;Cash-out\n03/04;2.30;1.125;20;\n04/04;1.45;300;;500\n05/04;3;300;;250"
)


def asked(found):
    return [doubt.question.choices[0].value.partition("=")[0] for doubt in found.doubts]


@pytest.mark.parametrize(
    "header", ["Kitty", "Nachkauf", "Room", "Table time", "Blind bet", "Running costs", "", "追加"]
)
def test_a_column_of_numbers_is_a_doubt_whatever_it_is_called(header):
    text = sheet(f"Buy-in,Cash-out,{header}", "300,410,200", "300,655,", "300,0,no")

    assert asked(reading(text)) == [header or "D"]


@pytest.mark.parametrize("header", ["Players per table", "Table size", "Sleep (hrs)", "Mood"])
def test_a_count_or_a_score_is_none(header):
    assert nets(sheet(f"Buy-in,Cash-out,{header}", "300,410,9", "300,0,6")) == [110_00, -300_00]


@pytest.mark.parametrize(
    ("net", "role"), [(-90, Role.EXPENSES), (110, Role.EXTRA), (310, Role.MORE_WON)]
)
def test_the_sheets_own_net_settles_an_unknown_column(net, role):
    found = reading(sheet("Buy-in,Kitty,Cash-out,Profit", f"300,200,410,{net}", "50,,0,-50"))

    assert ([each.net for each in found.sessions], found.columns[2].role) == (
        [net * 100, -50_00],
        role,
    )
    assert found.reasons["Kitty"] == "The file’s own figures add up this way."


def test_rows_that_add_up_in_two_ways_are_a_doubt():
    text = sheet("Buy-in,Kitty,Cash-out,Profit", "300,200,410,-90", "50,10,0,-50")

    assert asked(reading(text)) == ["Kitty"]


def test_unknown_headers_that_add_up_need_no_answer():
    assert nets(sheet("Mise,Recette,Solde net", "60,0,-60", "60,210,150")) == [-60_00, 150_00]


@pytest.mark.parametrize("header", ["Points", "Result (pts)", "Profit (stars)", "Wins", "Score"])
def test_points_and_counts_are_not_taken_for_the_result(header):
    assert asked(reading(sheet(header, "3", "2"))) == [header]


def test_all_doubts_come_at_once_and_each_can_be_left_out():
    found = reading(MANY_DOUBTS)

    options = {doubt.question.option for doubt in found.doubts}
    assert options == {"column", "decimal_mark", "date_order", "year", "hours", "blank_cash_out"}
    for question, _nets in found.doubts:
        assert question.choices[-1].label.startswith("Leave")
        after = read(MANY_DOUBTS, Options().answered(question.option, question.choices[-1].value))
        assert question not in [doubt.question for doubt in after.doubts]


def test_each_choice_shows_the_net_that_it_gives():
    given = {"date_order": "dmy", "year": "2025", "hours": "minutes", "blank_cash_out": "lost"}
    [doubt] = reading(MANY_DOUBTS, columns={"Kitty": Role.EXPENSES}, **given).doubts

    # 200 − 50 − 20, less a buy-in of 1.13 or 1,125, or without that row and its 20.
    assert doubt.nets == {".": {"USD": 128_87}, ",": {"USD": -995_00}, "skip": {"USD": 150_00}}


def test_two_unknown_columns_show_the_net_of_both():
    outlay, _collected = reading(sheet("Outlay,Collected", "60,0", "60,210")).doubts

    assert outlay.nets["Outlay=buy_in"] == {"USD": 90_00}


@pytest.mark.parametrize("rows", [5, 7, 8, 10])
def test_a_running_total_is_a_doubt_in_a_short_sheet_too(rows):
    totals = ["400", "1100", "950", "1600", "1750", "2300", "2150", "2900", "3100", "3400"]

    assert asked(reading(sheet("Profit", *totals[:rows]))) == ["Profit"]


def test_only_the_newest_blank_cash_out_is_taken_as_open():
    assert nets(sheet("Buy-in,Cash-out", "100,150", "100,")) == [50_00, None]
    assert reading(sheet("Buy-in,Cash-out", "100,", "100,150")).question.option == "blank_cash_out"


def test_a_summary_at_the_side_costs_no_row():
    text = sheet("Buy-in,Cash-out,,Summary,", "100,150,,Total,30", "100,80,,Sessions,2")

    assert nets(text) == [50_00, -20_00]


@pytest.mark.parametrize(
    "text",
    [
        ",Ana,,Bo,\nDate,Buy-in,Cash-out,Buy-in,Cash-out\n2025-03-14,20,50,40,10\n"
        "2025-03-21,20,0,20,40",
        "Ana,,,Bo,\nDate,Profit,,Date,Profit\n2025-03-14,30,,2025-03-14,-30\n"
        "2025-03-21,-5,,2025-03-22,20",
        sheet("Ana profit,Bo profit", "30,-30", "-20,20"),
        sheet("Ana,Bo", "30,-30", "-20,20"),
    ],
)
def test_players_side_by_side_ask_which_is_you(text):
    assert [choice.value for choice in reading(text).question.choices] == ["Ana", "Bo", "*", "-"]
    assert nets(text, player="Bo") == [-30_00, 20_00]


@pytest.mark.parametrize(
    "text",
    [
        "Time,Type,Debit,Credit\n2025-04-14 19:00,Owl,20,\n2025-04-14 22:00,Owl,,95",
        "Date,Item,Value\n2025-04-14,Tourney buy-in #12,-20\n2025-04-14,Tourney payout #12,95",
        "Date,Details,Amount\n2025-04-14,Owl,-20\n2025-04-14,Owl,95\n"
        "2025-04-15,Lark,-5\n2025-04-15,Lark,0",
    ],
)
def test_an_unknown_sites_statement_is_refused(text):
    with pytest.raises(Refusal, match="account statement"):
        reading(text)


def test_what_may_be_a_statement_is_a_question():
    text = "Date,Amount,Balance\n2025-04-14 19:00,-20,180\n2025-04-15 22:10,95,275\n"
    text += "2025-04-16 19:00,-5,270"

    assert "statement" in reading(text).question.message
    assert nets(text, tables={"1": "sessions"}) == [-20_00, 95_00, -5_00]


def test_an_unreadable_detail_keeps_the_rows_money():
    found = reading(sheet("Hours,Start,End,Buy-in,Cash-out", "ages,late,soon,100,150"))

    assert (found.sessions[0].net, found.skipped_rows, len(found.problems)) == (50_00, 0, 3)
    assert "Hours: ages" in found.sessions[0].notes


def test_an_amount_is_no_date_and_a_date_ahead_is_pointed_out():
    ahead = timezone.localdate() + dt.timedelta(days=800)

    found = reading(f"Date,Profit\n$13.10,5\n{ahead},-5\n2025-03-14,7")

    assert problems(found) == [(2, "Date", True), (3, "Date", False)]


def test_the_header_the_rows_the_separator_and_the_encoding_can_be_set():
    text = "Date|Venue|Profit\n2025-03-13|Łódź|5\n2025-03-14|A, B|-7\n2025-03-15|C|11"
    data = text.encode("cp1250")

    found = reading(data, encoding="cp1250", separator="bar", rows="2-3")

    assert [(each.venue, each.net) for each in found.sessions] == [("Łódź", 5_00), ("A, B", -7_00)]
    assert found.layout[:3] == ("cp1250", "bar", 1)
    assert nets(data, header_row="2", columns={"C": Role.NET}) == [-7_00, 11_00]


def test_an_answer_that_fits_nothing_is_pointed_out():
    found = reading(sheet("Profit", "5"), player="Ana", columns={"Kitty": Role.EXPENSES})

    assert [each.message.split()[4] for each in found.problems] == ["“Kitty”,", "“Ana”,"]


def test_tables_under_one_another_may_have_dates_of_digits_alone():
    text = "Day,Buy-in,Cash-out\n45730,10,30\n45731,10,0\nDate,Cash-out,Buy-in\n20250320,70,20"

    assert [each.net for each in reading(text, tables={"4": "sessions"}).sessions] == [
        20_00,
        -10_00,
        50_00,
    ]


@pytest.mark.parametrize(
    ("header", "cells"), [("Topped up", "200 no No none"), ("Rebuys", "1x 2x")]
)
def test_amounts_among_words_are_not_overlooked(header, cells):
    rows = (f"100,{cell},50" for cell in cells.split())

    assert asked(reading(sheet(f"Buy-in,{header},Cash-out", *rows))) == [header]


def test_an_undated_row_is_a_total_only_if_all_of_it_adds_up():
    found = reading(sheet("Buy-in,Prize", "11,0", "11,0") + "\n,22,140")

    assert problems(found) == [(4, "Date", True)]


@pytest.mark.parametrize("subtotal", ["Mar-25,,50", "15-Mar-25,Trip total,50", "15-Mar-25,YTD,50"])
def test_a_row_that_hints_at_a_total_and_adds_up_is_one(subtotal):
    rows = "14-Mar-25,A,100", "15-Mar-25,A,-50", subtotal, "1-Apr-25,Total Club,10"

    assert nets("\n".join(["Date,Venue,Profit", *rows])) == [100_00, -50_00, 10_00]


def test_other_sheets_of_amounts_are_no_winnings_unasked():
    log, amounts = [["Date", "Profit"], [day(14), 50]], [["Date", "Amount"], [day(15), 100]]
    data = workbook(Cash=log, Expenses=amounts, Bank=amounts)

    assert asked(reading(data, sheet="*")) == ["Bank!1"]
    found = reading(data, sheet="*", tables={"Bank!1": "deposits"})
    assert [each.amount for each in found.movements] == [-100_00, 100_00]


def test_a_home_game_need_not_balance_to_the_cent():
    rows = (f"2025-03-14,{row}" for row in ("Ana,100,200", "Bo,100,30", "Cy,100,60"))

    assert reading("\n".join(["Date,Mate,Buy-in,Cash-out", *rows])).question.option == "player"


@pytest.mark.parametrize("header", ["Out of", "Starting stack", "Places paid", "1st prize"])
def test_a_tournaments_own_figures_are_no_doubt(header):
    assert nets(sheet(f"Buy-in,Finish,{header},Prize", "100,12,150,", "100,2,270,500")) == [
        -100_00,
        400_00,
    ]
