"""The log's table. Its cells are written here, since a template takes several times as long."""

import datetime as dt
from collections.abc import Iterator
from functools import cache
from html import escape
from itertools import groupby
from typing import Any, NamedTuple
from urllib.parse import urlencode
from uuid import UUID

from django.http import QueryDict
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from accounts.models import Player
from design.tables import Column, Table
from notation import formatting
from notation.filters import result, result_number, signed_money
from sessions_log.figures.days import Day
from sessions_log.models import Movement, RateState, Session
from sessions_log.queries.log import Listing, LogLine

HEADINGS = {
    "date": gettext_lazy("Date"),
    "venue": gettext_lazy("Session"),
    "hours": gettext_lazy("Hours"),
    "buy_in": gettext_lazy("Buy-in"),
    "cash_out": gettext_lazy("Cash-out"),
    "net": pgettext_lazy("narrow column", "Net"),
    "big_blinds": gettext_lazy("BB"),
    "hourly": pgettext_lazy("narrow column", "Hourly"),
    "bankroll": gettext_lazy("Bankroll"),
}
LONGEST_NOTE = 60
_ANY_UUID = UUID(int=0)


class Group(NamedTuple):
    """The lines of one day, or of the whole page if it is not sorted by date."""

    heading: str
    total: Day | None  # None where it would only repeat one session's net
    rows: SafeString
    is_one_line: bool  # on a wide screen, such a day needs no heading


