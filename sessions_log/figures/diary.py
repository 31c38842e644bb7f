"""Rows as dated entries, with winnings and losses apart. Money is cents in the owner's currency."""

import datetime as dt
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import groupby
from typing import NamedTuple

# The lines that make a total, and the sign of each. A line's key is the `show` of its rows.
SIGNS = {
    "winnings": 1,
    "losses": -1,
    "stable-winnings": 1,
    "stable-losses": -1,
    "expenses": -1,
    "rakeback": 1,
    "jackpots": 1,
    "tickets": 1,
    "income": 1,
}
AT_THE_TABLES = ("winnings", "losses", "stable-winnings", "stable-losses")
WITHHELD = "withheld"  # recorded, and in no total
LINES = (*SIGNS, WITHHELD)


def spent_on(category: str) -> str:
    """The key of one category's part of `expenses`."""
    return f"spent-on-{category or 'other'}"


class Original(NamedTuple):
    """A converted entry in its own currency: a session's result, or a movement's amount."""

    cents: int
    currency: str
    rate: Decimal


class Entry(NamedTuple):
    date: dt.date
    what: str
    venue: str
    amounts: dict[str, int]  # by line
    category: str = ""
    original: Original | None = None
    session: int = 0  # its id, if it is a session
    staking: int = 0  # what backers and swaps changed its result by
    tags: Sequence[str] = ()  # a movement's


def result_line(cents: int, for_a_stable: bool) -> dict[str, int]:
    """A session's result before expenses, on its line. Breaking even is winning nothing."""
    return {"stable-" * for_a_stable + ("losses" if cents < 0 else "winnings"): abs(cents)}


def totals_of(entries: Iterable[Entry]) -> Counter[str]:
    """The sum of each line and of each category, and the number of finished `sessions`."""
    totals = Counter[str]()
    for entry in entries:
        for line, cents in entry.amounts.items():
            totals[line] += cents
            if line in AT_THE_TABLES:
                totals["sessions"] += 1
            elif line == "expenses":
                totals[spent_on(entry.category)] += cents
    return totals


def balance(amounts: Mapping[str, int], lines: Iterable[str] = SIGNS) -> int:
    return sum(SIGNS[line] * amounts.get(line, 0) for line in lines)


def lines_in(entries: Iterable[Entry]) -> list[str]:
    """The lines that any of the entries is on."""
    used = {line for entry in entries for line in entry.amounts}
    return [line for line in LINES if line in used]


def by_month(entries: Iterable[Entry]) -> dict[dt.date, list[Entry]]:
    """Entries that are in order, under the first day of their month."""
    months = groupby(entries, lambda entry: entry.date.replace(day=1))
    return {first: list(each) for first, each in months}
