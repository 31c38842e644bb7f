"""The whole page for adding or editing a session: its form, and its lists of parts."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from accounts.models import Player
from sessions_log.forms.fields import report
from sessions_log.forms.parts import PartList, PeriodForm, RebuyForm, StakeForm, TicketWonForm
from sessions_log.forms.session import SessionForm
from sessions_log.services.draft import Draft
from sessions_log.services.sessions import add_session, save_session


class SessionEditor:
    def __init__(self, data: Any, owner: Player, draft: Draft) -> None:
        self.owner, self.draft, self.row = owner, draft, draft.session
        self.form = SessionForm(data, owner, draft)
        self.periods = PartList(PeriodForm, data, draft.periods[1:], self.row)
        self.rebuys = PartList(RebuyForm, data, draft.rebuys, self.row)
        self.backers = PartList(StakeForm, data, draft.backers, self.row)
        self.tickets_won = PartList(TicketWonForm, data, draft.tickets_won, self.row)
        self.lists = [self.periods, self.rebuys, self.backers, self.tickets_won]

    @property
    def forms(self) -> list[forms.BaseForm]:
        return [self.form, *(form for parts in self.lists for form in parts)]

    def has_changed(self) -> bool:
        changed = set(self.form.changed_data) - {"token"}
        return bool(changed) or any(parts.has_changed() for parts in self.lists)

    def is_valid(self) -> bool:
        return all([self.form.is_valid(), *(parts.is_valid() for parts in self.lists)])

    def save(self) -> bool:
        """False if it was refused: the reasons are then on the forms."""
        try:
            if self.is_valid():
                self._apply()
            if self.is_valid():
                (save_session if self.row.pk else add_session)(self.owner, self.draft)
                return True
        except ValidationError as error:
            report(self.form, error)
        return False

    def _apply(self) -> None:
        draft, session = self.draft, self.row
        self.form.apply()
        further = self.periods.applied()
        first = self.form.first_period(next(iter(draft.periods), None), bool(further))
        draft.periods = first + further
        draft.rebuys = self.rebuys.applied()
        draft.backers = self.backers.applied()
        draft.tickets_won = self.tickets_won.applied() if session.is_tournament else []
        if session.buy_in is not None:
            session.buy_in += sum(rebuy.amount for rebuy in draft.rebuys)
        if session.cash_out is not None:
            session.cash_out += draft.tickets_value
        if session.is_tournament:
            session.entries += draft.listed_entries
