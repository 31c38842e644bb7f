"""Rows that the log has, and that the file now says something else about."""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, NamedTuple

from accounts.models import Player
from sessions_log.importing import differences, drafting
from sessions_log.importing.matching import Matches
from sessions_log.models import Movement, Session
from sessions_log.reading import Reading
from sessions_log.reading.fingerprints import HEADERS_LENGTH
from sessions_log.reading.rows import FileRow
from sessions_log.rules.words import folded

_KNOWN_BY = ("id", "uuid", "fingerprint", "origin", "version", "date", "venue")
_MONEY = {Session: ("buy_in", "cash_out", "result", "name", "number"), Movement: ("amount", "kind")}


class Change(NamedTuple):
    row: FileRow
    pk: int
    fields: differences.Fields
    is_sure: bool  # else it only took the place of a stored row that the file no longer has


def find(owner: Player, found: Reading, matches: Matches) -> list[Change]:
    if not (matches.duplicates or any(topic.startswith("column:") for topic in found.answers)):
        return []
    changes = [
        *_among(owner, Session, found.sessions, matches.sessions, matches),
        *_among(owner, Movement, found.movements, matches.movements, matches),
    ]
    return sorted(changes, key=lambda each: (each.row.source, each.row.row))


def _among(
    owner: Player, model: Any, rows: Sequence[FileRow], new: Sequence[FileRow], matches: Matches
) -> Iterator[Change]:
    if not rows:
        return
    mine = model.objects.filter(owner=owner).order_by("position", "sequence")
    if not any(row.uuid for row in rows):
        mine = mine.exclude(fingerprint="")
    stored = list(mine.values_list(*_KNOWN_BY, *_MONEY[model], named=True))
    known = _known(rows, stored, matches)
    claimed = matches.claimed if model is Session else set()
    claimed.update(each.id for _row, each in known)
    unclaimed = [each for each in stored if each.id not in claimed and each.fingerprint]
    suspects = [(row, each.id) for row, each in known if _may_differ(row, each)]
    edited = list(_in_place_of(new, unclaimed, has_anchor=bool(matches.duplicates)))
    for pairs, is_sure in (suspects, True), (edited, False):
        for row, pk, fields in differences.between(model, pairs):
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
    return bool(row.uuid or stored.version == 1 or new_figures)


def _in_place_of(
    new: Sequence[FileRow], stored: list[Any], has_anchor: bool
) -> Iterator[tuple[FileRow, int]]:
    """New rows beside the ids of stored ones of the same sheet that the file no longer has.

    With no known row to show that it is the same sheet, only rows from before cells were kept are
    tried, and only where the amount that came back is the same.
    """
    new = [row for row in new if row.cells and not getattr(row, "number", "")]
    if not new:
        return
    headers = {"", *(row.cells[:HEADERS_LENGTH] for row in new if has_anchor)}
    first, last = min(row.date for row in new), max(row.date for row in new)
    same_sheet = [each for each in stored if each.origin[:HEADERS_LENGTH] in headers]
    left = {each.id: each for each in same_sheet if first <= each.date <= last}
    for key_of in (_same_return, _same_start, _same_day) if has_anchor else (_same_return,):
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for each in left.values():
            if not getattr(each, "number", ""):
                waiting[key_of(each)].append(each.id)
        unpaired = []
        for row in new:
            if waiting and (queue := waiting.get(key_of(row))):
                yield row, left.pop(queue.popleft()).id
            else:
                unpaired.append(row)
        new = unpaired


def _same_day(row: Any) -> Hashable:
    return (row.date, folded(row.venue)) if hasattr(row, "buy_in") else (row.date, str(row.kind))


def _same_start(row: Any) -> Hashable:
    return _same_day(row), getattr(row, "name", ""), getattr(row, "buy_in", None)


def _same_return(row: Any) -> Hashable:
    if not hasattr(row, "buy_in"):
        return _same_day(row), row.amount
    return _same_day(row), row.name, row.result if row.cash_out is None else row.cash_out
