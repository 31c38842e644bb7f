"""A page of the log: sessions and movements together, each with the bankroll after it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from django.core.paginator import Page, Paginator
from django.db.models import Case, F, FloatField, Q, QuerySet, Value, When
from django.db.models.functions import Cast, Lower, NullIf

from accounts.models import Player
from sessions_log.figures.ledger import Table, in_order
from sessions_log.models import Movement, Session
from sessions_log.queries.ledger import columns_of, starting_bankroll
from sessions_log.queries.selection import FINISHED, Selection

PAGE_SIZE = 50


def _finished(value: Any, *conditions: Q) -> Case:
    return Case(When(Q(FINISHED, *conditions), then=value))


def _ratio(top: Any, bottom: str) -> Any:
    return Cast(top, FloatField()) / Cast(NullIf(bottom, 0), FloatField())


_OWN_NET = F("own_change") - F("rakeback") - F("transfer")
# What sessions are sorted by. Rows with no such figure, movements among them, come last.
SORTS = {
    "date": None,
    "venue": NullIf(Lower("venue"), Value("")),
    "hours": NullIf("seconds", 0),
    "buy_in": Case(When(buy_in__isnull=False, then="home_buy_in")),
    "cash_out": Case(When(cash_out__isnull=False, then="home_cash_out")),
    "net": _finished("home_net"),
    "big_blinds": _finished(_ratio(_OWN_NET, "big_blind"), Q(kind=Session.Kind.CASH)),
    "hourly": _finished(_ratio("home_net", "seconds")),
    "bankroll": None,
}


@dataclass(frozen=True)
class Line:
    row: Session | Movement
    bankroll: int

    @property
    def is_session(self) -> bool:
        return isinstance(self.row, Session)


def page_of(owner: Player, selection: Selection, sort: str, number: str | None) -> "Page[Any]":
    """`sort` is one of SORTS, with a minus in front for the largest first."""
    sessions = _index(Session.objects.filter(owner=owner), selection.sessions)
    movements = _index(Movement.objects.filter(owner=owner), selection.movements)
    order = in_order(sessions, movements)
    # From here on, a row is its place in the log. A movement's id is given as negative.
    ids = np.concatenate([sessions.id, -movements.id])[order]
    changes = np.concatenate([sessions.change, movements.change])[order]
    bankroll = starting_bankroll(owner) + changes.cumsum()
    places = np.flatnonzero(np.concatenate([sessions.selected, movements.selected])[order])
    column, descending = sort.removeprefix("-"), sort.startswith("-")
    page = Paginator(places, PAGE_SIZE).get_page(number)
    start, stop = max(page.start_index() - 1, 0), page.end_index()
    if SORTS[column] is None:
        if column == "bankroll":
            places = places[np.argsort(bankroll[places], kind="stable")]
        places = (places[::-1] if descending else places)[start:stop]
    else:
        ranked = _ranked(selection.sessions_of(owner), SORTS[column], descending)[start:stop]
        rank = {pk: index for index, pk in enumerate(ranked)}
        found = sorted(np.flatnonzero(np.isin(ids, list(rank))), key=lambda at: rank[ids[at]])
        skipped = max(start - int(sessions.selected.sum()), 0)
        others = places[ids[places] < 0][::-1][skipped:][: stop - start - len(found)]
        places = np.concatenate([found, others]).astype(np.int64)
    rows = _rows(ids[places].tolist())
    page.object_list = [Line(rows[ids[at]], int(bankroll[at])) for at in places if ids[at] in rows]
    return page


def _index(rows: QuerySet[Any], selected: Q) -> Table:
    names = ("id", "position", "sequence", "change")
    return Table(columns_of(rows, {name: F(name) for name in names} | {"selected": selected}))


def _ranked(sessions: QuerySet[Session], value: Any, descending: bool) -> Any:
    first = value.desc(nulls_last=True) if descending else value.asc(nulls_last=True)
    return sessions.order_by(first, "-position", "-sequence").values_list("id", flat=True)


def _rows(ids: list[int]) -> dict[int, Session | Movement]:
    """The ids come from the owner's own index."""
    sessions = Session.with_deleted.filter(pk__in=[pk for pk in ids if pk > 0])
    movements = Movement.with_deleted.filter(pk__in=[-pk for pk in ids if pk < 0])
    return {
        **{each.pk: each for each in sessions.select_related("wallet").prefetch_related("tags")},
        **{-each.pk: each for each in movements.select_related("wallet", "to_wallet")},
    }
