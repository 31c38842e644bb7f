"""Columns that sum the rows so far. Read as each row's own amount, they count it many times."""

import re
from collections.abc import Iterable
from itertools import pairwise
from math import log
from statistics import pvariance

from django.utils.translation import gettext as _

from sessions_log.reading.grid import Cells
from sessions_log.reading.mapping import Reason
from sessions_log.reading.roles import COSTS, PAYOUTS, RUNNING, Role
from sessions_log.reading.suggest.proposal import Proposal
from sessions_log.reading.vocabulary import Vague

_ROWS, _ROWS_MEASURED, _COLUMNS = 60, 300, 20
_ODDS = log(30)  # by which one reading must be likelier than the other
_UNLIKELY_STREAK = 10
_RESULTS = (Role.NET, Role.GROSS, Vague.RESULT, Vague.WINNINGS)
_ADDED = (*COSTS, *PAYOUTS, Role.HOURS, Role.HANDS, Role.EXPENSES)


def says_profit(column: Cells) -> bool:
    return bool(re.search(r"profit|net|lucro|beneficio|result|^pn?l|pn?l$", column.header.key))


def sums(
    proposal: Proposal, total: Cells, *parts: Cells, less: Iterable[Cells] = ()
) -> bool | None:
    """Whether `total` moves by the parts, down the sheet or up it. None if it only seems to."""
    amounts = proposal.rows(total, *parts, *less, first=_ROWS)
    last = len(parts) + 1
    rows = [(row[0], sum(row[1:last]) - abs(sum(row[last:]))) for row in amounts if row[0]]
    found: bool | None = False
    for forwards in (True, False):
        moves = [(b - a, q) if forwards else (a - b, p) for (a, p), (b, q) in pairwise(rows)]
        steps = [moved == part for moved, part in moves if moved or part]
        at_first, mostly = all(steps[:2]), sum(steps) >= 0.8 * len(steps)
        if steps[1:] and at_first and mostly:
            return True
        starts_at_zero = steps and len({*rows[0 if forwards else -1]}) == 1
        if (at_first or mostly) and (steps[1:] or starts_at_zero):
            found = None
    return found


def leave_out_sums(proposal: Proposal) -> None:
    """Of "Prize" and a "Total prize" that sums it, the first is the row's, whatever their names."""
    for total in proposal.open(*_RESULTS, *_ADDED)[:_COLUMNS]:
        meaning = proposal.meaning(total)
        is_result = meaning in _RESULTS
        if not (is_result or "total" in total.header.key) or not proposal.numbers(total):
            continue
        alike = proposal.open(*_RESULTS, None) if is_result else proposal.open(meaning)
        parts = [each for each in alike[:_COLUMNS] if each is not total and proposal.numbers(each)]
        verdicts = [sums(proposal, total, each) for each in parts]
        if True in verdicts and not proposal.meaning(part := parts[verdicts.index(True)]):
            proposal.meanings[part.label] = Role.NET
        costs = proposal.open(Role.BUY_IN, Role.REBUY_COST, Role.FEE, Role.ADD_ON)
        if meaning is Role.TOTAL_PAID and costs:
            verdicts.append(sums(proposal, total, *costs))
        elif is_result and (payouts := proposal.open(*PAYOUTS)):
            verdicts.append(sums(proposal, total, payouts[0], less=costs))
        values = proposal.numbers(total)[:_ROWS]
        # A player who moves up, or a sheet sorted by it, also has a total that only grows.
        grows = len(set(values)) >= 5 and sorted(values) in (values, values[::-1])
        if True in verdicts:
            proposal.settle(total, Role.IGNORE, Reason.FOLLOWS)
        elif not is_result and (None in verdicts or (grows and 0 not in proposal.amounts(total))):
            proposal.ask(total, Role(str(meaning)))


def doubt_lone_net(proposal: Proposal) -> None:
    """Ask about a result that nothing checks, if its name or its course is that of a sum."""
    net = proposal.column(Role.NET)
    if not net or proposal.has_both_amounts:
        return
    amounts = proposal.amounts(net)
    own = amounts if proposal.mine is None else [amounts[index] for index in proposal.mine]
    values = [*filter(None, own[:_ROWS_MEASURED])]
    others = filter(proposal.numbers, proposal.grid.columns[:_COLUMNS])
    is_checked = any(sums(proposal, each, net) for each in others if each is not net)
    is_named = proposal.reasons[net.label] in (Reason.HEADER, Reason.CELLS)
    if (
        is_named
        and not is_checked
        and values[1:]
        and _may_be_a_sum(values, "total" in net.header.key)
    ):
        proposal.reopen(net)
        proposal.ask(net, Role.NET, *RUNNING)
    elif len(values) >= _UNLIKELY_STREAK and not proposal.has_negative(net):
        message = _("No row has a loss. If losses are marked only by colour, add a minus sign.")
        if not proposal.column(Role.OUTCOME, Role.LOSS, *COSTS, *PAYOUTS):
            proposal.notice(net, message)


def _may_be_a_sum(values: list[int], says_total: bool) -> bool:
    """By how much likelier the steps are than the values, as normal results around 0."""
    moved = sum((b - a) ** 2 for a, b in pairwise(values))
    steps = moved + min(values[0] ** 2, values[-1] ** 2)
    odds = len(values) / 2 * log(sum(value**2 for value in values) / steps)
    # Neighbours must be closer than the rest, and not by losing the same buy-in again.
    drifts = moved < len(values) * pvariance(values) and 2 * len(set(values)) > len(values)
    return odds > -_ODDS if says_total else odds > _ODDS and drifts and len(values) > 4
