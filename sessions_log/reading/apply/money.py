"""From a sheet's amounts to each session's buy-in and cash-out, or to its result alone."""

from functools import reduce
from itertools import pairwise

from django.utils.translation import gettext as _

from sessions_log.reading.apply.movements import transfers_of
from sessions_log.reading.cells import words
from sessions_log.reading.cells.amounts import amount_or_none
from sessions_log.reading.cells.text import is_blank
from sessions_log.reading.grid import Cells
from sessions_log.reading.result import Reading
from sessions_log.reading.roles import PAYOUTS, RESULTS, RUNNING, Role
from sessions_log.reading.rows import Kind, Session, set_each
from sessions_log.reading.table import Amounts, Table, first_of


def outflows(table: Table, *roles: Role) -> Amounts:
    """Amounts paid, which some sheets write as negative throughout."""
    columns = [_paid(table, column) for column in table.every(*roles)]
    return reduce(_plus, columns) if columns else [None] * len(table)


def _paid(table: Table, column: Cells) -> Amounts:
    amounts = table.amounts(column)
    if max(filter(None, amounts), default=0) < 0:
        return [amount and -amount for amount in amounts]
    return _never_negative(table, column)


def _never_negative(table: Table, column: Cells | None) -> Amounts:
    amounts = table.amounts(column)
    if min(filter(None, amounts), default=0) < 0:
        for row, amount in zip(table.row_numbers, amounts, strict=True):
            if amount and amount < 0:
                table.report(row, column, _("This amount cannot be negative."))
    return amounts


def _plus(amounts: Amounts, more: Amounts) -> Amounts:
    return [(a or 0) + b if b else a for a, b in zip(amounts, more, strict=True)]


def _times(table: Table, prices: Amounts, counted: Cells, more: int = 0, least: int = 0) -> Amounts:
    rows = zip(prices, table.counts(counted, essential=True), strict=True)
    return [price and price * max(least, (count or 0) + more) for price, count in rows]


def costs(table: Table) -> Amounts:
    """Everything put in. A total paid wins over the parts."""
    total = table.column(Role.TOTAL_PAID)
    if total and not table.column(Role.BUY_IN):
        return outflows(table, Role.TOTAL_PAID)
    amounts = outflows(table, Role.BUY_IN, Role.FEE)
    if table.column(Role.REBUY_PRICE):
        rebuys = outflows(table, Role.REBUY_PRICE)
        counted = table.column(Role.REBUYS_INCLUDED, Role.REBUY_COUNT)
        amounts = _plus(amounts, _times(table, rebuys, counted) if counted else rebuys)
    elif counted := table.column(Role.ENTRY_COUNT, Role.REBUY_COUNT):
        amounts = _times(table, amounts, counted, table.role(counted) is Role.REBUY_COUNT, least=1)
    if add_ons := table.column(Role.ADD_ON_COUNT):
        amounts = _plus(amounts, _times(table, outflows(table, Role.BUY_IN), add_ons))
    if table.column(Role.REBUY_COST, Role.ADD_ON):
        amounts = _plus(amounts, outflows(table, Role.REBUY_COST, Role.ADD_ON))
    return first_of(outflows(table, Role.TOTAL_PAID), amounts) if total else amounts


def payouts(table: Table) -> Amounts:
    first, prizes = table.column(*PAYOUTS), table.every(*PAYOUTS)[1:]
    amounts = _never_negative(table, first)
    for column in prizes:
        rows = zip(amounts, _never_negative(table, column), strict=True)
        amounts = [out if out or prize is None else prize for out, prize in rows]
    for column in table.every(Role.BOUNTIES_ON_TOP, *[Role.MORE_WON] * bool(first)):
        amounts = _plus(amounts, _never_negative(table, column))
    return amounts


def running_changes(table: Table, drafts: list[Session], reading: Reading) -> Amounts | None:
    """Where a running total or a bankroll is the only result, each row's change since the last."""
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


def stated_results(table: Table, changes: Amounts | None = None) -> Amounts:
    """What the file says that each row won, before expenses and staking.

    `changes` are those of a running column, where that stands in for the net.
    """
    # Beside a buy-in and a cash-out the net is only a check, so a bad one costs no row.
    essential = not table.has_both_amounts
    amounts = changes or table.amounts(table.column(Role.NET, *RUNNING), essential)
    if loss := table.column(Role.LOSS):
        amounts = _plus(amounts, [lost and -abs(lost) for lost in table.amounts(loss, essential)])
    if outcome := table.column(Role.OUTCOME):
        amounts = _signed(table, outcome, amounts)
    if table.column(Role.EXPENSES, Role.STAKING):
        staking = table.amounts(table.column(Role.STAKING))
        rows = zip(amounts, outflows(table, Role.EXPENSES), staking, strict=True)
        amounts = [
            net if net is None else net + (paid or 0) - (got or 0) for net, paid, got in rows
        ]
    if gross := table.column(Role.GROSS):
        before = table.amounts(gross, essential)
        amounts = first_of(amounts, _signed(table, outcome, before) if outcome else before)
    for column in () if table.column(*PAYOUTS) else table.every(Role.MORE_WON):
        amounts = _plus(amounts, table.amounts(column))
    return amounts


def _signed(table: Table, outcome: Cells, amounts: Amounts) -> Amounts:
    """For sheets that write results without a sign, and say in another column which were lost."""
    won = table.meanings(outcome, words.outcome_reader(outcome.header.key))
    if min(filter(None, amounts), default=0) >= 0 and not table.column(*PAYOUTS):
        moved = table.meanings(outcome, words.movement_in)
        rows = zip(table.row_numbers, outcome.cells, amounts, won, moved, strict=True)
        for row, cell, amount, said, kind in rows:
            if amount and said is None and not (kind or is_blank(cell)):
                message = _("“%(cell)s” does not say whether this was won or lost.")
                table.report(row, outcome, message % {"cell": cell})
    signs = zip(amounts, won, strict=True)
    return [-abs(amount) if amount and said is False else amount for amount, said in signs]


def fill(table: Table, sessions: list[Session], results: Amounts) -> None:
    for role, attribute in (Role.RAKEBACK, "rakeback"), (Role.STAKING, "staking"):
        if column := table.column(role):
            set_each(sessions, attribute, table.amounts(column))
    if table.column(Role.EXPENSES):
        set_each(sessions, "expenses", outflows(table, Role.EXPENSES))
    if column := table.column(Role.BOUNTIES, Role.BOUNTIES_ON_TOP):
        set_each(sessions, "bounties", _never_negative(table, column))
    if column := table.column(Role.TICKET):
        set_each(sessions, "ticket", _never_negative(table, column))
    prizes = table.column(Role.PRIZE) is not None
    rows = zip(sessions, costs(table), payouts(table), results, strict=True)
    for session, cost, payout, result in rows:
        if cost is not None and payout is not None:
            session.buy_in, session.cash_out = cost, payout
        elif result is None:
            lost = table.mapping.blank_is_lost or (prizes and session.kind is Kind.TOURNAMENT)
            session.buy_in, session.cash_out = cost, 0 if lost and cost is not None else payout
        elif cost is not None and cost + result >= 0:
            session.buy_in, session.cash_out = cost, cost + result
        elif payout is not None and payout >= result:
            session.buy_in, session.cash_out = payout - result, payout
        else:
            session.result = result
            if cost:  # less than was lost, so not all that was put in
                table.remark(session.row, str(Role.BUY_IN.label), f"{cost / 100:.2f}")
