"""Chooses the export format by file extension."""

from typing import IO

from django.utils.translation import gettext as _

from accounts.models import Player
from notation import formatting
from sessions_log.exporting import as_csv, as_json, workbook
from sessions_log.exporting.book import book_of
from sessions_log.exporting.snapshot import snapshot
from sessions_log.forms.filters import PERIODS, FilterForm
from sessions_log.queries.selection import EVERYTHING

CONTENT_TYPES = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv; charset=utf-8",
    "json": "application/json",
}


def export(owner: Player, ending: str, file: IO[bytes], filters: FilterForm | None = None) -> None:
    """Write an export in the active language. JSON ignores the filters.

    May raise `workbook.TooLong`.
    """
    with snapshot():
        owner.refresh_from_db()
        if ending == "json":
            as_json.write(owner, file)
            return
        selection = filters.selection() if filters else EVERYTHING
        book = book_of(owner, selection, _subtitle(owner, filters))
        (workbook.write if ending == "xlsx" else as_csv.write)(book, file)


def filter_labels(filters: FilterForm) -> list[str]:
    period = filters.active.get("period")
    named = [str(dict(PERIODS)[period])] if period else []
    return named + [str(label) for label, _rest in filters.chips()]


def _subtitle(owner: Player, filters: FilterForm | None) -> str:
    made_up = [_("Made-up data")] if owner.is_demo else []
    day = _("Exported on %s") % formatting.day(owner.today())
    return " · ".join([day, *made_up, *(filter_labels(filters) if filters else [])])
