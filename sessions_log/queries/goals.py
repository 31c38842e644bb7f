"""A player's goals and loss limits."""

import datetime as dt

from django.db.models import QuerySet

from accounts.models import Player
from sessions_log.figures.goals import Month, month_of
from sessions_log.models import Goals
from sessions_log.models.compiled import Compiled, Slot
from sessions_log.models.goals import LOSS_LIMITS
from sessions_log.queries.ledger import ledger_between
from sessions_log.rules.time import last_current_day, month_end


@Compiled
def _goals(owner: Slot) -> QuerySet[Goals]:
    return Goals.objects.filter(owner=owner)


def goals_of(owner: Player) -> Goals | None:
    """The goals that are in force. With the feature off there are none, and no query."""
    return stored_goals(owner) if owner.uses_goals else None


def stored_goals(owner: Player) -> Goals | None:
    """The same even with the feature off, for what must not lose them."""
    return next(iter(_goals.instances(owner.pk)), None)


def stored_limits(owner: Player) -> dict[str, int]:
    """The loss limits that are set, by name, even with the feature off."""
    goals = stored_goals(owner)
    return {name: cents for name in LOSS_LIMITS if (cents := getattr(goals, name, None))}


def month_so_far(owner: Player, today: dt.date) -> Month:
    """All of this month's play, whoever's money it was. Rows dated ahead are left out."""
    last = min(last_current_day(today), month_end(today))
    return month_of(ledger_between(owner, today.replace(day=1), last + dt.timedelta(1)))
