"""The time that a reports page spends on statistics. `python -m benchmarks.log_statistics`"""

import numpy as np

from calculators.pokermath import downswings, evidence, leaks

from . import players
from .scorecard import Scorecard, best_seconds, milliseconds


def timings(sessions: int) -> list[float]:
    random = np.random.default_rng(1)
    log = players.multi_table_log(random, sessions)
    groups = players.report_groups(random, sessions)
    groupings = players.with_tags(random, groups)
    costs, fields = np.full(sessions, 11.0), random.integers(2, 5000, sessions)
    returns = costs * random.exponential(1, sessions)
    reports = list(zip(groups, players.REPORT_SIZES, strict=True))
    hours = log.ends - log.starts
    # A short log is shuffled only if something looks like a leak, so plant one.
    leaking = log.results - 50 * hours * (groups[1] == 0)

    def hourly() -> object:
        blocks = evidence.blocks(log.starts, log.ends)
        return [evidence.rates(log.results, log.hours, *report, blocks) for report in reports]

    return [
        best_seconds(hourly),
        best_seconds(lambda: [evidence.rois(costs, returns, fields, *each) for each in reports]),
        best_seconds(lambda: leaks.find(leaking, hours, groupings)),
        best_seconds(lambda: (downswings.worst(log.results), downswings.current(log.results))),
    ]


def main() -> None:
    card = Scorecard()
    card.table("Sessions", "Hourly ranges", "ROI ranges", "Leak test", "Downswings")
    for sessions in (1000, leaks.MAX_SHUFFLED, 10_000, 100_000):
        card.row(f"{sessions:,}", *map(milliseconds, timings(sessions)))


if __name__ == "__main__":
    main()
