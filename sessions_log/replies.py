"""Shared by the log's views: ownership look-ups, flash messages and redirects."""

from collections.abc import Sequence
from typing import Any, TypeVar
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import get_object_or_404, render, resolve_url
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import push_url, replace_url

from accounts.models import PlayerRequest
from notation.fields import ambiguity_warnings, currency_warnings
from sessions_log.models import Owned

O = TypeVar("O", bound=Owned)  # noqa: E741


def owned(request: PlayerRequest, model: type[O], uuid: UUID) -> O:
    """The player's row with this UUID. Another player's row, or a deleted one, is a 404."""
    return get_object_or_404(model, owner=request.user, uuid=uuid)


def next_url(request: PlayerRequest, otherwise: str = "log") -> str:
    """The `next` parameter if it is a safe local path, or else the URL of `otherwise`."""
    asked = request.GET.get("next", "")
    is_safe = asked.startswith("/") and asked.isprintable() and len(asked) < 2000
    return (
        asked
        if is_safe and url_has_allowed_host_and_scheme(asked, None)
        else resolve_url(otherwise)
    )


def go_back(request: PlayerRequest, otherwise: str = "log") -> HttpResponse:
    return HttpResponseRedirect(next_url(request, otherwise))


def say_saved(
    request: PlayerRequest, text: str, typed: Sequence[forms.BaseForm] = (), currency: str = ""
) -> None:
    """Flash `text`, with a warning for each amount in the forms that may have been misread."""
    as_read = [sentence for form in typed for sentence in ambiguity_warnings(form)]
    if currency:
        as_read += [sentence for form in typed for sentence in currency_warnings(form, currency)]
    messages.add_message(
        request, messages.WARNING if as_read else messages.SUCCESS, " ".join([text, *as_read])
    )


def say_refused(request: PlayerRequest, error: ValidationError) -> None:
    messages.error(request, " ".join(error.messages))


def page_query(request: PlayerRequest) -> QueryDict:
    """The query string without its blank fields, or the fold that was opened."""
    kept = request.GET.copy()
    for name in [name for name in kept if not kept[name] or name == "open"]:
        del kept[name]
    return kept


def render_filtered(request: PlayerRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """Render a page with filters. For htmx, also put the active filters in the address bar."""
    kept = page_query(request)
    here = f"{request.path}?{kept.urlencode()}".rstrip("?")
    response = render(request, template, context | {"query": kept})
    if request.htmx and "open" not in request.GET:  # opening a fold is no new page
        # A search replaces the history entry, or Back would step through every keystroke.
        (replace_url if kept.get("q") else push_url)(response, here)
    return response
