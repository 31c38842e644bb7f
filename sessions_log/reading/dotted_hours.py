"""Hours written as on a clock but with a point, where 2.30 is two and a half."""

import re
import unicodedata

from django.utils.translation import gettext as _

from sessions_log.reading.cells.lengths import seconds_of
from sessions_log.reading.cells.text import text_of
from sessions_log.reading.files.sheet import Cell
from sessions_log.reading.options import Unanswered
from sessions_log.reading.roles import Role
from sessions_log.reading.table import Table

_BARE = re.compile(r"[\d.,]+(?:e[-+]?\d+)? ?(?:h[a-z]*)?", re.IGNORECASE)
_QUARTERS = (15, 30, 45)
_TOO_MANY_FOR_CHANCE = 10  # so many decimal fractions all stay under .60 once in 250 sheets


def convert_if_minutes(table: Table) -> None:
    """Ask where the fractions look like minutes, and rewrite them if they are."""
    column = table.column(Role.HOURS)
    if column is None or table.options.hours == "decimal":
        return
    clocks: dict[Cell, tuple[int, int]] = {}
    for cell in dict.fromkeys(column.cells):
        hours, seconds = divmod(_as_decimal(cell), 3600)
        hundredths, finer = divmod(seconds, 36)
        if finer or hundredths > 59:
            return
        if hundredths:
            clocks[cell] = hours, hundredths
    if table.options.hours == "minutes":
        spelled = {cell: f"{hours}:{minutes:02}" for cell, (hours, minutes) in clocks.items()}
        column.cells = [spelled.get(cell, cell) for cell in column.cells]
    elif _look_like_minutes([clocks[cell][1] for cell in column.cells if cell in clocks]):
        cell, (hours, minutes) = next(iter(clocks.items()))
        parts = {"hours": hours, "minutes": minutes}
        raise Unanswered(
            "hours",
            _("How long is “%(cell)s” under “%(column)s”?")
            % {"cell": text_of(cell), "column": column.label},
            {
                "minutes": _("%(hours)s h %(minutes)s min: those are minutes") % parts,
                "decimal": _("%(hours)s h %(minutes)s min: that is a decimal number")
                % (parts | {"minutes": round(minutes * 0.6)}),
            },
        )


def _as_decimal(cell: Cell) -> int:
    """Seconds in a bare number of hours, and 0 for any other cell."""
    try:
        return (
            _BARE.fullmatch(unicodedata.normalize("NFKC", text_of(cell))) and seconds_of(cell)
        ) or 0
    except (ValueError, ArithmeticError):
        return 0  # reported when the column is read


def _look_like_minutes(fractions: list[int]) -> bool:
    quarters = sum(fraction in _QUARTERS for fraction in fractions)
    rounded = all(fraction % 5 == 0 for fraction in fractions)
    mostly_quarters = rounded and quarters >= max(2, len(fractions) / 2)
    return mostly_quarters or len(set(fractions)) >= _TOO_MANY_FOR_CHANCE
