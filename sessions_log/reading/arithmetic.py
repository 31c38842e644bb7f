"""Work out how a sheet's amounts add up: are rebuys, fees and bounties inside or on top?

The sheet's own net decides. Without one, the player is asked wherever it changes a result.
"""

import re
from itertools import product

from django.utils.translation import gettext as _

from sessions_log.reading import contents, leftovers, money
from sessions_log.reading.cells import words
from sessions_log.reading.mapping import ask_role
from sessions_log.reading.roles import COSTS, PAYOUTS, Role
from sessions_log.reading.table import Cells, Table
from sessions_log.reading.vocabulary import Vague

_ROWS_TRIED = 150  # for each column in doubt
_MOST_REBUYS = 12
_SAYS_NET = ("net", "liquido")
_SHARES = re.compile(r"sold|vendid|^cotas?$|swap|staked|backed|myshare|myaction|minhaparte")
_EXTRAS = re.compile(r"(?:rebuy|reentry|reentrada|recompra|addon)s?")

# The role that a header gives, and then the others that it may turn out to have.
_READINGS = {
    Role.REBUYS_INCLUDED: (Role.REBUY_COUNT, Role.REBUY_COST),
    Role.REBUY_COST: (Role.REBUY_PRICE, Role.EXTRA),
    Role.ENTRIES_INCLUDED: (Role.ENTRY_COUNT,),
    Role.ADD_ON: (Role.ADD_ON_COUNT, Role.EXTRA),
    Role.FEE: (Role.EXTRA,),
    Role.BOUNTIES: (Role.BOUNTIES_ON_TOP, Role.EXTRA),
}


def choose_roles(table: Table) -> None:
    doubts = _doubts(table)
    best = _best_fits(table, doubts)
    for position, (column, roles) in enumerate(doubts.items()):
        fitting = [role for role in roles if any(fit[position] is role for fit in best)]
        column.role = _choose(table, column, fitting or list(roles))
        best = [fit for fit in best if fit[position] is column.role]


def report_uncounted(table: Table) -> None:
    """Columns that change what the player won, but give no amount to change it by."""
    if table.column(Role.NET, Role.GROSS, Role.STAKING):
        return
    for column in table.columns:
        if column.role is not Role.EXTRA or column.chosen:
            continue
        key = column.header.key
        if (_SHARES.search(key) and column.sample()) or (
            _EXTRAS.fullmatch(key) and any(table.meanings(column, words.yes_in))
        ):
            message = _("This column is kept in the note, and changes no amount.")
            table.report(table.header_row, column, message, skipped=False)


def _doubts(table: Table) -> dict[Cells, tuple[Role, ...]]:
    doubts: dict[Cells, tuple[Role, ...]] = {}
    for column in table.columns:
        if column.chosen or column.header.numbered:
            continue
        if column.role is Role.NET and (spent := table.column(Role.EXPENSES)):
            if any(contents.rough_amounts(spent)) and not table.column(Role.GROSS):
                doubts[column] = Role.NET, Role.GROSS
        elif column.header.meaning in (Vague.TIPS, Vague.OUTLAY):
            telling = table.column(Role.NET) or (
                column.header.meaning is Vague.OUTLAY and not table.column(Role.EXPENSES)
            )
            if telling and table.column(*PAYOUTS) and contents.holds_numbers(column):
                doubts[column] = Role.EXTRA, Role.EXPENSES
        elif column.header.meaning is Vague.RAKE and not table.column(Role.FEE, Role.TOTAL_PAID):
            if table.column(Role.BUY_IN) and any(contents.rough_amounts(column)):
                doubts[column] = Role.EXTRA, Role.FEE
        elif column.role is Role.PRIZE and _may_be_pool(table, column):
            won = () if _is_pool(table, column) else (Role.PRIZE, Role.MORE_WON)
            doubts[column] = *won, Role.EXTRA
        elif column.role in _READINGS and any(contents.rough_amounts(column)):
            is_cost = column.role is not Role.BOUNTIES
            if not is_cost or (table.column(Role.BUY_IN) and not table.column(Role.TOTAL_PAID)):
                others = (role for role in _READINGS[column.role] if _may_be(table, column, role))
                doubts[column] = column.role, *others
        elif counted := leftovers.roles_for(table, column):
            doubts[column] = Role.EXTRA, *counted
    return dict(list(doubts.items())[:6])


def _may_be_pool(table: Table, prize: Cells) -> bool:
    """A prize stands in for a cash-out of 0, unless it also rivals one or is never missing."""
    if not (cash_out := table.column(Role.CASH_OUT)):
        return False
    pairs = set(zip(cash_out.cells, prize.cells, strict=True))
    rows = [(contents.rough_amount(out), contents.rough_amount(won)) for out, won in pairs]
    rivals = any(out and won and out != won for out, won in rows)
    always = len(table) > 1 and all(won and out is not None for out, won in rows)
    return (rivals or always) and any(won and not out for out, won in rows)


