"""Closing a day by typing each wallet's balance."""

import datetime as dt
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from notation.fields import DayField
from sessions_log.forms.closing_line import WalletLine
from sessions_log.forms.closing_questions import ClosingQuestions
from sessions_log.forms.fields import add_errors
from sessions_log.forms.questions import Question
from sessions_log.forms.row import IdempotentForm
from sessions_log.models import Wallet
from sessions_log.queries.closings import is_stored
from sessions_log.queries.real_balances import should_hold, wallets_in_use
from sessions_log.rules.night import DAWN
from sessions_log.rules.time import last_current_day
from sessions_log.services import storage
from sessions_log.services.closings import Closing, close_wallet, key_for
from sessions_log.services.derive import RateNeeded


class CloseDayForm(IdempotentForm):
    date = DayField(label=_("Day played"))

    def __init__(self, data: Any, owner: Player) -> None:
        is_night = timezone.localtime().time() < DAWN
        super().__init__(data, initial={"date": owner.today() - dt.timedelta(days=is_night)})
        self.owner, self.is_repeat = owner, False
        if is_night and not data:
            self.fields["date"].help_text = _("It is past midnight, so this is yesterday.")
        self.lines = [] if data else self._lines()  # `save` reads them under the lock

    def _lines(self) -> list[WalletLine]:
        wallets, held = wallets_in_use(self.owner, self.initial["date"]), should_hold(self.owner)
        data = self.data if self.is_bound else None
        return [
            WalletLine(data, self.owner, each, held[each], _name(each, wallets)) for each in wallets
        ]

    @property
    def questions(self) -> list[Question]:
        return [question for line in self.lines for question in line.questions]

    def clean_date(self) -> dt.date:
        date: dt.date = self.cleaned_data["date"]
        if date > last_current_day(self.owner.today()):
            raise ValidationError(_("That day has not come yet."))
        return date

    def save(self) -> UUID | None:
        """Close all the wallets that have a balance, or none. Returns the closing's key."""
        if not self.is_bound:
            return None
        with storage.writing(self.owner):
            self.lines = self._lines()
            if not self.is_valid():
                return None
            key = key_for(self.owner, self.new_uuid())
            self.is_repeat = is_stored(self.owner, key)
            return key if self.is_repeat or self._store(key) else None

    def _store(self, key: UUID) -> bool:
        if not all(line.is_valid() for line in self.lines):
            return False
        closings = self._closings()
        if self.errors or not all(line.is_valid() for line in closings):
            return False
        try:
            with transaction.atomic():
                for line in closings:
                    close_wallet(self.owner, key, closings[line])
        except ValidationError as error:
            if isinstance(error, RateNeeded):
                line.ask_for_rate()
                add_errors(line, error)
            else:
                line.add_error("balance", error.messages)
            return False
        return True

    def _closings(self) -> dict[WalletLine, Closing]:
        day, found = self.cleaned_data["date"], {}
        held = should_hold(self.owner, day)
        for line in self.lines:
            if closing := line.closing(day, held[line.wallet]):
                ClosingQuestions(line, closing, line.name).ask_all(line.held)
                found[line] = closing
        typed = {
            name for name in self.data if name.endswith("-balance") and self.data[name].strip()
        }
        if typed - {line.add_prefix("balance") for line in self.lines}:
            message = _("A wallet was removed, or its deal ended. Check the rest, and save again.")
            self.add_error(None, message)
        elif not found:
            self.add_error(None, _("Enter at least one balance."))
        return found


def _name(wallet: Wallet, wallets: list[Wallet]) -> str:
    """With its currency if two share a name. A player's only wallet needs none."""
    if len(wallets) == 1:
        return wallet.name
    return str(wallet) if sum(each.name == wallet.name for each in wallets) > 1 else wallet.title
