"""Keeps a POST that could not be saved, as after a login expires, to refill its form later."""

from django.http import HttpRequest, QueryDict

LARGEST = 100_000


def store(request: HttpRequest) -> None:
    """Store the POST in the Django session, if it has a `player` field.

    The next login on a shared phone may be somebody else's, and `pop` checks that field.
    """
    if "player" in request.POST and len(typed := request.POST.urlencode()) <= LARGEST:
        request.session["unsent"] = [request.path, typed]


def pop(request: HttpRequest) -> QueryDict | None:
    """The POST stored for this page and player, or None. It is returned only once."""
    path, typed = request.session.get("unsent", ["", ""])
    if path != request.path:
        return None
    del request.session["unsent"]
    data = QueryDict(typed)
    return data if data["player"] == request.user.get_username() else None
