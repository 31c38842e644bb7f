"""Set aside the rows that are not the log's: totals, titles, units and spare formulas."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from django.utils import timezone

from sessions_log.reading import contents
from sessions_log.reading.cells import words
from sessions_log.reading.cells.dates import moment_of, names_month
from sessions_log.reading.cells.text import is_blank, text_of, word_set, words_of
from sessions_log.reading.dating import date_column
from sessions_log.reading.files.sheet import UNCACHED, Cell, width_of
from sessions_log.reading.roles import MONEY, SHARED, Role
from sessions_log.reading.table import Cells, Table
from sessions_log.reading.vocabulary import VAGUE_AMOUNTS

_LAST_ROWS = 3  # where a total with no label may stand
_NOT_LABELS = MONEY | {Role.PLAYER, Role.TAGS}
_TOTAL = re.compile(r"(?:sub)?total[se]?|summe|gesamt|soma", re.IGNORECASE)
_NUMBERED = re.compile(rf"(?:{_TOTAL.pattern})\W+\d", re.IGNORECASE)
_PERIODS = word_set("month monthly week weekly year yearly mes mensal semana semanal ano anual")
_FILLERS = word_set("grand geral for of the de do da del")
_MONTH_OF_YEAR = re.compile(r"\b(?:\d\d?[/-]20\d\d|20\d\d[/-]\d\d?)\b")


class SetAside(NamedTuple):
    totals: list[dict[Cells, Cell]]
    starting_bankroll: Cell


def set_aside(table: Table, home_made: bool) -> SetAside:
    """In a tracker's export, a dated row is a session whatever its note says."""
    dates = date_column(table)
    assert dates
    undated = {cell for cell in set(dates.cells) if not _is_date(cell)}
    amounts = [
        column
        for column in table.columns
        if column.role in MONEY or column.header.meaning in VAGUE_AMOUNTS
    ] or [column for column in table.columns if contents.holds_numbers(column)]
    labelled = [column for column in table.columns if column.role is not Role.NOTES]
    totals = _dated_totals(table, dates, undated, amounts) if home_made else set()
    dropped = set(totals)
    starting: Cell = ""
    dateless = []
    for index in [index for index, cell in enumerate(dates.cells) if cell in undated]:
        cells = [column.cells[index] for column in labelled]
        texts = [cell for cell in cells if isinstance(cell, str) and cell not in ("", UNCACHED)]
        figures = [
            cell for column in amounts if _has_digit(cell := column.cells[index], "123456789")
        ]
        if any(map(words.names_starting_bankroll, texts)):
            running = table.column(Role.BANKROLL, Role.BALANCE)
            starting = starting or (running and running.cells[index]) or next(iter(figures), "")
        elif _is_labelled_total(table, index, dates):
            totals.add(index)
        elif figures and not any(map(words.names_statistic, texts)):
            dateless.append(index)
            continue
        elif not figures and _has_digit(dates.cells[index]) and width_of(cells) > 1:
            continue  # a dummy date, which is reported
        dropped.add(index)
    for index in dateless[-_LAST_ROWS:]:
        above = [each for each in range(index) if each not in dropped]
        if is_blank(dates.cells[index]) and _sums(index, above, amounts, share=0.5):
            totals.add(index)
            dropped.add(index)
    rows = [{column: column.cells[index] for column in table.columns} for index in sorted(totals)]
    if dropped:
        gone = {table.row_numbers[index] for index in dropped}
        table.problems = [problem for problem in table.problems if problem.row not in gone]
        table.keep([index for index in range(len(table)) if index not in dropped])
    return SetAside(rows, starting)


def _dated_totals(table: Table, dates: Cells, undated: set[Cell], amounts: list[Cells]) -> set[int]:
    """Such as one for each month, under its last day. "Total 2" is one only if it adds up."""
    sure: dict[int, bool] = {}
    for column in table.columns:
        texts = () if column.role in _NOT_LABELS else set(column.cells)
        labels: dict[Cell, bool] = {
            cell: _says_only_total(cell)
            for cell in texts
            if isinstance(cell, str) and (_says_only_total(cell) or _NUMBERED.match(cell))
        }
        for index, cell in enumerate(column.cells) if labels else ():
            if cell in labels and dates.cells[index] not in undated:
                sure[index] = sure.get(index, False) or labels[cell]
    return {
        index
        for before, index in pairwise([-1, *sorted(sure)])
        if sure[index] or _sums(index, range(before + 1, index), amounts, share=1)
    }


def _says_only_total(text: str) -> bool:
    """As "January total" does, and neither "Total disaster" nor "600 total" does."""
    if not _TOTAL.search(text):
        return False
    said = words_of(_MONTH_OF_YEAR.sub("", text))
    said = [word for word in said if not (word in _FILLERS or _is_year(word))]
    rest = [word for word in said if not (word in _PERIODS or names_month(word))]
    if rest != said:  # "Week 9"
        rest = [word for word in rest if not word.isdigit()]
    return len(rest) == 1 and bool(_TOTAL.fullmatch(rest[0]))


def _is_year(word: str) -> bool:
    return len(word) == 4 and "2010" <= word <= str(timezone.now().year)


def _is_date(cell: Cell) -> bool:
    try:
        moment = moment_of(cell)
    except (ValueError, ArithmeticError):
        return False
    return bool(moment and any(map(moment.in_order, ("dmy", "mdy", "ymd"))))


def _has_digit(cell: Cell, digits: str = "0123456789") -> bool:
    return any(digit in text_of(cell) for digit in digits)


def _is_labelled_total(table: Table, index: int, dates: Cells) -> bool:
    """The label comes first in its row, or stands under the dates: not in a summary at the side."""
    filled = [each for each in table.columns if each.cells[index] not in ("", UNCACHED)]
    worded = [each for each in filled if contents.rough_amount(each.cells[index]) is None]
    places = {*filled[:1], dates, *(each for each in worded if each.role not in SHARED)}
    if len(worded) == 1 and worded[0].header.key:
        places.add(worded[0])
    return any(words.names_total(text_of(column.cells[index])) for column in places)


def _sums(index: int, above: Sequence[int], amounts: list[Cells], share: float) -> bool:
    """Whether that share of a row's amounts are the sums of their columns over other rows."""
    matches = [
        total == sum(contents.rough_amount(column.cells[each]) or 0 for each in above)
        for column in amounts
        if (total := contents.rough_amount(column.cells[index]))
    ]
    return len(above) > 1 and sum(matches) >= share * len(matches) > 0
