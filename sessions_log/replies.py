"""What the log's views do alike: find the player's own row, say what happened, and go back."""

from collections.abc import Sequence
from typing import Any, TypeVar
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, render, resolve_url
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import push_url, replace_url

from accounts.models import PlayerRequest
from notation.fields import ambiguity_warnings, currency_warnings
from sessions_log.models import Owned

O = TypeVar("O", bound=Owned)  # noqa: E741


def owned(request: PlayerRequest, model: type[O], uuid: UUID) -> O:
    """Another player's row, like a deleted one, does not exist."""
    return get_object_or_404(model, owner=request.user, uuid=uuid)


def next_url(request: PlayerRequest, otherwise: str = "log") -> str:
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
    """With whatever in the forms may have been meant another way."""
    as_read = [sentence for form in typed for sentence in ambiguity_warnings(form)]
    if currency:
        as_read += [sentence for form in typed for sentence in currency_warnings(form, currency)]
    messages.add_message(
        request, messages.WARNING if as_read else messages.SUCCESS, " ".join([text, *as_read])
    )


def say_refused(request: PlayerRequest, error: ValidationError) -> None:
    messages.error(request, " ".join(error.messages))


def render_filtered(request: PlayerRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """A page with filters. When htmx asks for it, the address bar gets the filters in force."""
    kept = request.GET.copy()
    for name in [name for name in kept if not kept[name]]:
        del kept[name]
    here = f"{request.path}?{kept.urlencode()}".rstrip("?")
    response = render(request, template, context | {"here": here, "query": kept})
    if request.htmx:
        # Each letter of a search would otherwise be a step for the Back button.
        (replace_url if kept.get("q") else push_url)(response, here)
    return response
