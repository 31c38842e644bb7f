"""A trip is a tag that is on an expense, a bonus or a jackpot."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from django.db.models import Q, QuerySet

from accounts.models import Player
from sessions_log.figures.diary import Entry
from sessions_log.models import Movement, Tagging
from sessions_log.queries.diary import entries_of
from sessions_log.queries.selection import Selection

Trips = dict[str, list[Entry]]  # each tag's entries, in order
_TAGGED = ~Q(tag_lines="")


def trips_of(owner: Player, selection: Selection) -> Trips:
    """The selected part of every trip."""
    names = _names(owner)
    sessions = Q(pk__in=_taggings(owner, names).values("session"))
    entries = entries_of(owner, selection.narrowed(sessions, _TAGGED)) if names else []
    return _grouped(owner, names, entries)


def trips_among(owner: Player, entries: Sequence[Entry]) -> Trips:
    """The part of every trip that is in these entries."""
    return _grouped(owner, _names(owner), entries)


def _names(owner: Player) -> set[str]:
    tagged = Movement.objects.filter(_TAGGED, owner=owner, kind__in=Movement.ON_A_TRIP)
    return {name for movement in tagged.only("tag_lines") for name in movement.tags}


def _taggings(owner: Player, names: Collection[str]) -> QuerySet[Tagging]:
    return Tagging.objects.filter(tag__owner=owner, tag__name__in=names)


def _grouped(owner: Player, names: set[str], entries: Sequence[Entry]) -> Trips:
    tags, trips = defaultdict(list), defaultdict(list)
    for session, name in _taggings(owner, names).values_list("session", "tag__name"):
        tags[session].append(name)
    for entry in entries:
        for name in names.intersection(tags.get(entry.session, entry.tags)):
            trips[name].append(entry)
    return dict(sorted(trips.items(), key=lambda trip: (trip[1][0].date, trip[0])))
