"""What a result card is of: a session, a month or a year."""

import datetime as dt
from calendar import monthrange
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from notation import formatting

_YEAR = "[1-9][0-9]{3}"


@dataclass(frozen=True, order=True)
class Span:
    """A month, or with no month a whole year."""

    year: int
    month: int = 0

    def __str__(self) -> str:
        if not self.month:
            return str(self.year)
        return formatting.day(self.days[0], "yMMMM")

    @property
    def days(self) -> tuple[dt.date, dt.date]:
        last = self.month or 12
        end = dt.date(self.year, last, monthrange(self.year, last)[1])
        return dt.date(self.year, self.month or 1, 1), end

    @property
    def key(self) -> str:
        return f"{self.year}-{self.month:02}" if self.month else str(self.year)

    @property
    def query(self) -> str:
        return f"{'month' if self.month else 'year'}={self.key}"


class CardForm(forms.Form):
    session = forms.UUIDField(
        required=False, error_messages={"invalid": _("That is not the address of a session.")}
    )
    month = forms.RegexField(
        rf"^{_YEAR}-(0[1-9]|1[0-2])\Z",
        required=False,
        error_messages={"invalid": _("Give the month as a year and a month, like 2026-03.")},
    )
    year = forms.RegexField(
        rf"^{_YEAR}\Z",
        required=False,
        error_messages={"invalid": _("Give the year in four digits, like 2026.")},
    )
    unit = forms.RegexField(
        r"^bb\Z",
        required=False,
        error_messages={"invalid": _("A card is in money, or with unit=bb in big blinds.")},
    )

    def clean(self) -> dict[str, Any]:
        if sum(bool(self.cleaned_data.get(name)) for name in ("session", "month", "year")) > 1:
            raise forms.ValidationError(_("A card is of one session, one month or one year."))
        return self.cleaned_data

    def span(self, today: dt.date) -> Span:
        """The month or year that was asked for, or else this month."""
        asked = self.cleaned_data.get("month") or self.cleaned_data.get("year")
        return Span(*map(int, asked.split("-"))) if asked else Span(today.year, today.month)
