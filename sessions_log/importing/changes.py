"""Rows that the log has, and that the file now says something else about."""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

from django.db.models import Q

from accounts.models import Player
from sessions_log.importing import differences, drafting
from sessions_log.importing.drafting import FileRow
from sessions_log.importing.matching import Matches
from sessions_log.models import Movement, Session
from sessions_log.reading import Reading
from sessions_log.reading.fingerprints import HEADERS_LENGTH
from sessions_log.rules.words import folded

_KNOWN_BY = ("id", "uuid", "fingerprint", "origin", "version", "date", "venue")
_MONEY = {Session: ("buy_in", "cash_out", "result", "name", "number"), Movement: ("amount", "kind")}


class Change(NamedTuple):
    row: FileRow
    pk: int
    fields: dict[str, tuple[Any, Any]]  # by name: the log's value, and the file's
    is_sure: bool  # else it only took the place of a stored row that the file no longer has


def find(owner: Player, found: Reading, matches: Matches) -> list[Change]:
    changes: list[Change] = []
    was_answered = any(topic.startswith("column:") for topic in found.answers)
    kinds: list[tuple[Any, Any, Any]] = [
        (Session, found.sessions, matches.sessions),
        (Movement, found.movements, matches.movements),
    ]
    for model, rows, new in kinds if matches.duplicates or was_answered else ():
        mine = model.objects.filter(owner=owner)
        if not any(row.uuid for row in rows):
            mine = mine.filter(~Q(fingerprint=""))
        stored = (
            list(
                mine.order_by("position", "sequence").values_list(
                    *_KNOWN_BY, *_MONEY[model], named=True
                )
            )
            if rows
            else []
        )
        known = _known(rows, stored, matches)
        taken = {each.id for _row, each in known} | (matches.claimed if model is Session else set())
        unclaimed = [each for each in stored if each.id not in taken and each.fingerprint]
        edited = list(_in_place_of(new, unclaimed, has_anchor=bool(matches.duplicates)))
        if model is Session:
            matches.claimed |= taken
        suspects = [(row, each) for row, each in known if _may_differ(row, each)]
        for pairs, is_sure in (suspects, True), (edited, False):
            compared = differences.between(
                model, [(row, each.id, _is_whole(row, each)) for row, each in pairs]
            )
            changes += [Change(row, pk, fields, is_sure) for row, pk, fields in compared if fields]
    return sorted(changes, key=lambda each: (each.row.source, each.row.row))


def _known(rows: list[FileRow], stored: list[Any], matches: Matches) -> list[tuple[FileRow, Any]]:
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


def _is_whole(row: FileRow, stored: Any) -> bool:
    """Whether the file has every field that the stored row came with, so that a blank is a 0."""
    return bool(row.uuid or (row.cells and stored.origin.startswith(row.cells[:HEADERS_LENGTH])))


def _may_differ(row: FileRow, stored: Any) -> bool:
    """An edit that the player made in the log is no change in the file."""
    if stored.origin == (origin := drafting.origin_of(row)) != "":
        return False
    new_figures = stored.origin and origin.partition(":")[2] != stored.origin.partition(":")[2]
    return bool(row.uuid or stored.version == 1 or new_figures)


def _in_place_of(
    new: list[FileRow], stored: list[Any], has_anchor: bool
) -> Iterator[tuple[FileRow, Any]]:
    """New rows beside stored ones of the same sheet that the file no longer has.

    With no known row to show that it is the same sheet, only rows from before cells were kept are
    tried, and only where the amount that came back is the same.
    """
    new = [row for row in new if row.cells and not getattr(row, "number", "")]
    if not new:
        return
    headers = {"", *(row.cells[:HEADERS_LENGTH] for row in new if has_anchor)}
    first, last = min(row.date for row in new), max(row.date for row in new)
    stored = [
        each
        for each in stored
        if each.origin[:HEADERS_LENGTH] in headers and not getattr(each, "number", "")
    ]
    left = {id(row): row for row in new}
    for key_of in (_same_return, _same_start, _same_day) if has_anchor else (_same_return,):
        waiting: dict[Hashable, deque[Any]] = defaultdict(deque)
        for each in stored:
            if first <= each.date <= last:
                waiting[key_of(each)].append(each)
        paired = set()
        for row in list(left.values()) if waiting else ():
            if queue := waiting.get(key_of(row)):
                paired.add(queue[0].id)
                yield left.pop(id(row)), queue.popleft()
        stored = [each for each in stored if each.id not in paired]


def _same_day(row: Any) -> Hashable:
    return (row.date, folded(row.venue)) if hasattr(row, "buy_in") else (row.date, str(row.kind))


def _same_start(row: Any) -> Hashable:
    return _same_day(row), getattr(row, "name", ""), getattr(row, "buy_in", None)


def _same_return(row: Any) -> Hashable:
    if not hasattr(row, "buy_in"):
        return _same_day(row), row.amount
    return _same_day(row), row.name, row.result if row.cash_out is None else row.cash_out
