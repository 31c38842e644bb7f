"""The whole account as JSON, one record to a line, so that it streams and can be diffed."""

import datetime as dt
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import IO, Any

from django.db.models import QuerySet

from accounts.models import Player
from sessions_log.models import (
    BackerLink,
    Chop,
    Deletion,
    Goals,
    Movement,
    Period,
    Rebuy,
    Session,
    SiteRecord,
    Stable,
    Stake,
    Tagging,
    Ticket,
    Wallet,
)
from sessions_log.own_files import account
from sessions_log.own_files.account import Record
from sessions_log.queries.mappings import mappings_of
from sessions_log.rules.rates import Rate
from sessions_log.rules.staking import Payment
from sessions_log.services.draft import PARTS
from sessions_log.services.storage import chunks

Fields = dict[str, Any]
_IN_ORDER = ("position", "sequence", "uuid")
_SESSION_PARTS: dict[str, tuple[Any, type[Record]]] = {
    "periods": (Period, account.PeriodRecord),
    "rebuys": (Rebuy, account.RebuyRecord),
    "backers": (Stake, account.StakeRecord),
}


def write(owner: Player, file: IO[bytes]) -> None:
    preferences = {name: getattr(owner, name) for name in account.Preferences.model_fields}
    head = f'{{"format": "{account.FORMAT}", "version": {account.VERSION},\n"preferences": '
    file.write((head + _json(account.Preferences.model_construct(**preferences))).encode())
    for goals in _records(Goals.objects.filter(owner=owner), account.GoalsRecord):
        file.write(f',\n"goals": {_json(goals)}'.encode())
    lists: dict[str, tuple[QuerySet[Any], type[Record]]] = {
        "wallets": (Wallet.objects.order_by("id"), account.WalletRecord),
        "sessions": (Session.with_deleted.order_by(*_IN_ORDER), account.SessionRecord),
        "movements": (Movement.with_deleted.order_by(*_IN_ORDER), account.MovementRecord),
        "tickets": (Ticket.with_deleted.order_by("id"), account.TicketRecord),
        "stables": (Stable.objects.order_by("id"), account.StableRecord),
        "chops": (Chop.with_deleted.order_by("id"), account.ChopRecord),
        "links": (BackerLink.objects.order_by("id"), account.LinkRecord),
        "deletions": (Deletion.objects.order_by("made", "uuid"), account.DeletionRecord),
    }
    records = {
        name: _records(rows.filter(owner=owner), each) for name, (rows, each) in lists.items()
    }
    records["mappings"] = (
        account.MappingRecord.model_construct(headers=headers, **mapping)
        for headers, mapping in sorted(mappings_of(owner).items())
    )
    kept = SiteRecord.objects.filter(owner=owner).order_by("id")
    records["site_records"] = (
        account.SiteRecordsRecord.model_construct(**fields)
        for fields in kept.values(*account.SiteRecordsRecord.model_fields).iterator(100)
    )
    for name, listed in records.items():
        file.write(f',\n"{name}": ['.encode())
        for index, record in enumerate(listed):
            file.write(f"{',' if index else ''}\n{_json(record)}".encode())
        file.write(b"\n]")
    file.write(b"}\n")


def _json(record: Record) -> str:
    fields = record.model_dump(mode="json", by_alias=True, exclude_defaults=True)
    return json.dumps(fields, ensure_ascii=False)


def _records(rows: QuerySet[Any], record_class: type[Record]) -> Iterator[Record]:
    """A record for each row. They are not validated: whatever is stored must be exported."""
    model = rows.model
    for ids in chunks(list(rows.values_list("id", flat=True))):
        found = dict(_read(model._base_manager.filter(id__in=ids), record_class, "id"))
        parts = _PARTS_OF[model](ids) if model in _PARTS_OF else {}
        for pk in ids:
            fields = found[pk] | {name: each[pk] for name, each in parts.items()}
            for name in fields.keys() & {"rates", "latest_rates"}:
                fields[name] = [_rate(to, rate) for to, rate in sorted(fields[name].items())]
            yield record_class.model_construct(**fields)


def _parts_of_sessions(ids: Sequence[int]) -> dict[str, dict[int, list[Any]]]:
    """Each kind of part, by its session's id."""
    parts: dict[str, dict[int, list[Any]]] = {name: defaultdict(list) for name in _SESSION_PARTS}
    for name, (model, record_class) in _SESSION_PARTS.items():
        for pk, fields in _read(model.objects.filter(session__in=ids), record_class, "session"):
            if model is Stake:
                fields["payments"] = list(map(_payment, fields["payments"]))
            parts[name][pk].append(record_class.model_construct(**fields))
    parts["tags"] = defaultdict(list)
    taggings = Tagging.objects.filter(session__in=ids).values_list("session", "tag__name")
    for pk, tag in sorted(taggings):
        parts["tags"][pk].append(tag)
    return parts


def _parts_of_movements(ids: Sequence[int]) -> dict[str, dict[int, list[Any]]]:
    movements = Movement.with_deleted.filter(id__in=ids).only("tag_lines")
    return {"tags": {each.pk: each.tags for each in movements}}


_PARTS_OF = {Session: _parts_of_sessions, Movement: _parts_of_movements}


def _read(rows: Any, record_class: type[Record], key: str) -> Iterator[tuple[int, Fields]]:
    """Each row's `key` and its record's fields, with a link as the UUID that it points at."""
    names = [name for name in record_class.model_fields if name not in PARTS]
    columns = [f"{name}__uuid" if name in account.LINKS else name for name in names]
    for pk, *row in rows.values_list(key, *columns):
        yield pk, dict(zip(names, row, strict=True))


def _payment(stored: Fields) -> Record:
    return account.PaymentRecord.model_construct(**Payment.load(stored)._asdict())


def _rate(to: str, stored: dict[str, str]) -> Record:
    rate = Rate.load(stored)
    assert rate
    fields: Fields = {"to": to, **rate._asdict()}
    if "for" not in stored:
        return account.LatestRateRecord.model_construct(**fields)
    row_date = dt.date.fromisoformat(stored["for"])
    return account.RateRecord.model_construct(**fields, of=stored["of"], row_date=row_date)
