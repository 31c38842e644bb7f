"""Background tasks: the daily backup, and deleting expired logins and abandoned uploads."""

import logging
import threading
import time

from django.contrib.sessions.backends.db import SessionStore
from django.core.management import CommandError
from django.db import connections

from pokerroll.backups import kept
from pokerroll.backups.failures import explained
from sessions_log.services import uploads

TASKS_BY_FAILURE_MESSAGE = {
    "No daily copy was made": kept.copy_for_today,
    "Lapsed logins were not cleared": SessionStore.clear_expired,
    "Abandoned uploads were not cleared": uploads.clear_stale,
}

logger = logging.getLogger(__name__)


def start() -> None:
    threading.Thread(target=_run_hourly, name="housekeeping", daemon=True).start()


def _run_hourly() -> None:
    """Every hour, since a laptop may be off at any fixed time of day."""
    while True:
        for failure, task in TASKS_BY_FAILURE_MESSAGE.items():
            try:
                with explained(failure):
                    task()
            except CommandError as error:
                logger.warning("%s", error)
        connections.close_all()
        time.sleep(3600)
