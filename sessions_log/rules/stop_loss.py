"""When a stop-loss is passed. static/js/live/rules.js mirrors this, for use with no signal."""

import datetime as dt
from collections.abc import Iterable
from typing import NamedTuple

from sessions_log.rules.money import Amounts


class Limits(NamedTuple):
    session: int | None
    day: int | None


class Loss(NamedTuple):
    """What a session has cost so far, below zero for a win, and the day on which it started."""

    day: dt.date
    cents: int


def loss_of(amounts: Amounts) -> int:
    """The player's own part, with all that is in play counted as lost."""
    return amounts.in_play - (amounts.net or 0)


def passed(limits: Limits, session: Loss, others: Iterable[Loss]) -> dict[str, int]:
    """The loss for each limit that it exceeds, by the limit's name. Reaching one is not passing."""
    that_day = sum(each.cents for each in others if each.day == session.day)
    losses = {"session": session.cents, "day": session.cents + that_day}
    return {
        name: losses[name]
        for name, limit in limits._asdict().items()
        if limit and losses[name] > limit
    }
