"""The filters of the dashboard and the log, kept in the query string."""

import datetime as dt
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.db.models import Q
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from notation import formatting
from notation.fields import DayField
from sessions_log.figures.diary import AT_THE_TABLES, WITHHELD
from sessions_log.forms.fields import KINDS, WHERE, NameField, PickField
from sessions_log.models import FORMAT_LABELS, Stable, Wallet
from sessions_log.queries.dimensions import DIMENSIONS
from sessions_log.queries.names import names_of
from sessions_log.queries.selection import ALL, OWN, SHOW_FILTERS, Selection, Whose
from sessions_log.queries.stables import stables_of
from sessions_log.rules.formats import Format
from sessions_log.rules.time import month_end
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
_PANEL = ("where", "kind", *NAMED, "format", "wallet", "from", "to")
MOST_CHOICES = 300
_BY_RESULT = ("winning", "losing", "bounties", WITHHELD, *AT_THE_TABLES)  # values of `show`
LAYOUT_PARAMETERS = ("sort", "select", "by", "risk")  # kept when a filter is removed


def days_of(period: str, today: dt.date) -> tuple[dt.date | None, dt.date | None]:
    """The first and last day of a named period, or None twice for all time."""
    day = dt.timedelta(days=1)
    month, year = today.replace(day=1), today.replace(month=1, day=1)
    return {
        "7-days": (today - 6 * day, today),
        "30-days": (today - 29 * day, today),
        "month": (month, month_end(today)),
        "last-month": ((month - day).replace(day=1), month - day),
        "year": (year, year.replace(month=12, day=31)),
        "last-year": (year.replace(year=year.year - 1), year - day),
    }.get(period, (None, None))


def whose_key(whose: Whose) -> str:
    """The value of the `whose` parameter."""
    return str(whose.uuid) if isinstance(whose, Stable) else whose


