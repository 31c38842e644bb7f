from collections.abc import Iterator
from typing import NamedTuple

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import PlayerRequest
from notation.filters import result
from notation.formatting import duration, money, number
from sessions_log.forms.filters import FilterForm
from sessions_log.queries.log import SORTS, Listing, listing_of
from sessions_log.queries.selection import SHOW_FILTERS
from sessions_log.replies import page_query, render_filtered
from sessions_log.reports import wording
from sessions_log.views.log_table import LogTable


class Total(NamedTuple):
    id: str
    label: str
    value: str
    hint: str = ""


def log(request: PlayerRequest) -> HttpResponse:
    player = request.user
    filters = FilterForm(request.GET, player)
    sort = request.GET.get("sort", "")
    if sort.removeprefix("-") not in SORTS:
        sort = "-date"
    show = filters.active.get("show", "")
    listing = listing_of(player, filters.selection(), sort, request.GET.get("page"), show)
    query = page_query(request)
    selecting = "select" in query
    # Where an edit or a deletion comes back to: this page, with no tick boxes.
    reading = query.copy()
    reading.pop("select", None)
    back = f"{request.path}?{reading.urlencode()}".rstrip("?")
    head, groups = LogTable(listing, player, sort, back, selecting).parts(query)
    context = {
        "filters": filters,
        "page": listing.page,
        "figures": [*_money(listing, player.currency), *_results(listing, player.currency)],
        "head": head,
        "groups": groups,
        "before_net": str(next((at for at, each in enumerate(head) if "net" in each.css), 2)),
        "selecting": selecting,
        "back": back,
    }
    return render_filtered(request, "sessions_log/log.html", context)


def _results(listing: Listing, currency: str) -> Iterator[Total]:
    results = listing.results
    if not results.sessions:
        if listing.open:
            yield Total("total-open", _("Open sessions"), number(listing.open))
        return
    overlap = _("Hours at several tables at once are counted once.") if results.overlap else ""
    still_open = ngettext(
        "%(count)s open session is not counted yet.",
        "%(count)s open sessions are not counted yet.",
        listing.open,
    ) % {"count": number(listing.open)}
    untimed = wording.untimed(results.untimed) if results.untimed else ""
    hourly = result(results.hourly, currency)
    yield Total("total-net", _("Net"), result(results.net, currency))
    yield Total(
        "total-sessions", _("Sessions"), number(results.sessions), still_open * bool(listing.open)
    )
    yield Total("total-hours", _("Hours"), duration(results.seconds), overlap)
    yield Total("total-hourly", _("Hourly"), hourly, untimed)


def _money(listing: Listing, currency: str) -> Iterator[Total]:
    for key, cents in listing.money.items():
        value = result(cents, currency) if key == "tickets" else money(abs(cents), currency)
        yield Total(f"total-{key}", str(SHOW_FILTERS[key].label), value)
