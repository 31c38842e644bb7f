"""Read the workbook on standard input, and write pickled messages to standard output.

This runs as a process of its own. calamine allocates every cell between a sheet's corners, up to
gigabytes for a tiny file, and aborts if that is refused, which nothing can catch. The script
imports nothing from the project, so that it starts at once.
"""

import contextlib
import io
import pickle
import sys
from collections.abc import Iterator
from itertools import islice

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

BATCH = 5000


def limit_memory(size: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with contextlib.suppress(ValueError, OSError):  # already lower, or not supported
            resource.setrlimit(resource.RLIMIT_AS, (size, size))


def messages(data: bytes, rows: int, columns: int, cells: int) -> Iterator[tuple[str, object]]:
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError:
        yield "encrypted", None
        return
    yield "count", len(workbook.sheets_metadata)
    sheets = []
    for index, about in enumerate(workbook.sheets_metadata):
        if about.typ == SheetTypeEnum.WorkSheet:
            sheet = workbook.get_sheet_by_index(index)
            height, width = (sheet.end[0] + 1, sheet.end[1] + 1) if sheet.end else (0, 0)
            rows, cells = rows - height, cells - height * width
            if rows < 0 or width > columns or cells < 0:
                yield "too large", None
                return
            sheets.append((index, about, height, width))
    for index, about, height, width in sheets:
        sheet = workbook.get_sheet_by_index(index)
        yield "sheet", (about.name, about.visible != SheetVisibleEnum.Visible)
        # Rows come from the sheet's first, but columns only from the first that is used.
        remaining = sheet.iter_rows() if height else iter(())
        while batch := list(islice(remaining, BATCH)):
            seen: dict[object, object] = {}  # pickle then sends each repeated value once
            yield (
                "rows",
                [
                    [""] * (width - len(row))
                    + [
                        str(cell) if type(cell) is bool else seen.setdefault(cell, cell)
                        for cell in row
                    ]
                    for row in batch
                ],
            )
    yield "done", None


if __name__ == "__main__":
    memory, *sizes = map(int, sys.argv[1:])
    limit_memory(memory)
    for message in messages(sys.stdin.buffer.read(), *sizes):
        pickle.dump(message, sys.stdout.buffer)
