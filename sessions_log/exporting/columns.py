"""The columns of the sessions sheet, and which of them a player's file has."""

from collections.abc import Iterator
from typing import NamedTuple

from sessions_log.exporting.book import Book
from sessions_log.exporting.lines import overlaps_of


class Column(NamedTuple):
    holds: str  # one of the workbook's styles
    width: float = 11
    needs: str = ""  # what the book must have; everybody gets the others


def _converted(*keys: str) -> dict[str, Column]:
    return {f"home_{key}": Column("money", 12, "rates") for key in keys}


SHOWN = {
    "date": Column("date", 12),
    "start": Column("time", 8),
    "type": Column("text", 12.5),
    "where": Column("text", 9.5),
    "venue": Column("text", 18),
    "game": Column("text", 10),
    "stakes": Column("text", 9.5),
    "big_blind": Column("money", 8),
    "hours": Column("hours", 8.5),
    "wallet": Column("text", 22, "wallets"),
    "currency": Column("text", 11, "wallets"),
    "rate": Column("rate", 11, "rates"),
    "buy_in": Column("money", 11.5),
    "cash_out": Column("money", 11.5),
    "result": Column("result", 12, "result"),
    "expenses": Column("money", 11.5),
    "staking": Column("result", 12, "staking"),
    "net": Column("result", 12),
    "home_net": Column("result", 12, "rates"),
    "in_blinds": Column("blinds", 12),
    "hourly": Column("result"),
    "rakeback": Column("money", 11.5),
    "transfer": Column("result", 13),
    "ticket": Column("result", 14, "ticket"),
    "moved": Column("money", 12, "moves"),
    "to_wallet": Column("text", 22, "moves"),
    "arrived": Column("money", 11, "moves"),
    "left_out": Column("result", 14, "left_out"),
    "bankroll": Column("money", 14),
    "name": Column("text", 20),
    "entries": Column("count", 10.5),
    "field_size": Column("count", 8),
    "place": Column("count", 10),
    "bounties": Column("money"),
    "itm": Column("text", 11, "itm"),
    "site": Column("text", 12, "site"),
    "number": Column("text", 14, "number"),
    "hands": Column("count", 9, "hands"),
    "tags": Column("text", 14),
    "notes": Column("text", 44),
    "time_zone": Column("text", 19, "time_zone"),
}
# Steps towards the summary, folded away at the right.
WORKINGS = {
    "overlap": Column("hours", 15, "overlap"),
    "counted": Column("hours", 11),
    "overlap_where": Column("hours", 16, "overlap_where"),
    "counted_where": Column("hours", 16, "overlap_where"),
    "overlap_type": Column("hours", 16, "overlap_type"),
    "counted_type": Column("hours", 16, "overlap_type"),
    "periods": Column("text", 30),
    "wallet_row": Column("count", 11, "wallets"),
    "to_wallet_row": Column("count", 12, "moves"),
    "to_currency": Column("text", 11, "moves"),
    "rate_used": Column("rate", 11, "rates"),
    "signed": Column("result", 15),
    "other": Column("money", 16),
    "in_play": Column("money"),
    "entered": Column("count"),
    "cashed": Column("count"),
    **_converted("buy_in", "cash_out", "result", "expenses", "staking", "rakeback"),
    **_converted("signed", "other", "ticket"),
    "own_change": Column("result", 14, "wallets"),
    "change": Column("result", 15),
    "id": Column("text", 44),
}
COLUMNS = SHOWN | WORKINGS


def keys_of(book: Book) -> list[str]:
    has = {"", *book.extras, *_features(book)}
    return [
        key
        for key, column in COLUMNS.items()
        if {column.needs, COLUMNS[key.removeprefix("home_")].needs} <= has
    ]


def _features(book: Book) -> Iterator[str]:
    if book.has_wallets:
        yield "wallets"
    if len(book.balances) > 1:
        yield "moves"
    if book.has_rates:
        yield "rates"
    overlaps = overlaps_of(book.ledger)
    if (overall := overlaps.pop("overlap")).any():
        yield "overlap"
    yield from (key for key, within in overlaps.items() if (within != overall).any())
