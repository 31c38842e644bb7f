"""The currencies that an .xlsx shows through its cells' number formats."""

import re
from collections import defaultdict
from xml.etree import ElementTree
from zipfile import ZipFile

from sessions_log.reading import limits
from sessions_log.reading.cells.currencies import currency_of

_STYLES = "xl/styles.xml"
_LARGEST_STYLES = 16 * limits.MEGABYTE
_SAMPLE = limits.MEGABYTE  # a sheet's first two thousand rows or so
_FILLED = re.compile(rb"<c ([^<>]*[^<>/])>")
_COLUMN, _STYLE = re.compile(rb'\br="([A-Z]{1,3})\d'), re.compile(rb'\bs="(\d{1,6})"')
_BRACKETED = re.compile(r"\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]")  # [$R$-416], or [Red]
_LAYOUT = re.compile(r'[_*].|[\\"#0?,.()+\s-]')


def currency_in_format(code: str) -> str:
    positive = _BRACKETED.sub(lambda found: found[1] or "", code.partition(";")[0])
    return currency_of(_LAYOUT.sub("", positive)) if "0" in positive else ""


def by_column(archive: ZipFile, paths: dict[str, str]) -> dict[str, dict[str, set[str]]]:
    """For each sheet's name, the currencies shown under each column's letter."""
    styles = _styles(archive)
    shown: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for name, path in paths.items() if styles else ():
        with archive.open(path) as part:
            for cell in _FILLED.findall(part.read(_SAMPLE)):
                style, column = _STYLE.search(cell), _COLUMN.search(cell)
                if style and column and (currency := styles.get(int(style[1]))):
                    shown[name][column[1].decode()].add(currency)
    return shown


def _styles(archive: ZipFile) -> dict[int, str]:
    """The built-in currency formats are left out: they follow the computer that opens the file."""
    if _STYLES not in archive.namelist() or archive.getinfo(_STYLES).file_size > _LARGEST_STYLES:
        return {}
    root = ElementTree.fromstring(archive.read(_STYLES))
    formats = {
        each.get("numFmtId"): currency_in_format(each.get("formatCode", "")[:255])
        for each in root.iterfind("{*}numFmts/{*}numFmt")
    }
    styles = enumerate(root.iterfind("{*}cellXfs/{*}xf"))
    return {index: code for index, style in styles if (code := formats.get(style.get("numFmtId")))}
