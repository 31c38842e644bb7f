"""Cells as text: to keep, and to compare."""

import datetime as dt
import re
import unicodedata

from sessions_log.reading.files.sheet import UNCACHED, Cell
from sessions_log.rules.words import folded

_CONTROL = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0b-\x1f\x7f\u200b\u200e\u200f\ufeff]")
_SPACES = re.compile(r"[\xa0\u202f]")
_WORD = re.compile(r"[^\W_]+")
_ERROR = re.compile(r"#[A-ZÚ/0_.]{2,12}[!?]|#N/[AD]|#NV|#{3,}|Err:\d{3}")
_NOTHING = frozenset({"", "-", "–", "—", "--", "---"})
_UNKNOWN = frozenset({"", "n a", "na", "n d", "nan", "none", "null", "unknown", "tbd"})


def text_of(cell: Cell) -> str:
    if isinstance(cell, str):
        if cell.isascii() and cell.isprintable():
            return cell.strip()
        return unicodedata.normalize("NFC", _SPACES.sub(" ", _CONTROL.sub("", cell))).strip()
    if isinstance(cell, int | float):
        return f"{cell:.15g}"
    if isinstance(cell, dt.datetime):
        return cell.isoformat(" ", "minutes")
    return str(cell)


def words_of(text: str) -> list[str]:
    """The words of a text, without case, accents or punctuation."""
    return _WORD.findall(folded(text))


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def key_of(text: str) -> str:
    """The same for `Buy-in`, `BUY IN` and `buyIn`."""
    return "".join(words_of(text))


def is_blank(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.strip() in _NOTHING


def is_lost(cell: Cell) -> bool:
    """Whether the spreadsheet itself has no value for it."""
    return isinstance(cell, str) and (cell == UNCACHED or bool(_ERROR.fullmatch(cell)))


def says_unknown(cell: Cell) -> bool:
    return isinstance(cell, str) and " ".join(words_of(cell)) in _UNKNOWN
