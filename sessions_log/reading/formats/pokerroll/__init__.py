"""PokerRoll's own workbook and CSV, in any of its languages, also after a player has typed in them.

Its rows have wallets, and it takes its currency from another sheet, so it has steps of its own.
They read a row as the workbook's formulas do: by which cells are filled.
"""

from notation.currencies import WITHOUT_CENTS
from sessions_log.reading import reconcile
from sessions_log.reading.files.sheet import Sheet
from sessions_log.reading.formats.format import Format
from sessions_log.reading.formats.pokerroll import rows, wallets
from sessions_log.reading.formats.pokerroll.columns import ROLES, Columns, key_of_column
from sessions_log.reading.grid import Cells, Grid
from sessions_log.reading.result import Reading
from sessions_log.reading.roles import SHARED, Role
from sessions_log.reading.table import Table


class PokerRoll(Format):
    name = "pokerroll"
    title = "PokerRoll"
    known_roles = SHARED | {*ROLES.values()}  # with any other, it is read as a player's own sheet

    def recognises(self, grid: Grid) -> bool:
        keys = set(map(key_of_column, grid.columns))
        # Also without its ids: read as any other sheet, a stable's rows would be the player's own.
        return {"date", "type"} <= keys and ("id" in keys or {"whose", "wallet"} <= keys)

    def role_of(self, column: Cells) -> Role:
        key = key_of_column(column)
        return ROLES.get(key, Role.IGNORE) if key else Role.EXTRA

    def is_listed(self, column: Cells) -> bool:
        """Not so the workings, and the columns that are read but have no role to choose."""
        return key_of_column(column) in ("", *ROLES)

    def read(self, table: Table, others: list[Sheet], reading: Reading) -> None:
        columns = Columns(table)
        account = wallets.account_in(others, columns, reading)
        rows.fill(columns, account, reading)
        account.finish(reading)
        if not reading.wallets:
            reconcile.add_from_summaries(others[:1], reading, table.options)
            unlike = {"bankroll": columns["left_out"], "hourly": account.currency in WITHOUT_CENTS}
            reading.checks = [check for check in reading.checks if not unlike.get(check.figure)]
