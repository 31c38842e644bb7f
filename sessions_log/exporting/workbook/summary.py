"""Lay the figures out on the summary sheet: a list at the left, and a table between the charts."""

from typing import Any

from django.utils.translation import gettext as _
from xlsxwriter.utility import xl_rowcol_to_cell

from sessions_log.exporting.book import Book
from sessions_log.exporting.workbook.addresses import Addresses
from sessions_log.exporting.workbook.figures import SummaryFigure, SummaryFigures
from sessions_log.exporting.workbook.grid import Formula, Grid
from sessions_log.exporting.workbook.sessions import SheetTotals
from sessions_log.exporting.workbook.styles import WIN, Styles
from sessions_log.own_files import words

ROW_HEIGHT, RIGHT, TABLE_ROW = 25, 3, 16  # pixels; the table's first column; its first row
WIDTHS = (250, 160, 30, 150, 110, 110, 160, 140)
_PARTS = ("cash", "in_play", "tickets", "gain", "later", "other")
_Placed = dict[tuple[int, int], SummaryFigure]


def write(sheet: Any, book: Book, at: Addresses, styles: Styles, totals: SheetTotals) -> None:
    figures, grid = SummaryFigures(book, at, totals), Grid()
    grid.put(0, 0, "PokerRoll", styles("title"))
    grid.put(1, 0, book.subtitle, styles("muted"))
    placed = _list(grid, figures, styles) | _table(grid, figures, styles)
    cells = {figure.key: xl_rowcol_to_cell(*place) for place, figure in placed.items()}
    for place, (key, _label, holds, content) in placed.items():
        if isinstance(content, Formula):
            content = content._replace(text=content.text.format(**cells))
        trait = {"starting": "input", "bankroll": "large", "net": "bold"}.get(key, "ruled")
        grid.put(*place, content, styles(holds, "right", "ruled", trait))
        if holds.endswith("_result"):
            styles.colour_by_sign(sheet, *place, *place)
    last = max(row for row, _column in placed)
    tips = [
        _("Type each new session in the first empty row. The grey columns fill themselves in."),
        _("Buy-in is all that you put in, and cash-out all that came back, bounties included."),
        _("For more rows, copy the whole last row down. PokerRoll can import this file as it is."),
    ]
    if "overlap" in at:
        tips.append(_("At several tables at once, type the hours already counted under Overlap."))
    if book.has_rates:
        tips.append(_("A row with no rate takes its wallet’s latest one."))
    for row, tip in enumerate(tips, max(last + 2, TABLE_ROW + 18)):
        grid.put(row, 0, tip, styles("muted"))
    _set_up_sheet(sheet)
    grid.write(sheet)


def _list(grid: Grid, figures: SummaryFigures, styles: Styles) -> _Placed:
    book = figures.book
    about = {"currency": book.currency, "time_zone": book.time_zone}
    about["whose"] = "".join(book.owners.values())  # a workbook has one at most
    sections = {
        "": figures.bankroll(),
        _("Results"): figures.results(),
        _("Tournaments"): figures.tournaments(),
        _("Money in and out"): figures.money_in_and_out(),
        _("This workbook"): (
            SummaryFigure(key, str(words.LABELS[key]), "text", value)
            for key, value in about.items()
            if value
        ),
    }
    placed, row = {}, 2  # the starting bankroll is in B3
    for title, section in sections.items():
        if title:
            grid.put(row + 1, 0, title, styles("section"))
            grid.put(row + 1, 1, None, styles("section"))
            row += 2
        for figure in section:
            trait = "part" if figure.key in _PARTS else "ruled"
            trait = {"bankroll": "large", "net": "bold"}.get(figure.key, trait)
            grid.put(row, 0, figure.label, styles("ruled", trait))
            placed[row, 1] = figure
            row += 1
    return placed


def _table(grid: Grid, figures: SummaryFigures, styles: Styles) -> _Placed:
    placed = {}
    grid.put(TABLE_ROW, RIGHT, _("Where and what"), styles("section"))
    for row, (label, half) in enumerate(figures.halves(), TABLE_ROW + 1):
        grid.put(row, RIGHT, label, styles("ruled"))
        for column, figure in enumerate(half, RIGHT + 1):
            grid.put(TABLE_ROW, column, figure.label, styles("section", "right"))
            placed[row, column] = figure
    return placed


def _set_up_sheet(sheet: Any) -> None:
    for column, width in enumerate(WIDTHS):
        sheet.set_column_pixels(column, column, width)
    sheet.set_default_row(ROW_HEIGHT * 0.75)
    sheet.set_row(0, 32)
    sheet.hide_gridlines(2)
    sheet.set_tab_color(WIN)
    sheet.fit_to_pages(1, 1)
