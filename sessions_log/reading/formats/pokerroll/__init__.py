"""PokerRoll's own workbook and CSV, in any of its languages, also after a player has typed in them.

It is no `Format`, as its rows have wallets and it takes its currency from another sheet. It reads
a row as the workbook's formulas do: by which cells are filled.
"""

from notation.currencies import WITHOUT_CENTS
from sessions_log.own_files.columns import HEADERS
from sessions_log.reading import checks
from sessions_log.reading.files.sheet import Sheet
from sessions_log.reading.formats.pokerroll import rows, wallets
from sessions_log.reading.formats.pokerroll.columns import Columns
from sessions_log.reading.options import Options, Unanswered
from sessions_log.reading.result import Reading

_TOP_ROWS = 60


def read(sheets: list[Sheet], options: Options) -> Reading | None:
    """None for any other file, and for one whose columns the player has given other uses."""
    logs = [each for each in sheets if any(HEADERS["id"] in r for r in each.rows[:_TOP_ROWS])]
    if len(logs) != 1 or not (columns := Columns(logs[0], options)).is_a_log:
        return None
    others = [sheet for sheet in sheets if sheet is not logs[0]]
    reading = Reading("pokerroll", "PokerRoll", sheets=[logs[0].name] if logs[0].name else [])
    try:
        account = wallets.account_in(others, columns, reading)
        rows.fill(columns, account, reading)
    except Unanswered as unanswered:
        reading = Reading(reading.format, reading.format_title, unanswered.question, reading.sheets)
    reading.columns = columns.described()
    if not reading.question:
        account.finish(reading)
        if not reading.wallets:
            _compare_totals(others, columns, account.currency, reading)
    return reading


def _compare_totals(sheets: list[Sheet], columns: Columns, currency: str, reading: Reading) -> None:
    checks.add_from_summaries(sheets[:1], reading, columns.table.options)
    unlike = {"bankroll": columns["left_out"], "hourly": currency in WITHOUT_CENTS}
    reading.checks = [check for check in reading.checks if not unlike.get(check.figure)]
