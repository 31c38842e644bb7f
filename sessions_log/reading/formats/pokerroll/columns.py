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
from sessions_log.reading import mapping
from sessions_log.reading.cells.amounts import number_of
from sessions_log.reading.cells.text import key_of, text_of
from sessions_log.reading.files.sheet import UNCACHED, Cell, Sheet
from sessions_log.reading.layout import find_table
from sessions_log.reading.options import Options
from sessions_log.reading.result import Column
from sessions_log.reading.roles import SHARED, Role
from sessions_log.reading.table import GUARD, Cells

_ROLES = {key: Role(column.role) for key, column in COLUMNS.items() if column.role}
_WITH_CURRENCY = re.compile(r"(.+) \((\w{1,8})\)")
_TABLES: dict[str, Mapping[str, Any]] = {
    "header": HEADERS,
    "type": words.TYPES,
    "where": words.WHERE,
    "itm": words.ANSWERS,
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


class Columns:
    def __init__(self, sheet: Sheet, options: Options) -> None:
        self.table = table = find_table(sheet, options, {})
        self.rate_currency = ""
        self._by_key: dict[str, Cells] = {}
        for column in table.columns:
            self._recognise(column)
        self._unseen = [each for key, each in self._by_key.items() if key not in _ROLES]
        mapping.apply_choices(table)
        for key, role in _ROLES.items():
            self._by_key.pop(key, None)
            if holder := table.column(role):
                self._by_key[key] = holder

    def _recognise(self, column: Cells) -> None:
        key = meaning("header", column.label)
        found = None if key else _WITH_CURRENCY.fullmatch(column.label)
        if found and (key := meaning("header", found[1])):
            if key in ("rate", "latest_rate"):
                self.rate_currency = found[2]
            else:
                key = f"home_{key}"
        if key and key not in self._by_key:
            self._by_key[key], column.role = column, _ROLES.get(key, Role.IGNORE)

    def __getitem__(self, key: str) -> Cells | None:
        return self._by_key.get(key)

    @property
    def is_a_log(self) -> bool:
        roles = {column.role for column in self.table.columns}
        return bool(self["date"] and self["type"]) and roles <= SHARED | {*_ROLES.values()}

    def described(self) -> list[Column]:
        """Without the workings, and those that are read but have no role to choose."""
        unseen = {column.label for column in self._unseen}
        return [column for column in self.table.described() if column.label not in unseen]

    def keep_filled(self, *keys: str) -> None:
        columns = [column.cells for key in keys if (column := self[key])]
        rows = enumerate(zip(*columns, strict=True))
        self.table.keep([index for index, cells in rows if cells.count("") < len(cells)])

    def texts(self, key: str) -> list[str]:
        """Just as they were written, where other files' are tidied."""
        if not (column := self[key]):
            return [""] * len(self.table)
        texts = {cell: self._text(cell) for cell in set(column.cells)}
        return list(map(texts.__getitem__, column.cells))

    def _text(self, cell: Cell) -> str:
        if not isinstance(cell, str):
            return text_of(cell)
        if cell == UNCACHED:
            return ""
        return (GUARD.sub("", cell) if self.table.is_text else cell).replace("\0", "")

    def choices(self, key: str) -> list[str | None]:
        def parse(cell: Cell) -> str:
            if found := meaning(key, cell):
                return found
            raise ValueError("not in the drop-down")

        return self.table.read(self[key], parse, _("“%(cell)s” is not in this column’s list."))

    def rates(self, key: str) -> list[Decimal | None]:
        def parse(cell: Cell) -> Decimal | None:
            rate = number_of(cell, "," if "," in text_of(cell) else ".")  # never grouped
            if rate is not None and not Decimal("1e-20") < rate < 10**20:
                raise ValueError("not a rate")
            return rate

        return self.table.read(self[key], parse, _("“%(cell)s” is not an exchange rate."))
