"""Rates into a stable's currency, which may be neither a row's nor the player's."""

import datetime as dt
from collections.abc import Callable
from decimal import Context, Decimal
from functools import cache, cached_property

from accounts.models import Player
from sessions_log.models import Row, Wallet
from sessions_log.rates.book import RateBook
from sessions_log.rules.money import convert
from sessions_log.rules.rates import Rate, Source

_STORABLE = Context(prec=14)


class DealRates:
    def __init__(self, owner: Player, currency: str) -> None:
        self.owner, self.currency, self.book = owner, currency, RateBook(owner)

    @cached_property
    def _published(self) -> Callable[[str, str, dt.date], Rate | None]:
        return cache(self.book.ecb.rate)

    def converted(self, cents: int, row: Row) -> int:
        return cents and convert(cents, self.of(row), self.currency)

    def of(self, row: Row) -> Decimal:
        if row.currency == self.currency:
            return Decimal(1)
        return (self._direct(row) or self._crossed(row)).value

    def to_keep(self, row: Row) -> Rate | None:
        """The row's rate if it depends on the player's currency, and would change with it."""
        if row.currency == self.currency or self._direct(row):
            return None
        is_rated = row.currency == self.owner.currency or row.rate_to(self.owner.currency)
        return self._crossed(row) if is_rated else None

    def _direct(self, row: Row) -> Rate | None:
        return row.rate_to(self.currency) or self._published(row.currency, self.currency, row.date)

    def _crossed(self, row: Row) -> Rate:
        stored = row.rate_to(self.owner.currency)
        at_home = stored.value if stored and row.currency != self.owner.currency else Decimal(1)
        return _worked_out(at_home / self._at_home(row.date), row.date)

    def implied(self, cents: int, came_to: int, currency: str, day: dt.date) -> Rate | None:
        """If no rate is known for `currency`, the one at which the deal's `cents` came to that."""
        if self._known(currency, day):
            return None
        return _worked_out(self._at_home(day) * cents / came_to, day)

    def between(self, currency: str, to: str, day: dt.date) -> Decimal | None:
        """What one unit of `currency` was worth in `to`. None if that is not known."""
        if currency == to:
            return Decimal(1)
        if published := self._published(currency, to, day):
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
        return self._known(self.currency, day) or self._first_rate

    @cached_property
    def _first_rate(self) -> Decimal:
        wallet = Wallet.objects.filter(owner=self.owner, currency=self.currency).earliest("date")
        first = wallet.rate_to(self.owner.currency)
        assert first, "a wallet is never stored without a rate"
        return first.value


def _worked_out(value: Decimal, day: dt.date) -> Rate:
    return Rate(_STORABLE.plus(value), Source.CARRIED, day)
