"""The dashboard's two charts, in the form that static/js/chart.js draws."""

from typing import Any

from django.utils.translation import gettext as _

from notation import formatting
from sessions_log.figures.curve import Curve, points_to_draw


def bankroll_charts(curve: Curve, currency: str) -> dict[str, dict[str, Any]]:
    points = points_to_draw(curve)
    bankroll, transfers = (curve.bankroll[points] / 100).tolist(), curve.transfers[points].tolist()

    def line(label: str, cents: Any, colour: str, **look: Any) -> dict[str, Any]:
        return {"label": label, "values": (cents[points] / 100).tolist(), "colour": colour, **look}

    def marks(label: str, sign: int, colour: str) -> list[dict[str, Any]]:
        amounts = {at: cents * sign for at, cents in enumerate(transfers) if cents * sign > 0}
        series = {
            "label": label,
            "values": [value if at in amounts else None for at, value in enumerate(bankroll)],
            "notes": {at: formatting.money(cents, currency) for at, cents in amounts.items()},
            "colour": colour,
            "style": "points",
        }
        return [series] if amounts else []

    def chart(series: list[dict[str, Any]], zero: bool) -> dict[str, Any]:
        return {
            "x": {"values": curve.moments[points].tolist(), "format": "day"},
            "y": {"format": "money", "currency": currency, "zero": zero},
            "series": series,
        }

    money = [line(_("Bankroll"), curve.bankroll, "accent", fill=True)]
    dots = marks(_("Deposit"), 1, "warn") + marks(_("Withdrawal"), -1, "violet")
    results = [line(_("Results"), curve.results, "result", fill=True)]
    if (curve.with_rakeback != curve.results).any():
        results.append(line(_("With rakeback"), curve.with_rakeback, "muted", style="thin"))
    return {"results": chart(results, zero=True), "bankroll": chart(money + dots, zero=False)}
