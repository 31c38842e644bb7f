"""Settling up with backers. No wallet changes, since wallets hold only the player's share."""

from uuid import UUID

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import Player
from sessions_log.models import Session, Stake
from sessions_log.queries.backers import accounts_of
from sessions_log.rules.words import folded
from sessions_log.services import storage


def settle(owner: Player, backer: str, currency: str, owed: int) -> None:
    """Mark the backer's account as paid. Refuses if `owed`, which the player saw, has changed."""
    with storage.writing(owner):
        account = accounts_of(owner).get((folded(backer), currency))
        if not account or not account.outstanding:
            return
        if account.owed != owed:
            raise ValidationError(_("This balance has changed. Check it and try again."))
        for stake in account.outstanding:
            stake.handed_over += stake.owed
        storage.update(account.outstanding)


def reopen(owner: Player, session: Session, stake: UUID) -> None:
    with storage.writing(owner):
        Stake.objects.filter(session__owner=owner, session=session, uuid=stake).update(
            handed_over=0
        )
