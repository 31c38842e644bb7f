"""Groups that do worse than the player's other sessions by more than luck explains."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from calculators.pokermath import evidence, leaks
from sessions_log.figures.groups import Split
from sessions_log.figures.ledger import Table
from sessions_log.figures.skill import (
    Unit,
    at_least_half,
    cash_unit,
    none_on_maths_error,
    table_results,
)

FALSE_ALARMS = 0.05  # overall rate, split between cash and tournaments by their session counts


@dataclass(frozen=True)
class GroupLeak:
    dimension: str
    value: str
    unit: Unit
    in_blinds: bool  # or in money; tournaments are in buy-ins
    sessions: int
    rate: float
    rate_elsewhere: float
    score: float


@dataclass(frozen=True)
class Leaks:
    compared: int
    found: list[GroupLeak]  # the worst first


class _Sample(NamedTuple):
    """A value for each played session. Those that are left out have no volume."""

    results: NDArray[Any]
    volumes: NDArray[Any]
    unit: Unit
    in_blinds: bool = False
    spreads: NDArray[Any] | None = None

    @property
    def sessions(self) -> int:
        return int(np.count_nonzero(self.volumes))


def leaks_of(played: Table, splits: Mapping[str, Split], cash_only: Collection[str]) -> Leaks:
    """Test every split for leaks.

    Tournaments skip the `cash_only` splits, such as length, which their result itself decides.
    """
    for_tournaments = {key: split for key, split in splits.items() if key not in cash_only}
    tests = [
        (sample, tested)
        for sample, tested in ((_cash(played), splits), (_tournaments(played), for_tournaments))
        if sample.sessions >= evidence.MIN_SESSIONS
    ]
    total = sum(sample.sessions for sample, _ in tests)
    each = [_test(one, tested, FALSE_ALARMS * (one.sessions / total)) for one, tested in tests]
    found = sorted((leak for one in each for leak in one.found), key=lambda leak: -leak.score)
    return Leaks(sum(one.compared for one in each), found)


def _cash(played: Table) -> _Sample:
    """Cash results, in big blinds if most have one, so that high stakes do not dominate."""
    cash, unit = ~played.tournament, cash_unit(played)
    volumes = played.seconds / 3600 * cash if unit == Unit.HOUR else 1.0 * cash
    if not at_least_half(played.big_blind[cash] > 0):
        return _Sample(table_results(played), volumes, unit)
    results = played.own_result / np.maximum(played.big_blind, 1)
    return _Sample(results, volumes * (played.big_blind > 0), unit, in_blinds=True)


def _tournaments(played: Table) -> _Sample:
    paid = played.tournament & (played.buy_in > 0)
    results = (played.cash_out - played.buy_in) / np.maximum(played.buy_in, 1) * played.entries
    spreads = np.ones(len(played))
    spreads[paid] = evidence.tournament_spreads(played.field_size[paid])
    return _Sample(results, played.entries * paid, Unit.ENTRY, spreads=spreads)


def _test(sample: _Sample, splits: Mapping[str, Split], level: float) -> Leaks:
    groupings = [leaks.Grouping(split.groups, split.rows) for split in splits.values()]
    results, volumes = sample.results * (sample.volumes > 0), sample.volumes
    findings = none_on_maths_error(
        lambda: leaks.find(results, volumes, groupings, sample.spreads, level)
    )
    if not findings:
        return Leaks(0, [])

    def group_leak(leak: leaks.Leak) -> GroupLeak:
        key = list(splits)[leak.grouping]
        rows = splits[key].rows_of(leak.group)
        result, volume = results[rows].sum(), volumes[rows].sum()
        return GroupLeak(
            dimension=key,
            value=splits[key].values[leak.group],
            unit=sample.unit,
            in_blinds=sample.in_blinds,
            sessions=int(np.count_nonzero(volumes[rows])),
            rate=float(result / volume),
            rate_elsewhere=float((results.sum() - result) / (volumes.sum() - volume)),
            score=leak.score,
        )

    return Leaks(findings.compared, [group_leak(leak) for leak in findings.leaks])
