"""Over random histories, the balances agree with two sums that share no code with the product."""

from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings

from sessions_log.models import Movement, Session, Ticket, Wallet
from sessions_log.queries.balances import balances_of
from sessions_log.services import currency
from tests.histories import histories, new_player
from tests.logbook import Logbook

pytestmark = pytest.mark.django_db


def rounded(cents, code):
    unit = 100 if code == "JPY" else 1
    return int(abs(Fraction(cents)) / unit + Fraction(1, 2)) * unit * (-1 if cents < 0 else 1)


def from_backers(session):
    total, code = 0, session.wallet.currency
    for stake in session.backers.all():
        share = Fraction(stake.percent) / 100
        if stake.kind == "sold":
            total += rounded(share * Fraction(stake.markup) * session.buy_in, code)
        elif session.cash_out is not None:
            total += rounded(share * stake.their_cash_out, code)
        total -= rounded(share * (session.cash_out or 0), code)
    return total


def one_entry(session):
    return session.buy_in - sum(rebuy.amount for rebuy in session.rebuys.all())


def by_following_the_money(owner):
    """Cash, money in play and tickets held, for each wallet."""
    cash, in_play, held = Counter(), Counter(), Counter()
    for wallet in Wallet.objects.filter(owner=owner):
        cash[wallet] += wallet.starting_balance
    for session in Session.objects.filter(owner=owner):
        outlay = (session.buy_in or 0) + session.expenses - from_backers(session)
        back = session.result if session.cash_out is None else session.cash_out
        cash[session.wallet] += (back or 0) - outlay + session.rakeback + session.transfer
        cash[session.wallet] -= sum(ticket.face_value for ticket in session.tickets_won.all())
        if session.paid_with:
            cash[session.wallet] += min(session.paid_with.face_value, one_entry(session))
        in_play[session.wallet] += outlay if back is None else 0
    for movement in Movement.objects.filter(owner=owner, ticket=None):
        cash[movement.wallet] += movement.amount
        cash[movement.to_wallet] += movement.to_amount
    for ticket in Ticket.objects.filter(owner=owner):
        cash[ticket.wallet] += ticket.sold_for
        if not ticket.end and not Session.objects.filter(paid_with=ticket):
            held[ticket.wallet] += ticket.face_value
    return {wallet: (cash[wallet], in_play[wallet], held[wallet]) for wallet in cash if wallet}


def by_adding_up_results(owner):
    """The identity's right-hand side, for each currency."""
    total = Counter()
    for wallet in Wallet.objects.filter(owner=owner):
        total[wallet.currency] += wallet.starting_balance
    for session in Session.objects.filter(owner=owner):
        net = 0 if session.result is None else session.result - session.expenses
        if session.cash_out is not None:
            net = session.cash_out - session.buy_in - session.expenses + from_backers(session)
        total[session.currency] += net + session.rakeback + session.transfer
        if session.paid_with:
            total[session.currency] -= max(0, session.paid_with.face_value - one_entry(session))
    for movement in Movement.objects.filter(owner=owner, ticket=None):
        total[movement.currency] += movement.amount
        if movement.to_wallet:
            total[movement.to_wallet.currency] += movement.to_amount
    for ticket in Ticket.objects.filter(owner=owner):
        gift = 0 if ticket.won_in else ticket.face_value
        gain = ticket.sold_for - ticket.face_value if ticket.end else 0
        total[ticket.wallet.currency] += gift + gain
    return total


@settings(max_examples=25)
@given(histories(60))
def test_the_identity_holds_in_each_currency(history):
    history(owner := new_player())
    balances = {each.wallet: each.own for each in balances_of(owner)}
    left = Counter()
    for wallet, held in balances.items():
        left[wallet.currency] += held.total

    assert left == by_adding_up_results(owner)
    assert {
        wallet: (held.cash, held.in_play, held.tickets) for wallet, held in balances.items()
    } == by_following_the_money(owner)


@settings(max_examples=8)
@given(histories())
def test_the_dashboard_adds_up_and_survives_a_change_of_currency_and_back(history):
    history(owner := new_player())
    log = Logbook(owner)
    summary, bankroll = log.summary(), log.bankroll()
    gained = summary.net + summary.rakeback - summary.other_expenses + summary.ticket_gain
    booked = bankroll.starting + gained + summary.deposits - summary.withdrawals

    assert bankroll.total == booked + bankroll.currency_gain
    assert [line.bankroll for line in log.lines("-date")[:1]] in ([booked], [])

    currency.convert(owner, "JPY", {"USDT": 150})
    assert log.summary().net % 100 == 0
    currency.convert(owner, "USD")
    assert (log.summary(), log.bankroll()) == (summary, bankroll)
