import datetime as dt
from zoneinfo import ZoneInfo

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.http import HttpRequest
from django.utils import timezone
from django_htmx.middleware import HtmxDetails


class Player(AbstractUser):
    language = models.CharField(max_length=10, blank=True)  # blank follows the browser
    currency = models.CharField(max_length=8, default="USD")
    time_zone = models.CharField(max_length=64, default="UTC")
    is_demo = models.BooleanField(default=False)
    # Off until asked for or needed, so that other players never see these features.
    uses_wallets = models.BooleanField(default=False)
    uses_tickets = models.BooleanField(default=False)
    uses_staking = models.BooleanField(default=False)
    uses_stables = models.BooleanField(default=False)
    uses_balances = models.BooleanField(default=False)
    uses_goals = models.BooleanField(default=False)
    uses_taxes = models.BooleanField(default=False)

    def switch_on(self, extra: str) -> None:
        setattr(self, extra, True)
        Player.objects.filter(pk=self.pk, **{extra: False}).update(**{extra: True})

    def today(self) -> dt.date:
        return timezone.localdate(timezone=ZoneInfo(self.time_zone))


class SiteKey(models.Model):
    """A single row, with the generated secret key of a PostgreSQL site that configures none."""

    secret = models.CharField(max_length=200)

    def __str__(self) -> str:
        return "site key"


class PlayerRequest(HttpRequest):
    """For type annotations: the request of a logged-in player."""

    user: Player
    htmx: HtmxDetails
