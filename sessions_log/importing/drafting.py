"""A file's rows as the log's own, not yet stored."""

from typing import Any
from uuid import uuid4
from zlib import crc32

from sessions_log import reading
from sessions_log.models import Movement, Period, Session, Wallet
from sessions_log.reading.fingerprints import tournament_fingerprint
from sessions_log.rules.limits import LONGEST_NAME
from sessions_log.rules.time import epoch
from sessions_log.services.draft import Draft, new_session

FileRow = reading.Session | reading.Movement


def fields_of(row: reading.Session) -> dict[str, Any]:
    cashed = row.in_the_money
    if cashed is not None or row.cash_out is None or row.kind is reading.Kind.CASH:
        stated_cashed = None if cashed is None else int(cashed)
    else:
        stated_cashed = Session.Cashed.UNKNOWN.value
    return {
        "uuid": row.uuid or uuid4(),
        "fingerprint": row.fingerprint,
        "origin": origin_of(row),
        "other_fingerprints": " ".join(later_fingerprints(row)) if row.later_numbers else "",
        "series": row.series[:LONGEST_NAME] if row.bagged or row.later_day else "",
        "later_day": row.later_day,
        "state": "bagged" if row.bagged else "open",
        "kind": str(row.kind),
        "live": row.live,
        "date": row.date,
        "start_time": row.start,
        "time_zone": row.time_zone,
        "duration": row.duration,
        "venue": row.venue,
        "game": row.game,
        "stakes": row.stakes,
        "big_blind": row.big_blind,
        "hands": row.hands,
        "buy_in": row.buy_in,
        "cash_out": row.cash_out,
        "result": row.result,
        "expenses": row.expenses,
        "rakeback": row.rakeback,
        "transfer": row.transfer,
        "unnamed_staking": row.staking,
        "notes": row.notes,
        "name": row.name,
        "site": row.site,
        "number": row.number,
        "entries": row.entries,
        "bounties": row.bounties,
        "field_size": row.field_size,
        "place": row.place,
        "stated_cashed": stated_cashed,
    }


def origin_of(row: FileRow) -> str:
    """The row's cells, which no answer changes, and a checksum of what they were taken to mean."""
    if not row.cells:
        return ""
    figures = row.fingerprint.partition("-")[0]
    if isinstance(row, reading.Session):
        figures += f"{row.net}|{row.rakeback}|{row.bounties}|{row.duration}"
    return f"{row.cells}:{crc32(figures.encode()):x}"


def cells_in(origin: str) -> str:
    return origin.partition(":")[0]


def later_fingerprints(row: reading.Session) -> list[str]:
    return [tournament_fingerprint(row.site, number) for number in row.later_numbers]


def spans_of(row: reading.Session) -> list[tuple[int, int]]:
    zone = row.time_zone
    return [
        (epoch(start.date(), start.time(), zone), epoch(end.date(), end.time(), zone))
        for start, end in row.periods
    ]


def draft_of(row: reading.Session, wallet: Wallet) -> Draft:
    session = new_session(wallet, fields_of(row))
    periods = [Period(start=start, end=end) for start, end in spans_of(row)]
    return Draft(session, list(row.tags), periods)


def movement_of(row: reading.Movement, wallet: Wallet, to_wallet: Wallet | None) -> Movement:
    return Movement(
        owner_id=wallet.owner_id,
        uuid=row.uuid or uuid4(),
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
    )
