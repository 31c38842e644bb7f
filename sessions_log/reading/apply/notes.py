"""Each row's note: the player's own words, then every cell that has no other home."""

from sessions_log.reading.cells import words
from sessions_log.reading.grid import Cells
from sessions_log.reading.roles import Role
from sessions_log.reading.table import Table

_PARTS_OF_TOTAL = (Role.BUY_IN, Role.FEE, Role.REBUY_COST, Role.REBUY_PRICE, Role.ADD_ON)


def homeless(table: Table, columns: list[Cells]) -> list[str]:
    """For each row, those of these columns' cells that no field of a session holds."""
    texts = [found for column in columns if (found := _homeless(table, column))]
    if not (texts or table.remarks):
        return [""] * len(table)
    rows = zip(table.row_numbers, *texts, strict=True)
    return ["; ".join(filter(None, said + table.remarks.get(row, []))) for row, *said in rows]


def _homeless(table: Table, column: Cells) -> list[str]:
    def labelled(text: str) -> str:
        if not text or text in table.mapping.unused:
            return ""
        return f"{column.label}: {text}" if column.header.key else text

    role = table.role(column)
    if role in (Role.KIND, Role.LIVE):  # "PKO" says more than that it was a tournament
        return table.meanings(column, lambda t: "" if words.says_only_kind(t) else labelled(t))
    outvoted = role in _PARTS_OF_TOTAL and table.column(Role.TOTAL_PAID)
    return table.meanings(column, labelled) if role is Role.EXTRA or outvoted else []


def joined(note: str, more: str) -> str:
    return f"{note}\n{more}" if note and more else note or more
