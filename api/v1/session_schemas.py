from typing import Annotated, Literal

from pydantic import Field, StrictBool

from api.v1 import values
from api.v1.rows import NewRow, StoredRow
from api.v1.values import ZERO, Count, Id, Moment, Money, Name, Schema, SignedMoney, Total
from sessions_log.rules.limits import MOST_PARTS

_PARTS = Field(max_length=MOST_PARTS)


class Period(Schema):
    """A stretch at the table."""

    start: Moment
    end: Moment | None = Field(description="Null while the timer runs.")


class Rebuy(Schema):
    """A part of the session's `buy_in`."""

    kind: Literal["rebuy", "add_on"] = "rebuy"
    amount: Money
    at: Moment | None = None


class Backer(Schema):
    """Action that was sold or swapped."""

    kind: Literal["sold", "swap"] = "sold"
    backer: Name
    percent: values.Share
    markup: Annotated[values.Markup, Field(default="1", validate_default=True)]
    their_cash_out: Annotated[Money, ZERO, Field(description="In a swap.")]


class TicketWon(Schema):
    """A part of the session's `cash_out`."""

    id: Id | None = Field(None, description="Send it back to keep the ticket while changing it.")
    name: Name = ""
    face_value: values.PositiveMoney


class NewSession(NewRow):
    kind: Literal["cash", "tournament"] = "cash"
    live: StrictBool = True
    game: Name = ""
    stakes: Name = ""
    big_blind: values.PositiveMoney | None = Field(None, description="Null reads it in `stakes`.")
    hands: Count | None = None
    time_zone: values.Zone | None = Field(None, description="Null is the player's.")
    start_time: values.Time | None = Field(None, description="In `time_zone`, as `date` is.")
    duration: Count | None = Field(None, description="In seconds. It wins over `periods`.")
    buy_in: Money | None = Field(None, description="All that was put in, rebuys too.")
    cash_out: Money | None = Field(
        None, description="All that came back, bounties and tickets too. Null while it is open."
    )
    result: SignedMoney | None = Field(None, description="In place of `buy_in` and `cash_out`.")
    expenses: Annotated[Money, ZERO]
    rakeback: Annotated[Money, ZERO]
    transfer: Annotated[
        SignedMoney, ZERO, Field(description="A deposit or, below zero, a withdrawal.")
    ]
    unnamed_staking: Annotated[
        SignedMoney,
        ZERO,
        Field(description="In place of `backers`: what they paid, less what they got."),
    ]
    withheld: Annotated[Money, ZERO, Field(description="Tax on the prize. It changes no net.")]
    name: Name = Field("", description="The tournament's.")
    format: Literal["", "regular", "pko", "mystery", "satellite", "spin", "sng"] = Field(
        "", description="The tournament's. Empty reads it in `name`."
    )
    entries: Count = Field(1, description="Re-entries included.")
    field_size: Count | None = None
    place: Count | None = None
    bounties: Annotated[Money, ZERO]
    paid_with: Id | None = Field(None, description="The ticket that paid for an entry.")
    tags: values.Tags = []
    periods: Annotated[list[Period], _PARTS] = []
    rebuys: Annotated[list[Rebuy], _PARTS] = []
    backers: Annotated[list[Backer], _PARTS] = []
    tickets_won: Annotated[list[TicketWon], _PARTS] = []


class Session(StoredRow, NewSession):
    id: Id
    wallet: Id
    time_zone: values.Zone
    state: Literal["open", "running", "paused", "bagged", "finished"]
    seconds: int = Field(description="Played, by `duration` or `periods`. 0 when not known.")
    net: Total | None = Field(description="The player's own result. Null while it is open.")
    table_result: Total | None = Field(description="The net before backers and swaps.")
    in_the_money: bool | None
    rake: Total | None = Field(description="The player's share in a cash game. It changes no net.")
