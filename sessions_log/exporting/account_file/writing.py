"""Write the file a line a row, so that it streams and a diff of two exports can be read."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import IO, Any

from django.db.models import Model, QuerySet

from accounts.models import Player
from sessions_log.exporting.account_file import schema
from sessions_log.exporting.account_file.schema import Many, Record, Shape
from sessions_log.exporting.account_file.values import Kind
from sessions_log.models import (
    Deletion,
    Movement,
    Period,
    Rebuy,
    Session,
    Stake,
    Tagging,
    Ticket,
    Wallet,
)
from sessions_log.services.storage import chunks

_encode = json.JSONEncoder(ensure_ascii=False).encode
_PARTS: dict[str, tuple[Any, Shape]] = {
    "periods": (Period, schema.PERIOD),
    "rebuys": (Rebuy, schema.REBUY),
    "backers": (Stake, schema.STAKE),
}


def write(owner: Player, file: IO[bytes]) -> None:
    preferences = _spelled({name: getattr(owner, name) for name in schema.PREFERENCES})
    head = f'{{"format": "{schema.FORMAT}", "version": {schema.VERSION},\n"preferences": '
    file.write((head + _encode(preferences)).encode())
    lists: dict[str, QuerySet[Any]] = {
        "wallets": Wallet.objects.order_by("id"),
        "sessions": Session.with_deleted.order_by("position", "sequence", "uuid"),
        "movements": Movement.with_deleted.order_by("position", "sequence", "uuid"),
        "tickets": Ticket.with_deleted.order_by("id"),
        "deletions": Deletion.objects.order_by("made", "uuid"),
    }
    for name, rows in lists.items():
        file.write(f',\n"{name}": ['.encode())
        shape = schema.LISTS[name]
        for index, record in enumerate(_records(rows.filter(owner=owner), shape)):
            file.write(f"{',' if index else ''}\n{_encode(_spelled(record, shape))}".encode())
        file.write(b"\n]")
    file.write(b"}\n")


def _spelled(record: Record, shape: Shape = schema.PREFERENCES) -> dict[str, Any]:
    spelled = {}
    for name, (kind, default, stored_as, _links_to) in shape.items():
        value = record[stored_as or name]
        if value == default:
            continue
        if isinstance(kind, Kind):
            spelled[name] = kind.dump(value)
        elif isinstance(of := kind.of, Kind):
            spelled[name] = value
        else:
            spelled[name] = [_spelled(each, of) for each in value]
    return spelled


def _records(rows: QuerySet[Any], shape: Shape) -> Iterator[Record]:
    model: Any = rows.model
    for ids in chunks(list(rows.values_list("id", flat=True))):
        found = _by("id", model._base_manager.filter(id__in=ids), shape)
        parts = _parts(ids) if model is Session else {}
        for pk in ids:
            [record] = found[pk]
            for name in record.keys() & {"rates", "latest_rates"}:
                record[name] = [{"to": to} | rate for to, rate in sorted(record[name].items())]
            yield record | {name: each[pk] for name, each in parts.items()}


def _parts(ids: Any) -> dict[str, dict[int, list[Any]]]:
    parts: dict[str, dict[int, list[Any]]] = {
        name: _by("session", model.objects.filter(session__in=ids), shape)
        for name, (model, shape) in _PARTS.items()
    }
    tags = parts["tags"] = defaultdict(list)
    for pk, tag in sorted(
        Tagging.objects.filter(session__in=ids).values_list("session", "tag__name")
    ):
        tags[pk].append(tag)
    return parts


def _by(key: str, rows: QuerySet[Model], shape: Shape) -> dict[int, list[Record]]:
    columns = {
        field.stored_as or name: f"{name}__uuid" if field.links_to else field.stored_as or name
        for name, field in shape.items()
        if not isinstance(field.kind, Many) or name.endswith("rates")
    }
    found = defaultdict(list)
    for pk, *row in rows.values_list(key, *columns.values()):
        found[pk].append(dict(zip(columns, row, strict=True)))
    return found
