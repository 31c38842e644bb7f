"""How values are written as JSON strings, in the account file and in the API."""

import datetime as dt
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from decimal import Decimal
from typing import Any, NamedTuple
from uuid import UUID

from django.utils.translation import gettext_lazy as _
from pydantic import GetPydanticSchema
from pydantic_core import core_schema

from accounts.places import time_zones
from notation.currencies import LARGEST_AMOUNT, to_amount
from notation.fields import FIRST_DAY, LAST_DAY

_AMOUNT = re.compile(r"-?[0-9]{1,13}(\.[0-9]{1,2})?")
_DECIMAL = re.compile(r"[0-9]{1,20}(\.[0-9]{1,30})?")
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_SLACK = dt.timedelta(days=60)  # a session on the last day allowed may end after it


class Notation(NamedTuple):
    expected: Any  # for error messages: what the text should have been
    load: Callable[[str], Any]  # raises ValueError
    dump: Callable[[Any], str] = str


def quoted(notation: Notation) -> GetPydanticSchema:
    """An annotation that makes pydantic read and write a field in this notation."""

    def read(value: object) -> Any:
        with suppress(ValueError):
            if isinstance(value, str):
                return notation.load(value)
        raise ValueError(notation.expected)

    writer = core_schema.plain_serializer_function_ser_schema(lambda value: notation.dump(value))
    schema = core_schema.no_info_plain_validator_function(read, serialization=writer)
    return GetPydanticSchema(lambda _source, _handler: schema.copy())


def _only_if(value: Any, condition: object) -> Any:
    if not condition:
        raise ValueError(value)
    return value


def amount(least: int = -LARGEST_AMOUNT) -> Notation:
    def load(text: str) -> Any:
        cents = int(Decimal(_only_if(text, _AMOUNT.fullmatch(text))).scaleb(2))
        return _only_if(cents, least <= cents <= LARGEST_AMOUNT)

    expected = _("an amount in quotes, such as “12.50”, within the field's range")
    return Notation(expected, load, lambda cents: f"{to_amount(cents):f}")


def decimal(least: str, most: str, places: int = 30) -> Notation:
    def load(text: str) -> Any:
        value = Decimal(_only_if(text, _DECIMAL.fullmatch(text)))
        fits = len(text.partition(".")[2].rstrip("0")) <= places
        return _only_if(value, fits and Decimal(least) <= value <= Decimal(most))

    expected = _("a number in quotes, such as “1.25”, within the field's range")
    return Notation(expected, load, lambda value: f"{Decimal(value):f}")


def text(longest: int) -> Notation:
    def load(value: str) -> Any:
        return _only_if(value, len(value) <= longest and not _UNSTORABLE.search(value))

    return Notation(_("text that is not too long to store"), load)


def choice(stored: Mapping[str, Any]) -> Notation:
    names = {value: name for name, value in stored.items()}
    expected = " / ".join(f"“{name}”" for name in stored)
    return Notation(
        expected, lambda name: stored[_only_if(name, name in stored)], names.__getitem__
    )


def _day(text: str) -> Any:
    day = dt.date.fromisoformat(text)
    return _only_if(day, FIRST_DAY <= day <= LAST_DAY)


def _time(text: str) -> Any:
    time = dt.time.fromisoformat(text)
    return _only_if(time, not time.tzinfo)


def _moment(text: str) -> Any:
    moment = dt.datetime.fromisoformat(text)
    return _only_if(
        moment, moment.tzinfo and FIRST_DAY - _SLACK <= moment.date() <= LAST_DAY + _SLACK
    )


def _in_utc(moment: dt.datetime) -> str:
    return moment.astimezone(dt.UTC).isoformat().replace("+00:00", "Z")


AMOUNT = amount()
ID = Notation("UUID", UUID)
SHARE = decimal("0", "100", 4)._replace(
    expected=_("a share from 0 to 100, in quotes, such as “50”")
)
DIGEST = Notation("SHA-256", lambda text: _only_if(text, re.fullmatch("[0-9a-f]{64}", text)))
DAY = Notation(_("a date from 1970 to 2099, such as “2026-01-31”"), _day)
TIME = Notation(_("a time, such as “19:30:00”"), _time)
MOMENT = Notation(_("a moment, such as “2026-01-31T22:00:00Z”"), _moment, _in_utc)
EPOCH = MOMENT._replace(
    load=lambda text: int(_moment(text).timestamp()),
    dump=lambda seconds: _in_utc(dt.datetime.fromtimestamp(seconds, dt.UTC)),
)
ZONE = Notation(
    _("a time zone, such as “America/Sao_Paulo”"),
    lambda name: _only_if(name, name in time_zones()),
)
CURRENCY = Notation(
    _("a currency code, such as “BRL”"),
    lambda code: _only_if(code, 0 < len(code) <= 8 and code.isalnum()),
)
