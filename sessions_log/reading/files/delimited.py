"""Split CSV, tab-separated text or pasted rows into cells."""

import csv
import io
import re
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain

from sessions_log.reading import limits
from sessions_log.reading.files.collector import Collector
from sessions_log.reading.files.sheet import Sheet

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|"}

_NAMES = {mark: name for name, mark in SEPARATORS.items()}
_DECLARED = re.compile(r'"?sep=([,;\t|])"?[ \t;,]*$', re.IGNORECASE)
_SAMPLE_LINES, _SAMPLE_LENGTH = 60, 4000


def split_all(texts: list[tuple[str, str]], separator: str = "") -> list[Sheet]:
    """A sheet for each named text, within the limits for all of them together."""
    collector = Collector()
    collector.reserve(sum(2 * sys.getsizeof(text) for _name, text in texts))
    with limits.refusing_damage():
        for name, text in texts:
            lines = _lines(text)
            top = next(lines, "")
            if declared := _DECLARED.match(top):
                top = "\n"
            mark = SEPARATORS.get(separator) or (declared[1] if declared else _sniff(text))
            sheet = collector.start(Sheet(name, [], is_text=True, separator=_NAMES[mark]))
            records = _records(chain(filter(None, [top]), lines), mark, sheet.unclosed_quotes)
            collector.extend(sheet, (list(map(str.strip, record)) for record in records))
    return collector.sheets


def _lines(text: str) -> Iterator[str]:
    # StringIO would take four bytes for each character.
    file = io.TextIOWrapper(io.BytesIO(text.encode().replace(b"\0", b"")), "utf-8")
    return iter(partial(file.readline, limits.ROW_BYTES + 1), "")


def _sniff(text: str) -> str:
    try:
        from clevercsv import Sniffer  # slow to import, and a workbook has no need of it
    except ImportError:  # it has no wheels for some systems
        from csv import Sniffer  # type: ignore[assignment]

    lines = list(filter(str.strip, _lines(text[:_SAMPLE_LENGTH])))
    whole = lines[:-1] if len(text) > _SAMPLE_LENGTH and len(lines) > 1 else lines
    sniffer = Sniffer()
    # csv's breaks ties in this order, and a comma is also a decimal mark.
    sniffer.preferred = list("\t;|,")  # type: ignore[attr-defined]
    try:
        dialect = sniffer.sniff("".join(whole[:_SAMPLE_LINES]), "".join(_NAMES))
    except csv.Error:
        return ","
    return dialect.delimiter if dialect and dialect.delimiter in _NAMES else ","


def _parse(lines: Iterable[str], mark: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=mark, skipinitialspace=True, strict=strict)


def _records(lines: Iterable[str], mark: str, unclosed: list[int]) -> Iterator[list[str]]:
    """Each row's cells. Rows that open a quote and never close it are noted in `unclosed`."""
    taken: list[str] = []
    number = 1

    def taking() -> Iterator[str]:
        length = 0
        for line in lines:
            if (length := len(line) + (length if taken else 0)) > limits.ROW_BYTES:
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
