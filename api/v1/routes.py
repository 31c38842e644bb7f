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
from api.v1.errors import responses
from api.v1.filters import FILTERS, selection_of
from api.v1.paging import Page, Paging, page_of
from api.v1.resource import Resource
from api.v1.rows import NewRow, patch_schema
from api.v1.values import Schema
from sessions_log.queries.selection import Selection


def routes_for(
    resource: Resource[Any],
    new: type[NewRow],
    stored: type[Schema],
    selected: Callable[[Selection, Player], QuerySet[Any]],
) -> Router:
    title = stored.__name__
    one, many = title.lower(), f"{title.lower()}s"
    router = Router(tags=[many])
    page = create_model(f"{title}Page", __base__=Page, items=(list[stored], ...))  # type: ignore[valid-type]
    change = patch_schema(new, f"{title}Change")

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

    def list_rows(request: TokenRequest, paging: Query[Paging]) -> Page:
        """The latest first."""
        found = selected(selection_of(request, *Paging.model_fields), request.auth)
        return page_of(
            page, resource.prefetch(found), paging, partial(resource.serialise, request.auth)
        )

    def create(request: TokenRequest, body: new) -> Any:  # type: ignore[valid-type]
        """201 when it is new, and 200 when this `id` already has the same content."""
        return resource.create(request.auth, body)

    def read(request: TokenRequest, id: UUID) -> Schema:
        return resource.read(request.auth, id)

    def edit(request: TokenRequest, id: UUID, body: change) -> Schema:  # type: ignore[valid-type]
        """Changes the fields that are sent. A list is replaced whole."""
        return resource.edit(request.auth, id, body)

    def delete(request: TokenRequest, id: UUID, version: int | None = None) -> Any:
        """It can be restored. With `version`, a row that has changed since is left alone."""
        return resource.delete(request.auth, id, version)

    def restore(request: TokenRequest, id: UUID) -> Schema:
        """Undoes a deletion. Rows that were deleted together come back together."""
        return resource.restore(request.auth, id)

    route("GET", "", f"list_{many}", responses(page), openapi_extra=FILTERS)(list_rows)
    route("POST", "", f"create_{one}", responses(stored, 200, 201))(create)
    route("GET", "/{uuid:id}", f"read_{one}", responses(stored))(read)
    route("PATCH", "/{uuid:id}", f"edit_{one}", responses(stored))(edit)
    route("DELETE", "/{uuid:id}", f"delete_{one}", responses(None, 204))(delete)
    route("POST", "/{uuid:id}/restore", f"restore_{one}", responses(stored))(restore)
    return router
