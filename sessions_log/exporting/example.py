"""The template workbook that anybody may download, with three example rows."""

import datetime as dt

import numpy as np
from django.db.models import F
from django.utils.translation import gettext as _

from accounts.models import Player
from notation.currencies import smallest_unit
from sessions_log.exporting.book import Book, Entry
from sessions_log.figures.ledger import Ledger, Table
from sessions_log.models import Session, Wallet
from sessions_log.queries.balances import Balance, Bankroll, Holdings
from sessions_log.queries.ledger import SESSION_COLUMNS
from sessions_log.rates.book import RateBook
from sessions_log.services.derive import derive_session
from sessions_log.services.draft import Draft


def example_book(currency: str, today: dt.date) -> Book:
    scale = smallest_unit(currency)
    wallet = Wallet(currency=currency, starting_balance=2000_00 * scale, date=today)
    sessions = _sessions(today, scale)
    for session in sessions:
        session.wallet, session.notes = wallet, _("An example: type over it.")
        derive_session(Draft(session), RateBook(Player(currency=currency)))
    ledger = _ledger(wallet.starting_balance, sessions)
    held = Holdings(ledger.booked_bankroll)
    return Book(
        currency,
        time_zone="",
        ledger=ledger,
        bankroll=Bankroll(held.cash, starting=wallet.starting_balance),
        balances=[Balance(wallet, held, held, None)],
        entries=[Entry(session) for session in sessions],
        subtitle=_("Type your own starting bankroll in the yellow cell."),
    )


def _sessions(today: dt.date, scale: int) -> list[Session]:
    def session(days_ago: int, hour: int, minutes: int, **cents: int) -> Session:
        return Session(
            date=today - dt.timedelta(days=days_ago),
            start_time=dt.time(hour),
            duration=minutes * 60,
            game="Hold’em",
            venue=_("Card room"),
            **{name: amount * scale for name, amount in cents.items()},
        )

    live = session(7, 20, 360, big_blind=2_00, buy_in=300_00, cash_out=545_00, expenses=20_00)
    live.stakes = f"{scale}/{2 * scale}"
    online = session(5, 21, 120, big_blind=25, buy_in=50_00, cash_out=31_50)
    online.live, online.venue, online.stakes = False, _("Poker site"), f"NL{25 * scale}"
    event = session(1, 14, 270, buy_in=120_00, cash_out=0, expenses=15_00, transfer=-200_00)
    event.kind, event.name = Session.Kind.TOURNAMENT, "Deepstack"
    event.field_size, event.place = 64, 21
    return [live, online, event]


def _ledger(starting: int, sessions: list[Session]) -> Ledger:
    sources = {name: getattr(each, "value", each) for name, each in SESSION_COLUMNS.items()}
    columns = {
        name: np.array([getattr(session, source.name) or 0 for session in sessions])
        for name, source in sources.items()
        if isinstance(source, F)
    }
    columns |= {name: np.ones(len(sessions), bool) for name in ("selected", "finished")}
    columns |= {name: np.zeros(len(sessions), bool) for name in ("result_only", "in_parts")}
    columns["live"] = np.array([session.live for session in sessions])
    columns["tournament"] = np.array([session.is_tournament for session in sessions])
    nothing = {name: np.zeros(0, np.int64) for name in ("position", "sequence", "change")}
    movements = Table(nothing | {"kind": np.zeros(0, str), "selected": np.zeros(0, bool)})
    return Ledger(starting, Table(columns), movements, np.zeros((0, 3), np.int64))
