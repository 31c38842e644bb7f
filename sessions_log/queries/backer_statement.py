"""One backer's shares as plain values. The backer reads them, so each one is picked by name."""

import datetime as dt
from dataclasses import dataclass
from typing import NamedTuple

from accounts.models import Player
from sessions_log.models import Stake
from sessions_log.queries.backers import accounts_of
from sessions_log.rules.words import folded


class Share(NamedTuple):
    date: dt.date
    site: str
    what: str
    currency: str
    buy_in: int | None
    cash_out: int | None  # None until the session is finished
    is_swap: bool
    terms: str  # such as `20% × 1.2`
    pays: int
    gets: int
    handed_over: int
    owed: int


class Paid(NamedTuple):
    date: dt.date | None
    currency: str
    amount: int  # to the backer, or below zero from them


@dataclass(frozen=True)
class BackerStatement:
    owed: dict[str, int]  # to the backer, in each currency
    shares: list[Share]  # latest first, as the payments are
    payments: list[Paid]


def backer_statement(owner: Player, backer: str) -> BackerStatement:
    accounts = [each for (name, _), each in accounts_of(owner).items() if name == folded(backer)]
    stakes = [stake for each in accounts for stake in each.outstanding + each.settled]
    stakes.sort(key=lambda stake: (stake.session.position, stake.session.sequence), reverse=True)
    payments = [
        Paid(it.date, each.currency, it.amount) for each in accounts for it in each.payments
    ]
    return BackerStatement(
        owed={each.currency: each.owed for each in accounts},
        shares=[_share(stake) for stake in stakes],
        payments=sorted(payments, key=lambda each: each.date or dt.date.min, reverse=True),
    )


def _share(stake: Stake) -> Share:
    session, terms = stake.session, stake.stored_terms
    return Share(
        date=session.date,
        site=session.venue or session.site,
        what=session.what or session.get_kind_display(),
        currency=session.currency,
        buy_in=session.buy_in,
        cash_out=session.cash_out,
        is_swap=stake.kind == Stake.Kind.SWAP,
        terms=stake.share,
        pays=terms.pays,
        gets=terms.gets,
        handed_over=stake.handed_over,
        owed=stake.owed,
    )
