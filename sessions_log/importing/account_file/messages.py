"""Tell the player where an account file departs from its format, in their language."""

import re

from django.utils.translation import gettext as _
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from sessions_log.reading.limits import Refusal


def wrong(place: str, problem: str) -> Refusal:
    message = _("This PokerRoll file cannot be loaded. At %(place)s: %(problem)s")
    return Refusal(message % {"place": place, "problem": problem})


def refusal_of(error: ValidationError) -> Refusal:
    """Names one problem. A misspelt field comes first, since it explains a missing one."""
    first = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
    path = first["loc"]
    if first["type"] == "extra_forbidden":
        name = ascii(str(path[-1])[:40])
        return wrong(_place(path[:-1]), _("The format has no field %s.") % name)
    if first["type"] == "missing":
        return wrong(_place(path), _("It is missing."))
    return wrong(_place(path), _("Expected: %s.") % _expected(first))


def _place(path: tuple[int | str, ...]) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)
    return "".join(steps).removeprefix(".") or "{…}"


def _expected(error: ErrorDetails) -> str:
    match error["type"]:
        case "value_error":
            return str(error["ctx"]["error"])
        case "literal_error":
            return " / ".join(f"“{name}”" for name in re.findall(r"'(\w+)'", error["msg"]))
        case "string_unicode":
            return "UTF-8"
        case "bool_type":
            return "true / false"
        case "list_type":
            return "[…]"
        case "int_type" | "greater_than_equal" | "less_than" | "less_than_equal":
            return _("a whole number within the field's range")
    return "{…}"
