"""What a running site does by itself: the daily copy, and clearing out what has lapsed."""

import logging
import threading
import time

from django.contrib.sessions.backends.db import SessionStore
from django.core.management import CommandError
from django.db import connections

from pokerroll.backups import kept
from pokerroll.backups.failures import explained
from sessions_log.services import uploads

CHORES = {
    "No daily copy was made": kept.copy_for_today,
    "Lapsed logins were not cleared": SessionStore.clear_expired,
    "Abandoned uploads were not cleared": uploads.clear_stale,
}

logger = logging.getLogger(__name__)


def start() -> None:
    threading.Thread(target=_hourly, name="housekeeping", daemon=True).start()


def _hourly() -> None:
    """Not at a set time of day, when a laptop may be off."""
    while True:
        for failure, chore in CHORES.items():
            try:
                with explained(failure):
                    chore()
            except CommandError as error:
                logger.warning("%s", error)
        connections.close_all()
        time.sleep(3600)
