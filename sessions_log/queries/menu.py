"""What a player has, so that More lists no page that would be empty."""

from typing import Any, NamedTuple

from django.db.models import Exists, Q, QuerySet

from accounts.models import Player
from sessions_log.models import Deletion, Movement, Session
from sessions_log.models.compiled import Compiled, Slot
from sessions_log.queries.names import RECENT


class Has(NamedTuple):
    venues: bool
    deletions: bool
    sessions: bool
    online_or_tournaments: bool  # among the recent sessions


def what_they_have(owner: Player) -> Has:
    [(in_sessions, in_movements, *rest)] = _answers.rows(owner.pk)
    return Has(*map(bool, [in_sessions or in_movements, *rest]))


@Compiled
def _answers(owner: Slot) -> QuerySet[Any]:
    sessions = Session.objects.filter(owner=owner)
    recent = sessions.order_by("-position", "-sequence").values("pk")[:RECENT]
    others = Q(live=False) | Q(kind=Session.Kind.TOURNAMENT)
    return Player.objects.filter(pk=owner).values_list(
        Exists(sessions.filter(venue__gt="")),
        Exists(Movement.objects.filter(owner=owner, venue__gt="")),
        Exists(Deletion.objects.filter(owner=owner)),
        Exists(sessions),
        Exists(Session.objects.filter(others, pk__in=recent)),
    )
