"""What the caller tells the reader: defaults for what a file never says, and answers."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from sessions_log.reading.files.delimited import SEPARATORS
from sessions_log.reading.files.text import ENCODINGS
from sessions_log.reading.limits import YEARS
from sessions_log.reading.roles import Role

ALL = "*"  # every sheet, or every player
NOBODY = "-"  # none of the players
SKIP = "skip"  # leave out what the question is about
COLUMN = "column:"  # in `remembered`, begins the topic of a column's role
FIXED_ANSWERS: dict[str, Collection[str]] = {
    "date_order": ("dmy", "mdy", "ymd", SKIP),
    "year": (*map(str, YEARS), SKIP),
    "decimal_mark": (".", ",", SKIP),
    "blank_cash_out": ("open", "lost", SKIP),
    "blank_date": ("above", SKIP),
    "hours": ("decimal", "minutes", SKIP),
    "clock": ("12", "24", SKIP),
    "swapped_dates": ("yes", "no", SKIP),
    "unit": ("cents", "whole", SKIP),
    "encoding": ("", *ENCODINGS),
    "separator": ("", *SEPARATORS),
}
TABLE_ANSWERS = ("sessions", "deposits", "withdrawals", "rakeback", "expenses", SKIP)
_PATTERNS = {"header_row": r"[0-9]{0,7}", "rows": r"(?:[0-9]{0,7}-[0-9]{0,7})?"}


@dataclass(frozen=True, slots=True)
class Options:
    # These three apply only where the file does not say.
    currency: str = "USD"
    live: bool = True
    time_zone: str = ""  # a valid name, or blank

    # Answers, each blank until it is needed.
    sheet: str = ""
    player: str = ""
    date_order: str = ""
    year: str = ""  # of the first row, where dates have none
    decimal_mark: str = ""
    blank_cash_out: str = ""
    blank_date: str = ""
    hours: str = ""
    swapped_dates: str = ""
    unit: str = ""
    columns: Mapping[str, Role] = field(default_factory=dict)  # by `Column.label`
    tables: Mapping[str, str] = field(default_factory=dict)  # by their header's row: "7", "Log!7"
    clock: str = ""
    encoding: str = ""
    separator: str = ""
    header_row: str = ""  # "0" for none
    rows: str = ""  # "5-40", "5-" or "-40"

    # An earlier `Reading.answers`. They settle the same doubts again, and yield to those above.
    remembered: Mapping[str, str] = field(default_factory=dict)

    def answered(self, option: str, value: str) -> "Options":
        """These options with one question answered; ValueError if `value` is no answer to it."""
        label, _equals, role = value.rpartition("=")
        if option == "column" and label and role in set(Role):
            return replace(self, columns={**self.columns, label: Role(role)})
        if option == "table" and label and role in TABLE_ANSWERS:
            return replace(self, tables={**self.tables, label: role})
        if (
            option in ("sheet", "player")
            or value in FIXED_ANSWERS.get(option, ())
            or (option in _PATTERNS and re.fullmatch(_PATTERNS[option], value))
        ):
            return replace(self, **{option: value})  # type: ignore[arg-type]
        raise ValueError(_("“%(value)s” is not one of the possible answers.") % {"value": value})


class Choice(NamedTuple):
    value: str
    label: str


class Question(NamedTuple):
    """Answer with `options.answered(question.option, choice.value)`, and read again."""

    option: str
    message: str
    choices: tuple[Choice, ...]

    @property
    def flag(self) -> str:
        return "--" + self.option.replace("_", "-")
