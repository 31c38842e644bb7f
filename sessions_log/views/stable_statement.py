"""A stable's monthly statement. The player's page and a backer's link both show `contents`."""

import datetime as dt
from functools import partial
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from accounts.models import PlayerRequest
from design.tables import Column, Table
from notation import formatting
from notation.filters import result
from sessions_log.figures.deal import IN_POSITION
from sessions_log.models import Stable
from sessions_log.queries.stable_statement import (
    APART,
    ChopLine,
    Entry,
    Span,
    Statements,
)
from sessions_log.replies import owned
from sessions_log.rules.stables import players_part
from sessions_log.views.statement_parts import Address, dated, page_of


def statement(request: PlayerRequest, uuid: UUID) -> HttpResponse:
    stable = owned(request, Stable, uuid)
    context = contents(stable, Address(request.GET, {})) | {"uuid": stable.uuid}
    return render(request, "sessions_log/statements/own.html", context)


def contents(stable: Stable, address: Address) -> dict[str, Any]:
    """Plain values for statements/stable.html: every month, or the one that is asked for."""
    source = Statements(stable)
    deal = source.statement()
    currency, to_chop = deal.currency, deal.standing.to_chop
    players = players_part(to_chop, deal.player_share, currency)
    shared = {
        "deal": deal,
        "share": formatting.share(deal.player_share),
        "players_part": players,
        "stables_part": to_chop - players,
        "today": stable.owner.today(),
        "is_demo": stable.owner.is_demo,
    }
    first = next((day for day in deal.months if f"{day:%Y-%m}" == address.asked("month")), None)
    if not first:
        return shared | {
            "months": _months(deal.months, deal.whole, currency, address),
            "apart": _apart(deal.months, deal.whole, currency),
            "chops": _chops(deal.chops, currency),
        }
    entries, pages = page_of(source.entries(first), address.keeping(month=f"{first:%Y-%m}"))
    span = deal.months[first]
    return shared | {
        "month": formatting.month_heading(first),
        "span": span,
        "closing_means": _("Makeup") if span.closing < 0 else _("To chop") if span.closing else "",
        "changes": _figures(span, IN_POSITION, currency),
        "outside": _figures(span, APART, currency),
        "chops": _chops([it for it in deal.chops if it.date.replace(day=1) == first], currency),
        "entries": _entries(entries, currency),
        "pages": pages,
        "every_month": address.to(),
    }


def _labels() -> dict[str, str]:
    return {
        "net": _("Net"),
        "shared_rakeback": _("Shared rakeback"),
        "expenses": _("Other expenses"),
        "ticket_gain": _("Tickets"),
        "chopped": _("Chopped"),
        "reloads": _("Reloads"),
        "sent_back": _("Sent back"),
        "own_rakeback": _("Player’s own rakeback"),
        "rakeback_paid": _("Rakeback paid"),
    }


def _amount(column: str, cents: int, currency: str) -> str:
    """Only a session's net is a win or a loss, so only that has a colour."""
    if column == "net":
        return result(cents, currency)
    return formatting.money(cents, currency, signed=True) if cents else ""


def _sums(span: Span, columns: dict[str, int], currency: str) -> list[str]:
    return [
        _amount(name, sign * getattr(span.totals, name), currency) for name, sign in columns.items()
    ]


def _figures(span: Span, columns: dict[str, int], currency: str) -> list[tuple[str, str]]:
    count = span.totals.sessions
    net = ngettext("Net of %s session", "Net of %s sessions", count) % formatting.number(count)
    labels = _labels() | {"net": net}
    sums = zip(columns, _sums(span, columns, currency), strict=True)
    return [(labels[name], text) for name, text in sums if text]


def _months(months: dict[dt.date, Span], whole: Span, currency: str, address: Address) -> Table:
    position = partial(formatting.money, currency=currency, signed=True)

    def cells(span: Span) -> list[str]:
        sessions, sums = formatting.number(span.totals.sessions), _sums(span, IN_POSITION, currency)
        return [position(span.opening), sessions, *sums, position(span.closing)]

    def heading(first: dt.date) -> str:
        # Paper gets no link: a PDF would keep its address, and with it a backer's secret.
        return format_html(
            '<a class="no-print" href="{0}">{1}</a><span class="print-only">{1}</span>',
            address.to(month=f"{first:%Y-%m}"),
            formatting.month_heading(first),
        )

    labels = _("Month"), _("Opening position"), _("Sessions"), *map(_labels().get, IN_POSITION)
    columns = [Column(labels[0], ""), *map(Column, labels[1:])]
    return Table(
        [*columns, Column(_("Closing position"), "num lead")],
        [[heading(first), *cells(span)] for first, span in months.items()],
        [[_("Whole deal"), *cells(whole)]] if len(months) > 1 else [],
    )


def _apart(months: dict[dt.date, Span], whole: Span, currency: str) -> Table:
    sums = {first: _sums(span, APART, currency) for first, span in months.items()}
    rows = [
        [formatting.month_heading(first), *cells] for first, cells in sums.items() if any(cells)
    ]
    return Table(
        [Column(_("Month"), ""), *(Column(_labels()[name]) for name in APART)],
        rows,
        [[_("Whole deal"), *_sums(whole, APART, currency)]] if len(rows) > 1 else [],
    )


def _chops(chops: list[ChopLine], currency: str) -> Table:
    money = partial(formatting.money, currency=currency)
    parts = _("Player’s share"), _("Player’s part"), _("Stable’s part")
    rows = [
        [
            formatting.day(chop.date),
            formatting.share(chop.player_share),
            *map(money, (chop.players_part, chop.stables_part, chop.amount)),
        ]
        for chop in chops
    ]
    return Table(
        [Column(_("Date"), ""), *map(Column, parts), Column(_("Chopped"), "num lead")], rows
    )


def _entries(entries: list[Entry], currency: str) -> Table:
    labels = _labels() | {"chopped": _("Chop"), "expenses": _("Expense")}
    labels["reloads"] = pgettext("money from a stable", "Reload")

    def cells(entry: Entry) -> list[str]:
        typed = partial(formatting.money, currency=entry.currency)
        what, amounts = labels[entry.column], [""] * 4
        if played := entry.played:
            what, amounts = played.what, [typed(played.buy_in), typed(played.cash_out)]
            amounts += [typed(played.expenses or None), typed(played.staking or None, signed=True)]
        rate = f"{entry.currency} × {formatting.number(entry.rate, 10, trim=True)}"
        amount = _amount(entry.column, entry.amount, currency)
        position = formatting.money(entry.position, currency, signed=True)
        return [
            dated(formatting.day(entry.date, "MMMd"), what),
            entry.site,
            *amounts,
            rate if entry.rate else "",
            *(["", "", amount] if entry.column in APART else [amount, position, ""]),
        ]

    columns = [
        Column(_("Entry"), ""),
        Column(_("Site"), ""),
        *map(Column, (_("Buy-in"), _("Cash-out"), _("Expenses"), _("Sold or swapped"), _("Rate"))),
        Column(_("Amount"), "num lead"),
        Column(_("Position")),
        Column(_("Outside the position")),
    ]
    return Table(columns, [cells(entry) for entry in entries])
