"""Django's `migrate`, with a lock and a backup first. Other commands migrate through it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management.commands import migrate
from django.db import connections

from pokerroll.backups import files, kept, schema, taking
from pokerroll.backups.failures import explained

ADVISORY_LOCK_ID = int.from_bytes(b"PkRl")
LOCK_TIMEOUT = 24 * 3600


class Command(migrate.Command):
    help = "Bring the database up to date, copying SQLite first. A newer database is refused."

    def execute(self, *args: Any, **options: Any) -> Any:
        site = connections["default"]
        with explained("The database cannot be opened"), migration_lock():
            schema.refuse_newer(site, "The database", ", or restore a backup from before")
            self.applied_count = len(schema.applied(site))
            self.needs_backup = bool(taking.sqlite_file()) and schema.is_ours(site)
            with explained("The database cannot be brought up to date"):
                return super().execute(*args, **options)

    def migration_progress_callback(self, action: str, *args: Any, **options: Any) -> None:
        if self.needs_backup and action in ("apply_start", "unapply_start"):
            with explained("The database was left as it is, since it could not be copied first"):
                copy = kept.copy_before_upgrade(self.applied_count)
            self.needs_backup = False
            self.stderr.write(f"Upgrading the database. Its old form is in {copy}.", str)
        super().migration_progress_callback(action, *args, **options)


@contextmanager
def migration_lock() -> Iterator[None]:
    """Hold a lock, so that when processes start together one migrates and the others wait."""
    if taking.sqlite_file():
        # An empty database serves as a portable file lock, released if the process dies.
        with files.connect(settings.DATA_DIR / "cache" / "migrating", LOCK_TIMEOUT) as lock:
            lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
            yield
        return
    with connections["default"].cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK_ID])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [ADVISORY_LOCK_ID])
