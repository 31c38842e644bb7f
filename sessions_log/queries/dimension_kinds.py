"""The kinds of dimension. Each both splits the sessions and filters the log, so a report's row
and the sessions that it opens cannot disagree."""

import datetime as dt
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from django.db.models import Case, F, Q, When
from django.db.models.lookups import GreaterThanOrEqual, LessThan

from accounts.models import Player
from calculators.wording import Text
from sessions_log.figures.groups import Split
from sessions_log.figures.ledger import Ints, Mask, Table
from sessions_log.models import Session, Tagging
from sessions_log.queries.career import Career
from sessions_log.queries.columns import Columns, Sparse
from sessions_log.queries.ledger import TOURNAMENT
from sessions_log.queries.selection import NOTHING, Selection
from sessions_log.rules import time

_POSITION = F("position")


@dataclass(frozen=True)
class Dimension:
    key: str  # its query parameter
    title: Text
    kind: str = ""  # the one kind of session that it applies to, if only one
    note: Text = ""
    follows_result: bool = False  # a tournament's result decides its group: a false leak

    @property
    def missing_key(self) -> str:
        """The parameter that picks the sessions in no group."""
        return f"no_{self.key}"

    @property
    def values(self) -> Sequence[str]:
        """The valid values of its parameter. Empty if they are the player's own names."""
        return ()

    @property
    def columns(self) -> Columns:
        """The extra ledger columns that `split` needs."""
        return {}

    def applies_to(self, played: Table) -> Mask:
        if not self.kind:
            return np.ones(len(played), np.bool_)
        return played.tournament if self.kind == Session.Kind.TOURNAMENT else ~played.tournament

    def label(self, value: str, currency: str) -> str:
        return value

    def in_order(self, split: Split) -> list[int]:
        """The groups that have sessions, as the table lists them: the most played first."""
        return sorted(np.flatnonzero(split.sizes).tolist(), key=lambda group: -split.sizes[group])

    def split(self, career: Career) -> Split:
        raise NotImplementedError

    def narrow(self, selection: Selection, value: str, owner: Player) -> Selection:
        raise NotImplementedError

    def missing(self, owner: Player) -> Q:
        raise NotImplementedError

    def _split(self, played: Table, values: Sequence[str], codes: Ints) -> Split:
        rows = np.flatnonzero((codes >= 0) & self.applies_to(played))
        return Split(list(values), rows, codes[rows])


@dataclass(frozen=True)
class Named(Dimension):
    """Groups by the text in the session's field called `key`."""

    on_movements: bool = False

    def split(self, career: Career) -> Split:
        return self._split(career.played, *career.names[self.key])

    def narrow(self, selection: Selection, value: str, owner: Player) -> Selection:
        named = Q(**{self.key: value})
        return selection.narrowed(named, named if self.on_movements else NOTHING)

    def missing(self, owner: Player) -> Q:
        return Q(**{self.key: ""})


class Tagged(Dimension):
    def split(self, career: Career) -> Split:
        rows, (names, codes) = career.taggings
        return Split(names, rows, codes)

    def narrow(self, selection: Selection, value: str, owner: Player) -> Selection:
        return selection.tagged(owner, value)

    def missing(self, owner: Player) -> Q:
        return ~Q(pk__in=Tagging.objects.filter(tag__owner=owner).values("session"))


def only_where(value: Any, **condition: Any) -> Case:
    """A `Banded` number: `value` for the sessions that meet the condition, else -1 (no band)."""
    return Case(When(then=value, **condition), default=-1, output_field=Session.seconds.field)


@dataclass(frozen=True, kw_only=True)
class Banded(Dimension):
    """Groups by ranges of an integer expression. A session below the first is in no group."""

    number: Any
    starts: Mapping[str, int]  # each band's value in a URL, and its lower bound, ascending
    labels: Sequence[Text] | Callable[[int, int | None, str], str]  # from start, end, currency
    # `number` from the columns that the ledger has anyway, which spares a long log one more.
    from_ledger: Callable[[Table], Ints] | None = None

    @cached_property
    def values(self) -> list[str]:
        return list(self.starts)

    @cached_property
    def _bounds(self) -> Ints:
        return np.array(list(self.starts.values()))

    @property
    def columns(self) -> Columns:
        if self.from_ledger:
            return {}
        number = Sparse(self.number, TOURNAMENT, -1) if self.kind == "tournament" else self.number
        return {f"by_{self.key}": number}

    def ends(self, value: str) -> tuple[int, int | None]:
        """Where a band starts, and where the next one does."""
        later = self.values[self.values.index(value) + 1 :]
        return self.starts[value], self.starts[later[0]] if later else None

    def label(self, value: str, currency: str) -> str:
        if callable(self.labels):
            return self.labels(*self.ends(value), currency)
        return str(self.labels[self.values.index(value)])

    def in_order(self, split: Split) -> list[int]:
        return sorted(super().in_order(split))

    def codes(self, played: Table) -> Ints:
        numbers = (
            self.from_ledger(played) if self.from_ledger else getattr(played, f"by_{self.key}")
        )
        codes: Ints = np.searchsorted(self._bounds, numbers, "right") - 1
        return codes

    def split(self, career: Career) -> Split:
        return self._split(career.played, self.values, self.codes(career.played))

    def narrow(self, selection: Selection, value: str, owner: Player) -> Selection:
        start, end = self.ends(value)
        inside = Q(GreaterThanOrEqual(self.number, start))
        return selection.narrowed(inside if end is None else inside & Q(LessThan(self.number, end)))

    def missing(self, owner: Player) -> Q:
        return Q(LessThan(self.number, self.starts[self.values[0]]))


@dataclass(frozen=True, kw_only=True)
class Dated(Banded):
    """Groups by ranges of dates. As a filter it also keeps the movements in the range."""

    number: Any = _POSITION

    @staticmethod
    def start_of(day: dt.date) -> int:
        return time.first_position(day)

    @staticmethod
    def day_of(position: int) -> dt.date:
        return dt.date.fromordinal(position // time.POSITIONS_A_DAY)

    def in_order(self, split: Split) -> list[int]:
        return super().in_order(split)[::-1]

    def narrow(self, selection: Selection, value: str, owner: Player) -> Selection:
        start, end = self.ends(value)
        return selection.between(self.day_of(start), self.day_of(end - 1) if end else None)
