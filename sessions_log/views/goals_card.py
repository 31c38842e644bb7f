"""The card that gives this month's progress, on the dashboard and on the goals page."""

import datetime as dt
import math
from dataclasses import dataclass
from decimal import Decimal

from django.urls import reverse
from django.utils.dates import MONTHS
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Player
from notation import formatting
from sessions_log.figures.goals import Month, Pace, days_in, days_left
from sessions_log.models.goals import VOLUMES
from sessions_log.queries.goals import goals_of, month_so_far


@dataclass(frozen=True)
class Meter:
    name: str
    label: str
    value: str
    filled: str  # a width in percent
    state: str
    rest: str = ""
    due: str = ""  # where an even pace would be tonight, in percent
    tone: str = ""
    hint: str = ""

    @property
    def link(self) -> str:
        rows = {"hours": {"show": "timed"}, "tournaments": {"kind": "tournament"}}
        query = {"period": "month", "whose": "all", "show": "sessions"} | rows.get(self.name, {})
        return reverse("log", query=query)


@dataclass(frozen=True)
class Card:
    month: str
    days_left: str
    meters: list[Meter]
    warning: str


def goals_card(owner: Player) -> Card | None:
    goals = goals_of(owner)
    wanted = {name: goal for name in VOLUMES if (goal := getattr(goals, name, None))}
    limit = goals.month_loss_limit if goals else None
    if not (wanted or limit):
        return None
    today = owner.today()
    month, days = month_so_far(owner, today), days_left(today)
    meters = [_volume(name, goal, month, today) for name, goal in wanted.items()]
    return Card(
        month=str(MONTHS[today.month]).capitalize(),
        days_left=ngettext("%d day left", "%d days left", days) % days
        if days > 1
        else _("last day"),
        meters=[*meters, _loss(limit, month.net, owner.currency)] if limit else meters,
        warning=_warning(limit, month.net, owner.currency) if limit else "",
    )


def _percent(part: int, whole: int) -> str:
    return f"{100 * min(max(part / whole, 0), 1):.1f}%"


def _hours(seconds: int) -> str:
    return formatting.duration(seconds) if seconds else "0h"


def _volume(name: str, goal: int, month: Month, today: dt.date) -> Meter:
    labels = {"hours": _("Hours"), "sessions": _("Sessions"), "tournaments": _("Tournaments")}
    is_hours = name == "hours"
    pace = Pace(getattr(month, name), goal * 3600 if is_hours else goal, today)

    def written(amount: int) -> str:
        return _hours(amount) if is_hours else formatting.number(amount)

    # From 100 hours only whole ones are written, so rounding up would look like the goal met.
    done = pace.done // 3600 * 3600 if is_hours and pace.done >= 100 * 3600 else pace.done
    if not pace.left:
        state = _("Goal met")
    elif pace.lead:
        state = (_("%s ahead") if pace.lead > 0 else _("%s behind")) % written(abs(pace.lead))
    else:
        state = _("On pace")
    return Meter(
        name=name,
        label=labels[name],
        value=_("%(done)s of %(goal)s") % {"done": written(done), "goal": written(pace.goal)},
        filled=_percent(pace.done, pace.goal),
        state=state,
        rest=_rest(pace, written(pace.left), is_hours) if pace.left else "",
        due=_percent(today.day, days_in(today)) if pace.left and days_left(today) > 1 else "",
        tone="" if pace.left else "win",
        hint=_untimed(month.untimed) if is_hours and month.untimed else "",
    )


def _rest(pace: Pace, left: str, is_hours: bool) -> str:
    """What is left a day, rounded up so that it reaches the goal. Under 1 a day, all of it."""
    if days_left(pace.today) == 1 or pace.a_day < 1:
        return _("%s to go") % left
    if is_hours:
        return _("%s a day to go") % _hours(60 * math.ceil(pace.a_day / 60))
    tenths = Decimal(math.ceil(10 * pace.a_day))
    return _("%s a day to go") % formatting.number(tenths / 10, 1, trim=True)


def _untimed(count: int) -> str:
    return ngettext(
        "%s session this month has no hours, so it adds none.",
        "%s sessions this month have no hours, so they add none.",
        count,
    ) % formatting.number(count)


def _loss(limit: int, net: int, currency: str) -> Meter:
    left = max(limit + net, 0)
    return Meter(
        name="loss",
        label=_("Loss limit"),
        value=_("%s left") % formatting.money(left, currency),
        filled=_percent(-net, limit),
        state=_("Net %s") % formatting.money(net, currency, signed=True),
        rest=_("Limit %s") % formatting.money(limit, currency),
        tone="muted",
    )


def _warning(limit: int, net: int, currency: str) -> str:
    over = -net - limit
    if over < 0:
        return ""
    if not over:
        return _("You have reached your loss limit for this month.")
    text = _("You are %s past your loss limit for this month. It may be time for a break.")
    return text % formatting.money(over, currency)
