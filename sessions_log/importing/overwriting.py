"""A stored row with a file's values put in, not yet saved, and what undoing that needs, as JSON."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from sessions_log import reading
from sessions_log.importing import drafting
from sessions_log.importing.differences import TIME, Fields
from sessions_log.models import Movement, Session
from sessions_log.reading.rows import FileRow
from sessions_log.rules.formats import default_format
from sessions_log.rules.words import folded
from sessions_log.services import storage
from sessions_log.services.draft import Draft, drafts_of
from sessions_log.services.imports import overwrite

Undo = dict[str, Any]

_FROM_THE_FILE = ("buy_in", "cash_out", "entries", "bounties", "place", "stated_cashed", "state")
_UNLESS_STORED = ("duration", "hands", "expenses", "rakeback", "notes")
_AMOUNTS = ("buy_in", "cash_out", "result")
_MONEY = (*_AMOUNTS, "entries", "bounties", "stated_cashed", "state")
_LEARNT = (
    *("name", "game", "stakes", "big_blind", "format", "hands", "rake", "duration", "notes"),
    *("field_size", "place", "expenses", "rakeback", "unnamed_staking"),
)


class Edit(Enum):
    """What becomes of amounts that the player typed, when sites' files give others."""

    NONE = auto()
    KEPT = auto()
    REPLACED = auto()


class Completion(NamedTuple):
    """A stored session that a later file finishes, or follows further."""

    stored: Session
    cause: reading.Session  # the file's row
    whole: reading.Session  # what the two come to


def drafts_by_id(ids: Sequence[int]) -> dict[int, Draft]:
    chunks = (Session.with_deleted.filter(pk__in=chunk) for chunk in storage.chunks(ids))
    return {draft.session.pk: draft for sessions in chunks for draft in drafts_of(sessions)}


def completed(draft: Draft, completion: Completion) -> tuple[Draft, Undo]:
    stored, cause, whole = completion
    session, stated = draft.session, drafting.fields_of(whole)
    session.version = stored.version
    names = [*_FROM_THE_FILE, "later_day", "fingerprint"]
    names += [name for name in _UNLESS_STORED if not getattr(session, name)]
    if whole.field_size:
        names.append("field_size")
    if whole.staking and not draft.backers:
        names.append("unnamed_staking")
    if session.later_day and not whole.later_day:  # it now begins on its first day
        names += ["date", "start_time", "name", "number"]
    keys = {session.fingerprint, *session.other_fingerprints.split()}
    keys |= {cause.fingerprint, *drafting.later_fingerprints(cause)}
    fields = {name: stated[name] for name in names}
    fields["other_fingerprints"] = " ".join(sorted(keys - {whole.fingerprint}))
    fields["origin"] = drafting.origin_of(cause)
    if timed := bool(whole.periods and not draft.periods):
        draft.periods = drafting.periods_of(whole)
    return draft, overwrite(session, fields) | {"timed": timed}


def updated_session(row: reading.Session, draft: Draft, changed: Fields) -> tuple[Draft, Undo]:
    stated = drafting.fields_of(row)
    names = ["unnamed_staking" if name == "staking" else name for name in changed]
    names += ["stated_cashed"] * ("cash_out" in changed)
    parts: Undo = {"timed": False}
    if not changed.keys().isdisjoint(TIME):
        names += ["date", "start_time", "duration"]
        if not (row.duration or row.periods or row.uuid):
            stated["duration"] = draft.session.seconds or None
        parts["periods"] = [(each.start, each.end) for each in draft.periods]
        draft.periods = drafting.periods_of(row)
    if "tags" in changed:
        parts["tags"], draft.tags = draft.tags, list(row.tags)
    fields = {name: stated[name] for name in names if name in stated}
    return draft, overwrite(draft.session, fields | _known_by(row)) | parts


def updated_movement(row: reading.Movement, pk: int, changed: Fields) -> tuple[Movement, Undo]:
    movement = Movement.objects.select_related("wallet").get(pk=pk)
    fields = {name: theirs for name, (_ours, theirs) in changed.items()}
    if tags := fields.pop("tags", None):
        (tagged := Movement()).tags = tags
        fields["tag_lines"] = tagged.tag_lines
    return movement, overwrite(movement, fields | _known_by(row))


def _known_by(row: FileRow) -> dict[str, str]:
    """A row of our own export is known by its id, so it stays known to the file it came from."""
    return {} if row.uuid else {"fingerprint": row.fingerprint, "origin": drafting.origin_of(row)}


def grown_session(
    draft: Draft, before: reading.Session, after: reading.Session, is_exact: bool
) -> tuple[Draft, Undo, Edit]:
    """Only what the records now say differently. What the player has changed stays.

    The exception is their amounts, where the new ones are exact: from a statement or from hands.
    """
    old, new = drafting.fields_of(before), drafting.fields_of(after)
    session, parts = draft.session, dict[str, Any](timed=False)
    for fields in old, new:
        fields["format"] = fields["format"] or default_format(fields["name"])
    names = [
        name
        for name in _LEARNT
        if old[name] != new[name] and _is_as_imported(getattr(session, name), old[name])
    ]
    edit = Edit.NONE
    if any(old[name] != new[name] for name in _MONEY):
        if any(getattr(session, name) != getattr(before, name) for name in _AMOUNTS):
            edit = Edit.REPLACED if is_exact or session.net is None else Edit.KEPT
        names += () if edit is Edit.KEPT else _MONEY
    if before.fingerprint != after.fingerprint:
        names.append("fingerprint")
    if _times(before) != _times(after):
        names += ["date", "start_time", "time_zone"]
        parts["periods"] = [(each.start, each.end) for each in draft.periods]
        draft.periods = drafting.periods_of(after)
    return draft, overwrite(session, {name: new[name] for name in names}) | parts, edit


def grown_movement(pk: int, after: reading.Movement) -> tuple[Movement, Undo]:
    movement = Movement.objects.select_related("wallet").get(pk=pk)
    fields = {"kind": str(after.kind), "amount": after.amount, "fingerprint": after.fingerprint}
    return movement, overwrite(movement, fields)


def _is_as_imported(stored: Any, imported: Any) -> bool:
    """An import gives names the log's own spelling."""
    return not stored or folded(str(stored)) == folded(str(imported))


def _times(row: reading.Session) -> object:
    return row.date, row.start, row.periods
