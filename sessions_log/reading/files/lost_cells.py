"""Find the cells that calamine shows as blank though they are not: errors and uncached formulas."""

import io
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

import xlrd

from sessions_log.reading.files.package import Package
from sessions_log.reading.files.sheet import UNCACHED, Sheet

Lost = tuple[str, range, range, str]  # sheet, rows, columns, what to show

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"


def restore(sheets: list[Sheet], lost: Iterable[Lost]) -> None:
    by_name = {sheet.name: sheet.rows for sheet in sheets}
    for name, rows, columns, text in lost:
        # Below or beside all that has a value, a formula belongs to no row and no header.
        for row in by_name.get(name, [])[rows.start : rows.stop]:
            row[columns.start : columns.stop] = [text] * len(row[columns.start : columns.stop])


def in_ods(package: Package) -> Iterator[Lost]:
    table, rows = None, range(0)
    for row, around in package.elements("content.xml", _TABLE + "table-row"):
        if (inside := next(each for each in around if each.tag == _TABLE + "table")) is not table:
            table, rows = inside, range(0)
        rows, columns = _after(rows, row, "number-rows-repeated"), range(0)
        for cell in row:
            columns = _after(columns, cell, "number-columns-repeated")
            name = inside.get(_TABLE + "name", "")
            if cell.get(_CALC + "value-type") == "error":
                yield name, rows, columns, "".join(cell.itertext()).strip() or "#N/A"
            elif cell.get(_TABLE + "formula") and not (
                cell.get(_OFFICE + "value-type") or len(cell)
            ):
                yield name, rows, columns, UNCACHED


def _after(before: range, element: Element, repeats: str) -> range:
    return range(before.stop, before.stop + int(element.get(_TABLE + repeats, 1)))


def in_xls(data: bytes) -> Iterator[Lost]:
    book = xlrd.open_workbook(
        file_contents=data, logfile=io.StringIO(), ragged_rows=True, ignore_workbook_corruption=True
    )
    for sheet in book.sheets():
        for row in range(sheet.nrows):
            for column, kind in enumerate(sheet.row_types(row)):
                if kind == xlrd.XL_CELL_ERROR:
                    code = sheet.cell_value(row, column)
                    text = xlrd.error_text_from_code.get(code, "#N/A")
                    yield sheet.name, range(row, row + 1), range(column, column + 1), text
