import re
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from notation.fields import MoneyField
from sessions_log.forms.fields import NameField, RateField, add_errors
from sessions_log.forms.questions import AskingForm
from sessions_log.forms.row import IdempotentForm, RatedForm, query_rate
from sessions_log.models import Wallet
from sessions_log.rules.limits import LONGEST_WALLET_NAME
from sessions_log.rules.rates import Rate, Source
from sessions_log.services.wallets import is_used, save_wallet


class CurrencyField(NameField):
    def __init__(self, required: bool) -> None:
        help_text = _("A code such as EUR, or your own, such as USDT.")
        super().__init__(
            label=_("Currency"), suggest="currency-names", required=required, help_text=help_text
        )
        self.widget.attrs["autocapitalize"] = "characters"

    def clean(self, value: Any) -> str:
        code: str = super().clean(value).upper()
        if code and not re.fullmatch("[A-Z]{3,8}", code):
            raise ValidationError(_("Use 3 to 8 letters, such as EUR or USDT."))
        return code


class WalletForm(IdempotentForm, RatedForm):
    name = NameField(
        label=_("Name"), max_length=LONGEST_WALLET_NAME, help_text=_("A site, a club, or cash.")
    )
    currency = CurrencyField(required=True)
    starting_balance = MoneyField(label=_("Starting balance"))
    yes_to_date_ahead = _("Yes, that is right")  # a starting balance counts at once

    def __init__(self, data: Any, owner: Player, wallet: Wallet) -> None:
        initial = {name: getattr(wallet, name) for name in ("name", "currency", "date")}
        super().__init__(
            data, initial=initial | {"starting_balance": wallet.starting_balance or None}
        )
        self.owner, self.wallet = owner, wallet
        self.fields["currency"].disabled = bool(wallet.pk) and is_used(wallet)
        self.fields["date"].label = _("Date of that balance")
        self.ask_for_rate(wallet)

    def save(self) -> bool:
        if not self.is_valid():
            return False
        wallet, cleaned = self.wallet, self.cleaned_data
        if not wallet.pk:
            wallet.uuid = self.new_uuid()
        wallet.name, wallet.currency, wallet.date = (
            cleaned["name"],
            cleaned["currency"],
            cleaned["date"],
        )
        wallet.starting_balance = cleaned["starting_balance"] or 0
        self.apply_rate(wallet)
        try:
            save_wallet(self.owner, wallet)
        except ValidationError as error:
            add_errors(self, error)
        return not self.errors


class LatestRateForm(AskingForm):
    latest = RateField(
        label=_("Today’s rate"),
        help_text=_(
            "Values the balance until a newer rate is known. Results keep their own rates."
        ),
    )

    def __init__(self, data: Any, known: Rate | None) -> None:
        super().__init__(data)
        self.known = known

    def clean(self) -> None:
        if typed := self.cleaned_data.get("latest"):
            query_rate(self, typed, self.known.value if self.known else None)

    def rate(self, owner: Player) -> Rate | None:
        value = self.cleaned_data["latest"]
        return Rate(value, Source.TYPED, owner.today()) if value else None
