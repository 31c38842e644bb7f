"""A stable's statement as plain values. A backer reads it, so each one is picked by name."""

import datetime as dt
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from sessions_log.figures.deal import IN_POSITION, Deal, DealTotals
from sessions_log.figures.ledger import dated_between, days_of
from sessions_log.models import Chop, Movement, Row, Session, Stable
from sessions_log.queries.stables import deal_of
from sessions_log.rates.deal import DealRates
from sessions_log.rules.stables import Standing
from sessions_log.rules.time import month_end

# The columns of a deal that do not move its position, each with its sign.
APART = {"reloads": 1, "sent_back": -1, "own_rakeback": 1, "rakeback_paid": -1}
_SIGNS = IN_POSITION | APART


class Span(NamedTuple):
    """A month, or the whole deal."""

    opening: int
    totals: DealTotals
    closing: int


class ChopLine(NamedTuple):
    date: dt.date
    amount: int
    player_share: Decimal
    players_part: int
    stables_part: int


@dataclass(frozen=True)
class StableStatement:
    name: str
    currency: str
    player_share: Decimal
    shares_rakeback: bool
    end: dt.date | None
    standing: Standing
    open_sessions: int
    whole: Span
    months: dict[dt.date, Span]  # by their first day, latest first; none that has no rows
    chops: list[ChopLine]  # latest first


class Played(NamedTuple):
    """A session's amounts as the site shows them, in its own currency."""

    what: str
    buy_in: int | None
    cash_out: int | None
    expenses: int
    staking: int  # one total, without which the net would not add up


class Entry(NamedTuple):
    """One amount of a row. A session that also has rakeback makes two."""

    date: dt.date
    column: str  # of IN_POSITION or APART
    site: str
    played: Played | None
    currency: str
    rate: Decimal | None  # from `currency` into the deal's, if they differ
    amount: int  # in the deal's
    position: int  # after it


class Statements:
    """Reads one stable's statement, and the entries behind a month of it."""

    def __init__(self, stable: Stable) -> None:
        self._stable, self._deal = stable, deal_of(stable.owner, stable)

    def statement(self) -> StableStatement:
        stable, deal = self._stable, self._deal
        days = map(dt.date.fromordinal, np.unique(days_of(deal.rows)).tolist())
        firsts = sorted({day.replace(day=1) for day in days}, reverse=True)
        chops = Chop.objects.filter(owner=stable.owner, stable=stable, amount__gt=0).reverse()
        return StableStatement(
            name=stable.name,
            currency=stable.currency,
            player_share=stable.player_share,
            shares_rakeback=stable.shares_rakeback,
            end=stable.end,
            standing=deal.standing(),
            open_sessions=int(deal.rows.is_session.sum() - deal.rows.sessions.sum()),
            whole=Span(-deal.opening_makeup, deal.totals(), deal.standing().position),
            months={first: _month(deal, first) for first in firsts},
            chops=[
                ChopLine(it.date, it.amount, it.player_share, it.players_part, it.stables_part)
                for it in chops
            ],
        )

    def entries(self, first: dt.date) -> "Entries":
        return Entries(self._stable, self._deal, first)


def _month(deal: Deal, first: dt.date) -> Span:
    last = month_end(first)
    opening, closing = deal.standing(first - dt.timedelta(1)), deal.standing(last)
    return Span(opening.position, deal.totals(first, last), closing.position)


class Entries:
    """A month's entries in the order of the log. Only the slice that is asked for is read."""

    def __init__(self, stable: Stable, deal: Deal, first: dt.date) -> None:
        self._stable = stable
        rows = deal.rows[dated_between(deal.rows, first, month_end(first))]
        amounts = np.column_stack([getattr(rows, name) * sign for name, sign in _SIGNS.items()])
        listed = amounts != 0
        listed[:, 0] = rows.sessions > 0  # even one that broke even
        row, self._columns = listed.nonzero()
        self._rows, self._amounts = rows[row], amounts[listed]
        steps = self._amounts * (self._columns < len(IN_POSITION))
        self._positions = _month(deal, first).opening + steps.cumsum()

    def __len__(self) -> int:
        return len(self._amounts)

    def __getitem__(self, part: slice) -> list[Entry]:
        owner, currency, names = self._stable.owner, self._stable.currency, list(_SIGNS)
        ids, is_session = self._rows.id[part], self._rows.is_session[part]
        rates = DealRates(owner, currency)
        stored: list[dict[int, Row]] = [
            model.objects.filter(owner=owner, wallet__stable=self._stable)  # type: ignore[misc]
            .select_related("wallet")
            .in_bulk(ids[picked].tolist())
            for model, picked in ((Movement, ~is_session), (Session, is_session))
        ]
        columns = ids, is_session, self._columns[part], self._amounts[part], self._positions[part]
        found = zip(*(each.tolist() for each in columns), strict=True)
        return [
            _entry(row, names[column], amount, position, rates)
            for pk, table, column, amount, position in found
            if (row := stored[table].get(pk))  # unless it was deleted a moment ago
        ]


def _entry(row: Row, column: str, amount: int, position: int, rates: DealRates) -> Entry:
    site, played = row.venue, None
    if isinstance(row, Session):
        site = row.venue or row.site
        if column == "net":
            what = row.what or row.get_kind_display()
            played = Played(what, row.buy_in, row.cash_out, row.expenses, row.staking)
    # A chop is agreed in the deal's currency, whichever wallet paid it.
    is_converted = row.currency != rates.currency and column not in ("chopped", "rakeback_paid")
    rate = rates.of(row) if is_converted else None
    return Entry(row.date, column, site, played, row.currency, rate, amount, position)
