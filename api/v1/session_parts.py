"""Apply a request's lists to a session. An item sent back unchanged keeps its database row."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Model

from accounts.models import Player
from api.v1.errors import ApiError
from api.v1.rows import SentFields, known_tags
from api.v1.session_schemas import Backer, TicketWon
from sessions_log.forms.fields import NameField
from sessions_log.models import Period, Rebuy, Stake, Ticket
from sessions_log.queries.names import Names
from sessions_log.services.draft import Draft


def apply_parts(owner: Player, draft: Draft, sent: SentFields, names: Names) -> None:
    if "tags" in sent:
        draft.tags = known_tags(names, sent["tags"], draft.tags)
    for name, model in (("periods", Period), ("rebuys", Rebuy)):
        if name in sent:
            stored = getattr(draft, name)
            setattr(
                draft, name, [_reuse_or_create(model, dict(line), stored) for line in sent[name]]
            )
    if "backers" in sent:
        draft.backers = _backers(sent["backers"], draft.backers)
    if "tickets_won" in sent:
        draft.tickets_won = _tickets(owner, sent["tickets_won"], draft.tickets_won)


def _reuse_or_create(model: type[Model], fields: SentFields, stored: list[Any]) -> Any:
    """The part with these fields, removed from `stored`, or else a new one.

    Reusing it keeps its UUID, by which open pages and timers refer to it.
    """
    for part in stored:
        if all(getattr(part, name) == value for name, value in fields.items()):
            stored.remove(part)
            return part
    return model(**fields)


def _backers(lines: Sequence[Backer], stored: list[Stake]) -> list[Stake]:
    """The lines' stakes, matched by backer and kind so that new terms keep what was settled."""
    stakes = []
    for at, line in enumerate(lines):
        if not (name := NameField().to_python(line.backer)):
            raise ApiError("required", "Name the backer.", f"backers.{at}.backer")
        stake = _reuse_or_create(Stake, {"backer": name, "kind": line.kind}, stored)
        stake.percent, stake.markup = line.percent, line.markup
        stake.their_cash_out = line.their_cash_out
        stakes.append(stake)
    return stakes


def _tickets(owner: Player, lines: Sequence[TicketWon], stored: list[Ticket]) -> list[Ticket]:
    named = {line.id for line in lines}
    by_id = {ticket.uuid: ticket for ticket in stored}
    unnamed = [ticket for ticket in stored if ticket.uuid not in named]
    taken = set(
        Ticket.with_deleted.filter(owner=owner, uuid__in=named - {None})
        .exclude(uuid__in=by_id)
        .values_list("uuid", flat=True)
    )
    tickets = []
    for at, line in enumerate(lines):
        if line.id in taken:
            raise ApiError("invalid", "Another ticket has this id.", f"tickets_won.{at}.id")
        if line.id:
            taken.add(line.id)
            ticket = by_id.get(line.id) or Ticket(uuid=line.id)
            ticket.name, ticket.face_value = line.name, line.face_value
        else:
            ticket = _reuse_or_create(
                Ticket, {"name": line.name, "face_value": line.face_value}, unnamed
            )
        tickets.append(ticket)
    return tickets
