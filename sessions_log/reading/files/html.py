"""Read the tables of a web page, which poker sites send under the name .xls."""

import re
from dataclasses import dataclass, field

from lxml import etree

from sessions_log.reading import limits
from sessions_log.reading.files.grid import Grid
from sessions_log.reading.files.sheet import Cell, Sheet

_MARKUP = re.compile(r"\s*<[!?a-zA-Z]")
_CHUNK = _LONGEST_CELL = 131_072
_WIDEST_ROW = 16_384  # as in a spreadsheet
_MOST_OPEN_TAGS = 2048  # the parser searches them all at each end tag
_LONGEST_TAG = 4 * limits.MEGABYTE


def is_markup(text: str) -> bool:
    return bool(_MARKUP.match(text))


def read_tables(text: str) -> list[Sheet]:
    rows, cells = (text.count(tag) + text.count(tag.upper()) for tag in ("<tr", "<td"))
    limits.check_cells(rows=rows, cells=cells)
    parser = etree.HTMLParser(target=(tables := _Tables()))
    for start in range(0, len(text), _CHUNK):
        # With a tag left open in its last cell, lxml would put each row inside the one before.
        chunk = text[start : start + _CHUNK].replace("<tr", "</tr><tr").replace("<TR", "</tr><tr")
        parser.feed(chunk)
        tables.since_tag += _CHUNK
        if tables.since_tag > _LONGEST_TAG:
            raise limits.damaged()
    sheets: list[Sheet] = parser.close()
    if not sheets:
        raise limits.wrong_kind()
    for number, sheet in enumerate(sheets if len(sheets) > 1 else (), 1):
        sheet.name = str(number)
    return sheets


@dataclass
class _Table:
    index: int | None = None  # in the grid, once it has a row
    height: int = 0
    row: list[Cell] = field(default_factory=list)
    text: str | None = None  # of the open cell
    column: int = 0  # of the open cell
    spanned: dict[int, int] = field(default_factory=dict)  # by column, the first free row


class _Tables:
    """A target for lxml's parser, which then builds no tree. Merged cells fill their first."""

    def __init__(self) -> None:
        self.grid = Grid()
        self.tables: list[_Table] = []
        self.in_code = False
        self.depth = self.since_tag = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.depth, self.since_tag = self.depth + 1, 0
        if self.depth > _MOST_OPEN_TAGS:
            raise limits.damaged()
        self.in_code = tag in ("script", "style")
        if tag == "table":
            self.tables.append(_Table())
        elif tag in ("br", "p", "div"):
            self.data(" ")
        elif self.tables and tag == "tr":
            self._end_row(self.tables[-1])
            self.tables[-1].height += 1
        elif self.tables and tag in ("td", "th"):
            self._start_cell(self.tables[-1], attributes)

    def data(self, text: str) -> None:
        if self.tables and not self.in_code and (table := self.tables[-1]).text is not None:
            table.text += text
            if len(table.text) > _LONGEST_CELL:
                raise limits.damaged()

    def end(self, tag: str) -> None:
        self.depth -= 1
        self.in_code = False
        if self.tables and tag in ("td", "th"):
            self._end_cell(self.tables[-1])
        elif self.tables and tag in ("tr", "table"):
            self._end_row(self.tables.pop() if tag == "table" else self.tables[-1])

    def close(self) -> list[Sheet]:
        return self.grid.finish()

    def _start_cell(self, table: _Table, attributes: dict[str, str]) -> None:
        self._end_cell(table)
        while table.spanned.get(len(table.row), 0) > table.height:
            table.row.append("")
        table.text, table.column = "", len(table.row)
        table.row += [""] * _span(attributes.get("colspan", ""))
        if len(table.row) > _WIDEST_ROW:
            raise limits.too_many_cells()
        if "rowspan" in attributes:
            free = table.height + _span(attributes["rowspan"])
            table.spanned |= dict.fromkeys(range(table.column, len(table.row)), free)

    def _end_cell(self, table: _Table) -> None:
        if table.text is not None:
            table.row[table.column], table.text = " ".join(table.text.split()), None

    def _end_row(self, table: _Table) -> None:
        self._end_cell(table)
        if table.row:
            if table.index is None:
                table.index = self.grid.start(Sheet("", [], is_text=True))
            self.grid.add(table.row, table.index)
            table.row = []


def _span(given: str) -> int:
    return min(max(int(given), 1), 1000) if given.strip().isdecimal() and len(given) < 9 else 1
