"""What a file's row says that its stored row does not, and the stored row with that put in."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from sessions_log import reading
from sessions_log.importing import drafting, truncate
from sessions_log.importing.drafting import FileRow
from sessions_log.models import Movement, Period, Session, Tagging
from sessions_log.rules.words import folded
from sessions_log.services import imports, storage
from sessions_log.services.draft import Draft

Fields = dict[str, tuple[Any, Any]]  # by name: the log's value, and the file's

_RESULT = ("buy_in", "cash_out", "result")
_AMOUNTS = ("expenses", "rakeback", "staking", "bounties", "transfer")
_DETAILS = ("venue", "game", "stakes", "name", "notes", "hands", "place", "field_size")
_TIME = ("date", "start_time", "seconds")
_OF_OUR_FILES = ("kind", "live", "entries", "big_blind")
MONEY = (*_RESULT, *_AMOUNTS, "big_blind", "amount", "to_amount")
_LOADED = {
    Session: (
        *_RESULT,
        *_AMOUNTS,
        *_DETAILS,
        *_TIME,
        *_OF_OUR_FILES,
        "number",
        "series",
        "other_fingerprints",
    ),
    Movement: ("date", "kind", "amount", "to_amount", "venue", "notes", "ticket"),
}


def between(
    model: Any, pairs: list[tuple[FileRow, int, bool]]
) -> Iterator[tuple[FileRow, int, Fields]]:
    """Each pair is a row, its stored row's id, and whether a blank in the file means none."""
    for chunk in storage.chunks(pairs):
        ids = [pk for _row, pk, _whole in chunk]
        stored = {
            each["id"]: each
            for each in model.objects.filter(pk__in=ids).values("id", *_LOADED[model])
        }
        tags = defaultdict(set)
        for pk, tag in Tagging.objects.filter(
            session__in=ids if model is Session else ()
        ).values_list("session", "tag__name"):
            tags[pk].add(tag)
        for row, pk, is_whole in chunk:
            if pk in stored:
                list(truncate.fit(row))
                ours = stored[pk] | {"tags": tuple(sorted(tags[pk]))}
                theirs = (
                    _of_session(row, ours, is_whole)
                    if isinstance(row, reading.Session)
                    else _of_movement(row, ours)
                )
                yield (
                    row,
                    pk,
                    {
                        name: (ours[name], value)
                        for name, value in theirs.items()
                        if not _same(name, ours[name], value)
                    },
                )


def _of_session(row: reading.Session, ours: dict[str, Any], is_whole: bool) -> dict[str, Any]:
    """The fields that the file has something to say about."""
    amounts = {name: getattr(row, name) for name in (*_RESULT, *_AMOUNTS)}
    if not is_whole:  # another tracker's record, or an older one, may just know less
        our_net = (
            (ours["cash_out"] or 0)
            - (ours["buy_in"] or 0)
            + (ours["result"] or 0)
            - ours["expenses"]
            + ours["staking"]
        )
        in_days = ours["series"] or ours["other_fingerprints"] or row.series
        if row.net is None or (ours["number"] and (in_days or row.net == our_net)):
            return {}
        return {name: value for name, value in amounts.items() if value or name in _RESULT}
    details = {name: getattr(row, name) for name in (*_DETAILS, *_OF_OUR_FILES * bool(row.uuid))}
    details["tags"] = tuple(sorted(row.tags))
    seconds = row.duration or sum(end - start for start, end in drafting.spans_of(row))
    details |= {"date": row.date, "start_time": row.start, "seconds": seconds}
    return amounts | {name: value for name, value in details.items() if value or row.uuid}


def _of_movement(row: reading.Movement, ours: dict[str, Any]) -> dict[str, Any]:
    stated = {"date": row.date, "kind": row.kind, "amount": row.amount, "to_amount": row.to_amount}
    stated |= {"venue": row.venue, "notes": row.note}
    # A ticket's rows follow from the ticket.
    return {} if ours["ticket"] else {name: value for name, value in stated.items() if value}


def _same(name: str, ours: Any, theirs: Any) -> bool:
    """A spreadsheet rounds times, and an import gives names the log's own spelling."""
    if name == "seconds":
        return bool(abs(ours - theirs) < 60)
    if name == "start_time" and None not in (ours, theirs):
        return bool((ours.hour, ours.minute) == (theirs.hour, theirs.minute))
    if isinstance(ours, str) and ours != theirs:
        return folded(ours).split() == folded(theirs).split()
    return bool(ours == theirs or (name not in _RESULT and not ours and not theirs))


def updated_session(row: reading.Session, pk: int, changed: Fields) -> tuple[Draft, dict[str, Any]]:
    """The session as the file has it, and what undoing that needs, as JSON."""
    draft = Draft.of(Session.objects.select_related("wallet").get(pk=pk))
    stated = drafting.fields_of(row)
    names = ["unnamed_staking" if name == "staking" else name for name in changed]
    names += ["fingerprint", "origin", *["stated_cashed"] * ("cash_out" in changed)]
    parts: dict[str, Any] = {"timed": False}
    if not changed.keys().isdisjoint(_TIME):
        names += ["date", "start_time", "duration"]
        stated["duration"] = (
            row.duration
            if row.duration or row.periods or row.uuid
            else draft.session.seconds or None
        )
        parts["periods"] = [(each.start, each.end) for each in draft.periods]
        draft.periods = [Period(start=start, end=end) for start, end in drafting.spans_of(row)]
    if "tags" in changed:
        parts["tags"], draft.tags = draft.tags, list(row.tags)
    fields = {name: stated[name] for name in names if name in stated}
    return draft, imports.overwrite(draft.session, fields) | parts


def updated_movement(
    row: reading.Movement, pk: int, changed: Fields
) -> tuple[Movement, dict[str, Any]]:
    movement = Movement.objects.select_related("wallet").get(pk=pk)
    fields = {name: theirs for name, (_ours, theirs) in changed.items()}
    fields |= {"fingerprint": row.fingerprint, "origin": drafting.origin_of(row)}
    return movement, imports.overwrite(movement, fields)
