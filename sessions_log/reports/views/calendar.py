"""The calendar: a year of daily results."""

import datetime as dt
from calendar import Calendar
from dataclasses import dataclass

from babel.numbers import format_compact_decimal
from django.http import HttpResponse
from django.urls import reverse

from accounts.models import PlayerRequest
from notation import formatting
from sessions_log.figures.days import Day, days_played
from sessions_log.forms.filters import FilterForm
from sessions_log.queries.ledger import ledger_of
from sessions_log.reports.views.page import filters_of, render_tab


@dataclass(frozen=True)
class Cell:
    date: dt.date
    played: Day | None
    link: str

    @property
    def day(self) -> str:
        return str(self.date.day)

    @property
    def short_net(self) -> str:
        """The day's net, short enough for a calendar cell on a phone."""
        cents = self.played.net if self.played else 0
        if abs(cents) < 10_000_00:
            return formatting.number(cents / 100, 2 if 0 < abs(cents) < 100 else 0, signed=True)
        size = format_compact_decimal(abs(cents) // 100, locale="en")  # "12K" in either language
        return ("+" if cents > 0 else "−") + size


@dataclass(frozen=True)
class Month:
    first: dt.date
    weeks: list[list[Cell | None]]
    net: int
    link: str


def calendar(request: PlayerRequest) -> HttpResponse:
    filters = filters_of(request)
    # The year only picks the page here: the other years are still needed for their links.
    ledger = ledger_of(request.user, filters.selection(without="year"))
    days = days_played(ledger.played)
    years = sorted({day.year for day in days}, reverse=True)
    year = int(filters.active.get("year") or max(years, default=0))
    nets = {day: played.net for day, played in days.items() if day.year == year}
    firsts = sorted({day.replace(day=1) for day in nets}, reverse=True)
    weeks = Calendar(formatting.locale().first_week_day)
    names = formatting.locale().days["format"]
    return render_tab(
        request,
        "calendar",
        ledger,
        filters=filters,
        year=str(year),
        years=[str(each) for each in years],
        net=sum(nets.values()),
        days_played=len(nets),
        days_won=sum(net > 0 for net in nets.values()) or None,
        is_whole=filters.active.keys() <= {"year"} and filters.is_all_play,  # as a result card is
        weekdays=[(names["narrow"][at], names["wide"][at]) for at in weeks.iterweekdays()],
        months=[_month(first, weeks, days, filters) for first in firsts],
    )


def _month(first: dt.date, weeks: Calendar, days: dict[dt.date, Day], filters: FilterForm) -> Month:
    log = reverse("log")

    def link(**more: str) -> str:
        return f"{log}?{filters.query_with(**more, show='sessions')}"

    def cell(date: dt.date) -> Cell | None:
        if date.month != first.month:
            return None
        if date not in days:
            return Cell(date, None, "")
        return Cell(date, days[date], link(**{"from": str(date), "to": str(date)}))

    grid = [list(map(cell, week)) for week in weeks.monthdatescalendar(first.year, first.month)]
    net = sum(each.played.net for week in grid for each in week if each and each.played)
    return Month(first, grid, net, link(month=f"{first:%Y-%m}"))
