"""Sessions, one a line: the result, then the hours."""

import re
from decimal import Decimal
from typing import NamedTuple

from django.utils.translation import gettext as _

from calculators.pasting import layout, tokens
from calculators.pasting.tokens import NumberFormatter, Reader, list_error
from notation.durations import read_duration

MAX_SESSIONS = 20_000
_HOURS_FIRST = re.compile(r"\W*(?:hours|hrs|horas|duration|duração|length|time|tempo)\b", re.I)
# `result,hours`. Hours stop at 24, so that most results with a decimal comma do not match.
_AFTER_COMMA = re.compile(r"(.+),((?:1?[1-9]|10|2[0-4]|0(?=[.:h]))(?:[.:]\d\d?|h\d{0,2})?)")


class PastedSession(NamedTuple):
    result: Decimal
    hours: Decimal


def read(text: str, reader: Reader) -> list[PastedSession]:
    lines = layout.without_totals(layout.rows_of(text, MAX_SESSIONS), reader)
    lines = reader.without_heading(lines)
    if len(lines) > MAX_SESSIONS:
        raise tokens.too_many(MAX_SESSIONS)
    return [_read_session(line, reader) for line in lines]


def write(sessions: list[PastedSession], format_number: NumberFormatter, new_line: str) -> str:
    return new_line.join(
        f"{format_number(result)} {format_number(hours)}" for result, hours in sessions
    )


def _read_session(line: str, reader: Reader) -> PastedSession:
    try:
        result, length = _columns(tokens.tidy(line[:100]).replace('"', ""), reader)
        hours = round(Decimal(read_duration(length)) / 3600, 4)
    except (ValueError, ArithmeticError):
        hours = Decimal(0)
    if not 0 < hours <= 1000:
        raise list_error(_("“{text}” needs a result and then its hours, like -200 4."), text=line)
    result = re.sub(r"^\((.*)\)$", r"-\1", result.removesuffix(","))  # (200) means -200
    return PastedSession(reader.number(result), hours)


def _columns(line: str, reader: Reader) -> tuple[str, str]:
    if "\t" in line:
        first, second = (cell.strip() for cell in line.split("\t") if cell.strip())
    elif " " in line:
        first, second = line.split(maxsplit=1)
        if re.search(r"\d \d", second):
            raise ValueError("a third number")
    elif (found := _AFTER_COMMA.fullmatch(line)) and not re.fullmatch(r"\S+\.\d{3}", found[1]):
        first, second = found.groups()
        remark = _("“{text}” was read as a result, then hours.").format(text=line)
        reader.column_remark = reader.column_remark or remark
    else:
        raise ValueError("one number")
    result, length = (second, first) if _HOURS_FIRST.match(reader.heading) else (first, second)
    return result.replace(" ", "'"), length
