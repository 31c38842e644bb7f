"""A grid of raw cells, whatever file it came from."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, field

# A blank is "". An error is its text, such as "#DIV/0!".
Cell = str | float | dt.date | dt.time | dt.timedelta

# A formula whose value was not saved with the file.
UNCACHED = "=…"


@dataclass(slots=True)
class Sheet:
    name: str
    rows: list[list[Cell]]
    hidden: bool = False
    is_text: bool = False  # rows may then differ in length
    unclosed_quotes: list[int] = field(default_factory=list)  # row numbers
    currencies: dict[str, set[str]] = field(default_factory=dict)  # in number formats, by column
    separator: str = ""  # its name in delimited.SEPARATORS


def width_of(row: Sequence[Cell]) -> int:
    """How many of its cells are filled."""
    return len(row) - row.count("")


def column_letter(index: int) -> str:
    before, last = divmod(index, 26)
    return (column_letter(before - 1) if before else "") + chr(ord("A") + last)


def column_index(letters: str) -> int:
    index = 0
    for letter in letters:
        index = index * 26 + ord(letter) - ord("A") + 1
    return index - 1
