"""What a column's first cells look like, for headers that do not say enough."""

import datetime as dt
from collections.abc import Callable
from contextlib import suppress

from sessions_log.reading.cells.amounts import amount_or_none, currency_in
from sessions_log.reading.cells.dates import looks_like_date, moment_of
from sessions_log.reading.cells.text import text_of
from sessions_log.reading.files.sheet import Cell
from sessions_log.reading.grid import Cells


def share(column: Cells, test: Callable[[Cell], object]) -> float:
    """The part of its filled cells that pass a test; 0 for an empty column."""
    passing = {cell: bool(test(cell)) for cell in column.sample(50)}
    cells = [passing[cell] for cell in column.cells[:500] if cell in passing] or [*passing.values()]
    return sum(cells) / len(cells) if cells else 0


def saying(column: Cells, meaning_of: Callable[[str], object]) -> float:
    return share(column, lambda cell: meaning_of(text_of(cell)) is not None)


def numeric(column: Cells) -> bool:
    """Whether most of its different cells are amounts."""
    amounts = [amount_or_none(cell) for cell in column.sample(50)]
    return 2 * amounts.count(None) <= len(amounts) > 0


def has_amounts(column: Cells) -> bool:
    """Even one, among many a "no" and a "none"."""
    return any(map(amount_or_none, column.sample()))


def priced(column: Cells) -> bool:
    return numeric(column) and any(map(currency_in, column.sample(20)))


def worded(column: Cells) -> bool:
    return share(column, lambda cell: not any(map(str.isdigit, text_of(cell)))) > 0.5


def dated(column: Cells) -> bool:
    return share(column, looks_like_date) > 0.5


def is_a_day(cell: Cell) -> bool:
    """Also as a spreadsheet's count of days, or as 20250314."""
    with suppress(ValueError, ArithmeticError):
        counted = amount_or_none(cell) is not None and (at := moment_of(cell)) and at.day
        return bool(counted) or looks_like_date(cell)
    return False


def clock_times(column: Cells) -> list[dt.time]:
    """Its times of day, leaving out bare numbers."""
    times = []
    for cell in column.sample():
        with suppress(ValueError, ArithmeticError):
            if amount_or_none(cell) is None and (at := moment_of(cell)) and at.time is not None:
                times.append(at.time)
    return times
