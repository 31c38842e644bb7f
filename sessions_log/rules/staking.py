"""Sold action and swaps. The other side's amounts are rounded; the player takes the remainder."""

from decimal import Decimal
from typing import NamedTuple

from notation.currencies import round_money


class Terms(NamedTuple):
    """What the other side pays the player, and what they get."""

    pays: int
    gets: int

    @property
    def to_player(self) -> int:
        return self.pays - self.gets


def sold(percent: Decimal, markup: Decimal, buy_in: int, cash_out: int, currency: str) -> Terms:
    return Terms(_part(percent * markup, buy_in, currency), _part(percent, cash_out, currency))


def swapped(percent: Decimal, their_cash_out: int, cash_out: int, currency: str) -> Terms:
    return Terms(_part(percent, their_cash_out, currency), _part(percent, cash_out, currency))


def _part(percent: Decimal, cents: int, currency: str) -> int:
    return round_money(percent * Decimal(cents) / 100, currency)
