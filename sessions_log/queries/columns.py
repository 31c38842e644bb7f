"""Read many rows as NumPy columns, which is several times quicker than as model instances."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np
from django.db.models import Case, Q, QuerySet, Value, When

from sessions_log.figures.ledger import Ints

# A condition makes a column of booleans. Anything else must be an integer, never null.
Columns = Mapping[str, Any]


def columns_of(rows: QuerySet[Any], columns: Columns) -> dict[str, Any]:
    """An array for each name. The rows come in no set order."""
    numbers = {name: each for name, each in columns.items() if not isinstance(each, Q)}
    flags = {name: each for name, each in columns.items() if isinstance(each, Q)}
    # Each column costs about the same to fetch, so the booleans share one, a bit each.
    bits = (
        Case(When(condition, then=1 << bit), default=0) if condition else Value(1 << bit)
        for bit, condition in enumerate(flags.values())
    )
    fetched = [*dict.fromkeys(numbers.values()), sum(bits, Value(0))]
    values = chain.from_iterable(rows.order_by().values_list(*fetched).iterator())
    *read, packed = np.fromiter(values, np.int64).reshape(-1, len(fetched)).T.copy()
    unpacked = {name: packed & (1 << bit) > 0 for bit, name in enumerate(flags)}
    return {name: read[fetched.index(each)] for name, each in numbers.items()} | unpacked


def grouped(
    rows: QuerySet[Any], fields: Sequence[str], link: str, ids: Ints
) -> tuple[list[tuple[Any, ...]], Ints, Ints]:
    """Group the rows whose `link` is among `ids` by their values of `fields`.

    Returns the distinct values, then each row's index in `ids`, then its index in those values.
    """
    index_of = {pk: index for index, pk in enumerate(ids.tolist())}
    groups: dict[tuple[Any, ...], int] = {}
    in_ids, in_groups = [], []
    for row in rows.order_by(*fields).values_list(link, *fields).iterator():
        group = groups.setdefault(row[1:], len(groups))
        if row[0] in index_of:
            in_ids.append(index_of[row[0]])
            in_groups.append(group)
    return list(groups), np.array(in_ids, np.int64), np.array(in_groups, np.int64)
