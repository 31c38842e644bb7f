"""Find the table in a sheet: its header, its columns and its rows."""

from collections.abc import Sequence
from itertools import chain, islice, zip_longest

from django.utils.translation import gettext as _

from sessions_log.reading import limits, sections, side_tables
from sessions_log.reading.cells.dates import looks_like_date
from sessions_log.reading.cells.text import text_of
from sessions_log.reading.files.sheet import Cell, Sheet, column_letter, width_of
from sessions_log.reading.headers import meanings_in, understand
from sessions_log.reading.options import Options
from sessions_log.reading.roles import Role, role_labels
from sessions_log.reading.table import Cells, Table

_ROWS_SEARCHED = 60
_LABEL = 80


def find_table(sheet: Sheet, options: Options, answers: side_tables.Answers) -> Table:
    rows = sheet.rows
    filled = [index for index, row in enumerate(rows) if row.count("") < len(row)]
    headers = [index for index in filled if sections.is_header(rows[index])]
    sections.name_after_titles(rows, headers)
    left_out, question = side_tables.classify(sheet, headers, options, answers)
    if dropped := {*left_out, *chain(*left_out.values())}:
        filled = [index for index in filled if index not in dropped]
    top = filled[:_ROWS_SEARCHED]
    at = _header_among(rows, top)
    if _dates_run_across(rows, top, at):
        return _turned(sheet, top, options)
    header = [] if at is None else list(rows[at])
    body = [index for index in filled if at is None or index > at]
    realigned = sections.align(rows, header, body, set(headers)) if header else []
    body = [index for index in body if rows[index] and rows[index] != header]
    table = Table([], [index + 1 for index in body], options, is_text=sheet.is_text)
    table.header_row = 0 if at is None else at + 1
    table.columns = _columns(header, [rows[index] for index in body])
    table.question = question
    for index in chain(*left_out.values()):
        message = _("This row was left out with its table. If it is a session, paste it apart.")
        table.report(index + 1, None, message)
    for index in realigned:
        message = _("Another header starts here, and the rows below it are read by its names.")
        table.report(index + 1, None, message, False)
    for row in sheet.unclosed_quotes:
        table.report(row, None, _("A quotation mark opens in this row and never closes."), False)
    if sheet.is_text and header:
        _report_overflow(table, header, rows, body)
    return table


def _header_among(rows: list[list[Cell]], top: list[int]) -> int | None:
    def score(index: int) -> tuple[bool, int]:
        meanings = meanings_in(rows[index])
        dated = bool(meanings & {Role.DATE, Role.START}) and width_of(rows[index]) > 1
        return dated, len(meanings)

    # A summary at the side may put a date in the header's row, but a row of data has few names.
    undated = [i for i in top if score(i) >= (True, 3) or not any(map(looks_like_date, rows[i]))]
    best = max(undated, key=score, default=None)
    if best is not None and score(best) >= (False, 2):
        return next((i for i in undated if i < best and _heads_rows(rows, top, i)), best)
    # No name is known, so the header, if any, is the row of words above the first date.
    dated = [i for i in top if i not in undated]
    first = max(dated[:5], key=lambda i: width_of(rows[i]) > 2, default=0)
    above = max((i for i in undated if i < first), default=None)
    return above if above is not None and width_of(rows[above]) > 1 else None


def _heads_rows(rows: list[list[Cell]], top: list[int], index: int) -> bool:
    below = next((rows[each] for each in top if each > index), [])
    return sections.is_header(rows[index]) and any(map(looks_like_date, below))


def _columns(header: Sequence[Cell], rows: Sequence[Sequence[Cell]]) -> list[Cells]:
    columns: list[Cells] = []
    labels: set[str] = set()
    for index, (name, *cells) in enumerate(zip_longest(header, *rows, fillvalue="")):
        letter, text = column_letter(index), " ".join(text_of(name).split())[:_LABEL]
        if text or cells.count("") < len(cells):
            label = text or letter
            label = f"{label} ({letter})" if label in labels else label
            labels.add(label)
            columns.append(Cells(label, letter, understand(text), cells))
    return columns


def _report_overflow(
    table: Table, header: list[Cell], rows: list[list[Cell]], body: list[int]
) -> None:
    """A stray separator, such as a bare decimal comma, moves every later cell one column along."""
    longer = [index for index in body if any(rows[index][len(header) :])]
    last = understand(text_of(header[-1])).meaning
    for index in longer:
        spill = "".join(map(text_of, rows[index][len(header) - 1 : len(header)]))
        if last is not Role.NOTES or not any(map(str.isalpha, spill)):
            message = _(
                "This row has more cells than the header, so some may be in the wrong column."
            )
            table.report(index + 1, None, message)


def _dates_run_across(rows: list[list[Cell]], top: list[int], header: int | None) -> bool:
    """Whether this is a home game with a row for each player and a column for each night."""
    dates = [sum(map(looks_like_date, rows[index])) for index in top[:8]]
    across = [count for count in dates if count > 1]
    named = header is not None and len(meanings_in(rows[header])) > 2
    return len(top) > 2 and len(across) == 1 and sum(dates) == across[0] and not named


def _turned(sheet: Sheet, top: list[int], options: Options) -> Table:
    start = next(index for index in top if sum(map(looks_like_date, sheet.rows[index])) > 1)
    dates = sheet.rows[start]
    first = next(index for index, cell in enumerate(dates) if looks_like_date(cell))
    players = [row for row in islice(sheet.rows, start + 1, None) if width_of(row)]
    if len(players) > limits.COLUMNS:
        raise limits.too_many_cells()
    nights = list(zip_longest(dates, *players, fillvalue=""))
    names = max(
        nights[:first], key=lambda cells: sum(text_of(c)[:1].isalpha() for c in cells), default=()
    )
    # Problems are then numbered by the night's column.
    numbers = range(first + 1, len(nights) + 1)
    columns = _columns([role_labels()[Role.DATE], *names[1:]], nights[first:])
    return Table(columns, numbers, options, header_row=start + 1, is_text=sheet.is_text)
