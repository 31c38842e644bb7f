"""The rate that each row gets, and the currencies that have to be asked for."""

import datetime as dt
from decimal import Decimal

from accounts.models import Player
from notation.currencies import LARGEST_AMOUNT
from sessions_log.importing.choices import Choices
from sessions_log.models import Rated
from sessions_log.rates.book import RateBook
from sessions_log.reading import rows
from sessions_log.reading.rows import FileRow
from sessions_log.rules.rates import Rate, Source

Stating = FileRow | rows.Wallet
_ABOVE_ANY_PUBLISHED = 10**7  # the old lira, to a pound
_NEAR = Decimal("0.1")


class Rates:
    def __init__(self, owner: Player, choices: Choices) -> None:
        self.home, self.book = owner.currency, RateBook(owner)
        self.typed = {currency: Decimal(rate) for currency, rate in choices.rates.items()}
        self._published: dict[tuple[str, dt.date], Rate | None] = {}
        self._first_unrated: dict[str, dt.date] = {}
        self.from_file = self.unused = 0  # rows whose own rate applies, and does not

    def published(self, currency: str, day: dt.date) -> Rate | None:
        if (currency, day) not in self._published:
            self._published[currency, day] = self.book.ecb.rate(currency, self.home, day)
        return self._published[currency, day]

    def stated(self, row: Stating, day: dt.date) -> Decimal | None:
        """The file's rate, if it converts to the player's currency."""
        if not row.rate or row.rate_currency:
            return row.rate if row.rate_currency == self.home else None
        # The file does not say to what, but a rate this close to the day's can only be to ours.
        usual = self.published(row.currency, day)
        return row.rate if usual and abs(row.rate / usual.value - 1) < _NEAR else None

    def count(self, row: FileRow) -> None:
        if self.stated(row, row.date):
            self.from_file += 1
        else:
            self.unused += bool(row.rate)
            self.need(row.currency, row.date)

    def need(self, currency: str, day: dt.date) -> None:
        if not self.published(currency, day):
            self._first_unrated[currency] = min(day, self._first_unrated.get(currency, day))

    def asked(self) -> list[str]:
        """The currencies that have a day with no rate from the file, the bank or the log."""
        return sorted(
            currency
            for currency, day in self._first_unrated.items()
            if currency in self.typed or not self.book.on(currency, day)
        )

    def surely_converts(self, row: FileRow) -> int:
        """An amount that is not too large at any rate that this row may get."""
        rate = max(row.rate or 0, self.typed.get(row.currency, 0))
        published = self.published(row.currency, row.date)
        known = max(rate, published.value if published else 0) or _ABOVE_ANY_PUBLISHED
        return int(LARGEST_AMOUNT / max(known, 1))

    def give(self, to: Rated, row: Stating | None = None) -> None:
        """Where this gives none, the log's own rule finds one."""
        currency, day = to.currency, to.date
        if row and row.rate and row.rate_currency not in ("", currency):
            # Kept even to another currency, in case that becomes the player's.
            to.set_rate(row.rate_currency, Rate(row.rate, Source.FILE, day))
        if currency == self.home or to.rate_to(self.home):
            return
        if row and (rate := self.stated(row, day)):
            to.set_rate(self.home, Rate(rate, Source.FILE, day))
        elif currency in self.typed and not self.published(currency, day):
            to.set_rate(self.home, Rate(self.typed[currency], Source.TYPED, day))
