"""The timer's forms. A page's form and a phone's offline queue send the same fields."""

import datetime as dt
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.places import time_zones
from notation.fields import FIRST_DAY, LAST_DAY, CountField, MoneyField, NumberField, PercentField
from sessions_log.forms.fields import KINDS, WHERE, NameField, RateField, SwitchField
from sessions_log.forms.row import IdempotentForm
from sessions_log.forms.session import big_blind_in
from sessions_log.live.tap import Action, NeedsAnswer, Share, Tap
from sessions_log.models import Session
from sessions_log.rules import clock
from sessions_log.rules.limits import LARGEST_MARKUP

PREFIX = "tap"  # timers are on every page, among other forms
SHARE = ("backer", "percent", "markup")
_WITH_AMOUNT = (Action.START, Action.REBUY, Action.ADD_ON, Action.FINISH)


class StartTimerForm(forms.Form):
    kind = SwitchField(label=_("Type"), choices=KINDS, required=False, initial="cash")
    where = SwitchField(label=_("Where"), choices=WHERE, required=False, initial="live")
    venue = NameField(label=_("Venue"), suggest="venue-names")
    game = NameField(label=_("Game"), suggest="game-names")
    stakes = NameField(label=_("Stakes"), suggest="stakes-names")
    name = NameField(label=_("Tournament name"))
    amount = MoneyField(label=_("Buy-in"), required=True)
    backer = NameField(label=_("Name"), suggest="backer-names")
    percent = PercentField(label=_("Share (%)"), least=Decimal("0.0001"), most=100, places=4)
    markup = NumberField(label=_("Markup"), most=LARGEST_MARKUP, places=4)


class TapForm(IdempotentForm, StartTimerForm):
    id = forms.UUIDField(required=False)
    action = forms.TypedChoiceField(choices=[(each, each) for each in Action], coerce=Action)
    timer = forms.UUIDField(required=False)
    at = forms.IntegerField(required=False, min_value=10**9, max_value=10**10)
    zone = forms.CharField(required=False)
    amount = MoneyField(label=_("Amount"))
    target = forms.UUIDField(required=False)
    resting_since = forms.IntegerField(required=False)
    resumes = forms.BooleanField(required=False)
    wallet = forms.UUIDField(required=False)
    ticket = forms.UUIDField(required=False)
    big_blind = MoneyField(label=_("Big blind"))
    bounties = MoneyField(label=_("Bounties"))
    place = CountField(label=_("Place"), least=1)
    force = forms.BooleanField(required=False)
    played_through = forms.BooleanField(required=False)
    ended = forms.CharField(required=False)
    rate = RateField(label=_("Rate"))
    meant_markup = NumberField(label=_("Markup"), most=LARGEST_MARKUP, places=4)

    def clean_zone(self) -> str:
        """The device's zone, or "" for the player's own. Browsers that hide theirs report UTC."""
        zone: str = self.cleaned_data["zone"]
        return zone if zone in time_zones() and zone != "UTC" else ""

    def clean_ended(self) -> dt.datetime | None:
        try:
            ended = dt.datetime.fromisoformat(self.cleaned_data["ended"])
        except ValueError:
            return None  # so the question is asked again
        return ended if FIRST_DAY <= ended.date() <= LAST_DAY else None

    def clean(self) -> None:
        cleaned = self.cleaned_data
        if cleaned.get("action") in _WITH_AMOUNT and cleaned.get("amount", 0) is None:
            self.add_error("amount", _("Enter an amount, even if it is 0."))
        if any(cleaned.get(name) not in ("", None) for name in SHARE):
            if cleaned.get("backer") == "":
                self.add_error("backer", _("Enter the backer’s name."))
            if cleaned.get("percent", 0) is None:
                self.add_error("percent", _("Enter the backer’s share: above 0, and at most 100."))

    def tap(self, lead: int = 0) -> Tap:
        """The Tap, or NeedsAnswer if invalid. `lead` is how far ahead the device's clock was."""
        if not self.is_valid():
            name, errors = next(iter(self.errors.items()))
            needs = "rate" if name == "rate" else "retry"
            raise NeedsAnswer(f"{self[name].label}: {errors[0]}", needs)
        cleaned, now = self.cleaned_data, round(clock.now())
        uuid = cleaned["id"] or self.new_uuid()
        as_typed = ("action", "zone", "target", "resting_since", "wallet", "place", "force", "rate")
        return Tap(
            id=uuid,
            timer=cleaned["timer"] or uuid,
            at=max(10**9, min(now, cleaned["at"] - lead)) if cleaned["at"] else now,
            amount=cleaned["amount"] or 0,
            bounties=cleaned["bounties"] or 0,
            resumes=cleaned["resumes"],
            played_through=cleaned["played_through"],
            ended=None if cleaned["played_through"] else cleaned["ended"],
            game=self._game(),
            share=self._share(),
            # The field is hidden in a cash game, and not used.
            ticket=cleaned["ticket"] if cleaned["kind"] == Session.Kind.TOURNAMENT else None,
            meant_markup=cleaned["meant_markup"],
            **{name: cleaned[name] for name in as_typed},
        )

    def _share(self) -> Share | None:
        backer, percent, markup = (self.cleaned_data[name] for name in SHARE)
        return Share(backer, percent, Decimal(1) if markup is None else markup) if backer else None

    def _game(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        game = {name: cleaned[name] for name in ("venue", "game")}
        game["live"] = cleaned["where"] != "online"
        if cleaned["kind"] == Session.Kind.TOURNAMENT:
            return game | {"kind": cleaned["kind"], "name": cleaned["name"]}
        big_blind = cleaned["big_blind"] or big_blind_in(cleaned["stakes"])
        return game | {"stakes": cleaned["stakes"], "big_blind": big_blind}
