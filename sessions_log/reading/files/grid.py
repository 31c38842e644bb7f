"""Collect a file's rows, and refuse it as soon as they pass a limit."""

import pickle
import zlib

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

    def add(self, row: list[Cell], index: int = -1) -> None:
        if len(row) > limits.COLUMNS:
            if width_of(row[limits.COLUMNS :]):
                raise limits.too_many_cells()
            row = row[: limits.COLUMNS]
        height, before = self._sizes[index]
        width = len(row) if len(row) > before else before
        self._sizes[index] = height + 1, width
        self._rows += 1
        self._cells += (height + 1) * width - height * before
        limits.check_cells(self._rows, width, self._cells)
        # Most cells repeat, so keep one copy of each.
        self.sheets[index].rows.append(list(map(self._seen.setdefault, row, row)))
        self._uncompressed += len(row)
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
