"""Hold the file's JSON to the schema, and say exactly where it departs from it."""

from typing import Any

from django.utils.translation import gettext as _

from sessions_log.exporting.account_file.schema import REQUIRED, Many, Record, Shape
from sessions_log.exporting.account_file.values import Kind
from sessions_log.reading.limits import Refusal


def wrong(place: str, problem: str) -> Refusal:
    message = _("This PokerRoll file cannot be loaded. At %(place)s: %(problem)s")
    return Refusal(message % {"place": place, "problem": problem})


def record(spelled: Any, shape: Shape, place: str) -> Record:
    if type(spelled) is not dict:
        raise _unexpected(place, "{…}")
    if unknown := spelled.keys() - shape.keys():
        raise unknown_field(place, min(unknown))
    found = {}
    for name, (kind, default, stored_as, _links_to) in shape.items():
        if (value := spelled.get(name)) is not None:
            value = _value(value, kind, f"{place}.{name}")
        elif (value := default) is REQUIRED:
            raise wrong(f"{place}.{name}", _("It is missing."))
        found[stored_as or name] = value
    return found


def records(spelled: Any, of: Kind | Shape, place: str) -> list[Any]:
    if type(spelled) is not list:
        raise _unexpected(place, "[…]")
    for index, each in enumerate(spelled):  # in place, so that a long file is in memory once
        at = f"{place}[{index}]"
        spelled[index] = _value(each, of, at) if isinstance(of, Kind) else record(each, of, at)
    return spelled


def unknown_field(place: str, name: str) -> Refusal:
    return wrong(place, _("The format has no field %s.") % ascii(name[:40]))


def _value(spelled: Any, kind: Kind | Many, place: str) -> Any:
    if isinstance(kind, Many):
        return records(spelled, kind.of, place)
    if type(spelled) is not kind.spelled_as:
        raise _unexpected(place, kind.expected)
    try:
        return kind.load(spelled)
    except ValueError:
        raise _unexpected(place, kind.expected) from None


def _unexpected(place: str, expected: str) -> Refusal:
    return wrong(place, _("Expected: %s.") % expected)
