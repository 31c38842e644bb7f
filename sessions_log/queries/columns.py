"""Read many rows as NumPy columns.

The database joins them into one text. Its driver would otherwise make a Python object of every
value, and let another thread have the processor after every row.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from django.db.models import Aggregate, Case, F, Q, QuerySet, TextField, Value, When

from accounts.models import Player
from sessions_log.figures.ledger import Ints
from sessions_log.models.compiled import Compiled, Slot

# A condition makes a column of booleans. Anything else must be an integer, and null reads as 0.
Columns = Mapping[str, Any]
Rows = Callable[[Slot], QuerySet[Any]]  # an owner's rows of one table
# A session's net in its wallet's currency.
OWN_NET = F("own_change") - F("rakeback") - F("transfer")
_PLAIN = str.maketrans("n", "0", "ul[]")  # drops the brackets, and makes `null` 0
_EVERY_ROW = Q()


class Sparse(NamedTuple):
    """A column that is read only `where` a condition holds. It needs a column `id` beside it.

    That is quicker when several columns share a condition that most rows do not meet.
    """

    value: Any
    where: Q
    otherwise: int = 0


class _Joined(Aggregate):
    """Every row's integers, as `[1,2],[3,null]`.

    It joins whole rows, since SQL does not promise that two aggregates meet them in one order.
    """

    template = "%(start)s%(expressions)s%(end)s"
    output_field = TextField()

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        return self.as_sql(compiler, connection, start="GROUP_CONCAT(JSON_ARRAY(", end="))")

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        start, end = "STRING_AGG(TO_JSON(ARRAY[", "]::bigint[])::text, ',')"
        return self.as_sql(compiler, connection, start=start, end=end)


def _parsed(text: str | None) -> Ints:
    return np.fromstring((text or "").translate(_PLAIN), np.int64, sep=",")


def columns_of(rows: QuerySet[Any], columns: Columns) -> dict[str, Any]:
    """An array for each name. The rows come in no set order."""
    layout = _Layout(columns)
    return layout.arrays(list(layout.query(rows)))


def compiled_columns(rows: Rows, owner: Player, columns: Columns) -> dict[str, Any]:
    """`columns_of(rows(owner), columns)`, with its SQL built once.

    Neither `rows` nor `columns` may hold anything of one request, such as a filter's value.
    """
    layout, query = _compiled(rows, tuple(columns.items()))
    return layout.arrays(query.rows(owner.pk))


@lru_cache(maxsize=256)
def _compiled(rows: Rows, columns: tuple[tuple[str, Any], ...]) -> tuple["_Layout", Compiled[Any]]:
    layout = _Layout(dict(columns))
    return layout, Compiled(lambda owner: layout.query(rows(owner)))


class _Layout:
    """Each column costs about the same to fetch, so the booleans share one, a bit each."""

    def __init__(self, columns: Columns) -> None:
        self.flags = {name: each for name, each in columns.items() if isinstance(each, Q)}
        self.numbers = {
            name: each if isinstance(each, Sparse) else Sparse(each, _EVERY_ROW)
            for name, each in columns.items()
            if name not in self.flags
        }
        # One text for each condition. Its rows start with their ids, which say where they belong.
        texts: dict[Q, list[Any]] = {_EVERY_ROW: []}
        self.places = {}
        for name, (value, where, _) in self.numbers.items():
            values = texts.setdefault(where, [F("id")])
            values += [] if value in values else [value]
            self.places[name] = list(texts).index(where), values.index(value)
        bits = [
            Case(When(condition, then=1 << bit), default=0) if condition else Value(1 << bit)
            for bit, condition in enumerate(self.flags.values())
        ]
        texts[_EVERY_ROW] += [sum(bits[1:], bits[0])] if bits else []
        self.texts = list(texts.items())

    def query(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        joined = {
            f"joined{at}": _Joined(*values, filter=where or None)
            for at, (where, values) in enumerate(self.texts)
        }
        one_group: QuerySet[Any] = rows.order_by().values(every_row=Value(1)).annotate(**joined)
        return one_group.values_list(*joined)

    def arrays(self, answer: list[tuple[str | None, ...]]) -> dict[str, Any]:
        read = [
            _parsed(answer[0][at] if answer else "").reshape(-1, len(values)).T.copy()
            for at, (_, values) in enumerate(self.texts)
        ]
        columns = {name: read[text][at] for name, (text, at) in self.places.items()}
        rows = [_indexes(columns["id"], each[0]) for each in read[1:]]
        for name, (text, at) in self.places.items():
            if text:
                columns[name] = np.full(len(columns["id"]), self.numbers[name].otherwise, np.int64)
                columns[name][rows[text - 1]] = read[text][at]
        return columns | {name: read[0][-1] & (1 << bit) > 0 for bit, name in enumerate(self.flags)}


def _indexes(ids: Ints, wanted: Ints) -> Ints:
    """Where each of `wanted` is in `ids`."""
    order = np.argsort(ids, kind="stable")
    return order[np.searchsorted(ids[order], wanted)]


def grouped(
    rows: Rows, owner: Player, fields: tuple[str, ...], link: str, ids: Ints
) -> tuple[list[tuple[Any, ...]], Ints, Ints]:
    """Group the rows whose `link` is among `ids` by their values of `fields`.

    Returns the distinct values, then each row's index in `ids`, then its index in those values.
    """
    found = _groups(rows, fields, link).rows(owner.pk)
    linked = _parsed(",".join(each[-1] for each in found))
    groups = np.repeat(np.arange(len(found)), [each[-1].count(",") + 1 for each in found])
    wanted = np.isin(linked, ids)
    return [each[:-1] for each in found], _indexes(ids, linked[wanted]), groups[wanted]


@lru_cache(maxsize=256)
def _groups(rows: Rows, fields: tuple[str, ...], link: str) -> Compiled[Any]:
    return Compiled(
        lambda owner: (
            rows(owner).order_by(*fields).values_list(*fields).annotate(linked=_Joined(link))
        )
    )
