from decimal import Decimal
from typing import Any

from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from notation.fields import MoneyField
from sessions_log.forms.fields import NameField, PickField, SwitchField
from sessions_log.forms.row import DatedForm, IdempotentForm
from sessions_log.models import Ticket, Wallet
from sessions_log.services.wallets import main_wallet


class GiftForm(IdempotentForm, DatedForm):
    name = NameField(label=_("Ticket for"))
    face_value = MoneyField(label=_("Face value"), least=Decimal("0.01"), required=True)
    field_order = ["name", "face_value", "date"]

    def __init__(self, data: Any, owner: Player) -> None:
        super().__init__(data, initial={"date": owner.today()})
        self.owner = owner
        if len(wallets := Wallet.objects.filter(owner=owner)) > 1:
            self.fields["wallet"] = PickField(wallets, label=_("Wallet"))

    def ticket(self) -> Ticket:
        typed = {name: self.cleaned_data[name] for name in ("name", "face_value", "date")}
        wallet = self.cleaned_data.get("wallet") or main_wallet(self.owner)
        return Ticket(uuid=self.new_uuid(), wallet=wallet, **typed)


class TicketEndForm(DatedForm):
    end = SwitchField(label=_("What happened to it?"), choices=Ticket.End)
    sold_for = MoneyField(label=_("Sold for"))
    field_order = ["end", "sold_for", "date"]

    def __init__(self, data: Any, owner: Player) -> None:
        super().__init__(data, initial={"date": owner.today(), "end": Ticket.End.SOLD})
        self.owner = owner

    def clean(self) -> None:
        is_sold = self.cleaned_data.get("end") == Ticket.End.SOLD
        if is_sold and "sold_for" not in self.errors and self.cleaned_data["sold_for"] is None:
            self.add_error("sold_for", _("Enter what you got for it."))
