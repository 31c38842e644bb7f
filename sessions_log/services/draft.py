from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from django.db.models import QuerySet
from django.db.models.base import ModelState

from accounts.models import Player
from sessions_log.models import Period, Rebuy, Session, Stake, Tagging, Ticket, Wallet
from sessions_log.rules import money
from sessions_log.services.storage import CHUNK

_LINES: dict[str, tuple[Any, str]] = {
    "periods": (Period, "session"),
    "rebuys": (Rebuy, "session"),
    "backers": (Stake, "session"),
    "tickets_won": (Ticket, "won_in"),
}
PARTS = ("tags", *_LINES)
_FIELDS = Session._meta.concrete_fields
_WALLET = Session.wallet.field
_FIXED_DEFAULTS = {each.attname: each.get_default() for each in _FIELDS}
_FRESH_DEFAULTS = {
    each.attname: each.default for each in _FIELDS if each.has_default() and callable(each.default)
}


@dataclass(slots=True)
class Draft:
    """A session with all its parts, as it is to be stored."""

    session: Session
    tags: list[str] = field(default_factory=list)
    periods: list[Period] = field(default_factory=list)
    rebuys: list[Rebuy] = field(default_factory=list)
    backers: list[Stake] = field(default_factory=list)
    tickets_won: list[Ticket] = field(default_factory=list)

    @classmethod
    def of(cls, session: Session) -> "Draft":
        return cls(
            session,
            [tag.name for tag in session.tags.all()],
            list(session.periods.all()),
            list(session.rebuys.all()),
            list(session.backers.all()),
            list(session.tickets_won.all()),
        )

    @property
    def first_buy_in(self) -> int:
        """The buy-in less the rebuys and add-ons that are listed."""
        return (self.session.buy_in or 0) - sum(rebuy.amount for rebuy in self.rebuys)

    @property
    def listed_entries(self) -> int:
        return sum(rebuy.kind == Rebuy.Kind.REBUY for rebuy in self.rebuys)

    @property
    def entry_cost(self) -> int:
        return money.entry_cost(self.first_buy_in, self.session.entries, self.listed_entries)

    @property
    def tickets_value(self) -> int:
        return sum(ticket.face_value for ticket in self.tickets_won)


def new_session(wallet: Wallet, fields: dict[str, Any]) -> Session:
    """`Session(wallet=wallet, **fields)`, for making thousands. A link's key ends in `_id`.

    It skips Django's constructor, which sets the fields one by one: see docs/benchmarks/writes.md.
    """
    values = _FIXED_DEFAULTS | fields
    if len(values) > len(_FIXED_DEFAULTS):
        raise TypeError(f"not a session's fields: {sorted(fields.keys() - _FIXED_DEFAULTS.keys())}")
    for name, make in _FRESH_DEFAULTS.items():
        if name not in fields:
            values[name] = make()
    values.update(owner_id=wallet.owner_id, wallet_id=wallet.pk, _state=ModelState())
    session = Session.__new__(Session)
    session.__dict__ = values
    _WALLET.set_cached_value(session, wallet)
    return session


def new_in_same_game(session: Session, owner: Player) -> Draft:
    """A draft for a new session today in the same game, with no amounts yet."""
    same = ("kind", "live", "wallet", "venue", "game", "stakes", "big_blind")
    game = {name: getattr(session, name) for name in same}
    return Draft(Session(date=owner.today(), time_zone=owner.time_zone, **game))


def drafts_of(sessions: QuerySet[Session]) -> Iterator[Draft]:
    """A draft of each session. It avoids prefetching, which builds five querysets a session."""
    loaded = sessions.prefetch_related("wallet").iterator(CHUNK)
    while drafts := {session.pk: Draft(session) for session in islice(loaded, CHUNK)}:
        taggings = Tagging.objects.filter(session__in=drafts).order_by("tag__name")
        for session_id, name in taggings.values_list("session", "tag__name"):
            drafts[session_id].tags.append(name)
        for name, (model, link) in _LINES.items():
            for part in model.objects.filter(**{f"{link}__in": drafts}):
                draft = drafts[getattr(part, f"{link}_id")]
                setattr(part, link, draft.session)
                getattr(draft, name).append(part)
        yield from drafts.values()
