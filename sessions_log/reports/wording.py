"""Rates, chances and volumes as text, rounded to a sensible precision."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from calculators import games
from calculators.pokermath.evidence import MIN_SESSIONS
from calculators.pokermath.winrate import Estimate
from notation import formatting
from sessions_log.figures.skill import Measure, Unit

WIDE = 10  # a range this wide, in currency, bb/100 or points of ROI, is given in whole numbers


def rate(value: float, unit: Unit, currency: str, whole: bool = False) -> str:
    """`+$12.50`, `+4.20` (bb/100) or `+20.0%`."""
    if unit == Unit.ENTRY:
        return formatting.percent(value, 0 if whole else 1, signed=True)
    if unit == Unit.HUNDRED:
        return formatting.number(value, 0 if whole else 2, signed=True)
    return formatting.money(value * 100, currency, signed=True, whole=whole)


def ends(estimate: Estimate, unit: Unit, currency: str) -> dict[str, str]:
    """A range's `low` and `high`. Rounding never hides which side of zero an end is on."""
    low, high = (
        each * (100 if unit == Unit.ENTRY else 1) for each in (estimate.low, estimate.high)
    )
    whole = high - low >= WIDE and min(abs(low), abs(high)) >= 0.5
    return {end: rate(getattr(estimate, end), unit, currency, whole) for end in ("low", "high")}


def between(estimate: Estimate, unit: Unit, currency: str) -> str:
    return _("{low} to {high}").format(**ends(estimate, unit, currency))


def chance(share: float, is_certain: bool = False) -> str:
    """`4.4%` or `58%`. Only `is_certain` gives 100%, since a float rounds to 1 too soon."""
    if is_certain:
        return formatting.percent(1, 0)
    if share > 0.99:
        return ">\xa0" + formatting.percent(0.99, 0)
    if share < 0.001:
        return "<\xa0" + formatting.percent(0.001)
    return formatting.percent(share, 1 if share < 0.0995 else 0)


def sessions_to_go(measure: Measure) -> str:
    """`12 sessions to go` until there can be an estimate, or "" if there are enough."""
    left = MIN_SESSIONS - measure.sessions
    if left <= 0:
        return ""
    if measure.unit == Unit.ENTRY:
        words = ngettext("{count} tournament to go", "{count} tournaments to go", left)
    elif measure.unit == Unit.HOUR and measure.left_out:
        words = ngettext(
            "{count} session with hours to go", "{count} sessions with hours to go", left
        )
    else:
        words = ngettext("{count} session to go", "{count} sessions to go", left)
    return words.format(count=formatting.number(left))


def untimed(sessions: int) -> str:
    return ngettext(
        "{count} session has no hours, so it is in the net but not in the hourly.",
        "{count} sessions have no hours, so they are in the net but not in the hourly.",
        sessions,
    ).format(count=formatting.number(sessions))


def rough_volume(units: float, unit: Unit) -> str:
    """The volume as text, to two significant digits."""
    return volume(max(float(f"{units:.2g}"), 1), unit)


def volume(units: float, unit: Unit) -> str:
    if unit == Unit.HOUR:
        return games.format_hours(units)
    count = max(round(units * (100 if unit == Unit.HUNDRED else 1)), 1)
    words = {
        Unit.SESSION: ngettext("{count} session", "{count} sessions", count),
        Unit.HUNDRED: ngettext("{count} hand", "{count} hands", count),
        Unit.ENTRY: ngettext("{count} tournament", "{count} tournaments", count),
    }
    return words[unit].format(count=formatting.number(count))
