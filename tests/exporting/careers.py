"""An account that uses everything."""

import datetime as dt
from decimal import Decimal
from uuid import uuid4

from sessions_log.models import Period, Rebuy, Session, Stake, Ticket
from sessions_log.rules.rates import Rate, Source
from sessions_log.rules.staking import Payment
from sessions_log.services import deletion, tickets
from sessions_log.services.wallets import main_wallet
from tests.logbook import cents, period

NEW_YORK = "America/New_York"
SECOND_HALF_PAST_ONE = 1762065000  # of 2 November 2025, when New York's clocks went back


def everything(log):
    log.owner.currency, log.owner.time_zone = "BRL", "America/Sao_Paulo"
    log.owner.save()
    log.start_with(2000)
    stars = log.wallet("USD", "Stars*", 100, rate=5)
    other = log.wallet("USD", "stars*", 0, rate=5)
    yen = log.wallet("JPY", ">Tokyo", 30000, "2025-06-02")
    chips = log.wallet("CHIPS", "Club", 50, rate="0.5")
    chips.latest_rates = {"BRL": Rate(Decimal("0.45"), Source.TYPED, dt.date(2026, 3, 1)).stored()}
    chips.save()
    _cash_games(log, stars, yen, chips)
    _overlaps(log, stars)
    _tickets(log, stars, other)
    _movements(log, stars, other)
    gone = log.tournament(buy_in=5, cash_out=55, tickets_won=[Ticket(face_value=cents(55))])
    deletion.delete(log.owner, Session.objects.filter(pk=gone.pk))


def _cash_games(log, stars, yen, chips):
    log.session(
        "2026-01-03",
        6,
        venue="Clube São João",
        game="Omaha",
        stakes="1/2",
        big_blind=2,
        hands=180,
        rake=31.5,
        buy_in=300,
        cash_out=545,
        expenses=20,
        rakeback=3,
        transfer=-50,
        tags=["deep", "tired"],
        rebuys=[Rebuy(amount=cents(100), at=1767470000), Rebuy(amount=0, kind="add_on")],
        notes="Two lines,\nand “quotes”.",
        fingerprint="9f3c-1",
    )
    # 0.29 × 0.5 and 1.15 × 0.5 are ties that plain floating point rounds down.
    log.session("2026-01-04", 1, wallet=chips, buy_in=0.29, cash_out=1.15, rate="0.5")
    log.session("2025-06-03", 2.5, wallet=yen, buy_in=10000, cash_out=4321, unnamed_staking=100)
    log.session("2026-01-05", result=-85, expenses=5)
    log.session("2026-02-20", wallet=stars, buy_in=33.33, expenses=1, rate="5.4321", state="bagged")
    log.session("2026-02-21", buy_in=200, periods=[period("2026-02-21 20:00", None)])
    night = [Period(start=SECOND_HALF_PAST_ONE, end=SECOND_HALF_PAST_ONE + 1800)]
    log.session(buy_in=10, cash_out=0, time_zone=NEW_YORK, periods=night)
    log.session("2025-11-02", 1, result=7, time_zone=NEW_YORK, start_time=dt.time(1, 10))


def _overlaps(log, stars):
    online = {"live": False, "wallet": stars, "rate": "5.125", "buy_in": 22, "site": "Stars"}
    evening = [period("2026-01-10 19:00", "2026-01-10 23:00")]
    log.tournament(**online, cash_out=15, bounties=15, number="0012", periods=evening)
    late = [period("2026-01-10 20:00", "2026-01-11 00:20")]
    log.tournament(**online, cash_out=9, stated_cashed=-1, entries=2, periods=late)
    log.session("2026-01-10", 2, start_time=dt.time(23, 0), live=False, result=40)
    days = [
        period("2026-01-09 12:00", "2026-01-09 20:30"),
        period("2026-01-10 12:00", "2026-01-10 19:45"),
    ]
    backers = [
        Stake(backer="Backer A", percent=Decimal(50), markup=Decimal("1.2"), handed_over=-600_00),
        Stake(backer="Backer B", percent=Decimal(10), kind="swap", their_cash_out=700_00),
    ]
    backers[0].pay(Payment(uuid4(), dt.date(2026, 1, 11), 1000_00))
    main = {"name": "Main", "format": "mystery", "field_size": 310, "place": 4}
    log.tournament(**main, buy_in=1000, cash_out=5000, periods=days, backers=backers)


def _tickets(log, stars, other):
    seat = Ticket(name="Sunday", face_value=cents(109))
    satellite = {"wallet": stars, "rate": 5, "buy_in": 11, "cash_out": 109, "live": False}
    log.tournament(date="2026-01-12", **satellite, tickets_won=[seat])
    log.tournament(date="2026-02-01", wallet=other, buy_in=100, cash_out=0, paid_with=seat)
    day = dt.date(2026, 2, 2)
    _held, sold = (
        tickets.add_gift(log.owner, Ticket(face_value=cents(value), wallet=stars, date=day))
        for value in (5.55, 22)
    )
    tickets.end_ticket(log.owner, sold, "sold", dt.date(2026, 2, 3), cents(20))


def _movements(log, stars, other):
    log.movement("deposit", 500, "2026-01-08", notes="From savings")
    log.movement("withdrawal", -20, "2026-01-09", wallet=stars, rate="5.555")
    log.movement("correction", -3.21, "2026-01-20")
    log.movement("bonus", 15, "2026-01-31", wallet=stars, venue="Stars")
    log.movement("expense", -150, "2026-02-04")
    log.movement("move", -50, "2026-02-05", wallet=stars, to_wallet=other, to_amount=48.5)
    log.movement("move", -520, "2026-02-06", to_wallet=stars, to_amount=100)
    log.movement("move", -9, wallet=stars, to_wallet=main_wallet(log.owner), to_amount=45)


def professional(log):
    """The worked example of a stable, chopped, and a trip. The player's own bankroll is 3,120."""
    log.start_with(1000)
    stable, wallet = log.stable_example()
    undone = log.chop(stable, "2026-03-30", 100)
    deletion.delete(log.owner, chops=stable.chops.filter(pk=undone.pk))
    log.chop(stable, "2026-03-31")
    log.tournament(date="2026-04-20", result=-1500, wallet=wallet, live=False)
    trip = {"tags": ["Vegas", "=June"], "category": "food"}
    event = log.tournament(date="2026-06-02", buy_in=100, cash_out=900, expenses=30, **trip)
    Session.objects.filter(pk=event.pk).update(withheld=240_00)
    log.movement("expense", -900, "2026-06-03", **trip | {"category": "lodging"})
    log.movement("jackpot", 250, "2026-06-04", venue="Aria")
    return stable, wallet
