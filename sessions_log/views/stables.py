from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect

from accounts.models import PlayerRequest
from sessions_log.models import Stable
from sessions_log.replies import owned


def stables(request: PlayerRequest) -> HttpResponse:
    return redirect("wallets")


def new(request: PlayerRequest) -> HttpResponse:
    return redirect("wallets")


def stable(request: PlayerRequest, uuid: UUID) -> HttpResponse:
    owned(request, Stable, uuid)
    return redirect("wallets")
