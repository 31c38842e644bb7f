"""Where a row falls within its day, and what is left out of today's bankroll."""

import datetime as dt
from decimal import Decimal

from sessions_log.models import Ticket
from sessions_log.services import tickets
from tests.pages import figure


def test_a_deposit_opens_its_day_and_a_withdrawal_closes_it(log):
    log.movement("withdrawal", -50)
    log.session(result=-300)
    log.session(result=-100, start_time=dt.time(0, 0))
    log.movement("deposit", 500)

    assert [line.bankroll for line in log.lines()] == [500_00, 400_00, 100_00, 50_00]


def test_rows_dated_ahead_are_not_in_todays_bankroll(site, player, log):
    log.start_with(1000)
    log.session(str(player.today() + dt.timedelta(days=1)), result=100)
    log.session("2062-01-03", result=500)
    log.session("2062-01-03", buy_in=200)
    log.movement("withdrawal", -30, "2062-01-04")
    log.tournament(
        date="2062-01-05", buy_in=11, cash_out=109, tickets_won=[Ticket(face_value=109_00)]
    )
    held, page = log.bankroll(), site.get("/")

    assert (held.cash, held.in_play, held.tickets) == (1100_00, 0, 0)
    assert (held.ahead, held.currency_gain) == (568_00, 0)
    assert figure(page, "bankroll") == "$1,100.00"
    assert figure(page, "ahead").startswith("4 items are dated in the future")


def test_a_ticket_is_held_until_the_day_that_it_goes(player, log):
    won = [Ticket(face_value=109_00), Ticket(face_value=22_00)]
    log.tournament(buy_in=11, cash_out=131, tickets_won=won)
    log.tournament(date="2062-01-03", buy_in=109, paid_with=won[0])
    tickets.end_ticket(player, won[1], "expired", dt.date(2062, 1, 3))
    held = log.bankroll()

    assert (held.cash, held.in_play, held.tickets) == (-11_00, 0, 131_00)


def test_a_currency_that_the_bank_dropped_is_valued_at_its_last_rate(log):
    """On 1 March 2022 a euro was 117.201 roubles and 1.1162 dollars."""
    log.wallet("RUB", balance=100_000, date="2014-01-02")

    assert log.bankroll().total == round(100_000_00 * Decimal("1.1162") / Decimal("117.201"))
