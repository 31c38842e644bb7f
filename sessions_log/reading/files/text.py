"""Turn bytes into text, in the encodings that spreadsheets save."""

import re
from typing import cast

import chardet
from django.utils.translation import gettext_lazy as _

from sessions_log.reading import limits

ENCODINGS = cast(
    dict[str, str],
    {
        "utf-8": "Unicode (UTF-8)",
        "cp1252": _("Western (Windows-1252)"),
        "mac_roman": _("Western (Mac)"),
        "cp850": _("Western (DOS)"),
        "cp1250": _("Central European (Windows-1250)"),
        "cp1251": _("Cyrillic (Windows-1251)"),
        "utf-16": "Unicode (UTF-16)",
        "utf-16-le": "Unicode (UTF-16 LE)",
        "utf-16-be": "Unicode (UTF-16 BE)",
        "utf-32": "Unicode (UTF-32)",
    },
)
_DETECTED = {*ENCODINGS, "ascii"} - {"cp1250"}  # with it, £50 is read as Ł50
_NOT_ASCII = re.compile(rb"[\x80-\xff]")
_LEAD = 1000
_KEYS = {"ascii": "utf-8", "mac-roman": "mac_roman"}


def decode(data: bytes, encoding: str = "") -> tuple[str, str]:
    """The text, and its key in `ENCODINGS`. Bytes that are no text are refused."""
    limits.check_bytes(len(data), limits.TEXT_BYTES)
    if encoding not in ENCODINGS:
        # chardet scores only its first 16 KB, so start near the first accent, on a whole character.
        start = max(0, first.start() - _LEAD) // 4 * 4 if (first := _NOT_ASCII.search(data)) else 0
        found = chardet.detect(data[start:], include_encodings=_DETECTED, compat_names=False)
        if not found["encoding"]:
            raise limits.wrong_kind()
        encoding = _KEYS.get(found["encoding"], found["encoding"])
    byte_order_mark = "\ufeff".encode(encoding, "ignore")
    return data.removeprefix(byte_order_mark).decode(encoding, "replace"), encoding
