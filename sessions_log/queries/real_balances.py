"""What each wallet should really hold, which is what its site or app should show."""

import datetime as dt

from django.db.models import Q

from accounts.models import Player
from sessions_log.models import Movement, Session, Wallet
from sessions_log.queries.backers import owed_from
from sessions_log.queries.balances import balances_of, unfinished_sessions, wallets_of
from sessions_log.queries.next_wallet import is_retired
from sessions_log.queries.stables import stables_of

ARROW = "→"  # between the two balances, in the note of a session that was made from them


def should_hold(owner: Player, last_day: dt.date | None = None) -> dict[Wallet, int]:
    """Now, or at the end of `last_day`.

    It includes backers' unpaid money, and neither money in play nor tickets.
    """
    return {
        each.wallet: each.own.cash + owed_from(owner, each.wallet, last_day)
        for each in balances_of(owner, last_day)
    }


def wallets_in_use(owner: Player) -> list[Wallet]:
    """All but those of ended deals, each with its stable. One with no name comes last."""
    stables = {each.pk: each for each in stables_of(owner)}
    wallets = sorted(wallets_of(owner), key=lambda each: not each.name)
    for wallet in wallets:
        wallet.stable = stables.get(wallet.stable_id or 0)
    return [each for each in wallets if not is_retired(each, owner)]


def has_known_start(wallet: Wallet) -> bool:
    """Whether the log says where its money came from, or it has been closed before."""
    mine = Q(owner=wallet.owner_id)
    put_in = Q(wallet=wallet, kind__in=[Movement.Kind.DEPOSIT, Movement.Kind.CORRECTION])
    closed = Q(result__isnull=False, notes__contains=ARROW)
    return bool(
        wallet.starting_balance
        or Movement.objects.filter(mine, put_in | Q(to_wallet=wallet)).exists()
        or Session.objects.filter(mine, Q(transfer__gt=0) | closed, wallet=wallet).exists()
    )


def open_session_in(wallet: Wallet, last_day: dt.date) -> Session | None:
    return unfinished_sessions(wallet.owner_id).filter(wallet=wallet, date__lte=last_day).first()


def is_logged(wallet: Wallet, day: dt.date, kind: str, cents: int) -> bool:
    """Whether that day has such a deposit, withdrawal or rakeback, alone or with a session."""
    where = Q(owner=wallet.owner_id, wallet=wallet, date=day)
    with_session = Q(rakeback=cents) if kind == Movement.Kind.BONUS else Q(transfer=cents)
    return (
        Movement.objects.filter(where, kind=kind, amount=cents).exists()
        or Session.objects.filter(where, with_session).exists()
    )
