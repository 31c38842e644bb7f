"""Django's mail settings, from one URL."""

import os
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from pokerroll.environment import BadSetting

PORTS = {"smtp": 587, "smtps": 465, "smtp+plain": 25}


class MailServer(NamedTuple):
    host: str
    port: int
    user: str
    password: str
    starttls: bool
    tls: bool


def server(name: str) -> MailServer | None:
    if not (value := os.environ.get(name, "").strip()):
        return None
    try:
        url = urlsplit(value)
        if url.hostname and url.scheme in PORTS:
            login = unquote(url.username or ""), unquote(url.password or "")
            port = url.port or PORTS[url.scheme]
            return MailServer(
                url.hostname, port, *login, url.scheme == "smtp", url.scheme == "smtps"
            )
    except ValueError:
        pass
    raise BadSetting(f"{name} must look like smtp://user:password@mail.example.org:587.")


def sender(name: str) -> str:
    if "@" not in (value := os.environ.get(name, "").strip()):
        raise BadSetting(f"{name} must be the address that mail is sent from.")
    return value
