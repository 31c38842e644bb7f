"""When a row changes elsewhere while its form is open, keep both sides' changes.

A form carries a checksum of what each field first showed. The fields that the player has changed
since are laid over the row as it is now.
"""

import json
import zlib
from collections.abc import Iterable

from django import forms
from django.http import QueryDict


def shown_values(unbound: Iterable[forms.BaseForm]) -> dict[str, str]:
    values = {}
    for field in (field for form in unbound for field in form):
        text = field.field.widget.format_value(field.value())
        values[field.html_name] = "".join(text) if isinstance(text, list) else text or ""
    return values


def _checksum(text: str) -> int:
    return zlib.crc32(text.replace("\r\n", "\n").encode())


def checksums(values: dict[str, str]) -> str:
    return json.dumps({name: _checksum(text) for name, text in values.items() if text})


def merged(posted: QueryDict, current: dict[str, str]) -> dict[str, str]:
    """The `current` values, overlaid with the posted fields that the player changed."""
    try:
        seen = dict(json.loads(posted.get("seen", "{}")))
    except (ValueError, TypeError, RecursionError):
        seen = {}
    typed = {name: posted.get(name, "") for name in posted}
    return current | {
        name: text for name, text in typed.items() if _checksum(text) != seen.get(name, 0)
    }
