"""A year's statement as a workbook: its totals are formulas over the diary and the expenses."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from tempfile import TemporaryDirectory
from typing import IO, Any, NamedTuple

from django.utils.translation import gettext as _
from xlsxwriter import Workbook
from xlsxwriter.utility import quote_sheetname, xl_col_to_name

from sessions_log.exporting.workbook.addresses import quoted
from sessions_log.exporting.workbook.grid import Formula, Grid
from sessions_log.exporting.workbook.long_sheet import ColumnSpec, LongSheet, Value
from sessions_log.exporting.workbook.sessions import serial
from sessions_log.exporting.workbook.styles import Styles
from sessions_log.figures import diary
from sessions_log.figures.diary import SIGNS, WITHHELD, Entry
from sessions_log.models import Category
from sessions_log.queries.selection import SHOW_FILTERS

Sources = dict[str, dict[str, str]]  # for each line, the columns of the sheet that lists it


@dataclass(frozen=True)
class Statement:
    title: str
    subtitle: str
    notes: Sequence[str]
    currency: str
    entries: Sequence[Entry]


class _Column(NamedTuple):
    label: object
    holds: str  # a style
    width: int
    value: Callable[[Entry], Value]


def write(statement: Statement, file: IO[bytes]) -> None:
    entries = statement.entries
    lines = diary.lines_in(entries) or ["winnings", "losses"]
    with (
        TemporaryDirectory() as folder,
        Workbook(file, {"constant_memory": True, "tmpdir": folder}) as workbook,
    ):
        workbook.set_properties({"title": statement.title})
        styles = Styles(workbook, statement.currency)
        summary, months = map(workbook.add_worksheet, (_("Summary"), _("Months")))
        results, expenses = (
            workbook.add_worksheet(name, LongSheet) for name in (_("Diary"), _("Expenses"))
        )
        listed = [each for each in entries if each.amounts.keys() - {"expenses"}]
        spent = [each for each in entries if "expenses" in each.amounts]
        of_diary = _list(results, _diary_columns(listed, lines), listed, styles)
        of_expenses = _list(expenses, _expense_columns(spent), spent, styles)
        sources = dict.fromkeys(lines, of_diary) | {"expenses": of_expenses}
        _summary(summary, statement, sources, styles)
        _months(months, entries, sources, styles)


def _amount(line: str) -> _Column:
    def value(entry: Entry) -> Value:
        return entry.amounts[line] / 100 if line in entry.amounts else None

    return _Column(SHOW_FILTERS[line].label, "money", 14, value)


def _about() -> dict[str, _Column]:
    return {
        "date": _Column(_("Date"), "date", 12, lambda entry: serial(entry.date)),
        "what": _Column(_("Description"), "text", 38, lambda entry: entry.what),
        "venue": _Column(_("Venue"), "text", 26, lambda entry: entry.venue),
    }


def _rates(entries: Sequence[Entry]) -> dict[str, _Column]:
    def currency(entry: Entry) -> Value:
        return entry.original.currency if entry.original else None

    def rate(entry: Entry) -> Value:
        return float(entry.original.rate) if entry.original else None

    columns = {
        "currency": _Column(_("Converted from"), "text", 12, currency),
        "rate": _Column(_("Rate"), "rate", 12, rate),
    }
    return columns if any(entry.original for entry in entries) else {}


def _diary_columns(entries: Sequence[Entry], lines: list[str]) -> dict[str, _Column]:
    def original(entry: Entry) -> Value:
        return entry.original.cents / 100 if entry.original else None

    columns = _about() | {line: _amount(line) for line in lines if line != "expenses"}
    if any(entry.staking for entry in entries):
        label = _("Backers and swaps, already counted")
        columns["staking"] = _Column(label, "result", 20, lambda entry: entry.staking / 100 or None)
    if rates := _rates(entries):
        columns |= rates | {"original": _Column(_("Before conversion"), "result", 14, original)}
    return columns


def _expense_columns(entries: Sequence[Entry]) -> dict[str, _Column]:
    def category(entry: Entry) -> str:
        return str(Category(entry.category or Category.OTHER).label)

    kind = _Column(_("Kind of expense"), "text", 18, category)
    return _about() | {"category": kind, "expenses": _amount("expenses")} | _rates(entries)


def _list(
    sheet: LongSheet, columns: dict[str, _Column], entries: Sequence[Entry], styles: Styles
) -> dict[str, str]:
    """Write a row for each entry. Returns each whole column's reference, by its key."""
    specs = []
    sheet.set_row(0, 46)
    for index, (label, holds, width, _value) in enumerate(columns.values()):
        side = "left" if holds in ("text", "date") else "right"
        specs.append(ColumnSpec(styles(holds, side), None))
        sheet.set_column(index, index, width + 2, styles(holds, side))
        sheet.write_string(0, index, str(label), styles("header", "top", side))
    rows = ([column.value(entry) for column in columns.values()] for entry in entries)
    sheet.write_below_header(specs, rows, len(entries))
    sheet.autofilter(0, 0, len(entries), len(columns) - 1)
    _set_up_table(sheet)
    name, letters = quote_sheetname(sheet.name), map(xl_col_to_name, range(len(columns)))
    return {key: f"{name}!${at}:${at}" for key, at in zip(columns, letters, strict=True)}


