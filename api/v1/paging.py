"""Paging, latest row first. A cursor is a position in the log, so writes do not shift it."""

import re
from collections.abc import Callable
from typing import Any, TypeVar
from uuid import UUID

from django.db.models import Q, QuerySet
from pydantic import BaseModel, Field

from api.v1.errors import ApiError
from api.v1.values import Schema

DEFAULT_LIMIT, LARGEST_LIMIT = 50, 200
P = TypeVar("P", bound="Page")


class Paging(BaseModel):
    limit: int = Field(DEFAULT_LIMIT, ge=1, le=LARGEST_LIMIT)
    cursor: str = Field("", description="`next_cursor` of the page before.")


class Page(Schema):
    count: int = Field(description="Of all pages.")
    next_cursor: str | None = Field(description="Null on the last page.")


def page_of(
    page: type[P], rows: QuerySet[Any], paging: Paging, serialise: Callable[[Any], Any]
) -> P:
    ordered = rows.filter(_after(paging.cursor)).order_by("-position", "-sequence", "-uuid")
    found = list(ordered[: paging.limit + 1])
    last = found[-2] if len(found) > paging.limit else None
    return page.of(
        items=[serialise(row) for row in found[: paging.limit]],
        count=rows.count(),
        next_cursor=last and f"{last.position}_{last.sequence}_{last.uuid.hex}",
    )


def _after(cursor: str) -> Q:
    if not cursor:
        return Q()
    if not (found := re.fullmatch("([0-9]{1,18})_([0-9]{1,18})_([0-9a-f]{32})", cursor)):
        raise ApiError("invalid", "This is not a `next_cursor` from this API.", "cursor")
    position, sequence, uuid = int(found[1]), int(found[2]), UUID(found[3])
    tied = Q(sequence__lt=sequence) | Q(sequence=sequence, uuid__lt=uuid)
    return Q(position__lte=position) & (Q(position__lt=position) | tied)
