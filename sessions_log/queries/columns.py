"""Read integer columns of many rows, each as one text that NumPy parses.

The driver makes a Python object of every value that it fetches, which is most of a query's cost.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from django.db.models import Aggregate, Case, Q, QuerySet, TextField, Value, When

from sessions_log.figures.ledger import Ints

# A condition makes a column of booleans. Anything else must be an integer, never null.
Columns = Mapping[str, Any]


class Joined(Aggregate):
    """Values with commas between. All the aggregates of one query meet the rows in one order."""

    function = "GROUP_CONCAT"
    output_field = TextField()

    def as_postgresql(self, compiler: Any, connection: Any, **context: Any) -> Any:
        template = "STRING_AGG((%(expressions)s)::text, ',')"
        return self.as_sql(compiler, connection, template=template, **context)


def _parsed(text: str | None) -> Ints:
    return np.fromstring(text or "", np.int64, sep=",")


def columns_of(rows: QuerySet[Any], columns: Columns) -> dict[str, Any]:
    """The rows come in no set order."""
    numbers = {name: each for name, each in columns.items() if not isinstance(each, Q)}
    flags = {name: each for name, each in columns.items() if isinstance(each, Q)}
    # Each column costs about the same, so all the booleans travel in one.
    bits = (
        Case(When(condition, then=1 << bit), default=0) if condition else Value(1 << bit)
        for bit, condition in enumerate(flags.values())
    )
    distinct = [*dict.fromkeys(numbers.values()), sum(bits, Value(0))]
    texts = rows.aggregate(**{f"column_{at}": Joined(each) for at, each in enumerate(distinct)})
    *read, packed = map(_parsed, texts.values())
    assert all(len(column) == len(packed) for column in read), "a column held a null"
    unpacked = {name: packed & (1 << bit) > 0 for bit, name in enumerate(flags)}
    return {name: read[distinct.index(each)] for name, each in numbers.items()} | unpacked


def members(
    rows: QuerySet[Any], fields: Sequence[str], link: str, ids: Ints
) -> tuple[list[tuple[Any, ...]], Ints, Ints]:
    """The distinct values of `fields`; then, for each row whose `link` is among `ids`, its place
    in `ids` and its place among those values."""
    found = list(rows.values_list(*fields).annotate(linked=Joined(link)).order_by())
    linked = _parsed(",".join(each[-1] for each in found))
    groups = np.repeat(np.arange(len(found)), [each[-1].count(",") + 1 for each in found])
    order = np.argsort(ids, kind="stable")
    places = np.searchsorted(ids[order], linked)
    wanted = np.append(ids[order], -1)[places] == linked
    return [each[:-1] for each in found], order[places[wanted]], groups[wanted]
