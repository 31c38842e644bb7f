"""The parts of a calculator's answer, which templates/calculators/parts/ renders."""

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
    """The first cell of each row is its header. `css_class` names classes in calculators.css."""

    title: Text
    head: Sequence[Text]
    rows: Sequence[Sequence[Text]]
    foot: Sequence[Sequence[Text]] = ()
    css_class: str = ""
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


def series(label: Text, values: Iterable[Any], colour: str, **options: Any) -> dict[str, Any]:
    return {"label": label, "values": _rounded(values), "colour": colour, **options}


def line_chart(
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


def bar_chart(
    title: Text, names: Sequence[Text], *groups: dict[str, Any], y: str = "number"
) -> Chart:
    x = {"values": list(range(len(names))), "names": names, "format": "number"}
    drawn = [group | {"style": "bars"} for group in groups]
    return Chart(title, {"x": x, "y": {"format": y}, "series": drawn})


def with_point(xs: Iterable[float], x: float | None) -> list[float]:
    """The x values in order, with the player's own `x` added so that a marker can sit on it."""
    return sorted({*xs} if x is None else {*xs, x})


def marker(
    label: Text, xs: Sequence[float], ys: Sequence[float], at: float | None
) -> dict[str, Any]:
    """A series with a single point, at x = `at`. It is empty if `at` is None."""
    values = [y if x == at else None for x, y in zip(xs, ys, strict=True)]
    return series(label, values, "warn", style="points", quiet=at is None)


def _rounded(values: Iterable[Any]) -> list[float | None]:
    return [None if value is None else round(float(value), 6) for value in values]