def _is_pool(table: Table, prize: Cells) -> bool:
    """A "Total prize" on every row, where the winnings have a column of their own."""
    cash_out = table.column(Role.CASH_OUT)
    paid = cash_out is not None and any(contents.rough_amounts(cash_out))
    return paid and "total" in prize.header.key and all(map(contents.rough_amount, prize.cells))


def _may_be(table: Table, column: Cells, role: Role) -> bool:
    if role is Role.ENTRY_COUNT:
        return not table.column(role)
    if column.role is Role.REBUYS_INCLUDED and _has_rebuys_cost(table):
        return False  # they would be paid twice
    if role in (Role.REBUY_COUNT, Role.ADD_ON_COUNT):
        return _holds_counts(column) and not table.column(role)
    if role is Role.REBUY_PRICE:
        return _may_be_price(table, column)
    return role is Role.EXTRA or not table.column(role)


def _has_rebuys_cost(table: Table) -> bool:
    cost = table.column(Role.REBUY_PRICE, Role.REBUY_COST)
    named = cost and (cost.role is Role.REBUY_PRICE or _EXTRAS.search(cost.header.key))
    return bool(cost and named and any(contents.rough_amounts(cost)))


def _may_be_price(table: Table, column: Cells) -> bool:
    """Beside a number of rebuys, "Rebuy amount" is that of each or that of all."""
    counted, key = table.column(Role.REBUYS_INCLUDED), column.header.key
    if not (counted and _EXTRAS.search(key) and _holds_counts(counted)) or "total" in key:
        return False
    rows = set(zip(column.cells, counted.cells, strict=True))
    return any(contents.rough_amount(a) and contents.rough_amount(n) != 100 for a, n in rows)


def _holds_counts(column: Cells) -> bool:
    amounts = contents.rough_amounts(column)
    return all(amount % 100 == 0 and 0 <= amount <= _MOST_REBUYS * 100 for amount in amounts)


def _best_fits(table: Table, doubts: dict[Cells, tuple[Role, ...]]) -> list[tuple[Role, ...]]:
    """The sets of roles under which most rows come to the sheet's own net."""
    if not (doubts and table.column(Role.NET, Role.GROSS) and table.column(*COSTS)):
        return []
    telling: set[int] = set()
    for column in doubts:
        cells = (table.column(Role.EXPENSES) or column if column.role is Role.NET else column).cells
        filled = [index for index, cell in enumerate(cells) if cell not in ("", "0", 0)]
        telling.update(filled[:: len(filled) // _ROWS_TRIED + 1])
    trial = table.excerpt(sorted(telling))
    columns = [trial.columns[table.columns.index(column)] for column in doubts]
    scores = {}
    for roles in product(*doubts.values()):
        for column, role in zip(columns, roles, strict=True):
            column.role = role
        scores[roles] = money.rows_that_add_up(trial)
    top = max(scores.values())
    return [roles for roles, score in scores.items() if score == top > 0]


def _choose(table: Table, column: Cells, roles: list[Role]) -> Role:
    """Among roles that the sheet's own net does not tell apart."""
    if Role.GROSS in roles[1:]:
        decided = table.column(*PAYOUTS) or any(word in column.header.key for word in _SAYS_NET)
        if not decided:
            raise ask_role(column, *roles)
    elif Role.MORE_WON in roles and not table.column(*PAYOUTS):
        raise ask_role(column, *roles)  # the net cannot check what is added to it
    elif Role.PRIZE in roles and Role.EXTRA in roles:
        raise ask_role(column, *roles)  # the rows that would tell have no net
    elif len(roles) > 1 and not table.column(Role.NET, Role.GROSS):
        if Role.REBUY_PRICE in roles:
            raise ask_role(column, Role.REBUY_PRICE, Role.REBUY_COST)
        if not _holds_counts(column):
            if Role.REBUY_COST in roles and roles[0] is not Role.EXTRA:
                return Role.REBUY_COST
            if roles[0] is Role.ADD_ON:
                return Role.ADD_ON
            if roles[0] is Role.BOUNTIES and _exceeds_payout(table, column):
                return Role.BOUNTIES_ON_TOP
        if roles[0] not in (Role.FEE, Role.REBUY_COST):
            raise ask_role(column, *roles)
    return roles[0]


def _exceeds_payout(table: Table, bounties: Cells) -> bool:
    payout = table.column(*PAYOUTS)
    rows = zip(bounties.cells, payout.cells, strict=True) if payout else ()
    return any((contents.rough_amount(a) or 0) > (contents.rough_amount(b) or 0) for a, b in rows)
