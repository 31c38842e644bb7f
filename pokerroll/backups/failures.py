import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError
from django.db import DatabaseError

from sessions_log.services.disk import is_full_disk


@contextmanager
def explained(outcome: str) -> Iterator[None]:
    """Turn a disk or database error into a one-line CommandError that starts with `outcome`."""
    try:
        yield
    except (DatabaseError, sqlite3.Error, OSError) as error:
        cause = "the disk is full, or cannot be written to" if is_full_disk(error) else error
        raise CommandError(f"{outcome}: {cause}") from error
