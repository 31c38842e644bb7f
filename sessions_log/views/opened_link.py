"""What a backer's link opens.

The secret is in the query and not the path, because Django and Waitress log only paths. The page
is rendered without the request, so it has nothing of whoever is logged in to that browser.
"""

from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from accounts.middleware import Handler
from sessions_log.queries.backer_links import link_with
from sessions_log.views import backer_statement, stable_statement
from sessions_log.views.statement_parts import Address

PRIVATE = {
    "Referrer-Policy": "no-referrer",
    "X-Robots-Tag": "noindex, nofollow, noarchive",
    "Cache-Control": "no-store",
}


def address_of(request: HttpRequest, secret: str) -> str:
    site = settings.PUBLIC_URL.geturl() if settings.PUBLIC_URL else request.build_absolute_uri("/")
    return f"{site.rstrip('/')}{reverse('shared')}?key={secret}"


@login_not_required
@csrf_exempt  # it takes no POST at all
@require_safe
def shared(request: HttpRequest) -> HttpResponse:
    secret, language = request.GET.get("key", ""), request.GET.get("language", "")
    address = Address(request.GET, {"key": secret})
    if language in dict(settings.LANGUAGES):
        translation.activate(language)
        address = address.keeping(language=language)
    if not (link := link_with(secret)):
        return _page("gone", {}, status=404)
    if link.stable:
        page, context = "shared_stable", stable_statement.contents(link.stable, address)
    else:
        page, context = "backer", backer_statement.contents(link.owner, link.backer, address)
    return _page(page, context | {"languages": _other_languages(address, context)})


def _other_languages(address: Address, context: dict[str, Any]) -> list[tuple[str, str, str]]:
    """Links, since the site's own switch would change a logged-in reader's settings."""
    month = {"month": address.asked("month")} if "month" in context else {}
    return [
        (code, name, address.to(language=code, **month))
        for code, name in settings.LANGUAGES
        if code != translation.get_language()
    ]


def _page(name: str, context: dict[str, Any], status: int = 200) -> HttpResponse:
    html = render_to_string(f"sessions_log/statements/{name}.html", context)
    return HttpResponse(html, status=status)


def kept_private(get_response: Handler) -> Handler:
    """Middleware, so that a redirect, a refusal or an error at a link's address is covered too."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.path_info.startswith("/shared"):
            for name, value in PRIVATE.items():
                response[name] = value
        return response

    return middleware
