"""Read the tables of a web page, which poker sites send under the name .xls."""

import re
import sys
from dataclasses import dataclass, field

from lxml import etree

from sessions_log.reading import limits
from sessions_log.reading.files.collector import Collector
from sessions_log.reading.files.sheet import Sheet

_MARKUP = re.compile(r"\s*<[!?a-zA-Z]")
_CHUNK = 131_072
_MOST_OPEN_TAGS = 2048  # the parser searches them all at each end tag


def is_markup(text: str) -> bool:
    return bool(_MARKUP.match(text))


def read_tables(text: str) -> list[Sheet]:
    parser = etree.HTMLParser(target=(tables := _Tables()))
    tables.collector.reserve(sys.getsizeof(text))
    for start in range(0, len(text), _CHUNK):
        # With a tag left open in its last cell, lxml would put each row inside the one before.
        chunk = text[start : start + _CHUNK].replace("<tr", "</tr><tr").replace("<TR", "</tr><tr")
        parser.feed(chunk)
        tables.since_row += _CHUNK
        if tables.since_row > limits.ROW_BYTES or tables.depth > _MOST_OPEN_TAGS:
            raise limits.damaged()
    sheets: list[Sheet] = parser.close()
    if not sheets:
        raise limits.wrong_kind()
    for number, sheet in enumerate(sheets if len(sheets) > 1 else (), 1):
        sheet.name = str(number)
    return sheets


@dataclass
class _Table:
    sheet: Sheet = field(default_factory=lambda: Sheet("", [], is_text=True))
    height: int = 0
    row: list[list[str]] = field(default_factory=list)  # each cell's pieces of text
    cell: list[str] | None = None  # the open one
    spanned: dict[int, int] = field(default_factory=dict)  # by column, the first free row


class _Tables:
    """A target for lxml's parser, which then builds no tree. Merged cells fill their first."""

    def __init__(self) -> None:
        self.collector = Collector()
        self.tables = [_Table()]  # the first takes rows that are in no table
        self.in_code = False
        self.depth = self.since_row = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.depth, self.in_code = self.depth + 1, tag in ("script", "style")
        table = self.tables[-1]
        if tag == "table":
            self.tables.append(_Table())
        elif tag in ("br", "p", "div"):
            self.data(" ")
        elif tag == "tr":
            self._end_row(table)
            table.height += 1
        elif tag in ("td", "th"):
            while table.spanned.get(len(table.row), 0) > table.height:
                table.row.append([])
            column, table.cell = len(table.row), []
            limits.check_cells(columns=column + 1)
            table.row += [table.cell] + [[]] * (_span(attributes.get("colspan", "")) - 1)
            if "rowspan" in attributes:
                free = table.height + _span(attributes["rowspan"])
                table.spanned |= dict.fromkeys(range(column, len(table.row)), free)

    def data(self, text: str) -> None:
        if not self.in_code and (cell := self.tables[-1].cell) is not None:
            cell.append(text)

    def end(self, tag: str) -> None:
        self.depth, self.in_code = self.depth - 1, False
        if tag in ("td", "th"):
            self.tables[-1].cell = None
        elif tag in ("tr", "table"):
            self._end_row(self.tables.pop() if tag == "table" else self.tables[-1])

    def close(self) -> list[Sheet]:
        return self.collector.sheets

    def _end_row(self, table: _Table) -> None:
        if table.row:
            if not table.sheet.rows:
                self.collector.start(table.sheet)
            row = [" ".join("".join(cell).split()) for cell in table.row]
            self.collector.extend(table.sheet, [row])
            table.row, table.cell, self.since_row = [], None, 0


def _span(given: str) -> int:
    return min(max(int(given), 1), 1000) if given.strip().isdecimal() and len(given) < 9 else 1
