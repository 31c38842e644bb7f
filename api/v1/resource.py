"""Create, edit, delete and restore rows. Every operation is safe to repeat."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar
from uuid import UUID, uuid4

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from ninja import Status

from accounts.models import Player
from api.v1.errors import ApiError
from api.v1.rows import NewRow, SentFields
from api.v1.values import Schema
from sessions_log.models import Movement, Session
from sessions_log.services import deletion
from sessions_log.services.storage import writing

R = TypeVar("R", Session, Movement)


@dataclass(frozen=True)
class Resource(Generic[R]):
    """The operations on one kind of row. `prefetch` loads all that `serialise` will read."""

    model: type[R]
    prefetch: Callable[[QuerySet[R]], QuerySet[R]]
    serialise: Callable[[Player, R], Schema]
    save: Callable[[Player, R, SentFields], None]

    def read(self, owner: Player, uuid: UUID) -> Schema:
        return self.serialise(owner, self._find(owner, uuid))

    def create(self, owner: Player, new: NewRow) -> Status[Schema]:
        uuid, sent = new.id or uuid4(), dict(new)
        with writing(owner):
            stored = self.model.with_deleted.filter(owner=owner, uuid=uuid).first()
            if not stored:
                self.save(owner, self.model(uuid=uuid), sent)
                return Status(201, self.read(owner, uuid))
            if stored.deleted_id:
                raise ApiError("id_taken", "A deleted row has this id. You can restore it.", "id")
            if self._would_change(owner, uuid, sent):
                raise ApiError("id_taken", "A row with other content has this id.", "id")
            return Status(200, self.read(owner, uuid))

    def edit(self, owner: Player, uuid: UUID, change: Any) -> Schema:
        sent = {name: getattr(change, name) for name in change.model_fields_set}
        with writing(owner):
            row = self._find(owner, uuid)
            _check_is_editable(row)
            if change.version == row.version:
                self.save(owner, row, sent)
            elif self._would_change(owner, uuid, sent):
                raise _stale(row.version)
            return self.read(owner, uuid)

    def delete(self, owner: Player, uuid: UUID, version: int | None) -> Status[None]:
        with writing(owner):
            row = get_object_or_404(self.model.with_deleted, owner=owner, uuid=uuid)
            _check_is_editable(row)
            if not row.deleted_id:
                if version not in (None, row.version):
                    raise _stale(row.version)
                if isinstance(row, Session):
                    deletion.delete(owner, sessions=Session.objects.filter(pk=row.pk))
                else:
                    deletion.delete(owner, movements=Movement.objects.filter(pk=row.pk))
        return Status(204, None)

    def restore(self, owner: Player, uuid: UUID) -> Schema:
        with writing(owner):
            row = get_object_or_404(self.model.with_deleted, owner=owner, uuid=uuid)
            if row.deleted:
                deletion.restore(owner, row.deleted)
            return self.read(owner, uuid)

    def _find(self, owner: Player, uuid: UUID) -> R:
        return get_object_or_404(self.prefetch(self.model.objects.filter(owner=owner)), uuid=uuid)

    def _would_change(self, owner: Player, uuid: UUID, sent: SentFields) -> bool:
        """Whether saving these fields would change the row.

        It saves and rolls back, so that the real defaults and rules apply.
        """

        def content() -> dict[str, Any]:
            return self.read(owner, uuid).model_dump(exclude={"version"})

        before = content()
        with transaction.atomic():
            try:
                self.save(owner, self._find(owner, uuid), sent)
                differs = content() != before
            except (ApiError, ValidationError):
                differs = True
            transaction.set_rollback(True)
        return differs


def _stale(version: int) -> ApiError:
    return ApiError("stale", f"The row is now at version {version}. Read it again.", "version")


def _check_is_editable(row: Session | Movement) -> None:
    if isinstance(row, Movement) and row.ticket_id:
        raise ApiError("invalid", "This row follows from a ticket. Change the ticket instead.")
    if isinstance(row, Movement) and row.chop_id:
        raise ApiError("invalid", "This row follows from a chop. Undo the chop instead.")
