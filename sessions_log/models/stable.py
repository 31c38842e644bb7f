"""Deals with stables, their chops, and the links that let a backer look."""

import datetime as dt
from decimal import Decimal
from typing import ClassVar, Self

from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from notation import formatting
from sessions_log.models.owned import Deletion, NotDeleted, Owned, rule
from sessions_log.rules.limits import LONGEST_NAME, LONGEST_WALLET_NAME

_A_SHARE = Q(player_share__gte=0, player_share__lte=100)


class Stable(Owned):
    """A deal with makeup. Every row in its `wallets` is under it, whatever the row's date."""

    name = models.CharField(max_length=LONGEST_WALLET_NAME)
    currency = models.CharField(max_length=8)
    player_share = models.DecimalField(max_digits=7, decimal_places=4, default=Decimal(50))
    opening_makeup = models.BigIntegerField(default=0)
    start = models.DateField()
    end = models.DateField(null=True, blank=True)
    shares_rakeback = models.BooleanField(default=True)  # if not, it is the player's own

    class Meta(Owned.Meta):
        ordering = ["id"]
        constraints = [
            *Owned.Meta.constraints,
            rule("terms", _A_SHARE & Q(opening_makeup__gte=0)),
            rule("dates", Q(end__gte=F("start"))),
        ]

    def __str__(self) -> str:
        return self.name

    def has_ended(self, today: dt.date) -> bool:
        return self.end is not None and self.end <= today


class Chop(Owned):
    """Profit shared out, and the player's own rakeback paid. Amounts are in the deal's currency.

    Its `movements` take the money out of the stable's wallet and bring the player's part home.
    """

    stable = models.ForeignKey(Stable, models.RESTRICT, related_name="chops")
    date = models.DateField()
    amount = models.BigIntegerField(default=0)  # both parts together
    player_share = models.DecimalField(max_digits=7, decimal_places=4)  # in percent, on that day
    players_part = models.BigIntegerField(default=0)
    rakeback = models.BigIntegerField(default=0)
    deleted = models.ForeignKey(Deletion, models.RESTRICT, null=True, blank=True)

    objects: ClassVar[NotDeleted[Self]] = NotDeleted()
    with_deleted: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta(Owned.Meta):
        ordering = ["date", "id"]
        constraints = [
            *Owned.Meta.constraints,
            rule("parts", _A_SHARE & Q(players_part__gte=0, players_part__lte=F("amount"))),
            rule("something", Q(rakeback__gte=0) & ~Q(amount=0, rakeback=0)),
        ]

    def __str__(self) -> str:
        what = _("Chop") if self.amount else _("Rakeback paid")
        paid = formatting.money(self.amount or self.rakeback, self.stable.currency)
        return f"{what} · {self.stable} · {paid}"

    @property
    def stables_part(self) -> int:
        return self.amount - self.players_part

    @property
    def to_player(self) -> int:
        return self.players_part + self.rakeback


class BackerLink(Owned):
    """Opens one stable's statement, or one backer's shares, to whoever has its secret."""

    digest = models.CharField(max_length=64, unique=True)  # SHA-256; the secret is not kept
    stable = models.ForeignKey(Stable, models.CASCADE, null=True, blank=True, related_name="links")
    backer = models.CharField(max_length=LONGEST_NAME, blank=True)
    made = models.DateTimeField(default=timezone.now)
    last_day = models.DateField(null=True, blank=True)  # null if it does not expire
    revoked = models.BooleanField(default=False)  # kept, so that an older file cannot reopen it

    class Meta(Owned.Meta):
        ordering = ["id"]
        constraints = [*Owned.Meta.constraints, rule("one_scope", Q(stable=None) ^ Q(backer=""))]

    def __str__(self) -> str:
        return self.backer or str(self.stable)
