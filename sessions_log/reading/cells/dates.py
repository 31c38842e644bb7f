"""Read one cell of a date or time column. The notation says what one cell cannot."""

import datetime as dt
import re
import unicodedata
from typing import NamedTuple

from sessions_log.reading.cells.amounts import amount_or_none
from sessions_log.reading.cells.text import is_blank, text_of, word_set, words_of
from sessions_log.reading.files.sheet import Cell
from sessions_log.reading.limits import YEARS

_MONTHS = (
    "january janeiro enero gennaio januar janner",
    "february fevereiro febrero febbraio februar",
    "march marco marzo marz maerz mrz",
    "april abril aprile",
    "may maio mayo maggio mai",
    "june junho junio giugno juni",
    "july julho julio luglio juli",
    "august agosto",
    "september setembro septiembre settembre",
    "october outubro octubre ottobre oktober",
    "november novembro noviembre novembre",
    "december dezembro diciembre dicembre dezember",
)
_WEEKDAYS = (
    "monday tuesday wednesday thursday friday saturday sunday segunda terca quarta quinta sexta "
    "sabado domingo lunes martes miercoles jueves viernes lunedi martedi mercoledi giovedi venerdi "
    "sabato domenica montag dienstag mittwoch donnerstag freitag samstag sonntag"
)
_MONTH_OF = {
    name[:length]: month
    for month, names in enumerate(_MONTHS, 1)
    for name in names.split()
    for length in (3, 4, len(name))
}
_FILLERS = word_set("feira de del of the at as um st nd rd th o t") | {
    day[:length] for day in _WEEKDAYS.split() for length in (2, 3, 4, 5, len(day))
}
_CLOCK = re.compile(
    r"(?<![\d:])(?P<hour>\d{1,2})(?:[:h](?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?"
    r"|(?= ?[ap]\.? ?m\b)|h\b) ?(?:(?P<half>[ap])\.? ?m\b\.?|uhr|hs?\b|min\b)?"
    r" ?(?:(?P<utc>z|utc|gmt|\+00:?00)|(?:utc|gmt)?[-+]\d\d:?\d\d|[a-z]{1,3}t)?$"
)
_CLOCK_FIRST = re.compile(r"(\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?),? (.*\d.*)")
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d)?)?", re.ASCII)
# The second game of a night: "1/16 -2", "20250419-2", "14/03/2026 (2)".
_GAME_NUMBER = re.compile(r"(?<=\d)(?: -| ?#| ?\()\d\)?$|(?:(?<=\d{8})|(?<=/\d\d)|(?<=/\d{4}))-\d$")
_SERIALS = (25_569, 73_051)  # 1970 to 2099, in a spreadsheet's count of days
_DAY_ZERO = dt.datetime.fromisoformat("1899-12-30")
_EPOCH = dt.datetime.fromisoformat("1970-01-01")

Day = tuple[int | None, int, int]  # year, month, day


class Moment(NamedTuple):
    day: Day | None = None  # where the cell can be read in only one way
    numbers: tuple[int, ...] = ()  # else as written, such as (3, 1, 26)
    time: dt.time | None = None
    utc: bool = False

    def in_order(self, order: str) -> Day | None:
        """The day, with the numbers taken as "dmy", "mdy" or "ymd"; None if there is none such."""
        day = self.day
        if self.numbers:
            letters = order if len(self.numbers) == 3 else order.replace("y", "")
            part = dict(zip(letters, self.numbers, strict=True))
            day = _full_year(part["y"]) if "y" in part else None, part["m"], part["d"]
        return day if day and _exists(day) else None

    def is_a_day(self) -> bool:
        return any(map(self.in_order, ("dmy", "mdy", "ymd")))


def names_month(word: str) -> bool:
    return word in _MONTH_OF


def _full_year(year: int) -> int:
    return year if year >= 100 else year + (1900 if year >= 70 else 2000)


def _exists(day: Day) -> bool:
    try:
        return dt.date(2000 if day[0] is None else day[0], day[1], day[2]).year in YEARS
    except ValueError:
        return False


def moment_of(cell: Cell) -> Moment | None:
    """None for a blank; ValueError for what is neither a date nor a time."""
    if isinstance(cell, dt.datetime):
        if cell.year < 1905:  # a time of day, shown with the spreadsheet's first date
            return Moment(time=cell.time())
        if cell.microsecond >= 500_000 and cell.year in YEARS:  # 21:59:59.999 from floating point
            cell += dt.timedelta(seconds=1)
        return Moment((cell.year, cell.month, cell.day), (), cell.time().replace(microsecond=0))
    if isinstance(cell, dt.date):
        return Moment((cell.year, cell.month, cell.day))
    if isinstance(cell, dt.time | dt.timedelta):
        return _time_of_day(seconds_in(cell))
    if isinstance(cell, str):
        return None if is_blank(cell) else _from_text(cell)
    return _from_number(cell)


