"""The statement's workbook. It joins `reports` and `exporting`, which do not know each other."""

import io

from django.contrib import messages
from django.http import HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import PlayerRequest
from calculators import gate
from sessions_log.exporting import statement_workbook
from sessions_log.exporting.snapshot import snapshot
from sessions_log.exporting.views import attachment, exports
from sessions_log.queries.diary import entries_of
from sessions_log.reports.year import Year


@require_safe
@never_cache
def download(request: PlayerRequest) -> HttpResponseBase:
    year, file = Year(request), io.BytesIO()
    page = redirect(reverse("statement", query=request.GET))
    if not year.filters.is_valid():  # the page says what is wrong, which a file could not
        return page
    try:
        with exports.turn(str(request.user.pk)):
            statement_workbook.write(_statement(year), file)
    except gate.Busy:
        messages.error(request, _("Other exports are still being written. Try again in a minute."))
        return page
    file.seek(0)
    return attachment(file, f"pokerroll-{year.number}", "xlsx")


def _statement(year: Year) -> statement_workbook.Statement:
    with snapshot():
        entries = entries_of(year.owner, year.selection)
    subtitle = " · ".join([year.byline, *[_("Made-up data")] * year.owner.is_demo])
    notes = [*filter(None, [year.scope]), *year.notes(entries)]
    return statement_workbook.Statement(year.title, subtitle, notes, year.owner.currency, entries)
