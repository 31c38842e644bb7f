from collections.abc import Callable
from typing import Any

from django.contrib import auth, messages
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.messages.storage.base import Message
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from accounts import unsaved_forms
from accounts.models import Player

Handler = Callable[[HttpRequest], HttpResponse]


def preferences(get_response: Handler) -> Handler:
    """Answer a player in their language and time zone, and keep their pages out of caches."""

    def middleware(request: HttpRequest) -> HttpResponse:
        request.user = auth.get_user(request)  # not the lazy proxy, which slows every use of it
        player = request.user if isinstance(request.user, Player) else None
        if player and player.language:
            translation.activate(player.language)
            request.LANGUAGE_CODE = player.language
        with timezone.override(player.time_zone if player else None):
            response = get_response(request)
        patch_vary_headers(response, ["HX-Request"])
        if player and "Cache-Control" not in response:
            # Without no-store, Back would show a player's pages to whoever has the phone next.
            patch_cache_control(response, private=True, no_cache=True, no_store=True)
        return response

    return middleware


class PlayersOnly(LoginRequiredMiddleware):
    """Every view needs a login unless it is marked `login_not_required`."""

    def handle_no_permission(self, request: HttpRequest, view_func: Any) -> Any:
        # A device that sends a waiting form in the background keeps it, and says so itself.
        if request.method == "POST" and "PokerRoll-Later" not in request.headers:
            unsaved_forms.store(request)
            _say_not_done(request)
        response = super().handle_no_permission(request, view_func)
        # htmx would otherwise swap the login page into the middle of this one.
        return (
            HttpResponseClientRedirect(response.url)
            if "HX-Request" in request.headers
            else response
        )


def _say_not_done(request: HttpRequest) -> None:
    text = _("Your login has expired, so that has not been done yet. Log in to go on.")
    if Message(messages.WARNING, text) not in messages.get_messages(request):
        messages.warning(request, text)
