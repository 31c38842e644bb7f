"""A reading as plain JSON values, with amounts as strings."""

import datetime as dt
from dataclasses import fields
from decimal import Decimal
from uuid import UUID

from notation.currencies import to_amount
from sessions_log.reading import totals
from sessions_log.reading.cells.text import word_set
from sessions_log.reading.result import Doubt, Reading
from sessions_log.reading.rows import Kind, Movement, MovementKind, Session

_AMOUNTS = word_set(
    "big_blind buy_in cash_out result expenses rakeback staking bounties ticket amount "
    "transfer to_amount rake withheld"
)
_TRANSFERS = (MovementKind.DEPOSIT, MovementKind.WITHDRAWAL)


def _amount(hundredths: int | None) -> str | None:
    return None if hundredths is None else str(to_amount(hundredths))


def summary(reading: Reading) -> dict[str, object]:
    sessions = reading.sessions
    dates = [session.date.isoformat() for session in sessions]
    transfers = sum(movement.kind in _TRANSFERS for movement in reading.movements)
    return {
        "format": reading.format,
        "sessions": len(sessions),
        "tournaments": sum(session.kind is Kind.TOURNAMENT for session in sessions),
        "hands": sum(session.hands or 0 for session in sessions),
        "transfers": transfers,
        "other_movements": len(reading.movements) - transfers,
        "duplicates": reading.duplicates,
        "first_date": min(dates, default=None),
        "last_date": max(dates, default=None),
        "hours": str(totals.two_places(totals.hours(sessions))),
        "net": {code: _amount(net) for code, net in totals.net_by_currency(sessions).items()},
        "starting_bankroll": _amount(reading.starting_bankroll),
    }


def unsaid(reading: Reading) -> list[str]:
    found, names = reading.from_sites, set[str](reading.unsaid)
    if found:
        names.update(["time_zone"] * bool(found.zones), ["currency"] * bool(found.currencies))
    return sorted(names)


def as_json(reading: Reading) -> dict[str, object]:
    sessions = reading.sessions
    return summary(reading) | {
        "files": reading.files,
        "skipped_hands": reading.from_sites.skipped_hands if reading.from_sites else {},
        "question": next(map(_asked, reading.doubts), None),
        "questions": list(map(_asked, reading.doubts)),
        "unsaid": unsaid(reading),
        "columns": [
            {"column": column.label, "role": column.role.value, "source": column.source}
            | {"reason": reading.reasons.get(column.label, "")}
            for column in reading.columns
        ],
        "checks": [_plain(check._asdict()) | {"agrees": check.agrees} for check in reading.checks],
        "differences": [
            each._asdict() | {"theirs": _amount(each.theirs), "ours": _amount(each.ours)}
            for each in reading.differences
        ],
        "rules": reading.rules,
        "problems": [problem._asdict() for problem in reading.problems],
        "rows": [_row(session) | {"net": _amount(session.net)} for session in sessions],
        "movements": list(map(_row, reading.movements)),
    }


def _asked(doubt: Doubt) -> dict[str, object]:
    flag, (_option, message, choices, source) = doubt.question.flag, doubt.question
    nets = {
        value: {code: _amount(net) for code, net in each.items()}
        for value, each in doubt.nets.items()
    }
    asked: dict[str, object] = {
        "flag": flag,
        "message": message,
        "choices": dict(choices),
        "nets": nets,
    }
    return asked | ({"source": source} if source else {})


def _row(row: Session | Movement) -> dict[str, object]:
    return _plain({field.name: getattr(row, field.name) for field in fields(row) if field.compare})


def _plain(values: dict[str, object]) -> dict[str, object]:
    return {
        name: _amount(value) if name in _AMOUNTS and isinstance(value, int) else _value(value)
        for name, value in values.items()
    }


def _value(value: object) -> object:
    if isinstance(value, tuple):
        return list(map(_value, value))
    if isinstance(value, dt.date | dt.time):
        return value.isoformat()
    if isinstance(value, UUID):
        return str(value)
    return f"{value:f}" if isinstance(value, Decimal) else value
