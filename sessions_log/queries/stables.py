"""A player's stables, and each one's rows in the deal's currency."""

import datetime as dt
import json
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from typing import Any

import numpy as np
from django.db.models import F, QuerySet, TextField
from django.db.models.functions import Cast

from accounts.models import Player
from sessions_log.figures.deal import COLUMNS, Deal
from sessions_log.figures.ledger import Ints, Table
from sessions_log.models import Movement, Session, Stable, Wallet
from sessions_log.models.compiled import Compiled, Slot
from sessions_log.queries.columns import OWN_NET, columns_of
from sessions_log.queries.selection import FINISHED
from sessions_log.rates.deal import DealRates
from sessions_log.rules.money import RAKEBACK, TRANSFERS, Amounts
from sessions_log.rules.time import last_current_day

_ORDER = ("position", "sequence", "id")
_MONEY = ("net", "rakeback", "transfer")
_AS_TYPED = {"net": OWN_NET, "rakeback": F("rakeback"), "transfer": F("transfer")}
_AT_HOME = {name: F(f"home_{name}") for name in _MONEY}
Part = dict[str, Any]  # some rows' columns. One that is left out is all zeros.


@Compiled
def _stables(owner: Slot) -> QuerySet[Stable]:
    return Stable.objects.filter(owner=owner)


def stables_of(owner: Player) -> list[Stable]:
    return _stables.instances(owner.pk)


def deal_of(owner: Player, stable: Stable) -> Deal:
    """Rows that are dated ahead are left out, as they are from balances."""
    last_day, rates = last_current_day(owner.today()), DealRates(owner, stable.currency)
    wallets = Wallet.objects.filter(owner=owner, stable=stable)
    current = {"owner": owner, "date__lte": last_day}
    parts = [
        _sessions(Session.objects.filter(wallet=wallet, **current), wallet, rates)
        for wallet in wallets
    ]
    moved = Movement.objects.filter(wallet__in=wallets, **current)
    parts += [
        {name: [value] for name, value in _movement(each, rates)}
        for each in moved.select_related("wallet", "to_wallet", "chop")
    ]

    def joined(name: str) -> Ints:
        each = (part.get(name, np.zeros(len(part["id"]), np.int64)) for part in parts)
        return np.concatenate([np.zeros(0, np.int64), *each])

    columns: Part = {name: joined(name) for name in (*_ORDER, *COLUMNS, "is_session")}
    columns["shared_rakeback" if stable.shares_rakeback else "own_rakeback"] = joined("rakeback")
    transfers = joined("transfer")
    columns["reloads"], columns["sent_back"] = transfers.clip(0), (-transfers).clip(0)
    columns["is_session"] = columns["is_session"] > 0
    order = np.lexsort([columns["sequence"], columns["position"]])
    return Deal(stable.opening_makeup, Table(columns)[order])


def _sessions(sessions: QuerySet[Session], wallet: Wallet, rates: DealRates) -> Part:
    """One wallet's sessions. Few deals need amounts that are not stored already."""
    order = {name: F(name) for name in _ORDER}
    stored = _AS_TYPED if wallet.currency == rates.currency else _AT_HOME
    part = columns_of(sessions, {**order, **stored, "sessions": FINISHED})
    if rates.currency not in (wallet.currency, rates.owner.currency):
        converted = _converted(sessions, wallet, rates)
        amounts = [converted.get(pk, Amounts()) for pk in part["id"].tolist()]
        for name in _MONEY:
            part[name] = np.array([getattr(each, name) or 0 for each in amounts], np.int64)
    return part | {"is_session": np.ones_like(part["id"])}


def _converted(sessions: QuerySet[Session], wallet: Wallet, rates: DealRates) -> dict[int, Amounts]:
    """By id. A day's sessions nearly always share their rates, so each is worked out once."""

    @cache
    def rate(day: dt.date, stored: str) -> Decimal:
        return rates.of(Session(wallet=wallet, date=day, rates=json.loads(stored)))

    rows = sessions.values_list("pk", "date", Cast("rates", TextField()), *Amounts._fields)
    return {
        pk: Amounts(*amounts).converted(rate(day, stored), rates.currency)
        for pk, day, stored, *amounts in rows
    }


def _movement(movement: Movement, rates: DealRates) -> Iterator[tuple[str, int]]:
    yield from ((name, getattr(movement, name)) for name in _ORDER)
    if chop := movement.chop:
        yield "chopped", chop.amount
        yield "players_part", chop.players_part
        yield "rakeback_paid", chop.rakeback
        return
    cents = rates.converted(movement.effect, movement)
    if movement.kind in TRANSFERS:
        yield "transfer", cents
    elif movement.kind in RAKEBACK:
        yield "rakeback", cents
    elif movement.kind == Movement.Kind.TICKET:
        yield "ticket_gain", cents
    else:
        yield "expenses", -cents
