"""The timer bar's notices, blank templates and words, which its script fills in.

They hold nothing of a player's, so they are rendered once for each language.
"""

import json
import re
from functools import cache
from typing import Any
from uuid import UUID

from django.template.loader import render_to_string
from django.urls import get_script_prefix
from django.utils import translation
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from notation import formatting
from sessions_log.live import periods


def blanks(place: str) -> SafeString:
    return _rendered(translation.get_language(), get_script_prefix(), place)


@cache
def _rendered(language: str, script_prefix: str, place: str) -> SafeString:
    """It is rendered without a request, so no token can get into it. Its links hold the prefix."""
    with translation.override(language):
        words = json.dumps(_words(), ensure_ascii=False, separators=(",", ":"))
        context = {"place": place, "words": words, "timer": {"uuid": UUID(int=0)}}
        html = render_to_string("sessions_log/live/blanks.html", context)
    return SafeString(re.sub(r"\n\s*", " ", html))


def action_names() -> dict[str, str]:
    return {
        "start": _("Timer started"),
        "rebuy": _("Rebuy"),
        "add_on": _("Add-on"),
        "undo": _("Rebuy or add-on undone"),
        "pause": _("Paused"),
        "resume": _("Resumed"),
        "bag": _("Bagged"),
        "finish": _("Cash-out"),
        "discard": _("Timer deleted"),
    }


def _words() -> dict[str, Any]:
    return {
        "actions": action_names(),
        "cash": _("Cash game"),
        "tournament": _("Tournament"),
        "net": _("Net"),
        "table": _("Before backers"),
        "bagged": _("Bagged. Resume it from the Timer page."),
        "leftRunning": periods.left_running(),
        "noAmount": _("Enter an amount, even if it is 0."),
        "badAmount": _("Enter a number, like %s.") % formatting.number(1234.5, 2),
        "noCents": _("%s has no cents."),
        "logOut": _("Some entries or timer actions have not been sent. Log out and lose them?"),
        "discard": _("Discard this action? It will not be in your log."),
        "drop": _("Discard what you typed?"),
        "typedAt": _("You typed this on %s."),
        "unanswered": _("The server did not answer."),
        "needsYou": _("Check it and save again."),
        "failed": _("The server could not take it (error %s)."),
    }
