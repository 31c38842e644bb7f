"""Adding and editing a row, of either kind."""

from collections.abc import Callable
from contextlib import nullcontext
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import unsaved_forms
from accounts.models import PlayerRequest
from notation import formatting
from sessions_log.forms import merge
from sessions_log.forms.editor import SessionEditor
from sessions_log.forms.movement import MovementForm
from sessions_log.models import Movement, Row, Session
from sessions_log.replies import go_back, next_url, say_saved
from sessions_log.services.checks import is_storable_tag
from sessions_log.services.storage import writing

Editor = SessionEditor | MovementForm


def edit(
    request: PlayerRequest,
    editor_for: Callable[[Any], Editor],
    template: str,
    context_for: Callable[[Any], dict[str, Any]] = lambda row: {},
) -> HttpResponse:
    """Show or save a row's form. `editor_for(data)` reloads the row and binds it to `data`.

    `context_for(row)` adds to the page. Its row is the stored one, without what was typed.
    """
    # Only an edit needs the lock, as it reads before it writes. On SQLite it blocks all writers.
    with writing(request.user) if "version" in request.POST else nullcontext():
        posted = editor_for(request.POST) if request.method == "POST" else None
        is_stale = posted is not None and _is_stale(posted.row, request.POST)
        if posted is not None and not is_stale and posted.save():
            return _saved(request, posted)
        editor = current = editor_for(None)
        if is_stale:
            editor = editor_for(_merge_typed(current, request.POST))
            if not editor.has_changed():  # a double tap
                return go_back(request)
            messages.warning(request, _changed_elsewhere())
        elif posted is not None:
            editor = posted
        elif typed := unsaved_forms.pop(request):
            editor = editor_for(_merge_typed(current, typed))
            messages.warning(request, _("This has not been saved yet. Check it and save again."))
    page = {"editor": editor, "form": editor.form, "row": editor.row, "back": next_url(request)}
    return render(request, template, page | _version_fields(current) | context_for(current.row))


def tags_asked(request: PlayerRequest) -> list[str]:
    """The tag that a trip's page passes on for a new row, if there is one."""
    tag = " ".join(request.GET.get("tag", "").split())
    return [tag] if tag and is_storable_tag(tag) else []


def _is_stale(row: Row, posted: QueryDict) -> bool:
    return bool(row.pk) and posted.get("version", str(row.version)) != str(row.version)


def _merge_typed(current: Editor, typed: QueryDict) -> Any:
    """Form data with the player's changes laid over the row as it is now."""
    return merge.merged(typed, merge.shown_values(current.forms)) if current.row.pk else typed


def offer_restore(request: PlayerRequest, model: type[Row], uuid: UUID) -> HttpResponse | None:
    """A redirect that offers Undo and keeps the POST, if the row was deleted elsewhere."""
    if request.method != "POST":
        return None
    row = model.with_deleted.filter(owner=request.user, uuid=uuid).first()
    if not row or not row.deleted:
        return None
    unsaved_forms.store(request)
    undo = reverse("restore", args=[row.deleted.uuid], query={"next": request.path})
    text = _(
        "This was deleted elsewhere while you were editing. Undo brings it back with your changes."
    )
    messages.warning(request, text, extra_tags=undo)
    return go_back(request)


def _version_fields(editor: Editor) -> dict[str, str]:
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
        say_saved(request, _outcome(row), editor.forms, row.currency)
    else:
        messages.info(request, _("That was already saved, so it was not added twice."))
    if row.date > request.user.today():
        messages.warning(request, _("Its date, %s, is in the future.") % formatting.day(row.date))
    if "again" in request.POST:
        query = {"date": row.date.isoformat()}
        for tag in tags_asked(request):
            query |= {"tag": tag, "next": next_url(request)}
        return redirect(reverse("new_session", query=query))
    return go_back(request)


def _outcome(row: Session | Movement) -> str:
    if isinstance(row, Movement) and row.to_wallet:
        return _("Moved: %s.") % formatting.money(-row.amount, row.currency)
    cents = row.net if isinstance(row, Session) else row.amount
    if isinstance(row, Session) and row.state in Session.TIMED:
        return _("Saved.")
    if cents is None:
        return _("Saved as an open session. It counts once it has a cash-out.")
    return _("Saved: %s.") % formatting.money(cents, row.currency, signed=True)
