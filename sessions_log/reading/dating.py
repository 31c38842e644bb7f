"""Read a table's columns of dates and times."""

import datetime as dt
import re
from dataclasses import replace
from functools import lru_cache
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from accounts.places import time_zones
from sessions_log.reading.cells.date_column import order_of, with_years
from sessions_log.reading.cells.dates import Day, Moment, moment_of
from sessions_log.reading.cells.text import is_blank, text_of
from sessions_log.reading.files.sheet import Cell
from sessions_log.reading.options import Unanswered
from sessions_log.reading.roles import Role
from sessions_log.reading.table import Cells, Table

When = tuple[dt.date | None, dt.time | None]

_BLANK_DATES_BY_ACCIDENT = 2
_LEFT_AS_TEXT = re.compile(r"\d\d?[-/.]\d\d?[-/.]\d\d")


@lru_cache(maxsize=1)
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in time_zones()}


def zone_named(cell: Cell) -> str:
    if name := _zones().get(text_of(cell).lower().replace(" ", "_")):
        return name
    raise ValueError("not a time zone")


def date_column(table: Table) -> Cells | None:
    return table.column(Role.DATE, Role.START)


def decide_order(table: Table) -> None:
    """Over every date in the sheet: the end of one row can tell the order for all."""
    table.date_order = table.options.date_order or table.date_order
    if table.date_order:
        return
    moments = []
    for role in (Role.DATE, Role.START, Role.END, Role.END_DATE):
        column = table.column(role)
        for cell in dict.fromkeys(column.cells if column else ()):
            try:
                if isinstance(cell, str) and (moment := _moment(cell, role)):
                    moments.append(moment)
            except (ValueError, ArithmeticError):
                continue  # reported when its row is read
    table.date_order = order_of(moments)


def _moment(cell: Cell, role: Role) -> Moment | None:
    if role in (Role.START, Role.END):  # "19.30" and 1930 are times here
        text = text_of(cell)
        if isinstance(cell, float) and 1 < cell < 24 and cell % 1:
            text = f"{cell:.2f}"
        hour, minute = text[:-2].rstrip("."), text[-2:]
        if 0 < len(hour) <= 2 and (hour + minute).isdecimal() and not text.startswith("0."):
            cell = f"{hour}:{minute}"
    return moment_of(cell)


def whens(table: Table, column: Cells | None, role: Role) -> list[When]:
    """The local date and time in each cell of a column, as far as it gives them."""
    if column is None:
        return [(None, None)] * len(table)

    def parse(cell: Cell) -> tuple[Day | None, dt.time | None] | None:
        moment = _moment(cell, role)
        if moment is None:
            return None
        day = moment.in_order(table.date_order)
        if day is None and (moment.day or moment.numbers or column is date_column(table)):
            raise ValueError("no such day")
        if moment.utc and day and day[0] and moment.time is not None:
            local = dt.datetime.combine(dt.date(day[0], day[1], day[2]), moment.time, dt.UTC)
            local = local.astimezone(ZoneInfo(_zones().get(table.options.time_zone.lower(), "UTC")))
            return (local.year, local.month, local.day), local.time()
        return day, moment.time

    is_date = column is date_column(table) or role is Role.END_DATE
    complaint = _("“%(cell)s” is not a date.") if is_date else _("“%(cell)s” is not a time.")
    parsed = table.read(column, parse, complaint)
    days = [each and each[0] for each in parsed]
    if any(day and day[0] is None for day in set(days)):
        days = with_years(days, table.options.year)
    dates = {day: _date(day) for day in set(days)}
    return [(dates[day], each[1] if each else None) for day, each in zip(days, parsed, strict=True)]


def write_years(table: Table) -> None:
    """Before other players' rows are dropped, as the years run on through those too."""
    column = date_column(table)
    assert column
    if any(_lacks_year(cell, table.date_order) for cell in column.sample()):
        found = whens(replace(table, problems=[]), column, column.role)
        column.cells = [
            f"{date} {time or ''}" if date and isinstance(cell, str) else cell
            for cell, (date, time) in zip(column.cells, found, strict=True)
        ]


def _lacks_year(cell: Cell, order: str) -> bool:
    try:
        day = (moment := moment_of(cell)) and moment.in_order(order)
    except (ValueError, ArithmeticError):
        return False
    return bool(day and day[0] is None)


def _date(day: Day | None) -> dt.date | None:
    if day is None or day[0] is None or not Moment(day).in_order(""):
        return None
    return dt.date(day[0], day[1], day[2])


def unswap(table: Table, column: Cells) -> None:
    """A spreadsheet set to the other order takes 03/04 the wrong way, and leaves 13/04 as text."""
    cells = set(column.cells)
    typed = [cell for cell in cells if isinstance(cell, dt.date)]
    if not typed or any(cell.day > 12 for cell in typed) or all(c.day == c.month for c in typed):
        return
    if not any(isinstance(cell, str) and _LEFT_AS_TEXT.match(cell) for cell in cells):
        return
    if not table.options.swapped_dates:
        raise Unanswered(
            "swapped_dates",
            _(
                "The spreadsheet understood only the dates up to the 12th, a sign that it swapped "
                "their day and month. Should they be swapped back?"
            ),
            {"yes": _("Swap them back"), "no": _("Leave them as they are")},
        )
    if table.options.swapped_dates == "yes":
        column.cells = [
            cell.replace(month=cell.day, day=cell.month) if isinstance(cell, dt.date) else cell
            for cell in column.cells
        ]


def carry_dates_down(table: Table) -> None:
    """Some write the date only on a day's first row, or merge its cells."""
    column = date_column(table)
    assert column
    blanks = column.cells.count("")
    answer = table.options.blank_date
    if blanks > _BLANK_DATES_BY_ACCIDENT and column.cells[0] != "" and not answer:
        raise Unanswered(
            "blank_date",
            _("%(count)s rows have amounts but no date. When were they played?")
            % {"count": blanks},
            {"above": _("On the date above them"), "skip": _("Leave them out")},
        )
    if answer == "above":
        above: Cell = ""
        column.cells = [above := (above if is_blank(cell) else cell) for cell in column.cells]
