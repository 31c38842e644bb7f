"""The columns of the CSV and the workbook, in order, for their writers and their reader.

Saved files are read by their headers, so a header must never change.
"""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import pgettext_lazy


@dataclass(frozen=True)
class SheetColumn:
    header: Any
    holds: str  # the kind of value, which is also the name of its style in the workbook
    width: float = 11
    needs: str = ""  # the workbook has the column only if the log has this; blank for always
    role: str = ""  # its `reading.Role`, if the import's preview lets the player reassign it


@dataclass(frozen=True)
class FieldColumn(SheetColumn):
    """The session's field of the same name, which is written and read back with no further code.

    If it `needs` its own key, the workbook has it only when some session has a value in it.
    """

    zero_is_blank: bool = False
    is_detail: bool = False  # if this amount cannot be read, its row is still imported


def _converted(*keys: str, holds: str = "money") -> dict[str, SheetColumn]:
    """Columns for these amounts in the player's own currency, with the plain columns' headers."""
    return {f"home_{key}": SheetColumn(None, holds, 12, needs="rates") for key in keys}


# The kinds of movement whose amount has a column of the same key, with its effect's sign.
OWN_COLUMNS = ("jackpot", "income", "chop")
VISIBLE = {
    "date": SheetColumn(pgettext_lazy("sheet", "Date"), "date", 12, role="date"),
    "start": SheetColumn(pgettext_lazy("sheet", "Start"), "time", 8, role="start"),
    "type": SheetColumn(pgettext_lazy("sheet", "Type"), "text", 12.5, role="kind"),
    "where": SheetColumn(pgettext_lazy("sheet", "Live or online"), "text", 9.5, role="live"),
    "venue": FieldColumn(pgettext_lazy("sheet", "Venue"), "text", 18, role="venue"),
    "game": FieldColumn(pgettext_lazy("sheet", "Game"), "text", 10, role="game"),
    "stakes": FieldColumn(pgettext_lazy("sheet", "Stakes"), "text", 9.5, role="stakes"),
    "big_blind": FieldColumn(
        pgettext_lazy("sheet", "Big blind"),
        "money",
        8,
        role="big_blind",
        zero_is_blank=True,
        is_detail=True,
    ),
    "hours": SheetColumn(pgettext_lazy("sheet", "Hours"), "hours", 8.5, role="hours"),
    "whose": SheetColumn(pgettext_lazy("sheet", "Whose money"), "text", 18, needs="whose"),
    "wallet": SheetColumn(pgettext_lazy("sheet", "Wallet"), "text", 22, needs="wallets"),
    "currency": SheetColumn(
        pgettext_lazy("sheet", "Currency"), "text", 11, needs="wallets", role="currency"
    ),
    "rate": SheetColumn(pgettext_lazy("sheet", "Rate"), "rate", 11, needs="rates", role="rate"),
    "buy_in": FieldColumn(pgettext_lazy("sheet", "Buy-in"), "money", 11.5, role="buy_in"),
    "cash_out": FieldColumn(pgettext_lazy("sheet", "Cash-out"), "money", 11.5, role="cash_out"),
    "result": FieldColumn(
        pgettext_lazy("sheet", "Result alone"), "result", 12, needs="result", role="gross"
    ),
    "expenses": FieldColumn(
        pgettext_lazy("sheet", "Expenses"), "money", 11.5, role="expenses", zero_is_blank=True
    ),
    "category": FieldColumn(
        pgettext_lazy("sheet", "Expense category"), "text", 12, needs="category"
    ),
    "staking": FieldColumn(
        pgettext_lazy("sheet", "From or to backers"),
        "result",
        12,
        needs="staking",
        role="staking",
        zero_is_blank=True,
    ),
    "net": SheetColumn(pgettext_lazy("sheet", "Net"), "result", 12, role="net"),
    **_converted("net", holds="result"),
    "in_blinds": SheetColumn(pgettext_lazy("sheet", "Net in big blinds"), "blinds", 12),
    "hourly": SheetColumn(pgettext_lazy("sheet", "Per hour"), "result"),
    "rakeback": FieldColumn(
        pgettext_lazy("sheet", "Rakeback"), "money", 11.5, role="rakeback", zero_is_blank=True
    ),
    "transfer": FieldColumn(
        pgettext_lazy("sheet", "Deposit or withdrawal"),
        "result",
        13,
        role="transfer",
        zero_is_blank=True,
    ),
    "ticket": SheetColumn(
        pgettext_lazy("sheet", "Gain or loss on a ticket"), "result", 14, needs="ticket"
    ),
    "jackpot": SheetColumn(
        pgettext_lazy("sheet", "Jackpot or promotion"), "money", 13, needs="jackpot"
    ),
    "income": SheetColumn(
        pgettext_lazy("sheet", "Income from a stable"), "money", 13, needs="income"
    ),
    "chop": SheetColumn(pgettext_lazy("sheet", "Paid out in a chop"), "result", 13, needs="chop"),
    "moved": SheetColumn(pgettext_lazy("sheet", "Moved out"), "money", 12, needs="moves"),
    "to_wallet": SheetColumn(pgettext_lazy("sheet", "To wallet"), "text", 22, needs="moves"),
    "arrived": SheetColumn(pgettext_lazy("sheet", "Arrived"), "money", 11, needs="moves"),
    "left_out": SheetColumn(
        pgettext_lazy("sheet", "Rows left out above"), "result", 14, needs="left_out"
    ),
    "bankroll": SheetColumn(pgettext_lazy("sheet", "Bankroll"), "money", 14, role="bankroll"),
    "name": FieldColumn(pgettext_lazy("sheet", "Tournament name"), "text", 20, role="name"),
    "format": FieldColumn(pgettext_lazy("sheet", "Format"), "text", 11, needs="format"),
    "entries": SheetColumn(
        pgettext_lazy("sheet", "Entries"), "count", 10.5, role="entries_included"
    ),
    "field_size": FieldColumn(
        pgettext_lazy("sheet", "Field"), "count", 8, role="field", zero_is_blank=True
    ),
    "place": FieldColumn(
        pgettext_lazy("sheet", "Place"), "count", 10, role="place", zero_is_blank=True
    ),
    "bounties": FieldColumn(
        pgettext_lazy("sheet", "Bounties"),
        "money",
        role="bounties",
        zero_is_blank=True,
        is_detail=True,
    ),
    "withheld": FieldColumn(
        pgettext_lazy("sheet", "Tax withheld"),
        "money",
        needs="withheld",
        zero_is_blank=True,
        is_detail=True,
    ),
    "itm": SheetColumn(pgettext_lazy("sheet", "In the money"), "text", 11, needs="itm", role="itm"),
    "site": FieldColumn(pgettext_lazy("sheet", "Site"), "text", 12, needs="site"),
    "number": FieldColumn(
        pgettext_lazy("sheet", "Tournament number"), "text", 14, needs="number", role="number"
    ),
    "hands": FieldColumn(pgettext_lazy("sheet", "Hands"), "count", 9, needs="hands", role="hands"),
    "rake": FieldColumn(pgettext_lazy("sheet", "Rake"), "money", 9, needs="rake", is_detail=True),
    "tags": SheetColumn(pgettext_lazy("sheet", "Tags"), "text", 14, role="tags"),
    "notes": SheetColumn(pgettext_lazy("sheet", "Notes"), "text", 44, role="notes"),
    "time_zone": SheetColumn(
        pgettext_lazy("sheet", "Time zone"), "text", 19, needs="time_zone", role="time_zone"
    ),
}
# The workbook's intermediate results, in hidden columns at the right.
WORKINGS = {
    "overlap": SheetColumn(pgettext_lazy("sheet", "Overlap"), "hours", 15, needs="overlap"),
    "counted": SheetColumn(pgettext_lazy("sheet", "Counted hours"), "hours", 11),
    "overlap_where": SheetColumn(
        pgettext_lazy("sheet", "Overlap within live or online"), "hours", 16, needs="overlap_where"
    ),
    "counted_where": SheetColumn(
        pgettext_lazy("sheet", "Counted within live or online"), "hours", 16, needs="overlap_where"
    ),
    "overlap_type": SheetColumn(
        pgettext_lazy("sheet", "Overlap within its type"), "hours", 16, needs="overlap_type"
    ),
    "counted_type": SheetColumn(
        pgettext_lazy("sheet", "Counted within its type"), "hours", 16, needs="overlap_type"
    ),
    "periods": SheetColumn(pgettext_lazy("sheet", "Periods"), "text", 30),
    "wallet_row": SheetColumn(
        pgettext_lazy("sheet", "Wallet number"), "count", 11, needs="wallets"
    ),
    "to_wallet_row": SheetColumn(
        pgettext_lazy("sheet", "To wallet number"), "count", 12, needs="moves"
    ),
    "to_currency": SheetColumn(pgettext_lazy("sheet", "To currency"), "text", 11, needs="moves"),
    "rate_used": SheetColumn(pgettext_lazy("sheet", "Rate used"), "rate", 11, needs="rates"),
    "signed": SheetColumn(pgettext_lazy("sheet", "Transfer with its sign"), "result", 15),
    "other": SheetColumn(pgettext_lazy("sheet", "Expense outside a session"), "money", 16),
    "in_play": SheetColumn(pgettext_lazy("sheet", "In play"), "money"),
    "entered": SheetColumn(pgettext_lazy("sheet", "Entries counted"), "count"),
    "cashed": SheetColumn(pgettext_lazy("sheet", "Prize counted"), "count"),
    **_converted("buy_in", "cash_out", "result", "expenses", "staking", "rakeback"),
    **_converted("signed", "other", "ticket", "bounties", *OWN_COLUMNS),
    "own_change": SheetColumn(
        pgettext_lazy("sheet", "Change to the wallet"), "result", 14, needs="wallets"
    ),
    "change": SheetColumn(pgettext_lazy("sheet", "Change to the bankroll"), "result", 15),
    "id": SheetColumn("PokerRoll ID", "text", 44),  # the reader knows our files by it
}
# On the workbook's wallets sheet, and on the CSV's rows of starting balances.
OF_WALLETS = {
    "starting_balance": SheetColumn(pgettext_lazy("sheet", "Starting balance"), "money"),
    "latest_rate": SheetColumn(pgettext_lazy("sheet", "Latest rate"), "rate"),
    "wallet_name": SheetColumn(pgettext_lazy("sheet", "Name in PokerRoll"), "text"),
}
COLUMNS = VISIBLE | WORKINGS | OF_WALLETS
FIELDS = {key: column for key, column in VISIBLE.items() if isinstance(column, FieldColumn)}
HEADERS = {key: column.header for key, column in COLUMNS.items() if column.header is not None}


def header(key: str, currency: str) -> str:
    """The column's header. That of a rate or a converted amount ends with `currency`."""
    plain = key.removeprefix("home_")
    converts = plain != key or key in ("rate", "latest_rate")
    return f"{HEADERS[plain]} ({currency})" if converts else str(HEADERS[key])
