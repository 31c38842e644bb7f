"""LibreOffice works the formulas out from nothing, and must arrive at the dashboard's figures."""

import datetime as dt
import io
from decimal import Decimal
from itertools import zip_longest

import openpyxl
import pytest
from django.http import QueryDict

from notation.currencies import round_money
from sessions_log.forms.filters import FilterForm
from sessions_log.models import Stable, Wallet
from sessions_log.queries.selection import OWN
from sessions_log.reading import read
from tests.exporting.careers import everything, professional
from tests.exporting.office import column, exported, recalculated, typed_into, values
from tests.histories import History, StableHistory, new_player
from tests.logbook import Logbook

DAY = dt.date(2026, 3, 2)


def dashboard(log, query=""):
    """By the summary sheet's English labels."""
    selection = FilterForm(QueryDict(query), log.owner, usual=OWN).selection()
    summary = log.summary(selection)
    bankroll, events = log.bankroll(selection.whose), summary.tournament

    def money(cents):
        return "–" if cents is None else round_money(Decimal(cents), log.owner.currency) / 100

    def share(value):
        return "–" if value is None else float(value)

    halves = {"Live": summary.live, "Online": summary.online}
    halves |= {"Cash games": summary.cash, "Tournaments": summary.tournaments}
    where_not_zero = {
        "In play": bankroll.in_play,
        "Tickets": bankroll.tickets,
        "Cash in hand": (bankroll.in_play or bankroll.tickets) and bankroll.cash,
        "Currency gain": bankroll.currency_gain,
        "Before backers": summary.table_result != summary.net and summary.table_result,
        "Gain or loss on tickets": summary.ticket_gain,
        "Jackpots and promotions": summary.jackpots,
        "Income from stables": summary.income,
        "Chops": summary.chopped,
        "Prizes": events.bounties and events.prizes,
        "Bounties": events.bounties,
    }
    return {
        "Starting bankroll": money(bankroll.starting),
        "Current bankroll": money(bankroll.total),
        "Net": money(summary.net),
        "Hourly": money(summary.hourly),
        "Sessions": summary.sessions,
        "Hours": summary.seconds / 3600,
        "Average a session": money(summary.average),
        "Winning sessions": share(summary.winning),
        "Biggest win": money(summary.biggest_win),
        "Biggest loss": money(summary.biggest_loss),
        "Sessions with no hours": summary.untimed,
        "Open sessions": summary.open,
        "Tournament ROI": share(events.roi),
        "In the money": share(events.in_the_money),
        "Average buy-in": money(events.average_buy_in),
        "Rakeback and bonuses": money(summary.rakeback),
        "Net with rakeback": money(summary.net_with_rakeback),
        "Expenses": money(summary.expenses),
        "Expenses outside sessions": money(summary.other_expenses),
        "Deposits": money(summary.deposits),
        "Withdrawals": money(summary.withdrawals),
        **{label: money(cents) for label, cents in where_not_zero.items() if cents},
        **{
            (label, at): figure
            for label, half in halves.items()
            for at, figure in enumerate(
                [half.sessions, half.seconds / 3600, money(half.net), money(half.hourly)]
            )
        },
    }


def assert_shows(data, figures):
    rows = values(data)["Summary"]
    shown = {row[0]: row[1] for row in rows}
    shown |= {(row[3], at): figure for row in rows for at, figure in enumerate(row[4:8])}
    pairs = {label: (shown[label], figure) for label, figure in figures.items()}
    assert {label: pair for label, pair in pairs.items() if not same(*pair)} == {}


def assert_same_cells(ours, theirs):
    """The values saved for viewers that do not calculate are what the formulas come to."""
    worked_out = values(theirs)
    for name, rows in values(ours).items():
        for number, (saved, found) in enumerate(zip_longest(rows, worked_out[name], fillvalue=[])):
            cells = enumerate(zip_longest(saved, found, fillvalue=""))
            differ = [(at, a, b) for at, (a, b) in cells if not same(a, b)]
            assert differ == [], (name, number + 1, rows[0][differ[0][0]])


def same(one, other):
    are_numbers = isinstance(one, int | float) and isinstance(other, int | float)
    return abs(one - other) < 1e-7 if are_numbers else one == other


def without_row(data, number):
    """As a spreadsheet leaves it when that row's cells are cleared."""
    book = openpyxl.load_workbook(io.BytesIO(data))
    for cell in book.worksheets[0][number]:
        if cell.data_type != "f":
            cell.value = None
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.slow
def test_a_simple_account_and_rows_typed_into_it(log):
    log.first_example()
    data, before = exported(log.owner), dashboard(log)
    session = {"Date": DAY, "Live or online": "Online", "Hours": 2.5, "Buy-in": 100}
    typed = typed_into(
        data,
        session | {"Cash-out": 180.1, "Big blind": 0.5},
        None,
        {"Date": DAY, "Type": "Withdrawal", "Deposit or withdrawal": 50},
        B3=3000,
    )
    log.session(str(DAY), 2.5, live=False, buy_in=100, cash_out=180.1)
    log.movement("withdrawal", -50, str(DAY))
    log.start_with(3000)

    plain, with_rows, with_gap = recalculated(data, typed, without_row(data, 3))

    assert_shows(plain, before)
    assert_shows(plain, {"Net": 71.5, "Hourly": 5.72, "Current bankroll": 2371.5})
    assert_same_cells(data, plain)
    assert column(plain, "Net in big blinds")[:4] == [112.5, -74, "", ""]
    assert_shows(with_rows, dashboard(log))
    assert column(with_rows, "Bankroll")[3:8] == [3371.5, 3451.6, "", 3401.6, ""]
    assert column(with_rows, "Per hour")[4] == pytest.approx(32.04)
    assert column(with_gap, "Bankroll")[:4] == [2225, "", 2725, 2390]
    assert {cell for row in values(plain)["Sessions"][5:] for cell in row} <= {""}
    assert [each.net for each in read(with_rows).sessions] == [225_00, -18_50, -135_00, 80_10]


