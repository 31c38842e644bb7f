"""One tournament of an evening."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from notation.fields import CountField, MoneyField, TypedClockField
from sessions_log.forms.fields import NameField, PickField
from sessions_log.models import Wallet

DETAILS = ("place", "field_size", "entries", "bounties", "start_time", "end_time")


class LineForm(forms.Form):
    name = NameField(label=_("Tournament"), suggest="tournament-names")
    buy_in = MoneyField(label=_("Buy-in"), required=True)  # of one entry
    cash_out = MoneyField(label=_("Prize"))
    place = CountField(label=_("Place"), least=1)
    field_size = CountField(label=_("Field"), least=1)
    entries = CountField(label=_("Entries"), least=1, most=1000)
    bounties = MoneyField(label=_("Bounties"))
    start_time = TypedClockField(label=_("Start"))
    end_time = TypedClockField(label=_("End"))
    venue = NameField(label=_("Site"), suggest="venue-names")
    skip = forms.BooleanField(label=_("Not played"), required=False)

    def __init__(self, data: Any, prefix: str, wallets: list[Wallet]) -> None:
        super().__init__(data, prefix=prefix, empty_permitted=True, use_required_attribute=False)
        if len(wallets) > 1:
            self.fields["wallet"] = PickField(wallets, str(_("As above")), label=_("Wallet"))
        placeholders = {"name": _("Name"), "cash_out": "0", "entries": "1", "venue": _("As above")}
        for name, placeholder in placeholders.items():
            self.fields[name].widget.attrs["placeholder"] = placeholder
        for name in {"venue", "wallet"}.intersection(self.fields):
            self.fields[name].widget.attrs["data-in-summary"] = True  # a kept draft stays folded

    def has_changed(self) -> bool:
        """A line that was not played counts as blank, so it is neither checked nor saved."""
        return not self["skip"].data and super().has_changed()

    def typed(self, name: str) -> str:
        return " ".join((self[name].data or "").split())

    @property
    def details(self) -> list[forms.BoundField]:
        return [self[name] for name in (*DETAILS, "venue", "wallet") if name in self.fields]

    @property
    def is_open(self) -> bool:
        """Whether the fold holds an error, or a value that `where` does not show."""
        return any(map(self.typed, DETAILS)) or any(field.errors for field in self.details)

    @property
    def where(self) -> str:
        """The line's own site and wallet, for the top of its fold."""
        field = self.fields.get("wallet")
        wallet = isinstance(field, PickField) and field.things.get(self.typed("wallet"))
        return " · ".join(str(each) for each in (self.typed("venue"), wallet) if each)
