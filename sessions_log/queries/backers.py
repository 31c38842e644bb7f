"""What each backer is owed, or owes. Currencies are never mixed: debts are paid in their own."""

from dataclasses import dataclass, field

from accounts.models import Player
from sessions_log.models import Stake
from sessions_log.rules.words import folded


@dataclass
class BackerAccount:
    """The player's dealings with one backer in one currency."""

    backer: str
    currency: str
    outstanding: list[Stake] = field(default_factory=list)
    settled: list[Stake] = field(default_factory=list)

    @property
    def owed(self) -> int:
        """What the player owes the backer. Negative if the backer owes the player."""
        return sum(stake.owed for stake in self.outstanding)

    @property
    def owes(self) -> int:
        return -self.owed


def accounts_of(owner: Player) -> dict[tuple[str, str], BackerAccount]:
    """The accounts, keyed by folded name and currency. Each lists its latest session first."""
    stakes = Stake.objects.filter(session__owner=owner, session__deleted=None)
    accounts: dict[tuple[str, str], BackerAccount] = {}
    for stake in stakes.select_related("session__wallet").order_by("-session__position", "id"):
        currency = stake.session.currency
        key = folded(stake.backer), currency
        account = accounts.setdefault(key, BackerAccount(stake.backer, currency))
        (account.outstanding if stake.owed else account.settled).append(stake)
    return accounts
