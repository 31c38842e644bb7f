"""Read the site's settings from the environment. An error names the variable at fault."""

import ipaddress
import os
import re
import secrets
import tempfile
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import dj_database_url
import platformdirs

SQLITE = "django.db.backends.sqlite3"
POSTGRESQL = "django.db.backends.postgresql"
DEFAULT_PORTS = {"http": 80, "https": 443}


class BadSetting(Exception):
    """Shown as one line. Django would hide an ImproperlyConfigured, or print its traceback."""


def flag(name: str, default: bool = False) -> bool:
    value = os.environ.get(name, "").strip().lower()
    if value in ("1", "true", "yes", "on"):
        return True
    if value in ("0", "false", "no", "off"):
        return False
    if value:
        raise BadSetting(f"{name} must be true or false, not {value!r}.")
    return default


def host_names(name: str) -> list[str]:
    hosts = os.environ.get(name, "").replace(",", " ").split()
    for host in hosts:
        if not re.fullmatch(r"\*|[\w.-]+|\[[0-9a-fA-F:.]+\]", host):
            raise BadSetting(f"{name} takes bare host names, like poker.example.org, not {host!r}.")
    return hosts


def web_address(name: str, default: str) -> str:
    value = os.environ.get(name, "").strip() or default
    if not re.fullmatch(r"https?://[^\s/]\S*", value):
        raise BadSetting(f"{name} must be an address that starts with https:// or http://.")
    return value


def public_url(name: str) -> SplitResult | None:
    """Returns the URL as a browser writes an origin: lower case, without the default port."""
    if not (value := os.environ.get(name, "").strip()):
        return None
    found = re.fullmatch(
        r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?/?", value.lower()
    )
    with suppress(ValueError):
        if found and 0 < (port := int(found[3] or DEFAULT_PORTS[found[1]])) <= 65535:
            suffix = "" if port == DEFAULT_PORTS[found[1]] else f":{port}"
            return urlsplit(f"{found[1]}://{found[2]}{suffix}")
    raise BadSetting(f"{name} must look like https://poker.example.org, with no path.")


def proxy_address(name: str, default: str | None) -> str | None:
    if not (value := os.environ.get(name, "").strip()):
        return default
    try:
        return value if value == "*" else str(ipaddress.ip_address(value))
    except ValueError:
        raise BadSetting(f"{name} takes the proxy's IP address or *, not {value!r}.") from None


def data_folder() -> Path:
    named = os.environ.get("POKERROLL_DATA_DIR")
    folder = Path(named).expanduser() if named else platformdirs.user_data_path("pokerroll", False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / "cache" / "static").mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadSetting(
            f"the data folder {folder} cannot be used ({error.strerror}). "
            "Set POKERROLL_DATA_DIR to a folder that you can write to."
        ) from None
    return folder.resolve()


def secret_key(folder: Path) -> str:
    if key := os.environ.get("POKERROLL_SECRET_KEY"):
        if len(key) < 32:
            raise BadSetting("POKERROLL_SECRET_KEY must have at least 32 characters.")
        return key
    file = folder / "secret_key"
    try:
        if not file.exists():
            _create_if_missing(file, secrets.token_urlsafe(50))
        key = file.read_text().strip()
    except OSError as error:
        raise BadSetting(f"{file} cannot be used ({error.strerror}).") from None
    if not key:
        raise BadSetting(f"{file} is empty. Delete it and a new key will be made.")
    return key


def _create_if_missing(file: Path, text: str) -> None:
    """Write the file atomically, unless a process that started at the same time already has."""
    handle, draft = tempfile.mkstemp(dir=file.parent)
    with os.fdopen(handle, "w") as out:
        out.write(text)
    try:
        with suppress(FileExistsError):
            os.link(draft, file)
    except OSError:  # a disk with no hard links, such as a FAT memory stick
        os.replace(draft, file)
    Path(draft).unlink(missing_ok=True)


def database(folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": SQLITE, "NAME": folder / "pokerroll.sqlite3"}
    if url := os.environ.get("DATABASE_URL"):
        try:
            config = dict(dj_database_url.parse(url))
        except ValueError:
            config = {}
        if config.get("ENGINE") not in (SQLITE, POSTGRESQL) or not config["NAME"]:
            # The value stays out of the message: it may hold a password.
            raise BadSetting("DATABASE_URL must look like postgres://user:password@host/database.")
    if config["ENGINE"] == SQLITE:
        config["OPTIONS"] = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
            # An import's indexes outgrow the usual 2 MB of pages, and get written many times.
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA cache_size=-8000"
            ),
        }
    else:
        _require_postgresql_driver()
    return config | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}


def _require_postgresql_driver() -> None:
    try:
        import_module("psycopg")
    except ImportError:
        raise BadSetting(
            "DATABASE_URL names PostgreSQL, but its client library, libpq, could not be loaded. "
            "PokerRoll comes with it everywhere except on Windows on ARM. Install PostgreSQL's "
            "client and add the folder with libpq.dll to PATH, or unset DATABASE_URL to use SQLite."
        ) from None
