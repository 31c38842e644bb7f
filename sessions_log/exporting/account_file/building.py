"""Unsaved models from a file's records."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from sessions_log.exporting.account_file.schema import Record
from sessions_log.models import Movement, Period, Rebuy, Session, Stake, Ticket, Wallet
from sessions_log.rules.rates import Rate
from sessions_log.services.draft import Draft

Wallets = Mapping[UUID, Wallet]
# Whoever saves a model makes these links, once there is something to link to.
_LATER = frozenset({"deleted", "paid_with", "ticket", "won_in"})


def wallet(record: Record) -> Wallet:
    return Wallet(**_fields(record, {}))


def draft(record: Record, wallets: Wallets) -> Draft:
    fields = _fields(record, wallets)
    parts: dict[str, Any] = {
        name: [model(**part) for part in fields.pop(name)]
        for name, model in (("periods", Period), ("rebuys", Rebuy), ("backers", Stake))
    }
    parts["periods"].sort(key=lambda period: period.start)
    tags = list(filter(None, fields.pop("tags")))
    return Draft(Session(**fields), tags, **parts)


def movement(record: Record, wallets: Wallets) -> Movement:
    return Movement(**_fields(record, wallets))


def ticket(record: Record, wallets: Wallets) -> Ticket:
    return Ticket(**_fields(record, wallets))


def _fields(record: Record, wallets: Wallets) -> Record:
    fields = {name: value for name, value in record.items() if name not in _LATER}
    for name in ("wallet", "to_wallet"):
        if fields.get(name):
            fields[name] = wallets[fields[name]]
    for name in ("rates", "latest_rates"):
        if name in fields:
            fields[name] = {rate["to"]: _stored(rate) for rate in fields[name]}
    return fields


def _stored(rate: Record) -> dict[str, str]:
    row = {name: str(rate[name]) for name in ("of", "for") if name in rate}
    return Rate(rate["value"], rate["source"], rate["date"]).stored() | row
