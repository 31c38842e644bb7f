"""A sheet's columns, by the keys that they were exported under."""

import re
from collections.abc import Mapping
from decimal import Decimal
from functools import cache
from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from sessions_log.own_files import words
from sessions_log.own_files.columns import COLUMNS, HEADERS
from sessions_log.reading.cells.amounts import number_of
from sessions_log.reading.cells.text import key_of, text_of
from sessions_log.reading.files.sheet import UNCACHED, Cell
from sessions_log.reading.grid import Cells
from sessions_log.reading.roles import Role
from sessions_log.reading.table import GUARD, Table
from sessions_log.rules.formats import format_in

ROLES = {key: Role(column.role) for key, column in COLUMNS.items() if column.role}
_RATES = ("rate", "latest_rate")
_WITH_CURRENCY = re.compile(r"(.+) \((\w{1,8})\)")
_TABLES: dict[str, Mapping[str, Any]] = {
    "header": HEADERS,
    "type": words.TYPES,
    "where": words.WHERE,
    "itm": words.ANSWERS,
    "format": words.FORMATS,
    "category": words.CATEGORIES,
    "whose": words.WHOSE,
    "label": words.LABELS,
    "unnamed": words.UNNAMED,
}


@cache
def _keys(table: str) -> dict[str, str]:
    keys: dict[str, str] = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            keys |= {key_of(str(word)): key for key, word in _TABLES[table].items()}
    return keys


def meaning(table: str, cell: Cell) -> str:
    """The key of one of our words, in whichever language; blank for any other."""
    return _keys(table).get(key_of(text_of(cell)), "")


def stable_in(cell: Cell) -> str:
    """The stable that a cell of whose money names. Blank for the player's own."""
    text = text_of(cell)
    word, _colon, name = text.partition(":")
    if meaning("whose", word) == "stable":
        return name.strip() or text
    return "" if meaning("whose", text) == "own" else text


def key_of_column(column: Cells) -> str:
    if key := meaning("header", column.label):
        return key
    found = _WITH_CURRENCY.fullmatch(column.label)
    key = meaning("header", found[1]) if found else ""
    return key if key in ("", *_RATES) else f"home_{key}"


class Columns:
    def __init__(self, table: Table) -> None:
        self.table = table
        keys = {key_of_column(column): column for column in reversed(table.columns)}
        self._by_key: dict[str, Cells | None] = dict(keys)
        self._by_key |= {key: table.column(role) for key, role in ROLES.items()}
        rates = (_WITH_CURRENCY.fullmatch(keys[key].label) for key in _RATES if key in keys)
        self.rate_currency = next((found[2].upper() for found in rates if found), "")

    def __getitem__(self, key: str) -> Cells | None:
        return self._by_key.get(key)

    def texts(self, key: str) -> list[str]:
        """Just as they were written, where other files' are tidied."""
        if not (column := self[key]):
            return [""] * len(self.table)
        texts = {cell: self._text(cell) for cell in column.distinct}
        return list(map(texts.__getitem__, column.cells))

    def _text(self, cell: Cell) -> str:
        if not isinstance(cell, str):
            return text_of(cell)
        if cell == UNCACHED:
            return ""
        text = GUARD.sub("", cell) if self.table.sheet.is_text else cell
        return text.replace("\0", "")

    def choices(self, key: str) -> list[str | None]:
        def parse(cell: Cell) -> str:
            if found := meaning(key, cell):
                return found
            raise ValueError("not in the drop-down")

        return self.table.read(self[key], parse, _("“%(cell)s” is not in this column’s list."))

    def details(self, key: str) -> list[str]:
        """Like `choices`, but any other word goes to the note. A format may be typed as "PKO"."""

        def parse(cell: Cell) -> str:
            if found := meaning(key, cell) or (key == "format" and format_in(text_of(cell))):
                return str(found)
            raise ValueError("not in the drop-down")

        complaint = _("“%(cell)s” is not in this column’s list.")
        return [each or "" for each in self.table.read(self[key], parse, complaint, False)]

    def rates(self, key: str) -> list[Decimal | None]:
        def parse(cell: Cell) -> Decimal | None:
            rate = number_of(cell, "," if "," in text_of(cell) else ".")  # never grouped
            if rate is not None and not Decimal("1e-20") < rate < 10**20:
                raise ValueError("not a rate")
            return rate

        return self.table.read(self[key], parse, _("“%(cell)s” is not an exchange rate."))
