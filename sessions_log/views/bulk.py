from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from accounts.models import PlayerRequest
from notation import formatting
from sessions_log.forms.bulk import BulkEditForm, RenameVenueForm
from sessions_log.forms.fields import add_errors
from sessions_log.forms.filters import FilterForm
from sessions_log.models import Movement, Session
from sessions_log.queries.names import names_of
from sessions_log.replies import go_back, next_url
from sessions_log.rules.words import folded
from sessions_log.services.bulk import edit_rows, rename_venue
from sessions_log.views.deletion import delete_rows


def chosen_rows(request: PlayerRequest) -> tuple[QuerySet[Session], QuerySet[Movement]]:
    """The ticked rows, or all that pass the filters in the query string."""
    owner = request.user
    if request.POST.get("all"):
        filters = FilterForm(request.GET, owner)
        if not filters.is_valid():  # ignoring a bad filter would change unintended rows
            raise Http404
        return filters.selection().sessions_of(owner), filters.selection().movements_of(owner)
    try:
        uuids = {UUID(text) for text in request.POST.getlist("rows")}
    except ValueError:
        raise Http404 from None
    sessions = Session.objects.filter(owner=owner, uuid__in=uuids)
    movements = Movement.objects.filter(owner=owner, uuid__in=uuids)
    if uuids and not (sessions.exists() or movements.exists()):
        raise Http404
    return sessions, movements


@require_POST
def bulk(request: PlayerRequest) -> HttpResponse:
    sessions, movements = chosen_rows(request)
    if of_chops := movements.exclude(chop=None).count():
        _say_chops_stay(request, of_chops)
        movements = movements.filter(chop=None)
    action, count = request.POST.get("action"), sessions.count() + movements.count()
    if not count:
        if not of_chops:
            messages.info(request, _("Tick something first."))
        return go_back(request)
    if action == "delete":
        return delete_rows(request, sessions=sessions, movements=movements)
    data = request.POST if action == "save" else None
    form = BulkEditForm(data, request.user, sessions, movements)
    if form.is_valid():
        tags = form.tags_to_add(), form.cleaned_data["remove_tags"]
        try:
            _say_changed(
                request, edit_rows(request.user, sessions, movements, form.changes(), *tags)
            )
            return go_back(request)
        except ValidationError as error:
            add_errors(form, error)
    context = {
        "form": form,
        "total": count,
        "rows": request.POST.getlist("rows"),
        "back": next_url(request),
    }
    return render(request, "sessions_log/bulk_edit.html", context)


def _say_chops_stay(request: PlayerRequest, count: int) -> None:
    text = ngettext(
        "%s item is part of a chop, so it stays as it is. Undo a chop on its stable’s page.",
        "%s items are part of a chop, so they stay as they are. Undo a chop on its stable’s page.",
        count,
    )
    messages.warning(request, text % formatting.number(count))


def venues(request: PlayerRequest) -> HttpResponse:
    names, chosen = names_of(request.user), request.GET.get("venue", "")
    form = RenameVenueForm(request.POST or None, initial={"old": chosen, "new": chosen})
    if form.is_valid():
        try:
            old, new = form.cleaned_data["old"], form.cleaned_data["new"]
            new = names.known_spelling("venue", new, [old])
            _say_changed(request, rename_venue(request.user, old, new))
            return redirect("venues")
        except ValidationError as error:
            add_errors(form, error)
    listed = sorted(names.venue.items(), key=lambda venue: folded(venue[0]))
    context = {
        "names": names,
        "venues": listed,
        "form": form,
        "chosen": chosen in names.venue and chosen,
    }
    return render(request, "sessions_log/venues.html", context)


def _say_changed(request: PlayerRequest, count: int) -> None:
    text = ngettext("%s item changed.", "%s items changed.", count)
    messages.success(request, text % formatting.number(count))
