from collections.abc import Iterable

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from sessions_log.models.owned import rule
from sessions_log.models.row import Row
from sessions_log.models.wallet import Wallet

_NO_MOVE = Q(to_wallet=None, to_amount=0)


class Movement(Row):
    """A deposit, expense or other movement of money outside a session. Never part of net."""

    class Kind(models.TextChoices):
        DEPOSIT = "deposit", _("Deposit")
        WITHDRAWAL = "withdrawal", _("Withdrawal")
        BONUS = "bonus", _("Rakeback or bonus")
        EXPENSE = "expense", _("Expense")
        CORRECTION = "correction", _("Balance correction")
        MOVE = "move", _("Move between wallets")
        TICKET = "ticket", _("Gain or loss on a ticket")
        JACKPOT = "jackpot", _("Jackpot or promotion")
        CHOP = "chop", _("Chop")
        INCOME = "income", _("Income from a stable")

    INCOMING = (Kind.DEPOSIT, Kind.BONUS, Kind.JACKPOT, Kind.INCOME)
    OUTGOING = (Kind.WITHDRAWAL, Kind.EXPENSE, Kind.MOVE, Kind.CHOP)
    OF_A_CHOP = (Kind.CHOP, Kind.INCOME)
    ON_A_TRIP = (Kind.EXPENSE, Kind.BONUS, Kind.JACKPOT)  # the kinds that are offered tags

    kind = models.CharField(max_length=10, choices=Kind)
    amount = models.BigIntegerField()  # below zero when it leaves the wallet
    to_wallet = models.ForeignKey(
        Wallet, models.RESTRICT, null=True, blank=True, related_name="moves_in"
    )
    to_amount = models.BigIntegerField(default=0)
    # Set on the rows that `services.tickets` derives from a ticket. Nothing else writes them.
    ticket = models.ForeignKey(
        "Ticket", models.CASCADE, null=True, blank=True, related_name="movements"
    )
    # Likewise for `services.chops`.
    chop = models.ForeignKey(
        "Chop", models.CASCADE, null=True, blank=True, db_index=False, related_name="movements"
    )
    # `tags`, each between two line breaks. Movements are few, so they need no table of tags.
    tag_lines = models.TextField(blank=True)

    class Meta(Row.Meta):
        constraints = [
            *Row.Meta.constraints,
            rule(
                "direction",
                Q(_NO_MOVE, kind__in=["deposit", "bonus", "jackpot", "income"], amount__gt=0)
                | Q(_NO_MOVE, kind__in=["withdrawal", "expense", "chop"], amount__lt=0)
                | Q(_NO_MOVE, kind__in=["correction", "ticket"])
                | Q(kind="move", amount__lt=0, to_wallet__isnull=False, to_amount__gt=0),
            ),
            rule("two_wallets", ~Q(to_wallet=F("wallet"))),
        ]
        indexes = [
            *Row.Meta.indexes,
            models.Index(
                fields=["owner", "deleted", "position", "sequence", "change"],
                name="movement_in_order",
            ),
            models.Index(fields=["chop"], condition=Q(chop__isnull=False), name="movement_chop"),
        ]

    def __str__(self) -> str:
        return " · ".join(filter(None, [self.get_kind_display(), self.venue]))

    def get_absolute_url(self) -> str:
        return reverse("edit_movement", args=[self.uuid])

    @property
    def tags(self) -> list[str]:
        return list(filter(None, self.tag_lines.split("\n")))

    @tags.setter
    def tags(self, names: Iterable[str]) -> None:
        lines = "".join(f"\n{name}" for name in sorted(set(names)))
        self.tag_lines = lines and f"{lines}\n"

    @property
    def effect(self) -> int:
        """What it adds to all the wallets together, in its own wallet's currency."""
        if not (target := self.to_wallet):
            return self.amount
        # A move costs what did not arrive. An exchange sets its own rate, so it costs nothing.
        return self.amount + self.to_amount if target.currency == self.currency else 0
