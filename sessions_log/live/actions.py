"""Apply a tap exactly once: its receipt and its effect are one transaction."""

from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Player
from notation import formatting
from sessions_log.live import funding, periods
from sessions_log.live.state import MOST_TIMERS, with_timers
from sessions_log.live.tap import Action, NeedsAnswer, Tap
from sessions_log.models import Period, Rebuy, Session, Wallet
from sessions_log.queries.names import names_of
from sessions_log.rules import time
from sessions_log.rules.clock import SAME_MOMENT
from sessions_log.rules.money import cash_out_of
from sessions_log.rules.rates import Rate, Source
from sessions_log.services import deletion, receipts, storage
from sessions_log.services.draft import Draft
from sessions_log.services.sessions import add_session, save_session
from sessions_log.services.wallets import main_wallet


def apply(owner: Player, tap: Tap) -> None:
    """Apply the tap, or raise NeedsAnswer and change nothing if the player has to decide."""
    try:
        with storage.writing(owner):
            if receipts.record(owner, tap.id, tap.at, tap.timer):
                (_start if tap.action == Action.START else _change)(owner, tap)
    except ValidationError as error:
        needs = "rate" if "rate" in getattr(error, "error_dict", ()) else "retry"
        # The error, such as a place beyond the field, can be fixed on the session's form.
        link = "" if tap.action == Action.START else reverse("edit_session", args=[tap.timer])
        raise NeedsAnswer(" ".join(dict.fromkeys(error.messages)), needs, link) from None


def _start(owner: Player, tap: Tap) -> None:
    if with_timers(owner).count() >= MOST_TIMERS:
        raise NeedsAnswer(_("At most %d timers can run at once. Finish one first.") % MOST_TIMERS)
    wallets = Wallet.objects.filter(owner=owner)
    if not (
        wallet := wallets.filter(uuid=tap.wallet).first() if tap.wallet else main_wallet(owner)
    ):
        raise NeedsAnswer(_("This choice is no longer available."))
    zone = tap.zone or owner.time_zone
    day = time.local(tap.at, zone).date()
    session = Session(
        uuid=tap.timer, wallet=wallet, date=day, time_zone=zone, buy_in=tap.amount, **tap.game
    )
    names = names_of(owner)
    for kind in ("venue", "game", "stakes"):
        setattr(session, kind, names.known_spelling(kind, getattr(session, kind)))
    _take_rate(owner, session, tap)
    draft = Draft(session, periods=[Period(start=tap.at)])
    funding.add_backer(owner, draft, tap)
    funding.pay_with_ticket(owner, draft, tap)
    add_session(owner, draft)


def _change(owner: Player, tap: Tap) -> None:
    mine = Session.objects.filter(owner=owner, uuid=tap.timer)
    if not (session := mine.first()):
        if tap.action == Action.DISCARD:
            return
        text = _("This session was deleted, or never started. Bring it back and try again.")
        raise NeedsAnswer(text, link=reverse("deleted"))
    draft = Draft.of(session)
    if _is_already_applied(draft, tap):
        return
    if session.net is not None and not tap.force:
        text = _("This session was finished on another device, with a net of %s.")
        net = formatting.money(session.net, session.currency, signed=True)
        raise NeedsAnswer(text % net, "force", session.get_absolute_url())
    if tap.action == Action.DISCARD:
        deletion.delete(owner, sessions=mine)
        return
    _CHANGES[tap.action](draft, tap)
    _take_rate(owner, session, tap)
    save_session(owner, draft)


def _is_already_applied(draft: Draft, tap: Tap) -> bool:
    if tap.action == Action.UNDO:
        return all(rebuy.uuid != tap.target for rebuy in draft.rebuys)
    session, end = draft.session, draft.periods[-1].end if draft.periods else None
    return (
        tap.action == Action.FINISH
        and (session.cash_out, session.bounties) == (tap.amount + tap.bounties, tap.bounties)
        and tap.place in (None, session.place)
        and abs(periods.stopped_at(draft, tap) - (end or 0)) <= SAME_MOMENT
    )


def _take_rate(owner: Player, session: Session, tap: Tap) -> None:
    if tap.rate:
        session.set_rate(owner.currency, Rate(tap.rate, Source.TYPED, session.date))


def _buy(draft: Draft, tap: Tap) -> None:
    rebuy = Rebuy(uuid=tap.id, kind=tap.action.value, amount=tap.amount, at=tap.at)
    draft.rebuys.append(rebuy)
    _count(draft.session, rebuy, +1)


def _rebuy(draft: Draft, tap: Tap) -> None:
    """Who rebuys is playing, so it ends a pause. An add-on does not: it is bought in the break."""
    _buy(draft, tap)
    is_paused = draft.session.state == Session.State.PAUSED
    if tap.resumes and is_paused and all(tap.at >= (each.end or 0) for each in draft.periods):
        periods.resume(draft, tap)


def _undo(draft: Draft, tap: Tap) -> None:
    rebuy = next(rebuy for rebuy in draft.rebuys if rebuy.uuid == tap.target)
    draft.rebuys.remove(rebuy)
    _count(draft.session, rebuy, -1)


def _count(session: Session, rebuy: Rebuy, sign: int) -> None:
    session.buy_in = (session.buy_in or 0) + sign * rebuy.amount
    if session.is_tournament and rebuy.kind == Rebuy.Kind.REBUY:
        session.entries = max(1, session.entries + sign)


def _bag(draft: Draft, tap: Tap) -> None:
    periods.stop(draft, tap)
    draft.session.state = Session.State.BAGGED


def _finish(draft: Draft, tap: Tap) -> None:
    periods.stop(draft, tap)
    session = draft.session
    session.cash_out = tap.amount
    if session.is_tournament:
        session.cash_out = cash_out_of(tap.amount, tap.bounties, draft.tickets_value)
        session.bounties, session.place = tap.bounties, tap.place or session.place
        session.stated_cashed = None


_CHANGES = {
    Action.REBUY: _rebuy,
    Action.ADD_ON: _buy,
    Action.UNDO: _undo,
    Action.PAUSE: periods.stop,
    Action.RESUME: periods.resume,
    Action.BAG: _bag,
    Action.FINISH: _finish,
}
