"""Finish a stored session from a later file, and take that back."""

from collections.abc import Container
from typing import Any, NamedTuple

from sessions_log import reading
from sessions_log.importing import drafting
from sessions_log.models import Period, Session
from sessions_log.services.draft import Draft
from sessions_log.services.imports import overwrite

_FROM_THE_FILE = ("buy_in", "cash_out", "entries", "bounties", "place", "stated_cashed", "state")
_UNLESS_STORED = ("duration", "hands", "field_size", "expenses", "rakeback", "notes")


class Completion(NamedTuple):
    stored: Session
    cause: reading.Session  # the file's row
    whole: reading.Session  # what the two come to

    def draft(self) -> tuple[Draft, dict[str, Any]]:
        """The completed session, and what undoing it needs, as JSON."""
        session = Session.objects.select_related("wallet").get(pk=self.stored.pk)
        draft, whole = Draft.of(session), self.whole
        session.version = self.stored.version
        stated = drafting.fields_of(whole)
        fields = {name: stated[name] for name in (*_FROM_THE_FILE, "later_day")}
        fields |= {name: stated[name] for name in _UNLESS_STORED if not getattr(session, name)}
        fields["field_size"] = whole.field_size or session.field_size
        if whole.staking and not draft.backers:
            fields["unnamed_staking"] = whole.staking
        if session.later_day and not whole.later_day:  # it now begins on its first day
            fields |= {name: stated[name] for name in ("date", "start_time", "name", "number")}
        keys = {session.fingerprint, *session.other_fingerprints.split()}
        keys |= {self.cause.fingerprint, *drafting.later_fingerprints(self.cause)}
        fields["fingerprint"] = whole.fingerprint
        fields["other_fingerprints"] = " ".join(sorted(keys - {whole.fingerprint}))
        fields["origin"] = drafting.origin_of(self.cause)
        record = overwrite(session, fields)
        timed = bool(whole.periods and not draft.periods)
        if timed:
            draft.periods = [Period(start=a, end=b) for a, b in drafting.spans_of(whole)]
        return draft, record | {"timed": timed}


def knows_more(row: reading.Session, stored: Session, known: Container[object]) -> bool:
    """Whether a file's row for a stored tournament has a day or an ending that the log lacks."""
    if stored.later_day and not row.later_day and row.later_numbers:
        return row.fingerprint not in known
    if stored.state == Session.State.FINISHED:
        return False
    later = drafting.later_fingerprints(row)
    if any(key not in known for key in later):
        return True
    # An ending counts only from a file that has all the days that the log has.
    has_all = set(stored.other_fingerprints.split()) <= {row.fingerprint, *later}
    return row.cash_out is not None and has_all and (bool(row.series) or not stored.series)


def as_read(stored: Session) -> reading.Session:
    """One day of a multi-day tournament, as its file gave it."""
    cashed = {Session.Cashed.YES.value: True, Session.Cashed.NO.value: False}
    return reading.Session(
        row=0,
        date=stored.date,
        currency="",
        kind=reading.Kind.TOURNAMENT,
        start=stored.start_time,
        buy_in=stored.buy_in,
        cash_out=stored.cash_out,
        site=stored.site,
        number=stored.number,
        name=stored.name,
        entries=stored.entries,
        bounties=stored.bounties,
        field_size=stored.field_size,
        place=stored.place,
        in_the_money=cashed.get(stored.cashed),
        bagged=stored.cash_out is None,
        series=stored.series,
        later_day=stored.later_day,
        fingerprint=stored.fingerprint,
    )
