"""Read a length of play."""

import datetime as dt
import re
import unicodedata

from notation.durations import read_duration
from sessions_log.reading.cells.amounts import number_of
from sessions_log.reading.cells.dates import seconds_in
from sessions_log.reading.cells.text import is_blank, text_of
from sessions_log.reading.files.sheet import Cell
from sessions_log.reading.limits import SESSION_SECONDS

_WITH_SECONDS = re.compile(r"(?:(\d{1,2}) days?,? )?(\d{1,3}):([0-5]\d):([0-5]\d)(?:\.\d+| am)?")
_HOUR_WORD = re.compile(
    r"(?<=\d) ?(?:hours?|hrs?|horas?|hs|or[ae]|stunden?|std)\b\.?,?(?: and| e| y)?"
)
_MINUTE_WORD = re.compile(r"(?<=\d) ?(?:minut[a-z]{1,2}|mins?\.?|')$")
_FROM_TO = re.compile(r"([012]?\d[:h][0-5]\d) ?[-–] ?([012]?\d[:h][0-5]\d)")
_BARE = re.compile(r"[\d.,]+(?:e[-+]?\d+)? ?(?:h[a-z]*)?", re.IGNORECASE)
_EXCEL_DAY_ZERO = dt.datetime.fromisoformat("1899-12-31")


def seconds_of(cell: Cell, unit: int = 3600, dotted: bool = False) -> int | None:
    """Seconds, where a bare number counts in `unit`; None for a blank or for no time at all.

    With `dotted`, 2.30 is two hours and thirty minutes.
    """
    seconds = _seconds(cell, unit)
    if dotted and (clock := as_dotted(cell)) and clock[1] < 60:
        seconds = clock[0] * 3600 + clock[1] * 60
    if not 0 <= seconds <= SESSION_SECONDS:
        raise ValueError("not a length of play")
    return round(seconds) or None


def as_dotted(cell: Cell) -> tuple[int, float] | None:
    """The whole hours and the hundredths in a bare number of hours; None for any other cell."""
    if not _BARE.fullmatch(unicodedata.normalize("NFKC", text_of(cell))):
        return None
    hours, seconds = divmod(round(_seconds(cell, 3600)), 3600)
    return hours, seconds / 36


def _seconds(cell: Cell, unit: int) -> float:
    if isinstance(cell, int | float):
        return cell * unit
    if isinstance(cell, dt.time | dt.timedelta):
        return seconds_in(cell)
    if isinstance(cell, dt.datetime):  # a day or more, in a cell formatted as a time of day
        return (cell - _EXCEL_DAY_ZERO).total_seconds()
    if is_blank(cell):
        return 0
    text = unicodedata.normalize("NFKC", text_of(cell)).lower()
    if found := _WITH_SECONDS.fullmatch(text):
        days, hours, minutes, seconds = (int(part or 0) for part in found.groups())
        return ((days * 24 + hours) * 60 + minutes) * 60 + seconds
    if found := _FROM_TO.fullmatch(text):
        start, end = (read_duration(time) for time in found.groups())
        return (end - start) % 86_400
    if re.fullmatch(r"[0-9.,]+(?:e[-+]?\d+)?", text):
        mark = "," if ("," in text) == (unit == 3600) else "."  # 1,200 minutes, but 1,125 hours
        return float(number_of(text, mark) or 0) * unit
    return read_duration(_MINUTE_WORD.sub("min", _HOUR_WORD.sub("h", text)))
