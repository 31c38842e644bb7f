"""Read an .xlsx workbook with openpyxl's parsers.

The private `WorkSheetParser` is used because `load_workbook` gives either a formula or its value,
so finding formulas with no saved value would take two passes. It also holds a row of any length.
"""

import datetime as dt
import math
from collections.abc import Iterator
from itertools import repeat
from xml.etree.ElementTree import Element

from openpyxl.cell.text import Text
from openpyxl.reader.workbook import WorkbookParser
from openpyxl.utils.datetime import from_excel
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, ROW_TAG, VALUE_TAG, WorkSheetParser
from openpyxl.xml.constants import SHEET_MAIN_NS

from sessions_log.reading import limits
from sessions_log.reading.files.collector import Collector
from sessions_log.reading.files.number_formats import PLAIN, NumberFormat, read_formats
from sessions_log.reading.files.package import Package
from sessions_log.reading.files.sheet import UNCACHED, Cell, Sheet, column_letter

_LAST_ROW = 2**20  # Excel's; formatting often reaches it
_PARSED = 4  # the most bytes of memory that a byte of strings or styles becomes


def read_xlsx(package: Package) -> list[Sheet]:
    book = WorkbookParser(package, "xl/workbook.xml", keep_links=False)
    book.parse()
    found = [(about, link) for about, link in book.find_sheets() if link.Type.endswith("worksheet")]
    limits.check_sheets(len(found))
    _check_size(package, [link.target.lower() for _about, link in found])
    reader = _Reader(package, book)
    for about, link in found:
        reader.read(Sheet(about.name, [], hidden=about.state != "visible"), link.target)
    return reader.collector.sheets


def _check_size(package: Package, names: list[str]) -> None:
    """Count tags to refuse a huge workbook in seconds, where parsing it would take minutes."""
    size = sum(package.parts[name].file_size for name in names)  # sheets can share a part
    limits.check_unpacked(size, limits.UNPACKED_BYTES)
    rows = cells = 0
    for chunk in (chunk for name in names for chunk in package.chunks(name)):
        rows, cells = rows + chunk.count(b"</c></row>"), cells + chunk.count(b"<c")
        limits.check_cells(rows=rows, cells=cells)


class _Reader:
    def __init__(self, package: Package, book: WorkbookParser) -> None:
        self.package, self.epoch, self.collector = package, book.wb.epoch, Collector()
        parts = {link.Type.rpartition("/")[2]: link.target.lower() for link in book.rels.values()}
        strings = package.parts.get(name := parts.get("sharedStrings", "xl/sharedstrings.xml"))
        styles = package.parts.get(styles_name := parts.get("styles", "xl/styles.xml"))
        self.collector.reserve(_PARSED * sum(part.file_size for part in (strings, styles) if part))
        items = package.elements(name, f"{{{SHEET_MAIN_NS}}}si") if strings else ()
        self.strings = [Text.from_tree(item).content for item, _around in items]
        self.formats = read_formats(package, styles_name) if styles else {}
        self.text_bytes = 0  # at most, counting a shared string each time it is used

    def read(self, sheet: Sheet, name: str) -> None:
        self.collector.extend(self.collector.start(sheet), self._rows(sheet, name))
        # Below or beside all that has a value, a formula belongs to no row and no header.
        widths = list(map(_valued_width, sheet.rows))
        while widths and not widths[-1]:
            del widths[-1], sheet.rows[-1]
        width = max(widths, default=0)
        for row in sheet.rows:
            row[width:] = [""] * (width - len(row))

    def _rows(self, sheet: Sheet, name: str) -> Iterator[list[Cell]]:
        parser, last = WorkSheetParser(None, self.strings, data_only=True), 0
        for count, (element, _around) in enumerate(self.package.elements(name, ROW_TAG)):
            if count > _LAST_ROW:
                raise limits.too_many_cells()
            if row := self._row(parser, element, sheet):
                if parser.row_counter <= last:
                    raise limits.damaged()
                yield from repeat([], parser.row_counter - last - 1)
                yield row
                last = parser.row_counter

    def _row(self, parser: WorkSheetParser, element: Element, sheet: Sheet) -> list[Cell]:
        """Up to its last cell that is not blank."""
        _number, cells = parser.parse_row(element)
        parser.row_dimensions.clear()
        row: list[Cell] = []
        for cell, source in zip(cells, element, strict=True):
            value, column = cell["value"], cell["column"] - 1
            if value == "" or (value is None and not _is_uncached(source)):
                continue
            shown = self.formats.get(cell["style_id"], PLAIN)
            if type(value) is str:
                self.text_bytes += len(value) * (1 if value.isascii() else 4)
                value = _unescaped(value) if "_x" in value else value
            else:
                value = UNCACHED if value is None else _typed(value, shown, self.epoch)
            if column == len(row):
                row.append(value)
            else:
                limits.check_cells(columns=column + 1)
                row += [""] * (column + 1 - len(row))
                row[column] = value
            if shown.currency:
                sheet.currencies.setdefault(column_letter(column), set()).add(shown.currency)
        limits.check_unpacked(self.text_bytes, limits.BYTES)
        return row


def _valued_width(row: list[Cell]) -> int:
    width = len(row)
    while width and row[width - 1] in ("", UNCACHED):
        width -= 1
    return width


def _is_uncached(cell: Element) -> bool:
    came_to_blank = cell.get("t") == "str" and cell.find(VALUE_TAG) is not None
    return cell.find(FORMULA_TAG) is not None and not came_to_blank


def _unescaped(value: str) -> str:
    """An escape such as _x000D_ can also be half of an emoji."""
    text: str = unescape(value).replace("\0", "")
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _typed(value: Cell, shown: NumberFormat, epoch: dt.datetime) -> Cell:
    if type(value) in (int, float):
        number = float(value)  # type: ignore[arg-type]
        if not shown.is_date:
            return number if math.isfinite(number) else "#NUM!"
        # An end minus a start is negative across midnight, and is shown as a time.
        serial = number % 1 if -1 < number < 0 and not shown.is_length else number
        try:
            value = from_excel(serial, epoch, timedelta=shown.is_length)
        except (OverflowError, ValueError):  # no such date, so it stays a number
            return _typed(number, PLAIN, epoch)
    if isinstance(value, dt.datetime) and value.time() == dt.time():
        return value.date()
    return str(value) if isinstance(value, bool) else value
