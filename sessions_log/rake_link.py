"""The address that opens the rake calculator on the rake that a player paid. See docs/links.md."""

from decimal import Decimal
from urllib.parse import urlencode

from django.urls import reverse

from calculators.fields import LARGEST_FIGURE, format_for_link
from calculators.games import LARGEST_RATE


def rake_link(net: int, rake: int, big_blind: int, hands: int) -> str:
    """The calculator's URL, or "" if it could give no answer for these figures.

    Amounts are in hundredths. `net` is what was won at the table, after rake.
    """
    if big_blind <= 0 or hands <= 0 or rake < 0:
        return ""
    figures = {
        "win_rate": round(Decimal(100 * net) / (big_blind * hands), 2),
        "paid": Decimal(rake) / 100,
        "big_blind": Decimal(big_blind) / 100,
        "hands": Decimal(hands),
    }
    if abs(figures["win_rate"]) > LARGEST_RATE or max(figures.values()) > LARGEST_FIGURE:
        return ""
    spelt = {name: format_for_link(each + 0) for name, each in figures.items()}
    return f"{reverse('calculators:rake')}?{urlencode({'mode': 'paid'} | spelt)}"
