"""One change to many rows."""

from collections.abc import Mapping, Sequence

from django.db.models import QuerySet

from accounts.models import Player
from accounts.working_copy import starts_over
from sessions_log.models import Movement, Session
from sessions_log.rules.words import folded
from sessions_log.services import storage
from sessions_log.services.draft import drafts_of
from sessions_log.services.movements import save_movements
from sessions_log.services.sessions import save_sessions


@starts_over
def edit_rows(
    owner: Player,
    sessions: QuerySet[Session],
    movements: QuerySet[Movement],
    changes: Mapping[str, object],
    add_tags: Sequence[str] = (),
    remove_tags: Sequence[str] = (),
) -> int:
    """Set the named fields on every row that has them. Returns how many undeleted rows were saved.

    An added tag takes the place of any other spelling of it.
    """
    unwanted, count = {folded(tag) for tag in (*remove_tags, *add_tags)}, 0
    with storage.writing(owner, sessions.count() + movements.count()):
        for uuids in storage.chunks(list(sessions.values_list("uuid", flat=True))):
            drafts = list(drafts_of(Session.with_deleted.filter(owner=owner, uuid__in=uuids)))
            for draft in drafts:
                _set(draft.session, changes)
                draft.tags = [tag for tag in draft.tags if folded(tag) not in unwanted]
                draft.tags += add_tags
            save_sessions(owner, drafts)
            count += sum(not draft.session.deleted_id for draft in drafts)
        shared = {name: changes[name] for name in ("venue", "wallet") if name in changes}
        rows = []
        for row in movements.filter(owner=owner, ticket=None, chop=None).select_related("wallet"):
            if retags := bool(unwanted and (row.kind in Movement.ON_A_TRIP or row.tags)):
                row.tags = [*(tag for tag in row.tags if folded(tag) not in unwanted), *add_tags]
            if retags or "venue" in shared or (shared and not row.to_wallet_id):
                _set(row, shared)
                rows.append(row)
        if rows:
            save_movements(owner, rows)
        count += sum(not row.deleted_id for row in rows)
    return count


def _set(row: Session | Movement, changes: Mapping[str, object]) -> None:
    kept: tuple[str, ...] = ()
    stakes = str(changes.get("stakes", ""))
    if isinstance(row, Session) and row.is_tournament:
        kept = Session.CASH_ONLY
    elif isinstance(row, Session) and folded(row.stakes) == folded(stakes):
        kept = () if changes.get("big_blind") else ("big_blind",)  # it was typed for these stakes
    elif isinstance(row, Movement) and row.to_wallet_id:
        kept = ("wallet",)  # a move has two wallets, and either could be meant
    for name, value in changes.items():
        if name not in kept:
            setattr(row, name, value)


def rename_venue(owner: Player, old: str, new: str) -> int:
    """Rename it on deleted rows too. Renaming to another venue's name merges the two."""
    sessions = Session.with_deleted.filter(owner=owner, venue=old)
    movements = Movement.with_deleted.filter(owner=owner, venue=old)
    return edit_rows(owner, sessions, movements, {"venue": new})
