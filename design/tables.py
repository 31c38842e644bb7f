"""A table as data, for the `table` tag."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from notation.formatting import DASH

Cells = Sequence[object]  # text, which is escaped unless it is marked safe


@dataclass(frozen=True)
class Column:
    label: object
    css: str = "num"
    hint: object = ""  # what ⓘ says
    link: str = ""  # where the heading leads, to sort by it
    order: str = ""  # "ascending" or "descending", if the table is sorted by it


@dataclass(frozen=True)
class Table:
    """The first cell of a row is its heading. A column in which no row has a value is left out."""

    columns: Sequence[Column]
    rows: Sequence[Cells]
    totals: Sequence[Cells] = ()

    @cached_property
    def _kept(self) -> list[int]:
        return [
            at
            for at in range(len(self.columns))
            if at == 0 or any(has_value(row[at]) for row in (*self.rows, *self.totals))
        ]

    @property
    def head(self) -> list[Column]:
        return [self.columns[at] for at in self._kept]

    @property
    def sections(self) -> list[list[list[tuple[Column, object]]]]:
        """The rows, then the totals, with each cell beside its column."""
        return [[list(self._cells(row)) for row in rows] for rows in (self.rows, self.totals)]

    def _cells(self, row: Cells) -> Iterator[tuple[Column, object]]:
        for at in self._kept:
            yield self.columns[at], row[at] if has_value(row[at]) else ""


def has_value(text: object) -> bool:
    """False for nothing, and for the dash that `notation` writes for nothing."""
    return text not in (None, "", DASH)
