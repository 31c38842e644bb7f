from typing import ClassVar
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.utils import timezone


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
