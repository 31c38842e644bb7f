"""A session, to and from JSON."""

from uuid import UUID

from django.db.models import QuerySet

from accounts.models import Player
from api.v1 import session_schemas as schemas
from api.v1.errors import ApiError
from api.v1.resource import Resource
from api.v1.routes import routes_for
from api.v1.rows import SentFields, apply_row, common_fields, known_spelling
from api.v1.session_parts import apply_parts
from sessions_log.forms.session import TOURNAMENT_ONLY, big_blind_in
from sessions_log.models import Session, Ticket
from sessions_log.queries.names import names_of
from sessions_log.queries.selection import Selection
from sessions_log.rules import time
from sessions_log.rules.words import folded
from sessions_log.services import tickets
from sessions_log.services.checks import SESSION_AMOUNTS
from sessions_log.services.draft import PARTS, Draft
from sessions_log.services.sessions import save_session

_COPIED_AS_SENT = (
    *("kind", "live", "hands", "start_time", "duration", "name", "format"),
    *("entries", "field_size", "place", "withheld"),
    *SESSION_AMOUNTS,
)


def _prefetch(sessions: QuerySet[Session]) -> QuerySet[Session]:
    return sessions.prefetch_related("wallet", "paid_with", *PARTS)


def _serialise(owner: Player, session: Session) -> schemas.Session:
    draft = Draft.of(session)
    return schemas.Session.of(
        session,
        **common_fields(owner, session),
        in_the_money=None if session.cashed == Session.Cashed.UNKNOWN else bool(session.cashed),
        paid_with=session.paid_with and session.paid_with.uuid,
        tags=draft.tags,
        periods=[schemas.Period.of(each) for each in draft.periods],
        rebuys=[schemas.Rebuy.of(each) for each in draft.rebuys],
        backers=[schemas.Backer.of(each) for each in draft.backers],
        tickets_won=[schemas.TicketWon.of(each, id=each.uuid) for each in draft.tickets_won],
    )


def _save(owner: Player, session: Session, sent: SentFields) -> None:
    draft, names = Draft.of(session) if session.pk else Draft(session), names_of(owner)
    stored = vars(session).copy()
    _check_kind(session, sent)
    apply_row(owner, session, sent, names)
    apply_parts(owner, draft, sent, names)
    for name in sent.keys() & _COPIED_AS_SENT:
        setattr(session, name, sent[name])
    for name in sent.keys() & {"game", "stakes"}:
        setattr(session, name, known_spelling(names, session, name, sent[name]))
    if "time_zone" in sent:
        session.time_zone = sent["time_zone"] or owner.time_zone
    if "paid_with" in sent:
        session.paid_with = sent["paid_with"] and _ticket(owner, sent["paid_with"])
    has_new_stakes = folded(session.stakes) != folded(stored["stakes"])
    reread_blind = "big_blind" in sent or has_new_stakes
    if reread_blind and not session.is_tournament and not sent.get("big_blind"):
        session.big_blind = big_blind_in(session.stakes)
    if (session.cash_out, session.bounties) != (stored["cash_out"], stored["bounties"]):
        session.stated_cashed = None  # an imported in-the-money flag was for the old amounts
    _start_from_periods(draft, stored)
    tickets.check_dates(draft)
    save_session(owner, draft)


def _check_kind(session: Session, sent: SentFields) -> None:
    """Reject the other kind's fields, and clear them when the kind changes, as the page does."""
    kind, blank = sent.get("kind", session.kind), Session()
    for name in Session.CASH_ONLY if kind == Session.Kind.TOURNAMENT else TOURNAMENT_ONLY:
        if kind != session.kind:
            setattr(session, name, getattr(blank, name))
        if name in sent and sent[name] not in (getattr(blank, name), getattr(session, name)):
            raise ApiError("invalid", f"A session whose `kind` is {kind} cannot have this.", name)


def _ticket(owner: Player, uuid: UUID) -> Ticket:
    if not (ticket := Ticket.objects.filter(owner=owner, uuid=uuid).first()):
        raise ApiError("invalid", "You have no ticket with this id.", "paid_with")
    return ticket


def _start_from_periods(draft: Draft, stored: SentFields) -> None:
    """Set the date and start time from the first period. Reject a request that contradicts it."""
    if not draft.periods:
        return
    session = draft.session
    start = time.local(min(period.start for period in draft.periods), session.time_zone)
    for name, value in (("date", start.date()), ("start_time", start.time())):
        if getattr(session, name) not in (None, value, stored[name]):
            where = f"{start:%Y-%m-%d %H:%M:%S} in {session.time_zone}"
            raise ApiError("invalid", f"The first of `periods` starts at {where}.", name)
        setattr(session, name, value)


router = routes_for(
    Resource(Session, _prefetch, _serialise, _save),
    schemas.NewSession,
    schemas.Session,
    Selection.sessions_of,
)
