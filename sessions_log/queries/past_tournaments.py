"""The online tournaments that a player has entered, for entering them again."""

import datetime as dt
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet, Sum

from accounts.models import Player
from sessions_log.models import Rebuy, Session
from sessions_log.rules.money import entry_cost
from sessions_log.rules.night import evenings
from sessions_log.rules.time import first_position
from sessions_log.rules.words import folded

RECENT = 600  # sessions: six weeks, for someone who plays every day
ONLINE = Q(kind=Session.Kind.TOURNAMENT, live=False)
LATEST_FIRST = ("-position", "-sequence")


class PastTournament(NamedTuple):
    evening: dt.date  # the day before its date, for a start after midnight
    name: str
    venue: str
    wallet_id: int
    cost: int | None  # of one entry, in the wallet's currency; None if only a result was logged


def recent_tournaments(owner: Player) -> list[PastTournament]:
    """Those among the player's recent sessions, latest first."""
    return _tournaments(_recent(owner))


def last_tournament(owner: Player) -> Session | None:
    return _recent(owner).filter(ONLINE).select_related("wallet").order_by(*LATEST_FIRST).first()


def tournaments_on(owner: Player, day: dt.date) -> list[PastTournament]:
    """Those of that day's evening, in the order of play."""
    start, end = (first_position(day + dt.timedelta(days=days)) for days in (-1, 2))
    sessions = Session.objects.filter(owner=owner, position__gte=start, position__lt=end)
    return [each for each in reversed(_tournaments(sessions)) if each.evening == day]


def latest_of_each(tournaments: Iterable[PastTournament]) -> list[PastTournament]:
    """Given the latest first, the first for each name, site and wallet."""
    latest: dict[tuple[str, str, int], PastTournament] = {}
    for each in tournaments:
        latest.setdefault((folded(each.name), each.venue, each.wallet_id), each)
    return list(latest.values())


def _recent(owner: Player) -> QuerySet[Session]:
    recent = Session.objects.filter(owner=owner).order_by(*LATEST_FIRST)[:RECENT]
    return Session.objects.filter(pk__in=recent.values("pk"))


def _tournaments(sessions: QuerySet[Session]) -> list[PastTournament]:
    rows = (
        sessions.filter(ONLINE, later_day=False)
        .values_list(
            "date", "start_time", "sequence", "name", "venue", "wallet", "buy_in", "entries"
        )
        .annotate(
            extra=Sum("rebuys__amount", default=0),
            listed=Count("rebuys", filter=Q(rebuys__kind=Rebuy.Kind.REBUY)),
        )
        .order_by(*LATEST_FIRST)
    )
    days = evenings([row[:2] for row in rows])
    return [
        PastTournament(day, name, venue, wallet, paid and entry_cost(paid - extra, entries, listed))
        for day, (*_, name, venue, wallet, paid, entries, extra, listed) in zip(
            days, rows, strict=True
        )
    ]
