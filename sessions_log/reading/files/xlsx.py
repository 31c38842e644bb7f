"""Read an .xlsx workbook with openpyxl's parsers.

`load_workbook` gives either a formula or its value, so telling a blank from a formula with no saved
value would take two passes. It also holds a row of any length in memory.
"""

import datetime as dt
import math
from collections.abc import Iterator
from operator import itemgetter
from typing import Any

from openpyxl.cell.text import Text
from openpyxl.reader.workbook import WorkbookParser
from openpyxl.utils.datetime import from_excel
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, ROW_TAG, VALUE_TAG, WorkSheetParser
from openpyxl.xml.constants import SHEET_MAIN_NS

from sessions_log.reading import limits
from sessions_log.reading.files.grid import Grid
from sessions_log.reading.files.number_formats import PLAIN, NumberFormat, read_formats
from sessions_log.reading.files.package import Package
from sessions_log.reading.files.sheet import UNCACHED, Cell, Sheet, column_letter

_COLUMN, _FIELDS = itemgetter("column"), itemgetter("column", "value", "style_id")
_LAST_ROW = 2**20  # Excel's; formatting often reaches it
_WORTH_COUNTING = 32 * limits.MEGABYTE
_STRINGS_BYTES = 128 * limits.MEGABYTE


def read_xlsx(package: Package) -> list[Sheet]:
    book = WorkbookParser(package, "xl/workbook.xml", keep_links=False)
    book.parse()
    found = [(about, link) for about, link in book.find_sheets() if link.Type.endswith("worksheet")]
    limits.check_sheets(len(found))
    _check_counts(package, [link.target for _about, link in found])
    parts = {link.Type.rpartition("/")[2]: link.target.lower() for link in book.rels.values()}
    strings = _strings(package, parts.get("sharedStrings", "xl/sharedstrings.xml"))
    formats = read_formats(package, parts.get("styles", "xl/styles.xml"))
    grid, sizes, length, epoch = Grid(), [], 0, book.wb.epoch
    for about, link in found:
        grid.start(sheet := Sheet(about.name, [], hidden=about.state != "visible"))
        added = height = width = 0
        for number, cells in _filled_rows(package, link.target, strings):
            if number <= added:
                raise limits.damaged()
            if number > added + 1:
                limits.check_cells(rows=number)
                grid.extend([[] for _gap in range(added + 1, number)])
            row: list[Cell] = [""] * max(map(_COLUMN, cells))
            for column, value, style in map(_FIELDS, cells):
                shown = formats.get(style, PLAIN)
                if type(value) is str:
                    length += len(value)
                    row[column - 1] = _unescaped(value) if "_x" in value else value
                else:
                    row[column - 1] = _typed(value, shown, epoch)
                if value is not UNCACHED:
                    height, width = number, column if column > width else width
                if shown.currency:
                    letter = column_letter(column - 1)
                    sheet.currencies.setdefault(letter, set()).add(shown.currency)
            limits.check_unpacked(length, limits.BYTES)
            grid.add(row)
            added = number
        sizes.append((height, width))
    for sheet, (height, width) in zip(grid.finish(), sizes, strict=True):
        # Below or beside all that has a value, a formula belongs to no row and no header.
        del sheet.rows[height:]
        for row in sheet.rows:
            row[width:] = [""] * (width - len(row))
    return grid.sheets


def _check_counts(package: Package, names: list[str]) -> None:
    """Count tags to refuse a huge workbook in seconds, where parsing it would take minutes."""
    size = sum(package.parts[name.lower()].file_size for name in names)
    limits.check_unpacked(size, limits.UNPACKED_BYTES)  # sheets can share a part
    filled = cells = 0
    for name in names if size > _WORTH_COUNTING else ():
        rows = 0
        for chunk in package.chunks(name):
            rows += chunk.count(b"<row")
            filled += chunk.count(b"</c></row>")
            cells += chunk.count(b"<c")
            limits.check_cells(rows=rows if rows > _LAST_ROW + 1 else filled, cells=cells)


def _strings(package: Package, name: str) -> list[str]:
    strings: list[str] = []
    if name in package.parts:
        limits.check_unpacked(package.parts[name].file_size, _STRINGS_BYTES)
        if sum(chunk.count(b"si>") for chunk in package.chunks(name)) > 4 * limits.ROWS:
            raise limits.too_many_cells()
        for element, _around in package.elements(name, f"{{{SHEET_MAIN_NS}}}si"):
            strings.append(Text.from_tree(element).content)
    return strings


def _filled_rows(
    package: Package, name: str, strings: list[str]
) -> Iterator[tuple[int, list[dict[str, Any]]]]:
    parser = WorkSheetParser(None, strings, data_only=True)
    for count, (row, _around) in enumerate(package.elements(name, ROW_TAG)):
        if count > _LAST_ROW:
            raise limits.too_many_cells()
        _number, cells = parser.parse_row(row)
        parser.row_dimensions.clear()
        filled = []
        for cell, element in zip(cells, row, strict=True):
            if cell["value"] is None:
                came_to_blank = element.get("t") == "str" and element.find(VALUE_TAG) is not None
                if came_to_blank or element.find(FORMULA_TAG) is None:
                    continue
                cell["value"] = UNCACHED
            if cell["value"] != "":
                filled.append(cell)
        if filled:
            yield filled[0]["row"], filled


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