def _set_up_table(sheet: Any) -> None:
    sheet.freeze_panes(1, 0)
    sheet.repeat_rows(0)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)


def _money(formula: str, cents: int) -> Formula:
    return Formula(f"=ROUND({formula},2)", cents / 100)


def _total(cells: dict[str, str], totals: Counter[str]) -> Formula:
    terms = (f"{'+' if SIGNS[line] > 0 else '-'}{cells[line]}" for line in SIGNS if line in cells)
    return _money("".join(terms).removeprefix("+"), diary.balance(totals))


def _summary(sheet: Any, statement: Statement, sources: Sources, styles: Styles) -> None:
    totals, grid, cells, row = diary.totals_of(statement.entries), Grid(), {}, 3

    def put(label: object, formula: Formula, look: str, holds: str = "total") -> None:
        nonlocal row
        grid.put(row, 0, str(label), styles("ruled", look))
        grid.put(row, 1, formula, styles(holds, look, "right", "ruled"))
        row += 1

    def put_line(line: str) -> None:
        cells[line] = f"B{row + 1}"
        put(SHOW_FILTERS[line].label, _money(f"SUM({sources[line][line]})", totals[line]), "ruled")

    grid.put(0, 0, statement.title, styles("title"))
    grid.put(1, 0, statement.subtitle, styles("muted"))
    for line in (line for line in SIGNS if line in sources):
        put_line(line)
        for category, label in Category.choices if line == "expenses" else ():
            if cents := totals[diary.spent_on(category)]:
                text = f"SUMIFS({sources[line][line]},{sources[line]['category']},{quoted(label)})"
                put(label, _money(text, cents), "part")
    styles.colour_by_sign(sheet, row, 1, row, 1)
    put(_("Total"), _total(cells, totals), "large", "total_result")
    if WITHHELD in sources:
        grid.put(row + 1, 0, _("Not in the total"), styles("section"))
        grid.put(row + 1, 1, None, styles("section"))
        row += 2
        put_line(WITHHELD)
    for at, note in enumerate(statement.notes, row + 1):
        grid.put(at, 0, note, styles("muted"))
    sheet.set_column(0, 0, 44)
    sheet.set_column(1, 1, 24)
    sheet.set_default_row(19)
    sheet.set_row(0, 32)
    sheet.hide_gridlines(2)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 1)
    grid.write(sheet)


def _months(sheet: Any, entries: Sequence[Entry], sources: Sources, styles: Styles) -> None:
    keys = [key for key in (*SIGNS, "total", WITHHELD) if key in (*sources, "total")]
    letters = {key: xl_col_to_name(at) for at, key in enumerate(keys, 1)}
    grid, months = Grid(), diary.by_month(entries)
    grid.put(0, 0, _("Month"), styles("header", "left"))
    for column, key in enumerate(keys, 1):
        label = _("Total") if key == "total" else str(SHOW_FILTERS[key].label)
        grid.put(0, column, label, styles("header", "right"))
    for row, (first, listed) in enumerate([*months.items(), (None, entries)], 1):
        totals, look = diary.totals_of(listed), "ruled" if first else "bold"
        grid.put(row, 0, serial(first) if first else _("Total"), styles("month", "left", look))
        cells = {key: f"{letter}{row + 1}" for key, letter in letters.items()}
        for column, (key, letter) in enumerate(letters.items(), 1):
            if key == "total":
                grid.put(row, column, _total(cells, totals), styles("result", "bold", look))
                styles.colour_by_sign(sheet, row, column, row, column)
                continue
            dates, month = sources[key]["date"], f"$A{row + 1}"
            within = f'{sources[key][key]},{dates},">="&{month},{dates},"<"&EDATE({month},1)'
            text = f"SUMIFS({within})" if first else f"SUM({letter}1:{letter}{row})"
            grid.put(row, column, _money(text, totals[key]), styles("money", look))
    sheet.set_row(0, 34)
    sheet.set_column(0, len(keys), 16)
    sheet.hide_gridlines(2)
    _set_up_table(sheet)
    grid.write(sheet)
