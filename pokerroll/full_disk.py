"""On a full disk, a write gets an error page that keeps its form data. Reads still work."""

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


class FullDiskSessionStore(SessionStore):
    """Ignores a full disk on update, so that an unsaved flash message cannot fail a request."""

    @property
    def key_salt(self) -> str:
        return SessionStore().key_salt  # Django derives it from the class name

    def save(self, must_create: bool = False) -> None:
        try:
            super().save(must_create)
        except UpdateError as error:
            if not is_full_disk(error):
                raise


class FullDisk(MiddlewareMixin):
    """Must come directly after SessionMiddleware."""

    def process_request(self, request: HttpRequest) -> None:
        request.session = FullDiskSessionStore(request.session.session_key)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, DatabaseError):
            list(messages.get_messages(request))  # discard any "Saved": the commit failed
        if not is_full_disk(error):
            return None
        logger.error("The disk is full, so a request was refused.")
        context = {"typed": _fields_to_resend(request), "messages": []}
        return render(request, "507.html", context, status=INSUFFICIENT_STORAGE)


def _fields_to_resend(request: HttpRequest) -> list[tuple[str, str]]:
    """Returns the posted fields to offer again, or none if they include a file or password."""
    if request.FILES or any("password" in name for name in request.POST):
        return []
    return [(name, value) for name, values in request.POST.lists() for value in values]
