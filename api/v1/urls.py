"""The API's URLs. They skip the login check, answer in English JSON, and are never cached."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import URLPattern, path, resolve, reverse
from django.utils import translation
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI
from ninja.operation import Operation

from api.v1 import bankroll, calculators, movements, sessions, stables, wallets
from api.v1.access import PersonalToken
from api.v1.errors import ApiError, error_response
from api.v1.values import plain_id

View = Callable[..., HttpResponse]
app_name = "v1"


class Api(NinjaAPI):
    def on_exception(self, request: HttpRequest, exc: Any) -> HttpResponse:
        return error_response(exc)

    def get_openapi_operation_id(self, operation: Operation) -> str:
        return operation.view_func.__name__


api = Api(
    title="PokerRoll",
    version="1",
    description="Money, and every other number that may have decimals, is a string. Chances, "
    "shares and ROI are in percent. Replies may gain fields; none is renamed or removed.",
    urls_namespace=app_name,
    docs_url=None,  # the docs page needs inline and third-party scripts, which the CSP blocks
    auth=PersonalToken(),
)
for module in (sessions, movements, bankroll, wallets, stables, calculators):
    api.add_router("", module.router)


def _index(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"schema": request.build_absolute_uri(reverse("v1:openapi-json"))})


def _unmatched(request: HttpRequest, rest: str) -> HttpResponse:
    """The routes match an id only in its plain form, so try that before giving up."""
    plain = "/".join(map(plain_id, rest.split("/")))
    if plain != rest:
        route = resolve(request.path_info.removesuffix(rest) + plain)
        response: HttpResponse = route.func(request, **route.kwargs)
        return response
    hint = "Addresses here end without a slash." if rest.endswith("/") else "See openapi.json."
    return error_response(ApiError("not_found", f"There is no such address. {hint}"))


def _as_api_view(view: View) -> View:
    @login_not_required
    @csrf_exempt  # no cookie is ever read
    @never_cache
    def served(request: HttpRequest, **arguments: Any) -> HttpResponse:
        with translation.override("en"):
            response = view(request, **arguments)
        if response.status_code == 405:
            allowed = response["Allow"]
            response = error_response(
                ApiError("method_not_allowed", f"This address takes {allowed}.")
            )
            response["Allow"] = allowed
        response["Content-Language"] = "en"
        return response

    return served


urlpatterns = [
    URLPattern(each.pattern, _as_api_view(each.callback), name=each.name)
    for each in (path("", _index), *api.urls[0], path("<path:rest>", _unmatched))
    if isinstance(each, URLPattern)
]
