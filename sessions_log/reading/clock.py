"""When each row was played, and for how long."""

import datetime as dt
from functools import partial

from django.utils.translation import gettext as _

from sessions_log.reading.cells.lengths import seconds_of
from sessions_log.reading.dating import When, carry_dates_down, date_column, unswap, whens
from sessions_log.reading.limits import SESSION_SECONDS
from sessions_log.reading.roles import Role
from sessions_log.reading.rows import Session
from sessions_log.reading.table import Cells, Table

NO_DATE = dt.date.min  # on a row that is being skipped
_UNITS = {Role.HOURS: 3600, Role.MINUTES: 60, Role.SECONDS: 1}
_ONE_DAY = dt.timedelta(days=1)


def begin_sessions(table: Table) -> list[Session]:
    """A session for every row, with its date and times; the other columns fill in the rest."""
    column = date_column(table)
    assert column
    carry_dates_down(table)
    unswap(table, column)
    begins = _resolve_midnights(whens(table, column, column.role))
    if column.role is Role.DATE and _times_are_not_starts(column, begins):
        begins = [(date, None) for date, _time in begins]
    starts = begins
    if column.role is Role.DATE and (start := table.column(Role.START)):
        starts = _resolve_midnights(whens(table, start, Role.START))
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
        _fill_periods(table, sessions, starts)
    _fill_durations(table, sessions)
    return sessions


def _times_are_not_starts(column: Cells, moments: list[When]) -> bool:
    """One time on every row is midnight somewhere else, and a form's timestamp comes afterwards."""
    always_the_same = len(moments) > 4 and len({time for _date, time in moments}) == 1
    return always_the_same or column.header.key == "timestamp"


def _resolve_midnights(moments: list[When]) -> list[When]:
    """00:00 beside a date is a time only in a column where most rows have another."""
    if 2 * sum(time is not None and time != dt.time.min for _date, time in moments) > len(moments):
        return [(date, dt.time.min if date and time is None else time) for date, time in moments]
    return [(date, None if date and time == dt.time.min else time) for date, time in moments]


def _fill_periods(table: Table, sessions: list[Session], starts: list[When]) -> None:
    column = table.column(Role.END)
    ends = _resolve_midnights(whens(table, column, Role.END))
    end_dates = whens(table, table.column(Role.END_DATE), Role.END_DATE)
    rows = zip(sessions, starts, ends, end_dates, strict=True)
    turn = _ONE_DAY
    if column and _on_twelve_hour_clock(column, sessions, ends):
        turn /= 2
        message = _("No time is past 12:59, so lengths are read on a 12-hour clock.")
        table.report(table.header_row, column, message, skipped=False)
    for session, (began_on, _start), (date, time), (other, at) in rows:
        time = at if time is None else time
        if session.start is None or time is None or session.date is NO_DATE:
            continue
        start = dt.datetime.combine(session.date, session.start)
        end = dt.datetime.combine(date or other or session.date, time)
        if date and began_on:  # both may carry the day on which the session was typed in
            end += session.date - began_on
        if end < start and end.date() == session.date:
            end += turn
        if not 0 <= (end - start).total_seconds() <= SESSION_SECONDS:
            table.report(
                session.row, column, _("The end is before the start, or over a month later.")
            )
        elif end > start:
            session.periods = ((start, end),)


def _on_twelve_hour_clock(column: Cells, sessions: list[Session], ends: list[When]) -> bool:
    """From 9:00 to 1:00 is four hours where no row has an afternoon, an "am" or a "pm"."""
    wrapped = 0
    for session, (date, end) in zip(sessions, ends, strict=True):
        if session.start is not None and end is not None:
            if date or not (1 <= session.start.hour <= 12 and 1 <= end.hour <= 12):
                return False
            wrapped += end < session.start
    return wrapped > 1 and not any("m" in str(cell).lower() for cell in column.sample())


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
