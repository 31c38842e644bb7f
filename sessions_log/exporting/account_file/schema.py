"""Version 1 of the format. Files outlive the code, so no name or default here may ever change."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from sessions_log.exporting.account_file import values
from sessions_log.exporting.account_file.values import (
    AMOUNT,
    CURRENCY,
    DAY,
    EPOCH,
    FLAG,
    ID,
    MOMENT,
    TIME,
    ZONE,
    Kind,
    choice,
    count,
    text,
)
from sessions_log.rules.limits import LARGEST_MARKUP, LONGEST_NAME, LONGEST_NOTE, LONGEST_TAG

FORMAT, VERSION = "pokerroll", 1
REQUIRED: Any = object()
Record = dict[str, Any]  # by the model's names, with a link as the UUID that it points at


class Field(NamedTuple):
    kind: "Kind | Many"
    default: Any = REQUIRED  # what leaving it out means
    stored_as: str = ""  # where the model has another name for it
    links_to: str = ""  # the list that holds the thing with this id


Shape = Mapping[str, Field]


class Many(NamedTuple):
    """A list."""

    of: Kind | Shape


def many(of: Kind | Shape) -> Field:
    return Field(Many(of), [])


def link(to: str, default: Any = None) -> Field:
    return Field(ID, default, links_to=to)


_ID = {"id": Field(ID, stored_as="uuid")}
_NAME = Field(text(LONGEST_NAME), "")
_NEVER_NEGATIVE = values.amount(0)

PREFERENCES = {
    "currency": Field(CURRENCY),
    "time_zone": Field(ZONE),
    "language": Field(text(10), ""),
    "is_demo": Field(FLAG, False),
    "uses_wallets": Field(FLAG, False),
    "uses_tickets": Field(FLAG, False),
    "uses_staking": Field(FLAG, False),
}
LATEST_RATE = {
    "to": Field(CURRENCY),
    "value": Field(values.decimal("1e-20", "1e20")),
    "source": Field(choice(["ecb", "typed", "file", "carried"])),
    "date": Field(DAY),
}
RATE = LATEST_RATE | {"of": Field(CURRENCY), "for": Field(DAY)}
WALLET = _ID | {
    "name": Field(text(100), ""),
    "currency": Field(CURRENCY),
    "starting_balance": Field(AMOUNT, 0),
    "date": Field(DAY),
    "rates": many(RATE),
    "latest_rates": many(LATEST_RATE),
}
DELETION = _ID | {"made": Field(MOMENT)}
PERIOD = _ID | {"start": Field(EPOCH), "end": Field(EPOCH, None)}
REBUY = _ID | {
    "kind": Field(choice(["rebuy", "add_on"])),
    "amount": Field(_NEVER_NEGATIVE),
    "at": Field(EPOCH, None),
}
STAKE = _ID | {
    "kind": Field(choice(["sold", "swap"])),
    "backer": Field(text(LONGEST_NAME)),
    "percent": Field(values.decimal("0.0001", "100", 4)),
    "markup": Field(values.decimal("0", str(LARGEST_MARKUP), 4), Decimal(1)),
    "their_cash_out": Field(_NEVER_NEGATIVE, 0),
    "handed_over": Field(AMOUNT, 0),
}
_ROW = _ID | {
    "date": Field(DAY),
    "order": Field(count(0, 2**53), 0, "sequence"),
    "wallet": link("wallets", REQUIRED),
    "rates": many(RATE),
    "venue": _NAME,
    "notes": Field(text(LONGEST_NOTE), ""),
    "fingerprint": Field(text(100), ""),
    "deleted": link("deletions"),
}
SESSION = _ROW | {
    "kind": Field(choice(["cash", "tournament"])),
    "live": Field(FLAG),
    "state": Field(choice(["open", "running", "paused", "bagged", "finished"]), "finished"),
    "game": _NAME,
    "stakes": _NAME,
    "big_blind": Field(values.amount(1), None),
    "hands": Field(count(), None),
    "time_zone": Field(ZONE),
    "start_time": Field(TIME, None),
    "duration": Field(count(), None),
    "buy_in": Field(AMOUNT, None),
    "cash_out": Field(AMOUNT, None),
    "result": Field(AMOUNT, None),
    "expenses": Field(AMOUNT, 0),
    "rakeback": Field(AMOUNT, 0),
    "transfer": Field(AMOUNT, 0),
    "unnamed_staking": Field(AMOUNT, 0),
    "name": _NAME,
    "site": _NAME,
    "number": _NAME,
    "entries": Field(count(), 1),
    "field_size": Field(count(), None),
    "place": Field(count(), None),
    "bounties": Field(AMOUNT, 0),
    "in_the_money": Field(choice({"yes": 1, "no": 0, "unknown": -1}), None, "stated_cashed"),
    "paid_with": link("tickets"),
    "other_fingerprints": Field(text(LONGEST_NOTE), ""),
    "series": _NAME,
    "later_day": Field(FLAG, False),
    "tags": many(text(LONGEST_TAG)),
    "periods": many(PERIOD),
    "rebuys": many(REBUY),
    "backers": many(STAKE),
}
MOVEMENT = _ROW | {
    "kind": Field(
        choice(["deposit", "withdrawal", "bonus", "expense", "correction", "move", "ticket"])
    ),
    "amount": Field(AMOUNT),
    "to_wallet": link("wallets"),
    "to_amount": Field(AMOUNT, 0),
    "ticket": link("tickets"),
}
TICKET = _ID | {
    "date": Field(DAY),
    "wallet": link("wallets", REQUIRED),
    "name": _NAME,
    "face_value": Field(values.amount(1)),
    "won_in": link("sessions"),
    "end": Field(choice(["sold", "expired"]), ""),
    "ended_on": Field(DAY, None),
    "sold_for": Field(_NEVER_NEGATIVE, 0),
    "deleted": link("deletions"),
}
LISTS: Mapping[str, Shape] = {
    "wallets": WALLET,
    "sessions": SESSION,
    "movements": MOVEMENT,
    "tickets": TICKET,
    "deletions": DELETION,
}
