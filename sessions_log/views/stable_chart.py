"""The curve of a deal's position."""

from typing import Any

import numpy as np
from django.utils.translation import gettext as _

from sessions_log.figures.curve import extremes, moments_of
from sessions_log.figures.deal import Deal
from sessions_log.figures.ledger import days_of
from sessions_log.views.money_chart import MoneyChart


def position_chart(deal: Deal, currency: str) -> dict[str, Any] | None:
    """None until something has moved the position."""
    if not deal.steps.any():
        return None
    positions, chopped = deal.positions, np.concatenate([[0], deal.rows.chopped])
    moments, before = moments_of(days_of(deal.rows)), np.flatnonzero(chopped)
    # The line stays level until just before a chop, so that its drop is not drawn as a downswing.
    moments = np.insert(moments, before, moments[before] - 1)
    positions = np.insert(positions, before, positions[before - 1])
    chopped = np.insert(chopped, before, 0)
    chops = np.flatnonzero(chopped)
    points = np.unique(np.concatenate([extremes([positions]), chops - 2, chops - 1, chops]))
    chart = MoneyChart(moments, points, currency)
    line = chart.line(_("Profit or makeup"), positions, "result", fill=True)
    return chart.of([line, *chart.marks(_("Chop"), chopped, positions, "violet")], zero=True)
