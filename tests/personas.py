"""Five kinds of player, whose pages should each show only what they have."""

import datetime as dt
from random import Random

from sessions_log import demo
from sessions_log.models import Session
from sessions_log.queries.stables import deal_of
from sessions_log.services.draft import Draft
from sessions_log.services.sessions import save_sessions
from sessions_log.services.wallets import main_wallet, save_wallet
from tests.logbook import Logbook

SITES = ["GGPoker", "PokerStars", "Winamax", "CoinPoker"]
EVENTS = [
    ("Bounty Builder", 22_00),
    ("Daily Big", 11_00),
    ("Sunday Warm-Up", 55_00),
    ("Mini", 5_50),
]


def _start_with(player, cents, day):
    wallet = main_wallet(player)
    wallet.starting_balance, wallet.date = cents, day
    save_wallet(player, wallet)


def newcomer(player):
    """Two sessions with no hours, for −$60 in all, and no bankroll."""
    today = player.today()
    sessions = [
        Session(date=today - dt.timedelta(days=7), buy_in=100_00, cash_out=140_00),
        Session(date=today, buy_in=100_00, cash_out=0),
    ]
    save_sessions(player, [Draft(each) for each in sessions])


def live_regular(player, count=200):
    """Live cash games in one currency, every third day."""
    random, today, drafts = Random(1), player.today(), []
    _start_with(player, 6000_00, today - dt.timedelta(days=3 * count))
    for back in reversed(range(count)):
        venue, stakes, blind = random.choice(
            [("Riverside Casino", "1/2", 2_00)] * 3 + [("Harbour Club", "2/5", 5_00)]
        )
        won = round(random.gauss(25, 120)) * blind
        buy_in = 100 * blind * (1 + max(0, -won) // (100 * blind))
        session = Session(
            date=today - dt.timedelta(days=3 * back),
            **{"venue": venue, "stakes": stakes, "big_blind": blind, "game": "Hold’em"},
            **{
                "buy_in": buy_in,
                "cash_out": buy_in + won,
                "duration": random.randrange(24, 96) * 300,
            },
        )
        drafts.append(Draft(session))
    save_sessions(player, drafts)


def grinder(player, count=5000, wallet=None):
    """Online tournaments on four sites, 14 a day, with no hours."""
    random, today, drafts = Random(2), player.today(), []
    _start_with(player, 8000_00, today - dt.timedelta(days=count // 14 + 1))
    for back in reversed(range(count)):
        name, cost = random.choice(EVENTS)
        place = int(random.random() ** 1.1 * 600) + 1
        session = Session(
            date=today - dt.timedelta(days=back // 14),
            wallet_id=wallet and wallet.pk,
            **{"kind": "tournament", "live": False, "venue": random.choice(SITES), "name": name},
            **{"buy_in": cost, "cash_out": round(cost * 68 * place**-0.8) * (place <= 90)},
            **{"place": place, "field_size": 600},
        )
        drafts.append(Draft(session))
    save_sessions(player, drafts)


def demo_player(player):
    demo.fill(player, 400)


def stable_player(player, count=1500):
    """Online tournaments for a stable, monthly chops, and a live game of their own."""
    log, today = Logbook(player), player.today()
    start = today - dt.timedelta(days=count // 14 + 1)
    wallet = log.wallet(player.currency, "GGPoker", date=str(start))
    stable = log.stable(wallet, name="Northern Aces", makeup=400, start=start)
    log.movement("deposit", 5000, str(start), wallet=wallet)
    grinder(player, count, wallet)
    for day in (start + dt.timedelta(days=each) for each in range(30, count // 14, 30)):
        log.movement("bonus", 180, str(day), wallet=wallet)
        log.session(str(day), 5, buy_in=200, cash_out=260, stakes="1/2", venue="Harbour Club")
        if deal_of(player, stable).available(day).to_chop:
            log.chop(stable, str(day))
    return stable
