"""The yearly statement, made to be printed."""

import datetime as dt
from collections.abc import Callable, Iterator
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from django.http import HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from accounts.models import Player, PlayerRequest
from calculators.wording import Text
from design.tables import Column, Table
from notation.filters import result
from notation.formatting import day, money, number
from sessions_log.figures.statement import StatementTotals, totals_between
from sessions_log.models import Ticket, Wallet
from sessions_log.queries.dimensions import YEAR
from sessions_log.queries.ledger import ledger_between, years_of
from sessions_log.reports.views.page import render_tab


class StatementColumn(NamedTuple):
    label: Text
    cents: Callable[[StatementTotals], int]
    signed: bool = False

    def text(self, totals: StatementTotals, currency: str) -> str:
        """The amount, or "" for none."""
        cents = self.cents(totals)
        return (result if self.signed else money)(cents, currency) if cents else ""


NET = StatementColumn(_("Net"), attrgetter("summary.net"), signed=True)
PARTS_OF_NET = [
    StatementColumn(_("Buy-ins"), attrgetter("buy_ins")),
    StatementColumn(_("Cash-outs"), attrgetter("cash_outs")),
    StatementColumn(_("Results entered alone"), attrgetter("stated"), signed=True),
    StatementColumn(_("Backers and swaps"), attrgetter("staking"), signed=True),
    StatementColumn(_("Expenses"), attrgetter("summary.session_expenses")),
]
BESIDE_NET = [
    StatementColumn(_("Rakeback and bonuses"), attrgetter("summary.rakeback")),
    StatementColumn(_("Expenses outside sessions"), attrgetter("summary.other_expenses")),
    StatementColumn(_("Gain or loss on tickets"), attrgetter("summary.ticket_gain"), signed=True),
]
TRANSFERS = [
    StatementColumn(_("Deposits"), attrgetter("summary.deposits")),
    StatementColumn(_("Withdrawals"), attrgetter("summary.withdrawals")),
]


def statement(request: PlayerRequest) -> HttpResponse:
    years, today, currency = years_of(request.user), request.user.today(), request.user.currency
    asked = request.GET.get("year", "")
    year = int(asked) if asked in YEAR.starts else max(years, default=today.year)
    firsts = [dt.date(year + month // 12, month % 12 + 1, 1) for month in range(13)]
    ledger = ledger_between(request.user, firsts[0], firsts[-1])
    months = {first: totals_between(ledger, first, after) for first, after in pairwise(firsts)}
    whole = totals_between(ledger, firsts[0], firsts[-1])
    # With nothing beside it, the net would only repeat the total.
    has_more = any(each.cents(totals) for each in BESIDE_NET for totals in months.values())
    parts = [NET, *BESIDE_NET] if has_more else []

    def figures(columns: list[StatementColumn]) -> list[tuple[Text, str]]:
        return [(each.label, each.text(whole, currency)) for each in columns if each.cents(whole)]

    return render_tab(
        request,
        "statement",
        ledger,
        year=str(year),
        years=[str(each) for each in years],
        whole=whole,
        months=months,
        parts=[(_("Sessions"), _sessions(whole)), *figures(parts)],
        table=_table(months, whole, [*PARTS_OF_NET, *parts], currency),
        transfers=figures(TRANSFERS),
        notes=" ".join(map(str, _notes(request.user, has_more))),
        today=today,
    )


def _sessions(totals: StatementTotals) -> str:
    return number(totals.summary.sessions or None)


def _table(
    months: dict[dt.date, StatementTotals],
    whole: StatementTotals,
    columns: list[StatementColumn],
    currency: str,
) -> Table:
    """A row for each month in which there was a session or an amount, and one for the year."""

    def row(name: str, query: str, totals: StatementTotals) -> list[str]:
        link = format_html('<a href="{}?{}">{}</a>', reverse("log"), query, name)
        amounts = (each.text(totals, currency) for each in columns)
        return [link, _sessions(totals), *amounts, result(totals.total, currency)]

    year = str(min(months).year)
    return Table(
        [
            Column(_("Month"), css=""),
            Column(_("Sessions")),
            *(Column(each.label) for each in columns),
            Column(_("Total"), "num lead"),
        ],
        [
            row(str(capfirst(day(first, "MMM"))), f"month={first:%Y-%m}", totals)
            for first, totals in months.items()
            if totals.summary.sessions or any(each.cents(totals) for each in columns)
        ],
        [row(year, f"year={year}", whole)],
    )


def _notes(owner: Player, has_more: bool) -> Iterator[Text]:
    if has_more:
        yield _(
            "The total is your sessions’ net, as on the dashboard, with any rakeback, tickets and "
            "other expenses."
        )
    if Wallet.objects.filter(owner=owner).exclude(currency=owner.currency).exists():
        yield _("Other currencies are converted at the rate of the day.")
    if Ticket.objects.filter(owner=owner).exists():
        yield _("Tickets are in buy-ins and cash-outs at their face value.")
    yield _("This is a record of what you entered. It computes no tax.")
