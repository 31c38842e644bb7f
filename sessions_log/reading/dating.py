"""A table's columns of dates and times, read by its notation."""

import datetime as dt
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from accounts.places import time_zones
from sessions_log.reading.cells.dates import Day, Moment, clock_of, moment_of
from sessions_log.reading.cells.text import text_of
from sessions_log.reading.files.sheet import Cell
from sessions_log.reading.grid import Cells
from sessions_log.reading.roles import Role
from sessions_log.reading.table import Table

When = tuple[dt.date | None, dt.time | None]

DATES = (Role.DATE, Role.START)  # the first that a table has is its column of dates
_NO_MONTH = 99


@lru_cache(maxsize=1)
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in time_zones()}


def zone_named(cell: Cell) -> str:
    if name := _zones().get(text_of(cell).lower().replace(" ", "_")):
        return name
    raise ValueError("not a time zone")


def moments_in(column: Cells, role: Role) -> dict[Cell, Moment | None]:
    return column.parsed(clock_of if role in (Role.START, Role.END) else moment_of)[0]


def whens(table: Table, column: Cells | None, role: Role) -> list[When]:
    """The local date and time in each cell. Only the column of dates can cost a row."""
    if column is None:
        return [(None, None)] * len(table)
    essential, moments = column is table.column(*DATES), moments_in(column, role)
    zone = ZoneInfo(_zones().get(table.options.time_zone.lower(), "UTC"))
    order = table.notation.date_order

    def parse(cell: Cell) -> tuple[Day | None, dt.time | None] | None:
        # What gave no moment is parsed again, to tell a blank from an error.
        if (moment := moments[cell] or moment_of(cell)) is None:
            return None
        day = moment.in_order(order)
        if day is None and (moment.day or moment.numbers or essential):
            raise ValueError("no such day")
        if moment.utc and day and day[0] and moment.time is not None:
            local = dt.datetime.combine(dt.date(day[0], day[1], day[2]), moment.time, dt.UTC)
            local = local.astimezone(zone)
            return (local.year, local.month, local.day), local.time()
        return day, moment.time

    is_date = essential or role is Role.END_DATE
    complaint = _("“%(cell)s” is not a date.") if is_date else _("“%(cell)s” is not a time.")
    parsed = table.read(column, parse, complaint, essential)
    days = [each and each[0] for each in parsed]
    if any(day and day[0] is None for day in set(days)):
        days = _with_years(days, table.notation.year)
    dates = {day: _date(day) for day in set(days)}
    return [(dates[day], each[1] if each else None) for day, each in zip(days, parsed, strict=True)]


def _date(day: Day | None) -> dt.date | None:
    if day is None or day[0] is None or not Moment(day).in_order(""):
        return None
    return dt.date(day[0], day[1], day[2])


def runs_forwards(days: Sequence[Day]) -> bool:
    """Each step is taken the shorter way round the year, so December to January is forwards."""
    return sum((b[1] - a[1] + 5) % 12 - 5 for a, b in pairwise(days)) >= 0


def _with_years(days: Sequence[Day | None], first_year: int) -> list[Day | None]:
    """Give each day without a year the one that follows from the rows above it."""
    known = [day for day in days if day]
    year, month = known[0][0] or first_year, known[0][1]
    step = 1 if runs_forwards(known) else -1
    following = iter(_next_months(known))
    filled: list[Day | None] = []
    for day in days:
        if day:
            # More than a month against the flow is a new year, unless the next month resumes it.
            back, resumed = step * (month - day[1]), 0 <= step * (next(following) - month) <= 1
            if day[0] or not (1 < back <= 4 and resumed):
                year, month = day[0] or year + step * (back > 1), day[1]
        filled.append(day and (year, day[1], day[2]))
    return filled


def _next_months(days: Sequence[Day]) -> list[int]:
    """For each day, the first other month below it."""
    months = [_NO_MONTH]
    for later, day in pairwise(reversed(days)):
        months.append(months[-1] if later[1] == day[1] else later[1])
    return months[::-1]
