"""The account's JSON. Saved files rely on every name and default here.

A record's attributes have the names of its model's fields. An alias is the name in the file.
"""

import datetime as dt
from decimal import Decimal
from itertools import islice
from typing import Annotated, Any, Literal
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field, model_validator

from sessions_log.own_files import values
from sessions_log.own_files.values import quoted
from sessions_log.rules import limits
from sessions_log.rules.rates import Source

FORMAT, VERSION = "pokerroll", 2
_FIELDS_CHECKED = 100  # more than any record has

Id = Annotated[UUID, quoted(values.ID)]
Day = Annotated[dt.date, quoted(values.DAY)]
Time = Annotated[dt.time, quoted(values.TIME)]
Epoch = Annotated[int, quoted(values.EPOCH)]
Zone = Annotated[str, quoted(values.ZONE)]
Currency = Annotated[str, quoted(values.CURRENCY)]
Amount = Annotated[int, quoted(values.AMOUNT)]
UnsignedAmount = Annotated[int, quoted(values.amount(least=0))]
PositiveAmount = Annotated[int, quoted(values.amount(least=1))]
Count = Annotated[int, Field(ge=0, lt=2**31)]
Name = Annotated[str, quoted(values.text(limits.LONGEST_NAME))]
Note = Annotated[str, quoted(values.text(limits.LONGEST_NOTE))]
Tag = Annotated[str, quoted(values.text(limits.LONGEST_TAG))]
Markup = Annotated[Decimal, quoted(values.decimal("0", str(limits.LARGEST_MARKUP), 4))]
Cashed = Annotated[int, quoted(values.choice({"yes": 1, "no": 0, "unknown": -1}))]
TournamentFormat = Literal["", "regular", "pko", "mystery", "satellite", "spin", "sng"]
MovementKind = Literal[
    "deposit",
    "withdrawal",
    "bonus",
    "expense",
    "correction",
    "move",
    "ticket",
    "jackpot",
    "chop",
    "income",
]
Category = Literal["", "travel", "lodging", "food", "tips", "study", "other"]
Share = Annotated[Decimal, quoted(values.SHARE)]
Moment = Annotated[dt.datetime, quoted(values.MOMENT)]
Volume = Annotated[int, Field(ge=1, lt=2**31)]


def _empty_list() -> Any:
    return Field(default=[], fail_fast=True)


class Record(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, given: Any) -> Any:
        """A null means that the field is left out. The given dict is emptied."""
        if not isinstance(given, dict):
            return given
        # pydantic would build an error for each of a million unknown fields.
        fields = list(islice(given.items(), _FIELDS_CHECKED))
        given.clear()  # so that a long file is not in memory twice
        return {name: value for name, value in fields if value is not None or not cls._has(name)}

    @classmethod
    def _has(cls, name: str) -> bool:
        return any(name == (field.alias or key) for key, field in cls.model_fields.items())


class Preferences(Record):
    currency: Currency
    time_zone: Zone
    language: Annotated[str, quoted(values.text(10))] = ""
    is_demo: bool = False
    uses_wallets: bool = False
    uses_tickets: bool = False
    uses_staking: bool = False
    uses_stables: bool = False
    uses_balances: bool = False
    uses_goals: bool = False
    uses_taxes: bool = False


class GoalsRecord(Record):
    hours: Volume | None = None
    sessions: Volume | None = None
    tournaments: Volume | None = None
    session_stop_loss: PositiveAmount | None = None
    day_stop_loss: PositiveAmount | None = None
    month_loss_limit: PositiveAmount | None = None


class LatestRateRecord(Record):
    to: Currency
    value: Annotated[Decimal, quoted(values.decimal("1e-20", "1e20"))]
    source: Annotated[Source, quoted(values.choice({each.value: each for each in Source}))]
    date: Day


class RateRecord(LatestRateRecord):
    of: Currency
    row_date: Day = Field(alias="for")


class RecordWithId(Record):
    uuid: Id = Field(alias="id")


class WalletRecord(RecordWithId):
    name: Annotated[str, quoted(values.text(limits.LONGEST_WALLET_NAME))] = ""
    currency: Currency
    starting_balance: Amount = 0
    date: Day
    rates: list[RateRecord] = _empty_list()
    latest_rates: list[LatestRateRecord] = _empty_list()
    stable: Id | None = None


class StableRecord(RecordWithId):
    name: Name
    currency: Currency
    player_share: Share
    opening_makeup: UnsignedAmount = 0
    start: Day
    end: Day | None = None
    shares_rakeback: bool = True


class ChopRecord(RecordWithId):
    stable: Id
    date: Day
    amount: UnsignedAmount = 0
    player_share: Share
    players_part: UnsignedAmount = 0
    rakeback: UnsignedAmount = 0
    deleted: Id | None = None


class LinkRecord(RecordWithId):
    digest: Annotated[str, quoted(values.DIGEST)]
    stable: Id | None = None
    backer: Name = ""
    made: Moment
    last_day: Day | None = None
    revoked: bool = False


