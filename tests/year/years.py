"""Years whose figures were worked out by hand."""

import datetime as dt
from decimal import Decimal

from sessions_log.models import Stake, Ticket
from sessions_log.services import tickets
from sessions_log.services.wallets import main_wallet

STATEMENT = "/reports/statement/?year=2026"


def vegas(log):
    """The trip in docs/accounting.md, over 20 hours."""
    trip = {"tags": ["Vegas"]}
    log.movement("expense", -350, "2026-06-01", category="travel", notes="Flight", **trip)
    log.session("2026-06-02", 12, buy_in=1000, cash_out=4000, venue="Aria", **trip)
    log.session("2026-06-03", 8, buy_in=600, cash_out=0, venue="Wynn", **trip)
    log.movement("expense", -900, "2026-06-05", category="lodging", notes="Hotel", **trip)


def full_year(log):
    """Something on every line of the player's own.

    Winnings 3,000 + 2,100 + 110.01 = 5,210.01. Losses 600 + 400 + 1,500 = 2,500. Expenses: travel
    350, lodging 900, food 20, tips 11.01, study 55, other 7 + 3 + 2 = 1,348.01. Rakeback 15 + 4 +
    a gifted ticket of 30 = 49, which expires. Jackpot 250. Income 2,000. Total 3,631.
    """
    log.owner.switch_on("uses_taxes")
    vegas(log)
    log.session("2025-12-31", result=77)
    log.session("2027-01-01", result=88)
    for day, prize, tax in (("2026-01-01", 5000, 600_00), ("2026-01-02", 0, 0)):
        sold = [Stake(backer="A", percent=Decimal(50), markup=Decimal("1.2"))]
        log.tournament(date=day, buy_in=1000, cash_out=prize, backers=sold, withheld=tax)
    log.session("2026-02-01", result=-1500, expenses=20, category="food", rakeback=15, transfer=9)
    log.session("2026-02-02", result=0, expenses=7)
    log.session("2026-02-03", buy_in=50, expenses=6, category="food", rakeback=4)
    euros = {"wallet": log.wallet("EUR", rate=2), "rate": "1.1001"}
    tipped = {"expenses": 10.01, "category": "tips", "withheld": 30_00}
    log.session("2026-12-31", buy_in=100, cash_out=200, **tipped, **euros)
    log.movement("expense", -50, "2026-03-01", category="study", wallet=euros["wallet"], rate=1.1)
    log.movement("expense", -3, "2026-03-02", category="other")
    log.movement("move", -100, "2026-03-03", to_wallet=log.wallet("USD", "Cash"), to_amount=98)
    log.movement("jackpot", 250, "2026-03-04")
    days = {"date": dt.date(2026, 4, 1), "end": "expired", "ended_on": dt.date(2026, 5, 1)}
    tickets.add_gift(log.owner, Ticket(face_value=30_00, wallet=main_wallet(log.owner), **days))
    stable, _wallet = log.stable_example()
    log.chop(stable, "2026-03-31")
    return stable
