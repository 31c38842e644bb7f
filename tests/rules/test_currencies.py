import datetime as dt
from decimal import Decimal

import pytest
from django.core.exceptions import ValidationError

from sessions_log.models import Rebuy, Stake, Ticket
from sessions_log.rates import ecb
from sessions_log.rules.money import convert
from sessions_log.rules.rates import Rate, Source
from sessions_log.services import currency
from sessions_log.services.corrections import set_real_balance
from sessions_log.services.derive import RateNeeded
from sessions_log.services.draft import Draft
from sessions_log.services.sessions import save_session
from sessions_log.services.wallets import set_latest_rate


@pytest.fixture
def dollars(log, player):
    """A Brazilian player's wallet in US dollars."""
    currency.relabel(player, "BRL")
    return log.wallet("USD")


def test_results_keep_their_days_rate_and_balances_take_the_latest(log, player, dollars):
    log.session(wallet=dollars, result=100, rate="5.00")
    log.session(result=500)
    set_latest_rate(player, dollars, Rate(Decimal("5.50"), Source.TYPED, player.today()))
    bankroll = log.bankroll()

    assert (log.summary().net, bankroll.total, bankroll.currency_gain) == (1000_00, 1050_00, 50_00)
    assert log.balance(dollars).cash == 100_00


@pytest.mark.parametrize(
    ("cents", "rate", "to", "converted"),
    [
        (1, "0.5", "BRL", 1),
        (-1, "0.5", "BRL", -1),
        (10, "1.45", "BRL", 15),
        (100, "150.5", "JPY", 151_00),
    ],
)
def test_halves_round_away_from_zero(cents, rate, to, converted):
    assert convert(cents, Decimal(rate), to) == converted


def test_each_amount_is_converted_once_and_the_net_is_their_sum(log, dollars):
    # 0.03 and 0.02 at 1.5 are 0.05 and 0.03; the net of 0.01 on its own would be 0.02.
    log.session(wallet=dollars, buy_in=0.03, cash_out=0.04, rate="1.5")

    assert log.summary().net == 6 - 5


def test_a_holiday_takes_the_last_earlier_rate(log):
    # The ECB's dollar was 1.0395 on 24 December 2024, and it next published on the 27th.
    session = log.session("2024-12-26", wallet=log.wallet("EUR"), result=100)

    assert session.rate_to("USD") == (Decimal("1.0395"), "ecb", dt.date(2024, 12, 24))
    assert (session.home_net, session.rate_state) == (103_95, "found")


def test_a_note_leaves_the_rate_alone_and_a_new_date_does_not(log, player, monkeypatch):
    session = log.session("2024-12-26", wallet=log.wallet("EUR"), result=100)
    monkeypatch.setitem(ecb.bundled(), dt.date(2024, 12, 26), {"USD": "2"})
    session.notes = "edited"
    assert save_session(player, Draft.of(session)).home_net == 103_95

    session.date = dt.date(2024, 12, 31)
    assert save_session(player, Draft.of(session)).home_net == 103_89


@pytest.mark.parametrize(("days", "state"), [(4, "found"), (5, "provisional")])
def test_a_rate_more_than_four_days_old_is_provisional(log, days, state):
    day = max(ecb.bundled()) + dt.timedelta(days=days)

    assert log.session(str(day), wallet=log.wallet("EUR"), result=1).rate_state == state


def test_with_no_rate_known_it_asks_and_then_carries_the_players_own(log):
    with pytest.raises(RateNeeded):
        log.wallet("ARS")
    pesos = log.wallet("ARS", date="2026-01-01", rate="0.001")
    with pytest.raises(RateNeeded):
        log.session("2025-12-31", wallet=pesos, result=1000)
    log.session("2026-02-01", wallet=pesos, result=1000, rate="0.002")
    carried = log.session("2026-03-01", wallet=pesos, result=1000)

    assert (carried.home_net, carried.rate_state) == (2_00, "provisional")


def test_a_correction_counts_with_deposits_and_withdrawals(log, player):
    wallet = log.start_with(1000)
    log.session(buy_in=200)
    set_real_balance(player, wallet, 750_00)
    assert set_real_balance(player, wallet, 750_00) is None
    summary = log.summary()

    assert (summary.net, summary.withdrawals, log.bankroll().total) == (0, 50_00, 950_00)


def test_a_move_within_a_currency_costs_what_did_not_arrive(log):
    cash, site = log.start_with(1000), log.wallet("USD")
    log.movement("move", -300, wallet=cash, to_wallet=site, to_amount=295)
    summary = log.summary()

    assert (summary.net, summary.deposits, summary.withdrawals, summary.expenses) == (0, 0, 0, 5_00)
    assert (log.balance(cash).cash, log.balance(site).cash) == (700_00, 295_00)
    assert log.bankroll().currency_gain == 0


def test_an_exchange_is_neither_a_deposit_nor_a_result(log, player, dollars):
    log.movement("move", -540, wallet=log.start_with(1000), to_wallet=dollars, to_amount=100)
    set_latest_rate(player, dollars, Rate(Decimal("5.50"), Source.TYPED, player.today()))
    summary, bankroll = log.summary(), log.bankroll()

    assert (summary.net, summary.deposits, summary.expenses) == (0, 0, 0)
    assert (bankroll.total, bankroll.currency_gain) == (1010_00, 10_00)


def test_changing_currency_and_back_keeps_typed_rates(log, player, dollars):
    log.session("2024-12-24", wallet=dollars, result=100, rate="5.00")
    before = log.summary(), log.bankroll()

    currency.convert(player, "EUR")
    assert log.summary().net == 96_20  # 100 / 1.0395
    currency.convert(player, "BRL")
    assert (log.summary(), log.bankroll()) == before


def test_a_change_that_lacks_a_rate_changes_nothing(log, player):
    log.first_example()
    with pytest.raises(RateNeeded):
        currency.convert(player, "ARS")
    player.refresh_from_db()
    assert (player.currency, log.summary().net) == ("USD", 71_50)

    currency.convert(player, "ARS", {"USD": Decimal(1000)})
    assert (log.summary().net, log.bankroll().total) == (71_500_00, 2_371_500_00)


def test_relabelling_keeps_the_numbers_unless_cents_would_be_stranded(log, player):
    log.first_example()
    currency.relabel(player, "EUR")
    assert (log.bankroll().total, log.lines()[0].row.currency) == (2371_50, "EUR")

    with pytest.raises(ValidationError, match="JPY has none"):
        currency.relabel(player, "JPY")


@pytest.mark.parametrize(
    "part",
    [
        {"rebuys": [Rebuy(amount=10_50)]},
        {"tickets_won": [Ticket(face_value=10_50)]},
        {"backers": [Stake(backer="Ana", kind="swap", percent=10, their_cash_out=10_50)]},
    ],
    ids=lambda part: next(iter(part)),
)
def test_cents_in_any_part_of_a_session_cannot_become_yen(log, player, part):
    log.tournament(buy_in=21, cash_out=21, **part)

    with pytest.raises(ValidationError, match="JPY has none"):
        currency.relabel(player, "JPY")
