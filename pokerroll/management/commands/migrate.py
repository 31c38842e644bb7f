"""Django's `migrate`, made safe. Every command that migrates by itself calls this one."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management.commands import migrate
from django.db import connections

from pokerroll.backups import files, kept, schema, taking
from pokerroll.backups.failures import explained

LOCK = int.from_bytes(b"PkRl")
PATIENCE = 24 * 3600


class Command(migrate.Command):
    help = "Bring the database up to date, copying SQLite first. A newer database is refused."

    def execute(self, *args: Any, **options: Any) -> Any:
        site = connections["default"]
        with explained("The database cannot be opened"), one_at_a_time():
            schema.refuse_newer(site, "The database", ", or restore a backup from before")
            self.found = len(schema.applied(site))
            self.owes_a_copy = bool(taking.sqlite_file()) and schema.is_ours(site)
            with explained("The database cannot be brought up to date"):
                return super().execute(*args, **options)

    def migration_progress_callback(self, action: str, *args: Any, **options: Any) -> None:
        if self.owes_a_copy and action in ("apply_start", "unapply_start"):
            with explained("The database was left as it is, since it could not be copied first"):
                copy = kept.copy_before_upgrade(self.found)
            self.owes_a_copy = False
            self.stderr.write(f"Upgrading the database. Its old form is in {copy}.", str)
        super().migration_progress_callback(action, *args, **options)


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Of several processes that start together, one migrates and the others wait."""
    if taking.sqlite_file():
        # An empty database is a file lock that works on every system and dies with its process.
        with files.connect(settings.DATA_DIR / "cache" / "migrating", PATIENCE) as lock:
            lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
            yield
        return
    with connections["default"].cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [LOCK])
