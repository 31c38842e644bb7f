from typing import ClassVar, Self

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from sessions_log.models.imports import ImportBatch
from sessions_log.models.owned import Deletion, NotDeleted
from sessions_log.models.wallet import Rated, Wallet
from sessions_log.rules.limits import LONGEST_NAME


class Category(models.TextChoices):
    """What an expense was for. A blank one counts as other."""

    TRAVEL = "travel", _("Travel")
    LODGING = "lodging", _("Lodging")
    FOOD = "food", _("Food")
    TIPS = "tips", _("Tips")
    STUDY = "study", _("Study")
    OTHER = "other", _("Other")


class Row(Rated):
    """A line of the log: a session or a movement of money."""

    wallet = models.ForeignKey(Wallet, models.RESTRICT)
    venue = models.CharField(max_length=LONGEST_NAME, blank=True)
    notes = models.TextField(blank=True)
    category = models.CharField(max_length=10, choices=Category, blank=True)  # of its expenses
    version = models.PositiveIntegerField(default=0)  # so that a stale edit is noticed
    sequence = models.BigIntegerField(default=0)  # the order of entry, across both kinds of row
    batch = models.ForeignKey(ImportBatch, models.SET_NULL, null=True, blank=True, db_index=False)
    fingerprint = models.CharField(max_length=100, blank=True)  # recognises a re-imported row
    origin = models.CharField(max_length=100, blank=True)  # digests of its cells and its figures
    deleted = models.ForeignKey(Deletion, models.RESTRICT, null=True, blank=True, db_index=False)

    # Derived.
    position = models.BigIntegerField(default=0)
    change = models.BigIntegerField(default=0)  # to the bankroll, in the owner's currency
    own_change = models.BigIntegerField(default=0)  # the same, in the wallet's
    words = models.TextField(blank=True)  # the folded text that search matches

    objects: ClassVar[NotDeleted[Self]] = NotDeleted()
    with_deleted: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta(Rated.Meta):
        abstract = True
        indexes = [
            models.Index(fields=["owner", "deleted", "rate_state", "date"], name="%(class)s_rates"),
            # Partial: a full index of a mostly null link would mislead the query planner.
            models.Index(
                fields=["batch"], condition=Q(batch__isnull=False), name="%(class)s_batch"
            ),
            models.Index(
                fields=["deleted"], condition=Q(deleted__isnull=False), name="%(class)s_deleted"
            ),
        ]

    @property
    def currency(self) -> str:
        return self.wallet.currency
