"""What each wallet should really hold, which is what its site or app should show."""

import datetime as dt

from django.db.models import Q, QuerySet

from accounts.models import Player
from sessions_log.models import Movement, Session, Wallet
from sessions_log.queries.backers import owed_from
from sessions_log.queries.balances import (
    Balance,
    balance_of,
    balances_of,
    unfinished_sessions,
    wallets_of,
)

ARROW = "→"  # between the two balances, in the note of a session that was made from them


def should_hold(owner: Player, last_day: dt.date | None = None) -> dict[Wallet, int]:
    """Now, or at the end of `last_day`.

    It includes backers' unpaid money, and neither money in play nor tickets.
    """
    return {each.wallet: _held(owner, each, last_day) for each in balances_of(owner, last_day)}


def should_hold_now(owner: Player, wallet: Wallet) -> int:
    """The same for one wallet, without reading the others' backers."""
    return _held(owner, balance_of(owner, wallet), None)


def _held(owner: Player, balance: Balance, last_day: dt.date | None) -> int:
    return balance.own.cash + owed_from(owner, balance.wallet, last_day)


def wallets_in_use(owner: Player, day: dt.date) -> list[Wallet]:
    """All but those of deals that ended before `day`. One with no name comes last."""
    wallets = sorted(wallets_of(owner), key=lambda each: not each.name)
    eve = day - dt.timedelta(days=1)
    return [each for each in wallets if not (each.stable and each.stable.has_ended(eve))]


def closings_in(wallet: Wallet) -> QuerySet[Session]:
    """Its sessions that were made from a balance, the latest first."""
    sessions = Session.objects.filter(owner=wallet.owner_id, wallet=wallet, result__isnull=False)
    return sessions.filter(notes__contains=ARROW).order_by("-position", "-sequence")


def usual_play(wallet: Wallet) -> tuple[str, bool]:
    """A closing's kind, and whether it is live: as the wallet's last one, which may be corrected.

    The first is online, and a cash game unless only tournaments are logged.
    """
    if last := closings_in(wallet).values_list("kind", "live").first():
        return last
    mine = Session.objects.filter(owner=wallet.owner_id)
    played = mine.filter(wallet=wallet) if mine.filter(wallet=wallet).exists() else mine
    only_tournaments = played.exists() and not played.filter(kind=Session.Kind.CASH).exists()
    return Session.Kind.TOURNAMENT if only_tournaments else Session.Kind.CASH, False


def has_known_start(wallet: Wallet) -> bool:
    """Whether the log says where its money came from, or it has been closed before."""
    mine = Q(owner=wallet.owner_id)
    put_in = Q(wallet=wallet, kind__in=[Movement.Kind.DEPOSIT, Movement.Kind.CORRECTION])
    return bool(
        wallet.starting_balance
        or Movement.objects.filter(mine, put_in | Q(to_wallet=wallet)).exists()
        or Session.objects.filter(mine, wallet=wallet, transfer__gt=0).exists()
        or closings_in(wallet).exists()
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
