"""Money that moves outside the table: on a row of its own, or on a session's."""

from django.utils.translation import gettext as _

from sessions_log.reading.apply.notes import joined
from sessions_log.reading.cells import words
from sessions_log.reading.roles import Role
from sessions_log.reading.rows import Labels, Movement, MovementKind, Session
from sessions_log.reading.table import Amounts, Table

_INCOMING = (MovementKind.DEPOSIT, MovementKind.BONUS)


def was_played(draft: Session) -> bool:
    return bool(draft.duration or draft.periods or draft.stakes or draft.hands or draft.place)


def labels(table: Table, drafts: list[Session]) -> Labels:
    """What each row says it is, if it says "Deposit" or the like and not "Cash"."""
    roles = Role.KIND, Role.LIVE, Role.GAME, Role.VENUE, Role.NAME, Role.OUTCOME
    found = table.said(roles, words.movement_in)
    for column in table.columns:
        described = table.mapping.described.get(column.label, {})
        for index, cell in enumerate(column.cells) if described else ():
            draft, said = drafts[index], described.get(cell)
            lone = draft.result or bool(draft.buy_in) != bool(draft.cash_out)
            if not (said and lone) or found[index] or was_played(draft):
                continue
            if said.unless_venue and (draft.venue or not draft.result):
                message = _("This row was read as a session, though it says “%(cell)s”.")
            else:
                found[index] = said.kind
                message = _("“%(cell)s” was read as money moved, not as a session.")
            table.report(draft.row, column, message % {"cell": cell}, skipped=False)
    return found


def take(table: Table, drafts: list[Session], kinds: Labels, results: Amounts) -> list[Movement]:
    """The movements among the rows. A row that was nothing else is left with no amounts."""
    movements = []
    transfers = transfers_of(table)
    for draft, kind, result, transfer in zip(drafts, kinds, results, transfers, strict=True):
        found: list[tuple[MovementKind, int]] = []
        if kind:
            amount = draft.result or (draft.cash_out or 0) - (draft.buy_in or 0)
            if kind in _INCOMING and draft.buy_in and not draft.cash_out:
                amount = draft.buy_in  # written under "In", which is no loss here
            amount = sum(transfer) or result or amount or draft.rakeback - draft.expenses
            found = [(kind, amount)]
            draft.buy_in = draft.cash_out = draft.result = None
        elif transfer:
            found = [(MovementKind.DEPOSIT, amount) for amount in transfer]
        if not kind and draft.buy_in is None and draft.cash_out is None and draft.result is None:
            found += (MovementKind.BONUS, draft.rakeback), (MovementKind.EXPENSE, draft.expenses)
        movements += [_movement(draft, *each) for each in found if each[1]]
    return movements


def transfers_of(table: Table) -> list[tuple[int, ...]]:
    transfers: list[tuple[int, ...]] = [()] * len(table)
    for role in (Role.TRANSFER, Role.DEPOSIT, Role.WITHDRAWAL):
        if column := table.column(role):
            for index, amount in enumerate(table.amounts(column)):
                if amount:
                    transfers[index] += (-abs(amount) if role is Role.WITHDRAWAL else amount,)
    return transfers


def _movement(draft: Session, kind: MovementKind, amount: int) -> Movement:
    if kind in (MovementKind.WITHDRAWAL, MovementKind.EXPENSE):
        amount = -abs(amount)
    elif amount < 0 and kind is not MovementKind.CORRECTION:
        kind = MovementKind.WITHDRAWAL if kind is MovementKind.DEPOSIT else MovementKind.CORRECTION
    own_row = draft.buy_in is None and draft.result is None
    note = joined(draft.venue, draft.notes) if own_row else ""
    movement = Movement(draft.row, draft.date, kind, amount, draft.currency, draft.source, note)
    movement.rate, movement.rate_currency = draft.rate, draft.rate_currency
    return movement
