"""What each backer is owed, or owes. Currencies are never mixed: debts are paid in their own."""

import datetime as dt
from dataclasses import dataclass, field
from uuid import UUID

from django.db.models import QuerySet

from accounts.models import Player
from sessions_log.models import Stake, Wallet
from sessions_log.rules.staking import Payment
from sessions_log.rules.time import last_current_day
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

    @property
    def payments(self) -> list[Payment]:
        """Each payment with its total over the sessions that it settled, latest first."""
        totals: dict[UUID, Payment] = {}
        for stake in self.outstanding + self.settled:
            for part in reversed(stake.paid):
                so_far = totals[part.uuid].amount if part.uuid in totals else 0
                totals[part.uuid] = part._replace(amount=so_far + part.amount)
        return sorted(totals.values(), key=lambda each: each.date or dt.date.min, reverse=True)


def _stakes_of(owner: Player) -> QuerySet[Stake]:
    stakes = Stake.objects.filter(session__owner=owner, session__deleted=None)
    return stakes.select_related("session__wallet")


def accounts_of(owner: Player) -> dict[tuple[str, str], BackerAccount]:
    """The accounts, keyed by folded name and currency. Each lists its latest session first."""
    accounts: dict[tuple[str, str], BackerAccount] = {}
    for stake in _stakes_of(owner).order_by("-session__position", "id"):
        currency = stake.session.currency
        key = folded(stake.backer), currency
        account = accounts.setdefault(key, BackerAccount(stake.backer, currency))
        (account.outstanding if stake.owed else account.settled).append(stake)
    return accounts


def owed_from(owner: Player, wallet: Wallet, last_day: dt.date | None = None) -> int:
    """Backers' unpaid money in the wallet, now or at the end of `last_day`.

    It is negative if the player has paid their part for them.
    """
    day = last_day or last_current_day(owner.today())
    stakes = _stakes_of(owner).filter(session__date__lte=day, session__wallet=wallet)
    paid_later = (each for stake in stakes for each in stake.paid if each.date and each.date > day)
    return sum(stake.owed for stake in stakes) + sum(each.amount for each in paid_later)
