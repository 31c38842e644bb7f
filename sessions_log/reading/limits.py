"""How much the reader takes, and how it says no."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from notation.currencies import LARGEST_AMOUNT

MEGABYTE = 1024 * 1024

BYTES = 200 * MEGABYTE
TEXT_BYTES = 50 * MEGABYTE  # of CSV or HTML, or of all that is taken from a plain zip
UNPACKED_BYTES = 1024 * MEGABYTE
MEMORY = 300 * MEGABYTE  # for a file's cells, and the text that they come from
ROW_BYTES = 4 * MEGABYTE  # of a row as it is saved, since parsers hold one whole
FILES_IN_ZIP = 200_000
SHEETS = 200
ROWS = 1_000_000
COLUMNS = 500
CELLS = 25_000_000

AMOUNT = LARGEST_AMOUNT
SESSION_SECONDS = 31 * 24 * 3600
YEARS = range(1970, 2100)


class Refusal(Exception):
    """The file cannot be read at all. Its text tells the player why, in their language."""


def too_large(limit: int) -> Refusal:
    message = _("The file is larger than %(limit)s MB. Split it and import each part.")
    return Refusal(message % {"limit": limit // MEGABYTE})


def check_bytes(size: int, limit: int | None = None) -> None:
    if size > (limit := limit or BYTES):
        raise too_large(limit)


def check_unpacked(size: int, limit: int) -> None:
    if size > limit:
        message = _("The file unpacks to more than %(limit)s MB. Split it and import each part.")
        raise Refusal(message % {"limit": limit // MEGABYTE})


def check_sheets(count: int) -> None:
    if count > SHEETS:
        raise Refusal(_("The file has more than %(limit)s sheets.") % {"limit": SHEETS})


def check_cells(rows: int = 0, columns: int = 0, cells: int = 0) -> None:
    if rows > ROWS or columns > COLUMNS or cells > CELLS:
        raise too_many_cells()


def too_many_cells() -> Refusal:
    message = _(
        "The file reaches past %(rows)s rows, %(columns)s columns or %(cells)s cells. "
        "Delete any stray cell far from the table, or split the file."
    )
    return Refusal(message % {"rows": ROWS, "columns": COLUMNS, "cells": CELLS})


def damaged() -> Refusal:
    return Refusal(_("The file is damaged or incomplete. Save or download it again."))


@contextmanager
def refusing_damage() -> Iterator[None]:
    # zipfile, zlib and the parsers each fail in ways of their own, and document few of them.
    try:
        yield
    except Refusal:
        raise
    except Exception as error:
        raise damaged() from error


def encrypted() -> Refusal:
    return Refusal(_("The file is protected by a password. Save a copy without one."))


def wrong_kind() -> Refusal:
    return Refusal(
        _("This kind of file cannot be imported. Use .xlsx, .xls, .ods, CSV or GGPoker summaries.")
    )
