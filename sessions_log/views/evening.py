from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import unsaved_forms
from accounts.models import PlayerRequest
from sessions_log.forms.evening import EveningForm
from sessions_log.models import Session
from sessions_log.queries.names import recent_sessions
from sessions_log.replies import say_saved
from sessions_log.services.wallets import main_wallet


def evening(request: PlayerRequest) -> HttpResponse:
    online = (
        each for each in recent_sessions(request.user) if each.is_tournament and not each.live
    )
    last = next(online, None) or Session(wallet=main_wallet(request.user))
    kept = None if request.POST else unsaved_forms.pop(request)
    form = EveningForm(request.POST or kept, request.user, last)
    if kept:
        messages.warning(request, _("This has not been saved yet. Check it and save again."))
    saved = None if kept else form.save()
    if saved is None:
        return render(request, "sessions_log/evening.html", {"form": form})
    if saved:
        text = ngettext("%d tournament saved.", "%d tournaments saved.", len(saved)) % len(saved)
        say_saved(request, text, form.lines, form.row.currency)
    else:
        messages.info(request, _("That was already saved, so it was not added twice."))
    return redirect("log")
