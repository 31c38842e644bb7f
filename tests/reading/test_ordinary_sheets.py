"""Plain logs that look a little like something else, and must be read as they stand."""

import pytest

from sessions_log.reading import Kind
from tests.reading.books import nets, reading
from tests.reading.test_own_sheets import sheet


@pytest.mark.parametrize(
    ("header", "cell"),
    [
        ("Notes", "600 total"),
        ("Notes", "Total: $500"),
        ("Obs", "total de 120"),
        ("Paid by", "Bank transfer"),
        ("Pagamento", "Transferência"),
        ("Format", "Re-entry"),
        ("Notes", "Rebuy"),
        ("Payout spots", "15"),
        ("Premiação total", "5000"),
        ("Jackpot drop", "8"),
    ],
)
def test_a_remark_beside_a_buy_in_and_cash_out_changes_nothing(header, cell):
    text = sheet(f"Buy-in,Cash-out,{header}", f"100,0,{cell}", f"100,250,{cell}")

    assert nets(text) == [-100_00, 150_00]


@pytest.mark.parametrize(
    ("header", "cell"),
    [
        ("Format", "Re-entry"),
        ("Notes", "transfer sent"),
        ("Valor do blind", "5"),
        ("Daily profit", "50"),
    ],
)
def test_a_remark_beside_a_result_changes_nothing(header, cell):
    assert nets(sheet(f"Profit,{header}", f"-100,{cell}", f"150,{cell}")) == [-100_00, 150_00]


def test_two_tables_may_name_the_result_differently():
    found = reading("Data;Resultado\n2026-03-13;150\nData;Lucro\n2026-03-16;-20")

    assert [each.net for each in found.sessions] == [150_00, -20_00]


def test_knockouts_beside_bounties_are_their_number():
    text = sheet("Buy-in,KOs,Bounties,Prize", "22,3,15,0", "22,1,5,40")

    assert nets(text) == [-7_00, 23_00]


def test_small_buy_ins_with_cents_are_money():
    text = sheet("Buy-ins,Cash-out", "3.30,0", "5.50,61", "2.20,84")

    assert nets(text) == [-3_30, 55_50, 81_80]


def test_prizes_that_happen_to_rise_are_no_running_total():
    prizes = 0, 12, 18, 0, 25, 40, 0, 61, 88, 0, 150, 160

    assert sum(nets(sheet("Cost,Total prize", *(f"10,{each}" for each in prizes)))) == 434_00


def test_888_is_a_site_and_no_finish():
    [session] = reading(sheet("Lugar,Lucro", "888,-5")).sessions

    assert (session.venue, session.kind) == ("888", Kind.CASH)


def test_a_clubs_sheet_is_all_in_chips():
    assert nets(sheet("Buy-in (fichas),Cash-out (fichas)", "300,450")) == [150_00]


def test_a_row_of_words_is_no_header():
    text = "Date,Venue,Profit\n2026-03-13,A,150\nDay,Casino,\n2026-03-16,A,-20"

    assert [each.net for each in reading(text).sessions] == [150_00, -20_00]
