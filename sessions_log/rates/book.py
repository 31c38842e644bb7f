"""Finds the exchange rate for a player's row. An unknown rate is None, never 1:1."""

import datetime as dt
import json
from decimal import Decimal
from functools import cached_property, partial
from typing import Any

from django.db.models import QuerySet

from accounts.models import Player
from sessions_log.models import Movement, RateState, Session, Wallet
from sessions_log.models.compiled import Compiled, Slot
from sessions_log.rates.ecb import History
from sessions_log.rules.rates import Rate, Source


@Compiled
def _wallets(owner: Slot, currency: Slot) -> QuerySet[Any]:
    wallets = Wallet.objects.filter(owner=owner, currency=currency)
    return wallets.values_list("latest_rates", "rates")


def _last_stated_row(model: Any, owner: Slot, currency: Slot, day: Slot) -> Any:
    rows = model.objects.filter(
        owner=owner, rate_state=RateState.STATED, wallet__currency=currency, date__lte=day
    )
    return rows.order_by("-date", "-sequence").values_list("rates")[:1]


_LAST_STATED = [Compiled(partial(_last_stated_row, model)) for model in (Session, Movement)]


class RateBook:
    """Rates into the player's currency, remembered for the length of one request."""

    def __init__(self, owner: Player) -> None:
        self.owner = owner
        self._found: dict[tuple[str, dt.date], Rate | None] = {}

    @cached_property
    def ecb(self) -> History:
        return History()

    def on(self, currency: str, day: dt.date) -> Rate | None:
        if (currency, day) not in self._found:
            rate = self.ecb.rate(currency, self.owner.currency, day)
            if not rate and (stated := self._last_stated(currency, day)):
                rate = stated._replace(source=Source.CARRIED)
            self._found[currency, day] = rate
        return self._found[currency, day]

    def roughly(self, currency: str, day: dt.date) -> Decimal | None:
        """A rate to check a typed one against. Any day's will do if this day has none."""
        if currency == self.owner.currency:
            return Decimal(1)
        rate = self.on(currency, day) or self.latest(currency)
        return rate.value if rate else None

    def latest(self, currency: str) -> Rate | None:
        """The rate for valuing balances: the newer of the ECB's and the player's own."""
        today = self.owner.today()
        published = self.ecb.last_rate(currency, self.owner.currency, today)
        rates = filter(None, [self._last_stated(currency, today), published])
        return max(rates, key=lambda rate: rate.date, default=None)

    def _last_stated(self, currency: str, day: dt.date) -> Rate | None:
        wallets = _wallets.rows(self.owner.pk, currency)
        stored = [latest for latest, _ in wallets]
        for query in _LAST_STATED:
            stored += [rates for (rates,) in query.rows(self.owner.pk, currency, day)]
        stored += [first for _, first in wallets]
        rates = (Rate.load(json.loads(each).get(self.owner.currency)) for each in stored)
        stated = (rate for rate in rates if rate and rate.stated and rate.date <= day)
        return max(stated, key=lambda rate: rate.date, default=None)
