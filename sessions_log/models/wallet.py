from typing import Any

from django.db import models
from django.utils.translation import gettext as _

from sessions_log.models.owned import Owned
from sessions_log.models.stable import Stable
from sessions_log.rules.limits import LONGEST_WALLET_NAME
from sessions_log.rules.rates import Rate


class RateState(models.TextChoices):
    NOT_NEEDED = ""
    FOUND = "found"
    PROVISIONAL = "provisional"
    STATED = "stated"


class Rated(Owned):
    """A dated amount with exchange rates. `home_…` columns hold it in the owner's currency."""

    currency: Any  # a column of a wallet, and a property of its rows
    date = models.DateField()
    # One rate for each currency that the owner has had, so that changing back loses none.
    rates = models.JSONField(default=dict)
    rate_state = models.CharField(max_length=12, choices=RateState, default="", blank=True)

    class Meta(Owned.Meta):
        abstract = True

    def rate_to(self, currency: str) -> Rate | None:
        """The stored rate into `currency`, or None if there is none or it is out of date.

        Changing the row's currency voids any rate. Changing its date voids only a looked-up one.
        """
        stored = self.rates.get(currency)
        rate = Rate.load(stored)
        if not rate or stored["of"] != self.currency:
            return None
        return rate if rate.stated or stored["for"] == self.date.isoformat() else None

    def set_rate(self, currency: str, rate: Rate | None) -> None:
        others = {code: stored for code, stored in self.rates.items() if code != currency}
        row = {"of": self.currency, "for": self.date.isoformat()}
        self.rates = others | {currency: rate.stored() | row} if rate else others


class Wallet(Rated):
    """Where money sits, in one currency. `date` and `rates` are those of the starting balance."""

    # Blank for the main wallet, which every player has.
    name = models.CharField(max_length=LONGEST_WALLET_NAME, blank=True)
    currency = models.CharField(max_length=8)
    starting_balance = models.BigIntegerField(default=0)
    home_starting_balance = models.BigIntegerField(default=0)
    latest_rates = models.JSONField(default=dict)  # typed by the player, to value the balance
    stable = models.ForeignKey(  # null if the money is the player's own
        Stable, models.RESTRICT, null=True, blank=True, related_name="wallets"
    )

    class Meta(Rated.Meta):
        ordering = ["id"]
        constraints = [
            *Rated.Meta.constraints,
            models.UniqueConstraint(fields=["owner", "name", "currency"], name="wallet_name"),
        ]

    def __str__(self) -> str:
        return f"{self.with_currency} · {self.stable}" if self.stable else self.with_currency

    @property
    def with_currency(self) -> str:
        return f"{self.title} ({self.currency})"

    @property
    def title(self) -> str:
        return self.name or _("Main wallet")

    def is_like(self, other: "Wallet") -> bool:
        """Whether both hold the same owner's money in one currency, so a ticket can cross."""
        return (self.currency, self.stable_id) == (other.currency, other.stable_id)


class EcbDay(models.Model):
    """A day of the European Central Bank's rates that is newer than the bundled history."""

    date = models.DateField(primary_key=True)
    prices = models.JSONField()

    def __str__(self) -> str:
        return str(self.date)
