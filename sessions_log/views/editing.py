"""Adding and editing a row, of either kind."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.models import PlayerRequest
from notation import formatting
from sessions_log.forms import merge
from sessions_log.forms.editor import SessionEditor
from sessions_log.forms.movement import MovementForm
from sessions_log.models import Movement, Session
from sessions_log.services.storage import writing
from sessions_log.views.replies import go_back, say_saved, way_back

Editor = SessionEditor | MovementForm


def edit(
    request: PlayerRequest, editor_for: Callable[[Any], Editor], template: str, **context: Any
) -> HttpResponse:
    """`editor_for` reads the row afresh and binds it to the data that it is given."""
    if request.method != "POST":
        editor = editor_for(None)
        seen = _stamp(editor)
    else:
        with writing(request.user):
            current = editor_for(None)
            seen = _stamp(current)
            version = request.POST.get("version", seen["version"])
            if not current.row.pk or version == seen["version"]:
                editor = editor_for(request.POST)
                if editor.save():
                    return _saved(request, editor)
            else:
                editor = editor_for(merge.merged(request.POST, merge.shown_values(current.forms)))
                if not editor.has_changed():  # a double tap
                    return go_back(request)
                messages.warning(request, _changed_elsewhere())
    page = {"editor": editor, "form": editor.form, "row": editor.row, "back": way_back(request)}
    return render(request, template, page | seen | context)


def _stamp(editor: Editor) -> dict[str, str]:
    seen = merge.checksums(merge.shown_values(editor.forms)) if editor.row.pk else ""
    return {"version": str(editor.row.version), "seen": seen}


def _changed_elsewhere() -> str:
    return _(
        "This was changed elsewhere while you were editing. Below is the latest version with "
        "your changes on top. Check it and save again."
    )


def _saved(request: PlayerRequest, editor: Editor) -> HttpResponse:
    row = editor.row
    if row.pk:
        say_saved(request, _outcome(row), editor.forms)
    else:
        messages.info(request, _("That was already saved, so it was not added twice."))
    if row.date > request.user.today():
        messages.warning(request, _("Its date, %s, is in the future.") % formatting.day(row.date))
    return redirect("new_session") if "again" in request.POST else go_back(request)


def _outcome(row: Session | Movement) -> str:
    cents = row.net if isinstance(row, Session) else row.amount
    if cents is None:
        return _("Saved as an open session. It counts once it has a cash-out.")
    return _("Saved: %s.") % formatting.money(cents, row.currency, signed=True)
