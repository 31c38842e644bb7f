"""CSV export. The delimiter and decimal mark follow the language."""

import codecs
import csv
import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import cache
from typing import IO, Any

from notation import formatting
from notation.currencies import round_money, to_amount
from sessions_log.exporting.book import Book
from sessions_log.exporting.lines import SheetLine, lines_of, wallet_title
from sessions_log.own_files import words
from sessions_log.own_files.columns import COLUMNS, OWN_COLUMNS, VISIBLE, header

# Only where the log has any, and last, so that every other column keeps its place.
OPTIONAL = ("format", "rake", "whose", "category", "withheld", *OWN_COLUMNS)
KEYS = [
    *(key for key in VISIBLE if key not in ("left_out", *OPTIONAL)),
    *("periods", "to_currency", "starting_balance", "latest_rate", "id"),
]
# A spreadsheet would run such text as a formula, so it gets an apostrophe. The reader removes one.
_LIKE_A_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def write(book: Book, file: IO[bytes]) -> None:
    mark = formatting.decimal_mark()
    spellings = _spellings(mark)
    keys = [*KEYS, *(key for key in OPTIONAL if key in book.extras)]
    columns = [(key, spellings[COLUMNS[key].holds]) for key in keys]
    file.write(codecs.BOM_UTF8)  # without it Excel assumes a legacy encoding
    writer = csv.writer(codecs.getwriter("utf-8")(file), delimiter=";" if mark == "," else ",")
    writer.writerow(header(key, book.currency) for key in keys)
    title = cache(wallet_title)
    for lines in (_starting_balances(book), lines_of(book)):
        for line in lines:
            for key in ("wallet", "to_wallet"):
                line[key] = title(line[key]) if book.has_wallets and key in line else None
            writer.writerow(
                ["" if (value := line.get(key)) is None else spell(value) for key, spell in columns]
            )


def _starting_balances(book: Book) -> Iterator[SheetLine]:
    for balance in book.balances:
        wallet = balance.wallet
        if wallet.starting_balance or book.has_wallets:
            rate = balance.rate and wallet.rate_to(book.currency)
            yield {
                "type": str(words.TYPES["starting_balance"]),
                "date": wallet.date if rate else None,
                "whose": book.owners.get(wallet.stable_id),
                "wallet": wallet,
                "currency": wallet.currency,
                "starting_balance": wallet.starting_balance,
                "rate": rate and rate.value,
                "latest_rate": balance.rate and balance.rate.value,
            }


def _spellings(mark: str) -> dict[str, Callable[[Any], str]]:
    """A function for each kind of value, which formats it as a cell's text."""

    def money(cents: int | Decimal) -> str:
        whole = cents if isinstance(cents, int) else round_money(cents)
        return f"{to_amount(whole):f}".replace(".", mark)

    return {
        "text": lambda text: f"'{text}" if _LIKE_A_FORMULA.match(text) else text,
        "date": str,
        "time": lambda time: time.isoformat("seconds" if time.second else "minutes"),
        "count": str,
        "money": money,
        "result": money,
        "blinds": lambda blinds: money(blinds * 100),
        # Four decimals are enough to get the exact second back.
        "hours": cache(lambda seconds: formatting.for_input(round(Decimal(seconds) / 3600, 4))),
        "rate": cache(formatting.for_input),
    }
