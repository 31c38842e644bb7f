"""One wallet on the page that closes a day."""

import datetime as dt
from collections.abc import Mapping
from typing import Any, TypeVar

from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from notation.fields import HoursField, MoneyField
from sessions_log.forms.fields import RateField, rate_label
from sessions_log.forms.questions import AskingForm
from sessions_log.forms.row import query_rate
from sessions_log.models import Movement, Wallet
from sessions_log.rates.book import RateBook
from sessions_log.rules.rates import Rate, Source
from sessions_log.services import checks
from sessions_log.services.closings import Closing

T = TypeVar("T")
_MOVED = {
    "reload": Movement.Kind.DEPOSIT,
    "withdrawal": Movement.Kind.WITHDRAWAL,
    "rakeback": Movement.Kind.BONUS,
}
_EXTRAS = (*_MOVED, "hours", "rate")


class WalletLine(AskingForm):
    balance = MoneyField(signed=True)  # a club may give credit
    reload = MoneyField(label=_("Reload or deposit"))
    withdrawal = MoneyField(label=_("Withdrawal"))
    rakeback = MoneyField(label=_("Rakeback"))
    hours = HoursField(label=_("Hours"), required=False)

    def __init__(self, data: Any, owner: Player, wallet: Wallet, held: int, name: str) -> None:
        super().__init__(data, prefix=str(wallet.uuid))
        self.owner, self.wallet, self.held, self.name = owner, wallet, held, name
        self.fields["balance"].label = name or _("Balance")
        if data and self.add_prefix("rate") in data:
            self.ask_for_rate()

    def ask(self, topic: str, text: str, answers: Mapping[T, str]) -> T | None:
        return super().ask(self.add_prefix(topic), text, answers)

    def ask_for_rate(self) -> None:
        self.fields["rate"] = RateField(label=rate_label(self.wallet.currency, self.owner.currency))

    @property
    def extras(self) -> list[Any]:
        return [self[name] for name in _EXTRAS if name in self.fields]

    @property
    def is_unfolded(self) -> bool:
        return any(field.data or field.errors for field in self.extras)

    @property
    def is_outdated(self) -> bool:
        """Whether the page showed another amount than the wallet should hold now."""
        shown: str = self.data.get(self.add_prefix("shown"), str(self.held))
        return shown != str(self.held)

    def clean(self) -> None:
        cleaned = self.cleaned_data
        for name in ("balance", *_MOVED):
            cents, currency = cleaned.get(name) or 0, self.wallet.currency
            for _name, problem in checks.amount_problems(name, cents, currency, signed=True):
                self.add_error(name, problem)
        is_blank = "balance" in cleaned and cleaned["balance"] is None
        if is_blank and any(cleaned.get(name) for name in (*_MOVED, "hours")):
            self.add_error("balance", _("Enter the balance too, or clear what is under it."))

    def closing(self, day: dt.date, held: int) -> Closing | None:
        """None if the balance is blank."""
        cleaned = self.cleaned_data
        if cleaned["balance"] is None:
            return None
        moved: dict[str, int] = {
            kind: -cleaned[name] if kind in Movement.OUTGOING else cleaned[name]
            for name, kind in _MOVED.items()
            if cleaned[name]
        }
        closing = Closing(self.wallet, day, held, cleaned["balance"], moved, cleaned["hours"])
        if rate := cleaned.get("rate"):
            query_rate(self, rate, RateBook(self.owner).roughly(self.wallet.currency, day))
            closing.rate = Rate(rate, Source.TYPED, day)
        return closing
