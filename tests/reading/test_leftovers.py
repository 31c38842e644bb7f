"""Sheets with more columns of money than the usual ones."""

import pytest

from sessions_log.reading import Role
from tests.reading.books import nets, problems, reading
from tests.reading.test_own_sheets import sheet


@pytest.mark.parametrize(
    ("header", "row", "label", "role", "net"),
    [
        ("Buy-in,Buy-in,Cash-out", "60,60,200", "Buy-in (C)", Role.REBUY_COST, 80),
        ("Buy-in,Added on,Cash-out", "60,25,200", "Added on", Role.REBUY_COST, 115),
        ("Buy-in,Prize,KOs $", "22,40,15", "KOs $", Role.MORE_WON, 33),
        ("Buy-in,Cash-out,High hand", "200,150,75", "High hand", Role.MORE_WON, 25),
        ("Buy-in,Cash-out,# of buy-ins", "100,250,2", "# of buy-ins", Role.ENTRY_COUNT, 50),
        ("Cash profit,Tournament profit", "90,-33", "Tournament profit", Role.MORE_WON, 57),
        ("Cash,MTT", "-90,-33", "MTT", Role.MORE_WON, -123),
        ("Profit (live),Profit (online)", ",18", "Profit (online)", Role.MORE_WON, 18),
    ],
)
def test_money_with_no_role_is_a_question(header, row, label, role, net):
    text = sheet(header, row)

    assert f"{label}={role}" in dict(reading(text).question.choices)
    assert nets(text, columns={label: role}) == [net * 100]


@pytest.mark.parametrize(("net", "expected"), [(33, 3300), (18, 1800)])
def test_the_net_tells_whether_it_counts(net, expected):
    assert nets(sheet("Buy-in,Prize,KOs $,Net", f"22,40,15,{net}")) == [expected]


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("Buy-in,Prize,Prize pool,Max buy-in", ["10,40,900,50", "10,0,700,50"]),
        ("Buy-in,Prize,Buy-in (BRL)", ["10,40,55", "10,0,54"]),
        ("Profit,Profit EUR,EV profit", ["30,27,-4", "-10,-9,12"]),
        ("Profit,Tournaments", ["30,6", "-10,4"]),
        ("Profit,Notes", ["30,", "-10,rebuy"]),
        ("Profit,Result before rake", ["30,36", "-10,-4"]),
    ],
)
def test_figures_that_change_no_result_are_no_question(header, rows):
    assert nets(sheet(header, *rows)) == [3000, -1000]


def test_a_prize_counts_beside_a_cash_out_of_nothing():
    assert nets(sheet("Buy-in,Cash-out,Prize", "100,160,0", "30,0,110")) == [6000, 8000]


def test_each_column_keeps_its_headers_currency():
    text = sheet("Profit USD,Profit EUR", "70,", "0,-20", "5,5")

    found = reading(text, columns={"Profit EUR": Role.MORE_WON})

    assert [(each.currency, each.net) for each in found.sessions] == [("USD", 7000), ("EUR", -2000)]
    assert problems(found) == [(4, "Profit EUR", True)]
