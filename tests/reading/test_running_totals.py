"""Sheets with a column that sums the rows so far."""

import random

import pytest

from sessions_log.reading import Role
from tests.reading.books import nets, reading
from tests.reading.test_own_sheets import sheet


@pytest.mark.parametrize(
    "header",
    ["Cumulative profit", "Profit to date", "Lucro acumulado (R$)", "runningNet", "P/L YTD"],
)
def test_a_running_profit_gives_each_rows_result(header):
    assert nets(sheet(header, "80", "-45", "130")) == [8000, -12500, 17500]


def test_a_running_profit_is_read_from_its_oldest_row():
    text = "Date,Running profit\n2026-03-09,130\n2026-03-05,-45\n2026-03-01,80"

    assert nets(text) == [17500, -12500, 8000]


def test_a_year_to_date_starts_again():
    text = "Date,Profit (YTD)\n2025-11-01,400\n2025-12-01,300\n2026-01-05,60"

    assert nets(text) == [40000, -10000, 6000]


@pytest.mark.parametrize("header", ["Total", "Total profit", "Running total", "Bankroll", "Saldo"])
def test_what_may_be_a_running_total_is_a_question(header):
    text = sheet(header, "80", "-45", "130")

    assert f"{header}=running_net" in dict(reading(text).question.choices)
    assert nets(text, columns={header: Role.RUNNING_NET}) == [8000, -12500, 17500]
    assert nets(text, columns={header: Role.NET}) == [8000, -4500, 13000]


def test_a_bankrolls_changes_leave_out_transfers_and_days_off():
    text = sheet("Deposit,Bankroll", ",500", ",460", "200,", ",735", ",735", "-100,600")
    assert reading(text).question.option == "column"

    found = reading(text, columns={"Bankroll": Role.BALANCE})

    assert [session.net for session in found.sessions] == [-4000, 7500, -3500]
    assert [movement.amount for movement in found.movements] == [20000, -10000]
    assert (found.starting_bankroll, found.problems) == (50000, [])


def test_a_bankroll_runs_on_from_its_stated_start():
    text = "Date,Bankroll\nStarting bankroll,500\n2026-03-01,460\n2026-03-02,535"

    assert nets(text, columns={"Bankroll": Role.BALANCE}) == [-4000, 7500]


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("Win/Loss,Net", ["80,80", "-50,30", "25,55"]),
        ("Today,Profit", ["80,1080", "-50,1030", "25,1055"]),
        ("Buy-in,Prize,Total prize", ["20,100,100", "50,0,100", "20,45,145", "5,5,150"]),
        ("Buy-in,Cash-out,Total buy-ins", ["20,100,20", "50,0,70", "20,45,90"]),
        ("Buy-in,Cash-out,Profit", ["20,100,80", "50,0,30", "20,45,55"]),
    ],
)
def test_a_column_that_sums_another_is_left_out(header, rows):
    text = sheet(header, *rows)

    assert nets(text)[:3] == [8000, -5000, 2500]
    assert reading(text).differences == []


DRIFTING = ["40", "90", "65", "120", "160", "135", "190", "230", "205", "260"]


def test_results_that_drift_like_a_sum_are_a_question():
    assert "Profit=running_net" in dict(reading(sheet("Profit", *DRIFTING)).question.choices)


def test_a_home_games_standings_are_a_question():
    text = sheet("Ana,Bo,Cy", *(f"{each},-10,{10 - int(each)}" for each in DRIFTING))
    assert "Ana=running_net" in dict(reading(text, player="Ana").question.choices)

    assert sum(nets(text, player="Ana", columns={"Ana": Role.RUNNING_NET})) == 26000


def test_separate_results_are_no_question():
    draw = random.Random(3)
    results = [str(round(draw.gauss(10, 200))) for _ in range(28)]

    assert len(nets(sheet("Total profit", *results))) == 28
    assert len(nets(sheet("Profit", *["-11"] * 9, *["-22"] * 9))) == 18


def test_a_total_that_only_grows_is_no_rows_own():
    rows = [f"10,{n % 2 * 10},25,{n * 10 + (n + 1) // 2 * 10},{n * 3}" for n in range(1, 9)]

    text = sheet("Buy-in,Rebuy cost,Cash-out,Total invested,Total hours", *rows)
    assert "Total hours=hours" in dict(reading(text).question.choices)

    found = reading(text, columns={"Total hours": Role.IGNORE})

    assert [(each.net, each.duration) for each in found.sessions] == [(500, None), (1500, None)] * 4


def test_a_stack_carried_from_day_to_day_is_still_a_cash_out():
    rows = "100,180,80", "180,130,-50", "130,155,25", "155,160,5"

    assert nets(sheet("Buy-in,Total out,Swing", *rows)) == [8000, -5000, 2500, 500]
