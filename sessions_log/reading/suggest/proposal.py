"""One table's mapping while it is being made. A column is settled once, with a reason."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from statistics import median
from typing import Any

from django.utils.translation import gettext as _

from sessions_log.reading.cells.amounts import count_of, hundredths_of
from sessions_log.reading.cells.dates import Moment
from sessions_log.reading.cells.text import key_of
from sessions_log.reading.dating import DATES, moments_in
from sessions_log.reading.files.sheet import Cell
from sessions_log.reading.fingerprints import row_digest
from sessions_log.reading.formats import TABLES
from sessions_log.reading.grid import Cells, Grid
from sessions_log.reading.mapping import Mapping, Notation, Reason
from sessions_log.reading.options import COLUMN
from sessions_log.reading.result import Problem
from sessions_log.reading.roles import COSTS, PAYOUTS, SHARED, SUMMED, Role, role_labels
from sessions_log.reading.suggest import looks
from sessions_log.reading.suggest.answers import Answers
from sessions_log.reading.vocabulary import Meaning


class Proposal:
    def __init__(self, grid: Grid, answers: Answers, notices: Iterable[Problem] = ()) -> None:
        self.grid, self.answers, self.options = grid, answers, answers.options
        self.notices, self.notation = list(notices), Notation()
        self.meanings = {each.label: each.header.meaning for each in grid.columns}
        self.roles: dict[str, Role] = {}
        self.reasons: dict[str, Reason] = {}
        self.mine: list[int] | None = None
        self.decided: dict[str, Any] = {}  # the mapping's other fields
        self.has_players = False
        self.format = next((each for each in TABLES if each.recognises(grid)), None)
        self.heeded: set[str] = set()  # the names in `Options.columns` that are its columns'
        self._take_choices()

    def _take_choices(self) -> None:
        """The newest choice of a role wins it from any other column."""
        by_name = {each.letter.lower(): each for each in self.grid.columns}
        by_name |= {key_of(each.label): each for each in reversed(self.grid.columns)}
        by_name |= {each.label: each for each in self.grid.columns}
        # A running total counts from 0 only in the sheet that it was said of, not in its sequel.
        ends = {f"starts:{row_digest(self.grid, index)}": "yes" for index in (0, -1)}
        is_same = not ends.keys().isdisjoint(self.options.remembered)
        choices = [
            (topic.removeprefix(COLUMN), Role(role), Reason.REMEMBERED)
            for topic, role in self.options.remembered.items()
            if topic.startswith(COLUMN)
            and role in set(Role)
            and (is_same or role != Role.RUNNING_NET)
        ]
        choices += [(name, role, Reason.CHOSEN) for name, role in self.options.columns.items()]
        for name, role, reason in reversed(choices):
            if column := by_name.get(name) or by_name.get(key_of(name) or name):
                self.heeded.add(name)
                self.settle(column, role, reason)
                self.answers.kept[COLUMN + column.label] = self.roles[column.label].value
                self.answers.kept |= ends if role is Role.RUNNING_NET else {}

    def mapping(self) -> Mapping:
        roles = dict.fromkeys(self.meanings, Role.EXTRA) | self.roles
        decided = {"mine": self.mine, "notices": self.notices, **self.decided}
        return Mapping(self.grid, roles, self.notation, self.reasons, **decided)

    # Deciding

    def settle(self, column: Cells, role: Role, reason: Reason = Reason.HEADER) -> None:
        if column.label not in self.roles:
            if self.is_taken(role):
                role, reason = Role.EXTRA, Reason.TAKEN
            self.roles[column.label], self.reasons[column.label] = role, reason

    def reopen(self, column: Cells) -> None:
        self.roles.pop(column.label, None)

    def ask(self, column: Cells, *roles: Role, meanwhile: Role | None = None) -> None:
        labels = role_labels() | {Role.IGNORE: _("Leave it out")}
        labels[Role.EXTRA] = _("No money, or counted already: keep it in the note")
        offered = sorted(dict.fromkeys([*roles, Role.IGNORE]), key=SHARED.__contains__)
        message = _("What does the column “%(column)s” hold?") % {"column": column.label}
        choices = {f"{column.label}={role}": labels[role] for role in offered}
        self.answers.doubt(COLUMN + column.label, "column", message, choices)
        self.settle(column, meanwhile or roles[0], Reason.IN_DOUBT)

    def note(self, **notation: Any) -> None:
        self.notation = replace(self.notation, **notation)

    def notice(self, column: Cells | None, message: str, row: int | None = None) -> None:
        row = self.grid.header_row if row is None else row
        self.notices.append(Problem(row, column.label if column else "", message, skipped=False))

    def leave_out(self, column: Cells, indexes: Iterable[int]) -> None:
        message, rows = _("This row is left out, as you chose."), self.grid.row_numbers
        self.notices += [Problem(rows[index], column.label, message) for index in indexes]

    def leave_out_cells(self, column: Cells, cells: Collection[Cell]) -> None:
        self.leave_out(column, [at for at, cell in enumerate(column.cells) if cell in cells])

    def leave_out_table(self, message: str = "") -> None:
        self.mine = []
        message = message or _("This table is left out, as you chose.")
        self.notices.append(Problem(self.grid.header_row, "", message))

    # What is known so far

    def meaning(self, column: Cells) -> Meaning:
        """Its role, or while it is open what its header means."""
        return self.roles.get(column.label) or self.meanings[column.label]

    def meant(self, *meanings: Meaning) -> list[Cells]:
        return [each for each in self.grid.columns if self.meaning(each) in meanings]

    def open(self, *meanings: Meaning) -> list[Cells]:
        """The unsettled columns with any of these meanings, or all; the best-named first."""
        wanted = self.meant(*meanings) if meanings else self.grid.columns
        unsettled = (each for each in wanted if each.label not in self.roles)
        return sorted(unsettled, key=lambda each: each.header.rank)

    def every(self, *roles: Role) -> list[Cells]:
        columns = self.grid.columns
        return [each for role in roles for each in columns if self.roles.get(each.label) is role]

    def column(self, *roles: Role) -> Cells | None:
        return next(iter(self.every(*roles)), None)

    @property
    def dates(self) -> Cells:
        return self.every(*DATES)[0]

    def moments(self, column: Cells) -> dict[Cell, Moment | None]:
        return moments_in(column, self.roles[column.label])

    @property
    def has_both_amounts(self) -> bool:
        return bool(self.column(*COSTS) and self.column(*PAYOUTS))

    def is_taken(self, role: Role) -> bool:
        return role not in SHARED | SUMMED and role in self.roles.values()

    def is_chosen(self, column: Cells | None) -> bool:
        return bool(column and self.reasons.get(column.label) in (Reason.CHOSEN, Reason.REMEMBERED))

    # Amounts, in hundredths

    def amounts(self, column: Cells | None, first: int | None = None) -> list[int | None]:
        """Each row's, or that of each of the first so many rows."""
        if column is None:
            return [None] * len(self.grid.row_numbers[:first])
        values = column.parsed(hundredths_of, self.notation.decimal_mark)[0]
        if self._may_count(column):  # "2x"
            counts = column.parsed(count_of)[0]
            values = values | {
                cell: 100 * n for cell, n in counts.items() if n and not values[cell]
            }
        return list(map(values.__getitem__, column.cells[:first]))

    def _may_count(self, column: Cells) -> bool:
        return column.header.meaning in (Role.REBUYS_INCLUDED, Role.ENTRIES_INCLUDED)

    def rows(self, *columns: Cells | None, first: int | None = None) -> Iterator[tuple[int, ...]]:
        """Each row's amounts in these columns, with 0 for a blank."""
        amounts = ([each or 0 for each in self.amounts(column, first)] for column in columns)
        return zip(*amounts, strict=True)

    def numbers(self, column: Cells) -> list[int]:
        """Its amounts other than 0; none if it is a column of words."""
        return (
            list(filter(None, self.amounts(column)))
            if self._may_count(column) or looks.has_amounts(column)
            else []
        )

    def has_negative(self, column: Cells) -> bool:
        return min(self.numbers(column), default=0) < 0

    def typical(self, column: Cells) -> float:
        return median(self.numbers(column) or [0]) / 100

    def holds_counts(self, column: Cells, most: int = 12) -> bool:
        return all(each % 100 == 0 < each <= most * 100 for each in self.numbers(column))
