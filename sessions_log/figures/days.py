"""Results day by day. A session belongs to the day on which it started, where it was played."""

import datetime as dt
from typing import NamedTuple

import numpy as np

from sessions_log.figures.ledger import Table, days_of


class Day(NamedTuple):
    sessions: int
    net: int


def days_played(played: Table) -> dict[dt.date, Day]:
    days, firsts, counts = np.unique(days_of(played), return_index=True, return_counts=True)
    nets = np.add.reduceat(played.net, firsts)
    figures = map(Day, counts.tolist(), nets.tolist())
    return dict(zip(map(dt.date.fromordinal, days.tolist()), figures, strict=True))
