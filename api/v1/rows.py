"""The fields that sessions and movements share, and how a request's values are applied."""

from typing import Annotated, Any
from uuid import UUID

from pydantic import ConfigDict, Field, StrictInt, create_model

from accounts.models import Player
from api.v1.errors import ApiError
from api.v1.values import CHOSEN_ID, Day, ExchangeRate, Id, Name, Notes, Schema, Total
from sessions_log.forms.fields import NameField, TagsField
from sessions_log.models import Rated, Row, Wallet
from sessions_log.own_files.account import Category
from sessions_log.queries.names import Names
from sessions_log.rules.rates import Rate, Source
from sessions_log.services.wallets import main_wallet

SentFields = dict[str, Any]  # the fields that a request sent, as Python values


class NewRow(Schema):
    id: Id | None = CHOSEN_ID
    date: Day
    wallet: Id | None = Field(None, description="Null is the first wallet.")
    rate: ExchangeRate | None = Field(
        None, description="One unit of the wallet's currency in the player's. Null looks it up."
    )
    venue: Name = ""
    notes: Notes = ""
    category: Category = Field("", description="Of an expense, or of a session's `expenses`.")


class StoredRow(Schema):
    model_config = ConfigDict(json_schema_serialization_defaults_required=True)

    version: int
    currency: str = Field(description="The wallet's, which the row's amounts are in.")
    rate_source: str | None = Field(description=f"So far: {', '.join(Source)}.")
    bankroll_change: Total = Field(description="In the player's currency.")


def patch_schema(new: type[NewRow], name: str) -> Any:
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
    return create_model(name, __base__=Schema, version=version, **fields)


def common_fields(owner: Player, row: Row) -> dict[str, Any]:
    rate = row.rate_to(owner.currency) if row.currency != owner.currency else None
    return {
        "id": row.uuid,
        "wallet": row.wallet.uuid,
        "rate": rate and rate.value,
        "rate_source": rate and rate.source.value,
        "bankroll_change": row.change,
    }


def wallet_with_id(owner: Player, uuid: UUID, field: str) -> Wallet:
    if not (wallet := Wallet.objects.filter(owner=owner, uuid=uuid).first()):
        raise ApiError("invalid", "You have no wallet with this id.", field)
    return wallet


def known_spelling(names: Names, row: Row, kind: str, typed: str) -> str:
    """The typed name in the spelling already in use, unless it corrects the row's own."""
    return names.known_spelling(kind, NameField().to_python(typed), [getattr(row, kind)])


def known_tags(names: Names, typed: list[str], current: list[str]) -> list[str]:
    return names.known_tags(TagsField().clean(",".join(typed)), current)


def apply_row(owner: Player, row: Row, sent: SentFields, names: Names) -> None:
    row.date, row.notes = sent.get("date", row.date), sent.get("notes", row.notes)
    row.category = sent.get("category", row.category)
    if "venue" in sent:
        row.venue = known_spelling(names, row, "venue", sent["venue"])
    if "wallet" in sent:
        uuid = sent["wallet"]
        row.wallet = wallet_with_id(owner, uuid, "wallet") if uuid else main_wallet(owner)
    if "rate" in sent:
        apply_rate(owner, row, sent["rate"])


def apply_rate(owner: Player, row: Rated, value: Any) -> None:
    stored = row.rate_to(owner.currency)
    if value is None:
        if stored and stored.stated:
            row.set_rate(owner.currency, None)
    elif row.currency == owner.currency:
        raise ApiError("invalid", "A row in your own currency has no rate.", "rate")
    elif not (stored and stored.stated and stored.value == value):
        row.set_rate(owner.currency, Rate(value, Source.TYPED, row.date))
