"""Chooses the export format by file extension."""

from typing import IO

from django.utils.translation import gettext as _

from accounts.models import Player
from notation import formatting
from sessions_log.exporting import as_csv, as_json, workbook
from sessions_log.exporting.book import book_of
from sessions_log.exporting.snapshot import snapshot
from sessions_log.forms.filters import PERIODS, FilterForm
from sessions_log.models import Stable
from sessions_log.queries.selection import ALL, EVERYTHING, OWN, Whose
from sessions_log.queries.stables import stables_of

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
        selection = selection.of(whose := whose_in(ending, selection.whose))
        book = book_of(owner, selection, _subtitle(owner, filters, whose))
        (workbook.write if ending == "xlsx" else as_csv.write)(book, file)


def whose_in(ending: str, asked: Whose) -> Whose:
    """A workbook has one bankroll, so it cannot hold all play."""
    return ALL if ending == "json" else OWN if ending == "xlsx" and asked == ALL else asked


def scope(owner: Player, whose: Whose) -> str:
    """What a file of this money leaves out. Blank if nothing."""
    if isinstance(whose, Stable):
        return _("Only the money of %s, without your own") % whose
    has_less = whose == OWN and stables_of(owner)
    return _("Only your own money, without your stables’ rows") if has_less else ""


def filter_labels(filters: FilterForm) -> list[str]:
    period = filters.active.get("period")
    named = [str(dict(PERIODS)[period])] if period else []
    return named + [str(label) for label, _rest in filters.chips()]


def _subtitle(owner: Player, filters: FilterForm | None, whose: Whose) -> str:
    made_up = [_("Made-up data")] if owner.is_demo else []
    day = _("Exported on %s") % formatting.day(owner.today())
    labels = filter_labels(filters) if filters else []
    return " · ".join(filter(None, [scope(owner, whose), day, *made_up, *labels]))
