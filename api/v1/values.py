"""The API's value types. They are written as in the account file, so that there is one format."""

import datetime as dt
import re
from decimal import Decimal
from typing import Annotated, Any, Self
from uuid import UUID

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    GetJsonSchemaHandler,
    PlainSerializer,
    PlainValidator,
    StrictInt,
    WithJsonSchema,
)

from notation.currencies import LARGEST_AMOUNT
from sessions_log.own_files import values
from sessions_log.rules.limits import (
    LARGEST_MARKUP,
    LONGEST_NAME,
    LONGEST_NOTE,
    LONGEST_TAG,
    LONGEST_WALLET_NAME,
    MOST_PARTS,
)

PLACES = 6


class Schema(BaseModel):
    """A JSON object. A misspelt field is refused, since ignoring it would lose what it held."""

    model_config = ConfigDict(extra="forbid")

    @classmethod
    def __get_pydantic_json_schema__(cls, core: Any, handler: GetJsonSchemaHandler) -> Any:
        schema = handler(core)
        if handler.mode == "serialization":  # a reply may gain fields
            handler.resolve_ref_schema(schema).pop("additionalProperties", None)
        return schema

    @classmethod
    def of(cls, thing: object = None, /, **values: Any) -> Self:
        """An unvalidated instance for a response. Fields not given are read from `thing`."""
        rest = {name: getattr(thing, name) for name in cls.model_fields if name not in values}
        return cls.model_construct(**rest, **values)


class JsonString:
    """Annotates a type that is a string in JSON. `schema` is its OpenAPI description."""

    def __init__(self, kind: values.Notation, **schema: Any) -> None:
        self.kind, self.schema = kind, {"type": "string", **schema}

    def read(self, text: object) -> Any:
        try:
            if isinstance(text, str) and re.fullmatch(self.schema.get("pattern", ".*"), text):
                return self.kind.load(text)
        except ValueError:
            pass
        raise ValueError(f"This should be {self.kind.expected}.")

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> Any:
        reading, writing = PlainValidator(self.read), PlainSerializer(self.kind.dump)
        return handler(Annotated[source, reading, writing, WithJsonSchema(self.schema)])


def _decimal(least: str, most: str, places: int, example: str) -> JsonString:
    expected = f"a number in quotes from {least} to {most}, with at most {places} decimals"
    kind = values.decimal(least, most, places)._replace(expected=expected, dump=_plain)
    return JsonString(kind, pattern=r"^[0-9]+(\.[0-9]+)?$", examples=[example])


def _plain(number: Decimal) -> str:
    digits = f"{number:f}"
    return digits.rstrip("0").rstrip(".") if "." in digits else digits


def _worked_out(times: int, description: str) -> JsonString:
    def dump(value: float | Decimal) -> str:
        return _plain(Decimal(f"{Decimal(str(value)) * times:z.{PLACES}f}"))

    kind = values.Notation("", Decimal, dump)
    return JsonString(kind, pattern=r"^-?[0-9]+(\.[0-9]+)?$", description=description)


def _money(least: int, sign: str = "") -> JsonString:
    pattern = rf"^{sign}[0-9]{{1,10}}(\.[0-9]{{1,2}})?$"
    expected = "an amount in quotes, such as “12.50”, with at most ten digits and two decimals"
    limit = "" if sign else ", and above zero" if least else ", and not negative"
    kind = values.amount(least)._replace(expected=expected + limit)
    return JsonString(kind, pattern=pattern, examples=["12.50"])


Money = Annotated[int, _money(0)]
PositiveMoney = Annotated[int, _money(1)]
SignedMoney = Annotated[int, _money(-LARGEST_AMOUNT, "-?")]
Total = Annotated[int, JsonString(values.AMOUNT, pattern=r"^-?[0-9]+\.[0-9]{2}$")]
ZERO = Field(default="0.00", validate_default=True)

CHOSEN_ID = Field(None, description="Choose one, and sending the request again is safe.")

ExchangeRate = Annotated[Decimal, _decimal("0.0000000001", "10000000000", 14, "5.25")]
Share = Annotated[Decimal, _decimal("0.0001", "100", 4, "50")]
PlayerShare = Annotated[Decimal, _decimal("0", "100", 4, "50")]
Markup = Annotated[Decimal, _decimal("0", str(LARGEST_MARKUP), 4, "1.2")]
Figure = Annotated[float, _worked_out(1, f"A number, to {PLACES} decimals.")]
Percent = Annotated[float, _worked_out(100, f"In percent, to {PLACES} decimals.")]

DAY = JsonString(values.DAY, format="date", pattern="^(19[7-9]|20[0-9])[0-9]-[0-9]{2}-[0-9]{2}$")
Day = Annotated[dt.date, DAY]
Time = Annotated[
    dt.time, JsonString(values.TIME, pattern="^([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9])?$")
]
Moment = Annotated[int, JsonString(values.EPOCH, format="date-time")]
Zone = Annotated[str, JsonString(values.ZONE, examples=["America/Sao_Paulo"])]
Id = Annotated[UUID, JsonString(values.ID._replace(expected="a UUID"), format="uuid")]
Currency = Annotated[str, JsonString(values.CURRENCY, pattern="^[A-Z]{3,8}$", examples=["BRL"])]
Count = Annotated[StrictInt, Field(ge=0)]


def plain_id(written: str) -> str:
    """An id in lower case with hyphens, however a body may write it. Other text is unchanged."""
    try:
        return str(UUID(written))
    except ValueError:
        return written


def text(longest: int) -> JsonString:
    expected = f"text of at most {longest} characters, with no null character"
    return JsonString(
        values.text(longest)._replace(expected=expected), maxLength=longest, pattern="^[^\\x00]*$"
    )


Name = Annotated[str, text(LONGEST_NAME)]
Notes = Annotated[str, text(LONGEST_NOTE)]
Tags = Annotated[list[Annotated[str, text(LONGEST_TAG)]], Field(max_length=MOST_PARTS)]


def _title(typed: str) -> str:
    if not (name := " ".join(values.text(LONGEST_WALLET_NAME).load(typed).split())):
        raise ValueError
    return name


_TITLE = values.Notation(f"a name of 1 to {LONGEST_WALLET_NAME} characters", _title)
Title = Annotated[str, JsonString(_TITLE, maxLength=LONGEST_WALLET_NAME, pattern="^[^\\x00]+$")]
