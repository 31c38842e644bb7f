"""What each trip made, once its costs are paid."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import PlayerRequest
from notation.filters import result
from notation.formatting import duration
from sessions_log.figures import diary
from sessions_log.figures.summary import summarise
from sessions_log.forms.filters import FilterForm
from sessions_log.forms.trip import TripForm
from sessions_log.models import Stable
from sessions_log.queries.diary import entries_of
from sessions_log.queries.ledger import ledger_of
from sessions_log.queries.selection import ALL, OWN
from sessions_log.queries.trips import trips_of
from sessions_log.reports.diary import DiaryPage, Line, changes_of, dates_of, trip_rows

MOST_OFFERED = 12  # tags to tap; the field suggests the rest


def trips(request: PlayerRequest) -> HttpResponse:
    """The list, or with `tag` one trip."""
    asked = {name: request.GET[name] for name in ("tag", "year", "whose") if name in request.GET}
    filters = FilterForm(asked, request.user, usual=OWN)
    if "tag" in filters.active:
        return _trip(request, filters)
    form = TripForm(request.GET if "name" in request.GET else None, request.user)
    if form.is_valid():
        return redirect(f"{request.path}?{filters.query_with(tag=form.cleaned_data['name'])}")
    found = trips_of(request.user, filters.selection())
    others = [name for name in form.names.tag if name not in found][:MOST_OFFERED]
    context = {
        "filters": filters,
        "form": form,
        "trips": list(trip_rows(found, filters))[::-1],
        "others": [(name, filters.query_with(tag=name)) for name in others],
    }
    return render(request, "sessions_log/reports/trips.html", context)


def _trip(request: PlayerRequest, filters: FilterForm) -> HttpResponse:
    player, tag, selection = request.user, filters.active["tag"], filters.selection()
    page = DiaryPage(entries_of(player, selection), filters)
    totals = diary.totals_of(page.entries)
    lines = [
        page.line(key, cents, signed=True)
        for key, cents in changes_of(totals).items()
        if key not in diary.AT_THE_TABLES
    ]
    if totals["sessions"]:
        made = result(diary.balance(totals, diary.AT_THE_TABLES), player.currency)
        lines.insert(0, Line("tables", _("At the tables"), made, page.rows_link(show="sessions")))
    summary = summarise(ledger_of(player, selection))
    adding = {"tag": tag, "next": f"{request.path}?{filters.query_with()}"}
    expense = adding | {"kind": "expense"}
    if isinstance(filters.whose, Stable) and (wallet := filters.whose.wallets.first()):
        expense["wallet"] = str(wallet.uuid)
    context = {
        "filters": filters,
        "name": tag,
        "dates": page.entries and dates_of(page.entries),
        "total": diary.balance(totals),
        "lines": lines,
        "withheld": totals[diary.WITHHELD] and page.line(diary.WITHHELD, totals[diary.WITHHELD]),
        "summary": summary,
        "hours": duration(summary.seconds) if summary.seconds else "",
        "rows": page.rows_link(),
        "all_play": _has_others(filters, len(page.entries)) and filters.query_with(whose=ALL),
        "whole_trip": filters.query_with(year=""),
        "add_expense": reverse("new_movement", query=expense),
        "add_session": reverse("new_session", query=adding),
    }
    return render(request, "sessions_log/reports/trip.html", context)


def _has_others(filters: FilterForm, shown: int) -> bool:
    """Whether the trip also has entries with another owner's money, which this page leaves out."""
    if filters.is_all_play:
        return False
    return len(entries_of(filters.owner, filters.selection().of(ALL))) > shown
