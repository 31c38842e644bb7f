"""The stables sheet: where each deal stood on the day of the export."""

from typing import Any

from django.utils.translation import gettext as _

from sessions_log.exporting.book import Book
from sessions_log.exporting.workbook.grid import Grid
from sessions_log.exporting.workbook.styles import Styles
from sessions_log.own_files.columns import HEADERS


def write(sheet: Any, book: Book, styles: Styles) -> None:
    grid = Grid()
    for row, (stable, now) in enumerate(book.standings, 1):
        cells: list[tuple[str, str, str | float]] = [
            (_("Stable"), "text", stable.name),
            (str(HEADERS["currency"]), "text", stable.currency),
            (_("Your share"), "percent", float(stable.player_share / 100)),
            (_("Makeup"), "money", now.makeup / 100),
            (_("To chop"), "money", now.to_chop / 100),
        ]
        if any(each.rakeback_owed for _stable, each in book.standings):
            cells.append((_("Rakeback owed to you"), "money", now.rakeback_owed / 100))
        for column, (title, holds, value) in enumerate(cells):
            side = "left" if holds == "text" else "right"
            grid.put(0, column, title, styles("header", side))
            grid.put(row, column, value, styles(holds, "ruled", side))
    note = _("As on the day of the export. Rows that you type do not change these figures.")
    grid.put(len(book.standings) + 2, 0, note, styles("muted"))
    sheet.set_column(0, 0, 28)
    sheet.set_column(1, 5, 15)
    sheet.set_row(0, 36)
    sheet.hide_gridlines(2)
    sheet.fit_to_pages(1, 0)
    grid.write(sheet)
