"""Split CSV, tab-separated text or pasted rows into cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from sessions_log.reading import limits
from sessions_log.reading.files.sheet import Cell, Sheet
from sessions_log.reading.headers import count_known

_SEPARATORS = "\t;|,"  # on a tie the comma loses, as it is also a decimal mark
_DECLARED = re.compile(r'"?sep=(.)"?[ \t;,]*$', re.IGNORECASE)
_SAMPLE_LINES = 60


def split_all(texts: list[tuple[str, str]]) -> list[Sheet]:
    """A sheet for each named text, within the limits for all of them together."""
    if sum(max(text.count("\n"), text.count("\r")) for _name, text in texts) > limits.ROWS:
        raise limits.too_many_cells()
    return [_split(name, text, limits.CELLS // len(texts)) for name, text in texts]


def _split(name: str, text: str, most_cells: int) -> Sheet:
    lines = io.StringIO(text.replace("\0", ""), newline=None).readlines()
    if lines and (declared := _DECLARED.match(lines[0])) and declared[1] in _SEPARATORS:
        separator, lines[0] = declared[1], "\n"
    else:
        sample = [line[:20_000] for line in lines[: 20 * _SAMPLE_LINES] if line.strip()]
        separator = max(_SEPARATORS, key=lambda mark: _fit(sample[:_SAMPLE_LINES], mark))
    # Before any cell is made, so that a flood of separators is refused at once.
    if text.count(separator) > 2 * most_cells:
        raise limits.too_many_cells()
    sheet = Sheet(name, [], is_text=True)
    seen: dict[str, str] = {}  # most cells repeat, so keep one copy of each
    width = 0
    try:
        for record in _records(lines, separator, sheet):
            if any(map(str.strip, record[limits.COLUMNS :])):
                raise limits.too_many_cells()
            cells = list(map(str.strip, record[: limits.COLUMNS]))
            row: list[Cell] = list(map(seen.setdefault, cells, cells))
            sheet.rows.append(row)
            width = max(width, len(row))
            if width * len(sheet.rows) > most_cells:
                raise limits.too_many_cells()
    except csv.Error:
        raise limits.damaged() from None
    return sheet


def _parse(lines: Iterable[str], separator: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _fit(lines: list[str], separator: str) -> tuple[int, int]:
    """How many headers this separator uncovers, then how many rows it gives one width."""
    try:
        rows = [row[: limits.COLUMNS] for row in _parse(lines, separator) if len(row) > 1]
    except csv.Error:
        return 0, 0
    known = max(map(count_known, rows), default=0)
    return known if known > 1 else 0, max(Counter(map(len, rows)).values(), default=0)


def _records(lines: list[str], separator: str, sheet: Sheet) -> Iterator[list[str]]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    first = 0
    for record in reader:
        last = reader.line_num
        if last - first > 1 and not _well_quoted(lines[first:last], separator):
            # A quote that never closes would swallow the rows below it without a word.
            sheet.unclosed_quotes.append(len(sheet.rows) + 1)
            for line in lines[first:last]:
                yield next(_parse([line], separator))
        else:
            yield record
        first = last


def _well_quoted(lines: list[str], separator: str) -> bool:
    try:
        list(_parse([line.rstrip(" \n") + "\n" for line in lines], separator, strict=True))
    except csv.Error:
        return False
    return True
