from accounts.models import Player
from sessions_log.models import Movement, Wallet
from sessions_log.queries.real_balances import should_hold_now
from sessions_log.services import storage
from sessions_log.services.movements import add_movement


def set_real_balance(owner: Player, wallet: Wallet, cash: int) -> Movement | None:
    """Log the difference between `cash` and what the wallet should hold as a correction."""
    with storage.writing(owner):
        known = should_hold_now(owner, wallet)
        if cash == known:
            return None
        kind, today = Movement.Kind.CORRECTION, owner.today()
        return add_movement(
            owner, Movement(kind=kind, wallet=wallet, date=today, amount=cash - known)
        )
