"""Split CSV, tab-separated text or pasted rows into cells."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from sessions_log.reading import limits
from sessions_log.reading.files.grid import Grid
from sessions_log.reading.files.sheet import Sheet

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|"}

_NAMES = {mark: name for name, mark in SEPARATORS.items()}
_DECLARED = re.compile(r'"?sep=([,;\t|])"?[ \t;,]*$', re.IGNORECASE)
_LINE_END = re.compile(r"\r\n?|\n|\Z")
_SAMPLE_LINES, _SAMPLE_LENGTH = 60, 4000
_BATCH = 16  # rows, each of which can hold a million cells
_LONGEST_ROW = limits.MEGABYTE


def split_all(texts: list[tuple[str, str]], separator: str = "") -> list[Sheet]:
    """A sheet for each named text, within the limits for all of them together."""
    limits.check_cells(rows=sum(max(text.count("\n"), text.count("\r")) for _name, text in texts))
    grid = Grid()
    with limits.refusing_damage():
        for name, text in texts:
            lines = _lines(text)
            top = list(islice(lines, 1))
            if declared := _DECLARED.match("".join(top)):
                top = ["\n"]
            mark = SEPARATORS.get(separator) or (declared[1] if declared else _sniff(text))
            grid.start(sheet := Sheet(name, [], is_text=True, separator=_NAMES[mark]))
            records = _records(chain(top, lines), mark, sheet.unclosed_quotes)
            rows = (grid.shared(list(map(str.strip, record))) for record in records)
            while batch := list(islice(rows, _BATCH)):
                grid.extend(batch)
    return grid.finish()


def _lines(text: str) -> Iterator[str]:
    """In pieces, as StringIO takes four bytes for each character."""
    start = 0
    while start < len(text):
        found = _LINE_END.search(text, start + _LONGEST_ROW, start + 2 * _LONGEST_ROW + 1)
        end = found.end() if found else len(text)
        if end - start > 2 * _LONGEST_ROW:
            raise limits.too_many_cells()
        yield from io.StringIO(text[start:end].replace("\0", ""), newline=None)
        start = end


def _sniff(text: str) -> str:
    lines = list(islice(filter(str.strip, _lines(text[:_LONGEST_ROW])), _SAMPLE_LINES))
    sample = "".join(lines)[:_SAMPLE_LENGTH]
    with suppress(ImportError):  # it has no wheels for some systems
        import clevercsv

        whole_lines = sample[: sample.rfind("\n") + 1] if len(sample) == _SAMPLE_LENGTH else sample
        dialect = clevercsv.Sniffer().sniff(whole_lines, delimiters=_NAMES)
        if dialect and dialect.delimiter in _NAMES:
            return str(dialect.delimiter)
    # On a tie the comma loses, as it is also a decimal mark.
    most = max("\t;|,", key=lambda mark: sum(mark in line for line in lines))
    return most if most in sample else ","


def _parse(lines: Iterable[str], mark: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=mark, skipinitialspace=True, strict=strict)


def _records(lines: Iterable[str], mark: str, unclosed: list[int]) -> Iterator[list[str]]:
    """Each row's cells. Rows that open a quote and never close it are noted in `unclosed`."""
    taken: list[str] = []
    number = 1

    def taking() -> Iterator[str]:
        length = 0
        for line in lines:
            if (length := len(line) + (length if taken else 0)) > _LONGEST_ROW:
                raise limits.too_many_cells()
            taken.append(line)
            yield line

    for record in _parse(taking(), mark):
        if len(taken) > 1 and not _well_quoted(taken, mark):
            # The quote would swallow the rows below it without a word.
            unclosed.append(number)
            yield from (next(_parse([line], mark)) for line in taken)
            number += len(taken)
        else:
            yield record
            number += 1
        taken.clear()


def _well_quoted(lines: list[str], mark: str) -> bool:
    try:
        list(_parse([line.rstrip(" \n") + "\n" for line in lines], mark, strict=True))
    except csv.Error:
        return False
    return True
