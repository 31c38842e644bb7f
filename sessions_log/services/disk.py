"""Telling a full disk from the other failures of a write."""

import errno
import sqlite3

# A quota or a limit on file size reaches SQLite as a failed write.
_SQLITE = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)
_SYSTEM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_POSTGRESQL = "53100"


def is_full_disk(error: BaseException | None) -> bool:
    """Whether a full disk caused this error or one chained to it, as before a failed rollback."""
    return error is not None and (
        getattr(error, "sqlite_errorcode", None) in _SQLITE
        or getattr(error, "errno", None) in _SYSTEM
        or getattr(error, "sqlstate", None) == _POSTGRESQL
        or is_full_disk(error.__cause__ or error.__context__)
    )
