"""Format values in the active language. None, such as an hourly with no hours, is a dash."""

import datetime as dt
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import cache, lru_cache, partial

from babel import Locale, dates, numbers
from django.utils import translation
from django.utils.text import capfirst

from notation.currencies import WITHOUT_CENTS

DASH = "–"
Number = int | float | Decimal
_ANY_SIZE = Context(prec=400, rounding=ROUND_HALF_UP)


class _Notation:
    """What a language writes, looked up once: Babel takes longer than the formatting."""

    def __init__(self, language: str | None) -> None:
        self.locale = Locale.parse(translation.to_locale(language or "en"))
        self.is_portuguese = self.locale.language == "pt"
        self.decimal_mark = numbers.get_decimal_symbol(self.locale)
        self.marks = {ord(","): numbers.get_group_symbol(self.locale), ord("."): self.decimal_mark}
        self.symbol = lru_cache(1000)(partial(numbers.get_currency_symbol, locale=self.locale))
        self.day = lru_cache(5000)(self._day)
        self.clock = lru_cache(2000)(partial(dates.format_time, format="short", locale=self.locale))

    def _day(self, date: dt.date, skeleton: str) -> str:
        if skeleton:
            midnight = dt.datetime.combine(date, dt.time())
            return dates.format_skeleton(skeleton, midnight, locale=self.locale)
        return dates.format_date(date, "short" if self.is_portuguese else "medium", self.locale)


_notation_of = cache(_Notation)


def _notation() -> _Notation:
    return _notation_of(translation.get_language())


def locale() -> Locale:
    return _notation().locale


def decimal_mark() -> str:
    return _notation().decimal_mark


def _exact(value: Number) -> Decimal:
    return value if isinstance(value, Decimal) else Decimal(str(value))


@cache
def _smallest(places: int) -> Decimal:
    return Decimal(1).scaleb(-places)


def _rounded(value: Number, places: int) -> Decimal:
    return _ANY_SIZE.quantize(_exact(value), _smallest(places))


def _sign(value: Decimal, signed: bool) -> str:
    return "−" if value < 0 else "+" if signed and value > 0 else ""


def number(value: Number | None, places: int = 0, signed: bool = False, trim: bool = False) -> str:
    """`1,234.50`. With `trim`, `places` is the most that are shown: `1,234.5`."""
    if value is None:
        return DASH
    rounded = _rounded(value, places)
    digits = f"{rounded.copy_abs():,f}"
    if trim and places:
        digits = digits.rstrip("0").rstrip(".")
    return _sign(rounded, signed) + digits.translate(_notation().marks)


def percent(share: Number | None, places: int = 1, signed: bool = False) -> str:
    """`8.5%` for 0.085."""
    return DASH if share is None else number(Decimal(str(share)) * 100, places, signed) + "%"


def ordinal(place: int) -> str:
    """`1st`, `22nd` or `1,013th`; in Portuguese, `1º`."""
    if locale().language == "pt":
        return f"{number(place)}º"
    endings = {"one": "st", "two": "nd", "few": "rd", "other": "th"}
    return number(place) + endings[locale().ordinal_form(place)]


def share(in_percent: Decimal) -> str:
    """An agreed share with all its digits, such as `33.3333%`."""
    return f"{number(in_percent, 4, trim=True)}%"


def symbol(currency: str) -> str:
    return _notation().symbol(currency)


def money(cents: Number | None, currency: str, signed: bool = False, whole: bool = False) -> str:
    """`$1,234.50` or `R$ 1.234,50` for 123450. `whole` is for estimates, where cents mislead."""
    if cents is None:
        return DASH
    # Cents that are stored are shown, whatever the currency, so that columns always add up.
    stray_cents = isinstance(cents, int) and cents % 100 != 0
    places = 0 if whole or (currency in WITHOUT_CENTS and not stray_cents) else 2
    amount = _rounded(_exact(cents) / 100, places)
    notation = _notation()
    unit, digits = notation.symbol(currency), f"{amount.copy_abs():,f}".translate(notation.marks)
    gap = "\xa0" if unit[-1:].isalnum() or notation.is_portuguese else ""
    return f"{_sign(amount, signed)}{unit}{gap}{digits}"


def for_input(value: Decimal, places: int = 0) -> str:
    """A number as a form field's value, with no grouping, so that it reads back unambiguously."""
    digits = f"{value.normalize():f}"
    if "." in digits:
        whole, fraction = digits.split(".")
        fraction = fraction.ljust(places, "0")
        # Three decimals could be taken for thousands in the other language.
        digits = f"{whole}{decimal_mark()}{fraction}{'0' * (len(fraction) == 3)}"
    return digits


def hours(seconds: Number | None) -> str:
    return number(None if seconds is None else Decimal(str(seconds)) / 3600, 2, trim=True)


def duration(seconds: Number | None) -> str:
    """`50m`, `4h 50m` or `5h`, and from 100 hours `1,577 h`. No time at all is a dash."""
    if not seconds:
        return DASH
    whole, minutes = divmod(max(1, int((seconds + 30) // 60)), 60)
    if whole >= 100:
        return f"{number(Decimal(str(seconds)) / 3600)}\xa0h"
    unit = "min" if locale().language == "pt" else "m"
    return "\xa0".join(f"{n}{mark}" for n, mark in ((whole, "h"), (minutes, unit)) if n)


def day(date: dt.date | None, skeleton: str = "") -> str:
    """`Jan 3, 2026` or `03/01/2026`; or in a CLDR skeleton's form, such as `yMMMM`."""
    return DASH if date is None else _notation().day(date, skeleton)


def month_heading(date: dt.date) -> str:
    """`January 2026` or `Janeiro de 2026`."""
    return capfirst(day(date, "yMMMM"))


def clock(time: dt.time | None) -> str:
    return DASH if time is None else _notation().clock(time)
