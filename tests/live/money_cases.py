"""Cases worked out by hand, for the Python rules and for their mirror in static/js/live/rules.js.

Amounts are in whole currency. The player's currency is USD.
"""

from typing import NamedTuple


class Played(NamedTuple):
    buy_in: float
    cash_out: float | None = None
    day: str = "2026-01-03"
    expenses: float = 0
    sold: tuple[tuple[str, str], ...] = ()  # percent, markup
    swapped: tuple[tuple[str, float], ...] = ()  # percent, their cash-out
    currency: str = "USD"
    rate: str = "1"


HALF = (("50", "1.2"),)

# A finished session, and the player's own net in its currency.
NETS = {
    "a bust with half sold": (Played(1000, 0, sold=HALF), -400),
    "a cash with half sold": (Played(1000, 5000, sold=HALF), 2100),
    "expenses are the player's alone": (Played(1000, 5000, expenses=30, sold=HALF), 2070),
    "a swap": (Played(0, 50_000, swapped=(("10", 100_000),)), 55_000),
    # The backer gets 1.005, so 1.01. In floating point it falls just short of the tie.
    "a tie goes to the backer": (Played(0, 2.01, sold=(("50", "1"),)), 1),
    # Each pays 36.66663, so 36.67, and gets 83.33325, so 83.33.
    "each backer is rounded": (Played(100, 250, sold=(("33.3333", "1.1"),) * 2), 56.68),
    # The backer pays 500.5, so 501.
    "yen have no cents": (Played(1001, 0, sold=(("50", "1"),), currency="JPY", rate="0.01"), -500),
}

# The limits for a session and a day, the session just after its rebuy, the others, what is passed.
STOP_LOSSES = {
    "under": (500, None, Played(400), [], {}),
    "reached exactly": (500, 500, Played(500), [], {}),
    "a cent over": (500, None, Played(500.01), [], {"session": 500.01}),
    "both": (500, 550, Played(600), [], {"session": 600, "day": 600}),
    "a session's limit ignores the others": (500, None, Played(400), [Played(900, 0)], {}),
    "an earlier loss": (None, 500, Played(300), [Played(400, 150)], {"day": 550}),
    "the day reached exactly": (None, 500, Played(250), [Played(400, 150)], {}),
    "a win offsets a loss": (None, 500, Played(300), [Played(400, 0), Played(100, 300)], {}),
    "a win offsets what is in play": (None, 500, Played(700), [Played(100, 300)], {}),
    "a win is lost again": (None, 500, Played(701), [Played(100, 300)], {"day": 501}),
    "another table": (None, 500, Played(300), [Played(250)], {"day": 550}),
    "other days": (
        *(None, 500, Played(300)),
        [Played(900, 0, "2026-01-02"), Played(900, None, "2026-01-04")],
        {},
    ),
    "expenses": (
        *(500, 600, Played(490, expenses=20), [Played(100, 100, expenses=95)]),
        {"session": 510, "day": 605},
    ),
    "a backer pays 600 of 1,000": (400, None, Played(1000, sold=HALF), [], {}),
    "a backer pays 1,200 of 2,000": (500, None, Played(2000, sold=HALF), [], {"session": 800}),
    "a backed loss": (None, 500, Played(150), [Played(1000, 0, sold=HALF)], {"day": 550}),
    "a swap pays nothing yet": (
        500,
        None,
        Played(600, swapped=(("10", 9000),)),
        [],
        {"session": 600},
    ),
    "reais reach it": (500, None, Played(2500, currency="BRL", rate="0.2"), [], {}),
    "each at its own rate": (
        *(None, 500, Played(2000, currency="BRL", rate="0.2")),
        [Played(100, 0, currency="EUR", rate="1.1")],
        {"day": 510},
    ),
    # 1,000.01 × 0.5 is 500.005.
    "a converted tie": (
        500,
        None,
        Played(1000.01, currency="BRL", rate="0.5"),
        [],
        {"session": 500.01},
    ),
}
