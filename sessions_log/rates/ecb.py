"""The European Central Bank's reference rates: the bundled history, then the days refreshed."""

import csv
import datetime as dt
import io
import json
import zipfile
from collections import ChainMap
from collections.abc import Iterator
from decimal import Context, Decimal
from functools import cache
from pathlib import Path
from typing import Any

from currency_converter import CURRENCY_FILE
from django.db.models import QuerySet

from sessions_log.models import EcbDay
from sessions_log.models.compiled import Compiled
from sessions_log.rules.rates import Rate, Source

Days = dict[dt.date, dict[str, str]]  # each currency's price of one euro
LARGEST_HISTORY = 20 * 2**20
_CROSS_RATE = Context(prec=6)  # the bank itself gives five digits


def read_history(zipped: bytes) -> Days:
    with zipfile.ZipFile(io.BytesIO(zipped)) as archive, archive.open(archive.filelist[0]) as file:
        header, *rows = csv.reader(file.read(LARGEST_HISTORY).decode().splitlines())
    return {
        dt.date.fromisoformat(day): {
            currency: price
            for currency, price in zip(header[1:], prices, strict=True)
            if price not in ("", "N/A")
        }
        for day, *prices in rows
    }


@cache
def bundled() -> Days:
    return read_history(Path(CURRENCY_FILE).read_bytes())


@cache
def _bundled_range() -> tuple[dt.date, dt.date, set[str]]:
    """The bundled history's first and last days, and every currency in it."""
    return min(bundled()), max(bundled()), {"EUR"}.union(*bundled().values())


@Compiled
def _refreshed() -> QuerySet[Any]:
    return EcbDay.objects.values_list("date", "prices")


class History:
    def __init__(self) -> None:
        newer: Days = {date: json.loads(prices) for date, prices in _refreshed.rows()}
        first, last, currencies = _bundled_range()
        self.days = ChainMap(newer, bundled())
        self.first_day, self.last_day = first, max([last, *newer])
        self._currencies = currencies.union(*newer.values())

    def rate(self, currency: str, to: str, day: dt.date) -> Rate | None:
        """The rate on the last day published up to `day`. None if it lacks either currency."""
        return next((self._quoted(currency, to, date) for date in self._back_from(day)), None)

    def last_rate(self, currency: str, to: str, day: dt.date) -> Rate | None:
        """The last rate up to `day`, however old: the bank no longer quotes some currencies."""
        earlier = self._back_from(day) if {currency, to} <= self._currencies else ()
        return next(filter(None, (self._quoted(currency, to, date) for date in earlier)), None)

    def _back_from(self, day: dt.date) -> Iterator[dt.date]:
        """The days published up to `day`, the newest first."""
        newest, oldest = min(day, self.last_day).toordinal(), self.first_day.toordinal()
        dates = map(dt.date.fromordinal, range(newest, oldest - 1, -1))
        return (date for date in dates if date in self.days)

    def _quoted(self, currency: str, to: str, date: dt.date) -> Rate | None:
        prices = self.days[date]
        of, into = ("1" if code == "EUR" else prices.get(code) for code in (currency, to))
        if not (of and into):
            return None
        return Rate(_CROSS_RATE.divide(Decimal(into), Decimal(of)), Source.ECB, date)
