"""A grid read by its `Mapping`: each role's typed values, and the cells that cannot be read."""

import re
from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

from django.utils.translation import gettext as _

from sessions_log.reading.cells.amounts import count_of, hundredths_of
from sessions_log.reading.cells.text import is_lost, says_unknown, text_of
from sessions_log.reading.files.sheet import UNCACHED, Cell
from sessions_log.reading.grid import Cells
from sessions_log.reading.mapping import Mapping
from sessions_log.reading.options import Options
from sessions_log.reading.result import Problem
from sessions_log.reading.roles import COSTS, PAYOUTS, Role

T = TypeVar("T")
Amounts = list[int | None]

GUARD = re.compile(r"^'(?='*[=+\-@\t\r])")  # what keeps "=1+1" text in a CSV


class Table:
    def __init__(self, mapping: Mapping, options: Options, source: str = "") -> None:
        self.mapping, self.options, self.source = mapping, options, source
        self.notation, self.sheet = mapping.notation, mapping.grid.sheet
        self.named = mapping.grid.named
        self.columns, self.row_numbers = mapping.grid.columns, mapping.grid.row_numbers
        self.problems = [each._replace(source=source) for each in mapping.notices]
        self.remarks: dict[int, list[str]] = {}  # for the note, by row number
        self._amounts: dict[Cells, Amounts] = {}

    def __len__(self) -> int:
        return len(self.row_numbers)

    def role(self, column: Cells) -> Role:
        return self.mapping.roles.get(column.label, Role.EXTRA)

    def every(self, *roles: Role) -> list[Cells]:
        return [each for role in roles for each in self.columns if self.role(each) is role]

    def column(self, *roles: Role) -> Cells | None:
        """The column with the first of these roles that any has."""
        return next(iter(self.every(*roles)), None)

    @property
    def has_both_amounts(self) -> bool:
        return bool(self.column(*COSTS) and self.column(*PAYOUTS))

    def report(self, row: int, column: Cells | None, message: str, skipped: bool = True) -> None:
        label = column.label if column else ""
        self.problems.append(Problem(row, label, message, skipped, self.source))

    def skipped(self) -> set[int]:
        return {problem.row for problem in self.problems if problem.skipped}

    def remark(self, row: int, label: str, text: str) -> None:
        self.remarks.setdefault(row, []).append(f"{label}: {text}")

    def read(
        self,
        column: Cells | None,
        parse: Callable[..., T | None],
        complaint: str,
        essential: bool = True,
        *arguments: Hashable,
    ) -> list[T | None]:
        """Each row's value. What cannot be read is reported; if essential, its row is skipped."""
        if column is None:
            return [None] * len(self)
        unreadable = column.parsed(parse, *arguments)[1]
        if not essential:
            unreadable = {cell for cell in unreadable if not says_unknown(cell)}
        for row, cell in zip(self.row_numbers, column.cells, strict=True) if unreadable else ():
            if cell in unreadable:
                self.report(row, column, _explain(cell, complaint), skipped=essential)
                if not essential:
                    self.remark(row, column.label, text_of(cell))
        return column.values(parse, *arguments)

    def meanings(self, column: Cells | None, meaning_of: Callable[[str], T]) -> list[T]:
        if column is None:
            return [meaning_of("")] * len(self)
        meanings = {cell: meaning_of(self._text(cell)) for cell in column.distinct}
        return list(map(meanings.__getitem__, column.cells))

    def texts(self, column: Cells | None) -> list[str]:
        return self.meanings(column, str)

    def _text(self, cell: Cell) -> str:
        text = "" if cell == UNCACHED else text_of(cell)
        return GUARD.sub("", text) if text[:1] == "'" and self.sheet.is_text else text

    def said(self, roles: Sequence[Role], meaning_of: Callable[[str], T | None]) -> list[T | None]:
        """For each row, what the first of these columns to say anything says."""
        said: list[T | None] = [None] * len(self)
        for column in self.every(*roles):
            if None in said:
                said = first_of(said, self.meanings(column, meaning_of))
        return said

    def counts(self, column: Cells | None, essential: bool = False) -> Amounts:
        return self.read(column, count_of, _("“%(cell)s” is not a whole number."), essential)

    def amounts(self, column: Cells | None, essential: bool = True) -> Amounts:
        """Each row's amount in hundredths."""
        if column is None:
            return [None] * len(self)
        if column not in self._amounts:
            complaint, mark = _("“%(cell)s” is not an amount."), self.notation.decimal_mark
            found = self.read(column, hundredths_of, complaint, essential, mark)
            if column.header.cents or self.notation.cents:
                found = [each and round(each / 100) for each in found]
            self._amounts[column] = found
        return self._amounts[column]


def first_of(preferred: list[T | None], fallback: list[T | None]) -> list[T | None]:
    return [b if a is None else a for a, b in zip(preferred, fallback, strict=True)]


def _explain(cell: Cell, complaint: str) -> str:
    if cell == UNCACHED:
        return _(
            "This formula has no saved value. Open the file in a spreadsheet and save it again."
        )
    if is_lost(cell):
        return _("The spreadsheet shows the error %(cell)s here.") % {"cell": cell}
    return complaint % {"cell": text_of(cell)[:60]}
