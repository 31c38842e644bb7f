"""The bankroll and the cumulative results, row by row, thinned to what a screen can show."""

import datetime as dt
from dataclasses import dataclass

import numpy as np

from sessions_log.figures.ledger import Ints, Ledger, in_order
from sessions_log.rules.money import TRANSFERS
from sessions_log.rules.time import POSITIONS_A_DAY

BUCKETS = 150
_EPOCH_DAY = dt.date(1970, 1, 1).toordinal()


@dataclass(frozen=True)
class Curve:
    """One point before the first row, and one after each."""

    moments: Ints  # epoch seconds: a day's rows are spread evenly over it, in UTC
    bankroll: Ints
    results: Ints  # cumulative, of the selected sessions only
    with_rakeback: Ints
    transfers: Ints  # a row's deposit, or below zero its withdrawal

    def __len__(self) -> int:
        return len(self.moments)


def curve_of(ledger: Ledger, first: dt.date | None = None, last: dt.date | None = None) -> Curve:
    sessions, movements = ledger.sessions, ledger.movements
    order = in_order(sessions, movements)

    def joined(of_sessions: Ints, of_movements: Ints) -> Ints:
        return np.concatenate([of_sessions, of_movements])[order]

    def moved(*kinds: str) -> Ints:
        return movements.change * np.isin(movements.kind, kinds)

    days = joined(sessions.position, movements.position) // POSITIONS_A_DAY
    start = int(np.searchsorted(days, (first or dt.date.min).toordinal()))
    stop = int(np.searchsorted(days, (last or dt.date.max).toordinal(), "right"))
    if start >= stop:
        return Curve(*[np.zeros(0, np.int64)] * 5)

    def running(changes: Ints) -> Ints:
        return np.concatenate([[0], changes.cumsum()])[start : stop + 1]

    results = running(joined(sessions.net * sessions.selected, moved()))
    rakeback = joined(sessions.rakeback * sessions.selected, moved("bonus") * movements.selected)
    transfers = joined(sessions.transfer, moved(*TRANSFERS))
    return Curve(
        moments=moments_of(days[start:stop]),
        bankroll=ledger.starting_bankroll + running(joined(sessions.change, movements.change)),
        results=results,
        with_rakeback=results + running(rakeback),
        transfers=np.concatenate([[0], transfers[start:stop]]),
    )


def moments_of(days: Ints) -> Ints:
    """Chart times for rows on these days: one before the first row, then one for each."""
    days = np.concatenate([days[:1], days])
    first_of_day = np.searchsorted(days, days)
    in_day = np.searchsorted(days, days, "right") - first_of_day
    return (days - _EPOCH_DAY) * 86400 + (np.arange(len(days)) - first_of_day) * 86400 // in_day


def points_to_draw(curve: Curve) -> Ints:
    """Indexes of the two ends, and of each bucket's peaks, troughs and largest transfers."""
    return extremes([curve.bankroll, curve.results, curve.with_rakeback], curve.transfers)


def extremes(lines: list[Ints], marks: Ints | None = None) -> Ints:
    """Indexes of the points that keep these lines' shape, and of the largest nonzero `marks`."""
    count = len(lines[0])
    if count <= 4 * BUCKETS:
        return np.arange(count)
    size = -(-count // BUCKETS)
    points = np.minimum(np.arange(size * BUCKETS), count - 1).reshape(BUCKETS, size)
    kept = [np.array([0, count - 1])]
    for line in lines if marks is None else [*lines, marks]:
        for extreme in (np.argmin, np.argmax):
            found = points[np.arange(BUCKETS), extreme(line[points], axis=1)]
            kept.append(found[line[found] != 0] if line is marks else found)
    return np.unique(np.concatenate(kept))
