"""Setting a wallet to its real balance."""

from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from notation.fields import MoneyField
from sessions_log.forms.closing_questions import ClosingQuestions
from sessions_log.forms.fields import add_errors
from sessions_log.forms.questions import AskingForm
from sessions_log.forms.row import IdempotentForm
from sessions_log.models import Movement, Wallet
from sessions_log.queries.closings import is_stored
from sessions_log.queries.real_balances import should_hold_now
from sessions_log.services import checks, storage
from sessions_log.services.closings import Closing, close_wallet, key_for
from sessions_log.services.corrections import set_real_balance


class RealBalanceForm(IdempotentForm, AskingForm):
    amount = MoneyField(
        label=_("Real balance"),
        required=True,
        signed=True,
        help_text=_("The difference is a correction: it counts with deposits, never as a result."),
    )

    correction: Movement | None = None
    key: UUID | None = None  # of the closing, if the difference was play

    def __init__(self, data: Any, owner: Player, wallet: Wallet) -> None:
        super().__init__(data)
        self.owner, self.wallet = owner, wallet
        # A correction moves no makeup, so in a stable's wallet it could hide a loss.
        self.asks = owner.uses_balances or bool(wallet.stable_id)
        if self.asks:
            text = _("You then say what the difference is: play that you did not log, or an error.")
            self.fields["amount"].help_text = text

    def clean_amount(self) -> int:
        cents: int = self.cleaned_data["amount"]
        for _name, problem in checks.amount_problems("", cents, self.wallet.currency, signed=True):
            raise ValidationError(problem)
        return cents

    def save(self) -> bool:
        if not self.is_valid():
            return False
        try:
            with storage.writing(self.owner):
                self._store(self.cleaned_data["amount"])
        except ValidationError as error:
            add_errors(self, error)
        return self.is_valid()

    def _store(self, cents: int) -> None:
        owner, wallet = self.owner, self.wallet
        key = key_for(owner, self.new_uuid())
        if is_stored(owner, key):
            self.key = key
            return
        closing = Closing(wallet, owner.today(), should_hold_now(owner, wallet), cents)
        if self.asks and closing.difference:
            questions = ClosingQuestions(self, closing)
            questions.about_difference()
            questions.about_open_session()
        if not self.is_valid():
            return
        if self.asks and closing.result:
            close_wallet(owner, key, closing)
            self.key = key
        else:
            self.correction = set_real_balance(owner, wallet, cents)
