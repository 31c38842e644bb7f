"""What goes with a wallet when it changes owner."""

from typing import NamedTuple

from django.db.models import Count, Q, Sum

from accounts.models import Player
from sessions_log.models import Movement, Session, Wallet
from sessions_log.queries.balances import balances_of
from sessions_log.queries.columns import OWN_NET
from sessions_log.queries.selection import FINISHED


class History(NamedTuple):
    """Amounts are in the wallet's currency."""

    wallet: Wallet
    records: int
    net: int
    balance: int
    has_paid_out: bool


def histories_of(owner: Player, wallets: list[Wallet]) -> list[History]:
    """Those of the wallets that have any row or any money."""
    found = []
    for balance in balances_of(owner) if wallets else ():
        if (wallet := balance.wallet) not in wallets:
            continue
        sessions = Session.objects.filter(owner=owner, wallet=wallet)
        played = sessions.aggregate(count=Count("pk"), net=Sum(OWN_NET, filter=FINISHED, default=0))
        moved = Movement.objects.filter(Q(wallet=wallet) | Q(to_wallet=wallet), owner=owner)
        records = played["count"] + moved.count()
        if records or balance.own.total:
            withdrawn = moved.filter(kind=Movement.Kind.WITHDRAWAL), sessions.filter(transfer__lt=0)
            figures = records, int(played["net"]), balance.own.total
            found.append(History(wallet, *figures, any(each.exists() for each in withdrawn)))
    return found
