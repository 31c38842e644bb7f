"""Unsaved models from an account file's records."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from sessions_log.models import (
    BackerLink,
    Chop,
    Movement,
    Period,
    Rebuy,
    Session,
    Stable,
    Stake,
    Ticket,
    Wallet,
)
from sessions_log.own_files import account
from sessions_log.rules.rates import Rate
from sessions_log.rules.staking import Payment
from sessions_log.services.draft import Draft

Wallets = Mapping[UUID, Wallet]


def wallet(record: account.WalletRecord) -> Wallet:
    return Wallet(**_fields(record, {}))


def draft(record: account.SessionRecord, wallets: Wallets) -> Draft:
    fields = _fields(record, wallets)
    parts: dict[str, Any] = {
        name: [model(**vars(part)) for part in fields.pop(name)]
        for name, model in (("periods", Period), ("rebuys", Rebuy), ("backers", Stake))
    }
    parts["periods"].sort(key=lambda period: period.start)
    for stake in parts["backers"]:
        stake.payments = [Payment(**vars(each)).stored() for each in stake.payments]
    tags = list(filter(None, fields.pop("tags")))
    return Draft(Session(**fields), tags, **parts)


def movement(record: account.MovementRecord, wallets: Wallets) -> Movement:
    return Movement(**_fields(record, wallets))


def ticket(record: account.TicketRecord, wallets: Wallets) -> Ticket:
    return Ticket(**_fields(record, wallets))


def stable(record: account.StableRecord) -> Stable:
    return Stable(**_fields(record, {}))


def chop(record: account.ChopRecord) -> Chop:
    return Chop(**_fields(record, {}))


def link(record: account.LinkRecord) -> BackerLink:
    return BackerLink(**_fields(record, {}))


def _fields(record: account.Record, wallets: Wallets) -> dict[str, Any]:
    """Of the links, only wallets are set. The caller sets the others once their rows are stored."""
    fields = {name: value for name, value in vars(record).items() if name not in account.LINKS}
    for name in ("wallet", "to_wallet"):
        if uuid := getattr(record, name, None):
            fields[name] = wallets[uuid]
    for name in ("rates", "latest_rates"):
        if name in fields:
            fields[name] = {rate.to: _stored(rate) for rate in fields[name]}
    return fields


def _stored(rate: account.LatestRateRecord) -> dict[str, str]:
    stored = Rate(rate.value, rate.source, rate.date).stored()
    if isinstance(rate, account.RateRecord):
        stored |= {"of": rate.of, "for": rate.row_date.isoformat()}
    return stored
