from uuid import UUID

from accounts.models import Player
from sessions_log.models import Receipt


def record(owner: Player, tap_id: UUID) -> bool:
    """True the first time that this tap arrives, and False for a retry."""
    _receipt, is_new = Receipt.objects.get_or_create(owner=owner, uuid=tap_id)
    return is_new
