from django.conf import settings
from django.db import models
from django.db.models import Q

from sessions_log.models.owned import rule

VOLUMES = ("hours", "sessions", "tournaments")
LOSS_LIMITS = ("session_stop_loss", "day_stop_loss", "month_loss_limit")


class Goals(models.Model):
    """A player's monthly goals and loss limits. Null is none."""

    owner = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    hours = models.PositiveIntegerField(null=True, blank=True)
    sessions = models.PositiveIntegerField(null=True, blank=True)
    tournaments = models.PositiveIntegerField(null=True, blank=True)
    # In the owner's currency.
    session_stop_loss = models.BigIntegerField(null=True, blank=True)
    day_stop_loss = models.BigIntegerField(null=True, blank=True)
    month_loss_limit = models.BigIntegerField(null=True, blank=True)

    class Meta:
        constraints = [
            rule("above_zero", Q(**{f"{name}__gt": 0 for name in (*VOLUMES, *LOSS_LIMITS)}))
        ]

    def __str__(self) -> str:
        return "goals"
