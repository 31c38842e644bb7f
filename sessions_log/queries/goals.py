"""A player's goals and loss limits."""

from django.db.models import QuerySet

from accounts.models import Player
from sessions_log.models import Goals
from sessions_log.models.compiled import Compiled, Slot


@Compiled
def _goals(owner: Slot) -> QuerySet[Goals]:
    return Goals.objects.filter(owner=owner)


def goals_of(owner: Player) -> Goals | None:
    """The goals that are in force. With the feature off there are none, and no query."""
    return stored_goals(owner) if owner.uses_goals else None


def stored_goals(owner: Player) -> Goals | None:
    """The same even with the feature off, for what must not lose them."""
    return next(iter(_goals.instances(owner.pk)), None)
