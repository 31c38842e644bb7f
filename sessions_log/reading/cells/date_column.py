"""Decide for a whole sheet how its dates are written, and ask when they do not tell."""

import datetime as dt
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import pairwise

from django.utils.translation import gettext as _

from sessions_log.reading.cells.dates import Day, Moment
from sessions_log.reading.options import Unanswered

_YEARS_OFFERED = 12
_NO_MONTH = 99


def order_of(moments: Collection[Moment]) -> str:
    """The one order, "dmy" or "mdy", that fits the dates; raises the question if several do."""
    written = {moment.numbers: moment for moment in moments if moment.numbers}.values()
    days = {order: [each.in_order(order) for each in written] for order in ("dmy", "mdy", "ymd")}
    pairs = list(zip(days["dmy"], days["mdy"], strict=True))
    proofs = Counter("dmy" if dmy else "mdy" for dmy, mdy in pairs if bool(dmy) != bool(mdy))
    best, other = ("mdy", "dmy") if proofs["mdy"] > proofs["dmy"] else ("dmy", "mdy")
    # A slip or two against many proofs is reported on its own row.
    is_decided = proofs[best] > 5 * proofs[other] or all(dmy == mdy for dmy, mdy in pairs)
    possible = [best] if is_decided else ["dmy", "mdy"]
    # 25/01/13, 25/01/14 and 25/01/17 are more likely one week than five years.
    if all(days["ymd"]) and 3 * _years_spanned(days["ymd"]) < _years_spanned(days[best]):
        possible.append("ymd")
    if len(possible) == 1:
        return best
    example = max(written, key=lambda each: len({each.in_order(o) for o in possible} - {None}))
    labels = {"dmy": _("Day first"), "mdy": _("Month first"), "ymd": _("Year first")}
    raise Unanswered(
        "date_order",
        _("Which comes first in a date such as %(date)s, the day or the month?")
        % {"date": "/".join(f"{number:02}" for number in example.numbers)},
        {order: labels[order] for order in possible},
    )


def _years_spanned(days: Sequence[Day | None]) -> int:
    years = [day[0] for day in days if day and day[0]]
    return max(years) - min(years) + 1 if years else 0


def with_years(days: Sequence[Day | None], first_year: str) -> list[Day | None]:
    """Give each day without a year the one that follows from the rows above it."""
    known = [day for day in days if day]
    if known[0][0] is None and not first_year:
        this_year = dt.datetime.now(dt.UTC).year
        raise Unanswered(
            "year",
            _("The dates have no year. In which year is the first row?"),
            {str(year): str(year) for year in range(this_year, this_year - _YEARS_OFFERED, -1)},
        )
    # Each step is taken the shorter way round the year, so December to January is forwards.
    forwards = sum((b[1] - a[1] + 5) % 12 - 5 for a, b in pairwise(known)) >= 0
    year, month = known[0][0] or int(first_year), known[0][1]
    filled: list[Day | None] = []
    step = 1 if forwards else -1
    following = iter(_next_months(known))
    for day in days:
        if day:
            # More than a month against the flow is a new year, unless the next month resumes it.
            back, resumed = step * (month - day[1]), 0 <= step * (next(following) - month) <= 1
            if day[0] or not (1 < back <= 4 and resumed):
                year, month = day[0] or year + step * (back > 1), day[1]
        filled.append(day and (year, day[1], day[2]))
    return filled


def _next_months(days: Sequence[Day]) -> list[int]:
    """For each day, the first other month below it."""
    months = [_NO_MONTH]
    for later, day in pairwise(reversed(days)):
        months.append(months[-1] if later[1] == day[1] else later[1])
    return months[::-1]