def clock_of(cell: Cell) -> Moment | None:
    """As `moment_of`, in a column of times, where "19.30" and 1930 are times too."""
    has_minutes = isinstance(cell, float) and 1 < cell < 24 and cell % 1
    text = f"{cell:.2f}" if has_minutes else text_of(cell)
    hour, minute = text[:-2].rstrip("."), text[-2:]
    if 0 < len(hour) <= 2 and (hour + minute).isdecimal() and not text.startswith("0."):
        cell = f"{hour}:{minute}"
    return moment_of(cell)


def seconds_in(cell: dt.time | dt.timedelta) -> float:
    if isinstance(cell, dt.timedelta):
        return cell.total_seconds()
    return cell.hour * 3600 + cell.minute * 60 + cell.second + cell.microsecond / 1e6


def _time_of_day(seconds: float) -> Moment:
    return Moment(time=(_EPOCH + dt.timedelta(seconds=round(seconds) % 86_400)).time())


def _from_number(number: float) -> Moment:
    if 0 <= number < 1:
        return _time_of_day(number * 86_400)
    if 1 <= number <= 24 and not number % 1:
        return _time_of_day(number * 3600)
    if 19_700_101 <= number <= 20_991_231:
        return Moment((int(number) // 10_000, int(number) // 100 % 100, int(number) % 100))
    if 1970e8 <= number < 2100e8 or 1970e10 <= number < 2100e10:  # 202504142115
        digits = f"{number:.0f}"
        day = f"{digits[:4]}-{digits[4:6]}-{digits[6:8]}"
        return _from_text(f"{day} {digits[8:10]}:{digits[10:12]}")
    if _SERIALS[0] <= number < _SERIALS[1]:
        at = _DAY_ZERO + dt.timedelta(seconds=round(number * 86_400))
        return Moment((at.year, at.month, at.day), time=at.time() if number % 1 else None)
    for per_second in (1, 1000):  # Unix time
        if 1e9 <= number / per_second < 4e9:
            at = _EPOCH + dt.timedelta(seconds=number // per_second)
            return Moment((at.year, at.month, at.day), time=at.time(), utc=True)
    raise ValueError("not a date")


def _from_text(cell: str) -> Moment:
    if _ISO.fullmatch(cell) and cell[11:13] != "24":
        at = dt.datetime.fromisoformat(cell)
        return Moment((at.year, at.month, at.day), (), at.time() if cell[11:] else None)
    if len(cell) > 60 or "Sc" in map(unicodedata.category, cell):  # "$13.10"
        raise ValueError("not a date")
    text = _GAME_NUMBER.sub("", unicodedata.normalize("NFKC", text_of(cell)).lower())
    if found := _CLOCK_FIRST.fullmatch(text):
        text = f"{found[2]} {found[1]}"
    if re.fullmatch(r"\d{5,}(?:[.,]\d+)?|0[.,]\d{3,}|\d{1,2}", text):
        return _from_number(float(text.replace(",", ".")))
    time, utc = None, False
    if clock := _CLOCK.search(text):
        time, utc, text = _time(clock), bool(clock["utc"]), text[: clock.start()]
    parts = re.findall(r"[0-9]+|[^0-9 ]+", " ".join(words_of(text)))
    numbers = [part for part in parts if part.isascii() and part.isdigit()]
    words = [part for part in parts if part not in numbers]
    months = [_MONTH_OF[word] for word in words if word in _MONTH_OF]
    if any(word not in _MONTH_OF and word not in _FILLERS for word in words):
        raise ValueError("not a date")
    if time is not None and not parts:
        return Moment(time=time)
    if any(len(number) not in (1, 2, 4) for number in numbers):
        raise ValueError("not a date")
    values = tuple(map(int, numbers))
    year_first = bool(numbers) and len(numbers[0]) == 4
    if months and len(values) in (1, 2):  # the last, as "mar" is also a Tuesday
        day, *year = values[::-1] if year_first else values
        return Moment((_full_year(year[0]) if year else None, months[-1], day), (), time, utc)
    if len(values) == 3 and year_first:
        return Moment((values[0], values[1], values[2]), (), time, utc)
    if len(values) == 2 or (len(values) == 3 and len(numbers[2]) > 1):
        return Moment(None, values, time, utc)
    raise ValueError("not a date")


def _time(clock: re.Match[str]) -> dt.time:
    hour, minute, second = (int(clock[part] or 0) for part in ("hour", "minute", "second"))
    if clock["half"] and hour <= 12:
        hour = hour % 12 + 12 * (clock["half"] == "p")
    return dt.time(0 if hour == 24 else hour, minute, second)


def looks_like_date(cell: Cell) -> bool:
    """Whether a cell is a date on its face, and not just a number that could be one."""
    if amount_or_none(cell) is not None and not _GAME_NUMBER.search(str(cell)):
        return False
    try:
        moment = moment_of(cell)
    except ValueError:
        return False
    return bool(moment and (moment.in_order("dmy") or moment.in_order("mdy")))
