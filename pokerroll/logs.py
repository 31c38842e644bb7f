"""The server's log says what failed and where, and never what a player typed."""

import logging
import re
import sqlite3
import traceback
from typing import Any

from django.db import OperationalError

# Only these exceptions' messages are logged. Others may quote a note, a password or a row.
_SAFE_TO_QUOTE = (OSError, MemoryError, OperationalError, sqlite3.OperationalError, ImportError)
# A reset link, or the digits of a backer's link that a chat app has mangled into the path.
_SECRET = re.compile(r"(?<=/password/reset/key/)\S+|[0-9a-f]{40,}", re.IGNORECASE)


class WithoutSecrets(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _SECRET.sub("…", super().format(record))


class Discreet(WithoutSecrets):
    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # another handler may have left the full text here
        return super().format(record)

    def formatException(self, info: Any) -> str:
        error: BaseException | None = info[1]
        parts: list[str] = []
        while error and len(parts) < 5:
            text = f": {error}" if isinstance(error, _SAFE_TO_QUOTE) else ""
            frames = "".join(traceback.format_tb(error.__traceback__))
            parts.append(f"{frames}{type(error).__qualname__}{text}")
            error = error.__cause__
        return "Traceback:\n" + "\nCaused by:\n".join(parts)
