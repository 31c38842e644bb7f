"""Fields that several of the log's forms share."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Any

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.forms.utils import flatatt
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from accounts.places import time_zone_choices
from notation.fields import NumberField
from sessions_log.models import Category, Session
from sessions_log.rules.limits import LONGEST_NAME
from sessions_log.rules.words import folded

WHERE = [("live", _("Live")), ("online", _("Online"))]
KINDS = [(Session.Kind.CASH.value, _("Cash")), (Session.Kind.TOURNAMENT.value, _("Tournament"))]


class NameField(forms.CharField):
    """One line of free text. `suggest` is the id of a <datalist>."""

    def __init__(self, *, suggest: str = "", required: bool = False, **kwargs: Any) -> None:
        super().__init__(required=required, **{"max_length": LONGEST_NAME} | kwargs)
        self.widget.attrs.update({"autocomplete": "off"} | ({"list": suggest} if suggest else {}))

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class NotesField(forms.CharField):
    widget = forms.Textarea({"rows": 3})

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class TagsField(NameField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(suggest="tag-names", max_length=4000, **kwargs)

    def clean(self, value: Any) -> list[str]:
        tags = (tag.strip() for tag in re.split("[,;]", super().clean(value)))
        return list({folded(tag): tag for tag in tags if tag}.values())


class CategoryField(forms.ChoiceField):
    def __init__(self) -> None:
        choices = [("", "–"), *Category.choices]
        super().__init__(label=_("Kind of expense"), choices=choices, required=False)


class SwitchField(forms.ChoiceField):
    widget = forms.RadioSelect(attrs={"class": "switch"})


class PickField(forms.Field):
    """A select of the player's own objects, by UUID. Cleans to the object.

    `things` is not read until the field is shown or has a value.
    """

    def __init__(self, things: Iterable[Any], empty: str | None = None, **kwargs: Any) -> None:
        self._things, self._empty = things, empty
        widget = forms.Select(choices=self._choices)  # type: ignore[arg-type]
        super().__init__(widget=widget, **{"required": False} | kwargs)

    @cached_property
    def things(self) -> dict[str, Any]:
        return {str(thing.uuid): thing for thing in self._things}

    def _choices(self) -> list[tuple[str, str]]:
        choices = [(key, self.label_of(thing)) for key, thing in self.things.items()]
        return choices if self._empty is None else [("", self._empty), *choices]

    def label_of(self, thing: Any) -> str:
        return str(thing)

    def prepare_value(self, value: Any) -> Any:
        return str(value.uuid) if hasattr(value, "uuid") else value

    def to_python(self, value: Any) -> Any:
        if not value:
            return None
        if value not in self.things:
            raise ValidationError(_("This choice is no longer available."))
        return self.things[value]


@lru_cache(maxsize=64)
def _zones(also: frozenset[str]) -> tuple[frozenset[str], str]:
    """The names of the time zones on offer, and their <option> elements."""
    choices = time_zone_choices(*also)
    return frozenset(dict(choices)), format_html_join("", '<option value="{}">{}</option>', choices)


class TimeZoneSelect(forms.Select):
    def __init__(self, options: str) -> None:
        super().__init__()
        self.html = options

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        chosen = f'<option value="{escape(value)}"'
        options = SafeString(self.html.replace(chosen, f"{chosen} selected", 1))
        return format_html('<select name="{}"{}>{}</select>', name, flatatt(attrs or {}), options)


class TimeZoneField(forms.ChoiceField):
    """A select of the usual time zones and `also`. The 400 options are written only once."""

    def __init__(self, *also: str, **kwargs: Any) -> None:
        self.zones, options = _zones(frozenset(also))
        super().__init__(widget=TimeZoneSelect(options), **kwargs)

    def valid_value(self, value: str) -> bool:
        return value in self.zones


class RateField(NumberField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(least=Decimal("1e-10"), most=10**10, places=14, **kwargs)


def rate_label(currency: str, to: str) -> str:
    return _("1 %(currency)s in %(to)s") % {"currency": currency, "to": to}


def add_errors(form: forms.BaseForm, error: ValidationError) -> None:
    """Add a service's errors to the fields that they name, or else to the whole form."""
    found = error.error_dict if hasattr(error, "error_dict") else {NON_FIELD_ERRORS: [error]}
    for name, errors in found.items():
        form.add_error(name if name in form.fields else None, ValidationError(errors))
