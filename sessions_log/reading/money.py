"""From a sheet's amounts to each session's buy-in and cash-out, or to its result alone."""

from functools import reduce

from django.utils.translation import gettext as _

from sessions_log.reading import signs
from sessions_log.reading.files.sheet import UNCACHED
from sessions_log.reading.options import Unanswered
from sessions_log.reading.roles import COSTS, PAYOUTS, RUNNING, Role, role_labels
from sessions_log.reading.rows import Kind, Session, set_each
from sessions_log.reading.table import Cells, Table

Amounts = list[int | None]

_OPEN_AT_ONCE = 2  # more blank cash-outs than this, and no 0, may be how losses were written


def outflows(table: Table, role: Role) -> Amounts:
    """Amounts paid, which some sheets write as negative throughout."""
    columns = [_paid(table, column) for column in table.columns if column.role is role]
    return reduce(_plus, columns) if columns else [None] * len(table)


def _paid(table: Table, column: Cells) -> Amounts:
    amounts = table.amounts(column)
    if max(filter(None, amounts), default=0) < 0:
        return [amount and -amount for amount in amounts]
    return _never_negative(table, column)


def _never_negative(table: Table, column: Cells | None) -> Amounts:
    amounts = table.amounts(column)
    if column and min(filter(None, amounts), default=0) < 0:
        for row, amount in zip(table.row_numbers, amounts, strict=True):
            if amount and amount < 0:
                table.report(row, column, _("This amount cannot be negative."))
    return amounts


def _first_of(preferred: Amounts, fallback: Amounts) -> Amounts:
    return [b if a is None else a for a, b in zip(preferred, fallback, strict=True)]


def _plus(amounts: Amounts, more: Amounts) -> Amounts:
    return [(a or 0) + b if b else a for a, b in zip(amounts, more, strict=True)]


def costs(table: Table) -> Amounts:
    """Everything put in. A total paid wins over the parts."""
    total = table.column(Role.TOTAL_PAID)
    if total and not table.column(Role.BUY_IN):
        return outflows(table, Role.TOTAL_PAID)
    amounts = prices = outflows(table, Role.BUY_IN)
    if table.column(Role.FEE):
        amounts = _plus(amounts, outflows(table, Role.FEE))
    if table.column(Role.REBUY_PRICE):
        amounts = _plus(amounts, _priced_rebuys(table))
    elif counted := table.column(Role.ENTRY_COUNT, Role.REBUY_COUNT):
        first = counted.role is Role.REBUY_COUNT
        counts = zip(amounts, table.counts(counted, essential=True), strict=True)
        amounts = [one and one * max(1, (count or 0) + first) for one, count in counts]
    if add_ons := table.column(Role.ADD_ON_COUNT):
        counts = zip(prices, table.counts(add_ons, essential=True), strict=True)
        amounts = _plus(amounts, [one and one * (count or 0) for one, count in counts])
    for role in (Role.REBUY_COST, Role.ADD_ON):
        if table.column(role):
            amounts = _plus(amounts, outflows(table, role))
    return _first_of(outflows(table, Role.TOTAL_PAID), amounts) if total else amounts


def _priced_rebuys(table: Table) -> Amounts:
    prices = outflows(table, Role.REBUY_PRICE)
    if not (counted := table.column(Role.REBUYS_INCLUDED, Role.REBUY_COUNT)):
        return prices
    rows = zip(prices, table.counts(counted, essential=True), strict=True)
    return [price and price * (count or 0) for price, count in rows]


def payouts(table: Table) -> Amounts:
    amounts = _never_negative(table, table.column(*PAYOUTS))
    if table.column(Role.CASH_OUT) and table.column(Role.PRIZE):
        rows = zip(amounts, _never_negative(table, table.column(Role.PRIZE)), strict=True)
        amounts = [out if out or prize is None else prize for out, prize in rows]
    if on_top := table.column(Role.BOUNTIES_ON_TOP):
        amounts = _plus(amounts, _never_negative(table, on_top))
    for column in _more_won(table) if table.column(*PAYOUTS) else ():
        amounts = _plus(amounts, _never_negative(table, column))
    return amounts


