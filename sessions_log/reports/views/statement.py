"""The yearly statement, made to be printed."""

import datetime as dt
from collections.abc import Callable, Iterator
from itertools import pairwise
from operator import attrgetter
from typing import Any, NamedTuple

from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from accounts.models import PlayerRequest
from calculators.wording import Text
from design.tables import Column, Table
from notation.filters import result
from notation.formatting import money, number
from sessions_log.figures import diary
from sessions_log.figures.statement import StatementTotals, totals_between
from sessions_log.queries.diary import entries_of, has_tax_details
from sessions_log.queries.ledger import ledger_between
from sessions_log.queries.selection import ALL
from sessions_log.queries.trips import trips_among
from sessions_log.reports.diary import MOST_UNFOLDED, DiaryPage, Line, trip_rows
from sessions_log.reports.views.page import render_tab
from sessions_log.reports.year import Year


class StatementColumn(NamedTuple):
    label: Text
    cents: Callable[[StatementTotals], int]
    signed: bool = False
    show: str = "sessions"  # the rows behind it

    def text(self, totals: StatementTotals, currency: str) -> str:
        """The amount, or "" for none."""
        cents = self.cents(totals)
        return (result if self.signed else money)(cents, currency) if cents else ""

    def line(self, totals: StatementTotals, page: DiaryPage) -> Line:
        value = self.text(totals, page.currency)
        return Line(self.show, self.label, value, page.rows_link(show=self.show))


NET = StatementColumn(_("Net"), attrgetter("summary.net"), signed=True)
TOTAL = StatementColumn(_("Total"), attrgetter("total"), signed=True)
PARTS_OF_NET = [
    StatementColumn(_("Buy-ins"), attrgetter("buy_ins")),
    StatementColumn(_("Cash-outs"), attrgetter("cash_outs")),
    StatementColumn(_("Results entered alone"), attrgetter("stated"), signed=True),
    StatementColumn(_("Backers and swaps"), attrgetter("staking"), signed=True),
    StatementColumn(_("Expenses"), attrgetter("summary.session_expenses")),
]
BESIDE_NET = [
    StatementColumn(_("Rakeback and bonuses"), attrgetter("summary.rakeback"), show="rakeback"),
    StatementColumn(_("Jackpots and promotions"), attrgetter("summary.jackpots"), show="jackpots"),
    StatementColumn(_("Income from stables"), attrgetter("income"), show="income"),
    StatementColumn(
        _("Expenses outside sessions"), attrgetter("summary.other_expenses"), show="other-expenses"
    ),
    StatementColumn(
        _("Gain or loss on tickets"), attrgetter("summary.ticket_gain"), True, show="tickets"
    ),
]
ABOUT_TOTAL = _(
    "The total is your sessions’ net, as on the dashboard, with any rakeback, tickets and "
    "other expenses."
)


def statement(request: PlayerRequest) -> HttpResponse:
    player, year = request.user, Year(request)
    firsts = [dt.date(year.number + month // 12, month % 12 + 1, 1) for month in range(13)]
    ledger = ledger_between(player, firsts[0], firsts[-1], year.selection)
    with_income = year.whose != ALL
    months = {days[0]: totals_between(ledger, *days, with_income) for days in pairwise(firsts)}
    whole = totals_between(ledger, firsts[0], firsts[-1], with_income)
    # With nothing beside it, the net would only repeat the total.
    has_more = any(each.cents(totals) for each in BESIDE_NET for totals in months.values())
    parts = [NET, *BESIDE_NET] if has_more else []
    is_detailed = player.uses_taxes or has_tax_details(player, year.selection)
    page = DiaryPage(entries_of(player, year.selection) if is_detailed else [], year.filters)
    totals = diary.totals_of(page.entries)
    notes = [*[str(ABOUT_TOTAL)] * (has_more and not page.entries), *year.notes(page.entries)]
    sessions = Line("sessions", _("Sessions"), _sessions(whole), page.rows_link(show="sessions"))
    columns = [*PARTS_OF_NET, *parts, TOTAL]
    if page.entries:  # the details have the rest
        columns, parts = [*PARTS_OF_NET, NET], parts[:1]
    return render_tab(
        request,
        "statement",
        ledger,
        asked=year,
        year=str(year.number),
        years=[str(each) for each in year.years],
        whole=whole,
        months=months,
        rows=page.rows_link(),
        parts=[sessions, *(each.line(whole, page) for each in parts)],
        table=_table(months, whole, columns, page),
        transfers=list(_not_in_the_total(page, whole, totals[diary.WITHHELD])),
        notes=" ".join(notes),
        **(_details(page, year, totals) if page.entries else {}),
    )


def _details(page: DiaryPage, year: Year, totals: dict[str, int]) -> dict[str, Any]:
    head, months = page.diary()
    return {
        "sides": list(page.sides(totals)),
        "by_month": page.months(),
        "trips": list(trip_rows(trips_among(year.owner, page.entries), year.filters)),
        "head": head,
        "diary": months,
        "is_unfolded": len(page.entries) <= MOST_UNFOLDED,
    }


def _not_in_the_total(page: DiaryPage, whole: StatementTotals, withheld: int) -> Iterator[Line]:
    amounts = {
        diary.WITHHELD: withheld,
        "deposits": whole.summary.deposits,
        "withdrawals": whole.summary.withdrawals,
        "chops": whole.summary.chopped,
        "income": whole.summary.income - whole.income,
    }
    return (page.line(key, cents) for key, cents in amounts.items() if cents)


def _sessions(totals: StatementTotals) -> str:
    return number(totals.summary.sessions or None)


def _table(
    months: dict[dt.date, StatementTotals],
    whole: StatementTotals,
    columns: list[StatementColumn],
    page: DiaryPage,
) -> Table:
    """A row for each month with a session or an amount, and one for the year.

    The last column is the row's main figure, and shows even when it is zero.
    """
    *parts, last = columns

    def row(first: dt.date | None, totals: StatementTotals) -> list[str]:
        amounts = (each.text(totals, page.currency) for each in parts)
        total = result(last.cents(totals), page.currency)
        return [page.month_link(first), _sessions(totals), *amounts, total]

    return Table(
        [
            Column(_("Month"), css=""),
            Column(_("Sessions")),
            *(Column(each.label) for each in parts),
            Column(last.label, "num lead"),
        ],
        [
            row(first, totals)
            for first, totals in months.items()
            if totals.summary.sessions or any(each.cents(totals) for each in columns)
        ],
        [row(None, whole)],
    )
