"""Wallets and their balances."""

from typing import Annotated, Any
from uuid import UUID

from ninja import Router
from pydantic import Field

from accounts.models import Player
from api.v1 import values
from api.v1.access import TokenRequest
from api.v1.creating import create_once
from api.v1.errors import responses
from api.v1.rows import apply_rate
from api.v1.values import ZERO, Day, ExchangeRate, Id, Schema, SignedMoney, Total
from sessions_log import models
from sessions_log.queries.balances import Balance, balances_of
from sessions_log.services.wallets import main_wallet, save_wallet

router = Router(tags=["bankroll"])


class Holdings(Schema):
    total: Total
    cash: Total
    in_play: Total = Field(description="In open sessions.")
    tickets: Total


class NewWallet(Schema):
    id: Id | None = values.CHOSEN_ID
    name: values.Title
    currency: values.Currency
    starting_balance: Annotated[SignedMoney, ZERO]
    date: Day | None = Field(None, description="Of the starting balance. Null is today.")
    rate: ExchangeRate | None = Field(
        None, description="One unit of `currency` in the player's on `date`. Null looks it up."
    )


class Wallet(Schema):
    id: Id
    name: str = Field(description="The first wallet's may be empty.")
    currency: str
    stable: Id | None = Field(description="Whose money it holds. Null is the player's own.")
    starting_balance: Total
    date: Day = Field(description="Of the starting balance.")
    rate: ExchangeRate | None = Field(description="Into the player's currency, on `date`.")
    balance: Holdings = Field(description="In the wallet's currency.")
    value: Total = Field(description="Its total in the player's currency, at the latest rate.")


class Wallets(Schema):
    items: list[Wallet]


def _serialise(owner: Player, balance: Balance) -> Wallet:
    wallet = balance.wallet
    rate = balance.rate and wallet.rate_to(owner.currency)
    return Wallet.of(
        wallet,
        id=wallet.uuid,
        stable=wallet.stable and wallet.stable.uuid,
        rate=rate and rate.value,
        balance=Holdings.of(balance.own),
        value=balance.home.total,
    )


@router.get("/wallets", response=responses(Wallets))
def list_wallets(request: TokenRequest) -> Wallets:
    """All of them, the first wallet first."""
    main_wallet(request.auth)
    return Wallets.of(items=[_serialise(request.auth, each) for each in balances_of(request.auth)])


@router.post("/wallets", response=responses(Wallet, 200, 201))
def create_wallet(request: TokenRequest, body: NewWallet) -> Any:
    """201 when it is new, and 200 when this `id` already has the same content."""
    owner = request.auth

    def find(uuid: UUID) -> Wallet | None:
        found = (each for each in balances_of(owner) if each.wallet.uuid == uuid)
        return next((_serialise(owner, each) for each in found), None)

    def save(uuid: UUID) -> None:
        stated = {name: getattr(body, name) for name in ("name", "currency", "starting_balance")}
        wallet = models.Wallet(uuid=uuid, date=body.date or owner.today(), **stated)
        apply_rate(owner, wallet, body.rate)
        save_wallet(owner, wallet)

    return create_once(owner, body, find, save)
