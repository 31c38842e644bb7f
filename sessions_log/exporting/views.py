import datetime as dt
import io
from functools import lru_cache
from tempfile import TemporaryFile
from typing import IO

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import Player, PlayerRequest
from accounts.places import guess_currency
from calculators import gate
from sessions_log.exporting import files, workbook
from sessions_log.exporting.example import example_book
from sessions_log.forms.filters import FilterForm, whose_key
from sessions_log.models import Stable
from sessions_log.queries.selection import ALL, OWN, Whose

# A large export takes many seconds, and each repeated click would hold another thread.
exports = gate.Gate(queue_size=3, per_visitor=2, concurrency=3)


@require_safe
def page(request: PlayerRequest) -> HttpResponse:
    player = request.user
    filters = FilterForm(request.GET, player)
    selection, described = filters.selection(), files.filter_labels(filters)
    context = {
        "filters": filters,
        "described": described,
        "part": filters.asked,
        "workbooks": _workbooks(filters),
        "scope": files.scope(player, filters.whose),
        "rows": selection.sessions_of(player).count() + selection.movements_of(player).count(),
    }
    return render(request, "sessions_log/exporting/page.html", context)


def _workbooks(filters: FilterForm) -> list[tuple[str, str, str]]:
    """For a player with a stable, each owner's title, scope and query string."""
    owners: list[Whose] = [OWN, *filters.stables] if filters.stables else []
    return [
        (
            f"{_('Workbook')} · {_('My money') if each == OWN else each}",
            files.scope(filters.owner, each),
            f"?{filters.query_with(whose=whose_key(each))}",
        )
        for each in owners
        if filters.whose in (ALL, each)
    ]


def _file_name(filters: FilterForm, ending: str) -> str:
    """A file of one owner's money says whose, so that it is not taken for a full copy."""
    whose, parts = files.whose_in(ending, filters.whose), ["pokerroll"]
    if whose != ALL and filters.stables:
        named = slugify(whose.name) if isinstance(whose, Stable) else slugify(_("My money"))
        parts.append(named or slugify(_("Stable")))
    return "-".join([*parts, str(filters.owner.today())])


@require_safe
@never_cache
def download(request: PlayerRequest, ending: str) -> HttpResponseBase:
    filters = FilterForm(request.GET, request.user)
    if ending != "json" and "whose" in filters.errors:
        messages.error(request, _("That stable is not one of yours. Choose whose money to export."))
        return redirect(reverse("export", query=filters.query))
    if ending == "xlsx" and filters.stables and request.GET.get("whose") == ALL:
        messages.info(request, _("A workbook holds one owner’s money. Choose whose."))
        return redirect(reverse("export", query=filters.query))
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    try:
        with exports.turn(str(request.user.pk)):
            files.export(request.user, ending, file, filters)
    except workbook.TooLong as error:
        messages.error(request, str(error))
    except gate.Busy:
        messages.error(request, _("Other exports are still being written. Try again in a minute."))
    else:
        file.seek(0)
        return attachment(file, _file_name(filters, ending), ending)
    file.close()
    return redirect(reverse("export", query=filters.query))


@require_safe
@login_not_required
def template(request: HttpRequest) -> HttpResponseBase:
    if isinstance(request.user, Player):
        currency = request.user.currency
    else:
        currency = guess_currency("", request.headers.get("Accept-Language", ""))
    data = _template(translation.get_language(), currency, timezone.localdate())
    return attachment(io.BytesIO(data), _("poker-bankroll"), "xlsx")


@lru_cache(maxsize=32)
def _template(language: str, currency: str, today: dt.date) -> bytes:
    file = io.BytesIO()
    with translation.override(language):
        workbook.write(example_book(currency, today), file)
    return file.getvalue()


def attachment(file: IO[bytes], name: str, ending: str) -> FileResponse:
    kind = files.CONTENT_TYPES[ending]
    return FileResponse(file, as_attachment=True, filename=f"{name}.{ending}", content_type=kind)
