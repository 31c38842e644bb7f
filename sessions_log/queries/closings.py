"""Find what closing a day stored.

A closing has no table. It leaves a receipt under its key, and the UUID of each of its rows is made
from that key. What leaves no row, such as an unchanged balance, has a receipt of its own.
"""

from dataclasses import dataclass
from uuid import UUID, uuid5

from accounts.models import Player
from sessions_log.models import Movement, Receipt, Session, Wallet
from sessions_log.queries.balances import wallets_of

_Kind = Movement.Kind
KINDS = (_Kind.DEPOSIT, _Kind.WITHDRAWAL, _Kind.BONUS, _Kind.CORRECTION)
PLAY, NO_PLAY = "play", "no play"


def uuid_of(key: UUID, wallet: Wallet, part: str) -> UUID:
    return uuid5(key, f"{wallet.uuid} {part}")


def started_uuid(key: UUID, wallet: Wallet) -> UUID:
    """It holds the amount, so a starting balance that was edited since is not this closing's."""
    return uuid_of(key, wallet, f"start {wallet.starting_balance}")


def undone_uuid(key: UUID) -> UUID:
    return uuid5(key, "undone")


def has_receipt(owner: Player, uuid: UUID) -> bool:
    return Receipt.objects.filter(owner=owner, uuid=uuid).exists()


def is_stored(owner: Player, key: UUID) -> bool:
    """Its rows count too, since receipts are pruned, and are not in an account file."""
    if has_receipt(owner, key):
        return True
    uuids = [uuid_of(key, wallet, part) for wallet in wallets_of(owner) for part in (PLAY, *KINDS)]
    tables = (Session.with_deleted, Movement.with_deleted)
    return any(rows.filter(owner=owner, uuid__in=uuids).exists() for rows in tables)


@dataclass(frozen=True)
class Closed:
    """What is left in the log of one wallet's closing."""

    wallet: Wallet
    session: Session | None
    movements: list[Movement]
    started: bool  # whether it set the wallet's starting balance


def closed_by(owner: Player, key: UUID) -> list[Closed]:
    found = []
    for wallet in wallets_of(owner):
        moved = [uuid_of(key, wallet, kind) for kind in KINDS]
        closed = Closed(
            wallet,
            Session.objects.filter(owner=owner, uuid=uuid_of(key, wallet, PLAY)).first(),
            list(Movement.objects.filter(owner=owner, uuid__in=moved).order_by("sequence")),
            has_receipt(owner, started_uuid(key, wallet)),
        )
        is_unchanged = has_receipt(owner, uuid_of(key, wallet, NO_PLAY))
        if closed.session or closed.movements or closed.started or is_unchanged:
            found.append(closed)
    return found
