"""Time at the table. Moments are epoch seconds, so lengths are right across clock changes."""

import datetime as dt
from calendar import monthrange
from collections.abc import Sequence
from typing import NamedTuple
from zoneinfo import ZoneInfo

POSITIONS_A_DAY = 100_000
_UNTIMED = POSITIONS_A_DAY - 2
_MOVEMENT_ORDER = {"deposit": 0} | dict.fromkeys(
    ("withdrawal", "chop", "income"), POSITIONS_A_DAY - 1
)


def epoch(day: dt.date, time: dt.time, zone: str) -> int:
    return int(dt.datetime.combine(day, time, ZoneInfo(zone)).timestamp())


def local(moment: int, zone: str) -> dt.datetime:
    return dt.datetime.fromtimestamp(moment, ZoneInfo(zone))


def days_later(moment: int, days: dt.timedelta, zone: str) -> int:
    """The same time on the clock, even across a clock change."""
    return int((local(moment, zone) + days).timestamp())


def was_skipped(day: dt.date, time: dt.time, zone: str) -> bool:
    """Whether the clocks went forward over this time."""
    return local(epoch(day, time, zone), zone).time() != time


def span(day: dt.date, start: dt.time, end: dt.time, zone: str) -> tuple[int, int]:
    """The start and end as moments. An end at or before the start is on the next day."""
    last_day = day if end > start else day + dt.timedelta(days=1)
    return epoch(day, start, zone), epoch(last_day, end, zone)


class Played(NamedTuple):
    began: int  # 0 with no clock time
    seconds: int  # 0 with no hours
    in_parts: bool  # whether its clock times must be read from several periods


def played(began: int | None, stated: int | None, periods: Sequence[tuple[int, int]]) -> Played:
    """When a session began and how long it ran.

    A stated duration overrides the periods, which may include breaks.
    """
    began = periods[0][0] if periods else began or 0
    if stated:
        return Played(began, stated, False)
    return Played(began, sum(end - start for start, end in periods), len(periods) > 1)


def first_position(day: dt.date) -> int:
    """The lowest sort key that a row of this day can have."""
    return day.toordinal() * POSITIONS_A_DAY


def position(day: dt.date, start: dt.time | None = None) -> int:
    """A session's sort key in the log. Those with no time follow the others of their day."""
    within = _UNTIMED if start is None else start.hour * 3600 + start.minute * 60 + start.second
    return first_position(day) + max(1, within)  # 0 is for deposits


def movement_position(day: dt.date, kind: str) -> int:
    """A deposit comes before its day's sessions, and a withdrawal or a chop after them."""
    return first_position(day) + _MOVEMENT_ORDER.get(kind, _UNTIMED)


def month_end(day: dt.date) -> dt.date:
    return day.replace(day=monthrange(day.year, day.month)[1])


def last_current_day(today: dt.date) -> dt.date:
    """A later date is ahead, and probably a typo. Tomorrow is today in another time zone."""
    return today + dt.timedelta(days=1)
