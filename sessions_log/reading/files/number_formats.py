"""What an .xlsx says of its cells through their number formats."""

import re
from functools import lru_cache
from typing import NamedTuple

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.xml.constants import SHEET_MAIN_NS

from sessions_log.reading.cells.currencies import currency_of
from sessions_log.reading.files.package import Package

_FORMAT, _STYLE = f"{{{SHEET_MAIN_NS}}}numFmt", f"{{{SHEET_MAIN_NS}}}xf"
_BRACKETED = re.compile(r"\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]")  # [$R$-416], or [Red]
_LAYOUT = re.compile(r'[_*].|[\\"#0?,.()+\s-]')


class NumberFormat(NamedTuple):
    is_date: bool = False  # or a time, or a length
    is_length: bool = False
    currency: str = ""


PLAIN = NumberFormat()


def read_formats(package: Package, name: str) -> dict[int, NumberFormat]:
    """By style. Built-in formats give no currency: they follow the computer that opens the file."""
    known = {str(key): _format(code)._replace(currency="") for key, code in BUILTIN_FORMATS.items()}
    styles = []
    for element, around in package.elements(name, _FORMAT, _STYLE):
        if around[-1].tag.endswith("}numFmts"):
            known[element.get("numFmtId", "")] = _format(element.get("formatCode", "")[:255])
        elif around[-1].tag.endswith("}cellXfs"):
            styles.append(known.get(element.get("numFmtId", ""), PLAIN))
    return {index: style for index, style in enumerate(styles) if style != PLAIN}


def currency_in_format(code: str) -> str:
    positive = _BRACKETED.sub(lambda found: found[1] or "", code.partition(";")[0])
    return currency_of(_LAYOUT.sub("", positive)) if "0" in positive else ""


@lru_cache(maxsize=1000)
def _format(code: str) -> NumberFormat:
    currency = currency_in_format(code)
    return NumberFormat(is_date_format(code) and not currency, is_timedelta_format(code), currency)
