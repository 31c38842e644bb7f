"""A form that could not be taken, kept in the browser's session until its page is opened again."""

from django.http import HttpRequest, QueryDict

LARGEST = 100_000


def keep(request: HttpRequest) -> None:
    """Only forms that name their player: the next login on a shared phone may be somebody else."""
    if "player" in request.POST and len(typed := request.POST.urlencode()) <= LARGEST:
        request.session["unsent"] = [request.path, typed]


def take(request: HttpRequest) -> QueryDict | None:
    path, typed = request.session.get("unsent", ["", ""])
    if path != request.path:
        return None
    del request.session["unsent"]
    data = QueryDict(typed)
    return data if data["player"] == request.user.get_username() else None
