"""The filters of the dashboard and the log, which live in the address."""

import datetime as dt
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from django import forms
from django.db.models import Q
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from notation import formatting
from notation.fields import DayField
from sessions_log.forms.fields import KINDS, WHERE, NameField, PickField
from sessions_log.models import Wallet
from sessions_log.queries.names import names_of
from sessions_log.queries.selection import SHOWN, Selection
from sessions_log.rules.words import folded

ANY = ("", _("All"))
PERIODS = [
    ("", _("All time")),
    ("7-days", _("Last 7 days")),
    ("30-days", _("Last 30 days")),
    ("month", _("This month")),
    ("last-month", _("Last month")),
    ("year", _("This year")),
    ("last-year", _("Last year")),
]
NAMED = {"venue": _("Venue"), "game": _("Game"), "stakes": _("Stakes"), "tag": _("Tag")}
MOST_CHOICES = 300


def days_of(period: str, today: dt.date) -> tuple[dt.date | None, dt.date | None]:
    day = dt.timedelta(days=1)
    month, year = today.replace(day=1), today.replace(month=1, day=1)
    return {
        "7-days": (today - 6 * day, today),
        "30-days": (today - 29 * day, today),
        "month": (month, (month + 31 * day).replace(day=1) - day),
        "last-month": ((month - day).replace(day=1), month - day),
        "year": (year, year.replace(month=12, day=31)),
        "last-year": (year.replace(year=year.year - 1), year - day),
    }.get(period, (None, None))


class FilterForm(forms.Form):
    """A filter that cannot be read is reported and left out; the others still apply."""

    q = NameField(label=_("Search"), widget=forms.SearchInput({"placeholder": _("Search")}))
    period = forms.ChoiceField(label=_("Period"), choices=PERIODS, required=False)
    where = forms.ChoiceField(label=_("Where"), choices=[ANY, *WHERE], required=False)
    kind = forms.ChoiceField(label=_("Type"), choices=[ANY, *KINDS], required=False)
    show = forms.ChoiceField(
        choices=[(key, rows.label) for key, rows in SHOWN.items()],
        required=False,
        widget=forms.HiddenInput,
    )

    def __init__(self, data: Any, owner: Player) -> None:
        super().__init__(data)
        self.owner = owner
        names = names_of(owner)
        for name, label in NAMED.items():
            known = {each for each, _count in getattr(names, name).most_common(MOST_CHOICES)}
            options = sorted(known | {data.get(name, "")} - {""}, key=folded)
            widget = forms.Select(choices=[ANY, *((each, each) for each in options)])
            self.fields[name] = forms.CharField(
                label=label, required=False, strip=False, widget=widget
            )
        if len(wallets := Wallet.objects.filter(owner=owner)) > 1:
            self.fields["wallet"] = PickField(wallets, str(ANY[1]), label=_("Wallet"))
        self.fields["from"] = DayField(label=_("From"), required=False)
        self.fields["to"] = DayField(label=_("To"), required=False)

    def clean(self) -> None:
        first, last = self.cleaned_data.get("from"), self.cleaned_data.get("to")
        if first and last and first > last:
            self.add_error("to", _("The last day is before the first."))

    @cached_property
    def active(self) -> dict[str, Any]:
        self.is_valid()
        return {name: value for name, value in self.cleaned_data.items() if value}

    def selection(self) -> Selection:
        active = self.active
        first, last = days_of(active.get("period", ""), self.owner.today())
        first = max(filter(None, [first, active.get("from")]), default=None)
        last = min(filter(None, [last, active.get("to")]), default=None)
        selection = Selection().between(first, last).searched(active.get("q", ""))
        for name in ("kind", "game", "stakes"):
            if name in active:
                selection = selection.narrowed(Q(**{name: active[name]}))
        if venue := active.get("venue"):
            selection = selection.narrowed(Q(venue=venue), Q(venue=venue))
        if wallet := active.get("wallet"):
            selection = selection.narrowed(Q(wallet=wallet), Q(wallet=wallet) | Q(to_wallet=wallet))
        if where := active.get("where"):
            selection = selection.narrowed(Q(live=where == "live"))
        if tag := active.get("tag"):
            selection = selection.tagged(self.owner, tag)
        if show := active.get("show"):
            selection = selection.narrowed(SHOWN[show].sessions, SHOWN[show].movements)
        return selection

    @property
    def query(self) -> QueryDict:
        """The filters in force, for links."""
        query = QueryDict(mutable=True)
        query.update({name: self.data[name] for name in self.active})
        return query

    def folded_fields(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name not in ("q", "period")]

    def chips(self) -> Iterator[tuple[str, str]]:
        """Each filter in force that may be out of sight, with the query string that drops it."""
        for name, value in self.active.items():
            if name == "period":
                continue
            field, rest = self.fields[name], self.query
            del rest[name]
            if isinstance(field, forms.ChoiceField):
                yield dict(field.choices)[value], rest.urlencode()  # type: ignore[arg-type]
            else:
                text = formatting.day(value) if isinstance(value, dt.date) else value
                yield f"{field.label}: {text}", rest.urlencode()
