"""Creating a wallet, a stable or a chop, so that sending the request again is safe."""

from collections.abc import Callable
from typing import Any
from uuid import UUID, uuid4

from ninja import Status

from accounts.models import Player
from api.v1.errors import ApiError
from api.v1.values import Schema
from sessions_log.services.storage import writing


def create_once(
    owner: Player,
    new: Schema,
    find: Callable[[UUID], Schema | None],
    save: Callable[[UUID], object],
) -> Status[Schema]:
    """`find` gives the reply for an id. A field sent as null was worked out, so is not compared."""
    sent = {name: value for name, value in dict(new).items() if value is not None}
    uuid = sent.get("id") or uuid4()
    with writing(owner):
        if not (stored := find(uuid)):
            save(uuid)
            return Status(201, find(uuid))  # type: ignore[arg-type]
    if any(_differs(getattr(stored, name), value) for name, value in sent.items()):
        raise ApiError("id_taken", "A row with other content has this id.", "id")
    return Status(200, stored)


def _differs(stored: Any, sent: Any) -> bool:
    return set(stored) != set(sent) if isinstance(sent, list) else stored != sent
