"""A stable's money over time, in the deal's currency."""

import datetime as dt
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from sessions_log.figures.ledger import Ints, Table, dated_between, days_of
from sessions_log.rules.stables import Standing


@dataclass(frozen=True)
class DealTotals:
    """What some rows add up to. Each field is also a column of `Deal.rows`."""

    sessions: int  # finished ones
    net: int
    shared_rakeback: int  # with bonuses and jackpots
    expenses: int  # those outside sessions
    ticket_gain: int
    chopped: int
    players_part: int  # of what was chopped
    own_rakeback: int
    rakeback_paid: int
    reloads: int
    sent_back: int


COLUMNS = tuple(field.name for field in fields(DealTotals))
# Those that move the deal's position, each with its sign.
IN_POSITION = {"net": 1, "shared_rakeback": 1, "expenses": -1, "ticket_gain": 1, "chopped": -1}


@dataclass(frozen=True)
class Deal:
    opening_makeup: int
    rows: Table  # in the log's order: `position`, `id`, `is_session` and COLUMNS

    @cached_property
    def steps(self) -> Ints:
        """What each row adds to the deal's position."""
        terms = [sign * getattr(self.rows, name) for name, sign in IN_POSITION.items()]
        steps: Ints = np.sum(terms, axis=0)
        return steps

    @property
    def positions(self) -> Ints:
        """The deal's position before the first row, and after each."""
        return np.concatenate([[0], self.steps.cumsum()]) - self.opening_makeup

    def totals(self, first: dt.date | None = None, last: dt.date | None = None) -> DealTotals:
        rows = self.rows[dated_between(self.rows, first, last)]
        return DealTotals(*(int(getattr(rows, name).sum()) for name in COLUMNS))

    def standing(self, day: dt.date | None = None) -> Standing:
        """At the end of `day`, or now."""
        so_far = dated_between(self.rows, None, day)
        unpaid = self.rows.own_rakeback - self.rows.rakeback_paid
        position = int(self.steps[so_far].sum()) - self.opening_makeup
        return Standing(position, int(unpaid[so_far].sum()))

    def last_day_to_chop(self) -> dt.date | None:
        """The latest day on which a chop could still be dated."""
        days = days_of(self.rows)
        ends_a_day = np.diff(days, append=0) != 0
        in_profit = days[ends_a_day & (self.positions[1:] > 0)]
        if not len(in_profit):
            return None
        day = dt.date.fromordinal(in_profit[-1])
        return day if self.available(day).to_chop else None

    def available(self, day: dt.date) -> Standing:
        """What a chop on `day` can take: what there was then, less what later chops rely on."""

        def on_and_after(paid: Ints) -> list[Standing]:
            later = set(days_of(self.rows)[paid > 0].tolist()) | {day.toordinal()}
            dates = map(dt.date.fromordinal, later)
            return [self.standing(each) for each in dates if each >= day]

        return Standing(
            min(each.position for each in on_and_after(self.rows.chopped)),
            min(each.unpaid_rakeback for each in on_and_after(self.rows.rakeback_paid)),
        )
