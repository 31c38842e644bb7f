"""Deleting, and undoing it."""

from django.core.exceptions import ValidationError
from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.working_copy import starts_over
from sessions_log.models import Chop, Deletion, Movement, Session, Ticket
from sessions_log.services import storage, tickets
from sessions_log.services.chops import check_restorable
from sessions_log.services.draft import Draft
from sessions_log.services.sessions import save_session


@starts_over
def delete(
    owner: Player,
    sessions: QuerySet[Session] | None = None,
    movements: QuerySet[Movement] | None = None,
    gifts: QuerySet[Ticket] | None = None,
    chops: QuerySet[Chop] | None = None,
) -> Deletion | None:
    """Soft-delete the rows. Returns the Deletion, or None if there was nothing to delete."""
    chosen = sum(rows.count() for rows in (sessions, movements) if rows is not None)
    with storage.writing(owner, chosen):
        deletion = Deletion.objects.create(owner=owner)
        marked = {"deleted": deletion, "version": F("version") + 1}
        count = 0
        if sessions is not None:
            count += sessions.filter(owner=owner).update(**marked)
        if movements is not None:
            count += movements.filter(owner=owner, ticket=None, chop=None).update(**marked)
        if gifts is not None:
            count += gifts.filter(owner=owner, won_in=None).update(deleted=deletion)
        if chops is not None:
            count += chops.filter(owner=owner).update(deleted=deletion)
            Movement.objects.filter(owner=owner, chop__deleted=deletion).update(**marked)
        if not count:
            deletion.delete()
            return None
        Ticket.objects.filter(owner=owner, won_in__deleted=deletion).update(deleted=deletion)
        if user := Session.objects.filter(owner=owner, paid_with__deleted=deletion).first():
            message = _("A ticket from here paid for “%s”. Change or delete that session first.")
            raise ValidationError(message % user)
        tickets.sync_movements(owner, _tickets_of(deletion))
        return deletion


@starts_over
def restore(owner: Player, deletion: Deletion) -> list[Session]:
    """Undo a deletion. Returns the sessions now paid in cash, as their ticket has gone since."""
    with storage.writing(owner, storage.count_rows(owner, deleted=deletion)):
        touched = _tickets_of(deletion)
        Ticket.with_deleted.filter(owner=owner, deleted=deletion).update(deleted=None)
        sessions = Session.with_deleted.filter(owner=owner, deleted=deletion)
        unpaid = [each for each in sessions.exclude(paid_with=None) if not _can_pay_again(each)]
        for session in unpaid:
            session.paid_with = None
            save_session(owner, Draft.of(session))
        sessions.update(deleted=None)
        movements = Movement.with_deleted.filter(owner=owner, deleted=deletion)
        movements.filter(chop=None).update(deleted=None)
        for chop in Chop.with_deleted.filter(owner=owner, deleted=deletion):
            check_restorable(owner, chop)
            movements.filter(chop=chop).update(deleted=None)
            Chop.with_deleted.filter(pk=chop.pk).update(deleted=None)
        Deletion.objects.filter(owner=owner, pk=deletion.pk).delete()
        tickets.sync_movements(owner, touched)
        return unpaid


@starts_over
def forget_deleted(owner: Player) -> None:
    with storage.writing(owner, storage.count_rows(owner, deleted__isnull=False)):
        for model in (Ticket, Session, Movement, Chop):
            model.with_deleted.filter(owner=owner, deleted__isnull=False).delete()
        Deletion.objects.filter(owner=owner).delete()


def _can_pay_again(session: Session) -> bool:
    ticket = session.paid_with
    assert ticket
    return ticket.is_held and ticket.wallet.is_like(session.wallet)


def _tickets_of(deletion: Deletion) -> set[int]:
    touched = Q(deleted=deletion) | Q(uses__deleted=deletion)
    mine = Ticket.with_deleted.filter(touched, owner=deletion.owner_id)
    return set(mine.values_list("id", flat=True))
