"""What a file's row says that its stored row does not."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _

from notation.currencies import round_money
from sessions_log import reading
from sessions_log.importing import truncate
from sessions_log.models import Movement, Session, Tagging
from sessions_log.own_files.columns import HEADERS
from sessions_log.reading.fingerprints import HEADERS_LENGTH
from sessions_log.reading.rows import FileRow
from sessions_log.rules.money import Amounts
from sessions_log.rules.words import folded
from sessions_log.services import storage

Fields = dict[str, tuple[Any, Any]]  # by name: the log's value, and the file's

CURRENCY = "wallet__currency"
_RESULT = ("buy_in", "cash_out", "result")
_AMOUNTS = ("expenses", "rakeback", "staking", "bounties", "transfer")
_DETAILS = ("venue", "game", "stakes", "name", "notes", "hands", "place", "field_size")
TIME = ("date", "start_time", "seconds")
_OF_OUR_FILES = ("kind", "live", "entries", "big_blind")
MONEY = (*_RESULT, *_AMOUNTS, "big_blind", "rake", "withheld", "amount", "to_amount")
_OF_DAYS = ("number", "series", "other_fingerprints")
_EXTRAS = ("format", "rake", "category", "withheld")
_LOADED = {
    Session: (*_RESULT, *_AMOUNTS, *_DETAILS, *TIME, *_OF_OUR_FILES, *_OF_DAYS, *_EXTRAS),
    Movement: (
        "date",
        "kind",
        "amount",
        "to_amount",
        "venue",
        "notes",
        "category",
        "ticket",
        "chop",
    ),
}
_COLUMN_OF = {
    "start_time": "start",
    "seconds": "hours",
    "kind": "type",
    "live": "where",
    "to_amount": "arrived",
}


def label_of(name: str) -> str:
    return _("Amount") if name == "amount" else str(HEADERS[_COLUMN_OF.get(name, name)])


def between(
    model: Any, pairs: list[tuple[FileRow, int]], with_currency: bool
) -> Iterator[tuple[FileRow, int, Fields]]:
    """Those of the pairs, each a row and its stored row's id, that differ."""
    for chunk in storage.chunks(pairs):
        stored = _stored(model, [pk for _row, pk in chunk])
        for row, pk in chunk:
            if pk in stored and (fields := _differing(row, stored[pk], with_currency)):
                yield row, pk, fields


def _stored(model: Any, ids: list[int]) -> dict[int, dict[str, Any]]:
    tags = defaultdict(set)
    if model is Session:
        for pk, tag in Tagging.objects.filter(session__in=ids).values_list("session", "tag__name"):
            tags[pk].add(tag)
    else:
        for movement in Movement.objects.filter(pk__in=ids).exclude(tag_lines=""):
            tags[movement.pk].update(movement.tags)
    rows = model.objects.filter(pk__in=ids).values("id", "origin", CURRENCY, *_LOADED[model])
    return {each["id"]: each | {"tags": tuple(sorted(tags[each["id"]]))} for each in rows}


def _differing(row: FileRow, ours: dict[str, Any], with_currency: bool) -> Fields:
    if with_currency and row.currency != ours[CURRENCY]:
        return {"currency": (ours[CURRENCY], row.currency)}
    list(truncate.fit(row))
    theirs = _of_session(row, ours) if isinstance(row, reading.Session) else _of_movement(row, ours)
    both = {name: (ours[name], value) for name, value in theirs.items()}
    return {name: values for name, values in both.items() if not _same(name, *values)}


def _of_session(row: reading.Session, ours: dict[str, Any]) -> dict[str, Any]:
    """The fields that the file has something to say about."""
    amounts = {name: getattr(row, name) for name in (*_RESULT, *_AMOUNTS)}
    if row.rake is not None and row.kind is reading.Kind.CASH:
        amounts["rake"] = round_money(Decimal(row.rake), row.currency)
    same_headers = row.cells and ours["origin"].startswith(row.cells[:HEADERS_LENGTH])
    if not (row.uuid or same_headers):  # another tracker's record, or an older one, may know less
        result = ours["buy_in"], ours["cash_out"] or 0, ours["result"]
        our_net = Amounts(*result, ours["expenses"], ours["staking"]).net
        in_days = ours["series"] or ours["other_fingerprints"] or row.series
        if row.net is None or (ours["number"] and (in_days or row.net == our_net)):
            return {}
        return {name: value for name, value in amounts.items() if value or name in _RESULT}
    details = {name: getattr(row, name) for name in (*_DETAILS, *_OF_OUR_FILES * bool(row.uuid))}
    details["tags"] = tuple(sorted(row.tags))
    # Only in our own file is a format the player's choice. A blank one says nothing.
    if row.uuid and row.format and row.kind is reading.Kind.TOURNAMENT:
        details["format"] = row.format
    # Likewise, since a file from before the log had these lacks their columns.
    details |= {name: value for name in ("category", "withheld") if (value := getattr(row, name))}
    seconds = row.duration or sum(end - start for start, end in row.spans)
    details |= {"date": row.date, "start_time": row.start, "seconds": seconds}
    return amounts | {name: value for name, value in details.items() if value or row.uuid}


def _of_movement(row: reading.Movement, ours: dict[str, Any]) -> dict[str, Any]:
    stated = {"date": row.date, "kind": row.kind, "amount": row.amount, "to_amount": row.to_amount}
    stated |= {"venue": row.venue, "notes": row.note, "category": row.category}
    stated["tags"] = tuple(sorted(row.tags))
    if ours["ticket"] or ours["chop"]:  # their rows follow from them
        return {}
    return {name: value for name, value in stated.items() if value}


def _same(name: str, ours: Any, theirs: Any) -> bool:
    """A spreadsheet rounds times, and an import gives names the log's own spelling."""
    if name == "seconds":
        return bool(abs(ours - theirs) < 60)
    if name == "start_time" and None not in (ours, theirs):
        return bool((ours.hour, ours.minute) == (theirs.hour, theirs.minute))
    if isinstance(ours, str) and ours != theirs:
        return folded(ours).split() == folded(theirs).split()
    return bool(ours == theirs or (name not in _RESULT and not ours and not theirs))
