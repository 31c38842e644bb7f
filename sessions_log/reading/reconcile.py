"""Put the file's own nets, totals and bankroll beside ours."""

from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal

from django.utils.translation import gettext as _

from notation.currencies import to_amount
from sessions_log.reading import totals
from sessions_log.reading.cells.amounts import amount_or_none, currency_in, doubtful_among
from sessions_log.reading.cells.currencies import resolve_code
from sessions_log.reading.cells.text import is_lost, key_of, text_of
from sessions_log.reading.cells.words import names_starting_bankroll
from sessions_log.reading.files.sheet import Cell, Sheet, column_letter
from sessions_log.reading.options import SKIP, Options
from sessions_log.reading.result import Check, Difference, Figure, Problem, Reading
from sessions_log.reading.roles import Role
from sessions_log.reading.rows import Session
from sessions_log.reading.table import Table

_ROWS, _COLUMNS = 60, 40  # of a sheet, searched for labels
_LABELS: dict[Figure, str] = {
    "sessions": "sessions totalsessions sessoes totaldesessoes sesiones sessioni",
    "hours": "hours totalhours hoursplayed horas totaldehoras horasjogadas ore stunden",
    "net": "net netresult netprofit totalprofit profit resultadoliquido lucro lucrototal "
    "resultadoneto beneficiototal profittototale gesamtgewinn",
    "hourly": "hourly hourlyrate perhour taxahoraria porhora stundenlohn",
    "bankroll": "currentbankroll bancaatual bancaactual bankrollattuale aktuellebankroll",
}
_FIGURE_OF = {label: figure for figure, labels in _LABELS.items() for label in labels.split()}


def check_row(session: Session, result: int, net_decides: bool, reading: Reading) -> None:
    """Check the row against its own net. A tracker's net wins; in a sheet, the amounts do."""
    if session.buy_in is None or session.cash_out is None:
        return
    reading.rows_checked += 1
    if gap := result - (session.cash_out - session.buy_in):
        ours = session.net or 0
        reading.differences.append(Difference(session.row, ours + gap, ours, session.source))
        if net_decides:
            session.cash_out += max(gap, 0)
            session.buy_in += max(-gap, 0)
            rule = _("Where a row's amounts do not add up to its net, the tracker's net was kept.")
            if rule not in reading.rules:
                reading.rules.append(rule)


def _amount(cell: Cell, options: Options) -> int | None:
    """On its own, `2.000` is taken for thousands: money has no third decimal."""
    thousands = "," if "." in "".join(doubtful_among([cell])) else "."
    return amount_or_none(cell, options.decimal_mark.removesuffix(SKIP) or thousands)


def check_totals(tables: Sequence[Table], reading: Reading) -> None:
    """The rows of totals in the tables of one sheet, and the bankroll that it starts from."""
    first = tables[0]
    sessions = [each for each in reading.sessions if each.source == first.source]
    figures: dict[Role, Figure] = {Role.NET: "net", Role.HOURS: "hours"}
    for role, figure in figures.items():
        cells = [
            cell
            for table in tables
            for column in (table.mapping.totals.columns if table.mapping.totals else ())
            for cell in (column.cells if table.role(column) is role else ())
        ]
        stated = [each for cell in cells if (each := _amount(cell, first.options)) is not None]
        if stated and (ours := _ours(figure, sessions, reading)) is not None:
            # Several are subtotals, with or without a grand total below them.
            theirs = stated[-1] if 2 * stated[-1] == sum(stated) else sum(stated)
            reading.checks.append(_check(figure, theirs, ours, sessions, reading))
    if reading.starting_bankroll is None:
        reading.starting_bankroll = _amount(first.mapping.opening, first.options)
    if reading.starting_bankroll is None and not first.source:
        reading.starting_bankroll = _implied_start(first, reading)


def _implied_start(table: Table, reading: Reading) -> int | None:
    """What a running bankroll started from, if every row agrees on it."""
    column = table.column(Role.BANKROLL, Role.BALANCE)
    if column is None:
        return None
    changes: Counter[int] = Counter({each.row: each.net or 0 for each in reading.sessions})
    for movement in reading.movements:
        changes[movement.row] += movement.amount
    rows = list(zip(table.row_numbers, column.amounts(table.notation.decimal_mark), strict=True))
    for ordered in (rows, rows[::-1]):
        starts, total = Counter[int](), 0
        for row, balance in ordered:
            total += changes[row]
            if balance is not None:
                starts[balance - total] += 1
        if len(starts) == 1 < starts.total():
            return next(iter(starts)) or None
    return None


