"""Plain logs that look a little like something else, and must be read as they stand."""

import pytest

from sessions_log.reading import Kind
from tests.reading.books import nets, reading
from tests.reading.test_own_sheets import sheet

LOG = "Date,Venue,Buy-in,Cash-out,Profit\n" + "".join(
    f"2026-03-{day},Club,300,{300 + net},{net}\n" for day, net in ((13, 500), (14, -300), (15, 100))
)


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
        ("# of buy-ins", "2"),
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
        ("Network fee", "2"),
        ("Daily profit", "50"),
    ],
)
def test_a_remark_beside_a_result_changes_nothing(header, cell):
    assert nets(sheet(f"Profit,{header}", f"-100,{cell}", f"150,{cell}")) == [-100_00, 150_00]


@pytest.mark.parametrize(
    "summary",
    [
        "Records,Date,Profit\nBiggest win,2026-03-13,500\nBiggest loss,2026-03-14,-300\n",
        "Start date,Total hours,Total profit\n2026-03-13,7,300\n",
    ],
)
@pytest.mark.parametrize("above", [True, False])
def test_a_dated_summary_is_skipped_and_listed(summary, above):
    found = reading(f"{summary}\n{LOG}" if above else f"{LOG}\n{summary}")

    assert [each.net for each in found.sessions] == [500_00, -300_00, 100_00]
    assert [each.skipped for each in found.problems] == [True] * summary.count("2026")


def test_an_older_layout_of_the_log_is_no_summary():
    older = sheet("Profit", "1", "2", "-3", "4")

    assert len(reading(f"{older}\n{LOG}").sessions) == 7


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


@pytest.mark.parametrize("above", [True, False])
@pytest.mark.parametrize(
    ("header", "amount"),
    [
        ("Date,Deposit", 1000_00),
        ("Deposits\nDate,Amount", 1000_00),
        ("Deposits\nDate,Amount (USD)", 1000_00),
        ("Depósitos\n\nData,Valor", 1000_00),
        ("Saques\nData,Valor ($)", -1000_00),
        ("Date,Rakeback", 1000_00),
        ("Expenses\nDate,Amount", -1000_00),
    ],
)
def test_a_table_of_money_moved_is_no_summary_and_no_session(header, amount, above):
    table = f"{header}\n2026-03-13,1000\n"

    found = reading(f"{table}\n{LOG}" if above else f"{LOG}\n{table}")

    assert [each.net for each in found.sessions] == [500_00, -300_00, 100_00]
    assert [each.amount for each in found.movements] == [amount]


@pytest.mark.parametrize("above", [True, False])
@pytest.mark.parametrize("header", ["Tournaments\nDate,Tournament,Profit", "Date,Site,Profit"])
def test_a_shorter_table_with_days_of_its_own_is_no_summary(header, above):
    table = f"{header}\n2026-03-13,Major,-109\n2026-03-21,Daily,250\n"

    found = reading(f"{table}\n{LOG}" if above else f"{LOG}\n{table}")

    assert sorted(each.net for each in found.sessions) == [-300_00, -109_00, 100_00, 250_00, 500_00]


def test_a_table_that_repeats_every_day_of_the_log_is_a_summary():
    again = "Date,Profit\n2026-03-13,500\n2026-03-15,100\n2026-03-14,-300"

    assert len(reading(f"{LOG}\n{again}").sessions) == 3


def test_transfers_on_the_logs_own_days_are_no_summary():
    found = reading(f"{LOG}\nDate,Type,Amount\n2026-03-13,Deposit,900\n2026-03-15,Withdrawal,200")

    assert [each.amount for each in found.movements] == [900_00, -200_00]
