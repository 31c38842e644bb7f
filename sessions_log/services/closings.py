"""Closing a day: the difference between a wallet's real balance and the log's is its result."""

import datetime as dt
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any
from uuid import UUID, uuid5

from django.utils.translation import gettext as _

from accounts.models import Player
from notation import formatting
from sessions_log.models import Movement, Receipt, Session, Wallet
from sessions_log.queries import closings
from sessions_log.queries.names import names_of
from sessions_log.queries.real_balances import ARROW, usual_play
from sessions_log.rules.rates import Rate
from sessions_log.services import deletion, storage
from sessions_log.services.draft import Draft
from sessions_log.services.movements import save_movements
from sessions_log.services.sessions import save_session
from sessions_log.services.wallets import save_wallet


class Meaning(Enum):
    """What the difference is."""

    PLAY = auto()
    START = auto()  # money that was there before the log began
    CORRECTION = auto()


@dataclass
class Closing:
    """One wallet's. Read `held` and call `close_wallet` within one `storage.writing`."""

    wallet: Wallet
    day: dt.date
    held: int  # what it should hold by the log, so with the results already logged
    balance: int  # what it really holds
    moved: dict[str, int] = field(default_factory=dict)  # not logged yet: signed, by kind
    seconds: int | None = None
    rate: Rate | None = None
    meaning: Meaning = Meaning.PLAY

    @property
    def expected(self) -> int:
        return self.held + sum(self.moved.values())

    @property
    def difference(self) -> int:
        return self.balance - self.expected

    @property
    def result(self) -> int:
        return self.difference if self.meaning == Meaning.PLAY else 0


def key_for(owner: Player, sent: UUID) -> UUID:
    """The key of a form's closing. Sent again after an Undo, the form is a new closing."""
    while closings.has_receipt(owner, closings.undone_uuid(sent)):
        sent = uuid5(sent, "again")
    return sent


def close_wallet(owner: Player, key: UUID, closing: Closing) -> None:
    wallet, moved = closing.wallet, dict(closing.moved)
    venue = names_of(owner).known_spelling("venue", wallet.name)

    def row(model: Any, part: str, **fields: Any) -> Any:
        uuid = closings.uuid_of(key, wallet, part)
        made = model(uuid=uuid, wallet=wallet, date=closing.day, venue=venue, **fields)
        made.set_rate(owner.currency, closing.rate)
        return made

    with storage.writing(owner):
        _leave_receipt(owner, key)
        if closing.meaning == Meaning.CORRECTION:
            moved[Movement.Kind.CORRECTION] = closing.difference
        elif closing.meaning == Meaning.START:
            wallet.starting_balance += closing.difference
            save_wallet(owner, wallet)
            _leave_receipt(owner, closings.started_uuid(key, wallet))
        save_movements(owner, [row(Movement, k, kind=k, amount=moved[k]) for k in moved])
        if closing.result or closing.seconds:
            session = row(Session, closings.PLAY, time_zone=owner.time_zone)
            session.kind, session.live = usual_play(wallet)
            session.result, session.duration = closing.result, closing.seconds
            session.notes = _note(closing)
            save_session(owner, Draft(session))
        else:
            _leave_receipt(owner, closings.uuid_of(key, wallet, closings.NO_PLAY))


def _note(closing: Closing) -> str:
    ends = (closing.balance - closing.result, closing.balance)
    amounts = (formatting.money(cents, closing.wallet.currency) for cents in ends)
    return _("From the balance: %s") % f" {ARROW} ".join(amounts)


def _leave_receipt(owner: Player, uuid: UUID) -> None:
    Receipt.objects.get_or_create(owner=owner, uuid=uuid)


def undo_closing(owner: Player, key: UUID) -> None:
    """Its rows go to the trash, and a starting balance that it set is cleared."""
    with storage.writing(owner):
        if closings.has_receipt(owner, closings.undone_uuid(key)):
            return
        for closed in (found := closings.closed_by(owner, key)):
            if closed.started:
                closed.wallet.starting_balance = 0
                save_wallet(owner, closed.wallet)
        sessions = [each.session.pk for each in found if each.session]
        movements = [movement.pk for each in found for movement in each.movements]
        deletion.delete(
            owner,
            Session.objects.filter(pk__in=sessions),
            Movement.objects.filter(pk__in=movements),
        )
        _leave_receipt(owner, closings.undone_uuid(key))
