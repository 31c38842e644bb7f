"""Everything that was decided about one table. With it, reading the rows needs no guess."""

from collections import abc
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from sessions_log.reading.files.sheet import Cell
from sessions_log.reading.grid import Grid
from sessions_log.reading.result import Problem
from sessions_log.reading.roles import Role
from sessions_log.reading.rows import MovementKind


class Reason(Enum):
    """Why a column has its role."""

    text: object

    def __new__(cls, text: object) -> "Reason":
        # Enum compares its values, which would translate them before Django is set up.
        reason = object.__new__(cls)
        reason._value_, reason.text = len(cls.__members__), text
        return reason

    HEADER = _("Its heading says so.")
    CELLS = _("Its cells show it.")
    TRACKER = _("This kind of file always has it.")
    ADDS_UP = _("The file’s own figures add up this way.")
    FOLLOWS = _("It follows from other columns.")
    NO_MONEY = _("It holds no money of yours.")
    SAME_NET = _("The net is the same however it is read.")
    TAKEN = _("Another column already gives this.")
    BESIDE = _("It stands beside the log.")
    NOT_YOURS = _("It is another player’s.")
    CHOSEN = _("You chose this.")
    REMEMBERED = _("You chose this last time.")
    IN_DOUBT = _("It waits for your answer.")

    def explained(self) -> str:
        return str(self.text)


@dataclass(frozen=True)
class Notation:
    decimal_mark: str = "."
    cents: bool = False  # every amount counts in them
    date_order: str = "dmy"
    year: int = 2000  # of the first row, where dates have none
    swapped_dates: bool = False  # by the spreadsheet, as they were typed
    dates_carry_down: bool = False
    dates_give_start: bool = True  # the time of day beside a date is when play began
    twelve_hours: bool = False  # 9:00 to 1:00 is four hours
    dotted_minutes: bool = False  # 2.30 is two and a half hours


class Described(NamedTuple):
    """What a text such as "Deposit by card" makes of a row that has one amount."""

    kind: MovementKind
    unless_venue: bool = False  # beside a venue, it is as likely how a game was settled


@dataclass(frozen=True)
class Mapping:
    grid: Grid  # the log's rows, without titles and totals
    roles: abc.Mapping[str, Role]  # by the column's label
    notation: Notation = field(default_factory=Notation)
    reasons: abc.Mapping[str, Reason] = field(default_factory=dict)
    mine: Sequence[int] | None = None  # indexes of the player's own rows, among several players'
    blank_is_lost: bool = False  # a blank cash-out
    described: abc.Mapping[str, abc.Mapping[Cell, Described]] = field(default_factory=dict)
    notices: Sequence[Problem] = ()  # a row with one that says "skipped" is left out
    totals: Grid | None = None  # the rows that sum the player's own
    opening: Cell = ""  # the starting bankroll, from a row of its own

    # A tracker's own rules. See `formats.format.Format`.
    live: bool | None = None
    net_decides: bool = False
    unused: tuple[str, ...] = ()
    adjust: Callable[..., None] | None = None
