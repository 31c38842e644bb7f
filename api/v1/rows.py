"""What sessions and movements have in common: their fields, and how a request lays them on."""

from typing import Annotated, Any
from uuid import UUID

from pydantic import ConfigDict, Field, StrictInt, create_model

from accounts.models import Player
from api.v1.errors import Refused
from api.v1.values import Day, ExchangeRate, Id, Name, Notes, Shape, Total
from sessions_log.forms.fields import NameField
from sessions_log.models import Row, Wallet
from sessions_log.queries.names import Names
from sessions_log.rules.rates import Rate, Source
from sessions_log.services.wallets import main_wallet

Stated = dict[str, Any]  # the fields that a request gives, read into the models' values


class NewRow(Shape):
    id: Id | None = Field(None, description="Choose one, and sending the request again is safe.")
    date: Day
    wallet: Id | None = Field(None, description="Null is the first wallet.")
    rate: ExchangeRate | None = Field(
        None, description="One unit of the wallet's currency in the player's. Null looks it up."
    )
    venue: Name = ""
    notes: Notes = ""


class StoredRow(Shape):
    model_config = ConfigDict(json_schema_serialization_defaults_required=True)

    version: int
    currency: str = Field(description="The wallet's, which the row's amounts are in.")
    rate_source: str | None = Field(description=f"So far: {', '.join(Source)}.")
    bankroll_change: Total = Field(description="In the player's currency.")


def change_of(new: type[NewRow], name: str) -> Any:
    """The body of a PATCH: the same fields, with none required and no defaults."""
    fields: dict[str, Any] = {
        key: (
            Annotated[field.annotation, *field.metadata] if field.metadata else field.annotation,
            Field(None, description=field.description),
        )
        for key, field in new.model_fields.items()
        if key != "id"
    }
    version = (StrictInt, Field(description="Of the row as you read it."))
    return create_model(name, __base__=Shape, version=version, **fields)


def shown_of(owner: Player, row: Row) -> dict[str, Any]:
    rate = row.rate_to(owner.currency) if row.currency != owner.currency else None
    return {
        "id": row.uuid,
        "wallet": row.wallet.uuid,
        "rate": rate and rate.value,
        "rate_source": rate and rate.source.value,
        "bankroll_change": row.change,
    }


def wallet_named(owner: Player, uuid: UUID, field: str) -> Wallet:
    if not (wallet := Wallet.objects.filter(owner=owner, uuid=uuid).first()):
        raise Refused("invalid", "You have no wallet with this id.", field)
    return wallet


def spelled(names: Names, kind: str, typed: str) -> str:
    return names.spelled(kind, NameField().to_python(typed))


def apply_row(owner: Player, row: Row, stated: Stated, names: Names) -> None:
    row.date, row.notes = stated.get("date", row.date), stated.get("notes", row.notes)
    if "venue" in stated:
        row.venue = spelled(names, "venue", stated["venue"])
    if "wallet" in stated:
        uuid = stated["wallet"]
        row.wallet = wallet_named(owner, uuid, "wallet") if uuid else main_wallet(owner)
    if "rate" in stated:
        _apply_rate(owner, row, stated["rate"])


def _apply_rate(owner: Player, row: Row, value: Any) -> None:
    stored = row.rate_to(owner.currency)
    if value is None:
        if stored and stored.stated:
            row.set_rate(owner.currency, None)
    elif row.currency == owner.currency:
        raise Refused("invalid", "A row in your own currency has no rate.", "rate")
    elif not (stored and stored.stated and stored.value == value):
        row.set_rate(owner.currency, Rate(value, Source.TYPED, row.date))
