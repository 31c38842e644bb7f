from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from accounts.models import PlayerRequest
from sessions_log.queries.menu import what_they_have
from sessions_log.views.dashboard import dashboard


@login_not_required
def home(request: PlayerRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return dashboard(request)
    return render(request, "site/front.html")


def more(request: PlayerRequest) -> HttpResponse:
    return render(request, "site/more.html", {"has": what_they_have(request.user)})


@login_not_required
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return HttpResponse("database unreachable", status=503, content_type="text/plain")
    return HttpResponse("ok", content_type="text/plain")
