from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from accounts.models import PlayerRequest
from notation import formatting
from sessions_log.models import Deletion
from sessions_log.queries.deleted import deleted_by, deletions_of, settled_with
from sessions_log.replies import go_back, next_url, owned, say_refused
from sessions_log.services import deletion as service


def delete_rows(request: PlayerRequest, **rows: Any) -> HttpResponse:
    try:
        deletion = service.delete(request.user, **rows)
    except ValidationError as error:
        say_refused(request, error)
        return go_back(request)
    if deletion:
        count = deleted_by(deletion).count
        text = ngettext("%s item deleted.", "%s items deleted.", count) % formatting.number(count)
        undo = reverse("restore", args=[deletion.uuid], query={"next": next_url(request)})
        messages.success(request, text, extra_tags=undo)
        if names := settled_with(deletion):
            text = _("You had settled with %s there. That money has left the backers’ page too.")
            messages.warning(request, text % ", ".join(names))
    return go_back(request)


@require_POST
def restore(request: PlayerRequest, uuid: UUID) -> HttpResponse:
    if request.session.get("restored") == str(uuid):  # a second tap on Undo
        return go_back(request)
    try:
        unpaid = service.restore(request.user, owned(request, Deletion, uuid))
    except ValidationError as error:
        say_refused(request, error)
        return go_back(request)
    request.session["restored"] = str(uuid)
    messages.success(request, _("Restored."))
    for session in unpaid:
        message = _("The ticket that paid for “%s” is gone, so it now counts as paid in cash.")
        messages.warning(request, message % session)
    return go_back(request)


def deleted(request: PlayerRequest) -> HttpResponse:
    if request.method == "POST":
        service.forget_deleted(request.user)
        return redirect("deleted")
    page = deletions_of(request.user, request.GET.get("page"))
    return render(request, "sessions_log/deleted.html", {"page": page})
