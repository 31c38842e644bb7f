"""From one table to its sessions and movements, in the same steps for every format."""

from django.utils.translation import gettext as _

from sessions_log.reading import (
    checks,
    clock,
    contents,
    currency,
    dating,
    details,
    limits,
    money,
    movements,
    notes,
    running,
)
from sessions_log.reading.finishing import finish
from sessions_log.reading.formats.format import Format
from sessions_log.reading.other_rows import set_aside
from sessions_log.reading.result import Difference, Reading
from sessions_log.reading.roles import COSTS, PAYOUTS, RESULTS, Role
from sessions_log.reading.rows import Session
from sessions_log.reading.sections import AMOUNTS
from sessions_log.reading.table import Table


def interpret(table: Table, format: Format, reading: Reading) -> None:
    """Add the table's rows to the reading."""
    if table.question:
        raise table.question
    aside = set_aside(table, home_made=format.totals_are_comparable)
    table.date_order = format.date_order
    format.finish_mapping(table)
    dating.decide_order(table)
    money.forget_uncached_results(table)

    drafts = clock.begin_sessions(table)
    details.fill(table, drafts)
    reading.rules += running.take_changes(table, drafts, aside.starting_bankroll)
    results = money.stated_results(table)
    money.fill(table, drafts, results)
    reading.unsaid |= currency.fill(table, drafts)
    labels = movements.labels(table)
    format.adjust(table, drafts, results, labels)
    notes.fill(table, drafts)
    moved = movements.take(table, drafts, labels, results)
    if format.live is None:
        reading.unsaid |= details.fill_live(table, drafts)

    _report_incomplete(table, drafts, {movement.row for movement in moved})
    skipped = {problem.row for problem in table.problems if problem.skipped}
    sessions = []
    for draft, result in zip(drafts, results, strict=True):
        if draft.row not in skipped and (draft.buy_in is not None or draft.result is not None):
            _compare(draft, result, format, reading)
            finish(draft, format.live)
            sessions.append(draft)
    moved = [movement for movement in moved if movement.row not in skipped]
    reading.sessions += sessions
    reading.movements += moved
    problems = dict.fromkeys(problem._replace(source=table.source) for problem in table.problems)
    reading.problems += sorted(problems, key=lambda problem: problem.row)
    if format.totals_are_comparable:
        checks.add_from_table(table, aside, sessions, moved, reading)
    if (
        table.column(Role.GROSS)
        and not table.column(Role.NET)
        and any(s.expenses for s in sessions)
    ):
        reading.rules.append(_("The file's result is before expenses. The net here is after them."))


def _report_incomplete(table: Table, drafts: list[Session], moved: set[int]) -> None:
    reported = {problem.row for problem in table.problems if problem.skipped}
    unread = [
        column
        for column in table.columns
        if column.role is Role.EXTRA and not column.beside and column.header.meaning in AMOUNTS
    ]
    for index, draft in enumerate(drafts):
        if draft.result is not None or draft.row in reported:
            continue
        if draft.buy_in is None and draft.cash_out is not None:
            if draft.cash_out or draft.row not in moved:
                message = _("This row has a cash-out but no buy-in. Write 0 if it was free.")
                table.report(draft.row, table.column(*COSTS), message)
        elif draft.buy_in is None:
            # A date alone is a day off in a sheet that lists every day.
            played = draft.duration or draft.periods or draft.venue or draft.game
            has_amount = any(contents.rough_amount(column.cells[index]) for column in unread)
            if draft.row not in moved and (played or has_amount):
                message = _("This row has no buy-in, cash-out or result.")
                table.report(draft.row, table.column(*COSTS, *RESULTS, *PAYOUTS), message)
        elif max(draft.buy_in, draft.cash_out or 0) > limits.AMOUNT:
            table.report(draft.row, None, _("The amounts in this row are too large."))


def _compare(session: Session, result: int | None, format: Format, reading: Reading) -> None:
    """Check the row against its own net. A tracker's net wins; in a sheet, the amounts do."""
    if result is None or session.buy_in is None or session.cash_out is None:
        return
    reading.rows_checked += 1
    gap = result - (session.cash_out - session.buy_in)
    if gap:
        ours = session.net or 0
        reading.differences.append(Difference(session.row, ours + gap, ours, session.source))
        if format.net_decides:
            session.cash_out += max(gap, 0)
            session.buy_in += max(-gap, 0)
            rule = _("Where a row's amounts do not add up to its net, the tracker's net was kept.")
            if rule not in reading.rules:
                reading.rules.append(rule)
