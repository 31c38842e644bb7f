"""One backer's share, typed once for many sessions, and the series that it is sold of."""

from copy import deepcopy
from decimal import Decimal
from functools import cached_property
from typing import Any
from uuid import UUID

from django import forms
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from notation.fields import DayField
from sessions_log.forms.fields import KINDS, WHERE, SwitchField
from sessions_log.forms.filters import ANY
from sessions_log.forms.parts import StakeForm
from sessions_log.forms.questions import AskingForm
from sessions_log.forms.session_questions import about_markup
from sessions_log.models import Session, Stake
from sessions_log.queries.names import backer_named, backers_of, names_of
from sessions_log.queries.selection import OWN_MONEY
from sessions_log.rules.words import folded
from sessions_log.services import shares

SELL, TAKE_OFF = "sell", "take-off"
_TERMS = ("backer", "percent", "markup")


def _optional(name: str) -> forms.Field:
    field = deepcopy(StakeForm.base_fields[name])
    field.required = False
    return field


class ShareForm(AskingForm):
    """The fields of a share, which may all be left blank. `form/share.html` shows them."""

    backer, percent, markup = map(_optional, _TERMS)
    backer.label = _("Backer")
    owner: Player

    @cached_property
    def backers(self) -> list[str]:
        return backers_of(self.owner)

    @property
    def has_share(self) -> bool:
        backer, percent, markup = (self.data.get(name, "").strip() for name in _TERMS)
        return bool(backer or percent or markup not in ("", "1"))

    def known_backer(self) -> str:
        """The backer's name, spelled as it is in the log."""
        typed = self.cleaned_data.get("backer", "")
        if not typed and "backer" not in self.errors:
            self.add_error("backer", _("Enter the backer’s name."))
        return backer_named(self.owner, typed) or typed

    def read_share(self) -> Stake | None:
        """Call it while cleaning. None if one of the share's fields has an error."""
        backer, cleaned = self.known_backer(), self.cleaned_data
        if not cleaned.get("percent") and "percent" not in self.errors:
            self.add_error("percent", _("Enter the share that you sold."))
        if self.errors.keys() & _TERMS:
            return None
        markup = Decimal(1) if cleaned["markup"] is None else cleaned["markup"]
        share = Stake(uuid=UUID(int=0), backer=backer, percent=cleaned["percent"], markup=markup)
        about_markup(self, share)
        return share


class BulkShareForm(ShareForm):
    do = SwitchField(
        label=_("What to do"),
        choices=[(SELL, _("Sell a share")), (TAKE_OFF, _("Take a backer off"))],
        initial=SELL,
    )
    change: shares.Change  # once it is valid

    def __init__(self, data: Any, owner: Player) -> None:
        super().__init__(data)
        self.owner = owner

    @property
    def sells(self) -> bool:
        return self.data.get("do") != TAKE_OFF

    def clean(self) -> None:
        if not self.sells:
            for name in ("percent", "markup"):
                self.errors.pop(name, None)  # hidden, and not used
            self.change = shares.taking_off(self.known_backer())
        elif share := self.read_share():
            self.change = shares.selling(share)


class SeriesForm(forms.Form):
    """A festival, by its tag, its days or both. What was played for a stable is no part of it."""

    tag = forms.ChoiceField(label=_("Tag"), required=False)
    first = DayField(label=_("From"), required=False)
    last = DayField(label=_("To"), required=False)
    kind = forms.ChoiceField(
        label=_("Type"), choices=[ANY, *KINDS], initial=Session.Kind.TOURNAMENT, required=False
    )
    where = forms.ChoiceField(label=_("Where"), choices=[ANY, *WHERE], required=False)

    def __init__(self, data: Any, owner: Player) -> None:
        super().__init__(data)
        self.owner = owner
        self.tags = sorted(names_of(owner).tag, key=folded)
        self.fields["tag"].choices = [ANY, *zip(self.tags, self.tags, strict=True)]  # type: ignore[attr-defined]

    def clean(self) -> None:
        tag, first, last = (self.cleaned_data.get(name) for name in ("tag", "first", "last"))
        if first and last and first > last:
            self.add_error("last", _("The last day is before the first."))
        elif not (tag or first or self.errors):
            self.add_error("first", _("Choose the series’ tag, or its first day."))

    def sessions(self) -> QuerySet[Session]:
        cleaned = self.cleaned_data
        selection = OWN_MONEY.between(cleaned["first"], cleaned["last"])
        if cleaned["tag"]:
            selection = selection.tagged(self.owner, cleaned["tag"])
        if cleaned["kind"]:
            selection = selection.narrowed(Q(kind=cleaned["kind"]))
        if cleaned["where"]:
            selection = selection.narrowed(Q(live=cleaned["where"] == "live"))
        return selection.sessions_of(self.owner)
