"""The clock times of one night's tournaments: when it opened, and how they can be read."""

import datetime as dt
from collections.abc import Sequence
from typing import NamedTuple

Typed = tuple[dt.time, ...] | None  # what a typed time can mean, the 24-hour reading first
Span = tuple[dt.time | None, dt.time | None]
DAWN = dt.time(6)  # until then, the evening is yesterday's
_NOON = dt.time(12)
_DAY = 24 * 60


def minutes_between(earlier: dt.time, later: dt.time) -> int:
    """Minutes from one time to the next, wrapping past midnight."""
    return (60 * (later.hour - earlier.hour) + later.minute - earlier.minute) % _DAY


class Night(NamedTuple):
    spans: tuple[Span, ...]
    opening: dt.time
    minutes: int  # from the opening to the last start or end

    @property
    def closing(self) -> dt.time:
        return dt.time(
            *divmod((minutes_between(dt.time(), self.opening) + self.minutes) % _DAY, 60)
        )

    @classmethod
    def of(cls, spans: Sequence[Span]) -> "Night":
        """It opens at the start that makes it shortest, whatever the order of the lines."""
        lengths = [(start, minutes_between(start, end or start)) for start, end in spans if start]
        minutes, opening = min(
            (
                (max(minutes_between(first, start) + length for start, length in lengths), first)
                for first, _length in lengths
            ),
            default=(0, dt.time()),
        )
        return cls(tuple(spans), opening, minutes)


def readings(typed: Sequence[tuple[Typed, Typed]]) -> list[Night]:
    """The nights that these starts and ends can mean.

    They are the shortest on a twelve-hour clock, latest first, and the one on a 24-hour clock.
    """
    literal = Night.of([(_first(start), _first(end)) for start, end in typed])
    nights = {literal} | {
        Night.of([(_next(start, opening), _next(end, opening, 1)) for start, end in typed])
        for opening in {each for start, _end in typed for each in start or ()}
    }
    shortest = min(night.minutes for night in nights)
    kept = [night for night in nights if night.minutes == shortest or night == literal]
    return sorted(kept, key=lambda night: (night.minutes, -night.opening.hour))


def evenings(starts: Sequence[tuple[dt.date, dt.time | None]]) -> list[dt.date]:
    """The evening of each start. One before dawn carries on the day before, if that had begun."""
    begun = {day + dt.timedelta(days=1): day for day, start in starts if start and start >= _NOON}
    return [begun.get(day, day) if start and start < DAWN else day for day, start in starts]


def _first(typed: Typed) -> dt.time | None:
    return typed[0] if typed else None


def _next(typed: Typed, opening: dt.time, least: int = 0) -> dt.time | None:
    """The first reading that is `least` minutes or more after the opening."""
    if not typed:
        return None
    return min(typed, key=lambda each: (minutes_between(opening, each) - least) % _DAY)
