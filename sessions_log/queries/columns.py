"""Read many rows as NumPy columns, which is several times quicker than as model instances."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain, groupby
from operator import itemgetter
from typing import Any

import numpy as np
from django.db.models import Case, ExpressionWrapper, F, Field, Q, QuerySet, Value, When

from accounts.models import Player
from sessions_log.figures.ledger import Ints
from sessions_log.models.compiled import Compiled, Slot

# A condition makes a column of booleans. Anything else must be an integer, never null.
Columns = Mapping[str, Any]
# A session's net in its wallet's currency.
OWN_NET = F("own_change") - F("rakeback") - F("transfer")


def columns_of(rows: QuerySet[Any], columns: Columns) -> dict[str, Any]:
    """An array for each name. The rows come in no set order."""
    layout = _Layout(columns)
    return layout.arrays(layout.query(rows).iterator())


def compiled_columns(
    rows: Callable[[Slot], QuerySet[Any]], owner: Player, columns: Columns
) -> dict[str, Any]:
    """`columns_of(rows(owner), columns)`, with its SQL built once.

    Neither `rows` nor `columns` may hold anything of one request, such as a filter's value.
    """
    layout, query = _compiled(rows, tuple(columns.items()))
    return layout.arrays(query.rows(owner.pk))


@lru_cache(maxsize=256)
def _compiled(
    rows: Callable[[Slot], QuerySet[Any]], columns: tuple[tuple[str, Any], ...]
) -> tuple["_Layout", Compiled[Any]]:
    layout = _Layout(dict(columns))
    return layout, Compiled(lambda owner: layout.query(rows(owner)))


class _Layout:
    """Each column costs about the same to fetch, so the booleans share one, a bit each."""

    def __init__(self, columns: Columns) -> None:
        numbers = {name: each for name, each in columns.items() if not isinstance(each, Q)}
        self.flags = {name: each for name, each in columns.items() if isinstance(each, Q)}
        self.numbers = list(dict.fromkeys(numbers.values()))
        self.places = {name: self.numbers.index(each) for name, each in numbers.items()}

    def query(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        bits = (
            Case(When(condition, then=1 << bit), default=0) if condition else Value(1 << bit)
            for bit, condition in enumerate(self.flags.values())
        )
        # With an integer output field, Django would copy every row to call int() on its values.
        untyped = [ExpressionWrapper(n, Field()) for n in [*self.numbers, sum(bits, Value(0))]]
        return rows.order_by().values_list(*untyped)

    def arrays(self, rows: Iterable[tuple[int, ...]]) -> dict[str, Any]:
        values = np.fromiter(chain.from_iterable(rows), np.int64)
        *read, packed = values.reshape(-1, len(self.numbers) + 1).T.copy()
        unpacked = {name: packed & (1 << bit) > 0 for bit, name in enumerate(self.flags)}
        return {name: read[place] for name, place in self.places.items()} | unpacked


def grouped(
    rows: QuerySet[Any], fields: Sequence[str], link: str, ids: Ints
) -> tuple[list[tuple[Any, ...]], Ints, Ints]:
    """Group the rows whose `link` is among `ids` by their values of `fields`.

    Returns the distinct values, then each row's index in `ids`, then its index in those values.
    """
    found = rows.order_by(*fields).values_list(*fields, link).iterator()
    links = {
        values: list(map(itemgetter(-1), group))
        for values, group in groupby(found, itemgetter(slice(-1)))
    }
    linked = np.fromiter(chain.from_iterable(links.values()), np.int64)
    groups = np.repeat(np.arange(len(links)), list(map(len, links.values())))
    wanted, order = np.isin(linked, ids), np.argsort(ids)
    return list(links), order[np.searchsorted(ids, linked[wanted], sorter=order)], groups[wanted]