class DeletionRecord(RecordWithId):
    made: Moment


class PeriodRecord(RecordWithId):
    start: Epoch
    end: Epoch | None = None


class RebuyRecord(RecordWithId):
    kind: Literal["rebuy", "add_on"]
    amount: UnsignedAmount
    at: Epoch | None = None


class PaymentRecord(RecordWithId):
    date: Day
    amount: Amount


class StakeRecord(RecordWithId):
    kind: Literal["sold", "swap"]
    backer: Name
    percent: Annotated[Decimal, quoted(values.decimal("0.0001", "100", 4))]
    markup: Markup = Decimal(1)
    their_cash_out: UnsignedAmount = 0
    handed_over: Amount = 0
    payments: list[PaymentRecord] = _empty_list()


class RowRecord(RecordWithId):
    date: Day
    sequence: int = Field(default=0, alias="order", ge=0, le=2**53)
    wallet: Id
    rates: list[RateRecord] = _empty_list()
    venue: Name = ""
    notes: Note = ""
    category: Category = ""
    fingerprint: Annotated[str, quoted(values.text(100))] = ""
    origin: Annotated[str, quoted(values.text(100))] = ""
    deleted: Id | None = None


class SessionRecord(RowRecord):
    kind: Literal["cash", "tournament"]
    live: bool
    state: Literal["open", "running", "paused", "bagged", "finished"] = "finished"
    game: Name = ""
    stakes: Name = ""
    big_blind: PositiveAmount | None = None
    hands: Count | None = None
    rake: UnsignedAmount | None = None
    time_zone: Zone
    start_time: Time | None = None
    duration: Count | None = None
    buy_in: Amount | None = None
    cash_out: Amount | None = None
    result: Amount | None = None
    expenses: Amount = 0
    rakeback: Amount = 0
    transfer: Amount = 0
    unnamed_staking: Amount = 0
    withheld: UnsignedAmount = 0
    name: Name = ""
    format: TournamentFormat = ""
    site: Name = ""
    number: Name = ""
    entries: Count = 1
    field_size: Count | None = None
    place: Count | None = None
    bounties: Amount = 0
    stated_cashed: Cashed | None = Field(default=None, alias="in_the_money")
    paid_with: Id | None = None
    other_fingerprints: Note = ""
    series: Name = ""
    later_day: bool = False
    tags: list[Tag] = _empty_list()
    periods: list[PeriodRecord] = _empty_list()
    rebuys: list[RebuyRecord] = _empty_list()
    backers: list[StakeRecord] = _empty_list()


class MovementRecord(RowRecord):
    kind: MovementKind
    amount: Amount
    to_wallet: Id | None = None
    to_amount: Amount = 0
    ticket: Id | None = None
    chop: Id | None = None
    tags: list[Tag] = _empty_list()


class TicketRecord(RecordWithId):
    date: Day
    wallet: Id
    name: Name = ""
    face_value: PositiveAmount
    won_in: Id | None = None
    end: Literal["sold", "expired"] = ""  # type: ignore[assignment]
    ended_on: Day | None = None
    sold_for: UnsignedAmount = 0
    deleted: Id | None = None


class MappingRecord(Record):
    """How files with some headers are read. It is an entry of `ImportBatch.mappings`."""

    headers: Name
    answers: dict[Note, Note] = Field(default={}, max_length=1000)
    ends: list[Name] = Field(default=[], max_length=2)
    layout: dict[Name, Name] = Field(default={}, max_length=10)
    currency: Currency = ""
    live: bool | None = None
    time_zone: Zone = ""
    wallet: Name = ""
    sites: dict[Note, Name] = Field(default={}, max_length=1000)
    wallet_per_site: bool = False


class SiteRecordsRecord(Record):
    """What imports kept of one site's files for one day. `reading.stored` defines `data`."""

    site: Name
    kind: Literal["hands", "money", "opening"]
    day: Day
    data: Annotated[str, quoted(values.text(50_000_000))]


class AccountRecord(BaseModel):
    model_config = Record.model_config

    format: str
    version: int
    preferences: Preferences
    goals: GoalsRecord | None = None
    wallets: list[WalletRecord] = _empty_list()
    sessions: list[SessionRecord] = _empty_list()
    movements: list[MovementRecord] = _empty_list()
    tickets: list[TicketRecord] = _empty_list()
    stables: list[StableRecord] = _empty_list()
    chops: list[ChopRecord] = _empty_list()
    links: list[LinkRecord] = _empty_list()
    deletions: list[DeletionRecord] = _empty_list()
    mappings: list[MappingRecord] = _empty_list()
    site_records: list[SiteRecordsRecord] = _empty_list()


LISTS = ("wallets", "sessions", "movements", "tickets", "stables", "chops", "links", "deletions")
# Each field that holds another record's id, and the list where that record is.
LINKS = {
    "wallet": "wallets",
    "deleted": "deletions",
    "paid_with": "tickets",
    "to_wallet": "wallets",
    "ticket": "tickets",
    "won_in": "sessions",
    "stable": "stables",
    "chop": "chops",
}
