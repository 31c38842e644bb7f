"""Columns that sum the rows so far. Read as each row's own amount, they count it many times."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import fmean

from django.utils.translation import gettext as _

from sessions_log.reading import contents
from sessions_log.reading.cells.amounts import hundredths_of
from sessions_log.reading.files.sheet import Cell
from sessions_log.reading.mapping import ask_role, assign
from sessions_log.reading.money import Amounts
from sessions_log.reading.movements import transfers_of
from sessions_log.reading.roles import COSTS, PAYOUTS, RESULTS, RUNNING, TRANSFERS, Role
from sessions_log.reading.rows import Session
from sessions_log.reading.table import Cells, Table

_ROWS_COMPARED = 40
_ROWS_MEASURED = 300
_ADDED = (*COSTS, *PAYOUTS, Role.HOURS, Role.HANDS, Role.EXPENSES)
_SAYS_PROFIT = re.compile(r"profit|net|lucro|beneficio|result|^pn?l|pn?l$")


def _top(column: Cells) -> Amounts:
    return list(map(contents.rough_amount, column.cells[:_ROWS_COMPARED]))


def _sums(totals: Amounts, parts: Amounts) -> bool:
    """Whether the first moves by the second, down the sheet or up it. A slip or two is allowed."""
    rows = [(total, part or 0) for total, part in zip(totals, parts, strict=True) if total]
    for ordered in (rows, rows[::-1]):
        steps = [(b - a, part) for (a, _part), (b, part) in pairwise(ordered) if part or a != b]
        if len(steps) > 1 and sum(step == part for step, part in steps) >= 0.8 * len(steps):
            return True
    return False


def is_sum_of(total: Cells, part: Cells) -> bool:
    return total is not part and _sums(_top(total), _top(part))


def prefer_parts(table: Table) -> None:
    """Of "Prize" and a "Total prize" that sums it, the first is the row's, whatever their ranks."""
    for total in table.columns:
        is_result = total.role in (Role.NET, Role.GROSS)
        if total.chosen or not (
            is_result or (total.role in _ADDED and "total" in total.header.key)
        ):
            continue
        parts = [each for each in table.columns if _may_be_part(each, total)]
        summed = [each for each in parts if is_sum_of(total, each)]
        if summed or (not is_result and _only_grows(total)):
            if not parts:  # a player who moves up, or a sheet sorted by it, looks the same
                raise ask_role(total, total.role, Role.IGNORE)
            role, total.role = total.role, Role.IGNORE
            for part in (summed or parts)[:1]:
                assign(table, part, role if part.role is Role.EXTRA else part.role)
    net, cost, payout = table.column(Role.NET), table.column(*COSTS), table.column(*PAYOUTS)
    if net and cost and payout:
        rows = zip(_top(cost), _top(payout), strict=True)
        if _sums(_top(net), [(out or 0) - abs(paid or 0) for paid, out in rows]):
            assign(table, net, Role.IGNORE)


def _may_be_part(column: Cells, total: Cells) -> bool:
    if total.role is Role.TOTAL_PAID:
        return column.role is Role.BUY_IN
    alike = total.role in RESULTS or column.header.meaning is total.role
    return column.role is Role.EXTRA and alike


def _only_grows(column: Cells) -> bool:
    values = [value for value in _top(column) if value is not None]
    return len(set(values)) >= 8 and sorted(values) in (values, values[::-1])


def doubt(table: Table, net: Cells) -> None:
    """Ask about a result that nothing checks, if its name or its course is that of a sum."""
    if net.chosen or any(is_sum_of(each, net) for each in table.columns):
        return
    values = [*filter(None, map(contents.rough_amount, net.cells[:_ROWS_MEASURED]))]
    named = "total" in net.header.key and len(values) > 1
    if _drifts(values) or (named and not _jumps(values)):
        raise ask_role(net, Role.NET, *RUNNING)


def _movement(values: Sequence[int]) -> int:
    """Twice the sum of squares for separate results, and a small part of it for their sum."""
    return sum((b - a) ** 2 for a, b in pairwise(values))


def _drifts(values: Sequence[int]) -> bool:
    if len(values) < 8 or 2 * len(set(values)) < len(values):  # many tournaments lose the same
        return False
    mean = fmean(values)
    return _movement(values) < 0.5 * sum((value - mean) ** 2 for value in values)


def _jumps(values: Sequence[int]) -> bool:
    return len(values) >= 12 and _movement(values) > 1.3 * sum(value**2 for value in values)


def stand_in(table: Table) -> None:
    """With no result of each row, a running one gives it."""
    free = [each for each in table.columns if not each.chosen and contents.holds_numbers(each)]
    sums = [each for each in free if each.header.running]
    amounts = table.column(*COSTS, *PAYOUTS)
    if len(sums) == 1 and not amounts and _SAYS_PROFIT.search(sums[0].header.key):
        sums[0].role = Role.RUNNING_NET
    elif sums:
        raise ask_role(sums[0], *RUNNING, Role.IGNORE)
    elif (bankroll := table.column(Role.BANKROLL)) in free and not _only_transfers(table):
        paid = (Role.CASH_OUT,) if table.column(*COSTS) else ()
        raise ask_role(bankroll, *paid, Role.BALANCE, Role.RUNNING_NET, Role.NET, Role.BANKROLL)


def _only_transfers(table: Table) -> bool:
    if not table.column(*TRANSFERS):
        return False
    trial = table.excerpt(range(min(len(table), _ROWS_COMPARED)))
    return all(transfers_of(trial)[1:])


def take_changes(table: Table, drafts: list[Session], opening: Cell) -> list[str]:
    """Make a running column's amounts those of each row. Gives the rule that was followed."""
    column = table.column(*RESULTS)
    if column is None or column.role not in RUNNING:
        return []
    totals = table.amounts(column)
    before: int | None = 0
    moved = [0] * len(table)
    if column.role is Role.BALANCE:
        rows = zip(transfers_of(table), table.amounts(table.column(Role.RAKEBACK)), strict=True)
        moved = [sum(transfers) + (rakeback or 0) for transfers, rakeback in rows]
        before = _opening(table, column, opening)
    knows_start = before is not None
    yearly = "ytd" in column.header.key
    changes: Amounts = [None] * len(table)
    year = pending = 0
    for index in _oldest_first(drafts):
        pending += moved[index]
        if (total := totals[index]) is None:
            continue
        if yearly and drafts[index].date.year > year:
            year, before = drafts[index].date.year, 0
        changes[index] = None if before is None else total - before - pending
        before, pending = total, 0
    column.amounts = changes
    rules = [_("Each result is the change in “%(column)s” since the row before.")]
    if not knows_start:
        rules.append(_("The oldest amount in “%(column)s” is the start, and no result."))
    return [rule % {"column": column.label} for rule in rules]


def _opening(table: Table, column: Cells, cell: Cell) -> int | None:
    try:
        return hundredths_of(cell, table.decimal_mark(replace(column, cells=[cell])))
    except ValueError:
        return None


def _oldest_first(drafts: list[Session]) -> range:
    forwards = sum((b.date > a.date) - (b.date < a.date) for a, b in pairwise(drafts)) >= 0
    return range(len(drafts))[:: 1 if forwards else -1]
