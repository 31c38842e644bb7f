"""What the report pages share."""

from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from accounts.models import PlayerRequest
from calculators.pokermath.evidence import MIN_SESSIONS
from sessions_log.figures.ledger import Ledger
from sessions_log.forms.filters import FilterForm
from sessions_log.queries.selection import ALL, Whose
from sessions_log.replies import render_filtered

TABS = {
    "reports": _("Compare"),
    "calendar": _("Calendar"),
    "risk": _("Risk"),
    "downswings": _("Downswings"),
    "statement": _("Statement"),
}


def filters_of(request: PlayerRequest, usual: Whose = ALL) -> FilterForm:
    """The request's filters without `show`, since a report is always of all finished sessions."""
    data = request.GET.copy()
    data.pop("show", None)
    return FilterForm(data, request.user, usual)


def render_tab(request: PlayerRequest, tab: str, ledger: Ledger, **context: Any) -> HttpResponse:
    filters = context.get("filters")
    context |= {
        "tab": tab,
        "tabs": TABS,
        "title": _("Reports") if tab == "reports" else TABS[tab],
        "currency": request.user.currency,
        "has_sessions": bool(ledger.sessions),
        "has_results": bool(ledger.played),
        "is_skewed": filters and filters.picks_by_result(bool(ledger.played.tournament.any())),
        "sessions_left": max(MIN_SESSIONS - len(ledger.played), 0),
    }
    return render_filtered(request, f"sessions_log/reports/{tab}.html", context)
