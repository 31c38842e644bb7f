"""Find the tables in a sheet: each header, and the rows under it."""

from collections.abc import Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from django.utils.translation import gettext as _

from sessions_log.reading import limits
from sessions_log.reading.cells.dates import looks_like_date, names_month
from sessions_log.reading.cells.text import text_of, words_of
from sessions_log.reading.files.sheet import Cell, Sheet, width_of
from sessions_log.reading.grid import Grid, columns_of
from sessions_log.reading.headers import meanings_in, understand
from sessions_log.reading.result import Problem
from sessions_log.reading.roles import Role, role_labels
from sessions_log.reading.suggest import looks
from sessions_log.reading.vocabulary import AMOUNTS, DAY_WORDS

Rows = Sequence[Sequence[Cell]]
_ROWS_SEARCHED = 60
_MOST_TABLES = 200  # of different kinds, in one sheet


class Part(NamedTuple):
    """The tables of a sheet that have the same header, and the same title but for the month."""

    grid: Grid
    title: str
    name: str  # the same in next month's file
    notices: list[Problem]


def parts_of(sheet: Sheet, header_row: str, wanted: str) -> list[Part]:
    """`header_row` and the `wanted` rows are as in `Options`."""
    rows = sheet.rows
    filled = [index for index, row in enumerate(rows) if width_of(row)]
    top = filled[:_ROWS_SEARCHED]
    first = int(header_row) - 1 if header_row else _header_among(rows, top)
    if first >= len(rows):
        return []
    if not header_row and _dates_run_across(rows, top, first):
        return [Part(_turned(sheet, top), "", "", [])]
    low, _dash, high = wanted.partition("-")
    span = range(int(low or 1) - 1, int(high or len(rows)))
    bodies: dict[str, tuple[int, list[int]]] = {}
    for header, body in _sections(rows, [index for index in filled if index > first], first):
        bodies.setdefault(_name_of(rows, header), (header, []))[1].extend(
            filter(span.__contains__, body)
        )
    if len(bodies) > _MOST_TABLES:
        raise limits.Refusal(_("A sheet has more than %(limit)s tables.") % {"limit": _MOST_TABLES})
    return [part_of(sheet, header, body) for header, body in bodies.values()]


def _header_among(rows: Rows, top: list[int]) -> int:
    """-1 if there is none."""

    def score(index: int) -> tuple[bool, int]:
        meanings = meanings_in(rows[index])
        dated = bool(meanings & {Role.DATE, Role.START}) and width_of(rows[index]) > 1
        return dated, len(meanings)

    # A summary at the side may put a date in the header's row, but a row of data has few names.
    undated = [i for i in top if score(i) >= (True, 3) or not _is_dated(rows[i])]
    best = max(undated, key=score, default=-1)
    if best >= 0 and score(best) >= (False, 2):
        heading = (a for a, b in pairwise(top) if _is_header(rows[a]) and b not in undated)
        return min(best, next(heading, best))
    # No name is known, so the header, if any, is the row of words above the first date.
    dated = [i for i in top if i not in undated]
    first = max(dated[:5], key=lambda i: width_of(rows[i]) > 2, default=0)
    above = max((i for i in undated if i < first), default=-1)
    return above if above >= 0 and width_of(rows[above]) > 1 else -1


def _is_dated(row: Sequence[Cell]) -> bool:
    return any(map(looks_like_date, row))


def _is_header(row: Sequence[Cell]) -> bool:
    for cell in row:  # a loop, as this is asked of every row
        if not isinstance(cell, str) or cell[:1].isdigit():
            return False
    names = [understand(text_of(cell)) for cell in row if cell]
    dates = {name.key for name in names if name.meaning in (Role.DATE, Role.START)}
    has_amounts = any(name.meaning in AMOUNTS for name in names)
    return bool(dates) and (has_amounts or (len(names) > 1 and bool(dates - DAY_WORDS)))


def _sections(rows: Rows, below: list[int], first: int) -> list[tuple[int, list[int]]]:
    """Each header with its rows. One with no date under it, such as a summary's, starts nothing."""

    def has_days(body: list[int]) -> bool:
        return any(looks.is_a_day(cell) for index in body for cell in rows[index])

    starts = [at for at, index in enumerate(below) if _is_header(rows[index])]
    sections = [(first, below[: starts[0]] if starts else below)]
    for start, end in pairwise([*starts, len(below)]):
        if has_days(body := below[start + 1 : end]):
            sections.append((below[start], body))
        else:
            sections[-1][1].extend(body)
    return sections[1:] if sections[1:] and not has_days(sections[0][1]) else sections


