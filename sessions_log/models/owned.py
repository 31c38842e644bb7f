from functools import cache
from typing import Any, ClassVar, TypeVar
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.utils import timezone

M = TypeVar("M", bound=models.Model, covariant=True)


class NotDeleted(models.Manager[M]):
    def get_queryset(self) -> models.QuerySet[M]:
        rows = super().get_queryset()
        rows.query = _not_deleted(self.model).all().query
        return rows


@cache
def _not_deleted(model: type[models.Model]) -> models.QuerySet[Any]:
    """Never run, only copied, which is several times quicker than building its filter again."""
    return models.QuerySet(model).filter(deleted=None)


class Owned(models.Model):
    """A row that belongs to a player. A client may choose its UUID, so that retries are safe."""

    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    uuid = models.UUIDField(default=uuid4)

    class Meta:
        abstract = True
        constraints: ClassVar[list[models.BaseConstraint]] = [
            models.UniqueConstraint(fields=["owner", "uuid"], name="%(class)s_address")
        ]


class Deletion(Owned):
    """One soft delete. Its rows stay in their tables, hidden, so that it can be undone."""

    made = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.made)


def rule(name: str, condition: models.Q) -> models.CheckConstraint:
    return models.CheckConstraint(name=f"%(class)s_{name}", condition=condition)
