"""Find the cells that calamine shows as blank though they are not: errors and uncached formulas."""

import io
import posixpath
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import IO
from xml.etree import ElementTree
from zipfile import ZipFile

import xlrd  # type: ignore[import-untyped]

from sessions_log.reading import limits
from sessions_log.reading.files.sheet import UNCACHED, Sheet, column_index

Lost = tuple[str, int, int, str]  # sheet, row index, column index, what to show

_CHUNK = 4 * limits.MEGABYTE
_INDEX_BYTES = 16 * limits.MEGABYTE
_PREFIX = re.compile(rb"<(\w{1,20}:)worksheet\b")
_UNCACHED = re.compile(rb"<c ([^<>]*+)>\s*+<f\b[^<>]*+>(?:[^<]*+</f>)?\s*+(<v ?/>|<v></v>|</c>)")
_ERROR = re.compile(
    rb'<c ((?=[^<>]*t="e")[^<>]*+)>\s*+(?:<f\b[^<>]*+>(?:[^<]*+</f>)?\s*+)?<v>([^<]{1,20})<'
)
_REFERENCE = re.compile(rb'\br="([A-Z]{1,3})([1-9]\d{0,6})"')
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"


def restore(sheets: list[Sheet], lost: Iterable[Lost]) -> None:
    by_name = {sheet.name: sheet.rows for sheet in sheets}
    for name, row, column, text in lost:
        rows = by_name.get(name, [])
        # Below or beside all that has a value, a formula belongs to no row and no header.
        if row < len(rows) and column < len(rows[row]):
            rows[row][column] = text


def in_xlsx(archive: ZipFile) -> Iterator[Lost]:
    index_of = lru_cache(lambda letters: column_index(letters.decode()))
    for name, path in sheet_paths(archive).items():
        with archive.open(path) as part:
            for xml in _whole_cells(part):
                for attributes, text in _lost_in(xml):
                    if at := _REFERENCE.search(attributes):
                        yield name, int(at[2]) - 1, index_of(at[1]), text


def _lost_in(xml: bytes) -> Iterator[tuple[bytes, str]]:
    if b"<f" in xml:
        for attributes, value in _UNCACHED.findall(xml):
            if b't="str"' not in attributes or value == b"</c>":  # else it came to ""
                yield attributes, UNCACHED
    if b't="e"' in xml:
        for attributes, value in _ERROR.findall(xml):
            yield attributes, value.decode(errors="replace")


def sheet_paths(archive: ZipFile) -> dict[str, str]:
    parts = {name.lower().replace("\\", "/"): name for name in archive.namelist()}

    def elements(path: str) -> Iterator[ElementTree.Element]:
        limits.check_unpacked(archive.getinfo(parts[path]).file_size, _INDEX_BYTES)
        return ElementTree.fromstring(archive.read(parts[path])).iter()

    targets = {e.get("Id"): e.get("Target", "") for e in elements("xl/_rels/workbook.xml.rels")}
    paths = {}
    for element in elements("xl/workbook.xml"):
        if element.tag.endswith("}sheet"):
            link = next((value for key, value in element.items() if key.endswith("}id")), "")
            target = posixpath.normpath(targets.get(link, "")).lower().lstrip("/")
            if part := parts.get("xl/" + target.removeprefix("xl/")):
                paths[element.get("name", "")] = part
    return paths


def _whole_cells(part: IO[bytes]) -> Iterator[bytes]:
    """A sheet's XML in pieces that cut no cell in two, with no namespace prefix."""
    rest = part.read(4096)
    prefix = found[1] if (found := _PREFIX.search(rest)) else b""
    while rest:
        more = part.read(_CHUNK)
        xml = rest + more
        if prefix:
            xml = xml.replace(b"<" + prefix, b"<").replace(b"</" + prefix, b"</")
        cut = xml.rfind(b"<c ") if more else -1
        if cut <= 0:
            yield xml
            rest = part.read(4096)
        else:
            yield xml[:cut]
            rest = xml[cut:]


def in_ods(archive: ZipFile) -> Iterator[Lost]:
    name, row, marked = "", 0, 0
    with archive.open("content.xml") as part:
        for event, element in ElementTree.iterparse(part, ("start", "end")):
            if event == "start" and element.tag == _TABLE + "table":
                name, row = element.get(_TABLE + "name", ""), 0
            elif event == "end" and element.tag == _TABLE + "table-row":
                repeats = int(element.get(_TABLE + "number-rows-repeated", 1))
                for column, text in _lost_in_ods_row(element):
                    if (marked := marked + repeats) > limits.CELLS:
                        raise limits.too_many_cells()
                    yield from ((name, row + down, column, text) for down in range(repeats))
                row += repeats
                element.clear()


def _lost_in_ods_row(row: ElementTree.Element) -> Iterator[tuple[int, str]]:
    column = 0
    for cell in row:
        repeats = int(cell.get(_TABLE + "number-columns-repeated", 1))
        text = ""
        if cell.get(_CALC + "value-type") == "error":
            text = "".join(cell.itertext()).strip() or "#N/A"
        elif cell.get(_TABLE + "formula") and not (cell.get(_OFFICE + "value-type") or len(cell)):
            text = UNCACHED
        if text:
            yield from ((at, text) for at in range(column, min(column + repeats, limits.COLUMNS)))
        column += repeats


def in_xls(data: bytes) -> Iterator[Lost]:
    book = xlrd.open_workbook(
        file_contents=data, logfile=io.StringIO(), ragged_rows=True, ignore_workbook_corruption=True
    )
    for sheet in book.sheets():
        for row in range(sheet.nrows):
            for column, kind in enumerate(sheet.row_types(row)):
                if kind == xlrd.XL_CELL_ERROR:
                    code = sheet.cell_value(row, column)
                    yield sheet.name, row, column, xlrd.error_text_from_code.get(code, "#N/A")
