"""Template filters for `formatting`. They are built in, so no template needs to load them."""

from django import template
from django.utils.html import escape
from django.utils.safestring import SafeString

from notation import formatting
from notation.formatting import Number

register = template.Library()
register.filter("number", formatting.number)
register.filter("percent", formatting.percent)
register.filter("ordinal", formatting.ordinal)
register.filter("money", formatting.money)
register.filter("hours", formatting.hours)
register.filter("duration", formatting.duration)
register.filter("day", formatting.day)
register.filter("clock", formatting.clock)
register.filter("symbol", formatting.symbol)


@register.filter
def trimmed(value: Number | None, places: int = 2) -> str:
    return formatting.number(value, places, trim=True)


@register.filter
def signed_money(cents: Number | None, currency: str) -> str:
    return formatting.money(cents, currency, signed=True)


def coloured(text: str) -> str:
    """The text in a span that is coloured as a win or a loss by its leading sign."""
    if text == formatting.DASH:
        return text
    tone = {"+": "win", "−": "loss"}.get(text[0], "even")
    return SafeString(f'<span class="{tone}">{escape(text)}</span>')


@register.filter
def result(cents: Number | None, currency: str) -> str:
    return coloured(formatting.money(cents, currency, signed=True))


@register.filter
def result_number(value: Number | None, places: int = 1) -> str:
    return coloured(formatting.number(value, places, signed=True))


@register.filter
def result_percent(share: Number | None, places: int = 1) -> str:
    return coloured(formatting.percent(share, places, signed=True))
