"""The log's filters as query parameters. A page ignores a bad one, but the API rejects it."""

from collections.abc import Collection
from typing import Any

from django.core.exceptions import ValidationError

from api.v1.access import TokenRequest
from api.v1.errors import ApiError
from api.v1.values import DAY, plain_id
from sessions_log.forms.filters import PERIODS, FilterForm
from sessions_log.models import Session, Wallet
from sessions_log.queries.dimensions import DIMENSIONS
from sessions_log.queries.selection import ALL, SHOW_FILTERS, Selection, Whose

_LONGEST_ENUM = 50


def _one_of(description: object, values: Collection[str] = ()) -> dict[str, Any]:
    listed = "enum" if len(values) <= _LONGEST_ENUM else "examples"
    choices = {listed: list(values)[-_LONGEST_ENUM if listed == "enum" else -1 :]} if values else {}
    return {"type": "string", "description": description, **choices}


def _schemas() -> dict[str, dict[str, Any]]:
    schemas = {
        "from": DAY.schema | {"description": "The first day."},
        "to": DAY.schema | {"description": "The last day."},
        "period": _one_of("Counted from today.", [name for name, _label in PERIODS if name]),
        "q": _one_of("Words, amounts or dates that the row must show in the log."),
        "kind": _one_of("The kind of session.", Session.Kind.values),
        "wallet": {"type": "string", "format": "uuid"},
        "whose": _one_of(
            "Whose money: `own`, `all` or a stable's id. Lists default to `all`, and the summary "
            "to `own`."
        ),
        "show": _one_of("The rows behind one of the summary's totals.", SHOW_FILTERS),
    }
    for each in DIMENSIONS.values():
        schemas[each.key] = _one_of(each.title, each.values)
        schemas[each.missing_key] = _one_of(f"Sessions with no `{each.key}`.", ["1"])
    return schemas


_SCHEMAS = _schemas()
FILTERS = {
    "parameters": [{"in": "query", "name": name, "schema": each} for name, each in _SCHEMAS.items()]
}


def selection_of(request: TokenRequest, *others: str, usual: Whose = ALL) -> Selection:
    """The selection that the query asks for. `others` are the operation's own parameters."""
    query = request.GET.copy()
    for name, values in query.lists():
        if name not in _SCHEMAS and name not in others:
            raise ApiError("unknown_field", "There is no such parameter.", name[:100])
        if len(values) > 1:
            raise ApiError("invalid", "Give this parameter once.", name)
    for name in filter(query.get, ("from", "to")):
        try:
            DAY.read(query[name])  # the form would also guess at 01/02/2026
        except ValueError as error:
            raise ApiError("invalid", str(error), name) from None
    # Checked here, because the form has no wallet field for a player with one wallet.
    mine = Wallet.objects.filter(owner=request.auth).values_list("uuid", flat=True)
    query["wallet"] = wallet = plain_id(query.get("wallet", ""))
    if wallet and wallet not in map(str, mine):
        raise ApiError("invalid", "You have no wallet with this id.", "wallet")
    query["whose"] = plain_id(query.get("whose", ""))
    form = FilterForm(query, request.auth, usual)
    if not form.is_valid():
        raise ValidationError(form.errors.as_data())
    return form.selection()