@pytest.mark.slow
def test_currencies_overlaps_tickets_and_staking_and_rows_typed_into_them(log):
    everything(log)
    query = "where=online&from=2026-01-10"
    data, filtered = exported(log.owner), exported(log.owner, query=query)
    portuguese = exported(log.owner, language="pt-br")
    before, before_filtered = dashboard(log), dashboard(log, query)
    event = {"Date": DAY, "Type": "Tournament", "Wallet": "Stars (USD)", "Rate (BRL)": 5.5}
    money = {"Buy-in": 33.01, "Cash-out": 90.55, "From or to backers": -10, "Expenses": 0.29}
    typed = typed_into(data, event | money | {"Hours": 3, "Entries": 3})
    stars = Wallet.objects.get(name="Stars*")
    amounts = {"buy_in": 33.01, "cash_out": 90.55, "unnamed_staking": -10, "expenses": 0.29}
    log.tournament(date=str(DAY), hours=3, wallet=stars, rate="5.5", entries=3, **amounts)

    plain, with_row, part, translated = recalculated(data, typed, filtered, portuguese)

    assert_shows(plain, before)
    assert_shows(with_row, dashboard(log))
    assert_shows(part, before_filtered)
    for ours, theirs in (data, plain), (filtered, part), (portuguese, translated):
        assert_same_cells(ours, theirs)
    saved_again, first = read(plain), read(data)
    assert (saved_again.sessions, saved_again.movements) == (first.sessions, first.movements)
    assert (saved_again.wallets, saved_again.problems) == (first.wallets, [])


@pytest.mark.slow
def test_random_histories_and_an_empty_account(db):
    logs = [Logbook(new_player(currency=code)) for code in ("USD", "BRL", "JPY", "EUR", "USD")]
    for seed, log in enumerate(logs[:-1]):
        History(seed, 50)(log.owner)
    books = [exported(log.owner) for log in logs]

    for log, ours, theirs in zip(logs, books, recalculated(*books), strict=True):
        assert_shows(theirs, dashboard(log))
        assert_same_cells(ours, theirs)


@pytest.mark.slow
def test_rows_dated_ahead_are_in_no_balance(log):
    everything(log)
    before = log.bankroll().total
    log.session("2062-01-03", result=500, wallet=Wallet.objects.filter(currency="USD").first())
    log.session("2062-01-04", buy_in=200)
    whole, filtered = exported(log.owner), exported(log.owner, query="kind=tournament")

    for data, found in zip((whole, filtered), recalculated(whole, filtered), strict=True):
        assert_shows(found, {"Current bankroll": before / 100})
        assert_same_cells(data, found)


@pytest.mark.slow
def test_a_date_ahead_can_be_corrected_in_the_workbook(log):
    log.start_with(1000)
    log.session(result=200, wallet=log.wallet("EUR", rate=1), rate=1)
    log.session("2062-01-03", result=5000)
    book, before = openpyxl.load_workbook(io.BytesIO(exported(log.owner))), log.bankroll().total
    book.worksheets[0]["A3"] = DAY
    book.save(file := io.BytesIO())

    (corrected,) = recalculated(file.getvalue())
    assert_shows(corrected, {"Current bankroll": before / 100 + 5000})


@pytest.mark.slow
def test_the_players_own_workbook_and_a_stables(log):
    stable, _wallet = professional(log)
    own, theirs = exported(log.owner), exported(log.owner, query=f"whose={stable.uuid}")
    typed = typed_into(own, {"Date": dt.date(2026, 7, 1), "Jackpot or promotion": 40})

    own_again, theirs_again, with_row = recalculated(own, theirs, typed)

    # 1,000 + 2,000 from the chop + 770 at the tables − 900 for the hotel + a jackpot of 250.
    lines = {"Income from stables": 2000, "Jackpots and promotions": 250, "Deposits": 0}
    assert_shows(own_again, {"Current bankroll": 3120, "Net": 770, **lines})
    assert_shows(theirs_again, {"Current bankroll": 3500, "Net": 2500, "Chops": 4000})
    assert_shows(with_row, {"Current bankroll": 3160, "Net": 770, "Jackpots and promotions": 290})
    assert values(own_again)["Stables"][1] == ["Aces", "USD", 0.5, 1500, 0]


@pytest.mark.slow
def test_random_histories_with_stables_for_each_owner(db):
    asked = []
    for seed, currency in enumerate(["USD", "BRL", "JPY"], 1):
        StableHistory(seed, 90)(owner := new_player(currency=currency))
        theirs = [f"whose={each.uuid}" for each in Stable.objects.filter(owner=owner)]
        queries = ["", *theirs, f"{theirs[0]}&where=live"]
        asked += [(Logbook(owner), query) for query in queries]
    books = [exported(log.owner, query=query) for log, query in asked]
    expected = [dashboard(log, query) for log, query in asked]

    for figures, ours, theirs in zip(expected, books, recalculated(*books), strict=True):
        assert_shows(theirs, figures)
        assert_same_cells(ours, theirs)
    assert {"Income from stables", "Chops", "Jackpots and promotions"} <= set().union(*expected)
