"""Tickets, and the movements derived from them: a gift's value, and a final gain or loss."""

import datetime as dt
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from uuid import uuid4, uuid5

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Player
from notation import formatting
from sessions_log.models import Movement, Session, Ticket, Wallet
from sessions_log.services import checks, storage
from sessions_log.services.draft import Draft
from sessions_log.services.movements import save_movements


def add_gift(owner: Player, ticket: Ticket) -> Ticket:
    with storage.writing(owner):
        if stored := Ticket.with_deleted.filter(owner=owner, uuid=ticket.uuid).first():
            return stored
        checks.refuse(
            checks.amount_problems("face_value", ticket.face_value, ticket.wallet.currency)
        )
        ticket.owner = owner
        ticket.save()
        sync_movements(owner, [ticket.pk])
    return ticket


def end_ticket(
    owner: Player, ticket: Ticket, end: str, day: dt.date | None, sold_for: int = 0
) -> None:
    """Sell a ticket or let it expire. A blank `end` undoes either."""
    with storage.writing(owner):
        ticket.refresh_from_db()
        if ticket.deleted_id or ticket.uses.exists() or (end and ticket.end):
            raise ValidationError(_("This ticket has already been used, sold or has expired."))
        if day and day < ticket.date:
            raise ValidationError({"date": _("This is before you had the ticket.")})
        checks.refuse(checks.amount_problems("sold_for", sold_for, ticket.wallet.currency))
        ticket.end, ticket.ended_on = end, day if end else None
        ticket.sold_for = sold_for if end == Ticket.End.SOLD else 0
        ticket.save()
        sync_movements(owner, [ticket.pk])


def check_dates(draft: Draft) -> None:
    """Refuse an edit that would have a ticket used, sold or expired before it was won.

    It is apart from saving, since older rows that break this rule must still load and change.
    """
    session, ticket = draft.session, draft.session.paid_with
    won = [each for each in draft.tickets_won if each.pk]
    if not (ticket or won):
        return
    stored = Session.objects.filter(pk=session.pk, date=session.date)
    if ticket and session.date < ticket.date and not stored.filter(paid_with=ticket).exists():
        message = _("You got this ticket on %s, after this date. Correct one of the dates.")
        raise ValidationError({"paid_with": message % formatting.day(ticket.date)})
    for each in won if won and not stored.exists() else ():
        gone = each.ended_on or each.uses.values_list("date", flat=True).first()
        if gone and gone < session.date:
            message = _("The ticket won here was used, sold or expired on %s, before this date.")
            raise ValidationError({"date": message % formatting.day(gone)})


@contextmanager
def syncing(owner: Player, drafts: Sequence[Draft]) -> Iterator[None]:
    """Wrap the storing of sessions: check the tickets they spend, then save those they won."""
    _check_spending(owner, [draft.session for draft in drafts if draft.session.paid_with_id])
    saved = {draft.session.pk for draft in drafts if draft.session.pk}
    linked = Q(won_in__isnull=False) | Q(uses__isnull=False)
    before = (
        Ticket.objects.filter(linked, owner=owner).values_list("id", "won_in", "uses")
        if saved
        else []
    )
    touched = {ticket for ticket, *sessions in before if saved.intersection(sessions)}
    had_won = {session for _ticket, session, _use in before}
    yield
    for draft in drafts:
        if draft.tickets_won or draft.session.pk in had_won:
            touched |= _save_won(owner, draft)
        if draft.session.paid_with_id:
            touched.add(draft.session.paid_with_id)
    sync_movements(owner, touched)


def _check_spending(owner: Player, sessions: list[Session]) -> None:
    spent = set()
    for session in sessions:
        if session.deleted_id:
            continue
        ticket = Ticket.objects.filter(owner=owner, pk=session.paid_with_id or 0).first()
        if not ticket or ticket.end or ticket in spent or ticket.uses.exclude(pk=session.pk):
            problem = _("This ticket has already been used, sold or has expired.")
        elif ticket.wallet.currency != session.currency:
            problem = _("A ticket pays for an entry in its own currency only.")
        elif ticket.wallet.stable_id != session.wallet.stable_id:
            problem = _("This ticket and this wallet have different owners.")
        elif session.pk and ticket.won_in_id == session.pk:
            problem = _("A ticket cannot pay for the tournament it was won in.")
        else:
            spent.add(ticket)
            continue
        raise ValidationError({"paid_with": problem})


def _save_won(owner: Player, draft: Draft) -> set[int]:
    session, kept = draft.session, {ticket.pk for ticket in draft.tickets_won}
    for stored in Ticket.objects.filter(won_in=session):
        gone = stored.pk not in kept
        if (gone or not stored.wallet.is_like(session.wallet)) and not stored.is_held:
            message = _("A ticket won here has been used, sold or has expired. Undo that first.")
            raise ValidationError({"tickets_won": message})
        if gone:
            stored.delete()
    for ticket in draft.tickets_won:
        if not ticket.pk and Ticket.with_deleted.filter(owner=owner, uuid=ticket.uuid).exists():
            ticket.uuid = uuid4()  # the form was resubmitted, after Back, for another session
        ticket.owner, ticket.won_in = owner, session
        ticket.wallet, ticket.date = session.wallet, session.date
        # Leave `end` and `sold_for` alone: they may have changed since the ticket was read.
        stated = ["name", "face_value", "wallet", "date"] if ticket.pk else None
        ticket.save(update_fields=stated)
    return {ticket.pk for ticket in draft.tickets_won}


def sync_movements(owner: Player, ticket_ids: Iterable[int]) -> None:
    """Create, update or delete each ticket's movements to match its present state."""
    for ticket_id in ticket_ids:
        ticket = Ticket.with_deleted.filter(owner=owner, pk=ticket_id).first()
        if not ticket:
            continue
        owner.switch_on("uses_tickets")
        exists = not ticket.deleted_id
        gift = ticket.face_value if exists and not ticket.won_in_id else 0
        _set_movement(ticket, Movement.Kind.BONUS, gift, ticket.wallet, ticket.date)
        if used_in := ticket.uses.first():
            excess = max(0, ticket.face_value - Draft.of(used_in).entry_cost)
            place = (used_in.wallet, used_in.date, used_in.rates)
            _set_movement(ticket, Movement.Kind.TICKET, -excess, *place)
        else:
            gain = ticket.sold_for - ticket.face_value if exists and ticket.end else 0
            day = ticket.ended_on or ticket.date
            _set_movement(ticket, Movement.Kind.TICKET, gain, ticket.wallet, day)


def _set_movement(
    ticket: Ticket, kind: str, amount: int, wallet: Wallet, day: dt.date, rates: object = None
) -> None:
    rows = Movement.with_deleted.filter(ticket=ticket, kind=kind)
    if not amount:
        rows.delete()
        return
    # A fixed UUID, so that a copy imported from an exported sheet is the same row.
    uuid = uuid5(ticket.uuid, kind)
    copies = Movement.with_deleted.filter(owner=ticket.owner, uuid=uuid)
    row = rows.first() or copies.first() or Movement(uuid=uuid, wallet=wallet, date=day)
    row.ticket, row.kind, row.batch, row.deleted = ticket, kind, None, None
    row.to_wallet, row.to_amount = None, 0
    row.rates = rates or row.rates
    row.amount, row.wallet, row.date, row.notes = amount, wallet, day, ticket.name
    save_movements(ticket.owner, [row])
