"""Money over time, in the form that static/js/chart.js draws."""

from dataclasses import dataclass
from typing import Any

from notation import formatting
from sessions_log.figures.ledger import Ints

Series = dict[str, Any]


@dataclass(frozen=True)
class MoneyChart:
    """Its methods take a value for every moment, and draw those at `points`."""

    moments: Ints
    points: Ints
    currency: str

    def line(self, label: str, cents: Ints, colour: str, **look: Any) -> Series:
        return {"label": label, "values": self._values(cents), "colour": colour, **look}

    def marks(self, label: str, amounts: Ints, on: Ints, colour: str) -> list[Series]:
        """A dot on that line for each amount above zero. With none, there is no series."""
        marked = {at: cents for at, cents in enumerate(amounts[self.points].tolist()) if cents > 0}
        series = {
            "label": label,
            "values": [each if at in marked else None for at, each in enumerate(self._values(on))],
            "notes": {at: formatting.money(cents, self.currency) for at, cents in marked.items()},
            "colour": colour,
            "style": "points",
        }
        return [series] if marked else []

    def of(self, series: list[Series], zero: bool) -> dict[str, Any]:
        return {
            "x": {"values": self.moments[self.points].tolist(), "format": "day"},
            "y": {"format": "money", "currency": self.currency, "zero": zero},
            "series": series,
        }

    def _values(self, cents: Ints) -> list[float]:
        values: list[float] = (cents[self.points] / 100).tolist()
        return values
