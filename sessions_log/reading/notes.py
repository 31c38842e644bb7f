"""Each row's note: the player's own words, then every cell that has no other home."""

from sessions_log.reading.cells import words
from sessions_log.reading.roles import Role
from sessions_log.reading.rows import Session
from sessions_log.reading.table import Cells, Table

_PARTS_OF_TOTAL = (Role.BUY_IN, Role.FEE, Role.REBUY_COST, Role.REBUY_PRICE, Role.ADD_ON)


def fill(table: Table, sessions: list[Session]) -> None:
    for column in table.columns:
        if column.role is Role.NOTES:
            for session, text in zip(sessions, table.texts(column), strict=True):
                if text:
                    session.notes = f"{session.notes}\n{text}" if session.notes else text
    homeless = [texts for column in table.columns if (texts := _homeless(table, column))]
    if not (homeless or table.remarks):
        return
    for session, *texts in zip(sessions, *homeless, strict=True):
        if extra := "; ".join(filter(None, texts + table.remarks.get(session.row, []))):
            session.notes = f"{session.notes}\n{extra}" if session.notes else extra


def _homeless(table: Table, column: Cells) -> list[str]:
    def labelled(text: str) -> str:
        return f"{column.label}: {text}" if text and column.header.key else text

    if column.role in (Role.KIND, Role.LIVE):  # "PKO" says more than that it was a tournament
        return table.meanings(column, lambda t: "" if words.says_only_kind(t) else labelled(t))
    outvoted = column.role in _PARTS_OF_TOTAL and table.column(Role.TOTAL_PAID)
    return table.meanings(column, labelled) if column.role is Role.EXTRA or outvoted else []
