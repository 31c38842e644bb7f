"""The last few sessions, for the dashboard."""

from sessions_log.figures.ledger import Ledger
from sessions_log.models import Session

LATEST = 4
_TITLE = ("kind", "name", "stakes", "game", "venue")
_SHOWN = (*_TITLE, "uuid", "date", "seconds", "place", "home_net")


def latest_sessions(ledger: Ledger) -> list[Session]:
    """The ledger's last finished sessions, newest first, with only the fields that a row shows."""
    ids = ledger.played.id[-LATEST:].tolist()[::-1]
    # The ids come from the owner's own ledger, so there is no owner to check.
    found = {each.pk: each for each in Session.with_deleted.filter(pk__in=ids).only(*_SHOWN)}
    return [found[pk] for pk in ids if pk in found]