def _labelled(sheet: Sheet) -> Iterator[tuple[str, Cell, int, int]]:
    """Each text near the top, with the cell to its right or else below, and where that is."""
    rows = sheet.rows[:_ROWS]
    for down, row in enumerate(rows):
        for along, cell in enumerate(row[:_COLUMNS]):
            if not (cell and isinstance(cell, str)) or len(cell) > 60:
                continue
            beside = range(along + 1, min(along + 4, len(row)))
            right = [(down, at) for at in beside if row[at] != ""]
            below = [(down + 1, along)] if rows[down + 1 :] and along < len(rows[down + 1]) else []
            for y, x in right[:1] + below:
                if is_lost(rows[y][x]) or any(map(str.isdigit, text_of(rows[y][x]))):
                    yield cell, rows[y][x], y + 1, x
                    break


def find_starting_bankroll(sheets: Sequence[Sheet], reading: Reading, options: Options) -> None:
    headers = {column.label for column in reading.columns if len(column.samples) > 1}
    for sheet in sheets:
        for label, cell, row, column in _labelled(sheet):
            if not names_starting_bankroll(label) or label in headers:
                continue
            if (amount := _amount(cell, options)) is None:
                reading.problems.append(unreadable_bankroll(sheet, row, column, cell))
            else:
                symbol, reading.starting_bankroll = currency_in(cell), amount
                reading.starting_currency = symbol and resolve_code(symbol, options.currency)
            return


def unreadable_bankroll(sheet: Sheet, row: int, column: int, cell: Cell) -> Problem:
    message = _("The starting bankroll “%(cell)s” is not an amount.") % {"cell": text_of(cell)}
    return Problem(row, column_letter(column), message, False, sheet.name)


def add_from_summaries(sheets: Sequence[Sheet], reading: Reading, options: Options) -> None:
    seen = {check.figure for check in reading.checks}
    for sheet in sheets:
        for label, cell, _row, _column in _labelled(sheet):
            figure = _FIGURE_OF.get(key_of(label))
            if figure is None or figure in seen or (theirs := _amount(cell, options)) is None:
                continue
            seen.add(figure)
            if (ours := _ours(figure, reading.sessions, reading)) is not None:
                reading.checks.append(_check(figure, theirs, ours, reading.sessions, reading))


def _is_timed(session: Session) -> bool:
    return session.duration is not None or bool(session.periods)


def _ours(figure: Figure, sessions: list[Session], reading: Reading) -> Decimal | None:
    finished = [session for session in sessions if session.net is not None]
    if figure == "sessions":
        return Decimal(len(finished))
    if figure == "hours":
        return totals.hours(finished)
    if len({session.currency for session in sessions}) != 1:
        return None  # one figure for several currencies is at rates of the file's own
    if figure == "hourly":
        hours = totals.hours(finished)
        timed = sum(session.net or 0 for session in finished if _is_timed(session))
        return to_amount(timed) / hours if hours else None
    net = sum(session.net or 0 for session in finished)
    if figure == "bankroll":
        net += (reading.starting_bankroll or 0) + sum(each.amount for each in reading.movements)
        net += sum(session.rakeback + session.transfer for session in sessions)
    return to_amount(net)


def _check(
    figure: Figure, theirs: int, ours: Decimal, sessions: list[Session], reading: Reading
) -> Check:
    currency = "" if figure in ("sessions", "hours") else sessions[0].currency
    check = Check(figure, to_amount(theirs), totals.two_places(ours), currency)
    return check if check.agrees else check._replace(explanation=_why(check, sessions, reading))


def _why(check: Check, sessions: list[Session], reading: Reading) -> str:
    if reading.skipped_rows:
        return _("The rows that could not be read are not in our figure.")
    if check.figure == "hourly" and not all(map(_is_timed, sessions)):
        return _(
            "Sessions with no hours stay out of our hourly. A spreadsheet usually divides their "
            "result by the other sessions' hours too."
        )
    if check.currency and reading.differences:
        return _("Some rows state a net that their own amounts do not add up to.")
    if any(session.net is None for session in sessions):
        return _("Sessions with no cash-out are still open, and count once they are finished.")
    if check.figure == "bankroll" and any(session.rakeback for session in sessions):
        return _("Our bankroll includes rakeback.")
    if check.figure in ("hours", "hourly") and any(session.periods for session in sessions):
        return _("Time spent at several tables at once counts only once in our hours.")
    return ""
