"""A session's periods, rebuys, backers and tags."""

from decimal import Decimal
from uuid import UUID, uuid4, uuid5

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from notation import formatting
from sessions_log.models.owned import rule
from sessions_log.models.session import Session
from sessions_log.rules import staking
from sessions_log.rules.limits import LONGEST_NAME, LONGEST_TAG


class Period(models.Model):
    """A stretch at the table, in epoch seconds. Breaks and further days make more of them."""

    session = models.ForeignKey(Session, models.CASCADE, related_name="periods")
    uuid = models.UUIDField(default=uuid4)
    start = models.BigIntegerField()
    end = models.BigIntegerField(null=True, blank=True)  # null while the timer runs

    class Meta:
        ordering = ["start", "id"]
        constraints = [
            rule("in_order", Q(end__gte=F("start"))),
            models.UniqueConstraint(fields=["session"], condition=Q(end=None), name="one_timer"),
        ]

    def __str__(self) -> str:
        return f"{self.start}–{self.end}"


class Rebuy(models.Model):
    """A part of the session's buy-in. In a tournament a rebuy is an entry and an add-on is not."""

    class Kind(models.TextChoices):
        REBUY = "rebuy", _("Rebuy")
        ADD_ON = "add_on", _("Add-on")

    session = models.ForeignKey(Session, models.CASCADE, related_name="rebuys")
    uuid = models.UUIDField(default=uuid4)
    kind = models.CharField(max_length=6, choices=Kind, default=Kind.REBUY)
    amount = models.BigIntegerField()
    at = models.BigIntegerField(null=True, blank=True)  # epoch seconds

    class Meta:
        ordering = ["id"]
        constraints = [rule("amount", Q(amount__gte=0))]

    def __str__(self) -> str:
        return self.get_kind_display()


class Stake(models.Model):
    """Action sold to a backer, or swapped with another player."""

    class Kind(models.TextChoices):
        SOLD = "sold", _("Sold")
        SWAP = "swap", _("Swap")

    session = models.ForeignKey(Session, models.CASCADE, related_name="backers")
    uuid = models.UUIDField(default=uuid4)
    kind = models.CharField(max_length=4, choices=Kind, default=Kind.SOLD)
    backer = models.CharField(max_length=LONGEST_NAME)
    percent = models.DecimalField(max_digits=7, decimal_places=4)
    markup = models.DecimalField(max_digits=6, decimal_places=4, default=Decimal(1))
    their_cash_out = models.BigIntegerField(default=0)  # in a swap
    # An amount, not a flag: a backer may pay up front, and a result may be corrected later.
    handed_over = models.BigIntegerField(default=0)  # paid to the backer; negative if received
    payments = models.JSONField(default=list)  # those that make up `handed_over`

    class Meta:
        ordering = ["id"]
        constraints = [
            rule("terms", Q(percent__gt=0, percent__lte=100, markup__gte=0, their_cash_out__gte=0))
        ]

    def __str__(self) -> str:
        return self.backer

    @property
    def share(self) -> str:
        """Such as `20% × 1.2`."""
        share = formatting.share(self.percent)
        if self.kind == self.Kind.SOLD and self.markup != 1:
            share += f" × {formatting.number(self.markup, 4, trim=True)}"
        return share

    @property
    def with_terms(self) -> str:
        return f"{self.backer} {self.share}"

    def terms(self, session: Session) -> staking.Terms:
        cash_out, currency = session.cash_out or 0, session.currency
        if self.kind == self.Kind.SOLD:
            return staking.sold(self.percent, self.markup, session.buy_in or 0, cash_out, currency)
        theirs = 0 if session.cash_out is None else self.their_cash_out
        return staking.swapped(self.percent, theirs, cash_out, currency)

    @property
    def stored_terms(self) -> staking.Terms:
        return self.terms(self.session)

    @property
    def owed(self) -> int:
        """What the player owes the backer. Negative if the backer owes the player."""
        return -self.stored_terms.to_player - self.handed_over

    @property
    def paid(self) -> list[staking.Payment]:
        """The payments, oldest first. A total from release 0.1.0 is one with no date."""
        listed = [staking.Payment.load(each) for each in self.payments]
        if rest := self.handed_over - sum(each.amount for each in listed):
            return [staking.Payment(uuid5(self.session.uuid, self.uuid.hex), None, rest), *listed]
        return listed

    def pay(self, payment: staking.Payment) -> None:
        self.payments = [*self.payments, payment.stored()]
        self.handed_over += payment.amount

    def undo_payment(self, uuid: UUID) -> None:
        kept = [each for each in self.paid if each.uuid != uuid]
        self.payments = [each.stored() for each in kept if each.date]
        self.handed_over = sum(each.amount for each in kept)


class Tag(models.Model):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.CharField(max_length=LONGEST_TAG)
    sessions: "models.ManyToManyField[Session, Tagging]" = models.ManyToManyField(
        Session, through="Tagging", related_name="tags"
    )

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["owner", "name"], name="tag_name")]

    def __str__(self) -> str:
        return self.name


class Tagging(models.Model):
    session = models.ForeignKey(Session, models.CASCADE, related_name="taggings")
    tag = models.ForeignKey(Tag, models.CASCADE, related_name="taggings", db_index=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tag", "session"], name="tagged_once")]

    def __str__(self) -> str:
        return str(self.tag)
