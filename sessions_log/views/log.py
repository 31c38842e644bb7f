from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import PlayerRequest
from sessions_log.forms.filters import FilterForm
from sessions_log.queries.log import SORTS, page_of
from sessions_log.replies import render_filtered

HEADINGS = {
    "date": _("Date"),
    "venue": _("Session"),
    "hours": _("Hours"),
    "buy_in": _("Buy-in"),
    "cash_out": _("Cash-out"),
    "net": pgettext_lazy("narrow column", "Net"),
    "big_blinds": _("BB"),
    "hourly": pgettext_lazy("narrow column", "Hourly"),
    "bankroll": _("Bankroll"),
}


def log(request: PlayerRequest) -> HttpResponse:
    filters = FilterForm(request.GET, request.user)
    sort = request.GET.get("sort", "")
    if sort.removeprefix("-") not in SORTS:
        sort = "-date"
    page = page_of(request.user, filters.selection(), sort, request.GET.get("page"))
    context = {
        "filters": filters,
        "page": page,
        "columns": [_column(key, sort) for key in HEADINGS],
    }
    return render_filtered(request, "sessions_log/log.html", context)


def _column(key: str, sort: str) -> dict[str, object]:
    first, second = (key, f"-{key}") if key == "venue" else (f"-{key}", key)
    order = {key: "ascending", f"-{key}": "descending"}.get(sort)
    return {
        "key": key,
        "label": HEADINGS[key],
        "order": order,
        "sort": second if sort == first else first,
    }
