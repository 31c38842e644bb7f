"""Write a player's log in a line a row. Amounts are in whole currency, as on paper."""

import datetime as dt
from decimal import Decimal

from sessions_log.figures.summary import summarise
from sessions_log.models import Movement, Period, Session, Stable, Wallet
from sessions_log.queries.balances import balances_of, bankroll_of
from sessions_log.queries.ledger import ledger_of
from sessions_log.queries.log import listing_of
from sessions_log.queries.selection import EVERYTHING, OWN
from sessions_log.queries.stables import deal_of
from sessions_log.rules import time
from sessions_log.rules.rates import Rate, Source
from sessions_log.services import checks
from sessions_log.services.chops import ChopOrder, add_chop
from sessions_log.services.draft import PARTS, Draft
from sessions_log.services.movements import add_movement
from sessions_log.services.sessions import save_session
from sessions_log.services.stables import save_stable
from sessions_log.services.wallets import main_wallet, save_wallet

DAY = "2026-01-03"


def cents(amount):
    return None if amount is None else int(Decimal(str(amount)) * 100)


def period(start, end, zone="UTC"):
    """period("2026-01-03 19:00", "2026-01-03 23:00")"""
    moments = (text and dt.datetime.fromisoformat(text) for text in (start, end))
    start, end = (each and time.epoch(each.date(), each.time(), zone) for each in moments)
    return Period(start=start, end=end)


class Logbook:
    def __init__(self, owner):
        self.owner = owner

    def _rated(self, row, rate):
        if rate:
            row.set_rate(self.owner.currency, Rate(Decimal(str(rate)), Source.TYPED, row.date))
        return row

    def start_with(self, amount):
        wallet = main_wallet(self.owner)
        wallet.starting_balance = cents(amount)
        return save_wallet(self.owner, wallet)

    def wallet(self, currency, name="Site", balance=0, date="2026-01-01", rate=None):
        date = dt.date.fromisoformat(date)
        wallet = Wallet(name=name, currency=currency, starting_balance=cents(balance), date=date)
        return save_wallet(self.owner, self._rated(wallet, rate))

    def session(self, date=DAY, hours=None, rate=None, **fields):
        """Any field of Session or part of Draft. `result=100` is the shortest finished one."""
        parts = {name: fields.pop(name) for name in PARTS if name in fields}
        amounts = fields.keys() & {*checks.SESSION_AMOUNTS, "rake"}
        fields |= {name: cents(fields[name]) for name in amounts}
        duration = hours and round(hours * 3600)
        session = Session(date=dt.date.fromisoformat(date), duration=duration, **fields)
        return save_session(self.owner, Draft(self._rated(session, rate), **parts))

    def tournament(self, **fields):
        return self.session(kind="tournament", **fields)

    def movement(self, kind, amount, date=DAY, to_amount=0, rate=None, **fields):
        """`amount` is below zero when it leaves the wallet."""
        amounts = {"amount": cents(amount), "to_amount": cents(to_amount)}
        movement = Movement(kind=kind, date=dt.date.fromisoformat(date), **amounts, **fields)
        return add_movement(self.owner, self._rated(movement, rate))

    def stable(self, *wallets, name="Aces", share=50, makeup=0, **fields):
        deal = Stable(
            name=name, player_share=Decimal(share), opening_makeup=cents(makeup), **fields
        )
        save_stable(self.owner, deal, wallets)
        for wallet in wallets:
            wallet.refresh_from_db()
        return deal

    def chop(self, stable, date, amount=None, source=None, target=None, **more):
        wallets = source or stable.wallets.first(), target or main_wallet(self.owner)
        order = ChopOrder(dt.date.fromisoformat(date), *wallets, cents(amount), **more)
        return add_chop(self.owner, stable, order)

    def standing(self, stable):
        return deal_of(self.owner, stable).standing()

    def stable_example(self):
        """The worked example of a stable in docs/accounting.md, up to the end of March."""
        wallet = self.wallet(self.owner.currency, "Stable’s site")
        stable = self.stable(wallet, start=dt.date(2026, 1, 1))
        self.movement("deposit", 5000, "2026-01-02", wallet=wallet)
        for date, result in [("2026-01-20", -3000), ("2026-02-20", 2000), ("2026-03-20", 5000)]:
            self.tournament(date=date, result=result, wallet=wallet, live=False)
        return stable, wallet

    def first_example(self):
        """The worked example in docs/accounting.md."""
        self.start_with(2000)
        self.session("2026-01-03", 6, big_blind=2, buy_in=300, cash_out=545, expenses=20)
        self.session("2026-01-05", 2, live=False, big_blind=0.25, buy_in=50, cash_out=31.5)
        self.movement("deposit", 500, "2026-01-08")
        self.tournament(
            date="2026-01-10", hours=4.5, buy_in=120, cash_out=0, expenses=15, transfer=-200
        )

    def summary(self, selection=EVERYTHING):
        return summarise(ledger_of(self.owner, selection))

    def bankroll(self, whose=OWN):
        return bankroll_of(self.owner, ledger_of(self.owner, EVERYTHING.of(whose)))

    def balance(self, wallet):
        return next(each.own for each in balances_of(self.owner) if each.wallet == wallet)

    def lines(self, sort="date", page=1, selection=EVERYTHING):
        return list(listing_of(self.owner, selection, sort, page).page)
