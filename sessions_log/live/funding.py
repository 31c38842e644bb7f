"""Whose money a timer plays with: a stable's wallet, a backer or a ticket."""

from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import Player
from notation import formatting
from notation.currencies import to_amount
from sessions_log.forms.session_questions import markup_question
from sessions_log.live.tap import Answer, NeedsAnswer, Tap
from sessions_log.models import Stake, Ticket, Wallet
from sessions_log.queries.balances import held_tickets, wallets_of
from sessions_log.queries.names import backer_named
from sessions_log.services import tickets
from sessions_log.services.draft import Draft


def whose_money(wallet: Wallet) -> str:
    """The stable's name, or "" for the player's own money."""
    return _("For %s") % wallet.stable if wallet.stable_id else ""


def terms_of(draft: Draft) -> str:
    """Such as `For Aces · Rui 50% · Ticket`, or "" for the player's own cash alone."""
    shares = [f"{stake.backer} {formatting.share(stake.percent)}" for stake in draft.backers]
    ticket = _("Ticket") if draft.session.paid_with_id else ""
    return " · ".join(filter(None, [whose_money(draft.session.wallet), *shares, ticket]))


def tickets_on_offer(owner: Player) -> list[dict[str, Any]]:
    """The held tickets, each with the wallets that it can pay in, its own first."""
    held = held_tickets(owner)
    wallets = wallets_of(owner) if held else []
    return [
        {
            "uuid": str(ticket.uuid),
            "title": f"{ticket} · {formatting.money(ticket.face_value, ticket.wallet.currency)}",
            "terms": _("Ticket"),
            "name": ticket.name,
            "amount": formatting.for_input(to_amount(ticket.face_value), 2),
            "wallets": [
                str(wallet.uuid)
                for wallet in sorted(wallets, key=lambda each: each != ticket.wallet)
                if wallet.is_like(ticket.wallet)
            ],
        }
        for ticket in held
    ]


def add_backer(owner: Player, draft: Draft, tap: Tap) -> None:
    if not tap.share:
        return
    name = backer_named(owner, tap.share.backer) or tap.share.backer
    stake = Stake(backer=name, percent=tap.share.percent, markup=tap.share.markup)
    if tap.meant_markup is not None:
        stake.markup = tap.meant_markup
    elif question := markup_question(stake):
        text, labels = question
        answers = [
            Answer(label, "meant_markup", formatting.for_input(markup))
            for markup, label in labels.items()
        ]
        raise NeedsAnswer(text, "choice", answers=answers)
    draft.backers.append(stake)


def pay_with_ticket(owner: Player, draft: Draft, tap: Tap) -> None:
    """Asks if the ticket cannot pay: the same tournament may be in the log already."""
    if not tap.ticket:
        return
    session = draft.session
    ticket = Ticket.objects.filter(owner=owner, uuid=tap.ticket).first()
    if not ticket:
        raise _ask(_("This ticket was deleted."))
    if used_in := ticket.uses.first():
        text = _("This ticket has already paid for “%(session)s” on %(date)s.")
        details = {"session": used_in, "date": formatting.day(used_in.date)}
        raise _ask(text % details, link=used_in.get_absolute_url())
    if ticket.end:
        raise _ask(_("This ticket has already been used, sold or has expired."))
    if not ticket.wallet.is_like(session.wallet):
        move = Answer(_("Start in %s") % ticket.wallet, "wallet", str(ticket.wallet.uuid))
        raise _ask(_("This ticket cannot pay for an entry in %s.") % session.wallet, move)
    session.paid_with = ticket
    try:
        tickets.check_dates(draft)
    except ValidationError as error:
        raise _ask(" ".join(error.messages)) from None


def _ask(text: str, *answers: Answer, link: str = "") -> NeedsAnswer:
    with_money = Answer(_("Pay with money instead"), "ticket", "")
    return NeedsAnswer(text, "choice", link, [*answers, with_money])
