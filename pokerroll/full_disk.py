"""When the disk is full: say so, hand back what was typed, and go on serving what is stored."""

import errno
import logging
import sqlite3

from django.contrib import messages
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.backends.db import SessionStore
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

INSUFFICIENT_STORAGE = 507
# A quota or a limit on file size reaches SQLite as a failed write.
_SQLITE = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)
_SYSTEM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_POSTGRESQL = "53100"

logger = logging.getLogger(__name__)


def is_full_disk(error: BaseException | None) -> bool:
    """Looks through the errors that this one hides, such as a rollback that failed after it."""
    return error is not None and (
        getattr(error, "sqlite_errorcode", None) in _SQLITE
        or getattr(error, "errno", None) in _SYSTEM
        or getattr(error, "sqlstate", None) == _POSTGRESQL
        or is_full_disk(error.__cause__ or error.__context__)
    )


class Login(SessionStore):
    """A notice that cannot be stored must not turn a saved entry, or a page, into an error."""

    @property
    def key_salt(self) -> str:
        return SessionStore().key_salt  # Django's is made from the name of the class

    def save(self, must_create: bool = False) -> None:
        try:
            super().save(must_create)
        except UpdateError as error:
            if not is_full_disk(error):
                raise


class FullDisk(MiddlewareMixin):
    """Stands right after SessionMiddleware."""

    def process_request(self, request: HttpRequest) -> None:
        request.session = Login(request.session.session_key)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, DatabaseError):
            list(messages.get_messages(request))  # a "Saved" from before the commit that failed
        if not is_full_disk(error):
            return None
        logger.error("The disk is full, so a request was refused.")
        if request.path.startswith("/api/"):
            detail = _("The server’s disk is full, so this was not saved.")
            return JsonResponse({"detail": detail}, status=INSUFFICIENT_STORAGE)
        context = {"typed": _typed(request), "messages": []}
        return render(request, "507.html", context, status=INSUFFICIENT_STORAGE)


def _typed(request: HttpRequest) -> list[tuple[str, str]]:
    """What can be sent again from the page. A file cannot, and a password should not."""
    if request.FILES or any("password" in name for name in request.POST):
        return []
    return [(name, value) for name, values in request.POST.lists() for value in values]
