"""A player's finished sessions, with all that the statistics need to know of them."""

from collections.abc import Collection
from functools import cached_property
from typing import Any

from django.db.models import F

from accounts.models import Player
from calculators.pokermath.checks import Floats
from sessions_log.figures.ledger import Ints
from sessions_log.figures.stakes import buy_in_sizes
from sessions_log.queries.balances import Balance, balances_of
from sessions_log.queries.columns import OWN_NET, Columns, Sparse
from sessions_log.queries.ledger import TOURNAMENT, ledger_of
from sessions_log.queries.names import CodedColumn, name_columns, taggings_of
from sessions_log.queries.selection import Selection

PLAY_COLUMNS: Columns = {
    **{name: F(name) for name in ("hands", "big_blind")},
    "field_size": Sparse(F("field_size"), TOURNAMENT),
    "own_result": OWN_NET - F("staking"),  # in the big blind's currency, before backers
}


class Career:
    """The ledger, with columns as in `ledger_of`. Names, tags and balances load on first use."""

    def __init__(
        self, owner: Player, selection: Selection, without: Collection[str] = (), **more: Any
    ) -> None:
        self.owner = owner
        self.ledger = ledger_of(
            owner, selection, without, **PLAY_COLUMNS, wallet=F("wallet"), **more
        )
        self.played, self.periods = self.ledger.played, self.ledger.periods

    @cached_property
    def names(self) -> dict[str, CodedColumn]:
        return name_columns(self.owner, self.played.id)

    @cached_property
    def taggings(self) -> tuple[Ints, CodedColumn]:
        return taggings_of(self.owner, self.played.id)

    @cached_property
    def balances(self) -> list[Balance]:
        return balances_of(self.owner)

    @cached_property
    def buy_ins(self) -> Floats:
        rates = {each.wallet.pk: float(each.rate.value) for each in self.balances if each.rate}
        return buy_in_sizes(self.played, rates)
