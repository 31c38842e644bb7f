from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.working_copy import starts_over
from notation import formatting
from notation.currencies import currency_choices
from notation.fields import MoneyField
from sessions_log.forms.fields import RateField, add_errors, rate_label
from sessions_log.models import Wallet
from sessions_log.queries.goals import stored_limits
from sessions_log.services import currency, storage
from sessions_log.services.derive import RateNeeded
from sessions_log.services.wallets import is_used, main_wallet, save_wallet


class BankrollForm(forms.Form):
    """The starting bankroll and the player's currency."""

    starting_balance = MoneyField(
        label=_("Starting bankroll"),
        help_text=_("What you had set aside for poker before the first session that you log."),
    )
    currency = forms.ChoiceField(label=_("Currency"), required=False)

    def __init__(self, data: Any, owner: Player) -> None:
        self.owner, self.wallet = owner, main_wallet(owner)
        initial = {
            "starting_balance": self.wallet.starting_balance or None,
            "currency": owner.currency,
        }
        super().__init__(data, initial=initial)
        self.currencies = sorted(
            {*Wallet.objects.filter(owner=owner).values_list("currency", flat=True)}
        )
        choices = currency_choices(formatting.locale(), owner.currency, *self.currencies)
        self.fields["currency"].choices = choices  # type: ignore[attr-defined]
        if self.currencies != [owner.currency]:
            label = _("Starting balance of %s") % self.wallet
            self.fields["starting_balance"].label = label
        wanted = data and data.get("currency")
        if wanted != owner.currency and wanted in dict(choices):
            self._ask_what_is_meant(wanted)

    def _ask_what_is_meant(self, wanted: str) -> None:
        names = {"old": self.owner.currency, "new": wanted}
        if currency.can_relabel(self.owner) and self._has_amounts():
            self.fields["meaning"] = forms.ChoiceField(
                label=_("What about the amounts already logged?"),
                choices=[
                    ("relabel", _("They were in %(new)s all along: keep the numbers.") % names),
                    ("convert", _("They are in %(old)s: convert the totals to %(new)s.") % names),
                ],
                widget=forms.RadioSelect({"class": "options"}),
                error_messages={"required": _("Choose one. You can change back at any time.")},
            )
        for code in self._converted:
            if f"rate_{code}_{wanted}" in self.data:
                self._ask_for_rate(code, wanted)

    @property
    def _converted(self) -> list[str]:
        """The currencies that may need a rate. Loss limits are in the player's own."""
        return sorted({*self.currencies, self.owner.currency})

    def _has_amounts(self) -> bool:
        """Whether any amount is stored, besides the starting balance on this form."""
        if stored_limits(self.owner):
            return True
        others = Wallet.objects.filter(owner=self.owner).exclude(pk=self.wallet.pk)
        return is_used(self.wallet) or any(w.starting_balance or is_used(w) for w in others)

    def _ask_for_rate(self, code: str, wanted: str) -> str:
        name = f"rate_{code}_{wanted}"
        self.fields[name] = RateField(
            label=rate_label(code, wanted),
            help_text=_("For the rows that have no known rate. Each can be edited afterwards."),
        )
        return name

    def save(self) -> bool:
        if not self.is_valid():
            return False
        wanted = self.cleaned_data["currency"] or self.owner.currency
        try:
            self._store(wanted)
        except RateNeeded as needed:
            self.add_error(self._ask_for_rate(needed.currency, wanted), needed.messages[0])
        except ValidationError as error:
            add_errors(self, error)
        self.owner.refresh_from_db(fields=["currency"])
        return not self.errors

    @starts_over
    def _store(self, wanted: str) -> None:
        rows = storage.count_rows(self.owner) if wanted != self.owner.currency else 0
        with storage.writing(self.owner, rows):
            if wanted != self.owner.currency:
                self._change_currency(wanted)
            wallet = main_wallet(self.owner)
            wallet.starting_balance = self.cleaned_data["starting_balance"] or 0
            save_wallet(self.owner, wallet)

    def _change_currency(self, wanted: str) -> None:
        if self.cleaned_data.get("meaning") != "convert" and currency.can_relabel(self.owner):
            currency.relabel(self.owner, wanted)
            return
        typed = {code: self.cleaned_data.get(f"rate_{code}_{wanted}") for code in self._converted}
        currency.convert(self.owner, wanted, {code: rate for code, rate in typed.items() if rate})


class WelcomeForm(BankrollForm):
    """The first run, which also asks what the player plays."""

    EXTRAS = {"online": "uses_wallets", "tournaments": "uses_tickets", "stable": "uses_stables"}

    plays = forms.MultipleChoiceField(
        label=_("What do you play?"),
        choices=[
            ("live", _("Live cash")),
            ("online", _("Online")),
            ("tournaments", _("Tournaments")),
            ("stable", _("For a stable")),
        ],
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "plays"}),
        help_text=_("Tick any that fit, and you will see only the features that they need."),
    )
    field_order = ["plays", "currency", "starting_balance"]

    def switch_on_extras(self) -> list[str]:
        """Returns those that were off. None is switched off, since it may be in use."""
        wanted = (
            extra for play, extra in self.EXTRAS.items() if play in self.cleaned_data["plays"]
        )
        extras = [extra for extra in wanted if not getattr(self.owner, extra)]
        for extra in extras:
            self.owner.switch_on(extra)
        return extras
