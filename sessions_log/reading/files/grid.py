"""Collect a file's rows, and refuse it as soon as they pass a limit."""

import pickle
import zlib
from collections.abc import Sequence

from sessions_log.reading import limits
from sessions_log.reading.files.sheet import Cell, Sheet, width_of

_CELLS_UNCOMPRESSED = 1_000_000


class Grid:
    """The rows of a very large file are compressed until `finish`, as it may yet be refused."""

    def __init__(self) -> None:
        self.sheets: list[Sheet] = []
        self._sizes: list[tuple[int, int]] = []
        self._rows = self._cells = self._uncompressed = 0
        self._blocks: list[bytes] = []
        self._seen: dict[Cell, Cell] = {}

    def start(self, sheet: Sheet) -> int:
        """Returns the sheet's index."""
        self.sheets.append(sheet)
        self._sizes.append((0, 0))
        limits.check_sheets(len(self.sheets))
        return len(self.sheets) - 1

    def shared(self, row: Sequence[Cell]) -> list[Cell]:
        """Most cells repeat, so keep one copy of each."""
        return list(map(self._seen.setdefault, row, row))

    def add(self, row: Sequence[Cell], index: int = -1) -> None:
        self.extend([self.shared(row)], index)

    def extend(self, rows: list[list[Cell]], index: int = -1) -> None:
        widest = max(map(len, rows))
        if widest > limits.COLUMNS:
            if any(width_of(row[limits.COLUMNS :]) for row in rows):
                raise limits.too_many_cells()
            rows, widest = [row[: limits.COLUMNS] for row in rows], limits.COLUMNS
        height, width = self._sizes[index]
        self._sizes[index] = size = height + len(rows), max(width, widest)
        self._rows += len(rows)
        self._cells += size[0] * size[1] - height * width
        limits.check_cells(rows=self._rows, cells=self._cells)
        self.sheets[index].rows += rows
        self._uncompressed += widest * len(rows)
        if self._uncompressed > _CELLS_UNCOMPRESSED:
            self._blocks.append(zlib.compress(pickle.dumps([s.rows for s in self.sheets]), 1))
            self._uncompressed, self._seen = 0, {}
            for sheet in self.sheets:
                sheet.rows = []

    def finish(self) -> list[Sheet]:
        while self._blocks:
            block = pickle.loads(zlib.decompress(self._blocks.pop()))
            for sheet, rows in zip(self.sheets, block, strict=False):
                sheet.rows[:0] = rows
        return self.sheets
