"""Sessions, one a line: the result, then the hours."""

from decimal import Decimal
from typing import NamedTuple

from django.utils.translation import gettext as _

from calculators.pasting import tokens
from calculators.pasting.tokens import Reader, Speller, refusal
from notation.durations import read_duration

MAX_SESSIONS = 20_000


class Sitting(NamedTuple):
    result: Decimal
    hours: Decimal


def read(text: str, reader: Reader) -> list[Sitting]:
    lines = reader.without_heading(tokens.lines_of(text, MAX_SESSIONS))
    if len(lines) > MAX_SESSIONS:
        raise tokens.too_many(MAX_SESSIONS)
    return [_sitting(line, reader) for line in lines]


def write(sittings: list[Sitting], spell: Speller, new_line: str) -> str:
    return new_line.join(f"{spell(result)} {spell(hours)}" for result, hours in sittings)


def _sitting(line: str, reader: Reader) -> Sitting:
    try:
        result, length = tokens.tidy(line[:100]).split(maxsplit=1)
        hours = round(Decimal(read_duration(length)) / 3600, 4)
    except (ValueError, ArithmeticError):
        hours = Decimal(0)
    if not 0 < hours <= 1000:
        raise refusal(_("“{text}” needs a result and then its hours, like -200 4."), text=line)
    return Sitting(reader.number(result.removesuffix(",")), hours)
