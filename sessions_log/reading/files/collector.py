"""Collect a file's rows, and refuse it as soon as they pass a limit."""

import sys
from collections.abc import Iterable, Sequence
from itertools import islice

from sessions_log.reading import limits
from sessions_log.reading.files.sheet import Cell, Sheet, width_of

_ROW_BYTES, _CELL_BYTES = 100, 8  # a list, and a place in it
_BATCH, _MOST_SEEN = 100, 100_000


class Collector:
    def __init__(self) -> None:
        self.sheets: list[Sheet] = []
        self._widths: dict[int, int] = {}
        self._seen: dict[Cell, Cell] = {}
        self._rows = self._cells = self._memory = 0

    def start(self, sheet: Sheet) -> Sheet:
        self.sheets.append(sheet)
        limits.check_sheets(len(self.sheets))
        return sheet

    def reserve(self, size: int) -> None:
        """Count bytes of memory against the file's allowance."""
        self._memory += size
        limits.check_unpacked(self._memory, limits.MEMORY)

    def extend(self, sheet: Sheet, rows: Iterable[Sequence[Cell]]) -> None:
        remaining, seen = map(_narrowed, rows), self._seen
        while batch := list(islice(remaining, _BATCH)):
            height, width, known = len(sheet.rows), self._widths.get(id(sheet), 0), len(seen)
            # Most cells repeat, so keep one copy of each.
            sheet.rows += [list(map(seen.setdefault, row, row)) for row in batch]
            self._widths[id(sheet)] = widest = max(width, *map(len, batch))
            cells = len(sheet.rows) * widest - height * width
            self._rows, self._cells = self._rows + len(batch), self._cells + cells
            limits.check_cells(rows=self._rows, cells=self._cells)
            new = sum(map(sys.getsizeof, islice(reversed(seen), len(seen) - known)))
            self.reserve(_ROW_BYTES * len(batch) + _CELL_BYTES * cells + new)
            if len(seen) > _MOST_SEEN:
                seen.clear()


def _narrowed(row: Sequence[Cell]) -> Sequence[Cell]:
    if len(row) <= limits.COLUMNS:
        return row
    if width_of(row[limits.COLUMNS :]):
        raise limits.too_many_cells()
    return row[: limits.COLUMNS]
