"""What the caller tells the reader: defaults for what a file never says, and answers."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from sessions_log.reading.limits import YEARS
from sessions_log.reading.roles import Role

ALL = "*"  # every sheet, or every player
FIXED_ANSWERS = {
    "date_order": ("dmy", "mdy", "ymd"),
    "decimal_mark": (".", ","),
    "blank_cash_out": ("open", "lost"),
    "blank_date": ("above", "skip"),
    "hours": ("decimal", "minutes"),
    "swapped_dates": ("yes", "no"),
    "unit": ("cents", "whole"),
}
TABLE_ANSWERS = ("sessions", "deposits", "withdrawals", "rakeback", "expenses", "skip")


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
            or (option == "year" and value in map(str, YEARS))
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
    choices: tuple[Choice, ...]  # empty when the columns have to be mapped by hand

    @property
    def flag(self) -> str:
        return "--" + self.option.replace("_", "-")


class Unanswered(Exception):
    """Stops the reading at a question. It never leaves the package."""

    def __init__(self, option: str, message: str, choices: Mapping[str, str]) -> None:
        super().__init__(message)
        self.question = Question(option, message, tuple(map(Choice._make, choices.items())))
