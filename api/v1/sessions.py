"""A session, to and from JSON."""

from uuid import UUID

from django.db.models import QuerySet

from accounts.models import Player
from api.v1 import session_shapes as shapes
from api.v1.errors import Refused
from api.v1.routes import routes_for
from api.v1.rows import Stated, apply_row, shown_of, spelled
from api.v1.session_parts import apply_parts
from api.v1.writes import Rows
from sessions_log.forms.session import TOURNAMENT_ONLY, big_blind_in
from sessions_log.models import Session, Ticket
from sessions_log.queries.names import names_of
from sessions_log.queries.selection import Selection
from sessions_log.rules import time
from sessions_log.services.checks import SESSION_AMOUNTS
from sessions_log.services.draft import PARTS, Draft
from sessions_log.services.sessions import save_session

_AS_STATED = (
    *("kind", "live", "hands", "start_time", "duration", "name", "entries", "field_size", "place"),
    *SESSION_AMOUNTS,
)


def _load(sessions: QuerySet[Session]) -> QuerySet[Session]:
    return sessions.prefetch_related("wallet", "paid_with", *PARTS)


def _show(owner: Player, session: Session) -> shapes.Session:
    draft = Draft.of(session)
    return shapes.Session.of(
        session,
        **shown_of(owner, session),
        in_the_money=None if session.cashed == Session.Cashed.UNKNOWN else bool(session.cashed),
        paid_with=session.paid_with and session.paid_with.uuid,
        tags=draft.tags,
        periods=[shapes.Period.of(each) for each in draft.periods],
        rebuys=[shapes.Rebuy.of(each) for each in draft.rebuys],
        backers=[shapes.Backer.of(each) for each in draft.backers],
        tickets_won=[shapes.TicketWon.of(each, id=each.uuid) for each in draft.tickets_won],
    )


def _save(owner: Player, session: Session, stated: Stated) -> None:
    draft, names = Draft.of(session) if session.pk else Draft(session), names_of(owner)
    stored = vars(session).copy()
    _check_kind(session, stated)
    apply_row(owner, session, stated, names)
    apply_parts(owner, draft, stated, names)
    for name in stated.keys() & _AS_STATED:
        setattr(session, name, stated[name])
    for name in stated.keys() & {"game", "stakes"}:
        setattr(session, name, spelled(names, name, stated[name]))
    if "time_zone" in stated:
        session.time_zone = stated["time_zone"] or owner.time_zone
    if "paid_with" in stated:
        session.paid_with = stated["paid_with"] and _ticket(owner, stated["paid_with"])
    in_doubt = "big_blind" in stated or session.stakes != stored["stakes"]
    if in_doubt and not session.is_tournament and not stated.get("big_blind"):
        session.big_blind = big_blind_in(session.stakes) or session.big_blind
    if (session.cash_out, session.bounties) != (stored["cash_out"], stored["bounties"]):
        session.stated_cashed = None  # a file's answer was about the old amounts
    _follow_periods(draft, stored)
    save_session(owner, draft)


def _check_kind(session: Session, stated: Stated) -> None:
    """A session that changes kind loses the other kind's fields, as on the page."""
    kind, blank = stated.get("kind", session.kind), Session()
    for name in Session.CASH_ONLY if kind == Session.Kind.TOURNAMENT else TOURNAMENT_ONLY:
        if kind != session.kind:
            setattr(session, name, getattr(blank, name))
        if name in stated and stated[name] not in (getattr(blank, name), getattr(session, name)):
            raise Refused("invalid", f"A session whose `kind` is {kind} cannot have this.", name)


def _ticket(owner: Player, uuid: UUID) -> Ticket:
    if not (ticket := Ticket.objects.filter(owner=owner, uuid=uuid).first()):
        raise Refused("invalid", "You have no ticket with this id.", "paid_with")
    return ticket


def _follow_periods(draft: Draft, stored: Stated) -> None:
    """The first period sets the date and start, so a request that says otherwise is refused."""
    if not draft.periods:
        return
    session = draft.session
    start = time.local(min(period.start for period in draft.periods), session.time_zone)
    for name, value in (("date", start.date()), ("start_time", start.time())):
        if getattr(session, name) not in (None, value, stored[name]):
            where = f"{start:%Y-%m-%d %H:%M:%S} in {session.time_zone}"
            raise Refused("invalid", f"The first of `periods` starts at {where}.", name)
        setattr(session, name, value)


router = routes_for(
    Rows(Session, _load, _show, _save), shapes.NewSession, shapes.Session, Selection.sessions_of
)