class FilterForm(forms.Form):
    """A filter that cannot be read is reported and left out; the others still apply."""

    q = NameField(label=_("Search"), widget=forms.SearchInput({"placeholder": _("Search")}))
    period = forms.ChoiceField(label=_("Period"), choices=PERIODS, required=False)
    where = forms.ChoiceField(label=_("Where"), choices=[ANY, *WHERE], required=False)
    kind = forms.ChoiceField(label=_("Type"), choices=[ANY, *KINDS], required=False)
    show = forms.ChoiceField(
        choices=[(key, rows.label) for key, rows in SHOW_FILTERS.items()],
        required=False,
        widget=forms.HiddenInput,
    )

    def __init__(self, data: Any, owner: Player, usual: Whose = ALL) -> None:
        """`usual` is whose money the page shows unless the query string says."""
        super().__init__(data)
        self.owner, self.usual = owner, usual
        if data.get("whose"):
            self.fields["whose"] = forms.ChoiceField(
                label=_("Whose money"),
                choices=[(key, key) for key in self._owners],
                widget=forms.HiddenInput,
            )
        for name, label in NAMED.items():
            self.fields[name] = forms.CharField(label=label, required=False, strip=False)
        self.fields["format"] = forms.ChoiceField(
            label=_("Format"), choices=[ANY, *FORMAT_LABELS.items()], required=False
        )
        if data.get("wallet"):
            self._add_wallets()
        self.fields["from"] = DayField(label=_("From"), required=False)
        self.fields["to"] = DayField(label=_("To"), required=False)
        # The filters that a report's rows link to have no control, only a chip.
        for each in DIMENSIONS.values():
            for name, choices in ((each.key, each.values), (each.missing_key, ["1"])):
                if name in data and name not in self.fields:
                    self.fields[name] = forms.ChoiceField(
                        label=each.title,
                        choices=[(value, value) for value in choices],
                        required=False,
                        widget=forms.HiddenInput,
                    )

    @cached_property
    def stables(self) -> list[Stable]:
        return stables_of(self.owner)

    @property
    def _owners(self) -> dict[str, Whose]:
        return {OWN: OWN, **{str(each.uuid): each for each in self.stables}, ALL: ALL}

    @property
    def whose(self) -> Whose:
        """The owner asked for, or else that of the wallet asked for, or else the usual one."""
        self.is_valid()
        if asked := self.cleaned_data.get("whose"):
            return self._owners[asked]
        wallet = self.cleaned_data.get("wallet")
        return wallet.stable if wallet and wallet.stable and self.usual == OWN else self.usual

    @property
    def whose_parameter(self) -> dict[str, str]:
        """Links always name it, since the page that they lead to may have another `usual`."""
        return {"whose": whose_key(self.whose)} if self.stables else {}

    @property
    def whose_asked(self) -> str:
        """`?whose=…` if the player chose, for a link to a page that may keep its own `usual`."""
        self.is_valid()
        return f"?whose={key}" if (key := self.cleaned_data.get("whose")) else ""

    @property
    def asked(self) -> str:
        """The same with the active filters."""
        return f"?{self.query_with()}" if self.active else self.whose_asked

    @property
    def is_all_play(self) -> bool:
        return self.whose == ALL or not self.stables

    def owners(self) -> list[tuple[object, str, bool]]:
        """The switch between owners: each label and query string, and whether it is on show."""
        labels: dict[Whose, object] = {OWN: _("My money"), ALL: _("All play")}
        layout = {name: self.data.get(name, "") for name in LAYOUT_PARAMETERS}
        return [
            (
                labels.get(each, each),
                self.query_with(**layout, whose=key, wallet=""),
                each == self.whose,
            )
            for key, each in self._owners.items()
            if self.stables
        ]

    def _add_wallets(self) -> None:
        if len(wallets := Wallet.objects.filter(owner=self.owner)) > 1:
            self.fields["wallet"] = PickField(wallets, str(ANY[1]), label=_("Wallet"))

    def clean(self) -> None:
        first, last = self.cleaned_data.get("from"), self.cleaned_data.get("to")
        if first and last and first > last:
            self.add_error("to", _("The last day is before the first."))

    @cached_property
    def active(self) -> dict[str, Any]:
        """The filters in use. Whose money it is is no filter."""
        self.is_valid()
        cleaned = self.cleaned_data
        return {name: value for name, value in cleaned.items() if value and name != "whose"}

    def selection(self, without: str = "") -> Selection:
        active = {name: value for name, value in self.active.items() if name != without}
        selection = Selection(whose=self.whose)
        selection = selection.between(*days_of(active.get("period", ""), self.owner.today()))
        selection = selection.between(active.get("from"), active.get("to"))
        selection = selection.searched(active.get("q", ""))
        if kind := active.get("kind"):
            selection = selection.narrowed(Q(kind=kind))
        if wallet := active.get("wallet"):
            selection = selection.narrowed(Q(wallet=wallet), Q(wallet=wallet) | Q(to_wallet=wallet))
        for each in DIMENSIONS.values():
            if each.key in active:
                selection = each.narrow(selection, active[each.key], self.owner)
            if each.missing_key in active:
                selection = selection.narrowed(each.missing(self.owner))
        if show := active.get("show"):
            selection = selection.narrowed(
                SHOW_FILTERS[show].sessions, SHOW_FILTERS[show].movements
            )
        return selection

    @property
    def query(self) -> QueryDict:
        """The active filters, for links."""
        query = QueryDict(mutable=True)
        query.update({name: self.data[name] for name in self.active} | self.whose_parameter)
        return query

    def query_with(self, **filters: str) -> str:
        """The active filters and these, as a query string. A blank one is dropped."""
        wanted = {name: self.data[name] for name in self.active} | self.whose_parameter | filters
        return urlencode({name: value for name, value in wanted.items() if value})

    def picks_by_result(self, tournaments: bool) -> bool:
        """Whether the filters select sessions by their result, which biases any win rate."""
        caused = (key in self.active for key, each in DIMENSIONS.items() if each.follows_result)
        return self.active.get("show") in _BY_RESULT or (tournaments and any(caused))

    @property
    def uses_panel(self) -> bool:
        return any(self.data.get(name) for name in _PANEL)

    def panel(self) -> list[forms.BoundField]:
        """The fields behind the Filters button. Each offers only what the player has."""
        names = names_of(self.owner)
        choices: dict[str, list[tuple[str, Any]]] = {}
        for name in NAMED:
            known = {each for each, _count in getattr(names, name).most_common(MOST_CHOICES)}
            options = sorted(known | {self.data.get(name, "")} - {""}, key=folded)
            choices[name] = [(each, each) for each in options]
        formats = {*names.format, self.data.get("format")}
        choices["format"] = [each for each in FORMAT_LABELS.items() if each[0] in formats]
        if names.format.keys() <= {Format.REGULAR} and not self.data.get("format"):
            choices["format"] = []
        for name, offered in choices.items():
            self.fields[name].widget = forms.Select(choices=[ANY, *offered])
        self._add_wallets()
        return [self[name] for name in _PANEL if name in self.fields and choices.get(name, True)]

    def carried(self) -> list[tuple[str, str]]:
        """The parameters that have no control, and must outlast a change to those that do."""
        hidden = [name for name, field in self.fields.items() if field.widget.is_hidden]
        names = [*hidden, *LAYOUT_PARAMETERS]
        return [(name, self.data[name]) for name in names if self.data.get(name)]

    def left_out(self) -> list[tuple[object, object]]:
        """The label of each filter that could not be read, and why."""
        return [
            (self.fields[name].label, error)
            for name, errors in self.errors.items()
            for error in errors
        ]

    def chips(self) -> list[tuple[str, str]]:
        """A label for each active filter but the period, with the query string that drops it."""
        layout = {name: self.data.get(name, "") for name in LAYOUT_PARAMETERS}
        return [
            (self._chip_label(name, value), self.query_with(**layout, **{name: ""}))
            for name, value in self.active.items()
            if name != "period"
        ]

    def _chip_label(self, name: str, value: Any) -> str:
        field = self.fields[name]
        if name in self.base_fields and isinstance(field, forms.ChoiceField):
            return str(dict(field.choices)[value])  # type: ignore[arg-type]
        if name in DIMENSIONS:
            value = DIMENSIONS[name].label(value, self.owner.currency)
        elif isinstance(field, forms.ChoiceField):
            value = _("not recorded")
        return f"{field.label}: {formatting.day(value) if isinstance(value, dt.date) else value}"
