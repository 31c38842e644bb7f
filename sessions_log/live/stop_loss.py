"""What the timer says of a stop-loss, and what a device needs to say the same by itself."""

import datetime as dt
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _

from accounts.models import Player
from notation import formatting
from sessions_log.models import Receipt, Session
from sessions_log.queries.goals import goals_of
from sessions_log.rules import clock, time
from sessions_log.rules.money import Amounts
from sessions_log.rules.stop_loss import Limits, Loss, loss_of, passed

_A_DAY = dt.timedelta(days=1)


def limits_of(owner: Player) -> Limits | None:
    goals = goals_of(owner)
    limits = Limits(goals.session_stop_loss, goals.day_stop_loss) if goals else None
    return limits if limits and any(limits) else None


def mention(owner: Player, timer: UUID) -> str:
    """A sentence for each stop-loss that this session is past, or "" if there is none."""
    if not (limits := limits_of(owner)):
        return ""
    days = Session.objects.filter(owner=owner, uuid=timer, state__in=Session.TIMED)
    losses = {uuid: loss for uuid, loss, _ in _losses(owner, days.values_list("date", flat=True))}
    if not (own := losses.pop(timer, None)):
        return ""
    return " ".join(
        _sentences()[name]
        % {
            "loss": formatting.money(cents, owner.currency),
            "limit": formatting.money(getattr(limits, name), owner.currency),
        }
        for name, cents in passed(limits, own, losses.values()).items()
    )


def for_device(owner: Player, limits: Limits, timed: Sequence[Session]) -> dict[str, Any]:
    """See static/js/live/stop_loss.js. The device adds its timers and waiting taps to `days`."""
    today = time.local(round(clock.now()), owner.time_zone).date()
    # In the device's time zone it may be yesterday or tomorrow.
    near = {today - _A_DAY, today, today + _A_DAY, *(session.date for session in timed)}
    timers = {session.uuid: _day_and_rate(session, owner) for session in timed}
    days, counted = Counter[str](), []
    for uuid, loss, was_tapped in _losses(owner, near if limits.day else ()):
        if uuid not in timers:
            days[str(loss.day)] += loss.cents
            if was_tapped:  # a device that lost the reply still holds its taps
                counted.append(str(uuid))
    return {
        "limits": limits._asdict(),
        "sentences": _sentences(),
        "zone": owner.time_zone,
        "timers": {str(uuid): each for uuid, each in timers.items()},
        "days": days,
        "counted": counted,
    }


def _day_and_rate(session: Session, owner: Player) -> dict[str, str | None]:
    rate = session.rate_to(owner.currency)
    return {"day": str(session.date), "rate": f"{rate.value:f}" if rate else None}


def _losses(owner: Player, days: Iterable[dt.date]) -> Iterable[tuple[UUID, Loss, bool]]:
    """Each session of these days, in the player's currency, and whether a tap started it."""
    on_a_day = Q(pk__in=[])
    for day in days:
        on_a_day |= Q(position__range=(time.first_position(day), time.position(day)))
    rows = Session.objects.filter(on_a_day, owner=owner).values_list(
        *("uuid", "date", "state", "home_net", "home_buy_in", "home_expenses", "home_staking"),
        Exists(Receipt.objects.filter(owner=owner, uuid=OuterRef("uuid"))),
    )
    for uuid, day, state, net, buy_in, expenses, staking, was_tapped in rows:
        if state == Session.State.FINISHED:
            amounts = Amounts(result=net)
        else:
            amounts = Amounts(buy_in, expenses=expenses, staking=staking)
        yield uuid, Loss(day, loss_of(amounts)), was_tapped


def _sentences() -> dict[str, str]:
    return {
        "session": _("This session has cost %(loss)s so far, past your stop-loss of %(limit)s."),
        "day": _(
            "With what is in play, the day is down %(loss)s, past your stop-loss of %(limit)s."
        ),
    }
