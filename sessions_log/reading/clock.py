"""When each row was played, and for how long."""

import datetime as dt
from functools import lru_cache, partial
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from accounts.places import time_zones
from sessions_log.reading.cells.date_column import order_of, with_years
from sessions_log.reading.cells.dates import Day, Moment, moment_of
from sessions_log.reading.cells.lengths import seconds_of
from sessions_log.reading.cells.text import is_blank, text_of
from sessions_log.reading.files.sheet import Cell
from sessions_log.reading.limits import SESSION_SECONDS
from sessions_log.reading.options import Unanswered
from sessions_log.reading.roles import Role
from sessions_log.reading.rows import Session
from sessions_log.reading.table import Cells, Table

When = tuple[dt.date | None, dt.time | None]

NO_DATE = dt.date.min  # on a row that is being skipped
_UNITS = {Role.HOURS: 3600, Role.MINUTES: 60, Role.SECONDS: 1}
_ONE_DAY = dt.timedelta(days=1)
_BLANK_DATES_BY_ACCIDENT = 2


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


def _date(day: Day | None) -> dt.date | None:
    if day is None or day[0] is None or not Moment(day).in_order(""):
        return None
    return dt.date(day[0], day[1], day[2])


def begin_sessions(table: Table) -> list[Session]:
    """A session for every row, with its date and times; the other columns fill in the rest."""
    column = date_column(table)
    assert column
    carry_dates_down(table)
    begins = _midnights_settled(whens(table, column, column.role))
    if column.role is Role.DATE and (start := table.column(Role.START)):
        starts = _midnights_settled(whens(table, start, Role.START))
        begins = [
            (date or other, time if at is None else at)
            for (date, time), (other, at) in zip(begins, starts, strict=True)
        ]
    reported = {problem.row for problem in table.problems if problem.column == column.label}
    sessions = []
    for row, (date, time) in zip(table.row_numbers, begins, strict=True):
        if date is None and row not in reported:
            table.report(row, column, _("This row has no date."))
        sessions.append(Session(row, date or NO_DATE, "", source=table.source, start=time))
    if table.column(Role.END, Role.END_DATE):
        _fill_periods(table, sessions)
    _fill_durations(table, sessions)
    return sessions


def _midnights_settled(moments: list[When]) -> list[When]:
    """00:00 beside a date is a time only in a column where most rows have another."""
    if 2 * sum(time is not None and time != dt.time.min for _date, time in moments) > len(moments):
        return [(date, dt.time.min if date and time is None else time) for date, time in moments]
    return [(date, None if date and time == dt.time.min else time) for date, time in moments]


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


def _fill_periods(table: Table, sessions: list[Session]) -> None:
    column = table.column(Role.END)
    ends = _midnights_settled(whens(table, column, Role.END))
    end_dates = whens(table, table.column(Role.END_DATE), Role.END_DATE)
    for session, (date, time), (other, at) in zip(sessions, ends, end_dates, strict=True):
        time = at if time is None else time
        if session.start is None or time is None or session.date is NO_DATE:
            continue
        start = dt.datetime.combine(session.date, session.start)
        end = dt.datetime.combine(date or other or session.date, time)
        if end < start and end.date() == session.date:
            end += _ONE_DAY
        if not 0 <= (end - start).total_seconds() <= SESSION_SECONDS:
            table.report(
                session.row, column, _("The end is before the start, or over a month later.")
            )
        elif end > start:
            session.periods = ((start, end),)


def _fill_durations(table: Table, sessions: list[Session]) -> None:
    complaint = _("“%(cell)s” is not a length of play.")
    for role, unit in _UNITS.items():
        if column := table.column(role):
            lengths = table.read(column, partial(seconds_of, unit=unit), complaint)
            for session, seconds in zip(sessions, lengths, strict=True):
                if session.duration is None:
                    session.duration = seconds
                elif seconds and seconds < 3600 and session.duration % 3600 == 0:
                    session.duration += seconds  # hours in one column, minutes in the next
    if column := table.column(Role.BREAK):
        breaks = table.read(column, partial(seconds_of, unit=60), complaint)
        for session, seconds in zip(sessions, breaks, strict=True):
            if seconds and session.duration is None and session.periods:
                start, end = session.periods[0]
                session.duration = max(60, int((end - start).total_seconds()) - seconds)
