"""Rates into a stable's currency, which may be neither a row's nor the player's."""

import datetime as dt
from decimal import Decimal

from accounts.models import Player
from sessions_log.models import Row, Wallet
from sessions_log.rates.book import RateBook
from sessions_log.rules.money import convert


class DealRates:
    def __init__(self, owner: Player, currency: str) -> None:
        self.owner, self.currency, self.book = owner, currency, RateBook(owner)

    def converted(self, cents: int, row: Row) -> int:
        return cents and convert(cents, self.of(row), self.currency)

    def of(self, row: Row) -> Decimal:
        """The row's own rate into the player's currency, or else the day's into the deal's."""
        if row.currency == self.currency:
            return Decimal(1)
        stored = row.rate_to(self.owner.currency)
        if stored and self.currency == self.owner.currency:
            return stored.value
        if published := self.book.ecb.rate(row.currency, self.currency, row.date):
            return published.value
        at_home = stored.value if stored and row.currency != self.owner.currency else Decimal(1)
        return at_home / self._at_home(row.date)

    def between(self, currency: str, to: str, day: dt.date) -> Decimal | None:
        """What one unit of `currency` was worth in `to`. None if that is not known."""
        if currency == to:
            return Decimal(1)
        if published := self.book.ecb.rate(currency, to, day):
            return published.value
        of, into = (self._known(each, day) for each in (currency, to))
        return of / into if of and into else None

    def _known(self, currency: str, day: dt.date) -> Decimal | None:
        if currency == self.owner.currency:
            return Decimal(1)
        rate = self.book.on(currency, day)
        return rate.value if rate else None

    def _at_home(self, day: dt.date) -> Decimal:
        """The deal's currency in the player's. Before any rate is known, its wallet's first."""
        if rate := self._known(self.currency, day):
            return rate
        wallet = Wallet.objects.filter(owner=self.owner, currency=self.currency).earliest("date")
        first = wallet.rate_to(self.owner.currency)
        assert first, "a wallet is never stored without a rate"
        return first.value
