"""What a tap does to a session's time. Taps may arrive late, after another device's."""

from django.utils.translation import gettext as _

from sessions_log.live.tap import Action, NeedsAnswer, Tap, when
from sessions_log.models import Period
from sessions_log.rules import time
from sessions_log.rules.clock import OVERNIGHT, SAME_MOMENT
from sessions_log.services.draft import Draft


def stop(draft: Draft, tap: Tap) -> None:
    """End the period in play, for a pause, a bag or a cash-out."""
    if not draft.periods:
        return
    last, moment = draft.periods[-1], stopped_at(draft, tap)
    finished = draft.session.net is not None
    if last.end is None:
        if tap.at >= last.start - SAME_MOMENT:
            last.end = _end_of(last, draft, tap)
            return
    elif abs(moment - last.end) <= SAME_MOMENT or (
        moment > last.end and tap.action != Action.PAUSE and not finished
    ):
        return
    _require_force(draft, tap)
    index = _index_at(draft, moment)
    period, later = draft.periods[index], draft.periods[index + 1 :]
    was, period.end = period.end, _end_of(period, draft, tap)
    if tap.action == Action.FINISH:
        del draft.periods[index + 1 :]
    elif tap.is_resumed_later and finished and not later and was and was > period.end:
        # This is only a break: the queued resume will move this new period's start.
        draft.periods.append(Period(start=period.end, end=was))


def resume(draft: Draft, tap: Tap) -> None:
    periods, finished = draft.periods, draft.session.net is not None
    last = periods[-1] if periods else None
    if not last or (last.end is not None and tap.at >= last.end - SAME_MOMENT):
        start = max(tap.at, last.end or 0) if last else tap.at
        periods.append(Period(start=start, end=start if finished else None))
        return
    if last.end is None and abs(tap.at - last.start) <= SAME_MOMENT:
        return
    _require_force(draft, tap)
    index = _index_at(draft, tap.at)
    end = periods[index].end
    if end is not None and end <= tap.at:
        periods[index + 1].start = tap.at
    elif index:
        periods[index].start = tap.at
    if not finished:
        last.end = None


def stopped_at(draft: Draft, tap: Tap) -> int:
    """When play stopped: the player's answer, the start of the current break, or the tap's time."""
    if tap.ended and tap.ended.tzinfo:
        return int(tap.ended.timestamp())
    if tap.ended:
        return time.epoch(tap.ended.date(), tap.ended.time(), _zone(draft, tap))
    end = draft.periods[-1].end if draft.periods else None
    if end and tap.resting_since and abs(end - tap.resting_since) <= SAME_MOMENT:
        return end  # a cash-out during a break
    return tap.at


def _end_of(period: Period, draft: Draft, tap: Tap) -> int:
    moment = stopped_at(draft, tap)
    if tap.ended:
        doubtful = not period.start - SAME_MOMENT <= moment <= tap.at + SAME_MOMENT
    else:
        doubtful = moment - period.start >= OVERNIGHT and not tap.played_through
    if doubtful:
        since = when(period.start, _zone(draft, tap))
        raise NeedsAnswer(left_running() % {"since": since}, "ended")
    return max(period.start, min(moment, tap.at))


def left_running() -> str:
    return _("This timer has been running since %(since)s. When did you stop playing?")


def _require_force(draft: Draft, tap: Tap) -> None:
    """Raise NeedsAnswer about a conflict with another device, unless the player has confirmed."""
    if tap.force:
        return
    last = draft.periods[-1]
    if last.end is None:
        text = _("On another device, this timer has been running since %s.")
    else:
        text = _("On another device, this timer was stopped on %s.")
    moment = when(last.end or last.start, _zone(draft, tap))
    raise NeedsAnswer(text % moment, "force", draft.session.get_absolute_url())


def _index_at(draft: Draft, moment: int) -> int:
    return max(0, sum(period.start <= moment for period in draft.periods) - 1)


def _zone(draft: Draft, tap: Tap) -> str:
    return tap.zone or draft.session.time_zone
