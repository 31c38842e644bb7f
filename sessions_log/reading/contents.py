"""What a column's cells look like, for headers that do not say enough."""

import datetime as dt
from collections.abc import Callable
from statistics import median

from sessions_log.reading.cells.amounts import hundredths_of
from sessions_log.reading.cells.dates import looks_like_date, moment_of
from sessions_log.reading.cells.text import is_blank, text_of
from sessions_log.reading.files.sheet import Cell
from sessions_log.reading.table import Cells


def share(column: Cells, test: Callable[[Cell], object]) -> float:
    """The part of its cells that pass a test; 0 for an empty column."""
    cells = [cell for cell in column.sample() if not is_blank(cell)]
    return sum(bool(test(cell)) for cell in cells) / len(cells) if cells else 0


def share_saying(column: Cells, meaning_of: Callable[[str], object]) -> float:
    return share(column, lambda cell: meaning_of(text_of(cell)) is not None)


def rough_amount(cell: Cell) -> int | None:
    """An amount whose sign is right, and whose size is too unless it reads in two ways."""
    try:
        return hundredths_of(cell, ".")
    except ValueError:
        return None


def rough_amounts(column: Cells) -> list[int]:
    return [amount for amount in map(rough_amount, set(column.cells)) if amount is not None]


def typical(column: Cells) -> float:
    """The median of its numbers other than 0, in whole units."""
    return median([*filter(None, map(rough_amount, column.sample()))] or [0]) / 100


def holds_numbers(column: Cells) -> bool:
    return share(column, lambda cell: rough_amount(cell) is not None) >= 0.5


def holds_words(column: Cells) -> bool:
    return share(column, lambda cell: not any(map(str.isdigit, text_of(cell)))) > 0.5


def holds_dates(column: Cells) -> bool:
    return share(column, looks_like_date) > 0.5


def clock_times(column: Cells) -> list[dt.time]:
    """The times of day among its cells, leaving out bare numbers."""
    times = []
    for cell in column.sample():
        try:
            moment = None if rough_amount(cell) is not None else moment_of(cell)
        except (ValueError, ArithmeticError):
            continue
        if moment and moment.time is not None:
            times.append(moment.time)
    return times
