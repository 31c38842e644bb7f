from decimal import Decimal
from typing import Any, NamedTuple

from notation.currencies import round_money

# The kinds of movement that count as deposits or withdrawals, by their sign.
TRANSFERS = ("deposit", "withdrawal", "correction")
# Those that come from a site or a card room, outside net.
RAKEBACK = ("bonus", "jackpot")


class Amounts(NamedTuple):
    """A session's money. `buy_in` is all that was put in, and `cash_out` all that came back."""

    buy_in: int | None = None
    cash_out: int | None = None
    result: int | None = None  # stated alone, in place of the two above
    expenses: int = 0
    staking: int = 0  # what backers paid, less what they get
    rakeback: int = 0
    transfer: int = 0  # a deposit, or below zero a withdrawal

    @property
    def net(self) -> int | None:
        """The player's own result. An open session has none."""
        if self.result is not None:
            return self.result - self.expenses + self.staking
        if self.cash_out is None:
            return None
        return self.cash_out - (self.buy_in or 0) - self.expenses + self.staking

    @property
    def in_play(self) -> int:
        return (self.buy_in or 0) + self.expenses - self.staking if self.net is None else 0

    @property
    def change(self) -> int:
        """What the row adds to the bankroll. Money in play is still part of it."""
        return (self.net or 0) + self.rakeback + self.transfer

    def converted(self, rate: Decimal, currency: str) -> "Amounts":
        """The amounts in `currency`. Each is rounded once, so the net is the sum of those shown."""
        converted: list[Any] = [cents and convert(cents, rate, currency) for cents in self]
        return Amounts(*converted)


def convert(cents: int, rate: Decimal, currency: str) -> int:
    return round_money(cents * rate, currency)


def per(cents: int, count: int | Decimal) -> Decimal | None:
    """cents ÷ count, or None if the count is 0."""
    return Decimal(cents) / count if count else None


def hourly(cents: int | None, seconds: int) -> Decimal | None:
    return None if cents is None else per(cents * 3600, seconds)


def cash_out_of(prize: int, bounties: int, tickets: int = 0) -> int:
    """Every form takes a tournament's prize, bounties and tickets apart. This is their total."""
    return prize + bounties + tickets


def entry_cost(first_buy_in: int, entries: int, listed_entries: int) -> int:
    """The price of one entry. `first_buy_in` paid for those that are not listed as rebuys."""
    return first_buy_in // max(1, entries - listed_entries)


def in_the_money(cash_out: int, bounties: int) -> bool:
    """Whether it won a prize or a ticket, profitable or not. Bounties alone do not count."""
    return cash_out > bounties
