"""When the disk is full: say so, hand back what was typed, and go on serving what is stored."""

import logging

from django.contrib import messages
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.backends.db import SessionStore
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from sessions_log.services.disk import is_full_disk

INSUFFICIENT_STORAGE = 507

logger = logging.getLogger(__name__)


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
        context = {"typed": _typed(request), "messages": []}
        return render(request, "507.html", context, status=INSUFFICIENT_STORAGE)


def _typed(request: HttpRequest) -> list[tuple[str, str]]:
    """What can be sent again from the page. A file cannot, and a password should not."""
    if request.FILES or any("password" in name for name in request.POST):
        return []
    return [(name, value) for name, values in request.POST.lists() for value in values]
