"""Newer rates from the ECB, in place of those of earlier days."""

import datetime as dt

from accounts.models import Player
from accounts.working_copy import starts_over
from sessions_log.models import EcbDay, Rated, RateState, Wallet
from sessions_log.rates.book import RateBook
from sessions_log.rates.download import newer_days
from sessions_log.rates.ecb import History
from sessions_log.rules.rates import Rate
from sessions_log.services import storage
from sessions_log.services.revaluing import RATED, revalue


def refresh_history(url: str) -> dt.date:
    """Returns the last day that now has rates."""
    days = [EcbDay(date=date, prices=prices) for date, prices in sorted(newer_days(url).items())]
    EcbDay.objects.bulk_create(
        days, update_conflicts=True, unique_fields=["date"], update_fields=["prices"]
    )
    return History().last_day


@starts_over
def replace_provisional(owner: Player) -> None:
    """Look up again each rate that is older than its row's day, unless the player stated it."""
    book = RateBook(owner)
    outdated = {model: _outdated(model, book) for model in RATED}
    if count := sum(map(len, outdated.values())):
        with storage.writing(owner, count):
            book = RateBook(owner)  # their currency may have changed since
            revalue(owner, book, lambda row: _newer_rate(row, book), outdated)


def _outdated(model: type[Rated], book: RateBook) -> list[int]:
    looked_up = RateState.FOUND, RateState.PROVISIONAL
    rows = RATED[model].filter(owner=book.owner, rate_state__in=looked_up)
    if model is not Wallet:
        rows = rows.only("date", "rates", "wallet").prefetch_related("wallet")
    return [row.pk for row in rows.iterator(storage.CHUNK) if _newer_rate(row, book)]


def _newer_rate(row: Rated, book: RateBook) -> Rate | None:
    had = row.rate_to(book.owner.currency)
    if not had or had.stated or had.date >= row.date:
        return None
    found = book.on(row.currency, row.date)
    return found if found != had else None
