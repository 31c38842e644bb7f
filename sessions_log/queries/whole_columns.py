"""`compiled_columns` for the log, which reads a whole career to show fifty lines.

SQLite feeds every aggregate of a query from one loop, so there each column can be joined on its
own. That saves formatting whole rows, which is a fifth of the page at 100,000 sessions.
"""

from functools import cache
from typing import Any

import numpy as np
from django.db import connection
from django.db.models import Aggregate, Case, Q, TextField, When

from accounts.models import Player
from sessions_log.models.compiled import Compiled
from sessions_log.queries.columns import Columns, Rows, compiled_columns


class _GroupConcat(Aggregate):
    function = "GROUP_CONCAT"
    output_field = TextField()


def whole_columns(rows: Rows, owner: Player, columns: Columns) -> dict[str, Any]:
    """No column may be null, and a condition is read as 0 or 1."""
    if connection.vendor != "sqlite":
        return compiled_columns(rows, owner, columns)
    [texts] = _compiled(rows, tuple(columns.values())).rows(owner.pk) or [("",) * len(columns)]
    arrays = (np.fromstring(text, np.int64, sep=",") for text in texts)
    return dict(zip(columns, arrays, strict=True))


@cache
def _compiled(rows: Rows, columns: tuple[Any, ...]) -> Compiled[Any]:
    numbers = (Case(When(c, then=1), default=0) if isinstance(c, Q) else c for c in columns)
    joined = {f"joined_{at}": _GroupConcat(each) for at, each in enumerate(numbers)}
    return Compiled(
        lambda owner: rows(owner).order_by().values("owner").annotate(**joined).values_list(*joined)
    )
