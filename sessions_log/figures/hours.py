"""Hours of many sessions: time spent at several tables at once counts once."""

import numpy as np

from sessions_log.figures.ledger import Ints, Table


def timed_stretches(sessions: Table, periods: Ints) -> tuple[Ints, Ints, Ints]:
    """Arrays of session index, start and end for the stretches with clock times, by start."""
    whole = np.flatnonzero((sessions.began != 0) & (sessions.seconds > 0) & ~sessions.in_parts)
    rows, starts = whole, sessions.began[whole]
    ends = starts + sessions.seconds[whole]
    parted = np.flatnonzero(sessions.in_parts)
    if len(parted):
        parted = parted[np.argsort(sessions.id[parted])]
        ids, part_starts, part_ends = periods[np.isin(periods[:, 0], sessions.id[parted])].T
        rows = np.concatenate([rows, parted[np.searchsorted(sessions.id[parted], ids)]])
        starts, ends = np.concatenate([starts, part_starts]), np.concatenate([ends, part_ends])
    order = np.argsort(starts, kind="stable")
    return rows[order], starts[order], ends[order]


def counted_seconds(sessions: Table, periods: Ints) -> Ints:
    """Each session's seconds, with time that overlaps counted for the one that started first."""
    rows, starts, ends = timed_stretches(sessions, periods)
    counted: Ints = np.where(sessions.began == 0, sessions.seconds, 0)
    if len(rows):
        covered_until = np.concatenate([starts[:1], np.maximum.accumulate(ends)[:-1]])
        np.add.at(counted, rows, np.maximum(ends - np.maximum(starts, covered_until), 0))
    return counted


def spans(sessions: Table, periods: Ints) -> tuple[Ints, Ints]:
    """Each session's start and end. They are equal if it has no clock times."""
    rows, _, ends = timed_stretches(sessions, periods)
    last = np.zeros(len(sessions), np.int64)
    np.maximum.at(last, rows, ends)
    return sessions.began, np.where(last > 0, last, sessions.began)
