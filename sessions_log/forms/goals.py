from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from notation.fields import CountField, MoneyField
from sessions_log.forms.fields import add_errors
from sessions_log.models import Goals
from sessions_log.queries.goals import stored_goals
from sessions_log.services.goals import save_goals


class GoalsForm(forms.Form):
    hours = CountField(label=_("Hours"))
    sessions = CountField(label=_("Sessions"))
    tournaments = CountField(label=_("Tournaments"))
    session_stop_loss = MoneyField(label=_("In a session"))
    day_stop_loss = MoneyField(label=_("In a day"))
    month_loss_limit = MoneyField(label=_("In a month"))

    def __init__(self, data: Any, owner: Player) -> None:
        stored = stored_goals(owner) or Goals()
        super().__init__(data, initial={name: getattr(stored, name) for name in self.base_fields})
        self.owner = owner

    def clean(self) -> None:
        currency = self.owner.currency
        if self.data.get("currency", currency) != currency:
            message = _("Your currency is now %s. Check the limits, and save again.")
            raise ValidationError(message % currency)

    def save(self) -> bool:
        if not self.is_valid():
            return False
        try:
            save_goals(self.owner, Goals(**self.cleaned_data))
        except ValidationError as error:
            add_errors(self, error)
        return not self.errors
