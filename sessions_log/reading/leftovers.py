"""Columns that sound like money and have no role. Left in the note, they would go uncounted."""

import re

from sessions_log.reading import contents, running
from sessions_log.reading.cells import words
from sessions_log.reading.roles import COSTS, PAYOUTS, Role
from sessions_log.reading.table import Cells, Table

_PAID = re.compile(r"buyin|rebuy|reentr|recompra|addon|addedon|reload|topup|invest|^gasto$")
_KNOCKOUTS = re.compile(r"knockout|^p?kos?(?:total)?$")  # beside bounties, their number
_RECEIVED = re.compile(
    rf"cashout|prize|premi[oa]|bount|winnings|payout|jackpot|highhand|ganho|{_KNOCKOUTS.pattern}"
)
_RESULT = re.compile(
    r"profit|lucro|result|^net(?!work)|net$|pnl|winloss|winnings|ganho|^(?:amount|valor).?$"
)
_NOT_THE_PLAYERS = re.compile(
    r"pool|gtd|guarant|garanti|^ev|ev$|expect|esperad|adj|showdown|^m(?:in|ax)|goal|target|meta"
    r"|1st|first|^topp|level|rate|count|^num|^no|qtd|^total|hands$|spots|places"
    r"|premiados|faixa|drop|buyinswon|emreais|(?:prize|payout|premi[a-z]+)s?total$"
)
_SUMS_RESULTS = re.compile(r"total$|daily|weekly|monthly|diario|mensal|d[oa](?:dia|semana|mes)")
_CHIPS = re.compile(r"chips|fichas")
_MOST_BUY_INS = 10  # more chips than this many times the buy-in are a tournament's


def roles_for(table: Table, column: Cells) -> tuple[Role, ...]:
    """What it may be besides a note; nothing if it cannot change a result."""
    key = column.header.key
    if column.role is not Role.EXTRA or column.beside or {"%", "#"} & set(column.label):
        return ()
    if _NOT_THE_PLAYERS.search(key) or (_KNOCKOUTS.search(key) and table.column(Role.BOUNTIES)):
        return ()
    cost, payout = table.column(*COSTS), table.column(*PAYOUTS)
    net = table.column(Role.NET, Role.GROSS)
    if _CHIPS.search(key) and not (
        cost and contents.typical(column) <= _MOST_BUY_INS * abs(contents.typical(cost))
    ):
        return ()
    if cost and payout and _PAID.search(key) and not table.column(Role.TOTAL_PAID):
        spent = (Role.EXPENSES,) if key == "gasto" else ()
        return (Role.REBUY_COST, *spent) if _is_apart(column, cost) else ()
    if cost and payout and _RECEIVED.search(key) and "total" not in payout.header.key:
        return (Role.MORE_WON,) if _is_apart(column, payout) else ()
    if (
        net
        and not (payout or _SUMS_RESULTS.search(key))
        and (_RESULT.search(key) or words.kind_in(column.label))
        and _is_apart(column, net)
    ):
        return (Role.MORE_WON, Role.TRANSFER) if _goes_its_own_way(column, net) else ()
    return ()


def _is_apart(column: Cells, counted: Cells) -> bool:
    """Whether it holds amounts, and not those of the other again, converted or summed."""
    if not (contents.holds_numbers(column) and any(contents.rough_amounts(column))):
        return False
    converted = column.header.currency not in ("", counted.header.currency or "$")
    if converted and all(bool(a) == bool(b) for a, b in _pairs(column, counted)):
        return False
    repeats = column.cells == counted.cells and column.header.key != counted.header.key
    return not (repeats or running.is_sum_of(column, counted))


def _goes_its_own_way(column: Cells, net: Cells) -> bool:
    """Another game's result does; the same result before rake or in blinds does not."""
    pairs = [(a, b) for a, b in _pairs(column, net) if a]
    if not _RESULT.search(column.header.key):  # "Spins" with no loss says how many were played
        return any(a < 0 for a, _b in pairs)
    return any(b is None for _a, b in pairs) or 7 * sum(a * (b or 0) <= 0 for a, b in pairs) > len(
        pairs
    )


def _pairs(column: Cells, other: Cells) -> list[tuple[int | None, int | None]]:
    cells = set(zip(column.cells, other.cells, strict=True))
    return [(contents.rough_amount(a), contents.rough_amount(b)) for a, b in cells]
