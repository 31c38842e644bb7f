from decimal import Decimal
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from notation import formatting
from notation.fields import MoneyField
from sessions_log.forms.fields import CategoryField, PickField, SwitchField, TagsField, add_errors
from sessions_log.forms.row import RowForm, is_far_off
from sessions_log.models import Movement, Wallet
from sessions_log.rates.book import RateBook
from sessions_log.services.movements import add_movement, save_movements

Kind = Movement.Kind
EVERYDAY = [
    (Kind.DEPOSIT.value, _("Deposit")),
    (Kind.WITHDRAWAL.value, _("Withdrawal")),
    (Kind.BONUS.value, _("Rakeback")),
    (Kind.EXPENSE.value, _("Expense")),
]
WITH_JACKPOTS = [*EVERYDAY, (Kind.JACKPOT.value, _("Jackpot or promotion"))]


class MovementForm(RowForm):
    """The kind sets the amount's sign. Only corrections and ticket rows are typed with one."""

    kind = SwitchField(label=_("Type"), choices=EVERYDAY)
    amount = MoneyField(label=_("Amount"), least=Decimal("0.01"), required=True)

    row: Movement

    def __init__(self, data: Any, owner: Player, movement: Movement) -> None:
        initial = {
            "kind": movement.kind,
            "amount": movement.amount and movement.amount * _sign(movement.kind),
            "to_wallet": movement.to_wallet,
            "to_amount": None if _all_arrived(movement) else movement.to_amount or None,
            "tags": ", ".join(movement.tags),
        }
        super().__init__(data, owner, movement, initial)
        if owner.uses_taxes or Kind.JACKPOT in (movement.kind, self.data.get("kind")):
            self.fields["kind"] = SwitchField(label=_("Type"), choices=WITH_JACKPOTS)
        if movement.kind not in dict(WITH_JACKPOTS):
            del self.fields["kind"]
        # A new expense that comes with a tag is a trip's, whatever is switched on.
        if "kind" in self.fields and self.offers("category", movement.category or movement.tags):
            self.fields["category"] = CategoryField()
        if movement.tags or ("kind" in self.fields and self.offers("tags", None)):
            self.fields["tags"] = TagsField(
                label=_("Tags"),
                help_text=_("A trip is a tag. Separate them with commas."),
                widget=forms.TextInput({"placeholder": " "}),  # so that CSS can tell it is empty
            )
        if movement.kind in (Kind.CORRECTION, Kind.TICKET):
            self.fields["amount"] = MoneyField(label=_("Amount"), signed=True, required=True)
        if movement.kind == Kind.MOVE:
            self.fields["wallet"] = PickField(self.wallets, label=_("From wallet"))
            self.fields["to_wallet"] = PickField(self.wallets, "–", label=_("To wallet"))
            self.fields["to_amount"] = MoneyField(label=_("Amount that arrived"))

    @property
    def form(self) -> "MovementForm":
        return self

    @property
    def forms(self) -> list[forms.BaseForm]:
        return [self]

    def has_changed(self) -> bool:
        return bool(set(self.changed_data) - {"token"})

    def clean(self) -> None:
        super().clean()
        cleaned, names = self.cleaned_data, ("amount", "to_amount", "wallet", "to_wallet")
        if not self.errors and all(map(cleaned.get, names)) and set(names) & set(self.changed_data):
            self._query_exchange(*(cleaned[name] for name in names))

    def _query_exchange(self, left: int, arrived: int, source: Wallet, target: Wallet) -> None:
        """Ask when what arrived is far from what the amount that left was worth."""
        book, day = RateBook(self.owner), self.cleaned_data["date"]
        typed = source.currency != self.owner.currency and self.cleaned_data.get("rate")
        of, to = typed or book.roughly(source.currency, day), book.roughly(target.currency, day)
        if not (of and to):
            return
        rate = Decimal(1) if source.currency == target.currency else of / to
        if is_far_off(Decimal(arrived), left * rate):
            text = _("%(left)s was worth about %(worth)s. Did %(arrived)s really arrive?")
            amounts = {
                "left": formatting.money(left, source.currency),
                "worth": formatting.money(left * rate, target.currency),
                "arrived": formatting.money(arrived, target.currency),
            }
            self.confirm("exchange", text % amounts)

    def save(self) -> bool:
        """Returns whether it was saved. If not, the errors are on the form."""
        if not self.is_valid():
            return False
        self._apply()
        try:
            if self.row.pk:
                save_movements(self.owner, [self.row])
            else:
                add_movement(self.owner, self.row)
        except ValidationError as error:
            add_errors(self, error)
        return not self.errors

    def _apply(self) -> None:
        movement, cleaned = self.row, self.cleaned_data
        self.apply_row()
        movement.kind = cleaned.get("kind", movement.kind)
        movement.amount = cleaned["amount"] * _sign(movement.kind)
        movement.tags = self.known_tags(self.sent("tags", movement.tags), movement.tags)
        if target := cleaned.get("to_wallet"):
            all_of_it = cleaned["amount"] if target.currency == movement.currency else 0
            movement.to_wallet, movement.to_amount = target, cleaned["to_amount"] or all_of_it


def _all_arrived(movement: Movement) -> bool:
    target = movement.to_wallet
    in_one_currency = target is not None and target.currency == movement.currency
    return in_one_currency and movement.to_amount == -movement.amount


def _sign(kind: str) -> int:
    return -1 if kind in Movement.OUTGOING else 1
