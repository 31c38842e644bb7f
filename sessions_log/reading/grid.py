"""The cells under one header, a column at a time, with no meaning given to them yet."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice, zip_longest
from typing import Any, TypeVar

from sessions_log.reading.cells.amounts import hundredths_of
from sessions_log.reading.cells.text import is_blank, text_of
from sessions_log.reading.files.sheet import UNCACHED, Cell, Sheet, column_letter
from sessions_log.reading.headers import Header, understand

T = TypeVar("T")

_LONGEST_LABEL = 80


@dataclass(eq=False)
class Cells:
    """One column. Each distinct cell is parsed once, for the column and all its excerpts."""

    label: str  # the header, or the letter if it has none; unique in its grid
    letter: str
    header: Header
    cells: Sequence[Cell]
    whole: "Cells | None" = None  # the column that this is an excerpt of
    _parsed: dict[Hashable, Any] = field(default_factory=dict, init=False)

    @cached_property
    def distinct(self) -> list[Cell]:
        return list(dict.fromkeys(self.cells))

    def sample(self, size: int = 200) -> list[Cell]:
        """The first different cells that have a value."""
        filled = (cell for cell in self.distinct if not is_blank(cell) and cell != UNCACHED)
        return list(islice(filled, size))

    def parsed(
        self, parse: Callable[..., T | None], *arguments: Hashable
    ) -> tuple[dict[Cell, T | None], set[Cell]]:
        """The value of each cell, and the cells that have none because they cannot be read."""
        if self.whole:
            return self.whole.parsed(parse, *arguments)
        if (parse, arguments) not in self._parsed:
            values: dict[Cell, T | None] = {}
            unreadable = set()
            for cell in self.distinct:
                try:
                    values[cell] = None if cell == "" else parse(cell, *arguments)
                except (ValueError, ArithmeticError):
                    values[cell] = None
                    unreadable.add(cell)
            self._parsed[parse, arguments] = values, unreadable
        return self._parsed[parse, arguments]  # type: ignore[no-any-return]

    def values(self, parse: Callable[..., T | None], *arguments: Hashable) -> list[T | None]:
        return list(map(self.parsed(parse, *arguments)[0].__getitem__, self.cells))

    def amounts(self, decimal_mark: str) -> list[int | None]:
        return self.values(hundredths_of, decimal_mark)


@dataclass(frozen=True)
class Grid:
    sheet: Sheet
    header_row: int  # 0 if it has none
    columns: Sequence[Cells]
    row_numbers: Sequence[int]

    def __len__(self) -> int:
        return len(self.row_numbers)

    @property
    def place(self) -> str:
        """As `Options.tables` names it."""
        return f"{self.sheet.name}!{self.header_row}".removeprefix("!")

    def named(self, *keys: str) -> Cells | None:
        return next((each for each in self.columns if each.header.key in keys), None)

    def row(self, index: int) -> list[Cell]:
        return [column.cells[index] for column in self.columns]

    def excerpt(self, indexes: Iterable[int]) -> "Grid":
        indexes = list(indexes)
        columns = [
            replace(each, cells=[each.cells[at] for at in indexes], whole=each.whole or each)
            for each in self.columns
        ]
        return replace(self, columns=columns, row_numbers=[self.row_numbers[i] for i in indexes])

    def with_cells(self, column: Cells, cells: Sequence[Cell]) -> "Grid":
        changed = replace(column, cells=cells, whole=None)
        return replace(self, columns=[changed if each is column else each for each in self.columns])


def columns_of(header: Sequence[Cell], rows: Iterable[Sequence[Cell]]) -> list[Cells]:
    """Those that have a header or a cell."""
    columns: dict[str, Cells] = {}
    for index, (name, *cells) in enumerate(zip_longest(header, *rows, fillvalue="")):
        letter, text = column_letter(index), " ".join(text_of(name).split())[:_LONGEST_LABEL]
        if text or cells.count("") < len(cells):
            label = text or letter
            while label in columns:
                label = f"{label} ({letter})"
            columns[label] = Cells(label, letter, understand(text), cells)
    return list(columns.values())
