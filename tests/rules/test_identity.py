"""Over random histories, the balances agree with two sums that share no code with the product."""

from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings

from sessions_log.models import Chop, Movement, Session, Stable, Ticket, Wallet
from sessions_log.queries.balances import balances_of
from sessions_log.queries.selection import EVERYTHING, OWN
from sessions_log.rates.ecb import History
from sessions_log.services import currency
from tests.histories import histories, new_player, stable_histories
from tests.logbook import Logbook

TRANSFERS = ("deposit", "withdrawal", "correction")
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


def by_adding_up_results(owner, stable=None):
    """The identity's right-hand side, for each currency: the player's own, or a stable's."""
    total, theirs = Counter(), {"owner": owner, "wallet__stable": stable}
    for wallet in Wallet.objects.filter(owner=owner, stable=stable):
        total[wallet.currency] += wallet.starting_balance
    for session in Session.objects.filter(**theirs):
        net = 0 if session.result is None else session.result - session.expenses
        if session.cash_out is not None:
            net = session.cash_out - session.buy_in - session.expenses + from_backers(session)
        total[session.currency] += net + session.rakeback + session.transfer
        if session.paid_with:
            total[session.currency] -= max(0, session.paid_with.face_value - one_entry(session))
    for movement in Movement.objects.filter(**theirs, ticket=None):
        total[movement.currency] += movement.amount
        if movement.to_wallet:
            total[movement.to_wallet.currency] += movement.to_amount
    for ticket in Ticket.objects.filter(**theirs):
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


def rate_into(code, row):
    """None where no rate is published or stored: tests/rules/test_stables.py has that case."""
    if row.currency == code:
        return 1
    if code == row.owner.currency:
        return Fraction(row.rates[code]["value"])
    published = History().rate(row.currency, code, row.date)
    return published and Fraction(published.value)


def position_row_by_row(stable):
    """The position and the player's unpaid rakeback, or None if a rate is not known."""
    code, rakeback, position = stable.currency, 0, -stable.opening_makeup
    rows = [
        row for model in (Session, Movement) for row in model.objects.filter(wallet__stable=stable)
    ]
    for row in rows:
        if getattr(row, "to_wallet", None) and row.to_wallet.currency != row.currency:
            continue
        if not (rate := rate_into(code, row)):
            return None
        if isinstance(row, Session):
            rakeback += rounded(row.rakeback * rate, code)
            back = row.result if row.cash_out is None else row.cash_out
            parts = [back, -(row.buy_in or 0), -row.expenses, from_backers(row)]
            position += 0 if back is None else sum(rounded(each * rate, code) for each in parts)
        elif row.kind in ("bonus", "jackpot"):
            rakeback += rounded(row.amount * rate, code)
        elif row.kind in ("expense", "move", "ticket"):
            position += rounded((row.amount + row.to_amount) * rate, code)
    chops = Chop.objects.filter(stable=stable)
    position -= sum(each.amount for each in chops)
    if stable.shares_rakeback:
        return position + rakeback, 0
    return position, rakeback - sum(each.rakeback for each in chops)


@settings(max_examples=25)
@given(stable_histories(80))
def test_the_identity_holds_for_the_player_and_for_each_stable(history):
    history(owner := new_player())
    log, balances = Logbook(owner), balances_of(owner)
    followed = by_following_the_money(owner)

    for stable in (None, *Stable.objects.filter(owner=owner)):
        left = Counter()
        for each in balances:
            if each.wallet.stable == stable:
                left[each.wallet.currency] += each.own.total
                assert (each.own.cash, each.own.in_play, each.own.tickets) == followed[each.wallet]
        assert left == by_adding_up_results(owner, stable)

        whose = stable or OWN
        summary, bankroll = log.summary(EVERYTHING.of(whose)), log.bankroll(whose)
        gained = summary.net + summary.rakeback + summary.jackpots + summary.ticket_gain
        moved = summary.deposits - summary.withdrawals + summary.income - summary.chopped
        booked = bankroll.starting + gained - summary.other_expenses + moved
        assert bankroll.total == booked + bankroll.currency_gain
        if stable and (expected := position_row_by_row(stable)):
            assert log.standing(stable) == expected
        if stable and {each.currency for each in stable.wallets.all()} == {stable.currency}:
            # What is in its wallets is what the stable put in, plus all that is still to share.
            put_in = sum(each.starting_balance for each in stable.wallets.all())
            put_in += sum(each.transfer for each in Session.objects.filter(wallet__stable=stable))
            sent = Movement.objects.filter(wallet__stable=stable, kind__in=TRANSFERS)
            put_in += sum(each.amount for each in sent)
            to_share = sum(log.standing(stable)) + stable.opening_makeup
            assert left[stable.currency] == put_in + to_share
