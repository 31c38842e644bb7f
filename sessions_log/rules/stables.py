"""A stable takes the losses, and shares the profit once they are won back."""

from decimal import Decimal
from typing import NamedTuple

from notation.currencies import round_money


class Standing(NamedTuple):
    """Where a deal stands, in its own currency."""

    position: int
    unpaid_rakeback: int  # below zero if rakeback was paid and then corrected downwards

    @property
    def makeup(self) -> int:
        return max(-self.position, 0)

    @property
    def to_chop(self) -> int:
        return max(self.position, 0)

    @property
    def rakeback_owed(self) -> int:
        return max(self.unpaid_rakeback, 0)


def players_part(amount: int, player_share: Decimal, currency: str) -> int:
    """The stable's part is rounded, and the player takes the remainder."""
    return amount - round_money(amount * (100 - player_share) / 100, currency)