def _more_won(table: Table) -> list[Cells]:
    return [column for column in table.columns if column.role is Role.MORE_WON]


def stated_results(table: Table) -> Amounts:
    """What the file says that each row won, before expenses and staking."""
    net, gross = table.column(Role.NET, *RUNNING), table.column(Role.GROSS)
    # Beside a buy-in and a cash-out the net is only a check, so a bad one costs no row.
    essential = not (table.column(*COSTS) and table.column(*PAYOUTS))
    amounts = table.amounts(net, essential)
    if loss := table.column(Role.LOSS):
        amounts = _plus(amounts, [lost and -abs(lost) for lost in table.amounts(loss, essential)])
    if outcome := table.column(Role.OUTCOME):
        amounts = signs.signed(table, outcome, amounts)
    for column in () if table.column(*PAYOUTS) else _more_won(table):
        amounts = _plus(amounts, table.amounts(column))
    if table.column(Role.EXPENSES, Role.STAKING):
        staking = table.amounts(table.column(Role.STAKING))
        rows = zip(amounts, outflows(table, Role.EXPENSES), staking, strict=True)
        amounts = [
            a if a is None else a + (spent or 0) - (staked or 0) for a, spent, staked in rows
        ]
    return _first_of(amounts, table.amounts(gross, essential)) if gross else amounts


def rows_that_add_up(table: Table) -> int:
    rows = zip(costs(table), payouts(table), stated_results(table), strict=True)
    return sum(cost is not None and (paid or 0) - cost == result for cost, paid, result in rows)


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
    paid_in, paid_out = costs(table), payouts(table)
    blank_is_lost = _blank_is_lost(table, paid_in, paid_out)
    buy_in_label = role_labels()[Role.BUY_IN]
    prizes = table.column(Role.PRIZE) is not None
    for session, cost, payout, result in zip(sessions, paid_in, paid_out, results, strict=True):
        if cost is not None and payout is not None:
            session.buy_in, session.cash_out = cost, payout
        elif result is None:
            lost = cost is not None and (
                blank_is_lost or (prizes and session.kind is Kind.TOURNAMENT)
            )
            session.buy_in, session.cash_out = cost, 0 if lost else payout
        elif cost is not None and cost + result >= 0:
            session.buy_in, session.cash_out = cost, cost + result
        elif payout is not None and payout >= result:
            session.buy_in, session.cash_out = payout - result, payout
        else:
            session.result = result
            if cost:  # less than was lost, so not all that was put in
                table.remark(session.row, buy_in_label, f"{cost / 100:.2f}")


def _blank_is_lost(table: Table, paid_in: Amounts, paid_out: Amounts) -> bool:
    column = table.column(*PAYOUTS)
    if column is None or table.options.blank_cash_out:
        return table.options.blank_cash_out == "lost"
    if column.role is Role.PRIZE:
        return True
    rows = zip(paid_in, column.cells, strict=True)
    blanks = sum(cost is not None and cell in ("", "-") for cost, cell in rows)
    if blanks <= _OPEN_AT_ONCE or 0 in paid_out or table.column(Role.NET, Role.GROSS):
        return False
    raise Unanswered(
        "blank_cash_out",
        _("%(count)s rows have a buy-in and nothing under “%(column)s”. What does that mean?")
        % {"count": blanks, "column": column.label},
        {"lost": _("The buy-in was lost"), "open": _("The session is still open")},
    )


def forget_uncached_results(table: Table) -> None:
    """A net that is a formula over the row's other cells needs no saved value."""
    if table.column(*COSTS) and table.column(*PAYOUTS):
        for column in table.columns:
            if column.role in (Role.NET, Role.GROSS):
                column.cells = ["" if cell == UNCACHED else cell for cell in column.cells]
