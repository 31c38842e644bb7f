"""Set aside the rows that are not the log's: totals, titles, units and spare formulas."""

import re
from collections.abc import Sequence
from itertools import pairwise

from django.utils import timezone

from sessions_log.reading.cells import words
from sessions_log.reading.cells.amounts import amount_or_none
from sessions_log.reading.cells.dates import names_month
from sessions_log.reading.cells.text import is_blank, text_of, word_set, words_of
from sessions_log.reading.dating import DATES, moments_in
from sessions_log.reading.files.sheet import UNCACHED, Cell, width_of
from sessions_log.reading.grid import Cells
from sessions_log.reading.roles import Role
from sessions_log.reading.suggest import looks
from sessions_log.reading.suggest.proposal import Proposal
from sessions_log.reading.vocabulary import AMOUNTS

Rows = list[tuple[int, ...]]  # of amounts

_LAST_ROWS = 3  # where a total with no label may stand
_TOTAL = re.compile(r"(?:sub)?total[se]?|summe|gesamt|soma", re.IGNORECASE)
_NUMBERED = re.compile(rf"(?:{_TOTAL.pattern})\W+\d", re.IGNORECASE)
_PERIODS = word_set("month monthly week weekly year yearly mes mensal semana semanal ano anual")
_FILLERS = word_set("grand geral for of the de do da del")
_MONTH_OF_YEAR = re.compile(r"\b(?:\d\d?[/-]20\d\d|20\d\d[/-]\d\d?)\b")


def set_aside(proposal: Proposal) -> None:
    grid, dates = proposal.grid, proposal.dates
    moments = moments_in(dates, proposal.roles[dates.label])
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
        above = [each for each in range(index) if each not in dropped]
        if is_blank(dates.cells[index]) and _sums(rows, index, above, share=0.5):
            totals.add(index)
            dropped.add(index)
    if dropped:
        gone = {grid.row_numbers[index] for index in dropped}
        proposal.notices = [each for each in proposal.notices if each.row not in gone]
        proposal.decided["totals"] = grid.excerpt(sorted(totals))
        proposal.grid = grid.excerpt(index for index in range(len(grid)) if index not in dropped)


def _dated_totals(proposal: Proposal, amounts: list[Cells]) -> set[int]:
    """Such as one for each month, under its last day.

    "Total 2", or a label to the right that may be a summary's, makes one only if the row adds up.
    """
    columns, sure = proposal.grid.columns, dict[int, bool]()
    named = {proposal.meaning(each): columns.index(each) for each in reversed(amounts)}
    for at, column in enumerate(columns):
        if (meaning := proposal.meaning(column)) in {*AMOUNTS, *DATES, Role.PLAYER, Role.TAGS}:
            continue
        is_the_logs = at < max(named.values(), default=0) or meaning is Role.NOTES
        said = [cell for cell in column.distinct if isinstance(cell, str)]
        labels: dict[Cell, bool] = {
            cell: is_the_logs and _says_only_total(cell)
            for cell in (filter(_TOTAL.search, said) if _TOTAL.search(" ".join(said)) else ())
            if _says_only_total(cell) or _NUMBERED.match(cell)
        }
        for index, cell in enumerate(column.cells) if labels else ():
            if cell in labels:
                sure[index] = sure.get(index, False) or labels[cell]
    rows = list(proposal.rows(None, *amounts)) if sure else []
    return {
        index
        for before, index in pairwise([-1, *sorted(sure)])
        if sure[index] or _sums(rows, index, range(before + 1, index), share=1)
    }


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


def _sums(rows: Rows, index: int, above: Sequence[int], share: float) -> bool:
    """Whether that share of a row's amounts are the sums of their columns over other rows."""
    stated = [(at, total) for at, total in enumerate(rows[index]) if total]
    matches = [total == sum(rows[each][at] for each in above) for at, total in stated]
    return len(above) > 1 and sum(matches) >= share * len(matches) > 0
