"""What a calculator shows. templates/calculators/parts/ draws it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.core.paginator import Page

from calculators.wording import Text


class Tile(NamedTuple):
    label: Text
    value: str
    aside: Text = ""


@dataclass
class Table:
    """The first cell of each row names it. `look` is a class of calculators.css."""

    title: Text
    head: Sequence[Text]
    rows: Sequence[Sequence[Text]]
    foot: Sequence[Sequence[Text]] = ()
    look: str = ""
    page: "Page[Any] | None" = None
    folded: bool = False


@dataclass
class Chart:
    title: Text
    spec: dict[str, Any]  # as static/js/chart.js describes


Part = Table | Chart


@dataclass
class Answer:
    sentence: str
    parts: list[Part] = field(default_factory=list)
    tiles: list[Tile] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def series(label: Text, values: Iterable[Any], colour: str, **look: Any) -> dict[str, Any]:
    return {"label": label, "values": _short(values), "colour": colour, **look}


def curves(
    title: Text,
    x_label: Text,
    xs: Iterable[float],
    *lines: dict[str, Any],
    x: str = "number",
    y: str = "number",
    **extras: Any,
) -> Chart:
    axes = {
        "x": {"values": [float(each) for each in xs], "format": x, "label": x_label},
        "y": {"format": y, "zero": True},
    }
    return Chart(title, {**axes, "series": lines, **extras})


def bars(title: Text, names: Sequence[Text], *groups: dict[str, Any], y: str = "number") -> Chart:
    x = {"values": list(range(len(names))), "names": names, "format": "number"}
    drawn = [group | {"style": "bars"} for group in groups]
    return Chart(title, {"x": x, "y": {"format": y}, "series": drawn})


def including(xs: Iterable[float], x: float | None) -> list[float]:
    """The points of a curve, with the player's own among them."""
    return sorted({*xs} if x is None else {*xs, x})


def dot(label: Text, xs: Sequence[float], ys: Sequence[float], at: float | None) -> dict[str, Any]:
    values = [y if x == at else None for x, y in zip(xs, ys, strict=True)]
    return series(label, values, "warn", style="points", quiet=at is None)


def _short(values: Iterable[Any]) -> list[float | None]:
    return [None if value is None else round(float(value), 6) for value in values]
