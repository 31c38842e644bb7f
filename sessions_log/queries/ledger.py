"""Read a whole log as integers. Model instances would cost several times as much."""

from collections.abc import Mapping
from itertools import chain
from typing import Any

import numpy as np
from django.db import connection
from django.db.models import Case, F, Q, QuerySet, Sum, Value, When

from accounts.models import Player
from sessions_log.figures.ledger import Ints, Ledger, Table
from sessions_log.models import Movement, Period, Session, Wallet
from sessions_log.queries.selection import EVERYTHING, FINISHED, Selection

# A condition makes a column of booleans. Anything else must be an integer, never null.
Columns = Mapping[str, Any]
SESSION_COLUMNS: Columns = {
    **{name: F(name) for name in ("id", "position", "sequence", "change")},
    **{name: F(name) for name in ("began", "seconds", "entries", "cashed")},
    **{name: F(f"home_{name}") for name in ("net", "buy_in", "cash_out", "expenses")},
    **{name: F(f"home_{name}") for name in ("staking", "rakeback", "transfer")},
    "finished": FINISHED,
    "result_only": Q(result__isnull=False),
    "tournament": Q(kind=Session.Kind.TOURNAMENT),
    "live": Q(live=True),
    "in_parts": Q(in_parts=True),
}


def integers(rows: QuerySet[Any, Any], width: int) -> Ints:
    """The rows of a `values_list`, straight from the driver."""
    with connection.cursor() as cursor:
        cursor.execute(*rows.query.sql_with_params())
        batches = chain.from_iterable(iter(lambda: cursor.fetchmany(500), []))
        return np.fromiter(chain.from_iterable(batches), np.int64).reshape(-1, width)


def columns_of(rows: QuerySet[Any], columns: Columns) -> dict[str, Any]:
    numbers = {name: each for name, each in columns.items() if not isinstance(each, Q)}
    flags = {name: each for name, each in columns.items() if isinstance(each, Q)}
    # Each value fetched costs about the same, so all the booleans travel in one.
    bits = (
        Case(When(condition, then=1 << bit), default=0) if condition else Value(1 << bit)
        for bit, condition in enumerate(flags.values())
    )
    query = rows.values_list(*numbers.values(), sum(bits, Value(0)))
    *read, packed = integers(query, len(numbers) + 1).T
    unpacked = {name: packed & (1 << bit) > 0 for bit, name in enumerate(flags)}
    return dict(zip(numbers, read, strict=True)) | unpacked


def _in_order(columns: dict[str, Any]) -> Table:
    order = np.lexsort([columns["sequence"], columns["position"]])
    return Table({name: column[order] for name, column in columns.items()})


def starting_bankroll(owner: Player) -> int:
    total = Wallet.objects.filter(owner=owner).aggregate(total=Sum("home_starting_balance"))
    return int(total["total"] or 0)


def ledger_of(owner: Player, selection: Selection = EVERYTHING, **more: Any) -> Ledger:
    """`more` names further columns of sessions."""
    sessions = Session.objects.filter(owner=owner)
    table = _in_order(
        columns_of(sessions, {**SESSION_COLUMNS, **more, "selected": selection.sessions})
    )
    parts = Period.objects.filter(session__in=sessions.filter(in_parts=True), end__isnull=False)
    periods = integers(parts.order_by().values_list("session", "start", "end"), 3)
    return Ledger(starting_bankroll(owner), table, _movements(owner, selection), periods)


def _movements(owner: Player, selection: Selection) -> Table:
    kinds = Movement.Kind.values
    columns = columns_of(
        Movement.objects.filter(owner=owner),
        {name: F(name) for name in ("position", "sequence", "change")}
        | {"kind": Case(*(When(kind=kind, then=code) for code, kind in enumerate(kinds)))}
        | {"selected": selection.movements},
    )
    return _in_order(columns | {"kind": np.array(kinds)[columns["kind"]]})
