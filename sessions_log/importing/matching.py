"""Which of a file's rows the log has already, and which finish a session that it has open."""

import datetime as dt
from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass, field, replace
from itertools import count
from operator import attrgetter
from uuid import UUID

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Player
from sessions_log import reading
from sessions_log.importing.drafting import cells_in, later_fingerprints
from sessions_log.importing.overwriting import Completion
from sessions_log.models import Movement, Session
from sessions_log.queries.selection import FINISHED
from sessions_log.reading import Problem, Reading, days
from sessions_log.reading.fingerprints import digest_while_open, without_count
from sessions_log.reading.rows import FileRow

_OF_A_DAY = ("date", "site", "number", "name", "series", "later_day", "fingerprint")
_OF_ITS_RESULT = ("buy_in", "cash_out", "entries", "bounties", "field_size", "place")
_UNUSUAL = ("id", "deleted", "date", "state", "series", "fingerprint", "other_fingerprints")


@dataclass
class Matches:
    sessions: list[reading.Session] = field(default_factory=list)  # the new ones
    movements: list[reading.Movement] = field(default_factory=list)
    completions: dict[int, Completion] = field(default_factory=dict)  # by the stored row's id
    claimed: set[int] = field(default_factory=set)  # ids of those known by an earlier state
    known: dict[int, int | None] = field(default_factory=dict)  # by a row's `id`: the stored one's
    has_open: bool = False  # the log has imported sessions that are not finished
    duplicates: int = 0
    deleted: int = 0  # known only among the deleted rows
    problems: list[Problem] = field(default_factory=list)

    def leave_out(self, rows: list[FileRow]) -> None:
        unwanted = set(map(id, rows))
        self.sessions = [row for row in self.sessions if id(row) not in unwanted]
        self.movements = [row for row in self.movements if id(row) not in unwanted]


def match(owner: Player, found: Reading, deleted_too: bool) -> Matches:
    matcher = _Matcher(owner, found, deleted_too)
    matches = matcher.matches
    matches.movements = list(filter(matcher.is_new, found.movements))
    matches.sessions = list(filter(matcher.is_new_session, found.sessions))
    return matches


def _renumber(rows: list[FileRow], by_cells: dict[str, str]) -> None:
    """A stored row that is known by its cells is no other row, even one with the same figures."""
    claimed = {by_cells[row.cells] for row in rows if row.cells in by_cells}
    others = [row for row in rows if row.cells not in by_cells]
    taken = claimed | {row.fingerprint for row in others}
    numbers: dict[str, count[int]] = defaultdict(lambda: count(1))
    for row in others:
        has_a_number = isinstance(row, reading.Session) and row.number
        if row.fingerprint in claimed and not (row.uuid or has_a_number):
            digest = without_count(row.fingerprint)
            row.fingerprint = next(
                key for n in numbers[digest] if (key := f"{digest}-{n}") not in taken
            )


