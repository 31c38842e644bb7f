"""Creating, editing, deleting and restoring, so that any request can be sent twice."""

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
from api.v1.errors import Refused
from api.v1.rows import NewRow, Stated
from api.v1.values import Shape
from sessions_log.models import Movement, Session
from sessions_log.services import deletion
from sessions_log.services.storage import writing

R = TypeVar("R", Session, Movement)


@dataclass(frozen=True)
class Rows(Generic[R]):
    """One kind of row. `load` adds to a query all that `show` will read."""

    model: type[R]
    load: Callable[[QuerySet[R]], QuerySet[R]]
    show: Callable[[Player, R], Shape]
    save: Callable[[Player, R, Stated], None]

    def read(self, owner: Player, uuid: UUID) -> Shape:
        return self.show(owner, self._find(owner, uuid))

    def create(self, owner: Player, new: NewRow) -> Status[Shape]:
        uuid, stated = new.id or uuid4(), dict(new)
        with writing(owner):
            stored = self.model.with_deleted.filter(owner=owner, uuid=uuid).first()
            if not stored:
                self.save(owner, self.model(uuid=uuid), stated)
                return Status(201, self.read(owner, uuid))
            if stored.deleted_id:
                raise Refused("id_taken", "A deleted row has this id. You can restore it.", "id")
            if self._would_change(owner, uuid, stated):
                raise Refused("id_taken", "A row with other content has this id.", "id")
            return Status(200, self.read(owner, uuid))

    def edit(self, owner: Player, uuid: UUID, change: Any) -> Shape:
        stated = {name: getattr(change, name) for name in change.model_fields_set}
        with writing(owner):
            row = self._find(owner, uuid)
            _check_is_editable(row)
            if change.version == row.version:
                self.save(owner, row, stated)
            elif self._would_change(owner, uuid, stated):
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

    def restore(self, owner: Player, uuid: UUID) -> Shape:
        with writing(owner):
            row = get_object_or_404(self.model.with_deleted, owner=owner, uuid=uuid)
            if row.deleted:
                deletion.restore(owner, row.deleted)
            return self.read(owner, uuid)

    def _find(self, owner: Player, uuid: UUID) -> R:
        return get_object_or_404(self.load(self.model.objects.filter(owner=owner)), uuid=uuid)

    def _would_change(self, owner: Player, uuid: UUID, stated: Stated) -> bool:
        """By saving and rolling back, so that every default and rule is the real one."""

        def content() -> dict[str, Any]:
            return self.read(owner, uuid).model_dump(exclude={"version"})

        before = content()
        with transaction.atomic():
            try:
                self.save(owner, self._find(owner, uuid), stated)
                differs = content() != before
            except (Refused, ValidationError):
                differs = True
            transaction.set_rollback(True)
        return differs


def _stale(version: int) -> Refused:
    return Refused("stale", f"The row is now at version {version}. Read it again.", "version")


def _check_is_editable(row: Session | Movement) -> None:
    if isinstance(row, Movement) and row.ticket_id:
        raise Refused("invalid", "This row follows from a ticket. Change the ticket instead.")
