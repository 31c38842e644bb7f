"""The Excel export, with working formulas.

Each formula is stored with the app's own result, for viewers that do not calculate.
"""

from tempfile import TemporaryDirectory
from typing import IO

from django.utils.translation import gettext as _
from xlsxwriter import Workbook

from sessions_log.exporting.book import Book
from sessions_log.exporting.workbook import charts, sessions, stables, summary, wallets
from sessions_log.exporting.workbook.addresses import Addresses
from sessions_log.exporting.workbook.long_sheet import LongSheet
from sessions_log.exporting.workbook.styles import Styles

MOST_ROWS = 1_048_576 - sessions.SPARE_ROWS - 1


class TooLong(Exception):
    """The log has more rows than a sheet can hold. The message is for the player."""


def write(book: Book, file: IO[bytes]) -> None:
    if book.length > MOST_ROWS:
        raise TooLong(_("A workbook cannot hold this many rows. Export CSV, or a year at a time."))
    at = Addresses(book)
    with TemporaryDirectory() as folder:
        options = {"constant_memory": True, "tmpdir": folder, "use_zip64": True}
        with Workbook(file, options) as workbook:
            workbook.set_properties({"title": "PokerRoll", "comments": book.subtitle})
            styles = Styles(workbook, book.currency)
            log = workbook.add_worksheet(at.sessions_sheet, LongSheet)
            front = workbook.add_worksheet(at.summary_sheet)
            totals = sessions.write(log, book, at, styles)
            if book.has_wallets:
                wallets.write(workbook.add_worksheet(at.wallets_sheet), book, at, styles, totals)
            if book.standings:
                stables.write(workbook.add_worksheet(_("Stables")), book, styles)
            summary.write(front, book, at, styles, totals)
            charts.write(workbook, front, book, at, styles, totals)
