"""Set aside the rows that are not the log's: totals, titles, units and spare formulas."""

import re
from collections.abc import Sequence
from operator import add

from django.utils import timezone

from sessions_log.reading.cells import words
from sessions_log.reading.cells.amounts import amount_or_none
from sessions_log.reading.cells.dates import names_month
from sessions_log.reading.cells.text import is_blank, text_of, word_set, words_of
from sessions_log.reading.dating import DATES
from sessions_log.reading.files.sheet import UNCACHED, Cell, width_of
from sessions_log.reading.grid import Cells
from sessions_log.reading.roles import Role
from sessions_log.reading.suggest import looks
from sessions_log.reading.suggest.proposal import Proposal
from sessions_log.reading.vocabulary import AMOUNTS

_LAST_ROWS = 3  # where a total with no label may stand
_TOTAL = re.compile(r"(?:sub)?total[se]?|summe|gesamt|soma", re.IGNORECASE)
_HINT = re.compile(rf"{_TOTAL.pattern}|\b(?:sum|ytd)\b", re.IGNORECASE)
_PERIODS = word_set("month monthly week weekly year yearly mes mensal semana semanal ano anual")
_FILLERS = word_set("grand geral for of the de do da del")
_MONTH_OF_YEAR = re.compile(r"\b(?:\d\d?[/-]20\d\d|20\d\d[/-]\d\d?)\b")


def set_aside(proposal: Proposal) -> None:
    grid, dates = proposal.grid, proposal.dates
    moments = proposal.moments(dates)
    undated = {cell for cell, moment in moments.items() if not (moment and moment.is_a_day())}
    kinds = {each: proposal.meaning(each) for each in grid.columns}
    amounts = [each for each, kind in kinds.items() if kind in AMOUNTS]
    amounts = amounts or list(filter(looks.numeric, grid.columns))
    running = [each for each, kind in kinds.items() if kind in (Role.BANKROLL, Role.BALANCE)]
    labelled = [each for each, kind in kinds.items() if kind is not Role.NOTES]
    # In a tracker's export, a dated row is a session whatever its note says.
    totals = set() if proposal.format else _dated_totals(proposal, amounts)
    totals = {index for index in totals if dates.cells[index] not in undated}
    dropped, dateless = set(totals), []
    for index in [index for index, cell in enumerate(dates.cells) if cell in undated]:
        cells = [column.cells[index] for column in labelled]
        said = [cell for cell in cells if isinstance(cell, str) and cell not in ("", UNCACHED)]
        figures = [
            c for each in running + amounts if _has_digit(c := each.cells[index], "123456789")
        ]
        if any(map(words.names_starting_bankroll, said)):
            proposal.decided.setdefault("opening", next(iter(figures), ""))
        elif _is_labelled_total(proposal, index, dates):
            totals.add(index)
        elif figures and not any(map(words.names_statistic, said)):
            dateless.append(index)
            continue
        elif not figures and _has_digit(dates.cells[index]) and width_of(cells) > 1:
            continue  # a dummy date, which is reported
        dropped.add(index)
    rows = list(proposal.rows(None, *amounts)) if dateless else []
    for index in dateless[-_LAST_ROWS:]:
        above = [rows[each] for each in range(index) if each not in dropped]
        sums = list(map(sum, zip(*above, strict=True)))
        if is_blank(dates.cells[index]) and above[1:] and _are_sums(rows[index], sums):
            totals.add(index)
            dropped.add(index)
    if dropped:
        gone = {grid.row_numbers[index] for index in dropped}
        proposal.notices = [each for each in proposal.notices if each.row not in gone]
        proposal.decided["totals"] = grid.excerpt(sorted(totals))
        proposal.grid = grid.excerpt(index for index in range(len(grid)) if index not in dropped)


def _dated_totals(proposal: Proposal, amounts: list[Cells]) -> set[int]:
    """Such as one for each month, under its last day.

    "Trip total", a date such as "Mar-25", or a label to the right that may be a summary's, makes
    one only if the row adds up.
    """
    columns, dates = proposal.grid.columns, proposal.dates
    moments = proposal.moments(dates)
    yearless = {cell for cell, at in moments.items() if at and at.day and not at.day[0]}
    sure = {
        at: False
        for at, cell in enumerate(dates.cells)
        if cell in yearless and dates.cells[0] not in yearless
    }
    named = {proposal.meaning(each): columns.index(each) for each in reversed(amounts)}
    for at, column in enumerate(columns):
        meaning, said = proposal.meaning(column), [c for c in column.distinct if isinstance(c, str)]
        if meaning in {*AMOUNTS, *DATES, Role.PLAYER, Role.TAGS} or not _HINT.search(
            " ".join(said)
        ):
            continue
        is_the_logs = at < max(named.values(), default=0) or meaning is Role.NOTES
        labels: dict[Cell, bool] = {
            c: is_the_logs and _says_only_total(c) for c in filter(_HINT.search, said)
        }
        for index, cell in enumerate(column.cells):
            if cell in labels:
                sure[index] = sure.get(index, False) or labels[cell]
    totals: set[int] = set()
    since = so_far = 0, [0] * len(amounts)
    for index, row in enumerate(proposal.rows(*amounts) if sure else ()):
        adds_up = index in sure and any(
            count > 1 and _are_sums(row, sums) for count, sums in (since, so_far)
        )
        if adds_up or sure.get(index):
            totals.add(index)
            since = 0, [0] * len(amounts)
        else:
            since, so_far = (
                (count + 1, list(map(add, sums, row))) for count, sums in (since, so_far)
            )
    return totals


def _says_only_total(text: str) -> bool:
    """As "January total" does, and neither "Total disaster" nor "600 total" does."""
    said = words_of(_MONTH_OF_YEAR.sub("", text))
    years = set(map(str, range(2010, timezone.now().year + 1)))
    said = [word for word in said if word not in _FILLERS | years]
    rest = [word for word in said if not (word in _PERIODS or names_month(word))]
    if rest != said:  # "Week 9"
        rest = [word for word in rest if not word.isdigit()]
    return len(rest) == 1 and bool(_TOTAL.fullmatch(rest[0]))


def _has_digit(cell: Cell, digits: str = "0123456789") -> bool:
    return any(digit in text_of(cell) for digit in digits)


def _is_labelled_total(proposal: Proposal, index: int, dates: Cells) -> bool:
    """The label comes first in its row, or stands under a header: not in a summary at the side."""
    filled = [each for each in proposal.grid.columns if each.cells[index] not in ("", UNCACHED)]
    worded = [each for each in filled if amount_or_none(each.cells[index]) is None]
    places = {each for each in worded if each.header.meaning not in (None, Role.NOTES)}
    places |= {*filled[:1], dates}
    if len(worded) == 1 and worded[0].header.key:
        places.add(worded[0])
    return any(words.names_total(text_of(column.cells[index])) for column in places)


def _are_sums(row: Sequence[int], sums: Sequence[int]) -> bool:
    return any(row) and all(each in (0, total) for each, total in zip(row, sums, strict=True))
