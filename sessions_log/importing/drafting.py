"""A file's rows as the log's own, not yet stored."""

from operator import attrgetter
from random import getrandbits
from typing import Any
from uuid import UUID
from zlib import crc32

from sessions_log import reading
from sessions_log.models import Movement, Period, Session, Wallet
from sessions_log.reading.fingerprints import tournament_fingerprint, without_count
from sessions_log.reading.rows import FileRow
from sessions_log.rules.limits import LONGEST_NAME
from sessions_log.services import checks
from sessions_log.services.draft import Draft, new_session

# The fields that have the same name and value on both sides.
_DETAILS = ("live", "date", "time_zone", "duration", "notes", "later_day", "fingerprint")
_COUNTS = ("hands", "entries", "field_size", "place")
_EXTRAS = ("format", "rake", "category", "withheld")
_SAME = (*checks.SESSION_NAMES, *checks.SESSION_AMOUNTS, *_DETAILS, *_COUNTS, *_EXTRAS)
_same_values = attrgetter(*_SAME)


def _new_uuid() -> UUID:
    """A row's id is no secret. `uuid4` makes a system call, and a run of those starves threads."""
    return UUID(int=getrandbits(128), version=4)


def fields_of(row: reading.Session) -> dict[str, Any]:
    return dict(
        zip(_SAME, _same_values(row), strict=True),
        uuid=row.uuid or _new_uuid(),
        origin=origin_of(row),
        other_fingerprints=" ".join(later_fingerprints(row)) if row.later_numbers else "",
        series=row.series[:LONGEST_NAME] if row.bagged or row.later_day else "",
        state="bagged" if row.bagged else "open",
        kind=str(row.kind),
        start_time=row.start,
        stated_cashed=_stated_cashed(row),
    )


def _stated_cashed(row: reading.Session) -> int | None:
    if row.in_the_money is not None:
        return int(row.in_the_money)
    if row.cash_out is None or row.kind is reading.Kind.CASH:
        return None
    return Session.Cashed.UNKNOWN.value


def origin_of(row: FileRow) -> str:
    """The row's cells, which no answer changes, and a checksum of what they were taken to mean."""
    if not row.cells:
        return ""
    figures = without_count(row.fingerprint)
    if isinstance(row, reading.Session):
        figures += f"{row.net}|{row.rakeback}|{row.bounties}|{row.duration}"
    return f"{row.cells}:{crc32(figures.encode()):x}"


def cells_in(origin: str) -> str:
    return origin.partition(":")[0]


def later_fingerprints(row: reading.Session) -> list[str]:
    return [tournament_fingerprint(row.site, number) for number in row.later_numbers]


def periods_of(row: reading.Session) -> list[Period]:
    return [Period(uuid=_new_uuid(), start=start, end=end) for start, end in row.spans]


def draft_of(row: reading.Session, wallet: Wallet) -> Draft:
    return Draft(new_session(wallet, fields_of(row)), list(row.tags), periods_of(row))


def movement_of(row: reading.Movement, wallet: Wallet, to_wallet: Wallet | None) -> Movement:
    movement = Movement(
        owner_id=wallet.owner_id,
        uuid=row.uuid or _new_uuid(),
        fingerprint=row.fingerprint,
        origin=origin_of(row),
        kind=str(row.kind),
        date=row.date,
        wallet=wallet,
        amount=row.amount,
        to_wallet=to_wallet,
        to_amount=row.to_amount,
        venue=row.venue,
        notes=row.note,
        category=row.category,
    )
    movement.tags = row.tags
    return movement
