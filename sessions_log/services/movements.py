from collections.abc import Sequence

from accounts.models import Player
from sessions_log.models import Movement
from sessions_log.rates.book import RateBook
from sessions_log.services import checks, storage
from sessions_log.services.derive import derive_movement
from sessions_log.services.wallets import main_wallet


def add_movement(owner: Player, movement: Movement) -> Movement:
    """Store a new movement, unless its UUID shows that this is a retry."""
    with storage.writing(owner):
        if stored := Movement.with_deleted.filter(owner=owner, uuid=movement.uuid).first():
            return stored
        save_movements(owner, [movement])
        return movement


def save_movements(owner: Player, movements: Sequence[Movement]) -> None:
    with storage.writing(owner):
        book, wallet = RateBook(owner), main_wallet(owner)
        for movement in movements:
            movement.owner_id = owner.pk
            if movement.wallet_id is None:
                movement.wallet = wallet
            checks.refuse(checks.movement_problems(movement))
            derive_movement(movement, book)
        storage.store(owner, movements)
