"""Setting a player's monthly goals and loss limits."""

from decimal import Decimal

from django.utils.translation import gettext as _

from accounts.models import Player
from notation.currencies import LARGEST_AMOUNT, smallest_unit
from sessions_log.models import Goals
from sessions_log.models.goals import LOSS_LIMITS, VOLUMES
from sessions_log.queries.goals import stored_limits
from sessions_log.rules.money import convert
from sessions_log.services import checks, storage

LARGEST_GOALS = {"hours": 31 * 24, "sessions": 100_000, "tournaments": 100_000}


def save_goals(owner: Player, goals: Goals) -> None:
    """Replace all of the player's goals and limits with these. The feature's flag is left alone."""
    values = {name: getattr(goals, name) for name in (*VOLUMES, *LOSS_LIMITS)}
    with storage.writing(owner):
        checks.refuse(goal_problems(goals, owner.currency))
        if any(values.values()):
            Goals.objects.update_or_create(owner=owner, defaults=values)
        else:
            Goals.objects.filter(owner=owner).delete()


def restate_limits(owner: Player, rate: Decimal) -> None:
    """Put the loss limits in the owner's new currency, at `rate`. None is rounded away."""
    unit = smallest_unit(owner.currency)
    limits = {
        name: min(max(convert(cents, rate, owner.currency), unit), LARGEST_AMOUNT // unit * unit)
        for name, cents in stored_limits(owner).items()
    }
    if limits:
        Goals.objects.filter(owner=owner).update(**limits)


def goal_problems(goals: Goals, currency: str) -> checks.Problems:
    for name in (*VOLUMES, *LOSS_LIMITS):
        if (value := getattr(goals, name)) is None:
            continue
        if value <= 0:
            yield name, _("Enter a number above zero, or leave this blank.")
        elif name in LOSS_LIMITS:
            yield from checks.amount_problems(name, value, currency)
        elif value > LARGEST_GOALS[name]:
            yield name, _("That is more than a month can hold.")
