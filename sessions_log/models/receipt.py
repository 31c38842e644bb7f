from django.db import models
from django.utils import timezone

from sessions_log.models.owned import Owned


class Receipt(Owned):
    """Proof that the tap with this UUID was applied, so that a retry does nothing."""

    made = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.uuid)