def _title_of(rows: Rows, header: int) -> str:
    above = filter(width_of, reversed(rows[max(header - 2, 0) : max(header, 0)]))
    line = [cell for cell in next(above, []) if cell != ""]
    return text_of(line[0]) if len(line) == 1 else ""


def _name_of(rows: Rows, header: int) -> str:
    title = words_of(_title_of(rows, header)[:200])
    keys = [understand(text_of(cell)).key for cell in (rows[header] if header >= 0 else ())]
    said = [word for word in title if not (word.isdigit() or names_month(word))]
    return f"{' '.join(said)}:{','.join(keys).rstrip(',')}"


def part_of(sheet: Sheet, header: int, body: list[int]) -> Part:
    names = sheet.rows[header] if header >= 0 else []
    rows = {index + 1: sheet.rows[index] for index in body if sheet.rows[index] != names}
    message = _("A quotation mark opens in this row and never closes.")
    notices = [Problem(row, "", message, False) for row in sheet.unclosed_quotes if row in rows]
    if sheet.is_text and names and max(map(len, rows.values()), default=0) > len(names):
        notices += _cut_to(names, rows)
    grid = Grid(sheet, header + 1, columns_of(names, rows.values()), list(rows))
    title, name = _title_of(sheet.rows, header), _name_of(sheet.rows, header)
    return Part(_with_whole_dates(grid), title, name, notices)


def _cut_to(header: list[Cell], rows: dict[int, list[Cell]]) -> list[Problem]:
    """A stray separator, such as a bare decimal comma, moves every later cell one column along."""
    last, problems = len(header) - 1, []
    ends_in_notes = understand(text_of(header[last])).meaning is Role.NOTES
    message = _("This row has more cells than the header, so some may be in the wrong column.")
    for number, row in rows.items():
        if any(row[last + 1 :]):
            rows[number] = [*row[:last], ", ".join(filter(None, map(text_of, row[last:])))]
            if not (ends_in_notes and any(map(str.isalpha, text_of(row[last])))):
                rows[number] = row[: last + 1]
                problems.append(Problem(number, "", message))
    return problems


def _with_whole_dates(grid: Grid) -> Grid:
    """Where the day, the month and the year each have a column."""
    day = grid.named("day", "dia", "giorno", "tag")
    month = grid.named("month", "mes", "mese", "monat")
    year = grid.named("year", "ano", "anno", "jahr")
    if not (day and month and year and looks.numeric(day)):
        return grid
    parts = zip(*(map(text_of, each.cells) for each in (year, month, day)), strict=True)
    dates = [f"{y if len(y) > 2 else '20' + y}-{m}-{d}" if d else "" for y, m, d in parts]
    return grid.with_cells(day, dates)


def _dates_run_across(rows: Rows, top: list[int], header: int) -> bool:
    """Whether this is a home game with a row for each player and a column for each night."""
    dates = [sum(map(looks_like_date, rows[index])) for index in top[:8]]
    across = [count for count in dates if count > 1]
    named = header >= 0 and len(meanings_in(rows[header])) > 2 and not _is_dated(rows[header])
    return len(top) > 2 and len(across) == 1 and sum(dates) == across[0] and not named


def _turned(sheet: Sheet, top: list[int]) -> Grid:
    """Its rows are numbered by the night's column."""
    start = next(index for index in top if sum(map(looks_like_date, sheet.rows[index])) > 1)
    dates = sheet.rows[start]
    first = next(index for index, cell in enumerate(dates) if looks_like_date(cell))
    players = [row for row in sheet.rows[start + 1 :] if width_of(row)]
    if len(players) > limits.COLUMNS:
        raise limits.too_many_cells()
    nights = list(zip_longest(dates, *players, fillvalue=""))
    names = max(
        nights[:first], key=lambda cells: sum(text_of(c)[:1].isalpha() for c in cells), default=()
    )
    columns = columns_of([role_labels()[Role.DATE], *names[1:]], nights[first:])
    return Grid(sheet, start + 1, columns, range(first + 1, len(nights) + 1))
