"""Read the workbook on standard input, and write its sheets, pickled, to standard output.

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

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

BATCH = 5000


def limit_memory(size: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with contextlib.suppress(ValueError, OSError):  # already lower, or not supported
            resource.setrlimit(resource.RLIMIT_AS, (size, size))


def messages(data: bytes, rows: int, columns: int, cells: int) -> Iterator[object]:
    """The sheets' names, and then each one's rows in batches, of which the last is empty."""
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    found = [each for each in workbook.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    yield [(each.name, each.visible != SheetVisibleEnum.Visible) for each in found]
    for each in found:
        sheet = workbook.get_sheet_by_name(each.name)
        height, width = (sheet.end[0] + 1, sheet.end[1] + 1) if sheet.end else (0, 0)
        rows, cells = rows - height, cells - height * width
        if rows < 0 or width > columns or cells < 0:
            sys.exit("limit exceeded")
        # Rows come from the sheet's first, but columns only from the first that is used.
        remaining = ([""] * (width - len(row)) + row for row in sheet.iter_rows()) if height else ()
        while batch := list(islice(remaining, BATCH)):
            seen: dict[object, object] = {}  # pickle then sends each repeated value once
            yield [
                [str(cell) if type(cell) is bool else seen.setdefault(cell, cell) for cell in row]
                for row in batch
            ]
        yield []


if __name__ == "__main__":
    memory, *sizes = map(int, sys.argv[1:])
    limit_memory(memory)
    for message in messages(sys.stdin.buffer.read(), *sizes):
        pickle.dump(message, sys.stdout.buffer)
