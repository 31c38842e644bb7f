from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django_htmx.http import push_url, replace_url

from accounts.models import PlayerRequest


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
