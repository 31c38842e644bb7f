"""Read a whole log as integers. Model instances would cost several times as much."""

import datetime as dt
from collections.abc import Callable, Collection
from typing import Any

import numpy as np
from django.db.models import Case, F, Q, QuerySet, When

from accounts.models import Player
from sessions_log.figures.ledger import Ints, Ledger, Mask, Table, dated_between
from sessions_log.models import Movement, Period, Session, Wallet
from sessions_log.models.compiled import Compiled, Slot
from sessions_log.queries.columns import Columns, Sparse, columns_of, compiled_columns
from sessions_log.queries.selection import EVERYTHING, FINISHED, Selection, includes
from sessions_log.rules.time import POSITIONS_A_DAY, first_position

TOURNAMENT = Q(kind=Session.Kind.TOURNAMENT)
_RARE = ("staking", "rakeback", "transfer")
_HAS_RARE = ~Q(**{f"home_{name}": 0 for name in _RARE})
SESSION_COLUMNS: Columns = {
    **{name: F(name) for name in ("id", "position", "sequence", "change", "began", "seconds")},
    **{name: F(f"home_{name}") for name in ("net", "buy_in", "cash_out", "expenses")},
    **{name: Sparse(F(f"home_{name}"), _HAS_RARE) for name in _RARE},
    "entries": Sparse(F("entries"), TOURNAMENT, otherwise=1),
    "cashed": Sparse(F("cashed"), TOURNAMENT, otherwise=Session.Cashed.UNKNOWN),
    "bounties": Sparse(F("home_bounties"), TOURNAMENT),
    "finished": FINISHED,
    "result_only": Q(result__isnull=False),
    "tournament": TOURNAMENT,
    "live": Q(live=True),
    "in_parts": Q(in_parts=True),
}
_KINDS = np.array(Movement.Kind.values)
_MOVEMENT_COLUMNS: Columns = {
    **{name: F(name) for name in ("id", "position", "sequence", "change")},
    "kind": Case(*(When(kind=kind, then=code) for code, kind in enumerate(Movement.Kind.values))),
}
WALLET: Columns = {"wallet": F("wallet")}
_PERIOD_COLUMNS: Columns = {name: F(name) for name in ("session", "start", "end")}
# Always true. It makes SQLite choose the index whose order is that of the rows on disk.
IN_ORDER = Q(position__gt=0)


def owned_sessions(owner: Slot) -> QuerySet[Session]:
    """Without IN_ORDER, so that a query by name can use the names' index."""
    return Session.objects.filter(owner=owner)


def all_sessions(owner: Slot) -> QuerySet[Session]:
    return owned_sessions(owner).filter(IN_ORDER)


def all_movements(owner: Slot) -> QuerySet[Movement]:
    return Movement.objects.filter(IN_ORDER, owner=owner)


def _periods(owner: Slot) -> QuerySet[Period]:
    in_parts = Session.objects.filter(owner=owner, in_parts=True)
    return Period.objects.filter(session__in=in_parts, end__isnull=False)


@Compiled
def _wallets(owner: Slot) -> QuerySet[Any]:
    return Wallet.objects.filter(owner=owner).values_list("pk", "stable", "home_starting_balance")


def ledger_of(
    owner: Player, selection: Selection = EVERYTHING, without: Collection[str] = (), **more: Any
) -> Ledger:
    """The ledger of `selection.whose` wallets. `more` adds columns to its sessions.

    A long log takes time to read by the column, so a page names those that it can do `without`.
    """
    columns = {
        name: each for name, each in {**SESSION_COLUMNS, **more}.items() if name not in without
    }
    return _ledger(
        owner, selection, lambda extra: compiled_columns(all_sessions, owner, {**columns, **extra})
    )


def ledger_between(
    owner: Player, first: dt.date, after: dt.date, selection: Selection = EVERYTHING
) -> Ledger:
    """The ledger with only the sessions of these days, so it cannot give a bankroll."""
    days = Q(position__gte=first_position(first), position__lt=first_position(after))
    sessions = Session.objects.filter(days, owner=owner)
    return _ledger(
        owner, selection, lambda extra: columns_of(sessions, {**SESSION_COLUMNS, **extra})
    )


def years_of(owner: Player) -> list[int]:
    """The years that have a session or a movement, the latest first."""
    days = {day for query in (_session_days, _movement_days) for (day,) in query.rows(owner.pk)}
    return sorted({dt.date.fromordinal(day).year for day in days}, reverse=True)


@Compiled
def _session_days(owner: Slot) -> QuerySet[Any]:
    return all_sessions(owner).order_by().values_list(F("position") / POSITIONS_A_DAY).distinct()


@Compiled
def _movement_days(owner: Slot) -> QuerySet[Any]:
    return all_movements(owner).order_by().values_list(F("position") / POSITIONS_A_DAY).distinct()


def _ledger(
    owner: Player, selection: Selection, read: Callable[[Columns], dict[str, Any]]
) -> Ledger:
    """`read` gives the sessions' columns, with any extra ones that it is asked for."""
    wallets = _wallets.rows(owner.pk)
    starts = {pk: cents for pk, stable, cents in wallets if includes(selection.whose, stable)}
    extra = WALLET if len(starts) < len(wallets) else {}
    sessions = _in_order(read(extra))
    movements = _in_order(compiled_columns(all_movements, owner, {**_MOVEMENT_COLUMNS, **extra}))
    if extra:
        sessions, movements = _in_wallets(sessions, starts), _in_wallets(movements, starts)
    movements["kind"] = _KINDS[movements["kind"]]
    sessions["selected"], movements["selected"] = selected(
        owner, selection, Table(sessions), Table(movements)
    )
    periods = np.zeros((0, len(_PERIOD_COLUMNS)), np.int64)
    if sessions["in_parts"].any():
        periods = periods_of(owner)
    tables = Table(sessions), Table(movements)
    return Ledger(sum(starts.values()), *tables, periods, frozenset(starts))


def _in_wallets(columns: dict[str, Any], wallets: Collection[int]) -> dict[str, Any]:
    inside = np.isin(columns["wallet"], list(wallets))
    return {name: column[inside] for name, column in columns.items()}


def periods_of(owner: Player) -> Ints:
    """See `Ledger.periods`."""
    return np.column_stack([*compiled_columns(_periods, owner, _PERIOD_COLUMNS).values()])


def selected(
    owner: Player, selection: Selection, sessions: Table, movements: Table
) -> tuple[Mask, Mask]:
    """Which of these sessions and movements pass the filters. They need `id` and `position`."""
    if selection.is_by_date_alone:
        days = selection.first_day, selection.last_day
        return dated_between(sessions, *days), dated_between(movements, *days)
    return (
        _among(sessions, all_sessions(owner).filter(selection.sessions)),
        _among(movements, all_movements(owner).filter(selection.movements)),
    )


def _among(table: Table, rows: QuerySet[Any]) -> Mask:
    return np.isin(table.id, columns_of(rows, {"id": F("id")})["id"])


def _in_order(columns: dict[str, Any]) -> dict[str, Any]:
    later, entered_later = np.diff(columns["position"]), np.diff(columns["sequence"]) > 0
    if ((later > 0) | (later == 0) & entered_later).all():  # as SQLite's index gives them
        return columns
    order = np.lexsort([columns["sequence"], columns["position"]])
    return {name: column[order] for name, column in columns.items()}
