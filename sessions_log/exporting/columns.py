"""Which columns a player's workbook has."""

from collections.abc import Iterator

from sessions_log.exporting.book import Book
from sessions_log.exporting.lines import overlaps_of
from sessions_log.own_files.columns import COLUMNS, VISIBLE, WORKINGS


def keys_of(book: Book) -> list[str]:
    has = {"", *book.extras, *_features(book)}
    return [
        key
        for key, column in (VISIBLE | WORKINGS).items()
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
