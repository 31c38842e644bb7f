"""Transfers, and other money that came or went away from the table."""

from typing import Literal

from django.db.models import QuerySet
from pydantic import Field

from accounts.models import Player
from api.v1.errors import ApiError
from api.v1.resource import Resource
from api.v1.routes import routes_for
from api.v1.rows import (
    NewRow,
    SentFields,
    StoredRow,
    apply_row,
    common_fields,
    known_tags,
    wallet_with_id,
)
from api.v1.values import Id, PositiveMoney, SignedMoney, Tags
from sessions_log import models
from sessions_log.queries.names import names_of
from sessions_log.queries.selection import Selection
from sessions_log.services.movements import save_movements

Kind = Literal["deposit", "withdrawal", "bonus", "jackpot", "expense", "correction", "move"]


class NewMovement(NewRow):
    kind: Kind
    amount: SignedMoney = Field(
        description="Above zero, since `kind` gives the direction. A correction has a sign."
    )
    to_wallet: Id | None = Field(None, description="In a move.")
    to_amount: PositiveMoney | None = Field(
        None, description="What arrived, in `to_wallet`'s currency. Null is all of `amount`."
    )
    tags: Tags = []


class Movement(StoredRow, NewMovement):
    id: Id
    wallet: Id
    kind: Literal[Kind, "ticket", "chop", "income"]  # type: ignore[assignment]
    ticket: Id | None = Field(description="A row that follows from a ticket is read-only.")
    chop: Id | None = Field(description="So is one that follows from a chop.")


def _prefetch(movements: QuerySet[models.Movement]) -> QuerySet[models.Movement]:
    return movements.prefetch_related("wallet", "to_wallet", "ticket", "chop")


def _serialise(owner: Player, movement: models.Movement) -> Movement:
    return Movement.of(
        movement,
        **common_fields(owner, movement),
        amount=movement.amount * _sign(movement),
        to_wallet=movement.to_wallet and movement.to_wallet.uuid,
        to_amount=movement.to_amount or None,
        ticket=movement.ticket and movement.ticket.uuid,
        chop=movement.chop and movement.chop.uuid,
    )


def _sign(movement: models.Movement) -> int:
    return -1 if movement.kind in models.Movement.OUTGOING else 1


def _save(owner: Player, movement: models.Movement, sent: SentFields) -> None:
    amount = sent["amount"] if "amount" in sent else movement.amount * _sign(movement)
    arrived, currencies = _arrived(movement), _currencies(movement)
    names = names_of(owner)
    apply_row(owner, movement, sent, names)
    if "tags" in sent:
        movement.tags = known_tags(names, sent["tags"], movement.tags)
    movement.kind = sent.get("kind", movement.kind)
    movement.amount = amount * _sign(movement)
    if movement.kind == models.Movement.Kind.MOVE:
        if "to_wallet" in sent:
            uuid = sent["to_wallet"]
            movement.to_wallet = uuid and wallet_with_id(owner, uuid, "to_wallet")
        if arrived and "to_amount" not in sent and currencies != _currencies(movement):
            raise ApiError("required", "A currency has changed. Say what arrived.", "to_amount")
        all_of_it = abs(amount) if _is_within_a_currency(movement) else 0
        movement.to_amount = sent.get("to_amount", arrived) or all_of_it
    else:
        for name in filter(sent.get, ("to_wallet", "to_amount")):
            raise ApiError("invalid", "Only a move can have this.", name)
        movement.to_wallet, movement.to_amount = None, 0
    save_movements(owner, [movement])


def _currencies(movement: models.Movement) -> list[str]:
    return [movement.currency, movement.to_wallet.currency] if movement.to_wallet else []


def _is_within_a_currency(movement: models.Movement) -> bool:
    return len(set(_currencies(movement))) == 1


def _arrived(movement: models.Movement) -> int | None:
    """The amount that arrived in a move, or None if all of it did.

    With None, editing `amount` changes both sides, and the difference does not become a fee.
    """
    is_whole = _is_within_a_currency(movement) and movement.to_amount == -movement.amount
    return None if is_whole else movement.to_amount


router = routes_for(
    Resource(models.Movement, _prefetch, _serialise, _save),
    NewMovement,
    Movement,
    Selection.movements_of,
)
