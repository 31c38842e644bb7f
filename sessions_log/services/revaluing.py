"""Recalculate the converted amounts of stored rows."""

from collections.abc import Callable

from django.db.models import Q

from accounts.models import Player
from sessions_log.models import Movement, Rated, Session, Wallet
from sessions_log.rates.book import RateBook
from sessions_log.rules.rates import Rate
from sessions_log.services import storage
from sessions_log.services.derive import derive_movement, derive_session, derive_wallet
from sessions_log.services.draft import drafts_of

_ALL = Q()


def revalue(
    owner: Player,
    book: RateBook,
    rate_for: Callable[[Rated], Rate | None] = lambda _row: None,
    only: Q = _ALL,
) -> None:
    """Recalculate each row, at the rate that `rate_for` returns or else at its own."""

    def apply_new_rate(row: Rated) -> None:
        if rate := rate_for(row):
            row.set_rate(owner.currency, rate)

    for wallet in Wallet.objects.filter(only, owner=owner):
        apply_new_rate(wallet)
        derive_wallet(wallet, book)
        wallet.save()
    sessions = Session.with_deleted.filter(only, owner=owner)
    for ids in storage.chunks(list(sessions.values_list("id", flat=True))):
        drafts = list(drafts_of(Session.with_deleted.filter(pk__in=ids)))
        for draft in drafts:
            apply_new_rate(draft.session)
            derive_session(draft, book)
        storage.store(owner, [draft.session for draft in drafts])
    movements = Movement.with_deleted.filter(only, owner=owner)
    rows = list(movements.select_related("wallet", "to_wallet"))
    for movement in rows:
        apply_new_rate(movement)
        derive_movement(movement, book)
    storage.store(owner, rows)
