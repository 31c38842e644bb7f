"""Entries as a page shows them: lines that add up, a table of months, and the diary itself."""

import datetime as dt
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from html import escape
from typing import NamedTuple

from babel.dates import format_interval
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from design.tables import Column, Table
from notation import formatting
from notation.filters import result, signed_money
from sessions_log.figures import diary
from sessions_log.figures.diary import SIGNS, WITHHELD, Entry
from sessions_log.forms.filters import FilterForm
from sessions_log.models import Category
from sessions_log.queries.selection import SHOW_FILTERS
from sessions_log.queries.trips import Trips

MOST_UNFOLDED = 20  # a longer diary starts with its months folded
_OTHER_MONEY = ("rakeback", "jackpots", "tickets")  # an entry has at most one of them


class Line(NamedTuple):
    key: str
    label: object
    value: str
    link: str


class Side(NamedTuple):
    """What came in, or what went out."""

    title: str
    total: str
    lines: list[Line]


class Month(NamedTuple):
    name: str
    sessions: int
    total: str
    rows: SafeString


class TripRow(NamedTuple):
    name: str
    link: str
    dates: str
    tables: str
    total: str


@dataclass(frozen=True)
class DiaryPage:
    """Its links keep `filters`."""

    entries: Sequence[Entry]
    filters: FilterForm

    @property
    def currency(self) -> str:
        return self.filters.owner.currency

    def rows_link(self, **more: str) -> str:
        return f"{reverse('log')}?{self.filters.query_with(**more)}"

    def month_link(self, first: dt.date | None) -> str:
        """The heading of a month's row, or with None of the year's."""
        if not first:
            return format_html('<a href="{}">{}</a>', self.rows_link(), self.filters.active["year"])
        link = self.rows_link(year="", month=f"{first:%Y-%m}")
        return format_html('<a href="{}">{}</a>', link, capfirst(formatting.day(first, "MMM")))

    def line(self, key: str, cents: int, signed: bool = False) -> Line:
        value = (result if signed else formatting.money)(cents, self.currency)
        return Line(key, SHOW_FILTERS[key].label, value, self.rows_link(show=key))

    def sides(self, totals: Mapping[str, int]) -> Iterator[Side]:
        changes = changes_of(totals)
        for title, sign in ((_("Won and received"), 1), (_("Lost and spent"), -1)):
            if side := {key: cents for key, cents in changes.items() if cents * sign > 0}:
                lines = [self.line(key, abs(cents)) for key, cents in side.items()]
                yield Side(title, result(sum(side.values()), self.currency), lines)

    @cached_property
    def _headings(self) -> dict[str, str]:
        """The column of each line in use. Some share one, so that the tables fit a page."""
        used = diary.lines_in(self.entries)
        headings = {line: str(SHOW_FILTERS[line].label) for line in used}
        shared = [line for line in used if line in _OTHER_MONEY]
        return headings | dict.fromkeys(shared, _("Other money")) if len(shared) > 1 else headings

    def months(self) -> Table:
        columns = {line: heading for line, heading in self._headings.items() if line != WITHHELD}

        def row(first: dt.date | None, totals: Counter[str]) -> list[str]:
            sums = Counter[str]()
            for line, heading in columns.items():
                sums[heading] += totals[line]
            return [
                self.month_link(first),
                formatting.number(totals["sessions"] or None),
                *(formatting.money(cents or None, self.currency) for cents in sums.values()),
                result(diary.balance(totals), self.currency),
                formatting.money(totals[WITHHELD] or None, self.currency),
            ]

        months = diary.by_month(self.entries)
        return Table(
            [
                Column(_("Month"), css=""),
                Column(_("Sessions")),
                *map(Column, dict.fromkeys(columns.values())),
                Column(_("Total"), "num lead"),
                Column(SHOW_FILTERS[WITHHELD].label),
            ],
            [row(first, diary.totals_of(entries)) for first, entries in months.items()],
            [row(None, diary.totals_of(self.entries))],
        )

    def diary(self) -> tuple[list[Column], list[Month]]:
        """The columns and each month's rows, written here as a template is slow over thousands."""
        places = self._headings
        headings, day = list(dict.fromkeys(places.values())), cache(formatting.day)

        @cache
        def cell(line: str, cents: int) -> str:
            amount = formatting.money(cents, self.currency)
            return format_html('<td class="num" data-label="{}">{}</td>', places[line], amount)

        def row(entry: Entry) -> str:
            filled = {places[line]: cell(line, cents) for line, cents in entry.amounts.items()}
            cells = "".join(filled.get(heading, "<td></td>") for heading in headings)
            title = escape(" · ".join(filter(None, [entry.what, entry.venue])))
            if details := " · ".join(self._details(entry)):
                title += f" <small>{escape(details)}</small>"
            return f'<tr><td>{day(entry.date, "MMMd")}</td><th scope="row">{title}</th>{cells}</tr>'

        months = []
        for first, entries in diary.by_month(self.entries).items():
            totals, rows = diary.totals_of(entries), SafeString("".join(map(row, entries)))
            name = formatting.month_heading(first)
            total = result(diary.balance(totals), self.currency)
            months.append(Month(name, totals["sessions"], total, rows))
        about = [Column(_("Date"), css=""), Column(_("What and where"), css="")]
        return [*about, *map(Column, headings)], months

    def _is_shared(self, line: str) -> bool:
        return self._headings[line] != SHOW_FILTERS[line].label

    def _details(self, entry: Entry) -> Iterator[str]:
        if original := entry.original:
            rate = formatting.number(original.rate, 10, trim=True)
            yield f"{signed_money(original.cents, original.currency)} × {rate}"
        if entry.staking:
            before = diary.balance(entry.amounts, diary.AT_THE_TABLES) - entry.staking
            yield f"{_('Before backers')} {signed_money(before, self.currency)}"
        if entry.session and "rakeback" in entry.amounts and self._is_shared("rakeback"):
            yield f"{_('Rakeback')} {formatting.money(entry.amounts['rakeback'], self.currency)}"
        if entry.session and entry.category and "expenses" in entry.amounts:
            yield f"{_('Expenses')}: {Category(entry.category).label}"


def changes_of(totals: Mapping[str, int]) -> dict[str, int]:
    """What each line adds to the total, with the expenses by category."""
    changes: dict[str, int] = {}
    for line, sign in SIGNS.items():
        keys = map(diary.spent_on, Category.values) if line == "expenses" else [line]
        changes |= {key: sign * totals[key] for key in keys if totals.get(key)}
    return changes


def dates_of(entries: Sequence[Entry]) -> str:
    first, last = entries[0].date, entries[-1].date
    if first == last:
        return formatting.day(first, "yMMMd")
    return format_interval(first, last, "yMMMd", locale=formatting.locale())


def trip_rows(trips: Trips, filters: FilterForm) -> Iterator[TripRow]:
    currency = filters.owner.currency
    for name, entries in trips.items():
        totals, tables = diary.totals_of(entries), ""
        if totals["sessions"]:
            made = signed_money(diary.balance(totals, diary.AT_THE_TABLES), currency)
            tables = _("%s at the tables") % made
        link = f"{reverse('trips')}?{filters.query_with(tag=name)}"
        total = result(diary.balance(totals), currency)
        yield TripRow(name, link, dates_of(entries), tables, total)
