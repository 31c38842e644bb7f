"""Which wallet a new session starts in, since the wallet decides whose money it is."""

import datetime as dt

from django.db.models import Exists, OuterRef

from accounts.models import Player
from sessions_log.models import Session, Wallet
from sessions_log.queries.balances import wallets_of


def is_retired(wallet: Wallet, owner: Player) -> bool:
    """Whether it belongs to a deal that has ended."""
    return bool(wallet.stable and wallet.stable.has_ended(owner.today()))


def wallet_of_new_deal(owner: Player) -> Wallet | None:
    """A wallet of the newest running deal that has no session yet."""
    if not owner.uses_stables:
        return None
    played = Session.objects.filter(owner=owner, wallet__stable=OuterRef("stable"))
    waiting = Wallet.objects.filter(~Exists(played), owner=owner, stable__start__lte=owner.today())
    newest_first = waiting.select_related("stable").order_by("-stable", "id")
    return next((each for each in newest_first if not is_retired(each, owner)), None)


def next_wallet(owner: Player, last: Wallet) -> Wallet:
    """The wallet that was `last` used, unless a deal has begun or ended since."""
    if new := wallet_of_new_deal(owner):
        return new
    if not is_retired(last, owner):
        return last
    mine = wallets_of(owner)
    running = [each for each in mine if each.stable and not is_retired(each, owner)]
    return running[-1] if running else mine[0]


def is_outdated(wallet: Wallet, played_on: dt.date, now: Wallet, owner: Player) -> bool:
    """Whether a game last played in `wallet` should follow the wallet that is in use `now`."""
    before_the_deal = now.stable and not wallet.stable_id and played_on < now.stable.start
    return bool(before_the_deal) or is_retired(wallet, owner)
