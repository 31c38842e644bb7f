"""Fail any test in which the product writes to the log's tables from outside `services`."""

import inspect
import re

from django.db.backends.signals import connection_created
from django.dispatch import receiver

_WRITE = re.compile(r'(INSERT|UPDATE|DELETE)\b[A-Z ]* "sessions_log_')
_GUARDED = ("sessions_log.", "api.")
_ALLOWED = ("sessions_log.services.", "sessions_log.migrations.")
# Restoring a backup and deleting an account are whole-site jobs, and tests write as they like.
_OURS = (*_GUARDED, "accounts.", "pokerroll.", "tests.", "benchmarks.")


def _caller():
    """The name of the innermost of our modules that is running."""
    frame = inspect.currentframe()
    while frame := frame.f_back:
        module = frame.f_globals.get("__name__", "")
        if module.startswith(_OURS) and module != __name__:
            return module
    return ""


def _guard(execute, sql, *rest):
    if _WRITE.match(str(sql)) and (module := _caller()).startswith(_GUARDED):
        assert module.startswith(_ALLOWED), f"{module} writes to the log: use a service"
    return execute(sql, *rest)


@receiver(connection_created)
def _watch(connection, **_details):
    if _guard not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _guard)
