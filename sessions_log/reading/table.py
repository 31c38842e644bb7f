"""The rows under a header, read a column at a time.

Working by column lets a spelling be decided once, and each distinct cell be read only once.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeVar

from django.utils.translation import gettext as _

from sessions_log.reading.cells import amounts
from sessions_log.reading.cells.text import is_lost, says_unknown, text_of
from sessions_log.reading.files.sheet import UNCACHED, Cell
from sessions_log.reading.headers import Header
from sessions_log.reading.options import Options, Unanswered
from sessions_log.reading.result import Column, Problem
from sessions_log.reading.roles import MONEY, Role

T = TypeVar("T")

_SAMPLE = 200
GUARD = re.compile(r"^'(?='*[=+\-@\t\r])")  # what keeps "=1+1" text in a CSV


@dataclass(slots=True, eq=False)
class Cells:
    """One column."""

    label: str
    letter: str
    header: Header
    cells: Sequence[Cell]
    role: Role = Role.EXTRA
    chosen: bool = False  # by the player, so never second-guessed
    beside: bool = False  # part of a summary or a second table, and no row's own
    amounts: list[int | None] | None = None

    def sample(self, size: int = _SAMPLE) -> list[Cell]:
        """Cells that have a value, from top to bottom."""
        # A long column is only gone through whole if it is nearly empty.
        for cells in (self.cells[:: len(self.cells) // (20 * size) + 1], self.cells):
            filled = [cell for cell in cells if cell != "" and cell != UNCACHED]
            if len(filled) >= size or len(cells) == len(self.cells):
                break
        return filled[:: len(filled) // size + 1]


@dataclass(slots=True)
class Table:
    columns: list[Cells]
    row_numbers: Sequence[int]
    options: Options
    source: str = ""
    header_row: int = 0  # 0 if it has none
    is_text: bool = False
    date_order: str = ""
    question: Unanswered | None = None  # about which rows belong here
    problems: list[Problem] = field(default_factory=list)
    remarks: dict[int, list[str]] = field(default_factory=dict)  # for the note, by row number

    def __len__(self) -> int:
        return len(self.row_numbers)

    def column(self, *roles: Role) -> Cells | None:
        """The column with the first of these roles that any has."""
        return next((each for role in roles for each in self.columns if each.role is role), None)

    def named(self, *keys: str) -> Cells | None:
        return next((each for each in self.columns if each.header.key in keys), None)

    def keep(self, indexes: Sequence[int]) -> None:
        self.row_numbers = [self.row_numbers[index] for index in indexes]
        for column in self.columns:
            column.cells, column.amounts = list(map(column.cells.__getitem__, indexes)), None

    def excerpt(self, indexes: Sequence[int]) -> "Table":
        """A copy of some rows, to try things on."""
        copy = replace(self, columns=list(map(replace, self.columns)), problems=[], remarks={})
        copy.keep(indexes)
        return copy

    def described(self) -> list[Column]:
        return [
            Column(
                each.label, each.letter, each.role, tuple(map(text_of, each.sample(3))), self.source
            )
            for each in self.columns
        ]

    def report(self, row: int, column: Cells | None, message: str, skipped: bool = True) -> None:
        label = column.label if column else ""
        self.problems.append(Problem(row, label, message, skipped, self.source))

    def remark(self, row: int, label: str, text: str) -> None:
        self.remarks.setdefault(row, []).append(f"{label}: {text}")

    def read(
        self,
        column: Cells | None,
        parse: Callable[[Cell], T | None],
        complaint: str,
        essential: bool = True,
    ) -> list[T | None]:
        """Each row's value. What cannot be read is reported; if essential, its row is skipped."""
        if column is None:
            return [None] * len(self)
        values: dict[Cell, T | None] = dict.fromkeys(column.cells)
        unreadable = set()
        for cell in values:
            try:
                values[cell] = None if cell == "" else parse(cell)
            except (ValueError, ArithmeticError):
                if essential or not says_unknown(cell):
                    unreadable.add(cell)
        if unreadable:
            messages = {cell: _explain(cell, complaint) for cell in unreadable}
            for row, cell in zip(self.row_numbers, column.cells, strict=True):
                if cell in messages:
                    self.report(row, column, messages[cell], skipped=essential)
                    if not essential:
                        self.remark(row, column.label, text_of(cell))
        return list(map(values.__getitem__, column.cells))

    def texts(self, column: Cells | None) -> list[str]:
        if column is None:
            return [""] * len(self)
        texts = {cell: "" if cell == UNCACHED else text_of(cell) for cell in set(column.cells)}
        if self.is_text:
            texts |= {cell: GUARD.sub("", text) for cell, text in texts.items() if text[:1] == "'"}
        return list(map(texts.__getitem__, column.cells))

    def meanings(self, column: Cells | None, meaning_of: Callable[[str], T]) -> list[T]:
        texts = self.texts(column)
        meanings = {text: meaning_of(text) for text in set(texts)}
        return list(map(meanings.__getitem__, texts))

    def said(self, roles: Sequence[Role], meaning_of: Callable[[str], T | None]) -> list[T | None]:
        """For each row, what the first of these columns to say anything says."""
        said: list[T | None] = [None] * len(self)
        for role in roles:
            if None in said and (column := self.column(role)):
                more = self.meanings(column, meaning_of)
                said = [b if a is None else a for a, b in zip(said, more, strict=True)]
        return said

    def counts(self, column: Cells | None, essential: bool = False) -> list[int | None]:
        return self.read(
            column, amounts.count_of, _("“%(cell)s” is not a whole number."), essential
        )

    def amounts(self, column: Cells | None, essential: bool = True) -> list[int | None]:
        """Each row's amount in hundredths."""
        if column is None:
            return [None] * len(self)
        if column.amounts is None:
            parse = partial(amounts.hundredths_of, decimal_mark=self.decimal_mark(column))
            column.amounts = self.read(column, parse, _("“%(cell)s” is not an amount."), essential)
            if column.header.cents:
                column.amounts = [each and round(each / 100) for each in column.amounts]
        return column.amounts

    def decimal_mark(self, column: Cells) -> str:
        """The column's own if its cells prove it, else that of the other amounts, else ask."""
        if not (doubtful := amounts.first_doubtful(column.cells)):
            return "."
        if mark := self.options.decimal_mark:
            return mark
        if len(own := _spelling([column]).marks) == 1:
            return next(iter(own))
        others = (each for each in self.columns if each.role in MONEY or each.role is Role.BANKROLL)
        if mark := _spelling([column, *others]).decimal_mark():
            return mark
        raise Unanswered(
            "decimal_mark",
            _("“%(cell)s” under “%(column)s” can be read in two ways. How are numbers written?")
            % {"cell": doubtful, "column": column.label},
            {".": "1,234.50", ",": "1.234,50"},
        )


def _spelling(columns: Iterable[Cells]) -> amounts.Spelling:
    return amounts.spelling_of({cell for column in columns for cell in column.cells})


def _explain(cell: Cell, complaint: str) -> str:
    if cell == UNCACHED:
        return _(
            "This formula has no saved value. Open the file in a spreadsheet and save it again."
        )
    if is_lost(cell):
        return _("The spreadsheet shows the error %(cell)s here.") % {"cell": cell}
    return complaint % {"cell": text_of(cell)[:60]}