class LogTable:
    """With `selecting`, a line's title is the label of its tick box instead of a link."""

    def __init__(
        self, listing: Listing, player: Player, sort: str, back: str, selecting: bool
    ) -> None:
        self.listing, self.sort, self.selecting = listing, sort, selecting
        self.currency, self.year = player.currency, player.today().year
        self.by_date = sort.removeprefix("-") == "date"
        self.links = {
            model: reverse(name, args=[_ANY_UUID]) + "?" + urlencode({"next": back})
            for model, name in ((Session, "edit_session"), (Movement, "edit_movement"))
        }
        sessions = [line.row for line in listing.page if isinstance(line.row, Session)]
        # A word that would be on every line tells the player nothing.
        self.where = {True: _("Live"), False: _("Online")}
        self.mixes_where = len({each.live for each in sessions}) > 1
        self.mixes_kinds = len({each.kind for each in sessions}) > 1
        self.buy_in = cache(_money)  # a page repeats a few buy-ins

    def parts(self, query: QueryDict) -> tuple[list[Column], list[Group]]:
        """The columns that have a value, and the lines. The columns' links keep `query`."""
        days = list(self._days())
        cells = [[self._cells(line, alone) for line in lines] for _day, lines, alone in days]
        kept = {name: value for name, value in query.items() if name not in ("sort", "page")}
        columns = [self._column(key, kept) for key in HEADINGS]
        table = Table(columns, [row for rows in cells for row in rows])
        rows = iter(table.sections[0])
        groups = []
        for date, lines, alone in days:
            html = SafeString("".join(_row(next(rows)) for _line in lines))
            groups.append(Group(self._heading(date), self._total(date), html, alone))
        return table.head, groups

    def _days(self) -> Iterator[tuple[dt.date | None, list[LogLine], bool]]:
        lines = self.listing.page.object_list
        for date, grouped in groupby(lines, lambda line: line.row.date if self.by_date else None):
            day = list(grouped)
            yield date, day, len(day) == 1 and not self._total(date)

    def _total(self, date: dt.date | None) -> Day | None:
        total = date and self.listing.days.get(date)
        return total if total and total.sessions > 1 else None

    def _heading(self, date: dt.date | None) -> str:
        return formatting.day(date, "MMMEd" if date.year == self.year else "yMMMEd") if date else ""

    def _column(self, key: str, query: dict[str, Any]) -> Column:
        first, second = (key, f"-{key}") if key == "venue" else (f"-{key}", key)
        order = {key: "ascending", f"-{key}": "descending"}.get(self.sort, "")
        link = "?" + urlencode(query | {"sort": second if self.sort == first else first})
        css = key + " num" * (key not in ("date", "venue")) + " sorted" * bool(order)
        label, hint = str(HEADINGS[key]), ""
        if key == "bankroll" and not self.listing.has_bankroll:
            label = _("Running total")
        elif key == "bankroll" and self.listing.has_stables:
            hint = _("That of whoever owns the wallet: you or a stable, each at the day’s rates.")
        elif key == "bankroll" and self.listing.has_other_currency:
            hint = _(
                "Each amount here is at the exchange rate of its own day. The dashboard’s bankroll "
                "is at the latest rates, so the two differ by the currency gain."
            )
        return Column(label, css, hint, link, order)

    def _cells(self, line: LogLine, alone: bool) -> list[str]:
        """The HTML for each of HEADINGS."""
        row = line.row
        bankroll = _money(line.bankroll, self.currency)
        if isinstance(row, Movement):
            change = escape(signed_money(row.change, self.currency)) if row.change else ""
            title = self._title(row, self._about_movement(row))
            net = change and f'<span class="muted">{change}</span>'
            return [self._when(row.date, None, alone), title, "", "", "", net, "", "", bankroll]
        hours = formatting.duration(row.seconds) if row.seconds else ""
        if row.state != Session.State.FINISHED:
            net = f'<span class="badge warning">{escape(row.get_state_display())}</span>'
        else:
            net = result(row.home_net, self.currency)
        return [
            self._when(row.date, row.start_time, alone),
            self._title(row, self._about_session(row, hours, line.tags)),
            hours,
            self.buy_in(row.buy_in, row.currency),
            _money(row.cash_out, row.currency),
            net,
            "" if (blinds := row.net_in_big_blinds) is None else result_number(blinds),
            result(row.home_hourly, self.currency) if hours else "",
            bankroll,
        ]

    def _when(self, date: dt.date, start: dt.time | None, alone: bool) -> str:
        day = formatting.day(date) if not self.by_date else self._heading(date) if alone else ""
        return day if start is None else f"{day}<small>{formatting.clock(start)}</small>"

    def _title(self, row: Session | Movement, about: Iterator[str]) -> str:
        title = escape(str(row))
        if self.selecting:
            box = f'<input type="checkbox" name="rows" value="{row.uuid}">'
            title = f"<label>{box}{title}</label>"
        else:
            link = self.links[type(row)].replace(str(_ANY_UUID), str(row.uuid), 1)
            title = f'<a href="{link}">{title}</a>'
        details = [] if self.by_date else [_span(formatting.day(row.date), "on-phone")]
        details += about
        if row.rate_state == RateState.PROVISIONAL:
            details.append(_span(_("provisional rate")))
        if row.notes:
            note = row.notes[:LONGEST_NOTE] + "…" * (len(row.notes) > LONGEST_NOTE)
            details.append(_span(note, "note"))
        return f"{title}<small>{' '.join(details)}</small>"

    def _about_session(self, row: Session, hours: str, tags: list[str]) -> Iterator[str]:
        if hours:
            yield _span(hours, "on-phone")
        if row.is_tournament and row.place and row.field_size:
            yield _span(f"{formatting.number(row.place)}/{formatting.number(row.field_size)}")
        elif row.is_tournament and row.place:
            yield _span(formatting.ordinal(row.place))
        elif row.is_tournament and self.mixes_kinds and str(row) != _("Tournament"):
            yield _span(_("Tournament"))
        if self.mixes_where:
            yield _span(self.where[row.live])
        yield from map(_span, self._other_money(row))
        yield from (_span(tag, "badge") for tag in tags)

    def _other_money(self, row: Session) -> Iterator[str]:
        currency = row.currency
        if currency != self.currency and row.net is not None:
            yield signed_money(row.net, currency)
        if row.transfer:
            label = _("Deposit") if row.transfer > 0 else _("Withdrawal")
            yield f"{label} {signed_money(row.transfer, currency)}"
        if row.rakeback:
            yield f"{_('Rakeback')} {formatting.money(row.rakeback, currency)}"
        if row.staking and row.net is not None:
            yield f"{_('Before backers')} {signed_money(row.table_result, currency)}"
        if row.expenses:
            spent = f"{_('Expenses')} {formatting.money(row.expenses, currency)}"
            yield f"{spent} ({row.get_category_display()})" if row.category else spent
        if row.withheld:
            yield _("Tax withheld") + f" {formatting.money(row.withheld, currency)}"

    def _about_movement(self, row: Movement) -> Iterator[str]:
        amount = signed_money(row.amount, row.currency)
        if target := row.to_wallet:
            yield _span(f"{row.wallet.title} {amount} →")
            yield _span(f"{target.title} {signed_money(row.to_amount, target.currency)}")
        elif row.currency != self.currency:
            yield _span(amount)
        if row.category:
            yield _span(row.get_category_display())
        yield from (_span(tag, "badge") for tag in row.tags)


def _money(cents: int | None, currency: str) -> str:
    return escape(formatting.money(cents, currency))


def _span(text: str, css: str = "") -> str:
    return f'<span class="{css}">{escape(text)}</span>' if css else f"<span>{escape(text)}</span>"


def _row(cells: list[tuple[Column, object]]) -> str:
    html = "".join(f'<td class="{column.css}">{cell}</td>' for column, cell in cells)
    return f"<tr>{html}</tr>"
