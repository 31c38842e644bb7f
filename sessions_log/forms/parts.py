"""The lines of a session that can repeat: further periods, rebuys, backers and tickets won."""

import datetime as dt
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cache
from typing import Any, ClassVar
from uuid import UUID, uuid4

from django import forms
from django.core.exceptions import ValidationError
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from notation.fields import ClockField, DayField, MoneyField, NumberField, PercentField
from sessions_log.forms import clock_times
from sessions_log.forms.fields import NameField, add_errors
from sessions_log.models import Period, Rebuy, Session, Stake, Ticket
from sessions_log.rules import time
from sessions_log.rules.limits import LARGEST_MARKUP

_ANY_KEY = UUID(int=0).hex


class PartForm(forms.Form):
    name: ClassVar[str]
    model: ClassVar[Any]
    template_name = "sessions_log/form/part.html"
    remove = forms.BooleanField(label=_("Remove"), required=False)

    def __init__(self, data: Any, key: str, part: Any, session: Session) -> None:
        self.key, self.part, self.session = key, part, session
        initial = self.initial_values() if part else {}
        prefix = f"{self.name}-{key}"
        super().__init__(data, prefix=prefix, initial=initial, use_required_attribute=False)

    def initial_values(self) -> dict[str, Any]:
        return {name: getattr(self.part, name) for name in self.base_fields if name != "remove"}

    @property
    def is_wanted(self) -> bool:
        return not self["remove"].data and bool(self.part or self.has_changed())

    def applied(self) -> Any:
        part = self.part or self.model(uuid=UUID(self.key))
        self.apply(part)
        return part

    def apply(self, part: Any) -> None:
        for name, value in self.cleaned_data.items():
            if name != "remove":
                setattr(part, name, self.fields[name].initial if value is None else value)


class PeriodForm(PartForm):
    name, model = "periods", Period
    date = DayField(label=_("Date"))
    start_time = ClockField(label=_("Start"))
    end_time = ClockField(label=_("End"), required=False)

    def initial_values(self) -> dict[str, Any]:
        return clock_times.initial_values(self.part, self.session.time_zone)

    def apply(self, part: Period) -> None:
        if self.cleaned_data["end_time"] is None and not (self.part and part.end is None):
            raise ValidationError({"end_time": _("Enter when this period ended.")})
        period = clock_times.period_from(self.cleaned_data, self.session.time_zone, self.part)
        part.start, part.end = period.start, period.end


class RebuyForm(PartForm):
    name, model = "rebuys", Rebuy
    kind = forms.ChoiceField(label=_("Type"), choices=Rebuy.Kind, initial=Rebuy.Kind.REBUY)
    amount = MoneyField(label=_("Amount"), required=True)
    at = ClockField(label=_("Time"), required=False)

    def initial_values(self) -> dict[str, Any]:
        at = clock_times.clock_time(self.part.at, self.session.time_zone)
        return super().initial_values() | {"at": at}

    def apply(self, part: Rebuy) -> None:
        part.kind, part.amount, at = (self.cleaned_data[name] for name in ("kind", "amount", "at"))
        if "at" in self.changed_data:
            part.at = None if at is None else self._nearest(at, part.at)

    def _nearest(self, at: dt.time, stored: int | None) -> int:
        """The moment of `at` nearest to the stored one or, with none, in the first 24 hours."""
        session, zone = self.session, self.session.time_zone
        start = time.epoch(session.date, session.start_time or dt.time(), zone)
        around = stored or start + clock_times.A_DAY // 2 - 1
        days = (time.local(around, zone).date() + dt.timedelta(days=n) for n in (-1, 0, 1))
        return min((time.epoch(day, at, zone) for day in days), key=lambda m: abs(m - around))


class StakeForm(PartForm):
    name, model = "backers", Stake
    backer = NameField(label=_("Name"), suggest="backer-names", required=True)
    kind = forms.ChoiceField(label=_("Type"), choices=Stake.Kind, initial=Stake.Kind.SOLD)
    percent = PercentField(
        label=_("Share (%)"), least=Decimal("0.0001"), most=100, places=4, required=True
    )
    markup = NumberField(
        label=_("Markup"),
        most=LARGEST_MARKUP,
        places=4,
        initial=Decimal(1),
        help_text=_("1.2 is a fifth on top."),
    )
    their_cash_out = MoneyField(label=_("Their cash-out"), initial=0)


class TicketWonForm(PartForm):
    name, model = "tickets_won", Ticket
    face_value = MoneyField(label=_("Face value"), least=Decimal("0.01"), required=True)
    title = NameField(label=_("Ticket for"))

    def initial_values(self) -> dict[str, Any]:
        return {"face_value": self.part.face_value, "title": self.part.name}

    def apply(self, part: Ticket) -> None:
        part.face_value, part.name = self.cleaned_data["face_value"], self.cleaned_data["title"]


@cache
def _blank_line(form: type[PartForm], language: str) -> str:
    """The HTML of an empty line, which is the same for everyone in one language."""
    return str(form(None, _ANY_KEY, None, Session()))


class PartList:
    """Like a formset, but keyed by UUID, so that lines added elsewhere do not shift the others."""

    def __init__(
        self, form: type[PartForm], data: Any, parts: Sequence[Any], session: Session
    ) -> None:
        stored = {part.uuid.hex: part for part in parts}
        pattern = re.compile(rf"{form.name}-([0-9a-f]{{32}})-")
        posted = dict.fromkeys(found[1] for name in data or () if (found := pattern.match(name)))
        self.forms = [
            form(data if key in posted else None, key, stored.get(key), session)
            for key in stored | posted
        ]
        self.forms = [each for each in self.forms if each.part or each.is_wanted]
        self._form, self.blank_key = form, uuid4().hex

    @property
    def blank(self) -> SafeString:
        return SafeString(_blank_line(self._form, get_language()).replace(_ANY_KEY, self.blank_key))

    def __iter__(self) -> Iterator[PartForm]:
        return iter(self.forms)

    def __len__(self) -> int:
        return len(self.forms)

    def is_valid(self) -> bool:
        return not [each for each in self.forms if each.is_wanted and each.errors]

    def has_changed(self) -> bool:
        return any(each.is_bound and each.has_changed() for each in self.forms)

    def applied(self) -> list[Any]:
        """The parts with the typed values. An invalid line is left out, and gets an error."""
        parts = []
        for each in self.forms:
            try:
                if each.is_wanted:
                    parts.append(each.applied() if each.is_bound else each.part)
            except ValidationError as error:
                add_errors(each, error)
        return parts
