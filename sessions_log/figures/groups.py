"""Sessions split into groups, and each group's figures, by the dashboard's own functions."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sessions_log.figures.ledger import Ints, Mask, Table
from sessions_log.figures.skill import Measure, Unit, cash_rate, tournament_roi
from sessions_log.figures.summary import (
    Results,
    TournamentResults,
    results_of,
    tournament_results_of,
)


@dataclass(frozen=True)
class Split:
    """Sessions in groups, as parallel arrays: session `rows[i]` is in group `groups[i]`.

    A session may be in several groups, or in none.
    """

    values: list[str]  # each group's value in a URL
    rows: Ints  # indexes into the played sessions
    groups: Ints  # indexes into `values`

    @cached_property
    def sizes(self) -> Ints:
        return np.bincount(self.groups, minlength=len(self.values))

    def rows_of(self, group: int) -> Ints:
        """The indexes of the group's sessions, in the order of the log."""
        rows: Ints = np.sort(self.rows[self.groups == group])
        return rows

    def in_any(self, groups: list[int], sessions: int) -> Mask:
        inside = np.zeros(sessions, np.bool_)
        inside[self.rows[np.isin(self.groups, groups)]] = True
        return inside


@dataclass(frozen=True)
class GroupFigures:
    results: Results
    tournament: TournamentResults
    cash: Measure
    roi: Measure


def figures_of(group: Table, periods: Ints, unit: Unit) -> GroupFigures:
    return GroupFigures(
        results_of(group, periods),
        tournament_results_of(group),
        cash_rate(group, periods, unit),
        tournament_roi(group),
    )
