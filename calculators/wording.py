"""Formatting for the sentences and numbers in a calculator's answer."""

from typing import TYPE_CHECKING, TypeAlias

from django.utils.html import escape, format_html
from django.utils.safestring import mark_safe

from notation import formatting
from notation.filters import coloured
from notation.formatting import Number

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Text: TypeAlias = "StrOrPromise"


def fill_in_bold(sentence: str, **figures: str) -> str:
    """The sentence as HTML, with its placeholders filled in bold."""
    bold = {name: format_html("<b>{}</b>", figure) for name, figure in figures.items()}
    return mark_safe(escape(sentence).format(**bold))


def with_aside(text: Text, aside: Text) -> str:
    return format_html("{} <small>{}</small>", text, aside)


def chance(share: float | None, places: int = 2) -> str:
    """A probability as a percentage. One that would round to 0% or 100% shows as `<` or `>`."""
    step = 10.0 ** -(places + 2)
    if share is not None and share < step / 2:
        return "<\xa0" + formatting.percent(step, places)
    if share is not None and 1 - step / 2 <= share < 1:
        return ">\xa0" + formatting.percent(1 - step, places)
    return formatting.percent(share, places)


def figure(value: Number | None, places: int = 2) -> str:
    """A number with no trailing zeros, and with no decimals from 1,000 up."""
    return formatting.number(value, 0 if value and abs(float(value)) >= 1000 else places, trim=True)


def gain(value: Number, places: int = 2) -> str:
    """A signed number as HTML, coloured as a win or a loss."""
    return coloured(formatting.number(value, places, signed=True))
