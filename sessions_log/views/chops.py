from contextlib import nullcontext
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import PlayerRequest
from notation import formatting
from sessions_log.forms.chop import ChopForm
from sessions_log.models import Chop, Stable
from sessions_log.replies import owned, say_saved
from sessions_log.services import deletion
from sessions_log.services.storage import writing


def chop(request: PlayerRequest, uuid: UUID) -> HttpResponse:
    only_rakeback = request.GET.get("only") == "rakeback"
    confirms = request.method == "POST" and "update" not in request.POST
    # Under the lock, a second chop at the same moment finds the first one already made.
    with writing(request.user) if confirms else nullcontext():
        stable = owned(request, Stable, uuid)
        form = ChopForm(
            request.POST, request.user, stable, only_rakeback, request.GET.get("date", "")
        )
        repeated = form.stored() if confirms else None
        saved = form.save() if confirms and not repeated else None
    if saved:
        say_saved(request, _outcome(saved), [form])
    elif repeated and not repeated.deleted_id:
        messages.info(request, _("That was already saved, so it was not added twice."))
    elif not (form.paid or form.earlier):
        _say_nothing_is_left(request, form)
    else:
        if repeated:
            form.renew_token()
        if confirms:
            _say_why_not_saved(request, form, was_undone=bool(repeated))
        return render(request, "sessions_log/stables/chop.html", {"form": form, "stable": stable})
    return redirect("stable", uuid)


def _outcome(chop: Chop) -> str:
    amount = formatting.money(chop.to_player, chop.stable.currency)
    return (_("Chopped: %s is yours.") if chop.amount else _("Rakeback paid: %s.")) % amount


def _say_nothing_is_left(request: PlayerRequest, form: ChopForm) -> None:
    if form.is_overtaken:
        text = _(
            "Nothing was saved: another chop or a new result came first, "
            "and there is nothing left to pay."
        )
        messages.warning(request, text)
    else:
        messages.info(request, _("There is nothing to pay now."))


def _say_why_not_saved(request: PlayerRequest, form: ChopForm, was_undone: bool) -> None:
    if was_undone:
        text = _("You made this chop and undid it. Confirm to make it again.")
    elif form.is_overtaken:
        text = _("Not saved: another chop or a new result came first. Check the new figures.")
    elif form.plan and not form.was_shown:
        text = _("Not saved yet. Check the new figures, then confirm.")
    else:
        return  # the form shows its errors and questions
    messages.warning(request, text)


@require_POST
def undo(request: PlayerRequest, uuid: UUID) -> HttpResponse:
    chop = get_object_or_404(Chop.with_deleted, owner=request.user, uuid=uuid)
    page = reverse("stable", args=[chop.stable.uuid])
    if undone := deletion.delete(request.user, chops=Chop.objects.filter(pk=chop.pk)):
        text = _("The payment of %s was undone, and the money is back where it was.")
        restore = reverse("restore", args=[undone.uuid], query={"next": page})
        messages.success(request, text % formatting.day(chop.date), extra_tags=restore)
    return redirect(page)
