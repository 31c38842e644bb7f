"""Newer rates from the ECB, in place of provisional ones."""

import datetime as dt

from django.db.models import Q

from accounts.models import Player
from sessions_log.models import EcbDay, RateState
from sessions_log.rates.book import RateBook
from sessions_log.rates.download import newer_days
from sessions_log.rates.ecb import History
from sessions_log.services import storage
from sessions_log.services.revaluing import revalue


def refresh_history(url: str) -> dt.date:
    """Returns the last day that now has rates."""
    days = [EcbDay(date=date, prices=prices) for date, prices in sorted(newer_days(url).items())]
    EcbDay.objects.bulk_create(
        days, update_conflicts=True, unique_fields=["date"], update_fields=["prices"]
    )
    return History().dates[-1]


def replace_provisional(owner: Player) -> None:
    with storage.writing(owner):
        book, provisional = RateBook(owner), Q(rate_state=RateState.PROVISIONAL)
        revalue(owner, book, lambda row: book.on(row.currency, row.date), provisional)
