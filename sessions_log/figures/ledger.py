"""A player's log as columns of integers, in order, in the player's own currency."""

import datetime as dt
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sessions_log.rules.time import POSITIONS_A_DAY

Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]


class Table:
    """Columns of one length, read as attributes. Indexing picks rows: `table[table.net > 0]`."""

    def __init__(self, columns: dict[str, NDArray[Any]], rows: NDArray[Any] | None = None) -> None:
        self._columns, self._rows = columns, rows

    def __getattr__(self, name: str) -> NDArray[Any]:
        # A column is indexed on first use, then cached.
        if name.startswith("_") or name not in self._columns:
            raise AttributeError(name)
        column = self._columns[name] if self._rows is None else self._columns[name][self._rows]
        setattr(self, name, column)
        return column

    def __getitem__(self, rows: NDArray[Any]) -> "Table":
        if rows.dtype == bool:
            rows = np.flatnonzero(rows)
        return Table(self._columns, rows if self._rows is None else self._rows[rows])

    def __len__(self) -> int:
        return len(self.position if self._rows is None else self._rows)


@dataclass(frozen=True)
class Ledger:
    """All the rows of some wallets, since filters never change the bankroll.

    `selected` marks the rows that pass the filters.
    """

    starting_bankroll: int
    sessions: Table  # the columns of queries.ledger.SESSION_COLUMNS
    movements: Table  # position, sequence, change, kind, selected
    periods: Ints  # session id, start and end, of the sessions that were played in parts
    wallets: frozenset[int] = frozenset()  # their ids

    @cached_property
    def played(self) -> Table:
        """The sessions that count towards results: selected and finished."""
        return self.sessions[self.sessions.selected & self.sessions.finished]

    @property
    def has_bankroll(self) -> bool:
        """Whether the player set a bankroll or made a deposit. If not, they have only a result."""
        deposited = (self.sessions.transfer > 0).any() or (self.movements.kind == "deposit").any()
        return bool(self.starting_bankroll or deposited)

    @property
    def booked_bankroll(self) -> int:
        """The bankroll with every row at its own rate, so before any currency gain."""
        changes = self.sessions.change.sum() + self.movements.change.sum()
        return self.starting_bankroll + int(changes)

    def change_between(self, first: dt.date | None, last: dt.date | None) -> int:
        """What the rows of these days add to the bankroll."""
        tables = self.sessions, self.movements
        return sum(int(rows.change[dated_between(rows, first, last)].sum()) for rows in tables)


def days_of(rows: Table) -> Ints:
    """Each row's local date, as an ordinal."""
    return rows.position // POSITIONS_A_DAY


def dated_between(rows: Table, first: dt.date | None, last: dt.date | None) -> Mask:
    days = days_of(rows)
    return (days >= (first or dt.date.min).toordinal()) & (
        days <= (last or dt.date.max).toordinal()
    )


def in_order(sessions: Table, movements: Table) -> Ints:
    """The indexes that sort the two tables' concatenated rows into the order of the log."""
    keys = [np.concatenate([getattr(sessions, k), getattr(movements, k)]) for k in _ORDER]
    return np.lexsort(keys)


_ORDER = ("sequence", "position")  # NumPy sorts by the last key first
