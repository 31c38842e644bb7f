"""From one table to its sessions and movements, in the same steps for every format."""

from django.utils.translation import gettext as _

from sessions_log.reading import limits
from sessions_log.reading.apply import clock, currency, details, money, movements, notes
from sessions_log.reading.apply.finishing import finish
from sessions_log.reading.reconcile import check_row
from sessions_log.reading.result import Reading
from sessions_log.reading.roles import COSTS, PAYOUTS, RESULTS, RUNNING, Role
from sessions_log.reading.rows import Session
from sessions_log.reading.table import Table


def read_table(table: Table, reading: Reading) -> None:
    """Add the table's rows to the reading."""
    mapping = table.mapping
    drafts = clock.begin_sessions(table)
    details.fill(table, drafts)
    results = money.stated_results(table, money.running_changes(table, drafts, reading))
    money.fill(table, drafts, results)
    reading.unsaid |= currency.fill(table, drafts)
    labels = movements.labels(table, drafts)
    if mapping.adjust:
        mapping.adjust(table, drafts, results, labels)
    else:
        _forget_idle_zeros(table, drafts)
    for draft, more in zip(drafts, notes.homeless(table, list(table.columns)), strict=True):
        if more:
            draft.notes = notes.joined(draft.notes, more)
    moved = movements.take(table, drafts, labels, results)
    if mapping.live is None:
        reading.unsaid |= details.fill_live(table, drafts)

    _report_incomplete(table, drafts, {movement.row for movement in moved})
    skipped = table.skipped()
    for draft, result in zip(drafts, results, strict=True):
        if draft.row not in skipped and (draft.buy_in is not None or draft.result is not None):
            if result is not None:
                check_row(draft, result, mapping.net_decides, reading)
            finish(draft, mapping.live)
            reading.sessions.append(draft)
    reading.movements += [movement for movement in moved if movement.row not in skipped]
    reading.problems += dict.fromkeys(table.problems)
    before_expenses = table.column(Role.GROSS) and not table.column(Role.NET)
    if before_expenses and any(draft.expenses for draft in drafts):
        reading.rules.append(_("The file's result is before expenses. The net here is after them."))


def _forget_idle_zeros(table: Table, drafts: list[Session]) -> None:
    """A net formula shows 0 on a day off, and beside a deposit."""
    zeros = [index for index, draft in enumerate(drafts) if draft.result == 0]
    worked_out = table.has_both_amounts or table.column(*RUNNING)
    transfers = movements.transfers_of(table) if zeros else []
    for index in zeros:
        draft = drafts[index]
        day_off = worked_out and not (draft.venue or draft.game or draft.name)
        if (day_off or transfers[index]) and not (draft.expenses or movements.was_played(draft)):
            draft.result = None


def _report_incomplete(table: Table, drafts: list[Session], moved: set[int]) -> None:
    reported = table.skipped()
    for draft in drafts:
        if draft.result is not None or draft.row in reported:
            continue
        if draft.buy_in is None and draft.cash_out is not None:
            if draft.cash_out or draft.row not in moved:
                message = _("This row has a cash-out but no buy-in. Write 0 if it was free.")
                table.report(draft.row, table.column(*COSTS), message)
        elif draft.buy_in is None:
            # A date alone is a day off in a sheet that lists every day.
            played = draft.duration or draft.periods or draft.venue or draft.game
            if played and draft.row not in moved:
                message = _("This row has no buy-in, cash-out or result.")
                table.report(draft.row, table.column(*COSTS, *RESULTS, *PAYOUTS), message)
        elif max(draft.buy_in, draft.cash_out or 0) > limits.AMOUNT:
            table.report(draft.row, None, _("The amounts in this row are too large."))
