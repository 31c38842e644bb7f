"""Sheets that write every result without a sign, and say in another column which were lost."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from sessions_log.reading import contents
from sessions_log.reading.cells import words
from sessions_log.reading.cells.text import is_blank
from sessions_log.reading.mapping import assign
from sessions_log.reading.roles import COSTS, PAYOUTS, Role
from sessions_log.reading.table import Cells, Table
from sessions_log.reading.vocabulary import Vague

_UNLIKELY_STREAK = 10


def find_outcome(table: Table) -> None:
    net = table.column(Role.NET)
    if not net or table.column(Role.OUTCOME, Role.LOSS, *PAYOUTS) or _has_a_loss(net):
        return
    for column in table.columns:
        if column.role in (Role.EXTRA, Role.NOTES):
            said = list(map(_reader(column), map(str, column.sample())))
            unknown = said.count(None)
            if False in said and (not unknown or (True in said and 2 * unknown <= len(said))):
                assign(table, column, Role.OUTCOME)
    wins = len(net.sample())
    if wins >= _UNLIKELY_STREAK and not table.column(Role.OUTCOME, *COSTS):
        message = _("No row has a loss. If losses are marked only by colour, add a minus sign.")
        table.report(table.header_row, net, message, skipped=False)


def _has_a_loss(column: Cells) -> bool:
    some = (contents.rough_amount(cell) or 0 for cell in column.cells)
    return any(amount < 0 for amount in some)


def _reader(column: Cells) -> Callable[[str], bool | None]:
    """Under "Won?", a no is a loss."""
    if column.header.meaning is not Vague.WINNINGS and not words.won_in(column.header.key):
        return words.won_in
    return lambda text: words.yes_in(text) if words.won_in(text) is None else words.won_in(text)


def signed(table: Table, outcome: Cells, amounts: list[int | None]) -> list[int | None]:
    won = table.meanings(outcome, _reader(outcome))
    if min(filter(None, amounts), default=0) >= 0 and not table.column(*PAYOUTS):
        moved = table.meanings(outcome, words.movement_in)
        rows = zip(table.row_numbers, outcome.cells, amounts, won, moved, strict=True)
        for row, cell, amount, said, kind in rows:
            if amount and said is None and not (kind or is_blank(cell)):
                message = _("“%(cell)s” does not say whether this was won or lost.")
                table.report(row, outcome, message % {"cell": cell})
    signs = zip(amounts, won, strict=True)
    return [-abs(amount) if amount and said is False else amount for amount, said in signs]
