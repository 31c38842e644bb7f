"""What a calculator is: a name, and a form for each of its modes that can answer itself."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self
from urllib.parse import urlencode

from django import forms
from django.urls import reverse

from calculators import problems
from calculators.answers import Answer
from calculators.fields import Linked
from calculators.pokermath.errors import MathsError
from calculators.wording import Text
from notation.formatting import decimal_mark

LONGEST_LINK = 2000  # what every browser, proxy and chat app passes on whole


class Question(forms.Form):
    mode = ""
    mode_label: Text = ""
    example: dict[str, str] = {}  # what a bare address opens on, in link spelling
    labels: dict[str, Text] = {}  # for inherited fields that this mode calls something else
    folded: tuple[str, ...] = ()  # rare fields
    unlisted: tuple[str, ...] = ()  # fields that the results show, or none does
    blame: dict[str, str] = {}  # the field at fault, by a MathsError's code or argument
    use_required_attribute = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, label in self.labels.items():
            self.fields[name].label = label

    @classmethod
    def from_link(cls, query: Mapping[str, str]) -> Self:
        return cls(cls.as_typed(query))

    @classmethod
    def as_typed(cls, query: Mapping[str, str], *, hurried: bool = False) -> dict[str, str]:
        """A link as this player would have typed it. In a hurry, a long list is not read."""
        given = query if any(name in query for name in cls.base_fields) else cls.example
        typed = {}
        for name, field in cls.base_fields.items():
            text = given.get(name) or field.initial or ""
            if hurried and len(text) > LONGEST_LINK:
                typed[name] = re.sub(r"(?<=\d)\.(?=\d)", decimal_mark(), text)
            elif isinstance(field, Linked):
                typed[name] = field.from_link(text)
        return typed

    def answer(self) -> Answer:
        """From `cleaned_data`. It may raise MathsError, or ValidationError by field."""
        raise NotImplementedError

    def is_heavy(self) -> bool:
        """Whether the answer takes much longer than drawing a page does."""
        return False

    def solve(self) -> Answer | None:
        """The answer, or None with the cause in `errors`."""
        try:
            return self.answer() if self.is_valid() else None
        except forms.ValidationError as error:
            self.add_error(None, error)
        except MathsError as error:
            name = str(error.values.get("name", ""))
            field = self.blame.get(error.code) or self.blame.get(name, name)
            self.add_error(field if field in self.fields else None, problems.message(error))
        return None

    def linked(self) -> dict[str, Linked]:
        return {name: each for name, each in self.fields.items() if isinstance(each, Linked)}

    def query(self) -> dict[str, str]:
        """A cleaned form in link spelling, without what goes without saying."""
        spelt = {name: (each.in_link, each.initial) for name, each in self.linked().items()}
        return {name: text for name, (text, usual) in spelt.items() if text not in ("", usual)}

    def remarks(self) -> list[str]:
        return [remark for field in self.linked().values() for remark in field.remarks()]

    def main_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in self.folded + self.unlisted]

    def folded_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.folded]

    def fold_is_used(self) -> bool:
        return any(
            field.errors or field.value() not in (None, "", field.field.initial)
            for field in self.folded_fields()
        )


@dataclass(frozen=True)
class Calculator:
    """Its page is templates/calculators/SLUG.html. The first of `modes` is the default."""

    slug: str
    title: Text
    summary: Text
    icon: str
    modes: tuple[type[Question], ...]

    @property
    def path(self) -> str:
        return reverse(f"calculators:{self.slug}")

    def question(self, mode: str | None) -> type[Question] | None:
        return next((each for each in self.modes if each.mode == mode or not mode), None)

    def link(self, mode: str = "", query: Mapping[str, str] | None = None) -> str | None:
        """None when it would be too long."""
        named = {"mode": mode} if mode not in ("", self.modes[0].mode) else {}
        if sum(map(len, (query or {}).values())) > LONGEST_LINK:
            return None
        link = f"{self.path}?{urlencode({**named, **(query or {})}, safe=':')}".removesuffix("?")
        return link if len(link) <= LONGEST_LINK else None


@dataclass(frozen=True)
class Family:
    """Neighbours. A link from one to another carries the `shared` fields along."""

    title: Text
    calculators: tuple[Calculator, ...]
    shared: tuple[str, ...] = ()
