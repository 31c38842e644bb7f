"""The last few sessions, for the dashboard."""

from django.db.models import QuerySet

from sessions_log.figures.ledger import Ledger
from sessions_log.models import Session
from sessions_log.models.compiled import Compiled, Slot

_TITLE = ("kind", "name", "stakes", "game", "venue")
_SHOWN = (*_TITLE, "uuid", "date", "seconds", "place", "home_net")


@Compiled
def _by_id(first: Slot, second: Slot, third: Slot, fourth: Slot) -> QuerySet[Session]:
    # The ids come from the owner's own ledger, so there is no owner to check.
    return Session.with_deleted.filter(pk__in=[first, second, third, fourth]).only(*_SHOWN)


def latest_sessions(ledger: Ledger) -> list[Session]:
    """The ledger's last four finished sessions, newest first, with the fields that a row shows."""
    ids = ledger.played.id[-4:].tolist()[::-1]
    padding = [0] * (4 - len(ids))
    found = {each.pk: each for each in _by_id.instances(*ids, *padding)}
    return [found[pk] for pk in ids if pk in found]
