"""What a player has, so that More lists no page that would be empty."""

from typing import NamedTuple

from django.db.models import Exists, Q

from accounts.models import Player
from sessions_log.models import Deletion, Movement, Session

RECENT = 200


class Has(NamedTuple):
    venues: bool
    deletions: bool
    sessions: bool
    online_or_tournaments: bool  # among the recent sessions


def what_they_have(owner: Player) -> Has:
    sessions = Session.objects.filter(owner=owner)
    recent = sessions.order_by("-position", "-sequence").values("pk")[:RECENT]
    others = Q(live=False) | Q(kind=Session.Kind.TOURNAMENT)
    answers = Player.objects.values_list(
        Exists(sessions.filter(venue__gt="")),
        Exists(Movement.objects.filter(owner=owner, venue__gt="")),
        Exists(Deletion.objects.filter(owner=owner)),
        Exists(sessions),
        Exists(Session.objects.filter(others, pk__in=recent)),
    )
    in_sessions, in_movements, *rest = answers.get(pk=owner.pk)
    return Has(in_sessions or in_movements, *rest)
