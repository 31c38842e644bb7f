"""A session's lists, from a request. A line that is sent back as it was stays the same line."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Model

from accounts.models import Player
from api.v1.errors import Refused
from api.v1.rows import Stated
from api.v1.session_shapes import Backer, TicketWon
from sessions_log.forms.fields import NameField, TagsField
from sessions_log.models import Period, Rebuy, Stake, Ticket
from sessions_log.queries.names import Names
from sessions_log.services.draft import Draft


def apply_parts(owner: Player, draft: Draft, stated: Stated, names: Names) -> None:
    if "tags" in stated:
        tags = TagsField().clean(",".join(stated["tags"]))
        draft.tags = [names.spelled("tag", tag) for tag in tags]
    for name, model in (("periods", Period), ("rebuys", Rebuy)):
        if name in stated:
            stored = getattr(draft, name)
            setattr(draft, name, [_line(model, dict(line), stored) for line in stated[name]])
    if "backers" in stated:
        draft.backers = _backers(stated["backers"], draft.backers)
    if "tickets_won" in stated:
        draft.tickets_won = _tickets(owner, stated["tickets_won"], draft.tickets_won)


def _line(model: type[Model], fields: Stated, stored: list[Any]) -> Any:
    """Takes its match out of `stored`. Open pages and timers know a line by its UUID."""
    for part in stored:
        if all(getattr(part, name) == value for name, value in fields.items()):
            stored.remove(part)
            return part
    return model(**fields)


def _backers(lines: Sequence[Backer], stored: list[Stake]) -> list[Stake]:
    """Known by name, so that what has been settled with one outlasts a change of terms."""
    stakes = []
    for at, line in enumerate(lines):
        if not (name := NameField().to_python(line.backer)):
            raise Refused("required", "Name the backer.", f"backers.{at}.backer")
        stake = _line(Stake, {"backer": name, "kind": line.kind}, stored)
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
            raise Refused("invalid", "Another ticket has this id.", f"tickets_won.{at}.id")
        if line.id:
            taken.add(line.id)
            ticket = by_id.get(line.id) or Ticket(uuid=line.id)
            ticket.name, ticket.face_value = line.name, line.face_value
        else:
            ticket = _line(Ticket, {"name": line.name, "face_value": line.face_value}, unnamed)
        tickets.append(ticket)
    return tickets
