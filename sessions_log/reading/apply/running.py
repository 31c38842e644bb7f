"""A running total or a bankroll as the only result: each row's is the change since the last."""

from itertools import pairwise

from django.utils.translation import gettext as _

from sessions_log.reading.apply.movements import transfers_of
from sessions_log.reading.cells.amounts import amount_or_none
from sessions_log.reading.result import Reading
from sessions_log.reading.roles import RESULTS, RUNNING, Role
from sessions_log.reading.rows import Session
from sessions_log.reading.table import Amounts, Table


def changes(table: Table, drafts: list[Session], reading: Reading) -> Amounts | None:
    column = table.column(*RESULTS)
    if column is None or table.role(column) not in RUNNING:
        return None
    before: int | None = 0
    moved = [0] * len(table)
    if table.role(column) is Role.BALANCE:
        rows = zip(transfers_of(table), table.amounts(table.column(Role.RAKEBACK)), strict=True)
        moved = [sum(transfers) + (rakeback or 0) for transfers, rakeback in rows]
        before = amount_or_none(table.mapping.opening, table.notation.decimal_mark)
    rules = [_("Each result is the change in “%(column)s” since the row before.")]
    if before is None:
        rules.append(_("The oldest amount in “%(column)s” is the start, and no result."))
    reading.rules += [rule % {"column": column.label} for rule in rules]
    totals, yearly = table.amounts(column), "ytd" in column.header.key
    found: Amounts = [None] * len(table)
    forwards = sum((b.date > a.date) - (b.date < a.date) for a, b in pairwise(drafts)) >= 0
    year = pending = 0
    for index in range(len(drafts))[:: 1 if forwards else -1]:
        pending += moved[index]
        if (total := totals[index]) is None:
            continue
        if yearly and drafts[index].date.year > year:
            year, before = drafts[index].date.year, 0
        found[index] = None if before is None else total - before - pending
        before, pending = total, 0
    return found
