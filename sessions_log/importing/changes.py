"""Rows that the log has, and that the file now says something else about."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, NamedTuple

from accounts.models import Player
from sessions_log.importing import differences, drafting
from sessions_log.importing.differences import CURRENCY
from sessions_log.importing.matching import Matches
from sessions_log.models import Movement, Session
from sessions_log.reading import Reading
from sessions_log.reading.fingerprints import HEADERS_LENGTH
from sessions_log.reading.options import COLUMN
from sessions_log.reading.rows import FileRow
from sessions_log.rules.words import folded

_KNOWN_BY = ("id", "uuid", "fingerprint", "origin", "version", "date", "venue", CURRENCY)
_MONEY = {Session: ("buy_in", "cash_out", "result", "name", "number"), Movement: ("amount", "kind")}


class Change(NamedTuple):
    row: FileRow
    pk: int
    fields: differences.Fields
    is_sure: bool  # else it only took the place of a stored row that the file no longer has


def find(owner: Player, found: Reading, matches: Matches) -> list[Change]:
    if not (matches.duplicates or matches.has_open or _has_answers(found)):
        return []
    changes = [*_among(owner, Session, found, matches), *_among(owner, Movement, found, matches)]
    return sorted(changes, key=lambda each: (each.row.source, each.row.row))


def _has_answers(found: Reading) -> bool:
    return any(topic.startswith(COLUMN) for topic in found.answers)


def _among(owner: Player, model: Any, found: Reading, matches: Matches) -> Iterator[Change]:
    rows: Sequence[FileRow] = found.sessions if model is Session else found.movements
    new: Sequence[FileRow] = matches.sessions if model is Session else matches.movements
    if not rows:
        return
    mine = model.objects.filter(owner=owner).order_by("position", "sequence")
    if not any(row.uuid for row in rows):
        mine = mine.exclude(fingerprint="")
    stored = list(mine.values_list(*_KNOWN_BY, *_MONEY[model], named=True))
    known = _known(rows, stored, matches)
    claimed = matches.claimed if model is Session else set()
    claimed.update(each.id for _row, each in known)
    first, last = min(row.date for row in found.rows), max(row.date for row in found.rows)
    headers = {row.cells[:HEADERS_LENGTH] for row in new}
    headers |= {"", *(each.origin[:HEADERS_LENGTH] for _row, each in known)}
    gone = [  # from the file, though they are of its headers and its days
        each
        for each in stored
        if each.id not in claimed and each.fingerprint and first <= each.date <= last
        if each.origin[:HEADERS_LENGTH] in headers and not getattr(each, "number", "")
    ]
    if matches.duplicates:
        edited = _paired(new, gone, _same_return, _same_start, _same_day, _same_money)
    else:  # nothing shows that it is the same sheet, so less is tried
        reread = _has_answers(found)
        gone = [each for each in gone if _is_open(each) or (reread and not each.origin)]
        edited = _paired(new, gone, _same_return, _same_start, _open_on_the_day)
    stated = "currency" not in found.unsaid
    suspects = [(row, each.id) for row, each in known if _may_differ(row, each)]
    for pairs, is_sure in (suspects, True), (edited, False):
        for row, pk, fields in differences.between(model, pairs, stated):
            yield Change(row, pk, fields, is_sure)


def _known(rows: Sequence[FileRow], stored: list[Any], matches: Matches) -> list[tuple[Any, Any]]:
    """Each row that the log has, with the one that it is there."""
    by_key: dict[Hashable, Any] = {each.fingerprint: each for each in stored}
    by_key |= {drafting.cells_in(each.origin): each for each in stored}
    by_key |= {each.uuid: each for each in stored} | {each.id: each for each in stored}
    by_key.pop("", None)
    pairs, taken = [], set()
    for row in filter(lambda row: id(row) in matches.known, rows):
        keys = row.uuid, row.cells, row.fingerprint, matches.known[id(row)]
        same = next(filter(None, map(by_key.get, keys)), None)
        if same and same.id not in taken:
            pairs.append((row, same))
            taken.add(same.id)
    return pairs


def _may_differ(row: FileRow, stored: Any) -> bool:
    """An edit that the player made in the log is no change in the file."""
    if stored.origin == (origin := drafting.origin_of(row)) != "":
        return False
    new_figures = stored.origin and origin.partition(":")[2] != stored.origin.partition(":")[2]
    other_currency = row.currency != stored.wallet__currency
    return bool(row.uuid or stored.version == 1 or new_figures or other_currency)


def _paired(
    new: Sequence[FileRow], stored: list[Any], *keys: Callable[[Any], Hashable]
) -> list[tuple[FileRow, int]]:
    """New rows beside the ids of the stored ones whose place they took, the likest first."""
    new = [row for row in new if row.cells and not getattr(row, "number", "")] if stored else []
    left, pairs = {each.id: each for each in stored}, []
    for key_of in keys:
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for each in left.values():
            waiting[key_of(each)].append(each.id)
        waiting.pop(None, None)
        unpaired = []
        for row in new:
            if waiting and (queue := waiting.get(key_of(row))):
                pairs.append((row, left.pop(queue.popleft()).id))
            else:
                unpaired.append(row)
        new = unpaired
    return pairs


def _is_open(row: Any) -> bool:
    return hasattr(row, "buy_in") and row.cash_out is None and row.result is None


def _open_on_the_day(row: Any) -> Hashable:
    return _same_day(row) if isinstance(row, FileRow) or _is_open(row) else None


def _same_money(row: Any) -> Hashable:
    if not hasattr(row, "buy_in"):
        return str(row.kind), row.amount
    return folded(row.venue), row.name, row.buy_in, row.cash_out, row.result


def _same_day(row: Any) -> Hashable:
    return (row.date, folded(row.venue)) if hasattr(row, "buy_in") else (row.date, str(row.kind))


def _same_start(row: Any) -> Hashable:
    return _same_day(row), getattr(row, "name", ""), getattr(row, "buy_in", None)


def _same_return(row: Any) -> Hashable:
    if not hasattr(row, "buy_in"):
        return _same_day(row), row.amount
    return _same_day(row), row.name, row.result if row.cash_out is None else row.cash_out