class _Matcher:
    def __init__(self, owner: Player, found: Reading, deleted_too: bool) -> None:
        self.owner, self.found, self.deleted_too = owner, found, deleted_too
        self.matches = Matches()
        self.known: set[str | UUID] = set()  # fingerprints, cells and UUIDs
        self.deleted: set[str | UUID] = set()
        self.unfinished: dict[str, Session] = {}  # by each of its fingerprints
        self.series: dict[str, list[Session]] = defaultdict(list)
        self.once_open: dict[str, list[int]] = defaultdict(list)  # ids, by digest
        self.their_days: set[dt.date] = set()
        self.mine = Session.objects.filter(owner=owner)
        self._learn_keys()
        self._learn_the_unusual()
        self.matches.has_open = bool(self.unfinished)

    def _learn_keys(self) -> None:
        rows = self.found.rows
        columns = ["origin", "fingerprint", *["uuid"] * any(row.uuid for row in rows)]
        by_cells = {}
        for model in (Session, Movement):
            for keys, deleted in ((self.deleted, True), (self.known, False)):
                stored = model.with_deleted.filter(owner=self.owner, deleted__isnull=not deleted)
                for origin, fingerprint, *uuid in stored.values_list(*columns):
                    keys.update((cells := cells_in(origin), fingerprint, *uuid))
                    by_cells[cells] = fingerprint
                keys.discard("")
        by_cells.pop("", None)
        self.imported = {cells.partition(".")[0] for cells in by_cells if cells in self.known}
        if by_cells:
            _renumber(rows, by_cells)

    def _learn_the_unusual(self) -> None:
        """Rows that a file may know by more than their fingerprint, in one pass over the log."""
        imported = ~Q(fingerprint="") & (~FINISHED | Q(version__gt=1) | ~Q(series=""))
        unusual = Session.with_deleted.filter(imported | ~Q(other_fingerprints=""))
        rows = list(unusual.filter(owner=self.owner).values_list(*_UNUSUAL, named=True))
        in_file = {row.fingerprint for row in self.found.sessions} if rows else set()
        wanted = []
        for row in rows:
            keys = self.deleted if row.deleted else self.known
            keys.update(row.other_fingerprints.split())
            if not row.deleted:
                if row.fingerprint not in in_file:  # it may have been open when it was imported
                    self.once_open[without_count(row.fingerprint)].append(row.id)
                    self.their_days.add(row.date)
                if row.series or row.state != Session.State.FINISHED:
                    wanted.append(row.id)
        for stored in sorted(self.mine.in_bulk(wanted).values(), key=attrgetter("position")):
            if stored.series:
                self.series[stored.series].append(stored)
            if stored.later_day or stored.state != Session.State.FINISHED:
                for key in (stored.fingerprint, *stored.other_fingerprints.split()):
                    self.unfinished[key] = stored

    def is_new(self, row: FileRow) -> bool:
        keys = row.cells, row.uuid, row.fingerprint
        if not self.known.isdisjoint(keys):
            self._count_known(row)
            return False
        if not self.deleted.isdisjoint(keys):
            self.matches.deleted += 1
            if self.deleted_too:
                row.uuid = None  # the deleted row keeps it
            return self.deleted_too
        if self.imported and row.cells.partition(".")[0] in self.imported:
            message = _("This row was imported as something else. Undo that import to change it.")
            self.matches.problems.append(Problem(row.row, "", message, source=row.source))
            return False
        return True

    def _count_known(self, row: FileRow, stored: int | None = None) -> None:
        self.matches.duplicates += 1
        self.matches.known[id(row)] = stored

    def is_new_session(self, row: reading.Session) -> bool:
        if row.later_numbers or row.fingerprint in self.unfinished:
            keys = [row.fingerprint, *later_fingerprints(row)]
            if not self.known.isdisjoint(keys):
                self._update(row, keys)
                return False
        if not self.is_new(row) or (row.series in self.series and self._joins_another_day(row)):
            return False
        return not (row.date in self.their_days and self._was_open(row))

    def _update(self, row: reading.Session, keys: list[str]) -> None:
        """The same tournament again, which this file may have followed further."""
        stored = [self.unfinished[key] for key in keys if key in self.unfinished]
        if stored and _knows_more(row, stored[0], self.known):
            self._complete(Completion(stored[0], row, row))
        else:
            self.matches.duplicates += 1

    def _was_open(self, row: reading.Session) -> bool:
        waiting = row.cash_out is not None and self.once_open.get(digest_while_open(row))
        if not waiting:
            return False
        stored = self.mine.get(pk=waiting.pop(0))
        self.matches.claimed.add(stored.pk)
        if stored.state == Session.State.FINISHED:
            self._count_known(row, stored.pk)
        else:
            # The file's buy-in is the one that was imported, so any other is the player's edit.
            entries = max(row.entries, stored.entries)
            whole = replace(row, buy_in=stored.buy_in, entries=entries)
            self._complete(Completion(stored, row, whole))
        return True

    def _joins_another_day(self, row: reading.Session) -> bool:
        free = [each for each in self.series[row.series] if each.pk not in self.matches.completions]
        stored = [(each, _as_read(each)) for each in free]
        flights = [pair for pair in stored if days.continues(replace(pair[1], bagged=True), row)]
        if bagged := [(each, day) for each, day in flights if each.cash_out is None]:
            *others, (last, day) = bagged
            self._complete(Completion(last, row, days.join_days(day, row)))
            for each, day in others:
                self._complete(Completion(each, row, days.merged_away(day)))
            return True
        if any(not each.other_fingerprints and not each.later_day for each, _day in flights):
            message = _("You have finished this tournament’s first day in the log yourself.")
            self.matches.problems.append(Problem(row.row, "", message, source=row.source))
            return True
        for each, day in stored:
            if days.continues(row, day):
                self._complete(Completion(each, row, days.join_days(row, day)))
                return True
        return False

    def _complete(self, completion: Completion) -> None:
        self.matches.completions[completion.stored.pk] = completion
        self.matches.claimed.add(completion.stored.pk)


def _knows_more(row: reading.Session, stored: Session, known: Container[object]) -> bool:
    """Whether a file's row for a stored tournament has a day or an ending that the log lacks."""
    if stored.later_day and not row.later_day and row.later_numbers:
        return row.fingerprint not in known
    if stored.state == Session.State.FINISHED:
        return False
    later = later_fingerprints(row)
    if any(key not in known for key in later):
        return True
    # An ending counts only from a file that has all the days that the log has.
    has_all = set(stored.other_fingerprints.split()) <= {row.fingerprint, *later}
    return row.cash_out is not None and has_all and (bool(row.series) or not stored.series)


def _as_read(stored: Session) -> reading.Session:
    """One day of a multi-day tournament, as its file gave it."""
    cashed = {Session.Cashed.YES.value: True, Session.Cashed.NO.value: False}
    return reading.Session(
        row=0,
        currency="",
        kind=reading.Kind.TOURNAMENT,
        start=stored.start_time,
        in_the_money=cashed.get(stored.cashed),
        bagged=stored.cash_out is None,
        **{name: getattr(stored, name) for name in (*_OF_A_DAY, *_OF_ITS_RESULT)},
    )
