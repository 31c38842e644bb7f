"""The six operations that each kind of row has."""

from collections.abc import Callable
from functools import partial
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from ninja import Query, Router
from pydantic import create_model

from accounts.models import Player
from api.v1.access import TokenRequest
from api.v1.errors import replies
from api.v1.filters import FILTERS, selection_of
from api.v1.paging import Page, Paging, page_of
from api.v1.rows import NewRow, change_of
from api.v1.values import Shape
from api.v1.writes import Rows
from sessions_log.queries.selection import Selection


def routes_for(
    rows: Rows[Any],
    new: type[NewRow],
    stored: type[Shape],
    selected: Callable[[Selection, Player], QuerySet[Any]],
) -> Router:
    title = stored.__name__
    one, many = title.lower(), f"{title.lower()}s"
    router = Router(tags=[many])
    page = create_model(f"{title}Page", __base__=Page, items=(list[stored], ...))  # type: ignore[valid-type]
    change = change_of(new, f"{title}Change")

    def route(method: str, path: str, name: str, response: Any, **extra: Any) -> Any:
        return router.api_operation(
            [method],
            f"/{many}{path}",
            response=response,
            operation_id=name,
            url_name=name,
            summary=name.replace("_", " ").capitalize(),
            **extra,
        )

    def listed(request: TokenRequest, paging: Query[Paging]) -> Page:
        """The latest first."""
        found = selected(selection_of(request, *Paging.model_fields), request.auth)
        return page_of(page, rows.load(found), paging, partial(rows.show, request.auth))

    def create(request: TokenRequest, body: new) -> Any:  # type: ignore[valid-type]
        """201 when it is new, and 200 when this `id` already has the same content."""
        return rows.create(request.auth, body)

    def read(request: TokenRequest, id: UUID) -> Shape:
        return rows.read(request.auth, id)

    def edit(request: TokenRequest, id: UUID, body: change) -> Shape:  # type: ignore[valid-type]
        """Changes the fields that are sent. A list is replaced whole."""
        return rows.edit(request.auth, id, body)

    def delete(request: TokenRequest, id: UUID, version: int | None = None) -> Any:
        """It can be restored. With `version`, a row that has changed since is left alone."""
        return rows.delete(request.auth, id, version)

    def restore(request: TokenRequest, id: UUID) -> Shape:
        """Undoes a deletion. Rows that were deleted together come back together."""
        return rows.restore(request.auth, id)

    route("GET", "", f"list_{many}", replies(page), openapi_extra=FILTERS)(listed)
    route("POST", "", f"create_{one}", replies(stored, 200, 201))(create)
    route("GET", "/{uuid:id}", f"read_{one}", replies(stored))(read)
    route("PATCH", "/{uuid:id}", f"edit_{one}", replies(stored))(edit)
    route("DELETE", "/{uuid:id}", f"delete_{one}", replies(None, 204))(delete)
    route("POST", "/{uuid:id}/restore", f"restore_{one}", replies(stored))(restore)
    return router
