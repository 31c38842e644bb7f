from django.http import HttpResponse
from django.shortcuts import render

from accounts.models import PlayerRequest


def card(request: PlayerRequest) -> HttpResponse:
    return render(request, "sessions_log/card.html")
