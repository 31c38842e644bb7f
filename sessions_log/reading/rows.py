"""What a file holds. Money is in integer hundredths of the row's currency, yen too."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from uuid import UUID

from sessions_log.rules.money import Amounts
from sessions_log.rules.time import epoch

Period = tuple[dt.datetime, dt.datetime]  # local and naive


class Kind(StrEnum):
    CASH = "cash"
    TOURNAMENT = "tournament"


class MovementKind(StrEnum):
    DEPOSIT = "deposit"
    WITHDRAWAL = "withdrawal"
    BONUS = "bonus"  # rakeback too
    EXPENSE = "expense"
    CORRECTION = "correction"
    MOVE = "move"  # to another wallet
    TICKET = "ticket"  # a gain or loss on one
    JACKPOT = "jackpot"  # or a promotion
    CHOP = "chop"  # out of a stable's wallet
    INCOME = "income"  # the player's part of one


Labels = list[MovementKind | None]  # for each row, the movement that it says it is


@dataclass(slots=True)
class Session:
    row: int  # as the spreadsheet numbers it; for summaries, their position
    date: dt.date
    currency: str
    kind: Kind = Kind.CASH
    live: bool = True
    source: str = ""  # the sheet, or the file inside a zip, where there are several
    start: dt.time | None = None
    time_zone: str = ""
    periods: tuple[Period, ...] = ()
    duration: int | None = None  # seconds, as stated; it wins over the periods
    venue: str = ""
    game: str = ""
    stakes: str = ""
    big_blind: int | None = None
    hands: int | None = None
    buy_in: int | None = None  # everything put in; None only beside a `result`
    cash_out: int | None = None  # everything received, bounties and ticket too; None if open
    result: int | None = None  # before expenses, where the file gives nothing else
    expenses: int = 0
    rakeback: int = 0
    staking: int = 0  # received from backers, less what was paid to them
    tags: tuple[str, ...] = ()
    notes: str = ""
    rate: Decimal | None = None  # amount × rate is in `rate_currency`
    rate_currency: str = ""
    site: str = ""
    number: str = ""
    name: str = ""
    entries: int = 1
    bounties: int = 0
    field_size: int | None = None
    place: int | None = None
    in_the_money: bool | None = None
    ticket: int = 0  # face value won
    bagged: bool = False  # advanced to another day, so still open
    series: str = ""  # the same on every day of one multi-day tournament
    later_day: bool = False  # a Day 2 whose Day 1 is not in this file
    later_numbers: tuple[str, ...] = ()  # of the later days joined into this session
    fingerprint: str = ""
    # Only PokerRoll's own spreadsheets say these.
    wallet: str | None = None  # its name; with the currency, one of `Reading.wallets`
    transfer: int = 0  # a deposit, or below zero a withdrawal, entered with the session
    uuid: UUID | None = None  # in the account that it was exported from
    cells: str = field(default="", compare=False)  # a digest of its row, as the file has it
    # New fields go last, since released code may pass the others by position.
    format: str = ""  # a `rules.formats.Format`; if blank, saving reads it in the name
    rake: int | None = None  # the player's share in a cash game; it changes no net
    category: str = ""  # of its expenses
    withheld: int = 0  # tax; it changes no net

    @property
    def unnamed_staking(self) -> int:
        """`staking` by the log's name for it, since a file names no backers."""
        return self.staking

    @property
    def net(self) -> int | None:
        """The player's own net, or None while the session is open."""
        return Amounts(self.buy_in, self.cash_out, self.result, self.expenses, self.staking).net

    @property
    def spans(self) -> list[tuple[int, int]]:
        """The periods in epoch seconds."""
        if not self.periods:
            return []
        zone = self.time_zone or "UTC"
        return [
            (epoch(start.date(), start.time(), zone), epoch(end.date(), end.time(), zone))
            for start, end in self.periods
        ]


@dataclass(slots=True)
class Movement:
    row: int
    date: dt.date
    kind: MovementKind
    amount: int  # its effect on the bankroll: withdrawals and expenses are negative
    currency: str
    source: str = ""
    note: str = ""
    rate: Decimal | None = None
    rate_currency: str = ""
    fingerprint: str = ""
    # Only PokerRoll's own spreadsheets say these.
    wallet: str | None = None
    venue: str = ""
    to_wallet: str | None = None
    to_currency: str = ""
    to_amount: int = 0
    uuid: UUID | None = None
    cells: str = field(default="", compare=False)
    category: str = ""
    tags: tuple[str, ...] = ()


FileRow = Session | Movement


@dataclass(slots=True)
class Wallet:
    name: str  # blank for the one that everybody has
    currency: str
    starting_balance: int = 0
    date: dt.date | None = None
    rate: Decimal | None = None  # on that date
    rate_currency: str = ""
    latest_rate: Decimal | None = None
    stable: str = ""  # the name of the one whose money it holds


def set_each(sessions: list[Session], attribute: str, values: Sequence[object]) -> None:
    """Give each session its value from a column, leaving its default where there is None."""
    for session, value in zip(sessions, values, strict=True):
        if value is not None:
            setattr(session, attribute, value)
