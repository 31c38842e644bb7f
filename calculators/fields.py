"""Fields that can also be spelt in a link.

What is typed follows the player's language. A link always has a point for decimals and no
grouping, so `from_link` rewrites it as this player would have typed it.
"""

import re
from collections.abc import Sequence
from decimal import Decimal
from types import ModuleType
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from calculators.pasting import payouts, sessions, stacks, tokens
from calculators.wording import Text
from notation import formatting
from notation.fields import NumberField
from notation.numbers import read_number

LONGEST_LIST = 800_000  # characters: 20,000 players at 40 each
PLACES = 6
USUAL_LADDER = "MTT"


def spelt_in_link(number: Decimal) -> str:
    return f"{number.normalize():f}"


class Linked(forms.Field):
    """`initial` stands in when the field is left out or empty. `presets` are in link spelling."""

    default_error_messages = {"required": gettext_lazy("Fill this in.")}
    in_link = ""  # what was cleaned

    def __init__(self, *, presets: Sequence[tuple[Text, str]] = (), **kwargs: Any) -> None:
        self.presets = presets
        super().__init__(**kwargs)
        if self.initial is not None:
            self.widget.attrs["placeholder"] = self.initial
        elif not self.required and not self.disabled:
            self.widget.attrs["placeholder"] = gettext_lazy("optional")

    def from_link(self, text: str) -> str:
        return text

    def clean(self, value: Any) -> Any:
        return super().clean(str(value or "").strip() or self.initial or "")

    def typed_presets(self) -> list[tuple[Text, str]]:
        return [(label, self.from_link(text)) for label, text in self.presets]

    def remarks(self) -> list[str]:
        """What the page should say of how this was read."""
        return []


class Figure(Linked, NumberField):
    """Cleans to a float. It must be above zero unless `least` says otherwise."""

    per = 1

    def __init__(
        self, *, least: int | None = None, most: int = 10**12, places: int = PLACES, **kwargs: Any
    ) -> None:
        self.above_zero = least is None
        kwargs.setdefault("required", True)
        super().__init__(least=least or 0, most=most, places=places, **kwargs)

    def from_link(self, text: str) -> str:
        try:
            exponent = re.fullmatch(r"-?[0-9.]{1,24}e[-+]?[0-9]{1,2}", text, re.I)
            number = Decimal(text) if exponent else read_number(text.removesuffix("%")).value
        except (ValueError, ArithmeticError):
            return text
        fits = abs(number) <= self.most
        return formatting.typed(round(number, PLACES) + 0 if fits else number)

    def to_python(self, value: Any) -> float | None:
        number = super().to_python(value.removesuffix("%") or value)
        if number is None:
            return None
        if self.above_zero and not number:
            raise ValidationError(_("This must be above zero."))
        self.in_link = spelt_in_link(number + 0)
        return float(number / self.per) if self.places else int(number)

    def remarks(self) -> list[str]:
        return [_as_read(*self.as_read)] if self.as_read else []


class Percent(Figure):
    """Typed as 5 or 5%, and cleans to 0.05."""

    per = 100

    def __init__(self, *, most: int = 100, **kwargs: Any) -> None:
        super().__init__(most=most, **kwargs)


class Choice(Linked, forms.ChoiceField):
    widget = forms.RadioSelect(attrs={"class": "switch"})

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(initial=kwargs["choices"][0][0], **kwargs)
        del self.widget.attrs["placeholder"]

    def to_python(self, value: Any) -> str:
        self.in_link = str(value)
        return self.in_link


class Words(Linked):
    widget = forms.TextInput(attrs={"autocomplete": "off", "autocapitalize": "off"})

    def to_python(self, value: Any) -> str:
        self.in_link = " ".join(value[:100].split())
        return self.in_link


class Pasted(Linked):
    """A list, read and written by a module of `pasting`."""

    notation: ModuleType
    widget = forms.Textarea(
        attrs={"rows": 3, "spellcheck": "false", "autocapitalize": "off", "autocorrect": "off"}
    )
    reader: tokens.Reader | None = None

    def from_link(self, text: str) -> str:
        reader = tokens.Reader(".")
        try:
            items = self._read(text, reader)
        except ValidationError:
            return text
        # A total stays in view, so that the page says it was skipped.
        return "\n".join([self.notation.write(items, formatting.typed, "\n"), *reader.totals])

    def to_python(self, value: Any) -> Any:
        self.reader = tokens.Reader(formatting.decimal_mark())
        self.reader.follow(value[:LONGEST_LIST], chips=self.notation is stacks)
        items = self._read(value, self.reader)
        if value and not items and self.required:
            raise ValidationError(self.error_messages["required"])
        self.in_link = self.notation.write(items, spelt_in_link, ";").replace(": ", ":")
        return items

    def _read(self, text: str, reader: tokens.Reader) -> Any:
        if len(text) > LONGEST_LIST:
            raise tokens.refusal(
                _("This is too long: the most is {limit} characters."), limit=LONGEST_LIST
            )
        return self.notation.read(text, reader)

    def remarks(self) -> list[str]:
        if not self.reader:
            return []
        said = [_as_read(*guess) for guess in self.reader.guesses[:1]]
        if heading := self.reader.heading[:40]:
            said.append(_("“{text}” was skipped as a heading.").format(text=heading))
        if self.reader.choice:
            said.append(self.reader.choice)
        for total in self.reader.totals[:3]:
            said.append(_("“{text}” was skipped as a total or a title.").format(text=total[:40]))
        return said


class Stacks(Pasted):
    notation = stacks

    def remarks(self) -> list[str]:
        said = super().remarks()
        if self.reader and self.reader.ranks and self.reader.ranks[0] > 1:
            said.append(_("The list does not start at first place. ICM needs everyone left."))
        return said


class Bets(Pasted):
    """Chips by player. A number that starts a line says whose they are."""

    notation = stacks

    def _read(self, text: str, reader: tokens.Reader) -> Any:
        bets = super()._read(text, reader)
        for line in reader.totals:
            if "total" not in line.lower():  # "Blinds 600" is in the pot, and cannot be skipped
                raise tokens.refusal(_("Say which player put in “{text}”."), text=line)
        if not reader.ranks:
            return bets
        return [bet._replace(name=str(rank)) for bet, rank in zip(bets, reader.ranks, strict=False)]


class Sessions(Pasted):
    notation = sessions


class Payouts(Pasted):
    """Cleans to prizes, or to USUAL_LADDER for the form to fit to its field."""

    notation = payouts

    def to_python(self, value: Any) -> Any:
        if value.upper() == USUAL_LADDER:
            self.in_link = USUAL_LADDER
            return USUAL_LADDER
        return super().to_python(value)


def _as_read(typed: str, number: Decimal) -> str:
    shown = formatting.number(number, 3 if number * 100 % 1 else 2)
    return _("“%(typed)s” was read as %(number)s.") % {"typed": typed, "number": shown}
