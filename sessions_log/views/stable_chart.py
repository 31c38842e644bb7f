"""The curve of a deal's position, in the form that static/js/chart.js draws."""

from typing import Any

import numpy as np
from django.utils.translation import gettext as _

from notation import formatting
from sessions_log.figures.curve import extremes, moments_of
from sessions_log.figures.deal import Deal
from sessions_log.figures.ledger import days_of


def position_chart(deal: Deal, currency: str) -> dict[str, Any] | None:
    """None until something has moved the position."""
    if not deal.steps.any():
        return None
    positions, chopped = deal.positions, np.concatenate([[0], deal.rows.chopped])
    chops = np.flatnonzero(chopped)
    # The point before each chop stays too, so that its drop is not drawn as a downswing.
    points = np.unique(np.concatenate([extremes([positions]), chops, chops - 1]))
    values = (positions[points] / 100).tolist()
    amounts = {at: cents for at, cents in enumerate(chopped[points].tolist()) if cents}
    line = {"label": _("Profit or makeup"), "values": values, "colour": "result", "fill": True}
    marks = {
        "label": _("Chop"),
        "values": [value if at in amounts else None for at, value in enumerate(values)],
        "notes": {at: formatting.money(cents, currency) for at, cents in amounts.items()},
        "colour": "violet",
        "style": "points",
    }
    return {
        "x": {"values": moments_of(days_of(deal.rows))[points].tolist(), "format": "day"},
        "y": {"format": "money", "currency": currency, "zero": True},
        "series": [line, marks] if amounts else [line],
    }
