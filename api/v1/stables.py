"""Deals with stables, and their chops."""

from typing import Annotated, Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from ninja import Router, Status
from pydantic import Field, StrictBool

from accounts.models import Player
from api.v1 import values
from api.v1.access import TokenRequest
from api.v1.creating import create_once
from api.v1.errors import ApiError, responses
from api.v1.rows import wallet_with_id
from api.v1.values import ZERO, Day, Id, Money, PositiveMoney, Schema, Total
from sessions_log import models
from sessions_log.queries.stables import deal_of, stables_of
from sessions_log.services import deletion
from sessions_log.services.chops import ChopOrder, add_chop
from sessions_log.services.stables import save_stable

router = Router(tags=["stables"])
MOST_WALLETS = 100


class NewStable(Schema):
    id: Id | None = values.CHOSEN_ID
    name: values.Title
    player_share: values.PlayerShare = Field(description="In percent.")
    opening_makeup: Annotated[Money, ZERO]
    wallets: list[Id] = Field(
        max_length=MOST_WALLETS, description="Every row in them, past or future, is under the deal."
    )
    currency: values.Currency | None = Field(
        None, description="Null is the player's if one of `wallets` is in it, or else the oldest's."
    )
    start: Day | None = Field(None, description="Null is the day of its first row, or today.")
    end: Day | None = None
    shares_rakeback: StrictBool = Field(True, description="If false, it is the player's own.")


class Stable(Schema):
    """Its amounts are in its `currency`."""

    id: Id
    name: str
    currency: str
    player_share: values.PlayerShare
    opening_makeup: Total
    wallets: list[Id]
    start: Day
    end: Day | None
    shares_rakeback: bool
    makeup: Total
    to_chop: Total = Field(description="Both parts together.")
    rakeback_owed: Total = Field(description="The player's own, which the next chop pays.")


class Stables(Schema):
    items: list[Stable]


class NewChop(Schema):
    id: Id | None = values.CHOSEN_ID
    date: Day
    from_wallet: Id = Field(description="One of the stable's.")
    to_wallet: Id = Field(description="One of the player's own.")
    amount: Money | None = Field(
        None, description="Both parts. Null is all there is on `date`, and 0 pays only rakeback."
    )
    from_amount: PositiveMoney | None = Field(
        None, description="What left a wallet in another currency. Null is at the day's rate."
    )
    to_amount: PositiveMoney | None = Field(
        None, description="What reached a wallet in another currency. Null is at the day's rate."
    )


class Chop(Schema):
    """`from_amount` and `to_amount` are in their wallets' currencies, the rest in the deal's."""

    id: Id
    stable: Id
    date: Day
    amount: Total
    player_share: values.PlayerShare
    players_part: Total
    stables_part: Total
    rakeback: Total = Field(description="The player's own, paid besides `players_part`.")
    from_wallet: Id
    from_amount: Total
    to_wallet: Id | None = Field(description="Null if the player got nothing.")
    to_amount: Total


class Chops(Schema):
    items: list[Chop]


def _stable(owner: Player, stable: models.Stable) -> Stable:
    standing = deal_of(owner, stable).standing()
    figures = {name: getattr(standing, name) for name in ("makeup", "to_chop", "rakeback_owed")}
    wallets = [each.uuid for each in stable.wallets.all()]
    return Stable.of(stable, id=stable.uuid, wallets=wallets, **figures)


def _chop(chop: models.Chop) -> Chop:
    left, *arrived = sorted(chop.movements.all(), key=lambda each: each.amount)
    return Chop.of(
        chop,
        id=chop.uuid,
        stable=chop.stable.uuid,
        from_wallet=left.wallet.uuid,
        from_amount=-left.amount,
        to_wallet=arrived[0].wallet.uuid if arrived else None,
        to_amount=sum(each.amount for each in arrived),
    )


def _find(request: TokenRequest, uuid: UUID) -> models.Stable:
    return get_object_or_404(models.Stable, owner=request.auth, uuid=uuid)


@router.get("/stables", response=responses(Stables))
def list_stables(request: TokenRequest) -> Stables:
    """All of them, the oldest first."""
    return Stables.of(items=[_stable(request.auth, each) for each in stables_of(request.auth)])


@router.post("/stables", response=responses(Stable, 200, 201))
def create_stable(request: TokenRequest, body: NewStable) -> Any:
    """201 when it is new, and 200 when this `id` already has the same content."""
    owner = request.auth

    def find(uuid: UUID) -> Stable | None:
        stored = models.Stable.objects.filter(owner=owner, uuid=uuid).first()
        return _stable(owner, stored) if stored else None

    def save(uuid: UUID) -> None:
        terms = {name: value for name, value in body if name not in ("id", "wallets")}
        wallets = [wallet_with_id(owner, each, "wallets") for each in body.wallets]
        save_stable(owner, models.Stable(uuid=uuid, **terms), wallets)

    return create_once(owner, body, find, save)


@router.get("/stables/{uuid:id}", response=responses(Stable))
def read_stable(request: TokenRequest, id: UUID) -> Stable:
    return _stable(request.auth, _find(request, id))


@router.get("/stables/{uuid:id}/chops", response=responses(Chops))
def list_chops(request: TokenRequest, id: UUID) -> Chops:
    """All of them, the oldest first."""
    chops = _find(request, id).chops.prefetch_related("movements__wallet")
    return Chops.of(items=[_chop(each) for each in chops])


@router.post("/stables/{uuid:id}/chops", response=responses(Chop, 200, 201))
def create_chop(request: TokenRequest, id: UUID, body: NewChop) -> Any:
    """201 when it is new, and 200 when this `id` already has the same content."""
    owner, stable = request.auth, _find(request, id)

    def find(uuid: UUID) -> Chop | None:
        if not (stored := models.Chop.with_deleted.filter(owner=owner, uuid=uuid).first()):
            return None
        if stored.deleted_id or stored.stable != stable:
            raise ApiError("id_taken", "An undone chop, or another stable’s, has this id.", "id")
        reply = _chop(stored)
        # A wallet that got nothing is not stored, so a retry cannot differ in it.
        return reply if reply.to_wallet else reply.model_copy(update={"to_wallet": body.to_wallet})

    def save(uuid: UUID) -> None:
        wallets = {
            name: wallet_with_id(owner, getattr(body, name), name)
            for name in ("from_wallet", "to_wallet")
        }
        stated = {name: value for name, value in body if name != "id"}
        add_chop(owner, stable, ChopOrder(uuid=uuid, **stated | wallets))

    return create_once(owner, body, find, save)


@router.delete("/chops/{uuid:id}", response=responses(None, 204))
def undo_chop(request: TokenRequest, id: UUID) -> Any:
    """It goes to the trash, and its money can be chopped again."""
    chop = get_object_or_404(models.Chop.with_deleted, owner=request.auth, uuid=id)
    deletion.delete(request.auth, chops=models.Chop.objects.filter(pk=chop.pk))
    return Status(204, None)
