from typing import ClassVar, Self

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from sessions_log.models.owned import Deletion, NotDeleted, Owned, rule
from sessions_log.models.session import Session
from sessions_log.models.wallet import Wallet
from sessions_log.rules.limits import LONGEST_NAME


class Ticket(Owned):
    """A tournament ticket. It counts as used while an undeleted session is paid with it."""

    class End(models.TextChoices):
        SOLD = "sold", _("Sold")
        EXPIRED = "expired", _("Expired")

    wallet = models.ForeignKey(Wallet, models.RESTRICT)
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    face_value = models.BigIntegerField()
    date = models.DateField()
    won_in = models.ForeignKey(  # null for a gift
        Session, models.CASCADE, null=True, blank=True, related_name="tickets_won"
    )
    end = models.CharField(max_length=7, choices=End, blank=True)
    ended_on = models.DateField(null=True, blank=True)
    sold_for = models.BigIntegerField(default=0)
    deleted = models.ForeignKey(Deletion, models.RESTRICT, null=True, blank=True)

    objects: ClassVar[NotDeleted[Self]] = NotDeleted()
    with_deleted: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta(Owned.Meta):
        ordering = ["date", "id"]
        constraints = [
            *Owned.Meta.constraints,
            rule("values", Q(face_value__gt=0, sold_for__gte=0)),
            rule("end", Q(end="") ^ Q(ended_on__isnull=False)),
        ]

    def __str__(self) -> str:
        return self.name or str(_("Ticket"))

    @property
    def is_held(self) -> bool:
        return not (self.deleted_id or self.end or self.uses.all())
