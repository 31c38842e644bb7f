from django.db import models
from django.utils import timezone

from sessions_log.models import Owned

LONGEST_NAME = 60


class Token(Owned):
    """A program's key to one player's log. The secret itself is never stored."""

    name = models.CharField(max_length=LONGEST_NAME)
    digest = models.CharField(max_length=64, unique=True)
    can_write = models.BooleanField(default=False)
    made = models.DateField(default=timezone.localdate)
    last_used = models.DateField(null=True, blank=True)  # a date: at most one write a day

    class Meta(Owned.Meta):
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name
