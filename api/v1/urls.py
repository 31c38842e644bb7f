"""The API as Django routes: open to visitors, in English, never cached, and JSON throughout."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import URLPattern, path, reverse
from django.utils import translation
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI
from ninja.operation import Operation

from api.v1 import bankroll, calculators, movements, sessions
from api.v1.access import PersonalToken
from api.v1.errors import Refused, reply_to

View = Callable[..., HttpResponse]
app_name = "v1"


class Api(NinjaAPI):
    def on_exception(self, request: HttpRequest, exc: Any) -> HttpResponse:
        return reply_to(exc)

    def get_openapi_operation_id(self, operation: Operation) -> str:
        return operation.view_func.__name__


api = Api(
    title="PokerRoll",
    version="1",
    description="Money, and every other number that may have decimals, is a string. Chances, "
    "shares and ROI are in percent. Replies may gain fields; none is renamed or removed.",
    urls_namespace=app_name,
    docs_url=None,  # its page needs inline scripts and another host's
    auth=PersonalToken(),
)
for module in (sessions, movements, bankroll, calculators):
    api.add_router("", module.router)


def _index(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"schema": request.build_absolute_uri(reverse("v1:openapi-json"))})


def _nothing_here(request: HttpRequest, rest: str) -> HttpResponse:
    hint = "Addresses here end without a slash." if rest.endswith("/") else "See openapi.json."
    return reply_to(Refused("not_found", f"There is no such address. {hint}"))


def _served(view: View) -> View:
    @login_not_required
    @csrf_exempt  # no cookie is ever read
    @never_cache
    def served(request: HttpRequest, **arguments: Any) -> HttpResponse:
        with translation.override("en"):
            response = view(request, **arguments)
        if response.status_code == 405:
            allowed = response["Allow"]
            response = reply_to(Refused("method_not_allowed", f"This address takes {allowed}."))
            response["Allow"] = allowed
        response["Content-Language"] = "en"
        return response

    return served


urlpatterns = [
    URLPattern(each.pattern, _served(each.callback), name=each.name)
    for each in (path("", _index), *api.urls[0], path("<path:rest>", _nothing_here))
    if isinstance(each, URLPattern)
]
