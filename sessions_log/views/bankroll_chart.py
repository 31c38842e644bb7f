"""The dashboard's two charts."""

from typing import Any

from django.utils.translation import gettext as _

from sessions_log.figures.curve import Curve, points_to_draw
from sessions_log.views.money_chart import MoneyChart


def bankroll_charts(curve: Curve, currency: str) -> dict[str, dict[str, Any]]:
    chart = MoneyChart(curve.moments, points_to_draw(curve), currency)
    money = [chart.line(_("Bankroll"), curve.bankroll, "accent", fill=True)]
    money += chart.marks(_("Deposit"), curve.transfers, curve.bankroll, "warn")
    money += chart.marks(_("Withdrawal"), -curve.transfers, curve.bankroll, "violet")
    results = [chart.line(_("Results"), curve.results, "result", fill=True)]
    if (curve.with_rakeback != curve.results).any():
        results.append(chart.line(_("With rakeback"), curve.with_rakeback, "muted", style="thin"))
    return {"results": chart.of(results, zero=True), "bankroll": chart.of(money, zero=False)}
