"""What the rows of a file come to."""

from collections import defaultdict
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal

from sessions_log.reading.rows import Session
from sessions_log.rules.time import epoch


def two_places(number: Decimal) -> Decimal:
    return number.quantize(Decimal("0.01"), ROUND_HALF_UP)


def net_by_currency(sessions: Iterable[Session]) -> dict[str, int]:
    nets: dict[str, int] = defaultdict(int)
    for session in sessions:
        nets[session.currency] += session.net or 0
    return dict(sorted(nets.items()))


def hours(sessions: Iterable[Session]) -> Decimal:
    """Of finished sessions. Time at several tables at once counts once."""
    seconds = 0
    periods: list[tuple[int, int]] = []
    for session in sessions:
        if session.cash_out is None and session.result is None:
            continue
        if session.start is None:
            seconds += session.duration or 0
        elif session.duration:
            began = epoch(session.date, session.start, session.time_zone or "UTC")
            periods.append((began, began + session.duration))
        else:
            periods += session.spans
    reached = -(2**62)
    for begun, ended in sorted(periods):
        seconds += max(0, ended - max(begun, reached))
        reached = max(reached, ended)
    return Decimal(seconds) / 3600
