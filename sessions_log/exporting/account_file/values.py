"""How each kind of value is spelled in the file. Reading one trusts nothing."""

import datetime as dt
import re
from collections.abc import Callable, Collection, Mapping
from decimal import Decimal
from typing import Any, NamedTuple
from uuid import UUID

from django.utils.translation import gettext_lazy as _

from accounts.places import time_zones
from notation.currencies import LARGEST_AMOUNT, to_amount
from notation.fields import FIRST_DAY, LAST_DAY

_AMOUNT = re.compile(r"-?[0-9]{1,13}(\.[0-9]{1,2})?")
_DECIMAL = re.compile(r"[0-9]{1,20}(\.[0-9]{1,30})?")
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_SLACK = dt.timedelta(days=60)  # a session on the last day allowed may end after it


class Kind(NamedTuple):
    expected: Any  # completes "… should be"
    spelled_as: type
    load: Callable[[Any], Any]  # raises ValueError
    dump: Callable[[Any], Any] = lambda value: value


def _only(value: Any, condition: object) -> Any:
    if not condition:
        raise ValueError(value)
    return value


def amount(least: int = -LARGEST_AMOUNT) -> Kind:
    def load(text: str) -> Any:
        cents = int(Decimal(_only(text, _AMOUNT.fullmatch(text))).scaleb(2))
        return _only(cents, least <= cents <= LARGEST_AMOUNT)

    expected = _("an amount in quotes, such as “12.50”, within the field's range")
    return Kind(expected, str, load, lambda cents: f"{to_amount(cents):f}")


def decimal(least: str, most: str, places: int = 30) -> Kind:
    def load(text: str) -> Any:
        value = Decimal(_only(text, _DECIMAL.fullmatch(text)))
        fits = len(text.partition(".")[2].rstrip("0")) <= places
        return _only(value, fits and Decimal(least) <= value <= Decimal(most))

    expected = _("a number in quotes, such as “1.25”, within the field's range")
    return Kind(expected, str, load, lambda value: f"{Decimal(value):f}")


def count(least: int = 0, most: int = 2**31 - 1) -> Kind:
    expected = _("a whole number within the field's range")
    return Kind(expected, int, lambda value: _only(value, least <= value <= most))


def text(longest: int) -> Kind:
    def load(value: str) -> Any:
        return _only(value, len(value) <= longest and not _UNSTORABLE.search(value))

    return Kind(_("text that is not too long to store"), str, load)


def choice(choices: Collection[str] | Mapping[str, Any]) -> Kind:
    stored = choices if isinstance(choices, Mapping) else {each: each for each in choices}
    names = {value: name for name, value in stored.items()}
    expected = " / ".join(f"“{name}”" for name in stored)
    return Kind(expected, str, lambda name: stored[_only(name, name in stored)], names.__getitem__)


def _day(text: str) -> Any:
    day = dt.date.fromisoformat(text)
    return _only(day, FIRST_DAY <= day <= LAST_DAY)


def _time(text: str) -> Any:
    time = dt.time.fromisoformat(text)
    return _only(time, not time.tzinfo)


def _moment(text: str) -> Any:
    moment = dt.datetime.fromisoformat(text)
    return _only(moment, moment.tzinfo and FIRST_DAY - _SLACK <= moment.date() <= LAST_DAY + _SLACK)


def _in_utc(moment: dt.datetime) -> str:
    return moment.astimezone(dt.UTC).isoformat().replace("+00:00", "Z")


AMOUNT = amount()
FLAG = Kind("true / false", bool, bool)
ID = Kind("UUID", str, UUID, str)
DAY = Kind(_("a date from 1970 to 2099, such as “2026-01-31”"), str, _day, str)
TIME = Kind(_("a time, such as “19:30:00”"), str, _time, str)
MOMENT = Kind(_("a moment, such as “2026-01-31T22:00:00Z”"), str, _moment, _in_utc)
EPOCH = MOMENT._replace(
    load=lambda text: int(_moment(text).timestamp()),
    dump=lambda seconds: _in_utc(dt.datetime.fromtimestamp(seconds, dt.UTC)),
)
ZONE = Kind(
    _("a time zone, such as “America/Sao_Paulo”"),
    str,
    lambda name: _only(name, name in time_zones()),
)
CURRENCY = Kind(
    _("a currency code, such as “BRL”"),
    str,
    lambda code: _only(code, 0 < len(code) <= 8 and code.isalnum()),
)
