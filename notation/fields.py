"""Form fields that read what people type, in either language."""

import datetime as dt
from decimal import Decimal
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from notation import formatting
from notation.currencies import LARGEST_AMOUNT, could_mean, to_amount
from notation.durations import clock_readings, read_duration
from notation.numbers import read_number, read_sum, unit_in

FIRST_DAY = dt.date(1970, 1, 2)
LAST_DAY = dt.date(2099, 12, 31)
LONGEST_SESSION = 1000 * 3600


class NumberField(forms.Field):
    """Cleans to a Decimal. For ambiguous input like `1.500`, `as_read` is (text, number)."""

    read = staticmethod(read_number)

    def __init__(
        self,
        *,
        least: Decimal | int = 0,
        most: Decimal | int = 10**9,
        places: int = 2,
        required: bool = False,
        **kwargs: Any,
    ) -> None:
        self.least, self.most, self.places = least, most, places
        self.as_read: tuple[str, Decimal] | None = None
        super().__init__(required=required, **kwargs)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        attrs = {"inputmode": "decimal" if self.places else "numeric", "autocomplete": "off"}
        # A phone's number pad has no minus key, so the page adds a sign button.
        return attrs | {"data-number": "signed" if self.least < 0 else "plain"}

    def prepare_value(self, value: Any) -> Any:
        return formatting.for_input(value) if isinstance(value, Decimal) else value

    def to_python(self, value: Any) -> Any:
        text = "" if value is None else str(value).strip()
        if not text:
            return None
        try:
            number, ambiguous = self.read(text, formatting.decimal_mark())
        except ValueError:
            example = formatting.number(Decimal("1234.5"), 2) if self.places else "12"
            raise ValidationError(_("Enter a number, like %s.") % example) from None
        self._check(number)
        self.as_read = (text, number) if ambiguous else None
        return number

    def _check(self, number: Decimal) -> None:
        if number < 0 <= self.least:
            raise ValidationError(_("This cannot be negative."))
        if number < self.least:
            least = formatting.number(self.least, self.places, trim=True)
            raise ValidationError(_("This must be at least %s.") % least)
        if number > self.most:
            most = formatting.number(self.most, self.places, trim=True)
            raise ValidationError(_("This is too large: the most is %s.") % most)
        if number.scaleb(self.places) % 1:
            if not self.places:
                raise ValidationError(_("Enter a whole number."))
            raise ValidationError(
                _("This reads as %(number)s. Use at most %(places)d decimal places.")
                % {"number": formatting.number(number, 12, trim=True), "places": self.places}
            )


class CountField(NumberField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(places=0, **kwargs)

    def to_python(self, value: Any) -> int | None:
        number = super().to_python(value)
        return None if number is None else int(number)


class PercentField(NumberField):
    def to_python(self, value: Any) -> Any:
        return super().to_python(value.rstrip("% ") if isinstance(value, str) else value)


class MoneyField(NumberField):
    """Takes its initial value in cents, and cleans to cents."""

    read = staticmethod(read_sum)

    def __init__(self, *, signed: bool = False, **kwargs: Any) -> None:
        most = to_amount(LARGEST_AMOUNT)
        kwargs.setdefault("least", -most if signed else 0)
        super().__init__(most=most, **kwargs)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return super().widget_attrs(widget) | {"data-sum": True}

    def prepare_value(self, value: Any) -> Any:
        return formatting.for_input(to_amount(value), 2) if isinstance(value, int) else value

    def to_python(self, value: Any) -> int | None:
        amount = super().to_python(value)
        return None if amount is None else int(amount * 100)


class HoursField(forms.Field):
    """Takes its initial value in seconds, and cleans to seconds."""

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"inputmode": "decimal", "autocomplete": "off", "data-hours": True}

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, int):
            return value
        if value % 900 and not value % 60:
            return f"{value // 3600}:{value % 3600 // 60:02}"
        return formatting.for_input(round(Decimal(value) / 3600, 4))  # enough to keep the second

    def to_python(self, value: Any) -> int | None:
        if value is None or not str(value).strip():
            return None
        try:
            seconds = read_duration(str(value))
        except ValueError:
            raise ValidationError(_("Enter hours, like 2.5, 2:30 or 2h30.")) from None
        if seconds > LONGEST_SESSION:
            most = formatting.hours(LONGEST_SESSION)
            raise ValidationError(_("This is too large: the most is %s.") % most)
        return seconds or None


class DayField(forms.DateField):
    widget = forms.DateInput(
        {"type": "date", "min": FIRST_DAY.isoformat(), "max": LAST_DAY.isoformat()}, "%Y-%m-%d"
    )
    default_error_messages = {"invalid": gettext_lazy("There is no such date.")}
    _range = gettext_lazy("Enter a date between 1970 and 2099.")
    default_validators = [MinValueValidator(FIRST_DAY, _range), MaxValueValidator(LAST_DAY, _range)]


class ClockField(forms.TimeField):
    widget = forms.TimeInput({"type": "time"}, "%H:%M")


class TypedClockField(forms.Field):
    """A time of day typed as text, such as `1930`. Cleans to the times that it can mean."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=False, **kwargs)
        self.widget.attrs.update(inputmode="numeric", autocomplete="off")

    def to_python(self, value: Any) -> tuple[dt.time, ...] | None:
        try:
            return clock_readings(value) if value and value.strip() else None
        except ValueError:
            raise ValidationError(_("Enter a time, like 19:30 or 1930.")) from None


def currency_warnings(form: forms.BaseForm, currency: str) -> list[str]:
    """A sentence for each amount that was typed with the sign of another currency."""
    typed = (field.data for field in form if isinstance(field.field, MoneyField) and field.data)
    return [
        _("“%(typed)s” was taken as an amount in %(currency)s, and not converted.")
        % {"typed": text, "currency": currency}
        for text in typed
        if not could_mean(unit_in(text), currency)
    ]


def ambiguity_warnings(form: forms.BaseForm) -> list[str]:
    """A sentence for each amount in a cleaned form that could have meant two things."""
    found = [getattr(field, "as_read", None) for field in form.fields.values()]
    return [
        _("“%(typed)s” was read as %(number)s.")
        % {"typed": text, "number": formatting.number(number, 3 if number * 100 % 1 else 2)}
        for text, number in filter(None, found)
    ]
