from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import PlayerRequest
from sessions_log.forms.movement import WITH_JACKPOTS, MovementForm
from sessions_log.models import Chop, Movement, Wallet
from sessions_log.queries.balances import wallets_of
from sessions_log.replies import owned
from sessions_log.services.wallets import main_wallet
from sessions_log.views.deletion import delete_rows
from sessions_log.views.editing import edit, offer_restore, tags_asked

TEMPLATE = "sessions_log/movement_form.html"


def new(request: PlayerRequest) -> HttpResponse:
    player, kind = request.user, request.GET.get("kind", "")
    if kind not in (*dict(WITH_JACKPOTS), Movement.Kind.MOVE):
        kind = Movement.Kind.DEPOSIT
    tags = tags_asked(request)
    wallet = _asked_wallet(request) or main_wallet(player)

    def editor_for(data: Any) -> MovementForm:
        movement = Movement(kind=kind, date=player.today(), wallet=wallet)
        movement.tags = tags
        return MovementForm(data, player, movement)

    return edit(request, editor_for, TEMPLATE, lambda row: {"trip": tags})


def _asked_wallet(request: PlayerRequest) -> Wallet | None:
    asked = request.GET.get("wallet")
    wallets = wallets_of(request.user) if asked else []
    return next((each for each in wallets if str(each.uuid) == asked), None)


def change(request: PlayerRequest, uuid: UUID) -> HttpResponse:
    if reply := offer_restore(request, Movement, uuid):
        return reply
    movement = owned(request, Movement, uuid)
    if movement.ticket_id:
        return redirect("tickets")
    if movement.chop:
        return _to_its_stable(request, movement.chop)
    return edit(
        request,
        lambda data: MovementForm(data, request.user, owned(request, Movement, uuid)),
        TEMPLATE,
    )


@require_POST
def delete(request: PlayerRequest, uuid: UUID) -> HttpResponse:
    movement = owned(request, Movement, uuid)
    if movement.chop:
        return _to_its_stable(request, movement.chop)
    return delete_rows(request, movements=Movement.objects.filter(pk=movement.pk))


def _to_its_stable(request: PlayerRequest, chop: Chop) -> HttpResponse:
    if request.method == "POST":
        messages.warning(
            request, _("Nothing was changed: this is part of a chop. Undo the chop here.")
        )
    return redirect("stable", chop.stable.uuid)
