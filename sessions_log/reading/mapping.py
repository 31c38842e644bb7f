"""Decide what each column is, from its header, its cells and the player's own choices."""

from collections.abc import Mapping
from itertools import permutations

from django.utils.translation import gettext as _

from sessions_log.reading import contents, misnomers
from sessions_log.reading.cells import words
from sessions_log.reading.cells.text import key_of
from sessions_log.reading.files.sheet import column_index
from sessions_log.reading.options import Unanswered
from sessions_log.reading.roles import (
    COSTS,
    MONEY,
    PAYOUTS,
    RESULTS,
    SHARED,
    SUMMED,
    TRANSFERS,
    Role,
    role_labels,
)
from sessions_log.reading.table import Cells, Table
from sessions_log.reading.vocabulary import VAGUE_AMOUNTS, Vague


def assign(table: Table, column: Cells, role: Role) -> None:
    """Give a column a role, unless the player chose otherwise or another column has it."""
    if not column.chosen and (role in SHARED | SUMMED or table.column(role) in (None, column)):
        column.role = role


def apply_choices(table: Table) -> None:
    by_name = {column.letter.lower(): column for column in table.columns}
    by_name |= {key_of(column.label): column for column in reversed(table.columns)}
    by_name |= {column.label: column for column in table.columns}
    for label, role in table.options.columns.items():
        if column := by_name.get(label) or by_name.get(key_of(label)):
            if role not in SHARED | SUMMED and (holder := table.column(role)):
                holder.role = Role.EXTRA
            column.role, column.chosen = role, True


def by_names(table: Table, roles: Mapping[str, Role]) -> None:
    """For a tracker's export, whose headers are known."""
    for column in table.columns:
        key = column.header.key
        bare = key.removesuffix(key_of(column.header.bracketed))
        assign(table, column, roles.get(key) or roles.get(bare, Role.EXTRA))


def by_headers(table: Table) -> None:
    """For a player's own sheet. `ambiguous_headers` maps the rest once the rows are known."""
    for column in sorted(table.columns, key=lambda each: each.header.rank):
        column.header = column.header._replace(meaning=misnomers.meaning_of(table, column))
        role = column.header.meaning
        # Of "Rebuys" and "Rebuy total", or "Costs" and "Expenses", one may repeat the other.
        if isinstance(role, Role) and (
            column.header.numbered or role not in SUMMED or not table.column(role)
        ):
            assign(table, column, role)
    _join_split_dates(table)
    start = table.column(Role.START)
    if not (table.column(Role.DATE) or (start and (contents.holds_dates(start) or not len(table)))):
        free = (each for each in table.columns if each.role in SHARED and not each.chosen)
        unnamed_first = sorted(free, key=lambda each: each.header.meaning is Vague.STAKE)
        if dates := next(filter(contents.holds_dates, unnamed_first), None):
            assign(table, dates, Role.DATE)
    _leave_side_tables(table)


def _join_split_dates(table: Table) -> None:
    """A day, a month and a year, each in a column of its own."""
    day = table.named("day", "dia", "giorno", "tag")
    month = table.named("month", "mes", "mese", "monat")
    year = table.named("year", "ano", "anno", "jahr")
    if day and month and year and not table.column(Role.DATE) and contents.holds_numbers(day):
        parts = zip(*map(table.texts, (year, month, day)), strict=True)
        day.cells = [f"{y if len(y) > 2 else '20' + y}-{m}-{d}" if d else "" for y, m, d in parts]
        assign(table, day, Role.DATE)


def _leave_side_tables(table: Table) -> None:
    """A summary beyond an empty column has headers like the log's, but its cells are no row's."""
    seen: set[Role] = set()
    beyond, second, previous = False, False, -1
    for column in table.columns:
        index = column_index(column.letter)
        whole = bool(seen & {*RESULTS, *PAYOUTS}) and Role.DATE in seen
        beyond, previous = beyond or (whole and index > previous + 1), index
        is_sparse = 2 * column.cells.count("") > len(table)
        if whole and column.header.meaning is Role.DATE and contents.holds_dates(column):
            message = _(
                "A second table seems to start here. Move it to a sheet of its own to import it."
            )
            table.report(table.header_row, column, message, skipped=False)
            second = second or beyond
        elif second:
            column.header = column.header._replace(meaning=None)
            column.beside = True
            assign(table, column, Role.EXTRA)
        elif beyond and is_sparse and column.role in (*RESULTS, *PAYOUTS, *COSTS, Role.EXTRA):
            column.beside = True
            assign(table, column, Role.EXTRA)
        seen.add(column.role)


def unexplained_numbers(table: Table) -> list[Cells]:
    free = (each for each in table.columns if each.role is Role.EXTRA and not each.chosen)
    return [column for column in free if contents.holds_numbers(column)]


def has_money(table: Table) -> bool:
    return any(
        column.role in MONEY or column.header.meaning in VAGUE_AMOUNTS for column in table.columns
    )


def by_contents(table: Table) -> None:
    """For rows with no header: a buy-in, a cash-out and a net show by their arithmetic."""
    numbers = unexplained_numbers(table)[:12]
    values = {column: list(map(contents.rough_amount, column.cells[:200])) for column in numbers}
    for cost, payout, net in permutations(numbers, 3):
        rows = list(zip(values[cost], values[payout], values[net], strict=True))
        whole = [(a, b, c) for a, b, c in rows if a and b is not None and c is not None]
        fits = all(b - a == c and a > 0 <= b for a, b, c in whole)
        if len(whole) > 1 and fits and any(c < 0 for _a, _b, c in whole):
            for column, role in (cost, Role.BUY_IN), (payout, Role.CASH_OUT), (net, Role.NET):
                assign(table, column, role)
            break
    if len(numbers) == 1 and min(contents.rough_amounts(numbers[0])) < 0 and not has_money(table):
        assign(table, numbers[0], Role.NET)
    for column in table.columns:
        if column.role is Role.EXTRA and not column.header.meaning:
            for role, meaning_of in (Role.LIVE, words.live_in), (Role.KIND, words.kind_in):
                if contents.share_saying(column, meaning_of) == 1 and column.role is Role.EXTRA:
                    assign(table, column, role)


def ask_role(column: Cells, *roles: Role) -> Unanswered:
    labels = role_labels()
    return Unanswered(
        "column",
        _("What does the column “%(column)s” hold?") % {"column": column.label},
        {f"{column.label}={role}": labels[role] for role in roles},
    )


def ask_column(table: Table, role: Role, *others: Role) -> Unanswered:
    labels = role_labels()
    free = [each for each in table.columns if each.role in (*SHARED, Role.BANKROLL, *TRANSFERS)]
    return Unanswered(
        "column",
        _("No column was recognised as “%(role)s”. Which one is it?") % {"role": labels[role]},
        {
            f"{column.label}={each}": f"{column.label}: {labels[each]}"
            for each in (role, *others)
            for column in filter(contents.holds_numbers, free)
        },
    )
