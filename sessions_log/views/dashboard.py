from collections.abc import Iterator

from django.http import HttpResponse
from django.urls import reverse
from django.utils.http import urlencode

from accounts.models import PlayerRequest
from calculators.pokermath.evidence import MIN_SESSIONS
from design.tables import has_value
from notation import formatting
from sessions_log.figures.curve import curve_of
from sessions_log.figures.summary import summarise
from sessions_log.forms.card import Span
from sessions_log.forms.filters import PERIODS, FilterForm, days_of
from sessions_log.models import Session
from sessions_log.queries.balances import bankroll_of, rows_ahead
from sessions_log.queries.career import PLAY_COLUMNS
from sessions_log.queries.latest import latest_sessions
from sessions_log.queries.ledger import ledger_of
from sessions_log.queries.selection import OWN, Selection
from sessions_log.replies import render_filtered
from sessions_log.reports.verdict import verdicts
from sessions_log.rules.time import last_current_day
from sessions_log.views.bankroll_chart import bankroll_charts
from sessions_log.views.dashboard_figures import DashboardFigures
from sessions_log.views.dashboard_stables import stable_lines
from sessions_log.views.goals_card import goals_card

CHIPS = ("month", "last-month", "year", "")


def dashboard(request: PlayerRequest) -> HttpResponse:
    player, today = request.user, request.user.today()
    filters = FilterForm(request.GET, player, OWN)
    selection = filters.selection()
    ledger = ledger_of(player, selection, **PLAY_COLUMNS)
    curve = curve_of(ledger, selection.first_day, selection.last_day or last_current_day(today))
    summary, bankroll = summarise(ledger), bankroll_of(player, ledger)
    figures = DashboardFigures(filters, selection, ledger, summary, bankroll)
    context = {
        "filters": filters,
        "periods": _period_chips(filters, selection),
        "is_empty": not (ledger.sessions or ledger.movements or filters.stables),
        "stables": list(stable_lines(filters)),
        "has_bankroll": figures.has_bankroll,
        "bankroll": bankroll,
        "ahead": rows_ahead(player),
        "summary": summary,
        "figures": figures,
        "charts": bankroll_charts(curve, player.currency) if len(curve) > 2 else None,
        "latest": [_row(each, request.get_full_path()) for each in latest_sessions(ledger)],
        "verdicts": verdicts(ledger, filters),
        "card": _card_link(filters) if summary.sessions and filters.is_all_play else "",
        "goals": goals_card(player),
        "enough": MIN_SESSIONS,
    }
    return render_filtered(request, "sessions_log/dashboard.html", context)


def _period_chips(filters: FilterForm, selection: Selection) -> Iterator[tuple[object, str, bool]]:
    """Each chip's label and query string, and whether it is the period on show."""
    labels = dict(PERIODS)
    chosen = filters.active.get("period", None if selection.first_day or selection.last_day else "")
    # A phone has room for four, so a period from the filters takes the place of last month.
    second = "last-month" if chosen is None or chosen in CHIPS else chosen
    for key in (second if each == "last-month" else each for each in CHIPS):
        dates = {"period": key, "from": "", "to": "", "month": "", "year": ""}
        yield labels[key], filters.query_with(**dates), key == chosen


def _card_link(filters: FilterForm) -> str:
    """The result card of the month or year on show. For all time it is this month's."""
    period = filters.active.get("period", "month")
    first, _last = days_of(period, filters.owner.today())
    if filters.active.keys() - {"period"} or period.endswith("days") or not first:
        return ""
    span = Span(first.year, first.month if period.endswith("month") else 0)
    return f"{reverse('result_card')}?{span.query}"


def _row(session: Session, here: str) -> dict[str, object]:
    how = (
        formatting.ordinal(session.place) if session.place else formatting.duration(session.seconds)
    )
    return {
        "title": str(session),
        "link": f"{session.get_absolute_url()}?{urlencode({'next': here})}",
        "detail": " · ".join(filter(has_value, [formatting.day(session.date), how])),
        "net": session.home_net,
    }
