"""Rates and volumes in words."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from calculators import games
from notation import formatting
from sessions_log.figures.skill import Unit


def rate(value: float, unit: Unit, currency: str) -> str:
    """`+$12.50`, `+4.20` (bb/100) or `+20.0%`."""
    if unit == Unit.ENTRY:
        return formatting.percent(value, signed=True)
    if unit == Unit.HUNDRED:
        return formatting.number(value, 2, signed=True)
    return formatting.money(value * 100, currency, signed=True)


def between(low: float, high: float, unit: Unit, currency: str) -> str:
    return _("{low} to {high}").format(
        low=rate(low, unit, currency), high=rate(high, unit, currency)
    )


def volume(units: float, unit: Unit) -> str:
    if unit == Unit.HOUR:
        return games.spell_hours(units)
    count = max(round(units * (100 if unit == Unit.HUNDRED else 1)), 1)
    words = {
        Unit.SESSION: ngettext("{count} session", "{count} sessions", count),
        Unit.HUNDRED: ngettext("{count} hand", "{count} hands", count),
        Unit.ENTRY: ngettext("{count} tournament", "{count} tournaments", count),
    }
    return words[unit].format(count=formatting.number(count))
